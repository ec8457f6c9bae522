"""The board's files, and the fingerprint in their addresses."""

import hashlib
from functools import cache
from pathlib import Path

from linclass_app.hosts import vendor

STATIC = Path(__file__).parents[2] / "static"
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
# It decides what a bundle holds, so it counts towards the fingerprint. It is read now, because an upgrade may
# replace the file while the old code still runs.
_BUNDLER = Path(__file__).with_name("bundle.py").read_bytes()


def _own_paths() -> list[Path]:
    # An editor's lock on a script may be a link to nothing, with the script's suffix.
    return sorted(path for path in STATIC.rglob("*") if path.suffix in MEDIA_TYPES and path.is_file())


def times_of_change() -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in _own_paths()}


@cache
def files() -> dict[str, Path | bytes]:
    """Our own are read at once, so that an edit cannot change what an address holds."""
    own = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in _own_paths()}
    return {**own, **vendor.files()}


@cache
def version() -> str:
    """A fingerprint for the files' addresses, which lets browsers keep them for good."""
    digest = hashlib.sha256(_BUNDLER)
    for name, file in sorted(files().items()):
        digest.update(name.encode())
        digest.update(file if isinstance(file, bytes) else file.read_bytes())
    return digest.hexdigest()[:12]


def read_again() -> None:
    files.cache_clear()
    version.cache_clear()


def address(name: str) -> str:
    """Return a file's address relative to any page of the app, under a sub-path too."""
    return f"linclass/assets/{version()}/{name}"

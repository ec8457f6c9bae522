"""Fetching Pyodide and the wheels for it. Each is pinned by its hash, and kept for the next build."""

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from linclass_app.hosts.site import programs
from linclass_app.hosts.site.programs import NotBuilt

PYODIDE_VERSION = "314.0.8"
FOR_PYODIDE = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:", "--no-deps")
OFFLINE = "The first build needs a connection to {}; later ones do not. It said:"


class Pin(NamedTuple):
    name: str
    version: str
    sha256: str
    client: str


PINS = [
    Pin("pyodide", PYODIDE_VERSION, "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb", "npm"),
    # Pyodide's package lacks the texts of its licences.
    Pin("spdx-license-list", "6.12.0", "54cc8d13086187333ca1457c8edaa06d9a412144f076aa7f7c1b59c4f3b0a1ef", "npm"),
    *(
        Pin(name, version, sha256, "pip")
        for name, version, sha256 in re.findall(
            r"(\S+)==(\S+) --hash=sha256:(\w+)", Path(__file__).with_name("wheels.lock").read_text()
        )
    ),
]


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "linclass", "runtime")


def fetch(report: Callable[[str], None]) -> dict[str, Path]:
    """Return each archive by its package's name."""
    files = {pin: cache_folder() / f"{pin.name}-{pin.version}" for pin in PINS}
    missing = [pin for pin, file in files.items() if not _is_sound(file, pin)]
    for number, pin in enumerate(missing, 1):
        report(f"Fetching {pin.name} {pin.version} with {pin.client} ({number} of {len(missing)})")
        _download(pin, files[pin])
    return {pin.name: file for pin, file in files.items()}


def _is_sound(file: Path, pin: Pin) -> bool:
    return file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == pin.sha256


def _download(pin: Pin, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        if pin.client == "npm":
            _, npm = programs.node_and_npm()
            command = [*npm, "pack", f"{pin.name}@{pin.version}", "--fetch-retries=0", f"--pack-destination={folder}"]
        else:
            wanted = f"{pin.name}=={pin.version}"
            command = [*programs.pip(), "download", wanted, *FOR_PYODIDE, "--retries=1", f"--dest={folder}"]
        registry = "npm's registry" if pin.client == "npm" else "PyPI"
        programs.run(command, f"{pin.client} could not fetch {pin.name} {pin.version}. {OFFLINE.format(registry)}")
        (file,) = Path(folder).iterdir()
        if not _is_sound(file, pin):
            raise NotBuilt(f"{file.name}, as {pin.client} fetched it, does not have the pinned hash. It was not used.")
        shutil.move(file, target)

"""Writing a site to its folder. Only files that an earlier build listed as its own are ever replaced or removed."""

from collections.abc import Collection, Mapping
from pathlib import Path

from linclass_app.hosts.site.programs import NotBuilt

LIST = ".linclass-site"


def check_is_free(folder: Path) -> None:
    """It must be new, empty, or an earlier build's."""
    for place in filter(Path.is_file, (folder, *folder.parents)):
        raise NotBuilt(f"{place} is a file. Name a folder for the site, and then any decks.")
    if folder.is_dir() and any(folder.iterdir()) and not (folder / LIST).is_file():
        raise NotBuilt(f"{folder} holds files that “linclass build” did not make. Name a new or an empty folder.")


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    check_is_free(folder)
    old = _made_before(folder)
    for name in files.keys() - old:
        if (folder / name).exists():
            raise NotBuilt(f"{folder / name} is in the way, and “linclass build” did not make it. Nothing was changed.")
    folder.mkdir(parents=True, exist_ok=True)
    # If the build is broken off, the next one must know both kinds for its own.
    _list(folder, old | files.keys())
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents)
    for name in old - files.keys():
        _remove(folder, name)
    _list(folder, files)


def _made_before(folder: Path) -> set[str]:
    listed = (folder / LIST).read_text("utf-8", "replace").splitlines() if (folder / LIST).exists() else []
    return {name for name in listed if folder.resolve() in (folder / name).resolve().parents}


def _list(folder: Path, names: Collection[str]) -> None:
    (folder / LIST).write_text("".join(f"{name}\n" for name in sorted(names)), "utf-8")


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    for parent in (folder / each for each in Path(name).parents[:-1]):
        if parent.is_dir() and not any(parent.iterdir()):
            parent.rmdir()

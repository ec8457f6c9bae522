"""The files of data sets that are read only when they are chosen. A static site downloads them only then."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

# Each path starts with the name of a package.
DIGITS = "sklearn/datasets/data/digits.csv.gz"
MESSAGES = "linclass_app/data/messages.csv"
FILES = (DIGITS, MESSAGES)


def installed(file: str) -> Path:
    """Its package is not imported: importing scikit-learn would hold up a page for over a second."""
    name, _, inside = file.partition("/")
    package = find_spec(name)
    if package is None or package.origin is None:
        raise ModuleNotFoundError(f"This data set comes from the package {name}, which is not installed.")
    return Path(package.origin).parent / inside


def _read_installed(file: str) -> bytes:
    return installed(file).read_bytes()


_reader: Callable[[str], bytes] = _read_installed


def read(file: str) -> bytes:
    """On a static site, this raises `Refused` if the file cannot be downloaded."""
    return _reader(file)


def read_with(reader: Callable[[str], bytes]) -> None:
    """For a host on which the files are not installed."""
    global _reader
    _reader = reader

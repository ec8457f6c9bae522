"""The Python that a site runs: laid out in a folder for the rehearsal, and then packed for the browser."""

import gzip
import io
import json
import lzma
import re
import shutil
import tarfile
from collections.abc import Iterable, Mapping
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import linclass_app
import linclass_core
from linclass_app.data import measured, on_demand

PYODIDE_FILES = {"loader": "pyodide.mjs", "module": "pyodide.asm.mjs", "wasm": "pyodide.asm.wasm"}
# Each becomes a folder on Python's path. Only dialogs need the last, so it is fetched after the start.
WHEELS = {
    "libraries": ("numpy", "markdown-it-py", "mdit-py-plugins", "mdurl"),
    "dialogs": ("chardet", "python-calamine", "segno"),
}
UNUSED_IN_WHEELS = re.compile(
    r"""(.*/)?(tests|__pycache__)/ | .*\.(pyi|pxd|h|a|typed)$ | .*_tests\. | [^/]*\.dist-info/
    | numpy/(f2py|fft|testing|_pyinstaller|random/_examples|linalg/lapack_lite)""",
    re.VERBOSE,
)
UNUSED_IN_PYTHON = re.compile(
    r"""(_pyrepl|unittest|multiprocessing|xml/dom|xml/etree|xmlrpc|wsgiref|sqlite3|dbm|zoneinfo|tomllib|pydoc_data)/
    | (pdb|bdb|pydoc|doctest|pickletools|_pyio|_pydatetime|_pydecimal|mailbox|imaplib|smtplib|ftplib|poplib
      |optparse|configparser|plistlib|trace|pstats|profile|webbrowser|http/(server|cookiejar|cookies))\.py
    # Python's program has these built in.
    | (importlib/(_bootstrap|_bootstrap_external|machinery|util)|_collections_abc|_sitebuiltins|abc|codecs|genericpath
      |io|ntpath|os|posixpath|runpy|site|stat|zipimport)\.py
    # These cannot work in a browser, or only on the command line.
    | (antigravity|cProfile|compileall|modulefinder|pty|pyclbr|socketserver|tabnanny|zipapp)\.py""",
    re.VERBOSE,
)
# `pb` is 0 for data that is not aligned. A higher preset would need more of Python's memory in the browser.
XZ = {"id": lzma.FILTER_LZMA2, "preset": 6 | lzma.PRESET_EXTREME, "pb": 0}
# A site is public, so it has no file that merely lies among the pages.
OF_THE_APP = re.compile(
    r"""(?!.*/\.|linclass_app/(notebook|site|hosts/(scorm|server|site|streamlit))/)
    (.*\.py | linclass_app/(sharing/.*\.txt|static/emblems/.*) | pages/(decks/[^/]*\.json|lessons/data/.*))""",
    re.VERBOSE,
)


def lay_out(work: Path, archives: Mapping[str, Path], pages: Path, decks: Mapping[str, bytes]) -> None:
    with tarfile.open(archives["pyodide"]) as package:
        for name in (*PYODIDE_FILES.values(), "python_stdlib.zip", "pyodide-lock.json"):
            _write(work / "pyodide" / name, package.extractfile(f"package/{name}").read())  # type: ignore[union-attr]
    _unzip(work / "pyodide/python_stdlib.zip", work / "stdlib", UNUSED_IN_PYTHON)
    _write(work / "pyodide/python_stdlib.zip", _zipped(work / "stdlib"))
    for folder, names in WHEELS.items():
        for name in names:
            _unzip(archives[name], work / folder, UNUSED_IN_WHEELS)
    _add_real_data(work / "libraries")
    for name in on_demand.FILES:
        _write(work / "on_demand" / name, on_demand.installed(name).read_bytes())
    for package_folder in (Path(linclass_core.__file__).parent, Path(linclass_app.__file__).parent, pages):
        for file in _files_in(package_folder):
            name = file.relative_to(package_folder.parent).as_posix()
            if OF_THE_APP.fullmatch(name):
                _write(work / "app" / name, file.read_bytes())
    (work / "app/decks").mkdir()
    for name, contents in decks.items():
        _write(work / "app/decks" / name, contents)


def packed(work: Path) -> dict[str, bytes]:
    """By name, ready compressed, as many hosts would not do that."""
    for_the_browser = {name: (work / "pyodide" / file).read_bytes() for name, file in PYODIDE_FILES.items()}
    for_the_browser["stdlib"] = _zipped(work / "stdlib")
    # Python decompresses these, and knows a format that is a quarter smaller.
    for_python = {name: lzma.compress(_joined(work / name), filters=[XZ]) for name in ("app", *WHEELS)}
    for_the_browser |= {name: (work / "on_demand" / name).read_bytes() for name in on_demand.FILES}
    return {name: compressed(contents) for name, contents in for_the_browser.items()} | for_python


def compressed(contents: bytes) -> bytes:
    return gzip.compress(contents, mtime=0)


def _add_real_data(folder: Path) -> None:
    """All that a site has of scikit-learn: its tables, and the release that exported scripts are written for."""
    package = distribution("scikit-learn")
    for table in (measured.IRIS, measured.WINE, measured.BREAST_CANCER):
        name = f"sklearn/datasets/data/{table.file}"
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(str(package.locate_file(name)), folder / name)
    _write(folder / "sklearn/__init__.py", b"")
    about = f"Metadata-Version: 2.1\nName: scikit-learn\nVersion: {package.version}\n"
    _write(folder / f"scikit_learn-{package.version}.dist-info/METADATA", about.encode())


def _files_in(folder: Path) -> Iterable[Path]:
    return sorted(filter(Path.is_file, folder.rglob("*")))


def _write(file: Path, contents: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(contents)


def _unzip(archive: Path, folder: Path, unused: re.Pattern[str]) -> None:
    with ZipFile(archive) as files:
        files.extractall(folder, [name for name in files.namelist() if not unused.match(name)])


def _joined(folder: Path) -> bytes:
    """A line of JSON that lists the folders and files, and then the files. The worker uses them without copying."""
    folders = [path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*")) if path.is_dir()]
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in _files_in(folder)}
    index = {"folders": folders, "sizes": [[name, len(contents)] for name, contents in files.items()]}
    return b"".join([json.dumps(index).encode(), b"\n", *files.values()])


def _zipped(folder: Path) -> bytes:
    """Not compressed, which is better done to the whole, and with no dates, so that equal files give equal bytes."""
    archive = io.BytesIO()
    with ZipFile(archive, "w") as files:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            files.writestr(ZipInfo(f"{name}/" if path.is_dir() else name), b"" if path.is_dir() else path.read_bytes())
    return archive.getvalue()

"""The files in a zip of submissions. Nothing is written to disk, and what it may unpack to is bounded."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO

from linclass_app.checks import Refused
from linclass_app.course.gradebook.accounts import CANVAS, account_of, is_receipt
from linclass_app.limits import MAX_HAND_IN_BYTES, MAX_UNPACKED_BYTES, MAX_ZIP_ENTRIES

TOO_LARGE = f"The file is larger than {MAX_HAND_IN_BYTES / 1e6:g} MB."
DAMAGED = "The zip is damaged or cut short. Download it again."
# Of the files in a zip that a student handed in.
MOST_NESTED = 10
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_skipped(path: str) -> bool:
    """Receipts, and what macOS adds to a zip or a folder."""
    parts = PurePosixPath(path).parts
    return not parts or "__MACOSX" in parts or parts[-1].startswith(".") or is_receipt(path)


def unpacked(file: IO[bytes], name: str) -> list[tuple[str, bytes | str]]:
    """Each file's path, with its contents or why it has none. Raises `Refused` if the zip as a whole is unfit."""
    files = list(_Unpacking().files(file, "", may_nest=True))
    if _is_one_students(name, [path for path, _ in files]):
        return [(f"{name}/{path}", contents) for path, contents in files]
    return files


def _is_one_students(name: str, paths: list[str]) -> bool:
    """Such a zip has their account in its name. But the class's may be hw_1_2026_all.zip, which has Canvas's form."""
    account = account_of(name)
    if account is None or account.platform != CANVAS:
        return account is not None
    return sum(path.lower().endswith(".json") for path in paths) <= 1 and not any(map(account_of, paths))


@dataclass
class _Unpacking:
    entries: int = 0
    size: int = 0

    def files(self, file: IO[bytes], prefix: str, may_nest: bool) -> Iterator[tuple[str, bytes | str]]:
        try:
            archive = zipfile.ZipFile(file)
        except _ZIP_ERRORS:
            raise Refused(DAMAGED) from None
        self.entries += len(archive.infolist())
        if self.entries > MAX_ZIP_ENTRIES:
            raise Refused(f"The zip holds more than {MAX_ZIP_ENTRIES:,} files.")
        for entry in archive.infolist():
            if not entry.filename or entry.is_dir() or is_skipped(entry.filename):
                continue
            path, contents = prefix + entry.filename, self._read(archive, entry)
            # A student may have zipped their file.
            if may_nest and isinstance(contents, bytes) and is_zip(path):
                yield from self._nested(path, contents)
            else:
                yield path, contents

    def _nested(self, path: str, contents: bytes) -> list[tuple[str, bytes | str]]:
        """One student's zip must not spoil the others' files, so it has limits of its own."""
        inner = _Unpacking(MAX_ZIP_ENTRIES - MOST_NESTED, MAX_UNPACKED_BYTES - MAX_HAND_IN_BYTES)
        try:
            files = list(inner.files(io.BytesIO(contents), f"{path}/", may_nest=False))
        except Refused:
            return [(path, "This zip is damaged, or holds much more than a student's answers.")]
        self._count(sum(len(each) for _, each in files))
        return files or [(path, "This zip is empty.")]

    def _read(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes | str:
        if entry.file_size > MAX_HAND_IN_BYTES:
            return TOO_LARGE
        if entry.flag_bits & 1:
            return "The file has a password."
        # zipfile does not bound what the other methods unpack to.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return "The file is compressed in an unusual way. Unpack the zip first."
        self._count(entry.file_size)
        try:
            with archive.open(entry) as file:
                return file.read(MAX_HAND_IN_BYTES)
        except _ZIP_ERRORS:
            return DAMAGED

    def _count(self, size: int) -> None:
        self.size += size
        if self.size > MAX_UNPACKED_BYTES:
            raise Refused(f"The zip unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB, far more than answers take.")

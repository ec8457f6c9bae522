"""From a path to bytes, and from bytes to lines of text."""

import codecs
import io
import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from linclass_app.files.code_pages import code_page_of
from linclass_app.files.limits import MAX_FILE_BYTES, MAX_LINE_LENGTH, MAX_LINES
from linclass_app.files.pacing import paced

Source = str | os.PathLike[str] | bytes | bytearray | memoryview

SAVE_AS = "Save the table as CSV or .xlsx and try again."

_START_CHARACTERS = 300_000
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_OTHER_FORMATS = {
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff": "a picture",
    rb"\x1f\x8b": "a compressed (gzip) file",
    rb"PAR1\x15|\x93NUMPY|MATLAB 5.0 MAT": "a binary file of Parquet, NumPy or MATLAB",
}
_OTHER_TEXT_FORMATS = {
    r"\{\\rtf": "a rich-text document",
    r"<(!doctype|html|table|\?xml)": "a web page or XML",
    r'(\[\s*)?\{\s*"|\[\s*\[': "JSON",
    r"version https://git-lfs": "a Git LFS pointer to the data",
    r"((#.*|[-+\d.]++[ \t]*+)\n)*+[-+\d.,]++([ \t]++(qid|\d++):\S++)++[ \t]*+(#|\n|$)": "LIBSVM's sparse format",
}


def load_bytes(source: Source) -> bytes:
    """Return the file's content, without ever reading much more than the limit."""
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source[: MAX_FILE_BYTES + 1])
    elif isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise ValueError(f"The file cannot be opened: {error.strerror}.") from error
    else:
        raise ValueError(f"A data file is given as a path or as bytes, not as {type(source).__name__}.")
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"The file is larger than {MAX_FILE_BYTES >> 20} MB. Keep fewer rows or columns.")
    return data


def find_encoding(data: bytes, chosen: str | None, language: str | None, notes: list[str]) -> str:
    """Return Python's name for the chosen encoding, or else for a form of Unicode or the language's code page."""
    for signature, description in _OTHER_FORMATS.items():
        if re.match(signature, data):
            raise ValueError(f"This is {description}, which cannot be read. {SAVE_AS}")
    if chosen is not None:
        try:
            return codecs.lookup(io.TextIOWrapper(io.BytesIO(), chosen).encoding).name
        except (LookupError, TypeError):
            raise ValueError(f"There is no encoding named “{chosen}”. Try one such as utf-8 or cp1250.") from None
    import chardet

    # Each further code page on offer makes it misread more short tables.
    page = code_page_of(language)
    found = chardet.detect(
        data, max_bytes=len(data) + 1, compat_names=False, include_encodings=[*_UNICODE, page], no_match_encoding=page
    )
    encoding = codecs.lookup(found["encoding"] or "utf-8").name
    if encoding not in ("ascii", "utf-8", "utf-8-sig"):
        notes.append(f"The file is not UTF-8, so it was read as {encoding}. If names look wrong, choose its encoding.")
    return encoding


def read_lines(data: bytes, encoding: str) -> Iterator[str]:
    """Yield the lines, each ending in a line feed whatever the file has."""
    # Unassigned bytes stay distinct, so two classes never merge.
    text = io.TextIOWrapper(io.BytesIO(data), encoding, "strict" if encoding.startswith("utf") else "backslashreplace")
    try:
        for number, line in enumerate(paced(iter(partial(text.readline, MAX_LINE_LENGTH + 2), "")), start=1):
            if len(line) > MAX_LINE_LENGTH + 1:
                raise ValueError(
                    f"Line {number} is longer than {MAX_LINE_LENGTH:,} characters. A table has one point a line."
                )
            if number > MAX_LINES:
                raise ValueError(f"The file has more than {MAX_LINES:,} lines. Keep fewer rows.")
            # NULs pad fixed-width exports, Ctrl-Z ends DOS files, and joined files carry several byte-order marks.
            yield line.replace("\0", "").lstrip("\ufeff").rstrip("\x1a")
    except UnicodeError as error:
        raise ValueError(
            f"The file was read as {encoding.upper()} text but is damaged, a binary file or in another encoding. "
            + SAVE_AS
        ) from error


def take_start(lines: Iterator[str]) -> str:
    """Take enough text to judge a file by, refusing what is plainly not a table."""
    start, length = io.StringIO(), 0
    for line in lines:
        start.write(line)
        length += 0 if line.isspace() else len(line)
        if length > _START_CHARACTERS:
            break
    head = start.getvalue().lstrip()[:4000]
    if not head:
        raise ValueError("The file is empty.")
    if len(re.findall(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]", head)) > len(head) / 50 + 1:
        raise ValueError(f"This is a binary file, not a table of text. {SAVE_AS}")
    for pattern, description in _OTHER_TEXT_FORMATS.items():
        if re.match(pattern, head, re.IGNORECASE):
            raise ValueError(f"This is {description}, not a table. {SAVE_AS}")
    return start.getvalue()

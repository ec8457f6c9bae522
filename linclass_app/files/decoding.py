"""From a path to bytes, and from bytes to text whose lines end in a line feed."""

import codecs
import os
import re
from pathlib import Path

from linclass_app.files.limits import MAX_FILE_BYTES, MAX_LINE_LENGTH, MAX_LINES

Source = str | os.PathLike[str] | bytes | bytearray | memoryview

SAVE_AS = "Save the table as CSV or .xlsx and try again."

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed (gzip) file",
    b"PAR1\x15": "a Parquet file",
    b"\x93NUMPY": "a NumPy array",
    b"MATLAB 5.0 MAT": "a MATLAB file",
    b"{\\rtf": "a rich-text document",
}
_OTHER_TEXT_FORMATS = {
    r"<(!doctype|html|table|\?xml)": "a web page or XML",
    r'(\[\s*)?\{\s*"|\[\s*\[': "JSON",
    r"version https://git-lfs": "a Git LFS pointer to the data",
}
_NON_LATIN_ENCODINGS = ["cp1251", "cp1253", "cp932", "gb18030", "cp949", "big5"]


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


def decode_text(data: bytes, notes: list[str]) -> str:
    """Return the file as text, refusing what is plainly not a table."""
    for signature, description in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise ValueError(f"This is {description}, which cannot be read. {SAVE_AS}")
    text = _decode(data, notes)
    # NULs pad fixed-width exports, Ctrl-Z ends DOS files, and joined files carry several byte-order marks.
    text = text.replace("\0", "").lstrip("\ufeff").rstrip("\x1a")
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n")
    _check_is_table(text)
    return text


def _decode(data: bytes, notes: list[str]) -> str:
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            raise ValueError(f"The file starts as {encoding.upper()} text but is damaged. {SAVE_AS}") from error
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        data = data.removeprefix(codecs.BOM_UTF8)
    encoding = _legacy_encoding(data)
    notes.append(f"The file is not UTF-8, so it was read as {encoding}. If names look wrong, save it as CSV UTF-8.")
    # Unassigned bytes stay distinct, so two classes never merge.
    return data.decode(encoding, errors="backslashreplace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte.
    head = data[:4000]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _legacy_encoding(data: bytes) -> str:
    """Return cp1252, unless whole words lie outside ASCII: detectors are unreliable on a few accents."""
    words = list(dict.fromkeys(re.findall(rb"[\x80-\xff][\x40-\xff]*", data[:100_000])))[:500]
    if not any(re.search(rb"[\x80-\xff]{4}", word) for word in words):
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(b" ".join(words), cp_isolation=_NON_LATIN_ENCODINGS).best()
    return best.encoding if best else "cp1252"


def _check_is_table(text: str) -> None:
    head = text.lstrip()[:4000]
    if not head:
        raise ValueError("The file is empty.")
    if len(re.findall(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]", head)) > len(head) / 50 + 1:
        raise ValueError(f"This is a binary file, not a table of text. {SAVE_AS}")
    for pattern, description in _OTHER_TEXT_FORMATS.items():
        if re.match(pattern, head, re.IGNORECASE):
            raise ValueError(f"This is {description}, not a table. {SAVE_AS}")
    if text.count("\n") > MAX_LINES:
        raise ValueError(f"The file has more than {MAX_LINES:,} lines. Keep fewer rows.")
    if long_line := re.search(rf"^.{{{MAX_LINE_LENGTH + 1}}}", text, re.MULTILINE):
        line = text.count("\n", 0, long_line.start()) + 1
        raise ValueError(f"Line {line} is longer than {MAX_LINE_LENGTH:,} characters. A table has one point a line.")

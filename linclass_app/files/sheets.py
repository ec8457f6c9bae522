"""The script that `workbook.py` runs: a workbook in, a sheet out as CSV, and a last line of JSON on standard error."""

import csv
import io
import json
import os
import re
import sys
from datetime import date, datetime, time
from itertools import islice
from typing import Any, TextIO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

_LIKE_A_NUMBER = re.compile(r"\W{0,2}\d[\d.,' ]*+(e.\d+)?\D{0,6}")


def _text(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A stored 1.234 is certain, and the extra zero keeps it from being taken for a thousand.
        return text + "0" if text[-4:-3] == "." else text
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return re.sub(r"[\r\n]", " ", str(datetime.combine(value, time()) if type(value) is date else value))


def _choose_sheet(book: CalamineWorkbook, titles: list[str]) -> CalamineSheet | None:
    best, best_merit = None, (0, 0)
    for sheet in map(book.get_sheet_by_name, titles):
        rows = ([_text(value) for value in row if value != ""] for row in sheet.iter_rows() if any(row))
        numbers = (
            sum(bool(_LIKE_A_NUMBER.fullmatch(cell)) for cell in row) for row in islice(rows, 200) if len(row) > 2
        )
        merit = sum(count >= 2 for count in numbers), sheet.height
        if merit > best_merit:
            best, best_merit = sheet, merit
        if merit[0] >= 4:  # fewer may be a cover sheet
            break
    return best


def _write_sheet(data: bytes, output: TextIO, characters_left: int) -> dict[str, Any]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    titles = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    sheet = _choose_sheet(book, titles)
    if sheet is None:
        return {"refusal": "empty"}
    writer = csv.writer(output, lineterminator="\n")
    for row in sheet.iter_rows():
        characters_left -= writer.writerow(map(_text, row))
        if characters_left < 0:
            raise MemoryError
    return {"title": sheet.name, "sheets": len(titles)}


def convert(data: bytes, output: TextIO, characters: int) -> dict[str, Any]:
    """Return the report. A workbook that is too large raises."""
    try:
        return _write_sheet(data, output, characters)
    except BaseException as error:  # a panic in Rust is no Exception
        is_the_files_fault = isinstance(error, CalamineError) or type(error).__name__ == "PanicException"
        if not is_the_files_fault or "limit exceeded" in str(error):
            raise
        return {"refusal": "locked" if isinstance(error, PasswordError) else "unreadable"}


def main(memory: int, characters: int) -> None:
    if sys.platform == "linux":
        import resource

        os.nice(5)  # the boards come first
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as output:
        report = convert(sys.stdin.buffer.read(), output, characters)
    print(f"\n{json.dumps(report)}", file=sys.stderr)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""Workbooks read like text tables, and oversized ones are refused before they are unpacked."""

import datetime
import io
import random
import zipfile

import openpyxl
import pytest

from linclass_app.files import read_points

ROWS = [["width", "height", "kind"], [1.234, 2, "None"], [3.456, "4,5", 1.0], [5.678, 6, True]]
X = [[1.234, 2], [3.456, 4.5], [5.678, 6]]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Sheet {number}")
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def edited(old, new, part=SHEET):
    with zipfile.ZipFile(io.BytesIO(workbook(ROWS))) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    assert old in parts[part]
    parts[part] = parts[part].replace(old, new, 1)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target:
        for name, content in parts.items():
            target.writestr(name, content)
    return file.getvalue()


def test_stored_numbers_are_exact_beside_numbers_typed_as_text():
    points = read_points(workbook(ROWS))
    assert (points.X.tolist(), points.labels.tolist()) == (X, ["None", "1", "TRUE"])


def test_the_table_is_found_past_a_cover_sheet_a_title_and_a_margin():
    points = read_points(workbook([["Read me"]], [["Title"], [], *([None, *row] for row in ROWS)]))
    assert (points.X.tolist(), points.columns) == (X, (0, 1, 2))
    assert "“Sheet 1”" in points.notes[0]


def test_a_csv_file_opened_into_one_column_is_split():
    assert read_points(workbook([["x,y,class"], ["1,2,a"], ["3,4,b"]])).X.tolist() == [[1, 2], [3, 4]]


def test_a_number_that_excel_made_a_date_is_skipped_not_read_as_a_serial():
    points = read_points(workbook([*ROWS, [datetime.date(2024, 1, 5), 1, "a"]]))
    assert points.X.tolist() == X
    assert "“2024-01-05 00:00:00”: line 5" in points.notes[-1]


@pytest.mark.parametrize("claim", [b"A1:XFD1048576", b"A1:A1"])
def test_the_claimed_size_of_a_sheet_is_ignored(claim):
    assert read_points(edited(b"A1:C4", claim)).X.tolist() == X


END = b"</sheetData>"


@pytest.mark.parametrize(
    ("filling", "repeats", "cause"),
    [
        (b" ", 90_000_000, "unpacks to more than 80 MB"),
        (b"<row/>", 3_000_000, "too many cells"),
        (b"<c/>", 500_000, "is enormous"),
        (b'<row r="999999999"/>', 1, "too far down"),
        (b'<row><c r="XFD9"/></row>', 1000, "too far down or to the right"),
    ],
)
def test_a_small_file_that_unpacks_to_something_huge_is_refused(filling, repeats, cause):
    with pytest.raises(ValueError, match=cause):
        read_points(edited(END, filling * repeats + END))


def test_xml_entities_are_not_expanded():
    with pytest.raises(ValueError, match="damaged"):
        read_points(edited(b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "aaaa">]><worksheet'))


def test_an_empty_workbook_and_a_plain_zip_say_what_they_are():
    with pytest.raises(ValueError, match="workbook is empty"):
        read_points(workbook([]))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("points.csv", "1,2,a")
    with pytest.raises(ValueError, match="zip archive"):
        read_points(file.getvalue())


def test_a_damaged_workbook_is_refused_or_still_right():
    data, generator = workbook(ROWS), random.Random(0)
    for position in generator.sample(range(4, len(data)), 60):
        try:
            outcome = read_points(data[:position] + bytes([data[position] ^ 0xFF]) + data[position + 1 :]).X.tolist()
        except ValueError as error:
            outcome = str(error)
        assert outcome == X or "workbook" in outcome

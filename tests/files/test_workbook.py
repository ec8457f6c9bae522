"""Workbooks read like text tables, and oversized ones are refused at no cost to the process that asked."""

import datetime
import io
import random
import sys
import zipfile

import openpyxl
import psutil
import pytest
import xlwt
from odf import opendocument, table, text

from linclass_app.files import read_points
from linclass_app.files import workbook as converter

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


def xls(*sheets):
    book = xlwt.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.add_sheet(f"Sheet {number}")
        for line, row in enumerate(rows):
            for column, value in enumerate(row):
                sheet.write(line, column, value)
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods_cell(value):
    if isinstance(value, bool):
        return table.TableCell(valuetype="boolean", booleanvalue=str(value).lower())
    if isinstance(value, str):
        cell = table.TableCell(valuetype="string")
        cell.addElement(text.P(text=value))
        return cell
    return table.TableCell() if value is None else table.TableCell(valuetype="float", value=value)


def ods(*sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for number, rows in enumerate(sheets):
        book.spreadsheet.addElement(sheet := table.Table(name=f"Sheet {number}"))
        for row in rows:
            sheet.addElement(cells := table.TableRow())
            for value in row or [None]:
                cells.addElement(ods_cell(value))
    book.write(file := io.BytesIO())
    return file.getvalue()


each_format = pytest.mark.parametrize("save", [workbook, xls, ods])


def edited(old, new, data=None):
    with zipfile.ZipFile(io.BytesIO(data or workbook(ROWS))) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    assert old in parts[SHEET]
    parts[SHEET] = parts[SHEET].replace(old, new, 1)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target:
        for name, content in parts.items():
            target.writestr(name, content)
    return file.getvalue()


@each_format
def test_stored_numbers_are_exact_beside_numbers_typed_as_text(save):
    points = read_points(save(ROWS))
    assert (points.X.tolist(), points.labels.tolist()) == (X, ["None", "1", "TRUE"])


@each_format
def test_the_table_is_found_past_a_cover_sheet_a_title_and_a_margin(save):
    points = read_points(
        save([], [["Read me"]], [[], ["Title"], [], *([None, *row] for row in [*ROWS, ["?", 1, "żółw"]])])
    )
    assert (points.X.tolist(), points.columns) == (X, (0, 1, 2))
    assert "“Sheet 2”, one of 3" in points.notes[0]
    assert points.notes[-1] == "Skipped 1 row where “width” is missing: line 8."


def test_a_hidden_sheet_is_passed_over():
    book = openpyxl.load_workbook(io.BytesIO(workbook([[9, 9, "old"]] * 9, ROWS)))
    book.active = 1
    book.worksheets[0].sheet_state = "hidden"
    book.save(file := io.BytesIO())
    assert read_points(file.getvalue()).X.tolist() == X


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


@pytest.mark.parametrize(("filling", "repeats"), [(b"<row/>", 3_000_000), (b'<row><c r="XFD9"/></row>', 1000)])
def test_empty_rows_and_cells_cost_nothing(filling, repeats):
    assert read_points(edited(END, filling * repeats + END)).X.tolist() == X


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux bounds a process's memory")
@pytest.mark.parametrize("corner", [b"XFD1048576", b"Z1000000"])
def test_a_small_file_that_unpacks_to_something_huge_is_refused(corner):
    with pytest.raises(ValueError, match="too far down or to the right"):
        read_points(edited(END, b'<row><c r="%s"><v>1</v></c></row>' % corner + END))


@pytest.mark.parametrize(("limit", "value"), [("MAX_SHEET_CHARACTERS", 30), ("MAX_WORKBOOK_SECONDS", 0)])
def test_too_much_text_or_time_is_refused_and_leaves_no_process(monkeypatch, limit, value):
    monkeypatch.setattr(converter, limit, value)
    before = set(psutil.Process().children())
    with pytest.raises(ValueError, match="too large"):
        read_points(workbook(ROWS))
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(
    ("script", "said", "logged"),
    [
        ("import no_such_library", "program that reads workbooks failed", "No module named 'no_such_library'"),
        ("import os; os._exit(3)", "program that reads workbooks failed", "status 3"),
        pytest.param(
            "import os; os.kill(os.getpid(), 9)",
            "system stopped the reading",
            "status -9",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals"),
        ),
    ],
)
def test_a_crash_of_the_reader_is_logged_and_not_blamed_on_the_file(
    monkeypatch, tmp_path, caplog, script, said, logged
):
    (tmp_path / "script.py").write_text(script)
    monkeypatch.setattr(converter, "_SCRIPT", tmp_path / "script.py")
    with pytest.raises(ValueError, match=said):
        read_points(workbook(ROWS))
    assert logged in caplog.text


def test_a_reader_that_cannot_start_says_so(monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "absent"))
    with pytest.raises(ValueError, match="program that reads workbooks failed"):
        read_points(workbook(ROWS))
    assert "did not start" in caplog.text


def test_xml_entities_are_not_expanded():
    data = edited(b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "aaaa">]><worksheet')
    row = b'<row><c><v>1</v></c><c><v>2</v></c><c t="inlineStr"><is><t>&a;</t></is></c></row>'
    with pytest.raises(ValueError, match="damaged"):
        read_points(edited(END, row + END, data))


def test_an_empty_workbook_and_a_plain_zip_say_what_they_are():
    with pytest.raises(ValueError, match="workbook is empty"):
        read_points(workbook([]))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("points.csv", "1,2,a")
    with pytest.raises(ValueError, match="zip archive"):
        read_points(file.getvalue())


@pytest.mark.slow
def test_a_damaged_workbook_is_refused_or_still_right(caplog):
    data, generator = workbook(ROWS), random.Random(0)
    for position in generator.sample(range(4, len(data)), 60):
        try:
            outcome = read_points(data[:position] + bytes([data[position] ^ 0xFF]) + data[position + 1 :]).X.tolist()
        except ValueError as error:
            outcome = str(error)
        assert outcome == X or "workbook" in outcome
    assert not caplog.text

"""The CSV export reads back unchanged and holds nothing that a spreadsheet would run."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linclass_app.files import read_points
from linclass_app.files.export import write_points_csv

AWKWARD = ["=1+1", "None", "NA", "?", "-1", "01", "#a", "1", "1.0", "1,234", "+1", "@x", "a;=1", "a;'b", "'a'", "'"]
AWKWARD += ['"', 'a,"b";c', " a ", "a  b", "e\u0301", "class", "split", "held out", "id", "x", "y", "train", "Total"]
AWKWARD += [
    "cm",
    "---",
    "sep=;",
    "1;2;3",
    "1 2 3",
    "＝1",
    "TRUE",
    "\ufeff",
    "a\ufeff",
    "\xa0",
    "%",
    "2020",
    "–1",
    "<table",
    "class order",
    "c#kind",
    "continuous",
    "by hand",
]
NAMES = st.one_of(
    st.sampled_from(AWKWARD),
    st.text("a1,;'\" =-#.|\\", min_size=1, max_size=8),
    st.text(st.characters(exclude_categories=["Cc", "Cs"]), min_size=1, max_size=60),
)
COORDINATES = st.one_of(st.floats(-1e12, 1e12), st.sampled_from([0.0, 1.0, 2.0, 1.234, 850.0, 2020.0]))


@st.composite
def exports(draw):
    classes = draw(st.lists(NAMES, min_size=1, max_size=10, unique=True))
    row = st.tuples(COORDINATES, COORDINATES, st.sampled_from(classes), st.booleans())
    x, y, labels, flags = zip(*draw(st.lists(row, min_size=1, max_size=12)), strict=True)
    held_out = draw(st.sampled_from([None, list(flags)]))
    return np.column_stack([x, y]), list(labels), (draw(NAMES), draw(NAMES)), held_out, classes


def assert_reads_back(X, labels, axis_names, held_out, classes=()):
    points = read_points(write_points_csv(X, labels, axis_names, held_out, classes))
    assert not classes or list(points.class_names) == [name for name in classes if name in labels]
    assert not any("could also" in note for note in points.notes)
    assert points.X.tobytes() == np.asarray(X, dtype=float).tobytes()
    assert (points.labels.tolist(), points.axis_names) == (labels, axis_names)
    assert (None if points.held_out is None else points.held_out.tolist()) == held_out


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(exports())
def test_any_export_reads_back_exactly(export):
    assert_reads_back(*export)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(exports())
@pytest.mark.slow
def test_any_export_of_one_feature_reads_back_exactly(export):
    X, labels, axis_names, held_out, classes = export
    assert_reads_back(X[:, :1], labels, axis_names[:1], held_out, classes)


def test_an_export_of_one_feature_ignores_the_second_axis_name():
    assert write_points_csv([[0.5]], ["1"], ("hours", "x₂")).decode("utf-8-sig") == '"hours","class"\r\n0.5,"1"\r\n'


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_reads_back_in_every_role(name):
    assert_reads_back([[1, 2], [2, 3], [3, 4]], [name, "0", name], (name, name), [True, False, False])
    assert_reads_back([[0, 1]], [name], (name, "x"), None)
    for held_out in (None, [True, False, False]):
        assert_reads_back([[1], [2], [3]], [name, "0", name], (name,), held_out, [name, "0"])
        assert_reads_back([[1], [0], [1]], ["1", "0", "2"], (name,), held_out, ["2", "1", "0"])


@pytest.mark.parametrize("separator", [",", ";"])
@pytest.mark.parametrize("name", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t=1", "a;=1", 'a;"=1', "＝1"])
def test_no_cell_starts_a_formula_whichever_separator_excel_expects(name, separator):
    text = write_points_csv([[1, 2]], [name], (name, name), None).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]


def test_only_classes_out_of_their_natural_order_are_numbered():
    X, labels = [[1, 2], [3, 4]], ["benign", "malignant"]
    assert write_points_csv(X, labels, "xy", None, labels) == write_points_csv(X, labels, "xy")
    data = write_points_csv(X, labels, "xy", None, labels[::-1])
    assert (
        data.decode("utf-8-sig") == '"x","y","class","class order"\r\n1.0,2.0,"benign",2\r\n3.0,4.0,"malignant",1\r\n'
    )
    assert read_points(data).class_names == ("malignant", "benign")
    assert read_points(data + b"5,6,benign,7").class_names == ("benign", "malignant")


def test_ordinary_names_are_written_as_they_are():
    data = write_points_csv([[0.1, -2], [3, 4]], ["rosé", "-1"], ("x₁", "mass (g)"), [False, True])
    assert data.decode() == (
        '\ufeff"x₁","mass (g)","class","split"\r\n0.1,-2.0,"rosé","train"\r\n3.0,4.0,"-1","test"\r\n'
    )

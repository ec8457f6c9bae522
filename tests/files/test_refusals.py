"""What cannot be read gets a ValueError that names the cause, and nothing else is ever raised."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linclass_app.files import read_points
from linclass_app.files.guessing import guess_columns
from linclass_app.files.points import select_points
from linclass_app.files.table import read_table

GOOD = b"x,y,class\n1,2,a\n3,4,b\n"
REFUSED = {
    "is empty": b" \n\n",
    "empty apart from separators": b",,\n,,\n",
    "no rows of data": b"x,y,class\n",
    "only one column": b"1\n3\n",
    "no class column. Add a column that names": b"1.0 2.1\n1.4 2.6\n",
    r"12 different values.*no class column\? Add a column": b"".join(
        b"%d.1,%d.2,%d.5\n" % (n, n, n) for n in range(12)
    ),
    "does not have two columns of numbers and one of classes": b"x,y,split,class order\n1,2,train,1\n",
    "over 10,000 different values": b"".join(b"1,2,c%d\n" % n for n in range(20_000)),
    "LIBSVM's sparse": b"+1 1:1.0 2:2.1\n+1 2:2.2\n-1 1:3.5\n",
    "This is LIBSVM": b"# ranks\r\n0\r\n3 qid:1 1:0.5 7:2 # first\r\n",
    "holds text such as “a”": b"x,y,class\na,b,c\nd,e,f\n",
    "larger than 50 MB": GOOD * 2_500_000,
    "11 different values, but at most 10 classes": b"".join(b"1,2,c%d\n" % n for n in range(11)),
    "quotation mark on line 4": GOOD + b'5,6,"a\n7,8,b\n9,1,a\n',
    "both the decimal mark and the separator": b"x,y,class\n1,5,2,5,a\n3,5,4,5,b\n",
    "“1,234” could be 1.234 or 1234": b"1,234\t5\ta\n2,345\t6\tb\n",
    "mixes the units cm and mm": b"x,y,class\n1 cm,2,a\n3 mm,4,b\n",
    "No row has two numbers and a class. Skipped 1 row where “class” is missing": b"x,y,class\n1,2,\n",
    "more than 2,000 columns": b"1," * 3000,
    "Line 4 is longer": GOOD + b"1" * 200_000,
    "more than 2,000,000 lines": GOOD + b"\n" * 2_000_000,
    "more than 8,000,000 cells": (b"1," * 1500 + b"a\n") * 50 + b"1\n" * 5400,
    "workbook is damaged, or": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "binary file": bytes(range(256)),
    "web page": b"\n<!DOCTYPE html><html>",
    "JSON": b'[{"x": 1, "y": 2, "class": "a"}]',
    "UTF-16 text but is damaged": GOOD.decode().encode("utf-16")[:-1],
    "workbook is damaged": b"PK\x03\x04 cut short",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(ValueError, match=cause):
        read_points(REFUSED[cause])


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"x": "z"}, "no column named “z”. The columns are “x”, “y”, “class”"),
        ({"encoding": "klingon"}, "no encoding named “klingon”"),
        ({"encoding": "zlib"}, "no encoding named “zlib”"),
        ({"encoding": "utf-32"}, "read as UTF-32 text but"),
        ({"decimal": "comma"}, "decimal mark is “.” or “,”, not “comma”"),
        ({"x": 3}, "positions run from 0 to 2"),
        ({"x": 1.5}, "name or position"),
        ({"x": 0, "y": "x"}, "three different columns"),
        ({"x": "class"}, "columns of numbers"),
    ],
)
def test_a_bad_choice_of_columns_names_its_cause(choice, cause):
    with pytest.raises(ValueError, match=cause):
        read_points(GOOD, **choice)


@pytest.mark.filterwarnings("error")
def test_the_decimal_mark_settles_whether_commas_have_split_the_numbers():
    data = b"5,1,3,5,a\n4,9,3,2,b\n"
    assert read_points(data, decimal=".").X.tolist() == [[5, 1], [4, 9]]
    with pytest.raises(ValueError, match="both the decimal mark and the separator"):
        read_points(data, decimal=",")


def test_a_path_that_is_not_a_file_is_a_value_error(tmp_path):
    for path in (tmp_path, tmp_path / "absent.csv"):
        with pytest.raises(ValueError, match="cannot be opened"):
            read_points(path)


CELLS = ["1", "0", "2", "2.5", "1,234", "1e999", "2020", "٣", "a", "class", "split", "test", "NA", "", "cm", "---"]
MARKS = ["#", "# ", "%", '"', "'", ",", ";", "\t", " ", "  ", "|", "\n", "\0", "Total", "sep=,", "@attribute a"]
MARKS += ["(1,2)", "(", ")", "+"]
SOUP = st.lists(st.sampled_from(CELLS + MARKS), max_size=40).map("".join)
RAGGED = st.builds(
    lambda rows, separator: "\n".join(separator.join(row) for row in rows),
    st.lists(st.lists(st.sampled_from(CELLS * 3 + MARKS), max_size=5), max_size=8),
    st.sampled_from([",", ";", "\t", " ", "  "]),
)


def read_or_cause(data):
    try:
        table = read_table(data)
        x, y, label = guess_columns(table)
        assert {x, y or 0, label} <= set(range(len(table.names)))
        return select_points(table)
    except ValueError as error:
        return str(error)


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(st.one_of(RAGGED.map(str.encode), SOUP.map(str.encode), st.binary(max_size=60)))
@pytest.mark.slow
def test_any_input_gives_valid_points_or_a_sentence(data):
    result = read_or_cause(data)
    if isinstance(result, str):
        assert result[0].isupper()
        assert result.endswith(".")
    else:
        assert result.X.shape == (len(result.labels), len(result.axis_names))
        assert len(result.axis_names) == (1 if result.columns[1] is None else 2)
        assert (np.abs(result.X) <= 1e12).all()
        assert set(result.labels) == set(result.class_names)
        assert all(0 < len(name) <= 60 for name in result.class_names + result.axis_names)


def test_a_file_of_quoted_blanks_is_refused_as_empty():
    with pytest.raises(ValueError, match="empty"):
        read_points(b'" "\n" "\n" "')

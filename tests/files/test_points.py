"""Numbers, classes, the choice of columns, and sampling."""

import subprocess
import sys
import tracemalloc
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from linclass_app.files import read_points
from linclass_app.files.guessing import guess_columns
from linclass_app.files.points import select_points
from linclass_app.files.table import read_table


def with_labels(*labels):
    return ("x;y;class\n" + "".join(f"{n}.5;1;{label}\n" for n, label in enumerate(labels))).encode()


def with_values(values, separator=";", other="1"):
    rows = [("x", "y", "class"), *((f'"{value}"', other, "a") for value in values)]
    return "\n".join(separator.join(row) for row in rows).encode()


@pytest.mark.parametrize(
    ("cells", "separator", "other", "expected"),
    [
        (["1.234,5", "2.000"], ";", "1", [1234.5, 2000]),
        (["1,234.5", "2,000"], ",", "1", [1234.5, 2000]),
        (["1\xa0234,5", "1'000"], ";", "1", [1234.5, 1000]),
        (["1,234", "0,5"], "\t", "1", [1.234, 0.5]),
        (["3.750", "4.100"], ";", "1,5", [3750, 4100]),
        (["3,750", "4,100"], "\t", "1.5", [3750, 4100]),
        (["850", "1.200"], ";", "1", [850, 1200]),
        (["1.234", "2.345"], ",", "1", [1.234, 2.345]),
        (["1,234", "2,345"], ";", "1", [1.234, 2.345]),
        (["1,5", "2.5", "1.250"], ";", "1", [1.5, 2.5, 1.25]),
        (["$5", "-$6.50"], ",", "1", [5, -6.5]),
        (["1.5D+02", "2-", ".5", "+3."], ",", "1", [150, -2, 0.5, 3]),
    ],
)
@pytest.mark.filterwarnings("ignore:.*Pass decimal=")
def test_decimal_and_thousands_marks_follow_the_evidence(cells, separator, other, expected):
    assert read_points(with_values(cells, separator, other)).X[:, 0].tolist() == expected


@pytest.mark.filterwarnings("ignore:.*Pass decimal=")
def test_a_doubtful_reading_is_stated():
    assert "“1,234” was read as 1.234" in read_points(with_values(["1,234"])).notes[-1]


@pytest.mark.parametrize(
    ("cell", "separator", "value"),
    [
        ("12.500", ";", 12500),
        ("12,500", ";", 12.5),
        ("12,500", ",", 12500),
        ("12.500", "\t", 12.5),
        ("12.500", " ", 12.5),
    ],
)
def test_the_separator_decides_a_number_that_can_be_read_both_ways_and_a_note_says_so(cell, separator, value):
    with pytest.warns(UserWarning, match="Pass decimal="):
        points = read_points(with_values([cell, cell], separator))
    assert points.X[:, 0].tolist() == [value, value]
    assert f"“{cell}” was read as {value}, not as" in points.notes[-1]


@pytest.mark.parametrize("separator", [";", ",", "\t"])
@pytest.mark.parametrize(("decimal", "expected"), [(".", [12.5, 7250, 0.5]), (",", [12500, 7.25, 0.5])])
def test_a_chosen_decimal_mark_decides_and_needs_no_note(separator, decimal, expected):
    points = read_points(with_values(["12.500", "7,250", "0.5"], separator), 0, 1, 2, decimal=decimal)
    assert (points.X[:, 0].tolist(), points.notes) == (expected, ())


def test_a_unit_in_the_cells_moves_to_the_axis():
    points = read_points(with_values(["5 cm", "6,5cm"]))
    assert (points.X[:, 0].tolist(), points.axis_names[0]) == ([5, 6.5], "x (cm)")


def test_spellings_of_a_number_are_one_class_and_sort_by_value():
    points = read_points(with_labels("1.000000", "1.0", "1", "+1", "1,0", "10", "2", "-1", "01"))
    assert points.class_names == ("-1", "01", "1", "2", "10")


def test_text_classes_sort_naturally():
    assert read_points(with_labels("c10", "c2", "B", "a")).class_names == ("a", "B", "c2", "c10")


def test_none_and_signs_are_classes_but_na_is_a_gap():
    points = read_points(with_labels("None", "+", "-", "Na", "NA", "?", ""))
    assert points.labels.tolist() == ["None", "+", "-", "Na"]
    assert points.notes[-1] == "Skipped 3 rows where “class” is missing (written “NA” or “?”): lines 6, 7, 8."


def test_invisible_differences_do_not_split_a_class_and_visible_ones_are_noted():
    points = read_points(with_labels("ros\u00e9", "rose\u0301", "rosé\u200b", "Rosé."))
    assert points.class_names == ("rosé", "Rosé.")
    assert "look alike" in points.notes[-1]


def test_classes_that_differ_in_a_sign_are_not_called_alike():
    notes = read_points(with_labels("<=50K", ">50K", "A+", "A-", "A", "1", "-1")).notes
    assert not any("look alike" in note for note in notes)


def test_long_names_are_shortened_but_stay_distinct():
    points = read_points(with_labels("a" * 70 + "1", "a" * 70 + "2", "a" * 59 + "…"))
    assert len(set(points.labels)) == 3
    assert max(map(len, points.class_names)) == 60
    assert "Shortened class names to 60 characters." in points.notes


def test_only_gaps_in_the_chosen_columns_skip_a_row():
    points = read_points(b"a,b,c,kind\n1,2,NA,p\n?,2,3,p\n1,oops,3,q\n1,2e12,3,q\n4,5,,q\n", "a", "b", "kind")
    assert points.X.tolist() == [[1, 2], [4, 5]]
    assert points.notes == (
        "Skipped 1 row where “a” is missing: line 3.",
        "Skipped 1 row where “b” is not a number, as in “oops”: line 4.",
        "Skipped 1 row where “b” is beyond ±1e+12: line 5.",
    )


def table_of(header, row):
    lines = [row.format(n=n + 1, a=n * 7 % 11 + 0.5, b=n * 5 % 13 + 0.25, k=n % 3, bit=n % 2) for n in range(30)]
    return read_table("\n".join([header, *lines]).encode())


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        ("Id,a,b,Species", "{n},{a},{b},s{k}", (1, 2, 3)),
        ("", "{n},{a},{b},{k}", (1, 2, 3)),
        ("", "{k},{a},{b},{b}", (1, 2, 0)),
        ("", "84{n}302,s{k},{a},{b}", (2, 3, 1)),
        ("kind,a,b,sex,year", "s{k},{a},{b},f{bit},200{k}", (1, 2, 0)),
        ("PassengerId,Survived,Sex,Age,Fare,Port", "{n},{bit},f{bit},{a},{b},p{k}", (3, 4, 1)),
        ("age,sex,chol,sick,Remarks", "{a},{bit},{b},s{bit},checked", (0, 2, 3)),
        ("", "s{k},{a},{b},{k}", (1, 2, 0)),
        ("sex,a,b,bought", "s{bit},{a},{b},{bit}", (1, 2, 3)),
        ("y,x1,x2", "{bit},{a},{b}", (1, 2, 0)),
        ("weight,y,x,colour", "{a},{b},{a},c{k}", (2, 1, 3)),
        ("x,y,z", "{k},{bit},{bit}", (0, 1, 2)),
        ("a,b,kind,split", "{a},{b},s{k},train", (0, 1, 2)),
        ("letter,a,b", "s{n},{a},{b}", (1, 2, 0)),
        ("a,b", "{a},{b}", (0, 1, 1)),
    ],
)
def test_guesses_are_what_a_student_expects(header, row, expected):
    assert guess_columns(table_of(header, row)) == expected


@pytest.mark.parametrize(
    ("header", "row", "doubt"),
    [
        ("survived,sex,age,fare,class", "{bit},f{bit},{a},{b},c{k}", "“class”, but could also come from “survived”."),
        ("a,b,sex,colour", "{a},{b},f{bit},c{k}", "“colour”, but could also come from “sex”."),
        ("a,b,sex,species", "{a},{b},f{bit},c{k}", None),
        ("a,b,name,kind,split", "{a},{b},n{n},c{k},train", None),
    ],
)
def test_a_second_column_that_could_be_the_label_is_named_unless_one_was_chosen(header, row, doubt):
    table = table_of(header, row)
    points = select_points(table)
    assert [note.partition("taken from ")[2] for note in points.notes if "also" in note] == ([doubt] if doubt else [])
    assert not any("also" in note for note in select_points(table, label=points.columns[2]).notes)


def test_a_table_shaped_like_seaborns_titanic_names_the_other_labels_and_skips_missing_ages():
    header = "survived,pclass,sex,age,sibsp,parch,fare,embarked,class,who,adult_male,deck,embark_town,alive,alone"
    rows = [
        f"{n % 2},{n % 3 + 1},{('male', 'female')[n % 4 // 2]},{'' if n % 10 == 0 else n * 7 % 60 + 1.0},"
        f"{n % 4},{n % 3},{n * 13 % 70 + 7.125},S,"
        f"{('First', 'Second', 'Third')[n % 3]},{('man', 'woman')[n % 4 // 2]},{n % 4 < 2},"
        f"{'' if n % 5 else 'C'},Southampton,{('no', 'yes')[n % 2]},{n % 12 == 0}"
        for n in range(40)
    ]
    data = "\n".join([header, *rows]).encode()
    guessed = read_points(data)
    assert guessed.class_names == ("First", "Second", "Third")
    assert guessed.axis_names == ("pclass", "age")
    assert "The classes were taken from “class”, but could also come from “survived”." in guessed.notes
    chosen = read_points(data, "age", "fare", "alive")
    assert (len(chosen.X), chosen.X[0].tolist(), chosen.class_names) == (36, [8, 20.125], ("no", "yes"))
    assert chosen.notes == ("Skipped 4 rows where “age” is missing: lines 2, 12, 22 and 1 more.",)


def test_a_refused_guess_can_be_replaced():
    table = table_of("a,b,kind,label", "{a},{b},s{k},n{n}")
    with pytest.raises(ValueError, match="“label” has 30 different values"):
        select_points(table, *guess_columns(table))
    assert select_points(table, label="kind").class_names == ("s0", "s1", "s2")


def test_columns_are_chosen_by_name_or_position_and_the_rest_guessed():
    table = table_of("a,Bill_Length,kind", "{a},{b},s{k}")
    assert select_points(table, x="bill length").columns == (1, 0, 2)
    assert select_points(table, np.int64(1), 0, -1).columns == (1, 0, 2)


def test_the_preview_has_distinct_names_and_few_rows():
    table = table_of(",a,a,kind", "{n},{a},{b},s{k}")
    assert list(table.preview) == ["column 1", "a", "a (2)", "kind"]
    assert table.preview["column 1"] == list("12345678")
    assert table.numeric == (True, True, True, False)


def test_held_out_flags_follow_their_rows():
    points = read_points(b"x,y,class,Held_Out\n1,2,a,yes\n?,2,a,yes\n3,4,b,no\n")
    assert points.held_out.tolist() == [True, False]


def test_a_split_with_a_third_part_is_not_used_and_says_so():
    table = b"x,y,class,split\n1,2,a,Train.\n3,4,b,test\n"
    assert read_points(table).held_out.tolist() == [False, True]
    points = read_points(table + b"5,6,a,valid\n")
    assert points.held_out is None
    assert points.notes[-1].endswith("neither train nor test on line 4.")


def test_the_order_of_the_classes_may_stand_in_any_column():
    points = read_points(b"Class_Order,class,a,b\n2,p,1.5,2\n1,q,3,4.5\n")
    assert (points.axis_names, points.class_names) == (("a", "b"), ("q", "p"))


def test_a_large_table_gives_a_repeatable_stratified_sample_that_keeps_rare_classes():
    labels = ["a"] * 15_000 + ["b"] * 5_000 + ["rare"] * 2
    points, again = read_points(with_labels(*labels)), read_points(with_labels(*labels))
    assert Counter(points.labels.tolist()) == {"a": 7498, "b": 2500, "rare": 2}
    assert np.array_equal(points.X, again.X)
    assert (np.diff(points.X[:, 0]) > 0).all()
    assert points.labels.tolist() == [labels[int(x)] for x in points.X[:, 0]]
    assert "10,000 of the 20,002 rows" in points.notes[-1]


@pytest.mark.slow
def test_a_table_is_read_in_a_few_times_its_own_size():
    data = "".join(f"{n % 97}.5,{n % 89},1,2,3,4,5,6,7,{'ab'[n % 2]}\n" for n in range(40_000)).encode()
    read_points(data[:1000])
    tracemalloc.start()
    try:
        table = read_table(data)
        held = tracemalloc.get_traced_memory()[0]
        select_points(table)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert held < 2 * len(data)
    assert peak < 7 * len(data)


def test_evidence_and_totals_count_across_the_blocks_of_a_long_table():
    rows = ["1.250;1;Mean", *["2;1;a"] * 4000, "0,5;1;a"]
    assert read_points("\n".join(rows).encode()).X[[0, -1], 0].tolist() == [1250, 0.5]
    rows = ["Mean;1;2", *["a;1;2"] * 4000, "Mean;3;4", "Total;5;6"]
    assert Counter(read_points("\n".join(rows).encode()).labels.tolist()) == {"Mean": 2, "a": 4000}


def test_importing_the_reader_loads_no_heavy_library():
    code = "import sys, linclass_app.files; print({'pandas', 'python_calamine', 'chardet'} & set(sys.modules))"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert result.stdout.strip() == "set()"

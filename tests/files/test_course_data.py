"""One feature, typed exercises, chosen classes and a second table as the test set."""

import os
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from linclass_app.data.sources import recipe
from linclass_app.files import read_points
from linclass_app.files.classes import ClassChoice, offered_classes
from linclass_app.files.names import natural_order
from linclass_app.files.placing import with_points
from linclass_app.files.points import select_features, select_points
from linclass_app.files.table import read_table
from linclass_app.opening import new_scene
from linclass_app.scene.textbook import is_textbook


def table(text):
    return read_table(text.encode())


def rows_of(points):
    return [(*place, label) for place, label in zip(points.X.tolist(), points.labels.tolist(), strict=True)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1\t2\t+", [(1, 2, "+")]),
        ("1\t−2\t−", [(1, -2, "−")]),
        ("1 2 -\n3 4 -", [(1, 2, "-"), (3, 4, "-")]),
        ("0\t0\t-1\n0\t1\t+1", [(0, 0, "-1"), (0, 1, "1")]),
        ("x1\tx2\ty\n0\t0\t-1\n0\t1\t+1", [(0, 0, "-1"), (0, 1, "1")]),
        ("x\ty\tt\n0\t0\t-1\n0\t1\t+1", [(0, 0, "-1"), (0, 1, "1")]),
        ("y\tx1\tx2\n1\t0\t1\n1\t2\t3", [(0, 1, "1"), (2, 3, "1")]),
        ("1 1 1\n2 -1 2\n3 1 3", [(1, 1, "1"), (2, -1, "2"), (3, 1, "3")]),
        ("0 0 1\n0 1 1\n1 0 1\n1 1 1", [(0, 0, "1"), (0, 1, "1"), (1, 0, "1"), (1, 1, "1")]),
        ("(1, 1) +", [(1, 1, "+")]),
        ("((1,-6), +1), ((2,.5), -1)", [(1, -6, "1"), (2, 0.5, "-1")]),
        ("(0,0)−, (0,2)−\n\n(2,0)+.", [(0, 0, "−"), (0, 2, "−"), (2, 0, "+")]),
        ("(1, 2, yes)\n(3, 4, no)", [(1, 2, "yes"), (3, 4, "no")]),
        ("x1 = (1, 2), y1 = -1\nx2 = (3, 4), y2 = +1", [(1, 2, "-1"), (3, 4, "1")]),
        ("a b kind\n(1,2): class 1\n(3,4): class 2", [(1, 2, "class 1"), (3, 4, "class 2")]),
        ("(1,5);2;a\n(2,5);3;b", [(-1.5, 2, "a"), (-2.5, 3, "b")]),
        ("1\t+", [(1, "+")]),
        ("1,5 a\n2,5 b", [(1.5, "a"), (2.5, "b")]),
        ("a,1.5\nb,2.5", [(1.5, "a"), (2.5, "b")]),
        ("hours,passed\n0.5,0\n2,1", [(0.5, "0"), (2, "1")]),
        ("-1 3\n+1 4", [(3, "-1"), (4, "1")]),
        ("label,size\n7,1\n8,0", [(1, "7"), (0, "8")]),
        ("Exam 2024, 4 students\nx,t\n1,a\n2,b\n3,a\n4,b", [(1, "a"), (2, "b"), (3, "a"), (4, "b")]),
    ],
)
def test_a_few_typed_rows_read_as_they_are_meant(text, expected):
    assert rows_of(read_points(text.encode())) == expected


@pytest.mark.parametrize("text", ["1 2", "1 2\n3 2\n5 4", "0 0\n0 1\n1 0\n1 1", "x,y\n1.5,2.5\n2.5,2.5"])
def test_two_columns_that_may_be_coordinates_are_not_taken_for_one_feature(text):
    with pytest.raises(ValueError, match="no class column"):
        read_points(text.encode())
    assert read_points(text.encode(), label=1).X.shape[1] == 1


def test_a_column_of_names_is_not_the_class_of_one_feature():
    text = "name,hours,passed\n" + "".join(f"p{n},{n}.5,{n % 2}\n" for n in range(12))
    assert read_points(text.encode()).columns == (1, None, 2)


@pytest.mark.filterwarnings("ignore:.*Pass decimal=")
def test_one_feature_with_unquoted_decimal_commas_is_doubted():
    assert "If commas are both" in read_points(b"hours,passed\n0,5,0\n1,5,1\n1,75,1").notes[-1]


def test_any_table_can_give_one_feature_whatever_its_other_columns_lack():
    points = select_points(table("a,b,kind\n1,?,p\n2,3,q"), "a", label="kind", one_feature=True)
    assert (rows_of(points), points.axis_names, points.notes) == ([(1, "p"), (2, "q")], ("a",), ())


@pytest.mark.parametrize(
    "pair", ["- +", "− +", "-1 +1", "−1 1", "-ve +ve", "no Yes", "False true", "neg pos", "fail pass"]
)
def test_the_positive_class_comes_second(pair):
    negative, positive = pair.split()
    assert natural_order(negative) < natural_order(positive)


MANY = "a,b,class\n" + "".join(f"{n}.5,{n % 7},{n % 12}\n" for n in range(12_000))


def test_classes_are_chosen_before_the_limit_and_the_sample():
    many = table(MANY)
    assert offered_classes(many, 2) == list(map(str, range(12)))
    points = select_points(many, classes=ClassChoice(("11", "2")))
    assert points.class_names == ("2", "11")
    assert rows_of(points) == [(n + 0.5, n % 7, str(n % 12)) for n in range(12_000) if n % 12 in (2, 11)]
    assert points.notes[-1] == "Left out 10,000 rows of other classes."
    assert offered_classes(many, 0) == []


def test_one_class_against_the_rest_comes_second():
    points = select_points(table(MANY), classes=ClassChoice(against_rest="0"))
    assert (points.class_names, Counter(points.labels.tolist())) == (("not 0", "0"), {"0": 833, "not 0": 9167})
    some = select_points(table("1,1,a\n2,2,not a\n3,3,c\n4,4,d"), classes=ClassChoice(("a", "not a", "c"), "a"))
    assert rows_of(some) == [(1, 1, "a"), (2, 2, "not a"), (3, 3, "not a")]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        (ClassChoice(tuple(map(str, range(11)))), "11 chosen values, but at most 10"),
        (ClassChoice(("1", "z")), "No usable row has the class “z”"),
        (ClassChoice(("z",)), "one of the chosen classes"),
        (ClassChoice(against_rest="z"), "No usable row has the class “z”"),
    ],
)
def test_a_bad_choice_of_classes_names_its_cause(choice, cause):
    with pytest.raises(ValueError, match=cause):
        select_points(table(MANY[:2000].rpartition("\n")[0]), classes=choice)


TRAINING = "a,b,class,split\n1 cm,2,p,test\n3 cm,4,q,train\n5 cm,6,r,train"


@pytest.mark.parametrize("text", ["Class,B,extra,a\nr,8,0,7\nq,1,0,9", "7,8,r,train\n9,1,q,train"])
def test_a_test_set_is_matched_by_name_or_position_and_alone_held_out(text):
    points = select_points(table(TRAINING), test=table(text))
    assert rows_of(points) == [(1, 2, "p"), (3, 4, "q"), (5, 6, "r"), (7, 8, "r"), (9, 1, "q")]
    assert points.held_out.tolist() == [False, False, False, True, True]
    assert points.notes[-1] == "The column “split” is ignored, since there is a test set."


def test_a_test_set_keeps_the_same_classes():
    test = table("a,b,class\n7,8,r\n9,1,other\n?,1,p\n2,2,q")
    points = select_points(table(TRAINING), classes=ClassChoice(("p", "q", "r"), "q"), test=test)
    assert rows_of(points)[3:] == [(7, 8, "not q"), (2, 2, "q")]
    assert "Test set: Skipped 1 row where “a” is missing: line 4." in points.notes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,c,class\n1,2,p", "test set has no column “b”. Its columns are “a”, “c”, “class”"),
        ("1,2,p", "needs the first table's 4 columns, but has 3"),
        ("a,b,class\n1,2,P", "first table has no class “P”"),
        ("a,b,class\n1 mm,2,p", "has mm where the first table has cm"),
        ("a,b,class\n1,2,?", "Test set: No row has two numbers and a class"),
    ],
)
def test_a_test_set_that_does_not_match_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        select_points(table(TRAINING), test=table(text))


def test_a_sample_keeps_the_share_of_the_test_set():
    test = table("a,b,class\n" + "".join(f"-{n}.5,1,{n % 2}\n" for n in range(3000)))
    points = select_points(table(MANY), classes=ClassChoice(against_rest="0"), test=test)
    assert (len(points.X), points.held_out.sum()) == (10_000, 2000)
    assert (points.held_out == (points.X[:, 0] < 0)).all()


def test_row_numbers_and_the_class_are_not_counted_as_features():
    assert select_features(table("id,a,b,c,class\n1,.5,2,3,0\n2,.7,4,1,1\n3,.1,2,2,1")).feature_names == tuple("abc")


def test_points_start_as_a_textbook_or_as_usual_and_drop_the_queries():
    points = read_points("".join(f"{9 - n}.5,{'ab'[n % 2]}\n" for n in range(8)).encode())
    exercise = with_points(replace(new_scene(recipe("blobs")), queries=((1.0, 2.0),)), points, textbook=True)
    assert (is_textbook(exercise), exercise.queries, exercise.feature_names) == (True, (), ("column 1", "x₂"))
    assert exercise.points.training[0].tolist() == points.X.tolist()
    usual = with_points(exercise, points, textbook=False)
    assert (is_textbook(usual), usual.points.held_out.sum()) == (False, 2)
    assert with_points(usual, read_points(TRAINING.encode()), textbook=True).points.held_out.tolist() == [1, 0, 0]


@pytest.mark.skipif(not os.environ.get("LINCLASS_REFERENCE_DATA"), reason="LINCLASS_REFERENCE_DATA is not set")
def test_published_course_data():
    folder = Path(os.environ["LINCLASS_REFERENCE_DATA"]) / "reference"
    hours = read_points(folder / "wikipedia_hours.csv")
    assert (hours.X.shape, hours.axis_names, hours.class_names) == ((20, 1), ("hours",), ("0", "1"))
    training, test = (read_table(folder / f"esl_vowel_{part}.csv") for part in ("train", "test"))
    vowels = select_points(training, classes=ClassChoice(("1", "11")), test=test)
    assert (vowels.axis_names, Counter(vowels.held_out.tolist())) == (("x.1", "x.2"), {False: 96, True: 84})

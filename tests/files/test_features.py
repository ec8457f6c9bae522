"""Tables of any number of features: categories, ids, gaps and limits."""

import io
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_iris

from linclass_app.data.sources import recipe
from linclass_app.files import assembly, columns, features, read_points
from linclass_app.files.classes import ClassChoice
from linclass_app.files.placing import with_points
from linclass_app.files.points import select_features
from linclass_app.files.table import read_table
from linclass_app.opening import new_scene
from linclass_app.sharing.document import to_document
from tests.files.test_refusals import RAGGED, SOUP


def people(count=120, **more):
    random = np.random.RandomState(0)
    return pd.DataFrame(
        {
            "age": random.randint(18, 80, count),
            "mass": random.normal(70, 9, count).round(1),
            "town": np.resize(["Ulm", "Bonn", "Jena"], count),
            "ill": np.resize(["no", "no", "yes", "no", "yes"], count),
            "class": np.resize(["p", "q"], count),
        }
    ).assign(**more)


def csv(frame):
    return frame.to_csv(index=False).encode()


def read(frame, **choices):
    return read_points(csv(frame), **{"features": "all"} | choices)


USUAL = ("age", "mass", "town = Bonn", "town = Jena", "town = Ulm", "ill = yes")


def test_categories_become_named_indicators_and_yes_or_no_becomes_one():
    frame = people(sex=np.resize(list("mmf"), 120))
    points = read(frame)
    assert points.feature_names == (*USUAL, "sex = m")
    expected = pd.get_dummies(frame.drop(columns="class"), prefix_sep=" = ")[list(points.feature_names)]
    assert np.array_equal(points.X, expected.to_numpy(float))
    assert points.column_notes == {6: "It is the opposite of “sex = m”, so it adds nothing."}


def test_listed_features_come_in_their_order_and_only_their_gaps_cost_rows():
    frame = people(id=range(120))
    frame.loc[:9, "mass"] = np.nan
    points = read(frame, features=["ill", -1, "Age"])
    assert (points.feature_names, points.columns, len(points.X)) == (("ill = yes", "id", "age"), (3, 5, 0, 4), 120)


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"features": "age"}, "or a list"),
        ({"features": 3}, "or a list"),
        ({"features": []}, "one or more features"),
        ({"features": ["age", 0]}, "each only once"),
        ({"features": ["age"], "label": "age"}, "another column for the label"),
        ({"features": ["height"]}, "no column named “height”"),
        ({"features": ["name"]}, "“name” cannot be a feature. It holds names or free text"),
        ({"x": "age"}, "either x and y, or features"),
    ],
)
def test_a_bad_choice_of_features_names_its_cause(choice, cause):
    with pytest.raises(ValueError, match=cause):
        read(people(name=[f"Person {n}" for n in range(120)]), **choice)


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("PatientId", np.arange(120) * 7 + 900, "It is an id"),
        ("copy", np.resize([7, 3], 120), "it is “class” in another form"),
        ("alive", np.resize(["yes", "no"], 120), "it is “class” in another form"),
        ("grade", np.resize([1, 4, 2, 5], 120), "each of its 4 values occurs in only one class"),
    ],
)
def test_an_id_or_a_giveaway_is_kept_unticked_with_the_reason(name, values, reason):
    points = read(people(**{name: values}))
    assert points.feature_names == USUAL
    assert points.column_names[6].startswith(name)
    assert reason in points.column_notes[6]
    assert any(reason in note for note in points.notes)


def test_a_merely_good_feature_is_no_giveaway():
    iris = load_iris(as_frame=True).frame
    assert read(iris[:100]).X.shape == (100, 4)
    assert "nearly" in read(people(nearly=[1, *np.resize([1, 0], 119)])).feature_names
    three = people(**{"class": np.resize(list("pqr"), 120)}).drop(columns="town").assign(milk=np.resize([1, 0, 0], 120))
    assert "milk" in select_features(read_table(csv(three)), classes=ClassChoice(("p", "q"))).feature_names
    assert "class_p" not in read(three.rename(columns={"milk": "class_p"})).feature_names
    assert read_points(b"x1,x2,x3,y\n1,0,5,0\n2,1,3,1\n3,0,4,0\n4,1,1,1\n", features="all").X.shape == (4, 3)


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ([f"Person {n}" for n in range(120)], "free text"),
        (["same"] * 120, "only value is “same”"),
        ([None] * 120, "no values"),
        ([1.5] * 20 + [None] * 100, "no value in 100 of the 120 rows"),
        ([f"A/{n}" if n % 4 == 0 else n * 91 % 997 for n in range(120)], "text among its numbers"),
    ],
)
def test_a_column_that_will_not_do_is_left_out_and_costs_no_row(values, reason):
    points = read(people(other=values))
    assert (points.column_names, len(points.X)) == (USUAL, 120)
    assert any(note.startswith("“other”") and reason in note for note in points.notes)


def test_categories_that_look_alike_stay_apart_with_a_note():
    points = read(people(town=["ULM", *["Ulm", "Bonn"] * 59, "Bonn"]))
    assert "“town = ULM” and “town = Ulm” look alike but were kept as two categories." in points.notes
    assert points.X[:, 2:5].sum(axis=0).tolist() == [60, 1, 59]


def test_a_few_numbers_and_a_word_are_categories():
    points = read(people(doors=np.resize(["2", "4", "4", "2", "5more"], 120)).drop(columns="ill"))
    assert points.feature_names[-3:] == ("doors = 2", "doors = 4", "doors = 5more")


def test_incomplete_rows_are_dropped_as_pandas_does_and_the_costly_columns_are_named():
    frame = people()
    frame.loc[[3, 50], "mass"], frame.loc[[3, 7, 8], "town"], frame.loc[3, "age"] = np.nan, None, np.nan
    frame.loc[50, "town"] = "Kiel"
    points = read(frame)
    expected = pd.get_dummies(frame.dropna().drop(columns="class"), prefix_sep=" = ")
    assert np.array_equal(points.X, expected[list(USUAL)].to_numpy(float))
    assert "Skipped 2 rows where “town” is missing: lines 9, 10." in points.notes
    assert points.notes[-1] == "To keep more rows, leave out “mass”, “town”."


def test_many_columns_with_gaps_leave_half_of_the_rows():
    gaps = {f"g{k}": np.where(np.arange(120) % 6 == k, np.nan, np.arange(120) % 7) for k in range(6)}
    assert read(people(**gaps)).X.shape == (60, 9)


@pytest.mark.parametrize("header", ["sky,wind,play\n", ""])
def test_a_table_of_categories_alone_is_read_with_or_without_a_header(header):
    rows = "sun,weak,no\nrain,strong,no\nfog,weak,yes\nsun,strong,yes\nrain,weak,yes\nfog,weak,no\n"
    points = read_points((header + rows).encode(), features="all")
    assert points.X.tolist()[:2] == [[0, 0, 1, 1], [0, 1, 0, 0]]
    assert points.labels.tolist() == ["no", "no", "yes", "yes", "yes", "no"]


def test_long_names_of_categories_stay_distinct():
    answers = [f"{'I would say that ' * 4}{word}" for word in ("yes", "no", "perhaps")]
    points = read(people().drop(columns="town").assign(**{"A long question " * 5: np.resize(answers, 120)}))
    assert len(set(points.feature_names)) == 6
    assert max(map(len, points.feature_names)) <= 60
    assert (points.X[:, 3:].sum(axis=0) == 40).all()


def test_a_test_set_gets_the_same_indicators_and_an_unknown_category_is_skipped():
    test = b"class,ill,town,mass,age\np,No,Ulm,60.5,30\nq,no,Kiel,61.5,31\nq,YES,Ulm,62.5,32\n"
    points = select_features(read_table(csv(people(id=range(120)))), test=read_table(test))
    assert points.column_names == USUAL
    assert points.X[points.held_out].tolist() == [[30, 60.5, 0, 0, 1, 0], [32, 62.5, 0, 0, 1, 1]]
    assert "Test set: Skipped 1 row where “town” has an unknown category, as in “Kiel”: line 3." in points.notes


@pytest.mark.parametrize(
    "text",
    [
        "x,y,class\n" + "".join(f"{n},{n % 2},{n % 2}\n" for n in range(60)),
        "name,a,a,kind,split\nAl,1,2,p,test\nBo,?,2,q,train\nCy,3 cm,5,q,train\nDi,4,1,p,train\n",
        "hours,passed\n0.5,0\n1,0\n2.5,1\n",
        "(1, 2) +\n(2, 0) -\n",
    ],
)
def test_a_table_of_one_or_two_features_gives_the_same_scene_either_way(text):
    scene = new_scene(recipe("blobs"))
    both = (with_points(scene, read_points(text.encode(), features=each), textbook=False) for each in (None, "all"))
    plain, with_all = map(to_document, both)
    assert plain == with_all
    assert plain["version"] == 2


def wide(rows, width):
    X = np.random.RandomState(0).randint(100, size=(rows, width)) + 0.5
    return X, pd.DataFrame(X).add_prefix("f").assign(id=range(rows), label=np.resize([0, 0, 1], rows))


def test_nothing_is_sampled_up_to_the_limits_and_beyond_them_a_warning_says_what_was(monkeypatch):
    monkeypatch.setattr(assembly, "MAX_CELLS", 600)
    monkeypatch.setattr(assembly, "MAX_COLUMNS", 20)
    monkeypatch.setattr(features, "MAX_COLUMNS", 20)
    X, frame = wide(30, 20)
    assert np.array_equal(read(frame).values, X)
    with pytest.warns(UserWarning, match="sample of 30 of the 60 rows.*with fewer features more rows"):
        assert read(wide(60, 20)[1]).labels.tolist().count("1") == 10
    X, frame = wide(30, 25)
    with pytest.warns(UserWarning, match="columns from “f20” on, 5 in all"):
        assert np.array_equal(read(frame).X, X[:, :20])
    with pytest.raises(ValueError, match="make 21 features, but at most 20 fit"):
        read(frame, features=range(21))


@pytest.mark.slow
def test_the_largest_table_as_numpy_saves_it_is_read_whole_and_exactly():
    X, file = np.random.RandomState(0).normal(size=(2000, 1000)), io.BytesIO()
    np.savetxt(file, np.column_stack([X, np.arange(2000) % 2]), delimiter=",")
    assert np.array_equal(read_points(file.getvalue(), features="all").X, X)


NUMBERS = ["1", "850", "-0", "0.5", "0,5", "1.234", "1,234", "-12.500", "99,000", "1e3", "1.234e2", "2.", "NA", ""]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(NUMBERS), min_size=1, max_size=5), st.sampled_from([None, ".", ","]))
def test_the_quick_way_of_reading_numbers_agrees_with_the_general_one(cells, decimal):
    table = read_table("".join(f"7;{cell};8;a\n" for cell in ["1", *cells * 3]).encode(), "utf-8", decimal)
    quick = columns.read_numbers(table, 1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(columns, "_read_plain", lambda *_: None)
        general = columns.read_numbers(table, 1)
    assert quick.values.tobytes() == general.values.tobytes()
    assert (quick.notes, quick.refusal, list(quick.faults)) == (general.notes, general.refusal, list(general.faults))


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.one_of(RAGGED, SOUP))
def test_any_text_gives_a_scene_or_a_sentence(text):
    try:
        points = select_features(read_table(text.encode(), "utf-8"))
    except ValueError as refusal:
        cause = str(refusal)
    else:
        scene = with_points(new_scene(recipe("blobs")), points, textbook=True)
        assert np.array_equal(scene.points.X[:, : scene.points.width], points.X)
        assert np.isfinite(points.values).all()
        return
    assert cause[0].isupper()
    assert cause.endswith(".")


@pytest.mark.skipif(not os.environ.get("LINCLASS_REFERENCE_DATA"), reason="LINCLASS_REFERENCE_DATA is not set")
@pytest.mark.parametrize(
    ("name", "options", "label", "shape"),
    [
        ("Heart.csv", {"index_col": 0}, "AHD", (297, 18)),
        ("penguins.csv", {}, "species", (333, 9)),
        ("winequality-red.csv", {"sep": ";"}, "quality", (1599, 11)),
        ("breast-cancer-wisconsin.data", {"header": None, "index_col": 0, "na_values": "?"}, 10, (683, 9)),
        ("spambase.data", {"header": None}, 57, (4601, 57)),
    ],
)
def test_a_downloaded_file_gives_what_pandas_gives_without_incomplete_rows(name, options, label, shape):
    path = Path(os.environ["LINCLASS_REFERENCE_DATA"]) / "files" / name
    frame, points = pd.read_csv(path, **options).dropna(), read_points(path, features="all")
    expected = pd.get_dummies(frame.drop(columns=label), prefix_sep=" = ")
    if "header" not in options:
        expected = expected[list(points.feature_names)]
    assert points.X.shape == shape
    assert np.allclose(points.X, expected.to_numpy(float), rtol=1e-12, atol=0)
    assert points.labels.tolist() == frame[label].astype(str).tolist()

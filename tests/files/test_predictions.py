"""Predictions as CSV, for a scene's own rows and for another table."""

import io
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.dialogs import offers
from linclass_app.files import read_points
from linclass_app.files.export import write_scene_csv
from linclass_app.files.placing import with_points
from linclass_app.files.predictions import PREDICTED, REASON, predict_table, write_own_predictions
from linclass_app.files.table import read_table
from linclass_app.fitting import fit_points
from linclass_app.opening import opening_scene
from linclass_app.sharing.scene_file import read_scene, write_scene
from tests.files.test_features import csv, people
from tests.support.dialog_client import DirectDialog, answering, workspace_with
from tests.support.pictures import blocks_of, words_of

FRAME = people(sex=np.resize(list("mmfff"), 120), id=range(120))
NEW = FRAME.drop(columns="class")


def scene_of(data):
    """As after a reload: nothing of the file is left but the scene."""
    return read_scene(write_scene(with_points(opening_scene(), read_points(data, features="all"), textbook=False)))


SCENE = scene_of(csv(FRAME))


def as_frame(data):
    return pd.read_csv(io.BytesIO(data), keep_default_na=False)


def predict(data, scene=SCENE):
    return as_frame(predict_table(read_table(data), scene, fit_points(scene.points, scene.method)).data)


def own(scene=SCENE):
    return as_frame(write_own_predictions(scene, fit_points(scene.points, scene.method)))


def test_the_scenes_predictions_are_those_of_scikit_learn():
    scene = replace(SCENE, method=method("logistic", standardize=True, l2=1.0))
    theirs = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10)).fit(*scene.points.training)
    saved = own(scene)
    assert list(saved) == [*scene.column_names, "class", "split", PREDICTED, "probability of p", "probability of q"]
    assert np.allclose(saved.iloc[:, -2:], theirs.predict_proba(scene.points.X), atol=1e-5)
    assert saved[PREDICTED].tolist() == ["pq"[label] for label in theirs.predict(scene.points.X)]


@pytest.mark.parametrize("key", CATALOGUE)
@pytest.mark.parametrize("classes", ["pq", "pqr"])
def test_every_classifier_saves_the_classes_that_the_page_counts(key, classes):
    frame = FRAME[["age", "ill"]].assign(**{"class": np.resize(list(classes), 120)})
    scene = replace(scene_of(csv(frame)), method=method(key))
    saved, fit = own(scene), fit_points(scene.points, scene.method)
    assert saved[PREDICTED].tolist() == [classes[label] for label in fit.predicted]
    assert predict(csv(frame), scene).iloc[:, 4:-1].equals(saved.iloc[:, 4:])


@pytest.mark.parametrize(
    "data",
    [
        csv(NEW),
        csv(NEW.iloc[:, ::-1].rename(columns=str.upper).assign(extra="words")),
        csv(NEW.replace({"Ulm": "ulm", "yes": "Yes"})),
        NEW.to_csv(index=False, sep=";", decimal=",").encode("utf-16"),
        NEW.to_csv(index=False, header=False).encode(),
        NEW.drop(columns="id").to_csv(index=False, header=False).encode(),
        csv(pd.get_dummies(NEW, dtype=int)),
        write_scene_csv(SCENE),
    ],
    ids=["alike", "reordered", "other case", "European", "no header", "features only", "encoded", "saved"],
)
def test_another_table_is_encoded_as_the_first_was(data):
    assert predict(data)["probability of q"].equals(own()["probability of q"])


@pytest.mark.parametrize("label_first", [False, True])
@pytest.mark.parametrize("with_label", [False, True])
def test_after_a_file_with_no_header_the_columns_are_matched_by_position(label_first, with_label):
    frame = FRAME[["class", "age", "mass"] if label_first else ["age", "mass", "class"]]
    scene = scene_of(frame.to_csv(index=False, header=False).encode())
    second = frame if with_label else frame.drop(columns="class")
    assert predict(csv(second), scene)["probability of q"].equals(own(scene)["probability of q"])


@pytest.mark.parametrize("text", ["hours\n1\n4.5\n", "1\n4.5\n", "who,Hours\nAl,1\nBo,4.5\n"])
def test_one_feature_needs_one_column(text):
    scene = scene_of(b"hours,passed\n0.5,0\n1,0\n4,1\n5,1\n")
    assert predict(text.encode(), scene)[PREDICTED].tolist() == [0, 1]


def test_each_row_is_kept_in_order_with_the_reason_for_no_prediction():
    rows = [
        "30,60.5,Ulm,no,m",
        "31,NA,Ulm,no,m",
        "32,61,Kiel,no,f",
        "1,2,3,4,5,6,7",
        "33,62,Ulm,no,x",
        "old,62,Ulm,no,f",
    ]
    saved = predict("\n".join(["age,mass,town,ill,sex", *rows, rows[0]]).encode())
    assert saved["line"].tolist() == list(range(2, 9))
    assert saved[REASON].tolist() == [
        "",
        "“mass” is missing",
        "“town” has an unknown category",
        "the number of cells does not match the columns",
        "“sex” has an unknown category",
        "“age” is not a number",
        "",
    ]
    assert (saved[PREDICTED] == "").tolist() == (saved[REASON] != "").tolist()
    assert saved["town"].tolist() == ["Ulm", "Ulm", "Kiel", "", "Ulm", "Ulm", "Ulm"]


def test_a_row_outside_the_domain_of_a_logarithm_has_no_prediction():
    scene = scene_of(csv(FRAME[["age", "mass", "class"]]))
    scene = replace(scene, method=method("logistic", basis="terms", terms=("ln x1", "x2")))
    assert predict(b"age,mass\n0,50\n20,50\n", scene)[REASON].tolist() == [
        "a logarithm among the terms is undefined",
        "",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("age,town,ill\n1,Ulm,no\n", "needs “mass”, “sex”, but the table's columns are “age”"),
        ("1,2\n3,4\n", "This one has 2, but the classifier needs 5, in this order: “age”, “mass”, “town”"),
    ],
)
def test_a_table_that_does_not_match_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        predict(text.encode())


def test_a_unit_in_the_cells_must_be_that_of_the_first_table():
    scene = scene_of(b"a,b,class\n1 cm,2,p\n3 cm,1,q\n")
    assert predict(b"a,b\n3 cm,1\n", scene)[PREDICTED].tolist() == ["q"]
    with pytest.raises(ValueError, match="has mm where the scene has “a \\(cm\\)”"):
        predict(b"a,b\n3 mm,1\n", scene)


def test_users_text_stays_text():
    scene = scene_of(b"=a,b,class\n1,2,=1+1\n3,1,@x\n")
    saved = predict(b"=a,b,+note\n1,2,=cmd()\n-3,1,007\n=2,1,-1.5\n", scene)
    cells = [*saved, *saved.astype(str).to_numpy().ravel()]
    assert {"'=a'", "'+note'", "'=cmd()'", "'007'", "'=2'", "'=1+1'"} <= set(cells)
    assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} == {"-3.0", "-1.5"}


def test_the_csv_of_a_scene_has_all_its_columns_and_opens_as_the_same_scene():
    again = scene_of(write_scene_csv(SCENE))
    assert (again.points, again.column_names, again.features) == (SCENE.points, SCENE.column_names, SCENE.features)
    assert again.column_notes == SCENE.column_notes


def test_the_dialog_counts_the_rows_and_sends_a_large_file_only_when_asked(monkeypatch):
    monkeypatch.setattr(offers, "MOST_VALUES_SENT", 100)
    dialog = DirectDialog(answering(workspace_with(SCENE)), "predictions")
    [waiting] = blocks_of(dialog.use(), "saver")
    assert waiting["data"] is None
    [asked] = blocks_of(dialog.use("save", waiting["file"]), "saver")
    assert len(as_frame(b64decode(asked["data"]))) == 120
    assert "needs “mass”" in blocks_of(dialog.use("table", dialog.pasted("age,b\n1,2")), "refusal")[0]["text"]
    blocks = dialog.use("table", dialog.pasted("age,mass,town,ill,sex\n30,60,Ulm,no,m\n31,?,Ulm,no,m"))
    assert "1 row classified" in words_of(blocks)
    assert "No prediction for 1 row where “mass” is missing." in words_of(blocks)
    assert [saver["data"] is None for saver in blocks_of(blocks, "saver")] == [True, False]

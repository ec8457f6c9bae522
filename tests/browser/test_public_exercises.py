"""Public exercises with three or more features, from their own files, against their keys or scikit-learn."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from tests.support.board import choose
from tests.support.dialogs import accept, upload
from tests.support.worksheet import Keyboard, press

FOLDER = os.environ.get("LINCLASS_REFERENCE_DATA", "")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not FOLDER, reason="LINCLASS_REFERENCE_DATA is not set")]

LOGISTIC = "Logistic regression", make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10, max_iter=10_000))
SVM = "Linear SVM", make_pipeline(StandardScaler(), SVC(kernel="linear", tol=1e-6))
NEIGHBOURS = "k-nearest neighbours", make_pipeline(StandardScaler(), KNeighborsClassifier())
LDA = "Linear discriminant (LDA)", LinearDiscriminantAnalysis()
EXERCISES = {
    "iris.data": ({"header": None}, 4, *LDA),
    "seeds_dataset.txt": ({"header": None, "sep": r"\s+"}, 7, *LOGISTIC),
    "Heart.csv": ({"index_col": 0}, "AHD", *LOGISTIC),
    "penguins.csv": ({}, "species", *NEIGHBOURS),
    "breast-cancer-wisconsin.data": ({"header": None, "index_col": 0, "na_values": "?"}, 10, *SVM),
    "spambase.data": ({"header": None}, 57, *LOGISTIC),
}


def reference_table(name):
    """Of a category with two values, one indicator says all."""
    options, label, *_ = EXERCISES[name]
    frame = pd.read_csv(Path(FOLDER) / "files" / name, **options).dropna()
    features = frame.drop(columns=label)
    pairs = [column for column in features.select_dtypes(exclude="number") if features[column].nunique() == 2]
    return pd.get_dummies(pd.get_dummies(features, columns=pairs, drop_first=True)).to_numpy(float), frame[label]


@pytest.mark.parametrize("name", EXERCISES)
def test_the_accuracies_on_screen_are_scikit_learns(board, name):
    (X, y), (classifier, model), page = reference_table(name), EXERCISES[name][2:], board.page
    upload(page, Path(FOLDER) / "files" / name)
    accept(page)
    expect(page.get_by_test_id("board")).to_have_attribute("data-features", str(X.shape[1]), timeout=30_000)
    choose(page, "Classifier", classifier)
    if hasattr(model, "steps"):
        page.get_by_role("checkbox", name="Standardise x first").check()
    held_out = np.array(board.scene()["points"]["held_out"], bool)
    is_right = model.fit(X[~held_out], y[~held_out]).predict(X) == y.to_numpy()
    for label, part in ("Training accuracy", ~held_out), ("Test accuracy", held_out):
        expect(page.locator(".lc-stats")).to_contain_text(f"{label}{is_right[part].mean():.1%}")


def test_the_naive_bayes_example_gives_its_published_products(board):
    page = board.page
    upload(page, Path(FOLDER) / "reference" / "wikipedia_person.csv")
    accept(page)
    board.expect_points(8)
    choose(page, "Classifier", "Gaussian naive Bayes")
    page.get_by_text("÷ (N − 1)", exact=True).click()
    if not page.get_by_text("Queries", exact=True).is_visible():
        press(page, "Worksheet")
    press(page, "Queries")
    Keyboard(page).type("height_ft of New query", "6\t130\t8\n")
    for words in "6.197e−9", "0.0005378", "Predicted: female":
        expect(page.locator(".lc-query")).to_contain_text(words)

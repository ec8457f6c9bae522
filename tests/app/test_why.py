"""Why this answer: ranked weights, one example's contributions, and the examples in a cell of the confusion matrix."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.data.sources import Dataset, recipe
from linclass_app.opening import new_scene
from linclass_app.panels.why import sections
from linclass_app.scene import edits
from linclass_app.stage.shot import Shot
from pages.playground import PAGE

LINEAR = ["least_squares", "svm", "logistic", "lda"]


def acted(scene, **controls):
    for name, value in controls.items():
        scene = PAGE.act(scene, name, value) or edits.with_knobs(scene, **{name: value})
    return scene


def with_all(data, classifier):
    return acted(new_scene(recipe(data), classifier, 0.25), **{"data.all_features": None})


def blocks_in(block, kind):
    if block and block["type"] == kind:
        yield block
    for child in (block or {}).get("children", ()):
        yield from blocks_in(child, kind)


def shown(scene, kind="table"):
    shot = Shot(scene)
    return list(blocks_in(sections.explanation(shot, shot.fit()), kind))


def number(cell):
    return float((cell if isinstance(cell, str) else cell["text"]).replace("−", "-").replace(",", ""))


def test_weights_are_ranked_as_scikit_learns_on_standardised_features():
    scene = with_all("cancer", method("logistic", standardize=True))
    X, labels = scene.points.training
    theirs = LogisticRegression(tol=1e-10).fit(StandardScaler().fit_transform(X), labels).coef_[0]
    order = np.argsort(-np.abs(theirs))[:6]
    rows = shown(scene)[0]["rows"]
    assert [row[0] for row in rows] == [scene.feature_names[j] for j in order]
    assert [number(row[2]) for row in rows] == pytest.approx(theirs[order], rel=6e-3)


def test_a_change_of_unit_changes_the_weight_but_neither_its_effect_nor_its_rank():
    random = np.random.RandomState(0)
    X = random.normal(size=(80, 5))
    labels = X @ [3, -2, 1, 0.5, 0] + random.normal(size=80) > 0
    metres, millimetres = (
        shown(new_scene(Dataset(X * [unit, 1, 1, 1, 1], labels), method("lda")))[0]["rows"] for unit in (1, 1000)
    )
    assert [(row[0], row[2]) for row in metres] == [(row[0], row[2]) for row in millimetres]
    assert number(metres[0][1]) == pytest.approx(1000 * number(millimetres[0][1]))


@pytest.mark.parametrize("settings", [{}, {"standardize": True}, {"basis": "polynomial", "standardize": True}])
@pytest.mark.parametrize("key", LINEAR)
@pytest.mark.parametrize("data", ["iris", "wine"])
def test_the_contributions_as_printed_add_up_to_the_models_score(data, key, settings):
    scene = acted(with_all(data, method(key, **settings)), example=70)
    fit = Shot(scene).fit()
    *parts, total = shown(scene)[0]["rows"]
    assert number(total[3]) == pytest.approx(fit.decisions(scene.points.X[70:71]).max(), abs=0.006, rel=1e-3)
    assert sum(number(row[3]) for row in parts) == pytest.approx(number(total[3]), abs=0.05, rel=1e-3)
    for _, value, weight, product in (row for row in parts if row[1]):
        assert number(value) * number(weight) == pytest.approx(number(product), abs=0.006, rel=2e-3)


def test_the_slider_changes_one_value_of_the_chosen_example_and_the_score_follows():
    scene = acted(with_all("cancer", method("lda")), **{"example.number": 20, "changed_feature": 7})
    slider = shown(scene, "slider")[1]
    changed = acted(scene, **{slider["name"]: 0.2})
    assert np.argwhere(changed.points.values != scene.points.values).tolist() == [[19, 7]]
    assert shown(changed, "slider")[1] == slider | {"value": 0.2}
    assert shown(changed)[0]["rows"][-1] != shown(scene)[0]["rows"][-1]


def test_a_cells_list_shows_the_two_strongest_features():
    scene = acted(with_all("cancer", method("logistic")), cell=[0, 1])
    listed = sections.cell_examples(Shot(scene), Shot(scene).fit(), False)[0]
    assert listed["head"][1:3] == [row[0] for row in shown(scene)[0]["rows"][:2]]


def test_a_cell_lists_exactly_its_examples_page_by_page():
    scene = acted(with_all("wine", method("knn")), cell=[1, 2])
    fit = Shot(scene).fit()
    wanted = np.flatnonzero((scene.points.labels == 1) & (fit.predicted == 2) & ~scene.points.held_out)
    pages = (sections.cell_examples(Shot(acted(scene, cell_page=[page])), fit, False)[0]["rows"] for page in range(2))
    listed = {int(row[0]["text"]): row[0]["action"] for rows in pages for row in rows}
    assert len(wanted) == fit.confusion()[1, 2] > 0
    assert listed == {row + 1: ("example", row) for row in wanted.tolist()}


@pytest.mark.parametrize("scheme", ["native", "one_vs_one", "one_vs_rest_but_last"])
@pytest.mark.parametrize("key", [key for key, entry in CATALOGUE.items() if entry.learns and key != "perceptron"])
def test_every_classifier_explains_an_example(key, scheme):
    scene = acted(with_all("iris", method(key, multiclass=scheme)), section="why")
    assert "This training point is [[0]]. The prediction is right" in shown(scene, "text")[0]["text"]
    assert shown(scene)[0]["rows"]


def test_an_erased_example_is_no_longer_explained():
    scene = edits.erase(acted(with_all("iris", method("lda")), example=3), [3])
    assert not shown(scene)


def test_names_in_the_menus_stay_text():
    data = Dataset(np.eye(3), [0, 1, 2], ("$1 to $5", "b", "c"), ("**x**", "y", "z"))
    scene = new_scene(data, method("logistic"))
    [classes], [features] = shown(scene, "menu"), shown(acted(scene, example=0), "menu")
    assert classes["options"][0] == (0, r"\$1 to \$5")
    assert features["options"][0] == (0, r"\*\*x\*\*")

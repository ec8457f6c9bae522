"""The Playground's formulas, read back from their TeX and worked out on the points."""

import re

import numpy as np
import pytest

from linclass_app.catalogue import method
from linclass_app.data.sources import Dataset, recipe
from linclass_app.methods.shared.formulas import TOO_SENSITIVE
from linclass_app.opening import new_scene, opening_scene
from linclass_app.scene.edits import with_knobs
from linclass_app.stage.shot import Shot
from pages import playground
from tests.support.pictures import blocks_of

NUMBER = r"[\d.]+(?:e-?\d+)?"


def formulas(scene, report="more"):
    shot = Shot(with_knobs(scene, report=report), at_rest=False)
    return shot.fit(), [block["lines"] for block in blocks_of(playground.draw(shot), "formula")]


def readable(tex):
    return re.sub(r"\{\\cdot\}10\^\{(-?\d+)\}", r"e\1", re.sub(r"(?<=\d)\\,(?=\d)", "", tex))


def worked_out(lines, X):
    """The value of each printed polynomial at each point."""
    sums = [found[1] for line in lines if (found := re.search(r"(?:y = |sigma\(|: \$)(.*x_1.*?)[$)]?$", line))]
    as_python = (re.sub(r"\\,| (?=x)", "*", readable(total)).replace("^", "**") for total in sums)
    return np.array([eval(total, {"x_1": X[:, 0], "x_2": X[:, 1]}) for total in as_python])


@pytest.mark.parametrize("data", ["cancer", "wine", "iris", "moons"])
@pytest.mark.parametrize("key", ["logistic", "least_squares", "fisher", "lda", "svm"])
@pytest.mark.parametrize(("degree", "standardize"), [(2, False), (3, True), (6, True)])
def test_a_printed_polynomial_classifies_every_point_as_the_model_does(data, key, degree, standardize):
    scene = new_scene(recipe(data), method(key, basis="polynomial", degree=degree, standardize=standardize), 0.25)
    fit, shown = formulas(scene)
    scores = worked_out(shown[-1], fit.points.X)
    assert len(scores) == len(fit.weights)
    assert np.array_equal(scores[0] > 0 if len(scores) == 1 else scores.argmax(axis=0), fit.predicted)
    if key == "logistic" and len(scores) == 1:
        assert 0.5 + 0.5 * np.tanh(scores[0] / 2) == pytest.approx(fit.scores(fit.points.X), abs=0.01)


@pytest.mark.parametrize("strategy", ["one_vs_rest", "one_vs_rest_but_last", "one_vs_one"])
def test_each_printed_member_of_a_scheme_votes_as_it_does(strategy):
    chosen = method("logistic", basis="polynomial", degree=3, standardize=True, multiclass=strategy)
    fit, shown = formulas(new_scene(recipe("wine"), chosen))
    votes = [member.predict(fit.features(fit.points.X)) for member in fit.estimator.estimators_]
    assert np.array_equal(worked_out(shown[-1], fit.points.X) > 0, votes)


@pytest.mark.parametrize("data", ["cancer", "wine", "iris", "moons"])
@pytest.mark.parametrize("key", ["gaussian_nb", "qda"])
def test_printed_gaussians_classify_every_point_as_the_model_does(data, key):
    fit, shown = formulas(new_scene(recipe(data), method(key, standardize=True, priors=0.004)))
    densities = []
    for line in shown[0][1 : 1 + len(fit.classes)]:
        prior, *mean, s1, s2, rho = [*map(float, re.findall(f"-?{NUMBER}", readable(line).split("$")[1])), 0][:6]
        covariance, gaps = np.array([[s1 * s1, rho * s1 * s2], [rho * s1 * s2, s2 * s2]]), fit.points.X - mean
        distances = (gaps @ np.linalg.inv(covariance) * gaps).sum(axis=1)
        densities.append(np.log(prior) - np.log(np.linalg.det(covariance)) / 2 - distances / 2)
    assert np.array_equal(np.argmax(densities, axis=0), fit.predicted)


def test_digits_are_not_added_without_need():
    ((line,),) = formulas(opening_scene())[1]
    assert max(len(number.replace(".", "").lstrip("0")) for number in re.findall(NUMBER, line)) == 3
    on_the_boundary = Dataset([[-0.3, 0], [0.4, 0], [0.4, 0], [1.1, 0]], [0, 0, 1, 1])
    assert formulas(new_scene(on_the_boundary, method("least_squares")))[1][0][0] == r"y = 1.43\,x_1 + 0\,x_2 - 0.571"


def test_a_formula_that_no_digits_can_save_says_so():
    near = new_scene(recipe("moons")).points
    chosen = method("logistic", basis="polynomial", degree=6, standardize=True)
    assert TOO_SENSITIVE in formulas(new_scene(Dataset(near.X + 1e6, near.labels), chosen))[1][0]


def test_three_classes_show_a_quadratic_whole_and_a_cubics_ends_with_the_way_to_the_rest():
    fit, (quadratic,) = formulas(new_scene(recipe("iris"), method("logistic", basis="polynomial")), "counts")
    assert np.array_equal(worked_out(quadratic, fit.points.X).argmax(axis=0), fit.predicted)
    _, (cubic,) = formulas(new_scene(recipe("iris"), method("logistic", basis="polynomial", degree=3)), "counts")
    assert all(r"\cdots" in line and "x_2^3" in line for line in cubic[1:4])
    assert r"\text{In full under More}" in cubic

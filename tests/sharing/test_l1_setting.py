"""Logistic regression's l1 penalty in scenes, words and scripts."""

import pytest

from linclass_app.catalogue import method
from linclass_app.data.sources import recipe
from linclass_app.fitting import fit_points
from linclass_app.methods.scikit_learn.calls import source
from linclass_app.opening import new_scene
from linclass_app.sharing import link
from linclass_app.sharing.document import to_document
from linclass_app.sharing.models import in_scikit_learn
from linclass_app.sharing.script import write_script
from tests.sharing.fits import overlapping, run


def test_a_scene_names_l1_only_when_it_is_set():
    plain, penalised = (new_scene(recipe("blobs"), method("logistic", l1=l1)) for l1 in (0.0, 3.0))
    assert "l1" not in to_document(plain)["method"]["settings"]
    assert link.decode(link.encode(penalised)).method == penalised.method


def test_a_descent_neither_uses_nor_states_the_l1_that_was_set_for_newton():
    points, newton = overlapping(2).points, method("logistic", l1=3.0)
    descent = newton.changed(solver="gradient")
    assert "penalty l2 = 1 and l1 = 3" in newton.entry.conventions(newton, points)
    assert "penalty l2 = 1" in descent.entry.conventions(descent, points)
    assert [fit_points(points, each).estimator.l1 for each in (newton, descent)] == [3, 0]
    assert newton.entry.solvers(newton) == []
    assert [solver.method.values["l1"] for solver in descent.entry.solvers(descent)] == [0, 0, 0]


@pytest.mark.filterwarnings("ignore:For an l1 penalty", "error::FutureWarning")
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("l2", [0.0, 1.0])
def test_the_script_fits_the_same_model(classes, l2):
    scene = overlapping(classes)
    fit = fit_points(scene.points, method("logistic", l1=3.0, l2=l2, standardize=True))
    theirs = run(write_script(scene, fit, in_scikit_learn(fit)))["model"]
    assert theirs.predict_proba(scene.points.X) == pytest.approx(fit.model.predict_proba(scene.points.X), abs=1e-6)


@pytest.mark.parametrize(
    ("release", "penalty"), [((1, 6), "penalty='elasticnet', C=0.25"), ((1, 8), "C=0.25"), ((1, 10), "alpha=4.0")]
)
def test_the_penalty_is_named_as_the_readers_release_names_it(release, penalty):
    fit = fit_points(overlapping(2).points, method("logistic", l1=3.0, standardize=True))
    written = "".join(source(in_scikit_learn(fit).model.on(release)).split())
    assert f"LogisticRegression({penalty},l1_ratio=0.75,".replace(" ", "") in written

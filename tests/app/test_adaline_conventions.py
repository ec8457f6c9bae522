"""Adaline with targets of 0 and 1 and a mean loss, as some books have it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import linclass_core as core
from linclass_app.catalogue import method
from linclass_app.data.sources import recipe
from linclass_app.notebook.tracing import first_difference
from linclass_app.opening import new_scene
from linclass_app.panels import per_point
from linclass_app.panels.conventions import conventions_line
from linclass_app.sharing import link
from linclass_app.sharing.document import to_document
from linclass_app.sharing.models import in_scikit_learn
from linclass_app.sharing.script import write_script
from linclass_app.stage.shot import Shot
from pages import playground
from tests.support.pictures import blocks_of, words_of

BOOK = {"encoding": "zero_one", "mean_loss": True, "learning_rate": 0.01, "max_epochs": 15, "shuffle": False}
DATA = recipe("blobs", {"size": 30})
X, LABELS = new_scene(DATA).points.training


def naive_path(solver, targets=LABELS):
    """(b, w₁, w₂) after each step."""
    w, b, path = np.zeros(2), 0.0, []
    for _ in range(15):
        for rows in [slice(None)] if solver == "gradient" else [slice(n, n + 1) for n in range(len(X))]:
            errors = targets[rows] - (X[rows] @ w + b)
            w = w + 0.01 * 2 * X[rows].T @ errors / len(errors)
            b = b + 0.01 * 2 * errors.mean()
            path.append([b, *w])
    return np.array(path)


@pytest.mark.parametrize("solver", ["gradient", "stochastic"])
def test_every_step_and_loss_is_that_of_a_naive_loop(solver):
    model, path = core.Adaline(solver=solver, batch="sum", **BOOK).fit(X, LABELS), naive_path(solver)
    outputs = path[:, 1:] @ X.T + path[:, :1]
    assert_allclose(model.trace_.weights[1:, 0], path, atol=1e-10)
    assert_allclose(model.trace_.losses[1:], ((LABELS - outputs) ** 2).mean(axis=1))
    assert_array_equal(model.trace_.mistakes[1:], ((outputs > 0.5) != LABELS).sum(axis=1))
    assert_allclose(model.output_weights_[0], path[-1])
    assert_allclose(model.decision_function(X), outputs[-1] - 0.5)
    assert_array_equal(model.predict(X), outputs[-1] > 0.5)
    assert model.learning_rate_ == 0.01


def test_the_app_shows_the_learned_weights_and_cuts_at_a_half_whatever_threshold_was_set():
    scene = new_scene(DATA, method("adaline", threshold=2.0, **BOOK))
    fit, (b, *w) = Shot(scene).fit(), naive_path("stochastic")[-1]
    outputs, picture = X @ w + b, playground.draw(Shot(scene))
    assert_allclose(fit.weights[0], [b, *w])
    assert_allclose(fit.line, [b - 0.5, *w])
    assert_allclose(fit.decisions(X), outputs)
    assert_array_equal(fit.predicted, outputs > 0.5)
    assert_allclose(per_point.losses(fit, "squared"), (LABELS - outputs) ** 2)
    assert blocks_of(picture, "plot")[0]["field"]["cut"] == 0.5
    assert "y > 0.5" in words_of(picture)
    assert "targets 0 and 1, threshold 0.5; loss: the mean of (t − y)²" in words_of(conventions_line(fit))
    sliders = [slider["name"] for slider in blocks_of(playground.controls(scene), "slider")]
    assert "method.adaline.threshold" not in sliders


@pytest.mark.parametrize("scheme", ["native", "one_vs_rest", "one_vs_one"])
def test_both_encodings_reach_the_same_classes(scheme):
    data, settings = recipe("blobs", {"classes": 3}), {"solver": "gradient", "multiclass": scheme}
    usual, other = (
        Shot(new_scene(data, method("adaline", encoding=encoding, **settings))).fit().predicted
        for encoding in ("plus_minus", "zero_one")
    )
    assert_array_equal(usual, other)


@pytest.mark.parametrize("encoding", ["zero_one", "plus_minus"])
def test_the_script_gives_the_apps_weights(encoding):
    scene = new_scene(DATA, method("adaline", **BOOK | {"encoding": encoding}))
    fit, ran = Shot(scene).fit(), {}
    exec(write_script(scene, fit, in_scikit_learn(fit) if encoding == "plus_minus" else None), ran)
    assert_allclose(ran["model"].coef_, fit.weights[:, 1:])
    assert_array_equal(ran["predicted"], fit.predicted)


def test_a_students_loop_is_compared_under_these_conventions():
    model = core.Adaline(solver="gradient", **BOOK)
    assert first_difference(naive_path("gradient"), model, X, LABELS).step is None
    assert "ours are 0 and 1" in str(first_difference(naive_path("gradient", 2 * LABELS - 1), model, X, LABELS))


def test_the_settings_are_saved_only_when_they_are_set():
    assert not {"encoding", "mean_loss"} & set(to_document(new_scene(DATA, method("adaline")))["method"]["settings"])
    scene = new_scene(DATA, method("adaline", **BOOK))
    assert link.decode(link.encode(scene)) == scene

import re

import numpy as np
import pytest

from linclass_app.catalogue import method
from linclass_app.scene import edits
from linclass_app.stage.shot import Shot
from pages.lessons.generative import LESSON, MODELS
from tests.lessons.visiting import after, figures, guide_of, plots, words


def drawn_points(**knobs):
    marks = plots(LESSON, after(LESSON, LESSON.scene(3), **knobs))["drawn"]["marks"]
    return marks[-1]["places"][marks[-1]["labels"] == 0]


@pytest.mark.parametrize("model", MODELS)
def test_each_marginal_peaks_at_its_class_mean_and_all_have_one_area(model):
    scene = after(LESSON, LESSON.scene(0), model=model)
    hills = [mark["places"] for mark in plots(LESSON, scene)["board"]["marks"][:4]]
    hills = [places[:, ::-1] if index % 2 else places for index, places in enumerate(hills)]
    means = [scene.points.X[scene.points.labels == label].mean(axis=0) for label in (0, 1)]
    assert [hill[hill[:, 1].argmax(), 0] for hill in hills] == pytest.approx(np.ravel(means))
    areas = [np.trapezoid(hill[:, 1] - hill[0, 1], hill[:, 0]) for hill in hills]
    assert areas == pytest.approx([areas[0]] * 4)


def test_on_correlated_points_each_freer_covariance_does_better():
    naive, shared, own = (Shot(LESSON.scene(1)).fit(method(key)).accuracy() for key in MODELS)
    assert naive + 0.05 < shared < own - 0.05


def test_the_parameters_shown_for_two_features_are_those_of_the_fitted_models():
    scene = after(LESSON, LESSON.scene(1), features=2)
    for key, name in MODELS.items():
        assert (
            f"{name}: {Shot(scene).fit(method(key)).model.n_parameters_}"
            in plots(LESSON, scene)["parameters"]["description"]
        )


def test_a_higher_prior_wins_more_points_by_moving_only_the_bias():
    low, high = (after(LESSON, LESSON.scene(2), prior=prior) for prior in (0.1, 0.9))
    (before,), (later,) = (plots(LESSON, scene)["board"]["field"]["weights"] for scene in (low, high))
    assert later - before == pytest.approx([2 * np.log(9), 0, 0])
    assert int(figures(LESSON, high)[1]) > int(figures(LESSON, low)[1])


def test_the_two_hills_cross_on_the_boundary():
    first, second, line = plots(LESSON, LESSON.scene(2))["joint"]["marks"]
    crossing = -line["weights"][0] / line["weights"][1]
    heights = [np.interp(crossing, *hill["places"].T) for hill in (first, second)]
    assert heights[0] == pytest.approx(heights[1], rel=0.01)


def test_points_drawn_by_naive_bayes_lose_the_correlation_that_qda_keeps():
    assert abs(np.corrcoef(drawn_points(model="gaussian_nb").T)[0, 1]) < 0.3
    assert np.corrcoef(drawn_points(model="qda").T)[0, 1] > 0.9


def test_drawing_again_gives_other_points():
    assert drawn_points(draw=0)[0].tolist() != drawn_points(draw=1)[0].tolist()


def test_repeating_a_word_moves_the_multinomial_model_but_not_the_bernoulli():
    scene = LESSON.scene(4)
    index = np.flatnonzero((scene.points.X[:, 0] >= 1) & (scene.points.labels == 0))[0]
    repeated = edits.move(scene, scene.points.ids[index], 9, scene.points.X[index, 1])
    # The table's rows end the words: a class, two θ and two μ.
    before, later = (words(LESSON, shown).split("\n")[-10:-5] for shown in (scene, repeated))
    assert before[1:3] != later[1:3]
    assert before[3:] == later[3:]


def test_a_negative_count_is_explained():
    assert "cannot be negative" in words(LESSON, edits.add(LESSON.scene(4), [(-1, 2)], 0))


@pytest.mark.parametrize("size", [2, 10, 100])
def test_the_table_and_the_bars_count_the_same_parameters(size):
    scene = after(LESSON, LESSON.scene(1), features=size)
    said, shared, full = words(LESSON, scene), 2 * size + 1, size * (size + 1) // 2
    assert f"m = K D + K - 1 = {shared}$" in said
    sums = {"K D": 2 * size, "D(D + 1)/2": full, "K D(D + 1)/2": 2 * full}
    for name, (tex, number) in zip(MODELS.values(), sums.items(), strict=True):
        assert re.search(rf"{name}\n.*\n\$m \+ {re.escape(tex)}\$", said)
        assert f"{name}: {shared + number:,}" in plots(LESSON, scene)["parameters"]["description"]


def test_a_sure_answer_meets_the_goal_only_far_from_the_points():
    near, far = (after(LESSON, LESSON.scene(0), probe=place) for place in ([-2, 2], [-5, 3.5]))
    assert [guide_of(LESSON, scene)["isFinished"] for scene in (near, far)] == [False, True]

"""Bias and variance: from too simple to too flexible, over many samples."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from linclass_app.catalogue import method
from linclass_app.course.drawings import graphs
from linclass_app.course.kit import task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.data.sources import PLAIN_AXES, SEED, recipe
from linclass_app.experiments import sweeps
from linclass_app.experiments.experiment import carried_on, world_of
from linclass_app.experiments.series import MOST_CURVES, Case
from linclass_app.experiments.world import FRESH, World
from linclass_app.fitting import Fit, NoFit
from linclass_app.opening import new_scene
from linclass_app.panels.experiments import charts, findings
from linclass_app.panels.experiments.spread import spread_of
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.layout import with_recipe
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Ladder, Number
from linclass_app.stage.blocks import Block, button, column, control, row, stats, text
from linclass_app.stage.hints import CLICK
from linclass_app.stage.markup import count, percent
from linclass_app.stage.plots import board, plot
from linclass_app.stage.shot import Shot
from linclass_core.repeats import Split, expected_error
from pages.steps import your_turn

MOONS = recipe("moons", {"size": 60, "noise": 0.8})
RUNS = MOST_CURVES
K = Ladder("k", "Neighbours k", "How many points vote.", 1, (1, 3, 5, 9, 15, 21, 31, 41, 55))
DEGREE = Number("degree", "Degree", "The highest power among the features.", 1, 1, 6, 1)
HIGH_DEGREE = replace(DEGREE, default=6)
SIZE = Ladder("size", "Points N", "How many points a sample has.", 60, (20, 30, 60, 100, 200, 500))
LOGISTIC = method("logistic", l2=0.001, standardize=True)
ANOTHER = "another"
SMALL = 0.02
LARGE_K = 15
LARGE_BIAS = 0.05
LOW_ERROR = 0.15
# Errors that differ by less look the same on the chart.
SAME_ERROR = 0.002


def moons() -> Scene:
    return new_scene(MOONS, method("knn", k=1))


def with_k(shot: Shot) -> Method:
    return method("knn", k=shot.knob(K))


def with_degree(shot: Shot, slider: Number = DEGREE) -> Method:
    return sweeps.with_value(LOGISTIC, sweeps.DEGREE, shot.knob(slider))


def _world(shot: Shot) -> World:
    """The moons themselves, whatever has been done to the sample on the board."""
    return world_of(shot, FRESH, _sample_of(shot.knob(SIZE)))


@lru_cache(maxsize=16)
def _sample_of(size: int) -> Scene:
    return new_scene(MOONS.changed(size=size))


def _this_sample(shot: Shot, fit: Fit) -> Block:
    return board(shot, fit, title="This sample", shaded=False)


def one_sample(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := shot.fit(with_k(shot)), NoFit):
        return fit
    world, errors = _world(shot), {"Training error": percent(1 - fit.accuracy(), 1)}
    if fit.classes == (0, 1):
        errors["Error on new points"] = percent(expected_error(fit.predict(world.places), world.truth), 1)
    return Slide(
        board(shot, fit, shaded=False),
        [
            text(
                "Two hospitals train the same [[?classifier]], each on its own [[?sample]] of patients. "
                "Do they get the same boundary? Here the $k$ [[?nearest neighbours]] vote."
            ),
            task(f"**Draw another sample.** Then **raise k** to {LARGE_K} or more, and draw again."),
            row(button("Draw another sample", ANOTHER, icon="casino"), style="inline"),
            control(K, shot.knob(K)),
            stats(errors),
            result(text("A small $k$ is flexible: it follows the random details of each sample.")),
        ],
        is_met=shot.knob(SEED) != SEED.default and shot.knob(K) >= LARGE_K,
    )


def next_move(shot: Shot) -> str:
    if shot.knob(SEED) == SEED.default:
        return "Press Draw another sample, and watch the boundary."
    return f"Now move the slider to {LARGE_K}."


def _verdict(split: Split) -> Block:
    """Which is the larger of the two parts that a model can change."""
    if split.bias + split.variance < SMALL:
        return text("**Both are small:** almost all the error is noise.")
    if split.variance > 2 * split.bias:
        return text("**Variance is larger:** the vote is good, but single boundaries differ from it.")
    if split.bias > 2 * split.variance:
        return text("**Bias is larger:** even the vote is far from the best boundary.")
    return text("Bias and variance are of similar size.")


def _many(shot: Shot, chosen: Method, opening: list[Block], is_met: Callable[[Split], bool]) -> Slide | NoFit:
    if isinstance(fit := shot.fit(chosen), NoFit):
        return fit
    world = _world(shot)
    (series,) = carried_on(shot, "boundaries", world, [Case(chosen, world.size, mapped=True)], RUNS).series
    field, drawn, legend, words = spread_of(shot, series)
    others = plot(
        "samples",
        world.scene.frame,
        words,
        title="Other samples",
        axes=PLAIN_AXES,
        equal=True,
        field=field,
        marks=drawn,
    )
    split = series.split if len(series.runs) >= RUNS else None
    return Slide(
        column(graphs.pair(_this_sample(shot, fit), others) | {"grow": 1}, legend),
        [*opening, stats(findings.split_figures(series)), result(_verdict(split) if split else None)],
        is_met=split is not None and bool(is_met(split)),
    )


def neighbours(shot: Shot) -> Slide | NoFit:
    opening = [
        text("Each thin boundary comes from another sample. The thick one is their vote."),
        text(findings.split_defined(_world(shot))),
        task(f"**Change k** until the bias is above {percent(LARGE_BIAS)}."),
        control(K, shot.knob(K)),
    ]
    return _many(shot, with_k(shot), opening, lambda split: split.bias > LARGE_BIAS)


def degrees(shot: Shot) -> Slide | NoFit:
    opening = [
        text(
            "Now [[?logistic regression]] uses powers of the features. A higher **degree** lets its boundary bend more."
        ),
        task(f"**Find a degree** with a test error below {percent(LOW_ERROR)}."),
        control(DEGREE, shot.knob(DEGREE)),
    ]
    return _many(shot, with_degree(shot), opening, lambda split: split.noise + split.bias + split.variance < LOW_ERROR)


def lowest_sum(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := shot.fit(with_k(shot)), NoFit):
        return fit
    world = _world(shot)
    ks = [k for k in K.stops if k <= world.size]
    experiment = carried_on(shot, "errors", world, [Case(method("knn", k=k), world.size) for k in ks], RUNS)
    curve = experiment.series
    axis, errors = charts.Axis(K.label, ks, shot.knob(K), K.key), findings.mean_errors(curve)
    best = [k for k, error in zip(ks, errors, strict=True) if error < errors.min() + SAME_ERROR]
    return Slide(
        graphs.pair(_this_sample(shot, fit), charts.error_curves({"k": curve}, axis, world.floor, split=True)),
        [
            text(f"The mean errors of {count(min(len(series.runs) for series in curve), 'sample')}, at each k."),
            task(f"**{CLICK} the curve,** or use the slider, to choose the k with the lowest test error."),
            control(K, shot.knob(K)),
            text(findings.BANDS, "muted"),
            result(
                text(findings.lowest(experiment, ks, "k")),
                text("The training error would choose k = 1. That is **[[?overfitting]]**."),
            ),
        ],
        is_met=not experiment.is_running and shot.knob(K) in best,
    )


def which_way(shot: Shot) -> str:
    if shot.knob(K) < LARGE_K:
        return "With a small k, variance keeps the test error high. Look for the lowest place on the test curve."
    return "With a large k, bias keeps the test error high. Try a smaller k."


def more_points(shot: Shot) -> Slide | NoFit:
    opening = [
        text(f"The degree stays at {shot.knob(HIGH_DEGREE)}, but each sample can have more points."),
        task(f"**Change N** until the variance is below {percent(SMALL)}."),
        control(SIZE, shot.knob(SIZE)),
    ]
    return _many(shot, with_degree(shot, HIGH_DEGREE), opening, lambda split: split.variance < SMALL)


def resample(scene: Scene, name: str, value: Any) -> Scene | None:
    if name == SIZE.key:
        return with_knobs(with_recipe(scene, MOONS.changed(size=SIZE.check(value))), size=SIZE.check(value))
    if name != ANOTHER:
        return None
    seed = SEED.read(scene.knobs) + 1
    return with_knobs(with_recipe(scene, MOONS.changed(seed=seed)), seed=seed)


LESSON = Lesson(
    number=14,
    route="bias-variance",
    name="Bias and variance",
    question="Is the model too simple, or too flexible?",
    family="Any",
    steps=[
        Step(
            "Another sample, another boundary",
            moons,
            one_sample,
            with_k,
            guess=Guess(
                "Which boundary changes more from sample to sample?",
                {"With $k = 1$": "", f"With $k = {LARGE_K}$": "One unusual point cannot win a large vote."},
                right="With $k = 1$",
            ),
            goal=Goal(next_move, {ANOTHER: None, K.key: LARGE_K}),
            tools=(),
        ),
        Step(
            "Three parts of the error",
            moons,
            neighbours,
            with_k,
            guess=Guess(
                "Which part grows when $k$ is very large?",
                {"Noise": "Noise belongs to the data.", "Bias": "", "Variance": ""},
                right="Bias",
            ),
            goal=Goal("A large k makes the boundary too simple for the curved classes.", {K.key: 31}),
            tools=(),
        ),
        Step(
            "From straight to curved",
            moons,
            degrees,
            with_degree,
            guess=Guess(
                "Which degree has the lowest error on new points?",
                {
                    "The lowest": "A straight line cannot follow curved classes.",
                    "One in between": "",
                    "The highest": "A very flexible boundary follows the noise.",
                },
                right="One in between",
            ),
            goal=Goal("Raise the degree one step at a time, and stop when the bias falls.", {DEGREE.key: 3}),
            tools=(),
        ),
        Step("Find the best k", moons, lowest_sum, with_k, goal=Goal(which_way, {K.key: 9}), tools=()),
        Step(
            "More points",
            moons,
            more_points,
            partial(with_degree, slider=HIGH_DEGREE),
            guess=Guess(
                "Which part of the error do more points lower most?",
                {"Noise": "The classes overlap just as much.", "Bias": "", "Variance": ""},
                right="Variance",
            ),
            goal=Goal("Large samples are more like each other. Move the slider to the right.", {SIZE.key: 500}),
            tools=(),
        ),
    ],
    takeaway="A model that is too simple has bias. One that is too flexible has variance, which more data lowers.",
    derivation=r"""
Let $R(h)$ be the chance that a classifier $h$ is wrong at a new point. The Bayes classifier $h^*$ predicts the most
probable class everywhere, so none is better. A sample $D$ gives the fit $h_D$, and $\bar h$ predicts at each place
what most of these fits do. Adding and subtracting the errors of $\bar h$ and $h^*$,

$$
\mathbb{E}_D\, R(h_D) = \underbrace{R(h^*)}_{\text{noise}}
+ \underbrace{R(\bar h) - R(h^*)}_{\text{bias}}
+ \underbrace{\mathbb{E}_D\, R(h_D) - R(\bar h)}_{\text{variance}}.
$$

Noise and bias are never negative. Unlike that of a squared error, this variance can be: where the vote is wrong, a fit
that differs from it is right.
""",
    act=resample,
    check=your_turn.BIAS_VARIANCE,
)

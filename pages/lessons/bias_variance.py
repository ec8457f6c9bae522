"""Bias and variance: from too stiff to too supple, over many samples."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from linclass_app.catalogue import method
from linclass_app.course.drawings import graphs
from linclass_app.course.kit import task
from linclass_app.course.lesson import Lesson, Slide, Step
from linclass_app.data.sources import PLAIN_AXES, SEED, recipe
from linclass_app.experiments import sweeps
from linclass_app.experiments.experiment import carried_on, world_of
from linclass_app.experiments.series import MOST_CURVES, Case, Series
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
from linclass_core.repeats import expected_error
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
        errors["Error on fresh moons"] = percent(expected_error(fit.predict(world.places), world.truth), 1)
    return Slide(
        board(shot, fit, shaded=False),
        [
            text("The points are one sample of many that might have been drawn. The nearest of them vote."),
            control(K, shot.knob(K)),
            row(button("Draw another sample", ANOTHER, icon="casino"), style="inline"),
            stats(errors),
            task("**Draw several samples,** with a small k and with a large one. Which boundary moves more?"),
        ],
    )


def _verdict(series: Series) -> Block | None:
    """Which is the larger of the two parts that a model can change."""
    if (split := series.split) is None or len(series.runs) < RUNS:
        return None
    if split.bias + split.variance < SMALL:
        return text("**Both are small:** little but the noise is left.")
    if split.variance > 2 * split.bias:
        return text("**Variance dominates:** the vote is near the best there is, but single fits stray.")
    if split.bias > 2 * split.variance:
        return text("**Bias dominates:** even the vote of all the fits misses the best boundary.")
    return text("Bias and variance are of like size.")


def _many(shot: Shot, chosen: Method, opening: str, slider: Block, order: str) -> Slide | NoFit:
    if isinstance(fit := shot.fit(chosen), NoFit):
        return fit
    world = _world(shot)
    (series,) = carried_on(shot, "boundaries", world, [Case(chosen, world.size, mapped=True)], RUNS).series
    field, drawn, legend, words = spread_of(shot, series)
    others = plot(
        "samples",
        world.scene.frame,
        words,
        title="Fresh samples",
        axes=PLAIN_AXES,
        equal=True,
        field=field,
        marks=drawn,
    )
    return Slide(
        column(graphs.pair(_this_sample(shot, fit), others) | {"grow": 1}, legend),
        [text(opening), slider, stats(findings.split_figures(series)), _verdict(series), task(order)],
    )


def neighbours(shot: Shot) -> Slide | NoFit:
    order = "**Slide k from end to end.** Watch the faint boundaries, and their vote."
    return _many(shot, with_k(shot), findings.split_defined(_world(shot)), control(K, shot.knob(K)), order)


def degrees(shot: Shot) -> Slide | NoFit:
    opening = "Logistic regression on powers of x. Each degree lets the boundary bend more."
    order = "**Try each degree.** Which is the first that can follow the moons, and what do more cost?"
    return _many(shot, with_degree(shot), opening, control(DEGREE, shot.knob(DEGREE)), order)


def lowest_sum(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := shot.fit(with_k(shot)), NoFit):
        return fit
    world = _world(shot)
    ks = [k for k in K.stops if k <= world.size]
    experiment = carried_on(shot, "errors", world, [Case(method("knn", k=k), world.size) for k in ks], RUNS)
    curve = experiment.series
    axis = charts.Axis(K.label, ks, shot.knob(K), K.key)
    return Slide(
        graphs.pair(_this_sample(shot, fit), charts.error_curves({"k": curve}, axis, world.floor, split=True)),
        [
            text(f"The mean errors of {count(min(len(series.runs) for series in curve), 'sample')}, at each k."),
            control(K, shot.knob(K)),
            text(findings.lowest(experiment, ks, "k")),
            text(findings.BANDS, "muted"),
            task(f"**{CLICK} the curve** to try a k. Would the training error have chosen well?"),
        ],
    )


def more_points(shot: Shot) -> Slide | NoFit:
    opening = f"Degree {shot.knob(HIGH_DEGREE)} throughout. Only the size of each sample changes."
    order = "**Slide N from end to end.** Which part of the error do more points remove?"
    return _many(shot, with_degree(shot, HIGH_DEGREE), opening, control(SIZE, shot.knob(SIZE)), order)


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
    question="Too stiff, or too supple?",
    family="Any",
    steps=[
        Step("Another sample, another boundary", moons, one_sample, with_k),
        Step("Many samples at once", moons, neighbours, with_k),
        Step("The same with a degree", moons, degrees, with_degree),
        Step("The sum has a lowest point", moons, lowest_sum, with_k),
        Step("More points", moons, more_points, partial(with_degree, slider=HIGH_DEGREE)),
    ],
    takeaway="A stiff model errs alike on every sample, and a supple one differently on each. Data cures the second.",
    derivation=r"""
Let $R(h)$ be the chance that a classifier $h$ is wrong at a fresh point. The Bayes classifier $h^*$ predicts the most
probable class everywhere, so nothing errs less. A sample $D$ gives the fit $h_D$, and $\bar h$ predicts at each place
what most of these fits do. Adding and subtracting the errors of $\bar h$ and $h^*$,

$$
\mathbb{E}_D\, R(h_D) = \underbrace{R(h^*)}_{\text{noise}}
+ \underbrace{R(\bar h) - R(h^*)}_{\text{bias}}
+ \underbrace{\mathbb{E}_D\, R(h_D) - R(\bar h)}_{\text{variance}}.
$$

Noise and bias are never negative. Unlike that of a squared error, this variance can be: where the vote is wrong, a fit
that strays from it is right.
""",
    act=resample,
    check=your_turn.BIAS_VARIANCE,
)

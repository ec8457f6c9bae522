"""Least squares is maximum likelihood under Gaussian noise, which class labels do not have."""

from math import erf, sqrt

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.drawings.graphs import curve, histogram
from linclass_app.course.kit import ONE_FEATURE, cloud, fit_two_classes, prepared, signed_training, task
from linclass_app.course.lesson import Goal, Guess, Slide, Step, result
from linclass_app.fitting import NoFit
from linclass_app.scene.layout import frame_around
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Number
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, control, formula, grid, text
from linclass_app.stage.fields import weights_field
from linclass_app.stage.markup import figure, percent, tex_figure
from linclass_app.stage.plots import board, plot
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats
from linclass_core.theory.hyperplane import score
from linclass_core.theory.noise import gaussian_density, log_likelihood

SQUARES = method("least_squares")
BY_HAND = NoFit("The slope in this step is set by hand, and no classifier fits it.")
SLOPE = Number("slope", "Slope", "As a multiple of the slope that least squares fits.", 0.4, 0.1, 2.0, 0.1)
NEGLIGIBLE = 1e-6
# The share of a Gaussian that lies within half a deviation of its mean.
NEAR_ZERO = erf(0.5 / sqrt(2))


def overlapping() -> Scene:
    clouds = [cloud((side * 0.35, 0), 50, (1.0, 0.7), seed=3 + side) for side in (-1, 1)]
    return prepared(clouds, SQUARES, (-3.0, 3.0, -1.8, 1.8))


def shown(shot: Shot) -> Method | NoFit:
    return SQUARES if shot.knob(SLOPE) == 1 else BY_HAND


def side_view(scene: Scene, line: Floats, deviation: float) -> Block:
    """The targets along w, and at two places the bell from which the model expects them to be drawn."""
    (X, targets), steepness = signed_training(scene), float(np.hypot(*line[1:]))
    wanted = np.column_stack([X @ line[1:] / steepness, targets])
    left, right = frame_around(wanted, 0.06)[:2]
    noise = deviation * np.linspace(-3, 3, 41)
    bell = 0.4 * (right - left) * deviation * gaussian_density(noise, deviation)
    drawn = [
        marks.hill(line[0] + steepness * x + noise, x + bell, "accent", x, upright=True)
        for x in left + (right - left) * np.array([0.25, 0.65])
    ]
    drawn += [marks.line((line[0], steepness, -1), width=2.5), marks.markers(wanted, scene.points.training[1])]
    words = "The targets along ‹w› lie at −1 and +1. The model expects them in a bell around its line."
    title = "The model: a bell around ‹y›"
    return plot("side", (left, right, -3.2, 3.2), words, title=title, axes=("position along ‹w›", "‹t›"), marks=drawn)


def likelihood_plot(slopes: Floats, likelihoods: Floats, now: tuple[float, float]) -> Block:
    low, high = likelihoods.min(), likelihoods.max()
    room = max(high - low, NEGLIGIBLE)
    drawn = [
        curve(slopes, likelihoods, "accent"),
        marks.line((-1, 1, 0), colour="muted", dashed=True),
        marks.label((1, low), "least squares", offset=(52, -6)),
        marks.dots(now, 6),
    ]
    words = f"The log likelihood against the slope. It peaks at the slope of least squares, at {figure(high)}."
    frame = (0, 2.1, low - 0.1 * room, high + 0.2 * room)
    return plot("likelihood", frame, words, title="Its log likelihood", axes=("slope", "ln L"), marks=drawn)


def residual_plot(residuals: Floats, deviation: float) -> Block:
    reach = max(3 * deviation, 1.02 * float(np.abs(residuals).max()))
    heights, edges = np.histogram(residuals, np.linspace(-reach, reach, 22), density=True)
    across = np.linspace(-reach, reach, 81)
    bell = gaussian_density(across, deviation)
    drawn = [histogram(edges, heights, "ink"), curve(across, bell, "accent")]
    words = "A histogram of the residuals, under the bell that the model expects."
    frame = (-reach, reach, 0, 1.15 * max(heights.max(), bell.max()))
    return plot("residuals", frame, words, title="The real residuals", axes=("‹t› − ‹y›", "density"), marks=drawn)


def likelihood(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := ONE_FEATURE if shot.scene.one_feature else fit_two_classes(shot, SQUARES), NoFit):
        return fit
    assert fit.line is not None
    (X, targets), slope = signed_training(shot.scene), shot.knob(SLOPE)
    level, fitted = np.array([targets.mean(), 0, 0]), score(fit.line, X)
    deviation = float(np.std(targets - fitted))
    if deviation < NEGLIGIBLE or np.std(fitted) < NEGLIGIBLE:
        return NoFit("This step needs a fit with some slope and some error. Add scattered points, or press Reset.")
    line = level + slope * (fit.line - level)
    residuals, slopes = targets - score(line, X), np.array(SLOPE.notches)
    likelihoods = log_likelihood(targets - level[0] - np.outer(slopes, fitted - level[0]), deviation)
    now, error = float(log_likelihood(residuals, deviation)), float(residuals @ residuals)
    wrong = np.take(fit.classes, score(line, fit.points.X) > 0) != fit.points.labels
    field = weights_field(line, fit.classes)
    return Slide(
        grid(
            side_view(shot.scene, line, deviation),
            likelihood_plot(slopes, likelihoods, (slope, now)),
            residual_plot(residuals, deviation),
            board(shot, None, title="The points", field=field, wrong=wrong, named_axes=False),
            columns=2,
        ),
        [
            text("Suppose that each target $‹t›$ is the output $‹y›$ plus [[?Gaussian]] noise of width $\\sigma$."),
            task("**Find the slope** with the highest [[?likelihood]] $L$."),
            control(SLOPE, slope),
            result(
                formula(
                    r"\ln L = \text{const} - E / 2\sigma^2",
                    rf"E = {tex_figure(error, 4)}, \quad \ln L = {tex_figure(now, 4)}",
                ),
                text(
                    "So the least squared error $E$ is the most likely. But $‹t›$ is only +1 or −1, so the noise "
                    "is not Gaussian. Within $\\sigma / 2$ of 0 lie "
                    f"**{percent(float(np.mean(np.abs(residuals) < deviation / 2)))}** of the [[?residuals]]; "
                    f"a Gaussian has {percent(NEAR_ZERO)}."
                ),
            ),
        ],
        is_met=abs(slope - 1) < SLOPE.step / 2,
    )


STEP = Step(
    "What squared error assumes",
    overlapping,
    likelihood,
    shown,
    guess=Guess(
        "Where the targets are most likely, how large is the squared error?",
        {"It is smallest": "", "It is largest": "", "It is 0": ""},
        right="It is smallest",
    ),
    goal=Goal("Move the slider until the dot is at the top of its curve.", {SLOPE.key: 1.0}),
    tools=(),
)

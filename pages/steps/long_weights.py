"""Logistic regression on separable points: weights that grow without end, and the penalty that stops them."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from linclass_app.catalogue import method
from linclass_app.course.drawings import graphs
from linclass_app.course.drawings.probabilities import banded_board
from linclass_app.course.kit import cloud, fit_two_classes, prepared, signed_training, task
from linclass_app.course.lesson import Goal, Guess, Slide, Step, result
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Ladder
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, control, formula, instruction, stats, text
from linclass_app.stage.markup import figure, tex_figure
from linclass_app.stage.plots import plot
from linclass_app.stage.shot import Shot
from linclass_core.logistic import cross_entropy

LOGISTIC = method("logistic")
UNPENALISED = method("logistic", l2=0.0)
BY_HAND = NoFit("The length of the weights in this step is set by hand, and no classifier fits it.")
SQUARE = (-4.0, 4.0, -4.0, 4.0)
# The goals of the steps.
LOW_LOSS, SHORT = 0.1, 1

LENGTH = Ladder(
    "length", "Length ‖‹w›‖", "Scale ‹w› and ‹w₀› together.", 2.0, (0.25, 0.5, 0.75, *np.arange(1, 12.1, 0.5).tolist())
)
PENALTY = replace(hp.L2, stops=(0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0), default=0.5)


def apart() -> Scene:
    return prepared([cloud((-1.9, -0.7), 20, 0.8, seed=3), cloud((1.9, 0.7), 20, 0.8, seed=8)], UNPENALISED, SQUARE)


def penalised() -> Scene:
    return replace(apart(), method=LOGISTIC.changed(l2=PENALTY.default))


def losses_along(scene: Scene, direction: NDArray[np.float64], lengths: NDArray[np.float64]) -> NDArray[np.float64]:
    """The cross-entropy of `direction` (bias first) scaled by each of `lengths`."""
    X, t = signed_training(scene)
    return cross_entropy(lengths[:, None, None] * (X @ direction[1:] + direction[0]), (t[None] + 1) / 2)


def _direction(fit: Fit) -> NDArray[np.float64]:
    assert fit.line is not None
    return fit.line / max(np.hypot(*fit.line[1:]), 1e-9)


def _loss_plot(reach: float, top: float, drawn: list[Spec], description: str) -> Block:
    return plot("loss", (0, reach, -0.04 * top, top), description, axes=("length ‖‹w›‖", "loss"), marks=drawn)


def runaway(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, UNPENALISED), NoFit):
        return fit
    direction, length, (X, t) = _direction(fit), shot.knob(LENGTH), signed_training(shot.scene)
    lengths = np.r_[np.linspace(0, 12.5, 101), length]
    losses = losses_along(shot.scene, direction, lengths)
    drawn = [
        graphs.curve(lengths[:-1], losses[:-1]),
        marks.dots((length, losses[-1]), 8, colour="accent"),
        marks.label((length, losses[-1]), figure(losses[-1]), offset=(24, -18), colour="accent"),
    ]
    is_separated = bool((t * (X @ direction[1:] + direction[0]) > 0).all())
    if is_separated:
        verdict = text(
            "This line gets every point right, so a longer $‹w›$ always lowers the loss. **There is no minimum:** "
            "training would push every probability to 0 or 1.",
            "warning",
        )
        then = instruction("Now **drag one point** far into the other class.", "hint")
    else:
        verdict = text("No line gets every point right. A longer $‹w›$ makes each mistake cost more, without limit.")
        then = instruction("Press Reset to separate the classes again.", "hint")
    graph = _loss_plot(12.5, max(0.6 * losses[0], 1.2 * losses.min()), drawn, "The loss against the length of ‹w›.")
    return Slide(
        graphs.pair(banded_board(shot, fit, length * direction), result(graph) | {"grow": 1}),
        [
            text(
                "Training lowers a [[?loss]] $E$, "
                "which is small if each point's own class $‹t›_n$ gets a high probability."
            ),
            task(f"**Change the length** of the weights until the loss is below {LOW_LOSS}."),
            control(LENGTH, length),
            formula(rf"E = -\sum_n \ln p(‹t›_n \mid x_n) = {tex_figure(losses[-1])}"),
            result(verdict, then),
        ],
        is_met=bool(losses[-1] < LOW_LOSS),
        guess_applies=is_separated,
    )


def with_penalty(shot: Shot) -> Method:
    return LOGISTIC.changed(l2=shot.knob(PENALTY))


def penalty(shot: Shot) -> Slide | NoFit:
    l2 = shot.knob(PENALTY)
    if isinstance(fit := fit_two_classes(shot, with_penalty(shot)), NoFit):
        return fit
    assert fit.line is not None
    length = float(np.hypot(*fit.line[1:]))
    reach = max(8.0, 1.2 * length)
    lengths = np.r_[np.linspace(0, reach, 101), length]
    losses, costs = losses_along(shot.scene, _direction(fit), lengths), l2 * lengths**2 / 2
    least = losses[-1] + costs[-1]
    top = max(0.6 * losses[0], 1.3 * least)
    drawn = [
        graphs.curve(lengths[:-1], losses[:-1], "ink", 2),
        graphs.curve(lengths[:-1], costs[:-1], "good", 2, dashed=True),
        graphs.curve(lengths[:-1], (losses + costs)[:-1], "accent", 4),
        marks.dots((length, least), 8, colour="accent"),
        marks.label((length, least), "minimum" if l2 else "end", offset=(0, -26), colour="accent"),
        *graphs.legend((0.45 * reach, top), {"sum": "accent", "loss": "ink", "penalty": "good"}),
    ]
    graph = _loss_plot(reach, top, drawn, f"Loss plus penalty is least where the length of ‹w› is {figure(length)}.")
    return Slide(
        graphs.pair(banded_board(shot, fit, fit.line), graph),
        [
            text("A [[?penalty]] adds a cost for long weights to the loss. The number $l_2$ sets how much."),
            task(f"**Change the penalty** until the length of the weights is below {SHORT}."),
            control(PENALTY, l2),
            stats({f"Length ‖‹w›‖ at the {'minimum' if l2 else 'end'}": figure(length)}),
            result(
                text(
                    "The penalty rises without limit, so the sum has a lowest point."
                    if l2
                    else "With no penalty and separable classes, the dot is only where training stopped."
                ),
                formula(
                    r"-\sum_n \ln p(‹t›_n \mid x_n) + \tfrac12\, l_2 \lVert ‹w› \rVert^2",
                    f"= {tex_figure(losses[-1])} + {tex_figure(costs[-1])} = {tex_figure(least)}",
                ),
            ),
        ],
        is_met=length < SHORT,
    )


STEPS = [
    Step(
        "Weights that never stop growing",
        apart,
        runaway,
        BY_HAND,
        guess=Guess(
            "This line gets every point right. If its weights get longer and longer, what does the loss do?",
            {
                "It keeps falling": "",
                "It falls, and then rises": "That needs a point on the wrong side.",
                "It stays the same": "The line stays, but the probabilities change.",
            },
            right="It keeps falling",
        ),
        goal=Goal(
            "Longer weights bring the dashed lines together, so the classifier is more sure.", {LENGTH.key: 10.0}
        ),
        tools=(),
    ),
    Step(
        "A penalty stops them",
        penalised,
        penalty,
        with_penalty,
        guess=Guess(
            "With a larger penalty, how sure is the classifier?",
            {"More sure": "A larger penalty gives shorter weights.", "Less sure": "The dashed lines move apart."},
            right="Less sure",
        ),
        goal=Goal("Move the slider to the right, and watch the lowest point of the sum.", {PENALTY.key: 20.0}),
        tools=(),
    ),
]

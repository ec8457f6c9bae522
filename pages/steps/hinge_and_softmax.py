"""What each point pays under one weight matrix: the multiclass hinge beside the softmax loss."""

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.by_hand import ByHand, matrix_control
from linclass_app.course.drawings.profiles import bar
from linclass_app.course.kit import prepared, task
from linclass_app.course.lesson import Goal, Guess, Slide, Step, result
from linclass_app.fitting import NoFit
from linclass_app.methods.own_weights import MATRIX
from linclass_app.panels import per_point
from linclass_app.scene.edits import move
from linclass_app.scene.model import Scene
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, column, formula, row, text
from linclass_app.stage.markup import count, figure, fixed
from linclass_app.stage.plots import board, plot
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats

ROWS = ((0.0, -0.6, -0.3), (0.0, 0.6, -0.3), (0.0, 0.0, 0.6))
WEIGHTS = ByHand(method("own_weights", reading="softmax", matrix=ROWS), (MATRIX,), 3)
MOST_NUMBERED = 12
MOST_LABELLED = 7
LEAST_LOSS = 1e-15
FEW_POINTS = 2


def six_points() -> Scene:
    classes = [(-3.0, -1.0), (-0.5, -1.3)], [(2.0, -0.8), (0.6, 1.2)], [(-0.4, 2.0), (-1.4, 1.4)]
    return prepared(classes, WEIGHTS.prepared, (-4.0, 4.0, -2.0, 2.8))


def loss_bars(name: str, losses: Floats, labels: per_point.Labels, top: float) -> Block:
    """A bar for each point, in the order of their numbers on the board."""
    tips = np.column_stack([np.arange(1, len(losses) + 1), losses])
    drawn = [marks.line((0, 0, 1), colour="muted")]
    if len(losses) > MOST_NUMBERED:
        drawn += [marks.segments(tips[labels == k] * [1, 0], tips[labels == k], colour=k) for k in set(labels.tolist())]
    else:
        for (number, loss), label in zip(tips, labels.tolist(), strict=True):
            drawn.append(bar(number, loss) | {"colour": label, "fill": 0.7})
            drawn.append(marks.label((number, 0), figure(number), offset=(0, 12), colour=label))
    if len(losses) <= MOST_LABELLED:
        drawn += [marks.label(tip, height_of(tip[1], name), offset=(0, -11)) for tip in tips]
    title = f"{name}: {height_of(losses.sum(), name)} in all"
    words = f"{title}, from {count(len(losses), 'point')}. The largest is {height_of(losses.max(), name)}."
    return plot(name, (0.4, len(losses) + 0.6, -0.25 * top, 1.25 * top), words, title=title, axes=None, marks=drawn)


def height_of(loss: float, name: str) -> str:
    """Only a hinge is ever exactly 0. A softmax loss can be too small for the arithmetic to hold."""
    if name == "Hinge":
        return fixed(loss) if loss else "0"
    return fixed(loss) if loss > LEAST_LOSS else f"<{figure(LEAST_LOSS)}"


def point_by_point(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := WEIGHTS.fit(shot), NoFit):
        return fit
    X, labels = fit.points.training
    if not len(X):
        return NoFit("There are no points. Add some on the board.")
    hinge, log = (per_point.losses(fit, kind)[~fit.points.held_out] for kind in ("hinge", "log"))
    hinge = hinge.round(12)  # a lead of exactly 1 on paper is free
    top, free = max(1.0, hinge.max(), log.max()), int((hinge == 0).sum())
    numbers = [marks.label(x, str(n), offset=(13, -13)) for n, x in enumerate(X if len(X) <= MOST_NUMBERED else (), 1)]
    bars = loss_bars("Hinge", hinge, labels, top), loss_bars("Softmax loss", log, labels, top)
    return Slide(
        column(board(shot, fit, marks=numbers, named_axes=False, grow=1.5), row(*bars, grow=1)),
        [
            text("Each class $k$ has a score $‹y›_k$. A point's own class is $c$."),
            task(f"**Drag points** until at most {FEW_POINTS} have a [[?hinge loss]]."),
            matrix_control(fit, MATRIX),
            result(
                formula(
                    r"\text{hinge} = \textstyle\sum_{k \ne c} \max(0,\ 1 + ‹y›_k - ‹y›_c)",
                    r"\text{softmax loss} = -\ln p_c",
                ),
                text(f"Points with **no hinge:** {free:,} of {len(X):,} here. The [[?softmax]] loss is never 0."),
            ),
        ],
        is_met=len(X) - free <= FEW_POINTS,
    )


STEP = Step(
    "A margin for many classes",
    six_points,
    point_by_point,
    WEIGHTS.shows,
    guess=Guess(
        "The bars show two [[?losses|loss]] for each point. Which is exactly 0 for a point far inside its own region?",
        {"Hinge": "", "Softmax": "", "Both": ""},
        right="Hinge",
    ),
    goal=Goal(
        "Find the number of a Hinge bar. Drag that point far into its own colour.",
        lambda scene: move(scene, 1, -2.5, -1.3),
    ),
    tools=(),
)

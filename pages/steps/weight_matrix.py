"""A weight matrix set by hand: many matrices give the same regions."""

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.by_hand import ByHand, matrix_control
from linclass_app.course.drawings.profiles import score_bars
from linclass_app.course.kit import cloud, prepared, task
from linclass_app.course.lesson import Goal, Guess, Slide, Step
from linclass_app.fitting import NoFit
from linclass_app.limits import MAX_COORDINATE
from linclass_app.methods.own_weights import MATRIX
from linclass_app.methods.shared.digits import as_printed
from linclass_app.scene.model import Scene
from linclass_app.settings import Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, button, column, row, text
from linclass_app.stage.fields import weights_field
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats
from linclass_core.given import scale_between
from linclass_core.numerics.ties import weighted_sums
from linclass_core.scores import softmax

FIRST = np.array([(0.0, -1.0, -0.5), (0.0, 1.0, -0.5), (0.0, 0.0, 1.0)])
WEIGHTS = ByHand(method("own_weights", reading="softmax", matrix=FIRST.tolist()), (MATRIX,), 3)
PROBE = Vector("probe", "The probe", "The place whose scores are shown.", (1.0, 0.2))


def three_clouds() -> Scene:
    clouds = [cloud(centre, 12, 0.5, seed=k) for k, centre in enumerate([(-2.4, -0.9), (2.6, -0.9), (0, 1.7)])]
    return prepared(clouds, WEIGHTS.prepared, (-4.5, 4.5, -2.4, 3.0))


def offer(label: str, help: str, now: Floats, wanted: Floats) -> Block:
    idle = np.array_equal(now, wanted) or np.abs(wanted).max() > MAX_COORDINATE
    return button(label, MATRIX.key, as_printed(wanted, 15).tolist(), help=help, disabled=bool(idle))


def verdict(W: Floats) -> Block:
    scale = scale_between(FIRST, W)
    if np.array_equal(W, FIRST):
        return text("Dashes mark the first boundaries.")
    if scale == 0:
        return text("The rows are all the same, so every class ties everywhere.", "warning")
    if scale is None or scale < 0:
        return text("The rows' differences have changed, and so have the regions.", "warning")
    if np.isclose(scale, 1, rtol=1e-9, atol=0):
        return text("New scores, but the **same boundaries** and the same probabilities.", "good")
    return text(
        f"The **same boundaries.** The probabilities are {'less equal' if scale > 1 else 'more equal'}.", "good"
    )


def many_matrices(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := WEIGHTS.fit(shot), NoFit):
        return fit
    boxes, probe = matrix_control(fit, MATRIX), shot.knob(PROBE)
    W = np.array(boxes["value"])
    scores = weighted_sums(W, np.array([[1.0, *probe]]).T)[:, 0]
    reach = 1.5 * max(2.0, float(np.abs(scores).max()))
    bars = (
        score_bars("Scores", "Scores at the probe", scores, fit.classes, (-1.3 * reach, reach)),
        score_bars("Softmax", "Their softmax", softmax(scores), fit.classes, (-0.25, 1.25), are_shares=True),
    )
    drawn = [
        marks.boundary(weights_field(FIRST, fit.classes), colour="accent", dashed=True, width=4),
        marks.handle(PROBE.key, probe, "probe"),
    ]
    offers = (
        offer("+ 1", "Add 1 to every weight.", W, W + 1),
        offer("× 2", "Double every weight.", W, 2 * W),
        offer("÷ 2", "Halve every weight.", W, W / 2),
    )
    picture = board(shot, fit, marks=drawn, description="Dashes mark the first boundaries.", named_axes=False, grow=1.8)
    scale = scale_between(FIRST, W)
    return Slide(
        column(picture, row(*bars, grow=1)),
        [
            text("A row of this [[?matrix]] gives one class its score. [[?Softmax]] turns scores into probabilities."),
            task("**Change the matrix** without moving a boundary."),
            boxes,
            row(*offers, style="inline"),
            verdict(W),
        ],
        is_met=scale is not None and scale > 0 and not np.array_equal(W, FIRST),
    )


STEP = Step(
    "Change the weights",
    three_clouds,
    many_matrices,
    WEIGHTS.shows,
    guess=Guess(
        "If every weight is doubled, do the boundaries move?",
        {"Yes": "The largest score is still the largest.", "No": ""},
        right="No",
    ),
    goal=Goal(
        "Make the same change to every row. Each of the three buttons does that.", {MATRIX.key: (2 * FIRST).tolist()}
    ),
    tools=(),
)

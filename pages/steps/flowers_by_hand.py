"""The first steps of all: flowers become points, and the visitor separates them by hand."""

from functools import partial
from typing import Any

import numpy as np

from linclass_app.course.drawings.flowers import (
    flower_board,
    flowers,
    mistakes_of,
)
from linclass_app.course.kit import task
from linclass_app.course.lesson import Goal, Guess, Slide, Step, result
from linclass_app.fitting import NoFit
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.model import Scene
from linclass_app.settings import Number, Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Spec, column, control, stats, table, text
from linclass_app.stage.markup import chip, count, figure, fixed
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats

BY_HAND = NoFit("The rule in this step is set by hand, and no classifier fits it.")
NO_FLOWERS = NoFit("This step needs flowers of two kinds. Press Reset.")
FIFTH_FLOWER, NEAR_ENOUGH = (5.8, 4.0), 0.12

PLACE = Vector("place", "Flower 5", "Where you have put it.", (6.7, 3.7))
LIMIT = Number("limit", "Length (cm)", "Where the line stands.", 6.25, 4.25, 7.05, 0.1)
GRIP = Vector("grip", "The line", "A place that it must pass through.", (0.0, 0.0))
ENDS = (
    Vector("low", "One dot", "On your line.", (5.45, 2.1)),
    Vector("high", "The other dot", "On it too.", (5.45, 4.1)),
)


def act(scene: Scene, name: str, value: Any) -> Scene | None:
    if name != GRIP.key:
        return None
    across, _ = GRIP.check(value)
    return with_knobs(scene, limit=min(LIMIT.notches, key=lambda notch: abs(notch - across)))


def guides_to(place: Floats, scene: Scene) -> Spec:
    """Dashed lines from a place to both axes, which may lie far beyond the frame."""
    left, right, bottom, top = scene.frame
    ends = [(place[0], bottom - 9 * (top - bottom)), (left - 9 * (right - left), place[1])]
    return marks.segments(place, ends, colour="accent", dashed=True)


def rows_as_points(shot: Shot) -> Slide | NoFit:
    points, place = shot.scene.points, np.array(shot.knob(PLACE))
    if points.training_classes != (0, 1):
        return NO_FLOWERS
    listed = list(enumerate(zip(points.X[:4], points.labels, strict=False), 1))
    rows = [[str(number), *map(partial(fixed, decimals=1), x), chip(label)] for number, (x, label) in listed]
    drawn = [
        guides_to(place, shot.scene),
        *(marks.label(x, str(number), offset=(0, -16)) for number, (x, _) in listed),
        marks.handle(PLACE.key, place, f"5: length {fixed(place[0], 1)}, width {fixed(place[1], 1)}"),
    ]
    measured = table(["Row", "Length", "Width", "Kind"], [*rows, ["5", *map(str, FIFTH_FLOWER), chip(0)]])
    return Slide(
        flower_board(shot, None, drawn, f"Your dot is at length {fixed(place[0], 1)} and width {fixed(place[1], 1)}."),
        [
            text(
                f"A scientist measured one leaf of each flower. There are two kinds, named {chip(0)} and {chip(1)}. "
                "Each row becomes a point."
            ),
            column(measured, style="givens"),
            task(f"**Drag the purple dot** to the place of row 5: length {FIFTH_FLOWER[0]}, width {FIFTH_FLOWER[1]}."),
            result(
                text("Each flower is an **[[?example]]**. Its measurements are its **[[?features]]**."),
                text("Each kind is a **[[?class]]**, and the true class of an example is its **[[?label]]**."),
            ),
        ],
        is_met=bool(np.abs(place - FIFTH_FLOWER).max() <= NEAR_ENOUGH),
    )


def way_to_flower(shot: Shot) -> str:
    across, up = np.subtract(FIFTH_FLOWER, shot.knob(PLACE))
    if abs(up) > NEAR_ENOUGH:
        return f"Width is the height in the picture. Move the dot {'up' if up > 0 else 'down'}."
    return f"The width is good. Length runs from left to right, so move the dot {'right' if across > 0 else 'left'}."


def upright(length: float) -> Floats:
    return np.array([-length, 1.0, 0.0])


def best_limit(scene: Scene) -> float:
    return min(LIMIT.notches, key=lambda notch: mistakes_of(scene, upright(notch)).sum())


def one_feature(shot: Shot) -> Slide | NoFit:
    scene, limit = shot.scene, shot.knob(LIMIT)
    if scene.points.training_classes != (0, 1):
        return NO_FLOWERS
    mistakes, fewest = (int(mistakes_of(scene, upright(each)).sum()) for each in (limit, best_limit(scene)))
    handle = marks.handle(GRIP.key, (limit, 4.15), "drag", body=[marks.line(upright(limit))])
    return Slide(
        flower_board(shot, upright(limit), [handle], f"The line stands at a length of {figure(limit)}."),
        [
            text(
                f"Here is a simple rule: left of the line, say {chip(0)}, and right of it, say {chip(1)}. "
                "It uses only the length. A ring marks each mistake."
            ),
            task(f"**Move the line** until it makes only {count(fewest, 'mistake')}."),
            control(LIMIT, limit),
            stats({"Mistakes": str(mistakes)}),
            result(
                text("Such a rule is a **[[?classifier]]**. What it says about a flower is its **[[?prediction]]**."),
                text(f"No place on the slider gives fewer than {count(fewest, 'mistake')}.") if fewest else None,
            ),
        ],
        is_met=mistakes <= fewest,
        guess_applies=scene.points.X[scene.points.labels == 0, 0].max()
        >= scene.points.X[scene.points.labels == 1, 0].min(),
    )


def way_to_limit(shot: Shot) -> str:
    side = "right" if best_limit(shot.scene) > shot.knob(LIMIT) else "left"
    return f"Move the line to the {side}, and watch the number of rings."


def line_through(low: Floats, high: Floats) -> Floats:
    """Its positive side is on the right, as one walks from `low` to `high`."""
    w = np.array([high[1] - low[1], low[0] - high[0]])
    return np.array([-w @ low, *w])


def two_features(shot: Shot) -> Slide | NoFit:
    if shot.scene.points.training_classes != (0, 1):
        return NO_FLOWERS
    places = np.array([shot.knob(end) for end in ENDS])
    line = line_through(*places)
    mistakes = int(mistakes_of(shot.scene, line).sum())
    handles = [marks.handle(end.key, place, "drag") for end, place in zip(ENDS, places, strict=True)]
    return Slide(
        flower_board(shot, line, handles, "The line passes through two dots that can be dragged."),
        [
            text("A sloping line uses both features: the length and the width."),
            task("**Drag the two purple dots** until no flower has a ring."),
            stats({"Mistakes": str(mistakes)}),
            result(
                text("The line is the **[[?boundary]]** between the two predictions."),
                text("A classifier with a straight boundary is called **[[?linear]]**."),
            ),
        ],
        is_met=mistakes == 0,
    )


def way_to_lean(shot: Shot) -> str:
    line = line_through(*np.array([shot.knob(end) for end in ENDS]))
    if mistakes_of(shot.scene, line).mean() > 0.5:
        return "The two colours have changed sides. Let the dots change places, or press Reset."
    if line[2] >= 0:
        return "The empty band runs from the lower left to the upper right. Drag the lower dot to the left."
    return (
        "Look at a flower with a ring. Move the nearer dot, so that the line passes on the other side of that flower."
    )


STEPS = [
    Step(
        "Each flower is a point",
        partial(flowers, [0, 1, 50, 51]),
        rows_as_points,
        BY_HAND,
        goal=Goal(way_to_flower, {PLACE.key: FIFTH_FLOWER}),
        tools=(),
    ),
    Step(
        "Use one measurement",
        flowers,
        one_feature,
        BY_HAND,
        guess=Guess(
            "You will move the line left or right. Can it then get every flower right?",
            {"Yes": "Some flowers of both kinds have about the same length.", "No": ""},
            right="No",
        ),
        goal=Goal(way_to_limit, {LIMIT.key: 5.45}),
        tools=(),
    ),
    Step(
        "Use both measurements",
        flowers,
        two_features,
        BY_HAND,
        goal=Goal(way_to_lean, {ENDS[0].key: (4.4, 2.2), ENDS[1].key: (6.4, 4.0)}),
        tools=(),
    ),
]

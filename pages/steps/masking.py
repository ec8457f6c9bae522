"""Least squares on three classes in a row, of which it loses the middle one."""

from functools import partial
from typing import Any

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.drawings.graphs import pair
from linclass_app.course.drawings.groups import carried, grip
from linclass_app.course.drawings.profiles import score_profile
from linclass_app.course.kit import cloud, fit_classes, prepared, task
from linclass_app.course.lesson import Goal, Guess, Slide, Step, result
from linclass_app.fitting import Fit, NoFit
from linclass_app.limits import MAX_CLASSES
from linclass_app.scene.model import Box, Scene
from linclass_app.settings import Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, column, table, text
from linclass_app.stage.markup import chip, fixed, percent
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core import metrics

SQUARES, LOGISTIC = method("least_squares"), method("logistic")
MASKED_RECALL, FOUND_RECALL, FLAT = 0.3, 0.9, 0.15

MIDDLE = Vector("middle", "The middle class", "Carries the second class.", (0.0, 0.0))


def three_in_a_row(tilt: float, frame: Box) -> Scene:
    along = 3.0 * np.array([np.cos(np.radians(tilt)), np.sin(np.radians(tilt))])
    return prepared([cloud(k * along, 30, (0.45, 0.7), tilt=tilt, seed=k + 2) for k in (-1, 0, 1)], SQUARES, frame)


def middle_grip(scene: Scene) -> list[Spec]:
    return grip(MIDDLE, scene, scene.points.labels == 1)


def act(scene: Scene, name: str, value: Any) -> Scene | None:
    if name != MIDDLE.key:
        return None
    return carried(scene, scene.points.labels == 1, MIDDLE.check(value))


def masking_verdict(fit: Fit) -> Block:
    recalls = metrics.recall(fit.confusion())
    worst = int(np.nanargmin(recalls))
    masked = recalls[worst] < MASKED_RECALL
    found = f"least squares finds {percent(recalls[worst])} of its points."
    label = chip(fit.shown_classes[worst])
    return text(f"{label} is **masked**: {found}", "warning") if masked else text("No class is masked now.", "good")


def masking(shot: Shot) -> Slide | NoFit:
    squares = fit_classes(shot, SQUARES, 3, MAX_CLASSES)
    if isinstance(squares, NoFit):
        return squares
    softmax = shot.fit(LOGISTIC)
    if isinstance(softmax, NoFit):
        return softmax
    fits = {"Least squares": squares, "Softmax regression": softmax}
    recalls = zip(squares.shown_classes, *(metrics.recall(fit.confusion()) for fit in fits.values()), strict=True)
    handle = middle_grip(shot.scene)
    return Slide(
        pair(
            *(
                board(shot, fit, fit.method.key, title=name, marks=handle, shaded=False, named_axes=False)
                for name, fit in fits.items()
            )
        ),
        [
            text("With three classes, each gets its own score, and the largest wins. The boundaries stay straight."),
            task(f"**Drag {chip(1)}** until least squares finds {FOUND_RECALL:.0%} of every class.")
            if handle
            else None,
            table(["Found", "Least squares", "Softmax"], [[chip(k), *map(percent, both)] for k, *both in recalls]),
            result(
                text("A class between two others can be hidden by them. That is called masking."),
                masking_verdict(squares),
                text("[[?Softmax]] regression is logistic regression for more than two classes.", "muted"),
            ),
        ],
        is_met=bool(np.nanmin(metrics.recall(squares.confusion())) >= FOUND_RECALL),
    )


def flat_output(shot: Shot) -> Slide | NoFit:
    fit = fit_classes(shot, SQUARES, 3, MAX_CLASSES)
    if isinstance(fit, NoFit):
        return fit
    X, labels = fit.points.training
    centre = X.mean(axis=0)
    along = np.linalg.eigh(np.cov(X.T))[1][:, -1]
    along *= np.sign(along[0]) or 1.0
    reach = 1.05 * np.abs((X - centre) @ along).max()
    ends = centre + np.outer([-reach, reach], along)
    outputs = fit.estimator.outputs(ends)
    profile = score_profile(outputs, fit.classes, "Each class's score along the arrow", "score")
    drawn = [marks.arrow(ends[0], ends[1], width=1.5), *middle_grip(shot.scene)]
    flattest = int(np.ptp(outputs, axis=0).argmin())
    start, end = (fixed(y) for y in outputs[:, flattest].round(12))
    share = percent(float(np.mean(labels == fit.classes[flattest])))
    return Slide(
        column(board(shot, fit, marks=drawn, named_axes=False), result(profile) | {"grow": 1}),
        [
            text("A class's target is 1 at its own points, and 0 at the others. So the middle class wants 0, 1, 0."),
            result(
                text(
                    f"Along the arrow, {chip(fit.classes[flattest])} has the flattest score, from {start} to {end}. "
                    f"Halfway it equals that class's share of the points, {share}."
                ),
                masking_verdict(fit),
            ),
        ],
        guess_applies=fit.classes[flattest] == 1 and bool(np.ptp(outputs[:, flattest]) < FLAT),
    )


STEPS = [
    Step(
        "Three classes in a row",
        partial(three_in_a_row, 50.0, (-4.0, 4.0, -3.6, 4.0)),
        masking,
        SQUARES,
        goal=Goal("Take it out of the row, so that the three classes form a triangle.", {MIDDLE.key: (2.5, -2.0)}),
        tools=(),
    ),
    Step(
        "Why the middle class is lost",
        partial(three_in_a_row, 0.0, (-4.6, 4.6, -2.0, 2.0)),
        flat_output,
        SQUARES,
        guess=Guess(
            "What does the score of the middle class do along the arrow?",
            {
                "It rises, and then falls": "A weighted sum cannot bend.",
                "It only rises": "Then it would be too high at the far end.",
                "It stays almost flat": "",
            },
            right="It stays almost flat",
        ),
        tools=(),
    ),
]

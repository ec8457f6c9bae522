"""The two ways in which regression on class labels goes wrong."""

from functools import partial
from typing import Any

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.drawings.groups import carried, grip
from linclass_app.course.kit import cloud, fit_two_classes, prepared, signed_training, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.fitting import Fit, NoFit, fit_points
from linclass_app.methods.shared.formulas import weighted_sum
from linclass_app.scene.layout import frame_around
from linclass_app.scene.method import Method
from linclass_app.scene.model import Box, Scene
from linclass_app.settings import Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, column, formula, row, stats, text
from linclass_app.stage.markup import chip, figure, fixed, tex_figure
from linclass_app.stage.plots import board, plot
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Flags, Floats
from linclass_core.theory.hyperplane import angle_between, nearest_place, score, unit_normal
from pages.steps import masking, your_turn

SQUARES, LOGISTIC = method("least_squares"), method("logistic")
CLOUD_SIZE, CLUMP_SIZE = 25, 10

CLUMP = Vector("clump", "The group", "Carries the last points of the second class.", (0.0, 0.0))


def with_clump(place: tuple[float, float], frame: Box, tilt: float = 45.0, distance: float = 1.15) -> Scene:
    """Two long clouds either side of a line at `tilt` degrees, and a clump of the second class."""
    apart = distance * np.array([np.sin(np.radians(tilt)), -np.cos(np.radians(tilt))])
    first, second = (cloud(side * apart, CLOUD_SIZE, (1.1, 0.45), tilt=tilt, seed=3 + side) for side in (-1, 1))
    return prepared([first, [*second, *cloud(place, CLUMP_SIZE, 0.5, seed=7)]], SQUARES, frame)


def in_clump(scene: Scene) -> Flags:
    return (scene.points.ids >= 2 * CLOUD_SIZE) & (scene.points.ids < 2 * CLOUD_SIZE + CLUMP_SIZE)


def clump_grip(scene: Scene) -> list[Spec]:
    return grip(CLUMP, scene, in_clump(scene), hollow=True)


def act(scene: Scene, name: str, value: Any) -> Scene | None:
    if name == CLUMP.key:
        return carried(scene, in_clump(scene), CLUMP.check(value))
    return masking.act(scene, name, value)


def line_of(fit: Fit) -> Floats:
    assert fit.line is not None
    return fit.line


def mistakes(fit: Fit) -> int:
    return int(fit.confusion().sum() - fit.confusion().trace())


def both_ways(shot: Shot, classifier: Method) -> tuple[Fit, Floats] | NoFit:
    """The fit to all the points, and the line fitted without the clump."""
    fit, clump = fit_two_classes(shot, classifier), in_clump(shot.scene)
    if isinstance(fit, NoFit):
        return fit
    without = shot.remember(("without", classifier), lambda: fit_points(shot.scene.points.where(~clump), classifier))
    if not clump.any() or isinstance(without, NoFit) or without.classes != fit.classes:
        return NoFit(
            "This step needs its small group, and points of both classes besides. Press Reset to bring them back."
        )
    return fit, line_of(without)


def is_on_its_side(scene: Scene, line: Floats) -> bool:
    """Whether this line gets the whole clump right."""
    X, targets = signed_training(scene)
    return bool((targets * score(line, X))[in_clump(scene)[~scene.points.held_out]].min(initial=np.inf) > 0)


def regression(shot: Shot) -> Slide | NoFit:
    fit = fit_two_classes(shot, SQUARES)
    if isinstance(fit, NoFit):
        return fit
    line, drawn, fits = line_of(fit), [], both_ways(shot, SQUARES)
    is_on_own_side = isinstance(fits, NoFit) or is_on_its_side(shot.scene, fits[1])
    what = "the small group" if in_clump(shot.scene).any() else "a point"
    if (along := unit_normal(line)) is not None:
        for target, label in zip((-1, 1), fit.classes, strict=True):
            level = line - [target, 0, 0]
            place = nearest_place(level, 2.8 * np.array([-along[1], along[0]]))
            drawn.append(marks.line(level, colour=label, dashed=True, width=2))
            drawn.append(
                marks.label(
                    place, f"‹y› = {'−' if target < 0 else '+'}1", offset=(26 * target, 12 * target), colour=label
                )
            )
    return Slide(
        board(shot, fit, marks=[*drawn, *clump_grip(shot.scene)], description="Dashes mark the outputs −1 and +1."),
        [
            text(
                f"Give {chip(fit.classes[0])} the [[?target]] $‹t› = -1$, and {chip(fit.classes[1])} $‹t› = +1$. "
                "[[?Least squares]] finds the line whose [[?scores]] $‹y›$ are nearest to these targets."
            ),
            task(f"**Drag {what}** far into its own side, until the line makes a mistake."),
            stats({"Mistakes": str(mistakes(fit))}),
            result(
                text("The fit wants every point **on** its own dashed line. It makes this sum over the points small:"),
                formula(r"\textstyle\sum_n (‹y›_n - ‹t›_n)^2", f"‹y› = {weighted_sum(line, ['x_1', 'x_2'])}"),
            ),
        ],
        is_met=mistakes(fit) > 0 and is_on_own_side,
    )


def way_to_mistake(shot: Shot) -> str:
    fits = both_ways(shot, SQUARES)
    if not isinstance(fits, NoFit) and not is_on_its_side(shot.scene, fits[1]):
        return "Part of the group is on the wrong side now. Bring it back to its own colour, and then far to the right."
    return "The group pulls hardest from far away and from one end. Try the right edge, a little below the middle."


def too_correct(shot: Shot) -> Slide | NoFit:
    boards, swings, dashes, errors = [], [], {}, {}
    for classifier in (SQUARES, LOGISTIC):
        fits = both_ways(shot, classifier)
        if isinstance(fits, NoFit):
            return fits
        fit, before = fits
        dashes[classifier], errors[classifier] = before, mistakes(fit)
        swings.append(angle_between(before, line_of(fit)))
        drawn = [marks.line(before, colour="muted", dashed=True, width=2), *clump_grip(shot.scene)]
        title = f"{classifier.name}: {mistakes(fit)} wrong"
        boards.append(board(shot, fit, classifier.key, title=title, marks=drawn, shaded=False, named_axes=False))
    if not is_on_its_side(shot.scene, dashes[SQUARES]):
        verdict = "Some of the group is on the wrong side of least squares' dashes: a good reason to move."
    elif swings[0] > swings[1] + 5:
        verdict = "The group was already on its correct side, but least squares turns. It is **too correct**."
    else:
        amount = "hardly more" if swings[0] > swings[1] else "no more"
        verdict = f"Here least squares turns {amount} than logistic regression."
    turns = {
        f"{name} turns": "–" if np.isnan(swing) else f"{fixed(round(swing, 4), 0)}°"
        for name, swing in zip(("Least squares", "Logistic"), swings, strict=True)
    }
    return Slide(
        row(*boards),
        [
            text(
                "[[?Logistic regression]] is another way to fit a line. "
                "The dashes show each method's line without the small group."
            ),
            task("**Drag the group** until least squares makes no mistake. Watch both lines."),
            stats(turns),
            result(
                text(verdict),
                text(
                    "Least squares tries to lower a score that is far beyond its target. Logistic regression does not."
                ),
            ),
        ],
        is_met=errors[SQUARES] == 0,
    )


def residual_plot(shot: Shot, name: str, line: Floats, reach: float) -> tuple[Block, float]:
    """The regression seen from the side, looking along its boundary; and its squared error."""
    X, targets = signed_training(shot.scene)
    along, outputs = unit_normal(line), score(line, X)
    across = X @ (np.array([1.0, 0.0]) if along is None else along)
    fitted, wanted = np.column_stack([across, outputs]), np.column_stack([across, targets])
    beyond, error = targets * outputs > 1, float(((outputs - targets) ** 2).sum())
    drawn = [
        marks.line((0, 0, 1), colour="muted", width=1),
        marks.segments(fitted[~beyond], wanted[~beyond], colour="muted"),
        marks.segments(fitted[beyond], wanted[beyond], colour="bad", width=2),
        marks.line((line[0], np.hypot(*line[1:]), -1), width=2.5),
        marks.markers(wanted, shot.scene.points.training[1]),
    ]
    frame = (*frame_around(fitted, 0.06)[:2], -2.2, reach)
    words = f"Targets and outputs along ‹w›. The residuals' squares sum to {figure(error)}."
    return plot(name, frame, words, title=name, axes=("position along ‹w›", "‹t› and ‹y›"), marks=drawn), error


def residuals(shot: Shot) -> Slide | NoFit:
    fits = both_ways(shot, SQUARES)
    if isinstance(fits, NoFit):
        return fits
    fit, before = fits
    X, targets = signed_training(shot.scene)
    outputs = score(before, X)
    reach, worst = max(2.0, 1.1 * float(outputs.max())), int(np.abs(outputs - targets).argmax())
    old, old_error = residual_plot(shot, "Dashed: without the group", before, reach)
    new, new_error = residual_plot(shot, "Solid: with the group", line_of(fit), reach)
    drawn = [marks.line(before, colour="muted", dashed=True, width=2), *clump_grip(shot.scene)]
    y, t = outputs[worst], targets[worst]
    cost = rf"({tex_figure(y)} {'-' if t > 0 else '+'} 1)^2 = {tex_figure((y - t) ** 2)}"
    return Slide(
        column(board(shot, fit, marks=drawn, named_axes=False), result(row(old, new, grow=1)) | {"grow": 1.5}),
        [
            text(
                "A [[?residual]] is the score $‹y›$ minus its target $‹t›$. The point costs its residual squared. "
                "The dashed line was fitted without the small group."
            ),
            result(
                text("The plots show each residual as a stick. **Red sticks** are correct points that still cost."),
                text(f"For the dashed line, the costliest point is {'correct' if t * y > 0 else 'wrong'}:"),
                formula(f"(‹y› - ‹t›)^2 = {cost}"),
                stats({"Total, dashed line": figure(old_error), "Total, solid line": figure(new_error)}),
            ),
        ],
        guess_applies=new_error < old_error,
    )


LESSON = Lesson(
    number=2,
    route="least-squares",
    name="Least squares",
    question="Can we treat the classes as numbers?",
    family="Discriminant",
    steps=[
        Step(
            "Give each class a number",
            partial(with_clump, (1.9, -0.7), (-4.5, 4.5, -4.0, 4.0)),
            regression,
            SQUARES,
            guess=Guess(
                "The group marked “drag” will move further into its own side. Can that cause mistakes?",
                {"Yes": "", "No": "Its scores then rise far above its target, and the line turns to lower them."},
                right="Yes",
            ),
            goal=Goal(way_to_mistake, {CLUMP.key: (4.2, -1.6)}),
            tools=(),
        ),
        Step(
            "Points that are too correct",
            partial(with_clump, (3.0, -7.5), (-3.6, 4.6, -9.0, 3.0)),
            too_correct,
            SQUARES,
            goal=Goal("Bring the group close to the other points of its class.", {CLUMP.key: (1.2, -1.2)}),
            tools=(),
        ),
        Step(
            "Why distant points cost so much",
            partial(with_clump, (11.0, 0.0), (-3.0, 13.0, -2.8, 2.8), 90.0, 0.95),
            residuals,
            SQUARES,
            guess=Guess(
                "Over all the points, which line has the lower total cost?",
                {
                    "The dashed line": "The cost does not count mistakes.",
                    "The solid line": "Least squares always takes the lowest total.",
                },
                right="The solid line",
            ),
            tools=(),
        ),
        *masking.STEPS,
    ],
    takeaway="Least squares wants scores near the targets, not right answers. "
    "Distant points therefore pull the boundary, and a middle class can be lost.",
    derivation=r"""
**The fit.** Stack the rows $\phi_n^\top = (1, x_n^\top)$ in $\Phi$ and the targets in $‹T›$. The gradient of
$\tfrac12 \lVert \Phi ‹W› - ‹T› \rVert^2$ vanishes where $\Phi^\top \Phi\, ‹W› = \Phi^\top ‹T›$.

**Too correct.** With $‹t› = \pm 1$, a point costs $(‹y› - ‹t›)^2 = (1 - ‹t› ‹y›)^2$. That grows again once
$‹t› ‹y› > 1$, although the point only gets safer. Logistic regression charges $\ln(1 + e^{-‹t› ‹y›})$, which falls
towards 0.

**Masking.** The regression passes through the mean: at $\bar x$, each output equals its class's share of the points.
Its slope is proportional to $S^{-1}(m_k - \bar x)$, where $S$ is the covariance of all the points. A class whose mean
$m_k$ is at $\bar x$ has no slope at all, so one neighbour or the other outscores it almost everywhere.
""",
    act=act,
    check=your_turn.LEAST_SQUARES,
)

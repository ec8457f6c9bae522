"""Lesson 2: the two ways in which regression on class labels goes wrong."""

from functools import partial
from typing import Any

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.drawings.graphs import pair
from linclass_app.course.drawings.profiles import score_profile
from linclass_app.course.kit import cloud, fit_classes, fit_two_classes, prepared, shifted, signed_training, task
from linclass_app.course.lesson import Lesson, Slide, Step
from linclass_app.fitting import Fit, NoFit, fit_points
from linclass_app.limits import MAX_CLASSES
from linclass_app.methods.shared.formulas import weighted_sum
from linclass_app.scene.layout import frame_around
from linclass_app.scene.method import Method
from linclass_app.scene.model import Box, Scene
from linclass_app.settings import Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, column, formula, row, stats, table, text
from linclass_app.stage.markup import chip, figure, fixed, percent, tex_figure
from linclass_app.stage.plots import board, plot
from linclass_app.stage.shot import Shot
from linclass_core import metrics
from linclass_core.arrays import Flags, Floats
from linclass_core.theory.hyperplane import angle_between, nearest_place, score, unit_normal
from pages.steps import your_turn

SQUARES, LOGISTIC = method("least_squares"), method("logistic")
CLOUD_SIZE, CLUMP_SIZE = 25, 10
MASKED_RECALL = 0.3

CLUMP = Vector("clump", "The clump", "Carries the last points of the second class.", (0.0, 0.0))
MIDDLE = Vector("middle", "The middle class", "Carries the second class.", (0.0, 0.0))


def with_clump(place: tuple[float, float], frame: Box, tilt: float = 45.0, distance: float = 1.15) -> Scene:
    """Two long clouds either side of a line at `tilt` degrees, and a clump of the second class."""
    apart = distance * np.array([np.sin(np.radians(tilt)), -np.cos(np.radians(tilt))])
    first, second = (cloud(side * apart, CLOUD_SIZE, (1.1, 0.45), tilt=tilt, seed=3 + side) for side in (-1, 1))
    return prepared([first, [*second, *cloud(place, CLUMP_SIZE, 0.5, seed=7)]], SQUARES, frame)


def three_in_a_row(tilt: float, frame: Box) -> Scene:
    along = 3.0 * np.array([np.cos(np.radians(tilt)), np.sin(np.radians(tilt))])
    return prepared([cloud(k * along, 30, (0.45, 0.7), tilt=tilt, seed=k + 2) for k in (-1, 0, 1)], SQUARES, frame)


def carried_by(handle: Vector, scene: Scene) -> Flags:
    points = scene.points
    in_clump = (points.ids >= 2 * CLOUD_SIZE) & (points.ids < 2 * CLOUD_SIZE + CLUMP_SIZE)
    return in_clump if handle is CLUMP else points.labels == 1


def grip(handle: Vector, scene: Scene) -> list[Spec]:
    carried = scene.points.X[carried_by(handle, scene)]
    if not len(carried):
        return []
    body = [marks.dots(carried, 8)]
    return [marks.handle(handle.key, carried.mean(axis=0), "drag", hollow=handle is CLUMP, body=body)]


def act(scene: Scene, name: str, value: Any) -> Scene | None:
    for handle in (CLUMP, MIDDLE):
        if name == handle.key and (carried := carried_by(handle, scene)).any():
            shift = np.array(handle.check(value)) - scene.points.X[carried].mean(axis=0)
            return shifted(scene, np.outer(carried, shift.round(2)))
    return None


def line_of(fit: Fit) -> Floats:
    assert fit.line is not None
    return fit.line


def mistakes(fit: Fit) -> int:
    return int(fit.confusion().sum() - fit.confusion().trace())


def both_ways(shot: Shot, classifier: Method) -> tuple[Fit, Floats] | NoFit:
    """The fit to all the points, and the line fitted without the clump."""
    fit, clump = fit_two_classes(shot, classifier), carried_by(CLUMP, shot.scene)
    if isinstance(fit, NoFit):
        return fit
    without = shot.remember(("without", classifier), lambda: fit_points(shot.scene.points.where(~clump), classifier))
    if not clump.any() or isinstance(without, NoFit) or without.classes != fit.classes:
        return NoFit("This step needs its clump, and points of both classes besides. Press Reset to bring them back.")
    return fit, line_of(without)


def regression(shot: Shot) -> Slide | NoFit:
    fit = fit_two_classes(shot, SQUARES)
    if isinstance(fit, NoFit):
        return fit
    line, drawn = line_of(fit), []
    what = "the clump" if carried_by(CLUMP, shot.scene).any() else "a point"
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
        board(shot, fit, marks=[*drawn, *grip(CLUMP, shot.scene)], description="Dashes mark the outputs −1 and +1."),
        [
            text(
                f"Give {chip(fit.classes[0])} the target $‹t› = -1$ and {chip(fit.classes[1])} $‹t› = +1$, and regress."
            ),
            formula(r"\min\ \textstyle\sum_n (‹y›_n - ‹t›_n)^2", f"‹y› = {weighted_sum(line, ['x_1', 'x_2'])}"),
            text("The boundary is $‹y› = 0$. But the fit wants every point **on** its own dashed line."),
            stats({"Mistakes": str(mistakes(fit))}),
            task(f"**Drag {what} deep into its own side.** Should a classifier care?"),
        ],
    )


def too_correct(shot: Shot) -> Slide | NoFit:
    boards, swings, dashes = [], [], {}
    for classifier in (SQUARES, LOGISTIC):
        fits = both_ways(shot, classifier)
        if isinstance(fits, NoFit):
            return fits
        fit, before = fits
        dashes[classifier] = before
        swings.append(angle_between(before, line_of(fit)))
        drawn = [marks.line(before, colour="muted", dashed=True, width=2), *grip(CLUMP, shot.scene)]
        title = f"{classifier.name}: {mistakes(fit)} wrong"
        boards.append(board(shot, fit, classifier.key, title=title, marks=drawn, shaded=False, named_axes=False))
    X, targets = signed_training(shot.scene)
    clump = carried_by(CLUMP, shot.scene)[~shot.scene.points.held_out]
    if not (targets * score(dashes[SQUARES], X))[clump].min(initial=np.inf) > 0:
        verdict = "Some of the clump is on the wrong side of least squares' dashes: a fair reason to move."
    elif swings[0] > swings[1] + 5:
        verdict = "The clump was already on its right side, yet least squares swings. It is **too correct**."
    else:
        amount = "hardly more" if swings[0] > swings[1] else "no more"
        verdict = f"Here least squares swings {amount} than logistic. Try far out on its own side, and off-centre."
    return Slide(
        row(*boards),
        [
            task("**Drag the clump** in and out. The dashes are each method's line without it."),
            stats(
                {
                    f"{name} swings": "–" if np.isnan(swing) else f"{fixed(round(swing, 4), 0)}°"
                    for name, swing in zip(("Least squares", "Logistic"), swings, strict=True)
                }
            ),
            text(verdict),
        ],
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
    old, old_error = residual_plot(shot, "Fitted without the clump", before, reach)
    new, new_error = residual_plot(shot, "Fitted to all", line_of(fit), reach)
    drawn = [marks.line(before, colour="muted", dashed=True, width=2), *grip(CLUMP, shot.scene)]
    y, t = outputs[worst], targets[worst]
    cost = rf"({tex_figure(y)} {'-' if t > 0 else '+'} 1)^2 = {tex_figure((y - t) ** 2)}"
    return Slide(
        column(board(shot, fit, marks=drawn, named_axes=False), row(old, new, grow=1.5)),
        [
            text("Two plots show the fit from the side. Each stick is a residual, and costs its length squared."),
            text("**Red sticks overshoot:** those points are classified correctly, and still pay."),
            text(f"Under the first line, the costliest point is {'correct' if t * y > 0 else 'wrong'}, and pays"),
            formula(f"(‹y› - ‹t›)^2 = {cost}"),
            stats({"Total, first line": figure(old_error), "Total, second line": figure(new_error)}),
            text("Least squares takes the lower total, whatever that does to the boundary."),
        ],
    )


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
    handle = grip(MIDDLE, shot.scene)
    return Slide(
        pair(
            *(
                board(shot, fit, fit.method.key, title=name, marks=handle, shaded=False, named_axes=False)
                for name, fit in fits.items()
            )
        ),
        [
            text("With more classes, regress one output for each on targets of 1 and 0. The largest output wins."),
            table(["Recall", "Least squares", "Softmax"], [[chip(k), *map(percent, both)] for k, *both in recalls]),
            masking_verdict(squares),
            task(f"**Drag {chip(1)}** in and out of line with the others. Both methods draw only straight lines.")
            if handle
            else None,
        ],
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
    profile = score_profile(outputs, fit.classes, "Each class's output along the arrow", "output")
    drawn = [marks.arrow(ends[0], ends[1], width=1.5), *grip(MIDDLE, shot.scene)]
    flattest = int(np.ptp(outputs, axis=0).argmin())
    start, end = (fixed(y) for y in outputs[:, flattest].round(12))
    share = percent(float(np.mean(labels == fit.classes[flattest])))
    return Slide(
        column(board(shot, fit, marks=drawn, named_axes=False), profile),
        [
            text("A class in the middle needs an output that goes 0, 1, 0. No straight line can, so it lies flat."),
            text(
                f"Along the arrow, {chip(fit.classes[flattest])} has the flattest output, from {start} to {end}. "
                f"Halfway it equals that class's share of the points, {share}."
            ),
            masking_verdict(fit),
        ],
    )


LESSON = Lesson(
    number=2,
    route="least-squares",
    name="Least squares",
    question="Why not just regress?",
    family="Discriminant",
    steps=[
        Step(
            "Treat the labels as numbers", partial(with_clump, (1.9, -0.7), (-4.5, 4.5, -4.0, 4.0)), regression, SQUARES
        ),
        Step(
            "Points that are too correct",
            partial(with_clump, (3.0, -7.5), (-3.6, 4.6, -9.0, 3.0)),
            too_correct,
            SQUARES,
        ),
        Step(
            "The residuals show why",
            partial(with_clump, (11.0, 0.0), (-3.0, 13.0, -2.8, 2.8), 90.0, 0.95),
            residuals,
            SQUARES,
        ),
        Step("Three classes in a row", partial(three_in_a_row, 50.0, (-4.0, 4.0, -3.6, 4.0)), masking, SQUARES),
        Step("Why the middle one vanishes", partial(three_in_a_row, 0.0, (-4.6, 4.6, -2.0, 2.0)), flat_output, SQUARES),
    ],
    takeaway="Squared error asks for outputs near the targets, not for right answers. "
    "Distant points therefore drag the boundary, and a middle class can vanish.",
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

"""Lesson 3: the perceptron's update, its mistake bound, and what to do when it never stops."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.drawings.gap import bound_of, edges_of, efforts, gap_of, with_gap
from linclass_app.course.drawings.graphs import pair
from linclass_app.course.drawings.learning import bound_plot, mistakes_plot
from linclass_app.course.kit import at_top, cloud, fit_two_classes, prepared, signed_training, task
from linclass_app.course.lesson import Lesson, Slide, Step
from linclass_app.fitting import Fit, NoFit, fit_points
from linclass_app.panels.status import ending
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.settings import Ladder, Number, Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, button, column, control, formula, row, stats, text
from linclass_app.stage.fields import weights_field
from linclass_app.stage.markup import chip, count, figure, swatch, tex_figure
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats
from linclass_core.shared.status import Status
from linclass_core.theory.hyperplane import score
from pages.steps import your_turn

PERCEPTRON = method("perceptron")
REPLAYED = PERCEPTRON.changed(max_epochs=100)
ORIGIN = np.zeros(2)
MID_RUN = NoFit("This step stops the perceptron at a chosen update. Open it in the Playground for the whole run.")

UPDATE = Number("update", "Update", "How many updates have been made.", 1, 1, 100, 1)
GAP = Ladder("gap", "Gap", "The empty band between the classes, along x₁.", 1.0, (0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0))
EPOCHS = Ladder("epochs", "Epoch limit", "The most passes over the points.", 20, (5, 10, 20, 50, 100, 200, 500))
STRAY = Vector("stray", "The stray", "One more point of the first class.", (1.35, 0.2))


def few_points(update: int) -> Scene:
    first, second = (
        cloud((-1.1, -1.1), 7, (2, 0.6), tilt=-35, seed=3710),
        cloud((1, 1.4), 7, (2, 0.6), tilt=-35, seed=3711),
    )
    return prepared([first, second], PERCEPTRON, (-4.5, 4.7, -4.0, 4.5), update=update)


def corridor(gap: float) -> Scene:
    """Two points of each class stand at the edge of the gap, so that no tilt makes it wider."""
    random, sides = np.random.RandomState(6), []
    for k, side in enumerate((-1, 1)):
        depths = [0, 0, *random.uniform(0.15, 1.6, 13).round(2)]
        heights = [-1.9 + 0.6 * k, 1.5 + 0.5 * k, *random.uniform(-2.2, 2.2, 13).round(2)]
        sides.append(np.column_stack([1 + side * (gap / 2 + np.array(depths)), heights]))
    return prepared(sides, PERCEPTRON, (-1.8, 3.8, -2.5, 2.8))


def overlapping() -> Scene:
    clouds = [cloud(at, 20, (1.3, 0.8), tilt=-35, seed=8 + k) for k, at in enumerate([(-0.2, -0.4), (1.5, 1.4)])]
    return prepared(clouds, PERCEPTRON.changed(variant="pocket"), (-3.5, 4.5, -2.5, 3.4), update=92)


def act(scene: Scene, name: str, value: Any) -> Scene | None:
    if name != GAP.key or len(scene.points.training_classes) != 2:
        return None
    return scene if value == gap_of(scene) else with_gap(scene, GAP.check(value))


def chosen_update(shot: Shot, fit: Fit) -> tuple[int, Block]:
    """The update that the visitor has wound to, and the controls that wind."""
    last = min(fit.estimator.n_updates_, int(UPDATE.high))
    k = min(shot.knob(UPDATE), last)
    back = button("Back", UPDATE.key, k - 1, disabled=k == 1)
    onward = button("Next update", UPDATE.key, k + 1, disabled=k == last)
    return k, column(control(replace(UPDATE, high=last), k), row(back, onward, style="inline"))


def board_at(shot: Shot, weights: Floats, drawn: list[Spec], name: str = "board", title: str = "") -> Block:
    points = shot.scene.points
    wrong = np.array(points.training_classes)[(score(weights, points.X) > 0).astype(int)] != points.labels
    field, words = weights_field(weights, points.training_classes), f"The line gets {wrong.sum()} wrong."
    return board(
        shot, None, name, title=title, field=field, marks=drawn, wrong=wrong, named_axes=False, description=words
    )


def halo(place: Floats) -> Spec:
    return marks.dots(place, 17, colour="good", opacity=0.35, above=False)


def triple(weights: Floats) -> str:
    return r"\begin{pmatrix}" + r"\\".join(tex_figure(round(part, 9)) for part in weights) + r"\end{pmatrix}"


def addition(shot: Shot) -> Slide | NoFit:
    fit = fit_two_classes(shot, REPLAYED)
    if isinstance(fit, NoFit):
        return fit
    (k, winder), trace = chosen_update(shot, fit), fit.estimator.trace_
    old, new = trace.previous[k, 0], trace.weights[k, 0]
    x, t = (values[trace.points[k]] for values in signed_training(shot.scene))
    drawn = [
        halo(x),
        marks.line(old, colour="muted", dashed=True, width=2),
        marks.arrow(ORIGIN, x, colour="good", width=1.5, dashed=True),
        marks.label(x, "x", offset=(0, -26), colour="good"),
        marks.arrow(ORIGIN, old[1:], "old ‹w›", colour="muted", width=3),
        marks.arrow(old[1:], new[1:], colour="good", width=3.5),
        marks.label((old[1:] + new[1:]) / 2, "+ x" if t > 0 else "− x", offset=(14, -14), colour="good"),
        marks.arrow(ORIGIN, new[1:], "new ‹w›", colour="accent", width=4),
    ]
    effect = "moves the line from dashed to solid" if old[1:].any() else "draws a line where there was none"
    done = k == fit.estimator.n_updates_ and fit.estimator.status_ is Status.CONVERGED
    return Slide(
        board_at(shot, new, drawn, title=f"Update {k} {effect}"),
        [
            text(
                "Start at $‹w› = 0$ and visit the points in turn. "
                "At each mistake, $‹t›\\,‹y› \\le 0$, add $‹t›\\,x$ to $‹w›$."
            ),
            winder,
            text(f"The point $x$ is {chip(fit.classes[int(t > 0)])}, so $‹t› = {t:+.0f}$. With the bias on top:"),
            formula(f"{triple(old)} {'+' if t > 0 else '-'} {triple(np.array([1, *x]))} = {triple(new)}"),
            text("Every point is now right, so it stops.", "good") if done else None,
        ],
    )


def setback(shot: Shot) -> Slide | NoFit:
    fit = fit_two_classes(shot, REPLAYED)
    if isinstance(fit, NoFit):
        return fit
    (k, winder), trace = chosen_update(shot, fit), fit.estimator.trace_
    x, t = (values[trace.points[k]] for values in signed_training(shot.scene))
    before, after = trace.mistakes[k - 1 : k + 1]
    boards = (
        board_at(shot, trace.weights[i, 0], [halo(x)], name, f"{name}: {count(trace.mistakes[i], 'mistake')}")
        for name, i in (("Before", k - 1), ("After", k))
    )
    change = marks.arrow((k - 1, before), (k, after), colour="bad" if after > before else "good", width=4)
    shown = slice(int(UPDATE.high) + 1)
    others = (
        "Look for an update that raises them."
        if np.diff(trace.mistakes[shown]).max() > 0
        else "No update here raises them."
    )
    old, new = (tex_figure(t * float(score(trace.weights[i, 0], x))) for i in (k - 1, k))
    return Slide(
        column(row(*boards, grow=2), mistakes_plot("history", trace.steps[shown], trace.mistakes[shown], [change])),
        [
            text("An update looks at one point only, the one in green. That point's $‹t›\\,‹y›$ always rises."),
            formula(rf"‹t›\,‹y›:\quad {old} \ \to\ {new}"),
            winder,
            text(f"But the mistakes **rose** from {before} to {after}. Other points paid for it.", "warning")
            if after > before
            else text(f"This time the mistakes went from {before} to {after}. {others}"),
        ],
    )


def gap_band(scene: Scene) -> list[Spec]:
    (left, right), (bottom, top) = edges_of(scene), scene.frame[2:]
    corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
    band = marks.path(corners, closed=True, colour="accent", fill=0.18, width=0)
    return (
        [band, marks.label(((left + right) / 2, top), "gap", offset=(0, 12), colour="accent")] if left < right else []
    )


def shrinking(shot: Shot) -> Slide | NoFit:
    fit = fit_two_classes(shot, PERCEPTRON)
    if isinstance(fit, NoFit):
        return fit
    bound = shot.remember("bound", lambda: bound_of(fit.points), "Finding the margin")
    gap = gap_of(shot.scene)
    if isinstance(bound, NoFit):
        order = "**Open a gap** with the slider, or press Reset." if gap <= 0 else "**Press Reset** for fewer points."
        words = [task(order), control(GAP, gap), text(bound.reason, "warning")]
        return Slide(pair(board(shot, fit), bound_plot(None, [])), words)
    updates = fit.estimator.n_updates_
    others = shot.when_at_rest("efforts", lambda: efforts(shot.scene, PERCEPTRON, GAP.stops), "Trying other gaps") or []
    fraction = rf"\left(\dfrac{{{tex_figure(bound.radius)}}}{{{tex_figure(bound.margin)}}}\right)^2"
    return Slide(
        pair(
            board(shot, fit, marks=gap_band(shot.scene), named_axes=False),
            bound_plot((bound.radius / bound.margin, updates), others),
        ),
        [
            task(f"**{'Narrow' if gap > GAP.stops[0] else 'Widen'} the gap**, and watch the purple dot."),
            control(GAP, gap),
            text("If the vectors $(1, x_1, x_2)$ are at most $R$ long, and separable with margin $\\gamma$, then"),
            formula(rf"\text{{updates}} \le \left(\dfrac R\gamma\right)^2 = {fraction}"),
            stats({"Updates": f"{updates:,}", "The bound": figure(bound.bound)}),
            text(*ending(shot, fit)),
            text("Grey dots: the same points at the slider's other gaps.", "muted") if others else None,
        ],
    )


def with_limit(shot: Shot) -> Method:
    return PERCEPTRON.changed(max_epochs=shot.knob(EPOCHS))


def slow_or_never(shot: Shot) -> Slide | NoFit:
    limited, stray, points = with_limit(shot), shot.knob(STRAY), shot.scene.points
    fit = fit_two_classes(shot, limited)
    if isinstance(fit, NoFit):
        return fit
    extra: tuple[list[Any], ...] = ([stray], [fit.classes[0]], [False], [0])
    more = Points.of(*(np.concatenate([old, new]) for old, new in zip(points.columns, extra, strict=True)))
    spoilt = shot.remember(("stray", limited, stray), lambda: fit_points(more, limited))
    if isinstance(spoilt, NoFit):
        return spoilt
    plots, verdicts = [], []
    for name, run in (("Without the stray", fit), ("With the stray", spoilt)):
        trace, (verdict, style) = run.estimator.trace_, ending(shot, run)
        end = marks.dots((trace.steps[-1], trace.mistakes[-1]), 6, colour="good" if style == "good" else "bad")
        plots.append(mistakes_plot(name, trace.steps, trace.mistakes, [end], name))
        verdicts.append(text(f"**{name}.** {verdict}", style))
    first = "Now" if at_top(EPOCHS, shot.knob(EPOCHS)) else "**Raise the limit**, then"
    drawn = [marks.handle(STRAY.key, stray, "stray", hollow=True), marks.markers(stray, fit.classes[:1])]
    return Slide(
        pair(
            board(shot, fit, marks=drawn, title="The line without the stray", named_axes=False, grow=1.3),
            column(*plots, grow=1),
        ),
        [
            text("Two runs, one point apart. Until a run stops, its curve cannot tell you whether it will."),
            task(f"{first} **drag the stray** across the gap."),
            control(EPOCHS, shot.knob(EPOCHS)),
            *verdicts,
            text("A separate, exact test decides what is separable.", "muted"),
        ],
    )


def pocket(shot: Shot) -> Slide | NoFit:
    fit = fit_two_classes(shot, REPLAYED)
    if isinstance(fit, NoFit):
        return fit
    (k, winder), trace = chosen_update(shot, fit), fit.estimator.trace_
    steps, mistakes = trace.steps[: int(UPDATE.high) + 1], trace.mistakes[: int(UPDATE.high) + 1]
    best = int(mistakes[: k + 1].argmin())
    record = np.column_stack([steps.repeat(2)[1:], np.minimum.accumulate(mistakes).repeat(2)[:-1]])[: 2 * k + 1]
    over = [marks.path(record, width=3.5), marks.dots(record[-1], 5), marks.dots((k, mistakes[k]), 6, colour="series1")]
    latest = marks.line(trace.weights[k, 0], colour="series1", dashed=True, width=2.5)
    top = board_at(
        shot, trace.weights[best, 0], [latest], title=f"{swatch(0)} In the pocket \N{EM SPACE} {swatch(1)} Latest"
    )
    return Slide(
        column(top | {"grow": 2}, mistakes_plot("history", steps, mistakes, over)),
        [
            text(
                "When classes overlap, the line jumps about for ever. So keep the best weights so far in a **pocket**."
            ),
            winder,
            stats(
                {f"{swatch(0)} Pocket's mistakes": str(mistakes[best]), f"{swatch(1)} Latest line's": str(mistakes[k])}
            ),
            text(f"The pocket holds the weights from {f'update {best}' if best else 'the start'}."),
        ],
    )


LESSON = Lesson(
    number=3,
    route="perceptron",
    name="Perceptron",
    question="Will it ever stop?",
    family="Discriminant",
    steps=[
        Step("An update adds two vectors", partial(few_points, 3), addition, MID_RUN),
        Step("An update can do harm", partial(few_points, 2), setback, MID_RUN),
        Step("Shrink the gap", partial(corridor, 1.0), shrinking, PERCEPTRON),
        Step("Slow, or never?", partial(corridor, 0.1), slow_or_never, with_limit),
        Step("The pocket", overlapping, pocket, MID_RUN),
    ],
    takeaway="The perceptron stops if, and only if, a line separates the classes. "
    "A narrow gap can make that slow; with no gap, use the pocket.",
    derivation=r"""
Write $\phi = (1, x_1, x_2)$, so that $‹w+›$ includes the bias. Suppose that some $u$ of length 1 has
$‹t›\, u^\top \phi \ge \gamma > 0$ for every point, and that $\lVert \phi \rVert \le R$. Start at $‹w+› = 0$.

**$‹w+›$ lines up with $u$.** An update adds $‹t›\, u^\top \phi \ge \gamma$ to $u^\top ‹w+›$. After $k$ updates,
$u^\top ‹w+› \ge k \gamma$.

**$‹w+›$ grows slowly.** An update happens only where $‹t›\, ‹w+›^\top \phi \le 0$, so
$\lVert ‹w+› + ‹t› \phi \rVert^2 \le \lVert ‹w+› \rVert^2 + R^2$. After $k$ updates,
$\lVert ‹w+› \rVert \le \sqrt k\, R$.

Together, $k \gamma \le u^\top ‹w+› \le \lVert ‹w+› \rVert \le \sqrt k\, R$, and so $k \le (R / \gamma)^2$.
""",
    act=act,
    check=your_turn.PERCEPTRON,
)

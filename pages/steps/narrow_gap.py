"""The perceptron between two classes that nearly touch: its bound, and a slow run beside one that never stops."""

from functools import partial
from typing import Any

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.drawings.gap import bound_of, edges_of, efforts, gap_of, with_gap
from linclass_app.course.drawings.graphs import pair
from linclass_app.course.drawings.learning import bound_plot, mistakes_plot
from linclass_app.course.kit import at_top, fit_two_classes, prepared, task
from linclass_app.course.lesson import Goal, Guess, Slide, Step, result
from linclass_app.fitting import Fit, NoFit, fit_points
from linclass_app.panels.status import ending
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.settings import Ladder, Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Spec, column, control, formula, stats, text
from linclass_app.stage.markup import figure, tex_figure
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core.shared.status import Status

PERCEPTRON = method("perceptron")
MANY_UPDATES = 100

GAP = Ladder("gap", "Gap", "The empty band between the classes, along x₁.", 1.0, (0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0))
EPOCHS = Ladder("epochs", "Epoch limit", "The most passes over the points.", 20, (5, 10, 20, 50, 100, 200, 500))
STRAY = Vector("stray", "The extra point", "One more point of the first class.", (1.35, 0.2))


def corridor(gap: float) -> Scene:
    """Two points of each class stand at the edge of the gap, so that no tilt makes it wider."""
    random, sides = np.random.RandomState(6), []
    for k, side in enumerate((-1, 1)):
        depths = [0, 0, *random.uniform(0.15, 1.6, 13).round(2)]
        heights = [-1.9 + 0.6 * k, 1.5 + 0.5 * k, *random.uniform(-2.2, 2.2, 13).round(2)]
        sides.append(np.column_stack([1 + side * (gap / 2 + np.array(depths)), heights]))
    return prepared(sides, PERCEPTRON, (-1.8, 3.8, -2.5, 2.8))


def act(scene: Scene, name: str, value: Any) -> Scene | None:
    if name != GAP.key or len(scene.points.training_classes) != 2:
        return None
    return scene if value == gap_of(scene) else with_gap(scene, GAP.check(value))


def gap_band(scene: Scene) -> list[Spec]:
    (left, right), (bottom, top) = edges_of(scene), scene.frame[2:]
    if left >= right:
        return []
    corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
    band = marks.path(corners, closed=True, colour="accent", fill=0.18, width=0)
    return [band, marks.label(((left + right) / 2, top), "gap", offset=(0, 12), colour="accent")]


def shrinking(shot: Shot) -> Slide | NoFit:
    fit = fit_two_classes(shot, PERCEPTRON)
    if isinstance(fit, NoFit):
        return fit
    bound = shot.remember("bound", lambda: bound_of(fit.points), "Finding the margin")
    gap = gap_of(shot.scene)
    if isinstance(bound, NoFit):
        order = "**Open a gap** with the slider, or press Reset." if gap <= 0 else "**Press Reset** for fewer points."
        words = [task(order), control(GAP, gap), text(bound.reason, "warning")]
        return Slide(pair(board(shot, fit), bound_plot(None, [])), words, guess_applies=False)
    updates = fit.estimator.n_updates_
    others = shot.when_at_rest("efforts", lambda: efforts(shot.scene, PERCEPTRON, GAP.stops), "Trying other gaps") or []
    fraction = rf"\left(\dfrac{{{tex_figure(bound.radius)}}}{{{tex_figure(bound.margin)}}}\right)^2"
    graph = bound_plot((bound.radius / bound.margin, updates), others)
    return Slide(
        pair(board(shot, fit, marks=gap_band(shot.scene), named_axes=False), result(graph) | {"grow": 1}),
        [
            text("The perceptron [[?converges]] when a whole pass over the points, an [[?epoch]], has no mistake."),
            task(f"**Move the slider** until the number of updates is more than {MANY_UPDATES}."),
            control(GAP, gap),
            text(*ending(shot, fit)),
            result(
                text("Say that each $(1, x_1, x_2)$ is at most $R$ long, and their best [[?margin]] is $\\gamma$."),
                formula(rf"\text{{updates}} \le \left(\dfrac R\gamma\right)^2 = {fraction}"),
                stats({"Updates": f"{updates:,}", "The bound": figure(bound.bound)}),
                text("The purple dot is this gap. Grey dots are other gaps.", "muted") if others else None,
            ),
        ],
        is_met=updates > MANY_UPDATES,
    )


def with_limit(shot: Shot) -> Method:
    return PERCEPTRON.changed(max_epochs=shot.knob(EPOCHS))


def has_stopped(run: Fit) -> bool:
    return run.estimator.status_ is Status.CONVERGED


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
    left = {"Mistakes without it": fit, "With it": spoilt}
    figures = {name: str(run.estimator.trace_.mistakes[-1]) for name, run in left.items()}
    for name, run in (("Without the extra point", fit), ("With the extra point", spoilt)):
        trace, (verdict, style) = run.estimator.trace_, ending(shot, run)
        end = marks.dots((trace.steps[-1], trace.mistakes[-1]), 6, colour="good" if style == "good" else "bad")
        plots.append(mistakes_plot(name, trace.steps, trace.mistakes, [end], name))
        verdicts.append(text(f"**{name}.** {verdict}", style))
    first = "Now" if at_top(EPOCHS, shot.knob(EPOCHS)) else "**Raise the limit**, and"
    drawn = [marks.handle(STRAY.key, stray, "extra", hollow=True), marks.markers(stray, fit.classes[:1])]
    return Slide(
        pair(
            board(shot, fit, marks=drawn, title="Line without the extra point", named_axes=False, grow=1.3),
            column(*plots, grow=1),
        ),
        [
            text("Two runs differ by one extra point. Each stops at a limit of [[?epochs]]."),
            task(f"{first} **drag the extra point**, until both runs end with 0 mistakes."),
            column(control(EPOCHS, shot.knob(EPOCHS)), stats(figures)),
            result(*verdicts, text("A curve cannot show if a run will ever stop.", "muted")),
        ],
        is_met=has_stopped(fit) and has_stopped(spoilt),
    )


def next_move(shot: Shot) -> str:
    fit = fit_two_classes(shot, with_limit(shot))
    if isinstance(fit, Fit) and not has_stopped(fit) and not at_top(EPOCHS, shot.knob(EPOCHS)):
        return "Even the run without the extra point has not finished. Give it more epochs."
    return "A run can stop only if a line separates its classes. Put the extra point among the points of its own class."


BOUND = Step(
    "A narrow gap takes longer",
    partial(corridor, 1.0),
    shrinking,
    PERCEPTRON,
    guess=Guess(
        "If the gap is made much narrower, how many updates can the perceptron need?",
        {
            "Fewer": "Few lines fit in a narrow gap, so they are hard to find.",
            "About the same number": "A narrow gap is easy to jump over.",
            "Many more": "",
        },
        right="Many more",
    ),
    goal=Goal("Try the gaps at the left end of the slider.", {GAP.key: 0.05}),
    tools=(),
)
SLOW_OR_NEVER = Step(
    "Slow, or never?",
    partial(corridor, 0.1),
    slow_or_never,
    with_limit,
    goal=Goal(next_move, {EPOCHS.key: 200, STRAY.key: (0.0, 0.2)}),
    tools=(),
)

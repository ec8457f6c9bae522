"""The perceptron's update, its mistake bound, and what to do when it never stops."""

from dataclasses import replace
from functools import partial

import numpy as np

from linclass_app.course.drawings.learning import mistakes_plot
from linclass_app.course.kit import cloud, fit_two_classes, prepared, signed_training, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.fitting import Fit, NoFit
from linclass_app.scene.model import Scene
from linclass_app.settings import Number
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, button, column, control, formula, row, stats, text
from linclass_app.stage.fields import weights_field
from linclass_app.stage.markup import chip, count, swatch, tex_figure
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats
from linclass_core.theory.hyperplane import score
from pages.steps import narrow_gap, your_turn
from pages.steps.narrow_gap import PERCEPTRON, has_stopped

REPLAYED = PERCEPTRON.changed(max_epochs=100)
ORIGIN = np.zeros(2)
MID_RUN = NoFit("This step stops the perceptron at a chosen update. Open it in the Playground for the whole run.")

UPDATE = Number("update", "Update", "How many updates have been made.", 1, 1, 100, 1)


def few_points(update: int) -> Scene:
    first, second = (
        cloud((-1.1, -1.1), 7, (2, 0.6), tilt=-35, seed=3710),
        cloud((1, 1.4), 7, (2, 0.6), tilt=-35, seed=3711),
    )
    return prepared([first, second], PERCEPTRON, (-4.5, 4.7, -4.0, 4.5), update=update)


def overlapping() -> Scene:
    clouds = [cloud(at, 20, (1.3, 0.8), tilt=-35, seed=8 + k) for k, at in enumerate([(-0.2, -0.4), (1.5, 1.4)])]
    return prepared(clouds, PERCEPTRON.changed(variant="pocket"), (-3.5, 4.5, -2.5, 3.4), update=92)


def chosen_update(shot: Shot, fit: Fit) -> tuple[int, Block]:
    """The update that the visitor has chosen, and the controls that choose it."""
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
    (k, chooser), trace = chosen_update(shot, fit), fit.estimator.trace_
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
    done = k == fit.estimator.n_updates_ and has_stopped(fit)
    negative, positive = map(chip, fit.classes)
    return Slide(
        board_at(shot, new, drawn, title=f"Update {k} {effect}"),
        [
            text(
                "The [[?perceptron]] visits the points in turn. At a mistake "
                "$x$, in green, it changes its [[?weights]] $‹w›$. That is an [[?update]]."
            ),
            task(f"**Find an update** at a point of {negative}, and watch the green arrow."),
            chooser,
            result(
                text(f"It adds $‹t›\\,x$, where the [[?target]] $‹t›$ is $+1$ for {positive} and $-1$ for {negative}."),
                text(
                    f"Here $x$ is {chip(fit.classes[int(t > 0)])}, so $‹t› = {t:+.0f}$. The top row is the [[?bias]]:"
                ),
                formula(f"{triple(old)} {'+' if t > 0 else '-'} {triple(np.array([1, *x]))} = {triple(new)}"),
                text("Every point is now right, so it stops.", "good") if done else None,
            ),
        ],
        is_met=bool(t < 0),
    )


def setback(shot: Shot) -> Slide | NoFit:
    fit = fit_two_classes(shot, REPLAYED)
    if isinstance(fit, NoFit):
        return fit
    (k, chooser), trace = chosen_update(shot, fit), fit.estimator.trace_
    x, t = (values[trace.points[k]] for values in signed_training(shot.scene))
    before, after = trace.mistakes[k - 1 : k + 1]
    boards = (
        board_at(shot, trace.weights[i, 0], [halo(x)], name, f"{name}: {count(trace.mistakes[i], 'mistake')}")
        for name, i in (("Before", k - 1), ("After", k))
    )
    change = marks.arrow((k - 1, before), (k, after), colour="bad" if after > before else "good", width=4)
    shown = slice(k + 1)
    if after > before:
        verdict = text(f"The mistakes **rose** from {before} to {after}: other points became wrong.", "warning")
    else:
        verdict = text(f"This time the mistakes went from {before} to {after}.")
    old, new = (tex_figure(t * float(score(trace.weights[i, 0], x))) for i in (k - 1, k))
    return Slide(
        column(row(*boards, grow=2), mistakes_plot("history", trace.steps[shown], trace.mistakes[shown], [change])),
        [
            text("An update helps only one point, the one in green. The ringed points are the mistakes."),
            task("**Look for an update** that leaves no mistakes."),
            chooser,
            verdict,
            result(
                text("A point is right if its target $‹t›$ times its [[?score]] $‹y›$ is positive."),
                text("An update always raises that product for its own point:"),
                formula(rf"‹t›\,‹y›:\quad {old} \ \to\ {new}"),
            ),
        ],
        is_met=bool(after == 0),
        guess_applies=has_stopped(fit) and bool(np.diff(trace.mistakes).max() > 0),
    )


def pocket(shot: Shot) -> Slide | NoFit:
    fit = fit_two_classes(shot, REPLAYED)
    if isinstance(fit, NoFit):
        return fit
    (k, chooser), trace = chosen_update(shot, fit), fit.estimator.trace_
    steps, mistakes = trace.steps[: int(UPDATE.high) + 1], trace.mistakes[: int(UPDATE.high) + 1]
    best = int(mistakes[: k + 1].argmin())
    record = np.column_stack([steps.repeat(2)[1:], np.minimum.accumulate(mistakes).repeat(2)[:-1]])[: 2 * k + 1]
    over = [marks.path(record, width=3.5), marks.dots(record[-1], 5), marks.dots((k, mistakes[k]), 6, colour="series1")]
    latest = marks.line(trace.weights[k, 0], colour="series1", dashed=True, width=2.5)
    top = board_at(
        shot, trace.weights[best, 0], [latest], title=f"{swatch(0)} In the pocket \N{EM SPACE} {swatch(1)} Latest"
    )
    figures = {f"{swatch(0)} Pocket's mistakes": str(mistakes[best]), f"{swatch(1)} Latest line's": str(mistakes[k])}
    return Slide(
        column(top | {"grow": 2}, mistakes_plot("history", steps, mistakes, over)),
        [
            text(
                "If no line separates the classes, the line never stops. So save the best line so far, in a “pocket”."
            ),
            task("**Find an update** whose line makes the fewest mistakes of all."),
            column(*chooser["children"], stats(figures)),
            result(text(f"The pocket holds the weights from {f'update {best}' if best else 'the start'}.")),
        ],
        is_met=bool(mistakes[k] == mistakes[1:].min()),
    )


LESSON = Lesson(
    number=3,
    route="perceptron",
    name="Perceptron",
    question="Can a line learn from its mistakes?",
    family="Discriminant",
    steps=[
        Step(
            "Each mistake moves the line",
            partial(few_points, 3),
            addition,
            MID_RUN,
            guess=Guess(
                "For one class, an update adds $x$ to $‹w›$. What does it do for the other class?",
                {
                    "It also adds $x$": "That would raise a score that is already too high.",
                    "It subtracts $x$": "That lowers the score of $x$.",
                    "It does nothing": "Then that mistake could stay for ever.",
                },
                right="It subtracts $x$",
            ),
            goal=Goal("Press Next update or Back, and look at the shape of the point in green.", {UPDATE.key: 2}),
            tools=(),
        ),
        Step(
            "An update can add mistakes",
            partial(few_points, 2),
            setback,
            MID_RUN,
            guess=Guess(
                "Some updates add mistakes. Will the perceptron still reach 0 mistakes on these points?",
                {"Yes": "", "No": "It always does, if some line separates the classes."},
                right="Yes",
            ),
            goal=Goal("Press Next update, and follow the curve under the boards.", {UPDATE.key: 4}),
            tools=(),
        ),
        narrow_gap.BOUND,
        narrow_gap.SLOW_OR_NEVER,
        Step(
            "Keep the best line",
            overlapping,
            pocket,
            MID_RUN,
            goal=Goal("Move the slider until the purple dot is at the lowest place on the curve.", {UPDATE.key: 13}),
            tools=(),
        ),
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
    act=narrow_gap.act,
    check=your_turn.PERCEPTRON,
)

"""Five losses, against the margin and over the weights.

The line passes through the origin, so that all its weights fit in one plane.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.drawings.graphs import pair
from linclass_app.course.drawings.landscapes import LOSSES, Problem, W, landscape, plateaus, points_board, turning_plot
from linclass_app.course.kit import ONE_FEATURE, cloud, fit_two_classes, prepared, signed_training, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.fitting import NoFit
from linclass_app.limits import MAX_COORDINATE
from linclass_app.scene.model import Scene
from linclass_app.settings import Number
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, button, column, control, formula, grid, row, stats, table, text
from linclass_app.stage.markup import chip, figure, fixed, tex_figure
from linclass_app.stage.plots import plot
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats
from linclass_core.theory import losses
from linclass_core.theory.landscape import descent_path, log_loss_terms
from pages.steps import your_turn

DESCENT_STEPS = 40
BY_HAND = NoFit("The line in this step is set by hand, and no classifier fits it.")
MOST_ARROWS = 30
FEW_MISTAKES = 2
SMALL_HINGE = 0.1

RATE = Number("rate", "Step size η", "What every arrow is multiplied by.", 0.6, 0.1, 1.0, 0.05)


def two_clouds(w: tuple[float, float]) -> Scene:
    clouds = [cloud(side * np.array([1.0, 0.75]), 10, (0.95, 0.6), tilt=-50, seed=9 + side) for side in (-1, 1)]
    return prepared(clouds, method("logistic"), (-3.3, 3.3, -3.0, 3.0), w=w)


def five_points() -> Scene:
    classes = [(-2.2, 0.6), (0.2, -1.9)], [(2.3, -0.5), (0.6, 2.0), (-1.2, 1.5)]
    return prepared(classes, method("logistic"), (-3.8, 3.8, -3.2, 3.4), w=(-0.7, -0.5))


def on_two_classes(draw: Callable[[Problem], Slide]) -> Callable[[Shot], Slide | NoFit]:
    def guarded(shot: Shot) -> Slide | NoFit:
        if shot.scene.one_feature:
            return ONE_FEATURE
        if isinstance(refusal := fit_two_classes(shot, method("least_squares")), NoFit):
            return refusal
        X, targets = signed_training(shot.scene)
        return draw(Problem(shot, targets[:, None] * X, np.array(shot.knob(W))))

    return guarded


def with_board(problem: Problem, plots: Iterable[Block]) -> Block:
    return grid(points_board(problem, named_axes=False), *plots, columns=3) | {"style": "six"}


def margin_plot(problem: Problem, name: str, top: float, axes: tuple[str, str]) -> Block:
    """A loss against the margin, with each point on its curve."""
    loss, margins = LOSSES[name][0], problem.margins
    reach = max(3.5, 1.08 * float(np.abs(margins).max()))
    across = np.sort([*np.linspace(-reach, reach, 81), 0, 1e-9, 1])
    top = max(top, 1.08 * float(loss(margins).max()))
    drawn = [
        marks.path([(-reach, -top), (0, -top), (0, top), (-reach, top)], colour="bad", fill=0.08, width=0),
        marks.path(np.column_stack([across, loss(across)]), colour="accent", width=3),
        marks.markers(np.column_stack([margins, loss(margins)]), problem.shot.scene.points.training[1]),
    ]
    words = f"The {name} loss against the margin, with the points on it. Its mean is {figure(loss(margins).mean())}."
    return plot(name, (-reach, reach, -0.08 * top, top), words, title=f"{name} loss", axes=axes, marks=drawn)


def counting(problem: Problem) -> Slide:
    curve = margin_plot(problem, "0–1", 1.3, ("margin m", "loss"))
    _, reach, _, top = curve["frame"]
    added = [
        marks.label((-reach / 2, 0.92 * top), "wrong", colour="bad", offset=(0, 0)),
        marks.label((reach / 2, 0.92 * top), "right", colour="good", offset=(0, 0)),
    ]
    curve |= {"marks": [*curve["marks"], *added]}
    negative, positive = map(chip, problem.shot.scene.points.training_classes)
    return Slide(
        pair(points_board(problem), curve),
        [
            text(
                "How bad is a spam filter? Give each mistake a cost of 1: the **0–1 [[?loss]]**. "
                "A point's [[?margin|margin of a point]] $m$ is above 0 if the point is right."
            ),
            task(f"The arrow $‹w›$ holds the [[?weights]]. **Turn it** until at most {FEW_MISTAKES} points are wrong."),
            stats({"Mistakes": f"{problem.mistakes(problem.w)} of {len(problem.signed):,}"}),
            result(
                text("The margins change smoothly, but the count only jumps."),
                text(f"The [[?target]] $‹t›$ is $+1$ for {positive} and $-1$ for {negative}. With no [[?bias]],"),
                formula(r"m = ‹t› \times \text{score} = ‹t›\, ‹w›^\top x"),
            ),
        ],
        is_met=problem.mistakes(problem.w) <= FEW_MISTAKES,
    )


def where_to_point(shot: Shot) -> str:
    X, targets = signed_training(shot.scene)
    advice = f"Drag the tip of the arrow towards the middle of {chip(shot.scene.points.training_classes[-1])}."
    if losses.zero_one(targets * (X @ shot.knob(W))).mean() > 0.5:
        return f"Most points are wrong, so ‹w› points the wrong way. {advice}"
    return advice


def five_curves(problem: Problem) -> Slide:
    curves = (margin_plot(problem, name, 4.0, ("margin m", "")) for name in LOSSES)
    rows = [[name, f"${tex}$", fixed(loss(problem.margins).mean())] for name, (loss, tex) in LOSSES.items()]
    return Slide(
        with_board(problem, curves),
        [
            text("Four other losses also measure **how** wrong a point is."),
            task("**Turn ‹w›** until few points are wrong."),
            task(f"**Make it longer,** until the mean [[?hinge loss]] is below {SMALL_HINGE}."),
            table(["Loss", "Of one point", "Mean"], rows),
            result(text("Only the squared loss rises again for points that are right by a large margin.")),
        ],
        is_met=bool(losses.hinge(problem.margins).mean() < SMALL_HINGE),
    )


def flat(problem: Problem) -> Slide:
    fewest = round(len(problem.signed) * float(plateaus(problem)[1].min()))
    plane = landscape(problem, "0–1", "Mistakes for every ‹w›", [], ("‹w›₁", "‹w›₂"))
    here = problem.mistakes(problem.w)
    return Slide(
        column(row(points_board(problem), plane, grow=1.8), turning_plot(problem)),
        [
            text("Lines cut the plot of every $‹w›$ into wedges. More purple means fewer mistakes."),
            task("**Drag ‹w›** into the wedge with the fewest mistakes."),
            stats({"Mistakes here": str(here), "In the best wedge": str(min(fewest, here))}),
            result(
                text(
                    "The count changes only at the lines. Its slope, the [[?gradient]] $\\nabla$, gives no direction:"
                ),
                formula(r"\nabla_‹w›\, \text{mistakes} = 0 \quad \text{inside every wedge}"),
            ),
        ],
        is_met=here <= fewest,
    )


def downhill(problem: Problem) -> Slide:
    plots, rows, ends = [], [], {}
    for name, (loss, _) in LOSSES.items():
        path = descent_path(loss, problem.signed, problem.w, DESCENT_STEPS)
        walk = [marks.path(path, colour="bad", width=3, above=True), marks.dots(path[-1], 6, colour="bad")]
        plots.append(landscape(problem, name, f"{name} loss", walk, ("", "")))
        ends[name] = problem.mistakes(path[-1])
        rows.append([name, f"{problem.mistakes(path[0])} → **{ends[name]}**"])
    return Slide(
        with_board(problem, plots),
        [
            text(
                "**[[?Gradient descent]]** follows the slope to a lower loss, shown more purple. "
                f"In red: {DESCENT_STEPS} steps from $‹w›$."
            ),
            task(f"**Drag ‹w›** until the 0–1 row ends with at most {FEW_MISTAKES} mistakes."),
            table(["Loss", "Mistakes: start → end"], rows),
            result(text("The 0–1 loss has no slope, so $‹w›$ stays where you put it.")),
        ],
        is_met=ends["0–1"] <= FEW_MISTAKES,
    )


def arrows(starts: Floats, pulls: Floats, labels: Sequence[int]) -> list[Spec]:
    if len(pulls) > MOST_ARROWS:
        return [marks.segments(starts, starts + pulls, colour="muted")]
    each = zip(starts, pulls, labels, strict=True)
    return [marks.arrow(start, start + pull, colour=label) for start, pull, label in each]


def adding_up(problem: Problem) -> Slide:
    shot, w, rate = problem.shot, problem.w, problem.shot.knob(RATE)
    (X, targets), labels = signed_training(shot.scene), shot.scene.points.training[1].tolist()
    pulls = -rate * log_loss_terms(X, (targets + 1) / 2, w)
    chain = w + np.cumsum([np.zeros(2), *pulls], axis=0)
    points = points_board(problem, named_axes=False)
    points |= {"marks": [*points["marks"], *arrows(X, pulls, labels)]}
    summed = [*arrows(chain[:-1], pulls, labels), marks.arrow(w, chain[-1], "step", colour="ink", width=3.5)]
    before, after = (figure(float(losses.log(problem.signed @ each).sum())) for each in (w, chain[-1]))
    step = r",\ ".join(tex_figure(part, 2) for part in pulls.sum(axis=0))
    stuck = np.array_equal(chain[-1], w) or np.abs(chain[-1]).max() > MAX_COORDINATE
    return Slide(
        pair(points, landscape(problem, "Log", "The same arrows, added up", summed, ("‹w›₁", "‹w›₂"))),
        [
            text(
                "Each point pulls $‹w›$ by its error: its predicted [[?probability]] $‹p›$ "
                "minus its target $‹t›$, here 0 or 1."
            ),
            task("**Take steps** until no point is wrong."),
            control(RATE, rate),
            button("Take the step", W.key, chain[-1].tolist(), disabled=bool(stuck)),
            text(f"This step takes the total log loss from {before} to {after}."),
            result(formula(r"\text{step} = -\eta \textstyle\sum_n (‹p›_n - ‹t›_n)\, x_n", f"= ({step})")),
        ],
        is_met=problem.mistakes(w) == 0,
    )


LESSON = Lesson(
    number=6,
    route="losses",
    name="Losses",
    question="Why not count mistakes?",
    family="Any",
    steps=[
        Step(
            "Count the mistakes",
            partial(two_clouds, (1.9, -1.1)),
            on_two_classes(counting),
            BY_HAND,
            guess=Guess(
                "If the line turns slowly, how does the total loss change?",
                {"Smoothly": "A point costs 0 or 1, and nothing in between.", "In jumps": ""},
                right="In jumps",
            ),
            goal=Goal(where_to_point, {W.key: (1.8, 1.0)}),
            tools=(),
        ),
        Step(
            "Five kinds of loss",
            partial(two_clouds, (1.0, -0.3)),
            on_two_classes(five_curves),
            BY_HAND,
            guess=Guess(
                "If every point is right and $‹w›$ gets very long, which loss grows?",
                {"None of them": "", "Squared": "", "Hinge": "The hinge is 0 from $m = 1$ on."},
                right="Squared",
            ),
            goal=Goal("Drag the tip of the arrow far up and to the right.", {W.key: (2.3, 1.9)}),
            tools=(),
        ),
        Step(
            "Which way is better?",
            partial(two_clouds, (2.3, -1.9)),
            on_two_classes(flat),
            BY_HAND,
            guess=Guess(
                "If $‹w›$ moves a little, inside its wedge, what does the number of mistakes do?",
                {"It changes a little": "No point crosses the boundary.", "It stays the same": ""},
                right="It stays the same",
            ),
            goal=Goal("Turn ‹w› until the dot on the bottom plot is at its lowest.", {W.key: (2.3, 1.9)}),
            tools=(),
        ),
        Step(
            "Follow the slope",
            partial(two_clouds, (-0.6, -2.4)),
            on_two_classes(downhill),
            BY_HAND,
            guess=Guess(
                "From a better start, will gradient descent lower the 0–1 loss?",
                {"Yes": "Every wedge is flat.", "No": ""},
                right="No",
            ),
            goal=Goal(where_to_point, {W.key: (1.8, 1.0)}),
            tools=(),
        ),
        Step(
            "Every point pulls",
            five_points,
            on_two_classes(adding_up),
            BY_HAND,
            guess=Guess(
                "When a wrong point becomes right, what does its arrow do?",
                {"It gets longer": "", "It gets shorter": "", "It disappears": "A small error remains."},
                right="It gets shorter",
            ),
            goal=Goal("Press Take the step. The wrong points are those with a ring.", {W.key: (1.28, 1.17)}),
            tools=(),
        ),
    ],
    takeaway="The count of mistakes has no slope to follow. So each method lowers another loss, which has one.",
    derivation=r"""
**The gradient.** For a loss $\ell$ of the margin $m_n = ‹t›_n ‹w›^\top x_n$, the mean loss has the gradient
$\frac1N \sum_n \ell'(m_n)\, ‹t›_n x_n$. The 0–1 loss has $\ell' = 0$ except at $m = 0$, where it jumps.

**The wedges.** Point $n$ changes sides where $‹w›^\top x_n = 0$: a line through the origin of the plane of weights.
These lines cut the plane into wedges, and the count is constant in each.

**The other losses.** All four are convex in $m$, and $m$ is linear in $‹w›$, so any local minimum is global.
They give the perceptron, least squares, the support vector machine (hinge) and logistic regression (log).
The squared loss, the hinge, and the log loss divided by $\ln 2$ all lie above the 0–1 loss, so they bound the count.
The perceptron's loss does not: it is 0 at $‹w› = 0$, which classifies nothing.

**The pulls.** Written for targets of 0 and 1, with the output $‹p›_n = \sigma(‹w›^\top x_n)$, the log loss is the
cross-entropy, and its sum has the gradient $\sum_n (‹p›_n - ‹t›_n)\, x_n$. So each
point's arrow lies along its own direction from the origin.
""",
    check=your_turn.LOSSES,
)

"""Lesson 6: five losses, against the margin and over the weights.

The line passes through the origin, so that all its weights fit in one plane.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.drawings.graphs import pair
from linclass_app.course.drawings.landscapes import LOSSES, Problem, W, landscape, plateaus, points_board, turning_plot
from linclass_app.course.kit import ONE_FEATURE, cloud, fit_two_classes, prepared, signed_training, task
from linclass_app.course.lesson import Lesson, Slide, Step
from linclass_app.fitting import NoFit
from linclass_app.limits import MAX_COORDINATE
from linclass_app.scene.model import Scene
from linclass_app.settings import Number
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, button, column, control, formula, grid, row, stats, table, text
from linclass_app.stage.markup import figure, fixed, tex_figure
from linclass_app.stage.plots import plot
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats
from linclass_core.theory import losses
from linclass_core.theory.landscape import descent_path, log_loss_terms
from pages.steps import your_turn

DESCENT_STEPS = 40
BY_HAND = NoFit("The line in this step is set by hand, and no classifier fits it.")
MOST_ARROWS = 30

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
    return Slide(
        pair(points_board(problem), curve),
        [
            text("With targets $‹t› = \\pm 1$, a point's **margin** is positive when it is on its own side."),
            formula(r"m = ‹t›\, ‹w›^\top x"),
            task("The 0–1 loss charges 1 for each mistake. **Drag ‹w›:** the points slide, but the count only jumps."),
            stats({"Mistakes": f"{problem.mistakes(problem.w)} of {len(problem.signed):,}"}),
            text("In this lesson $‹w_0› = 0$, so that $‹w›$ is all there is to learn.", "muted"),
        ],
    )


def five_curves(problem: Problem) -> Slide:
    curves = (margin_plot(problem, name, 4.0, ("margin m", "")) for name in LOSSES)
    rows = [[name, f"${tex}$", fixed(loss(problem.margins).mean())] for name, (loss, tex) in LOSSES.items()]
    return Slide(
        with_board(problem, curves),
        [
            task("Four of these losses also say **how** wrong a point is. **Drag ‹w›:** the points ride the curves."),
            table(["Loss", "Of one point", "Mean"], rows),
            task("**Lengthen ‹w›.** Only the squared loss rises again on the right, where points are correct."),
        ],
    )


def flat(problem: Problem) -> Slide:
    fewest = round(len(problem.signed) * float(plateaus(problem)[1].min()))
    plane = landscape(problem, "0–1", "Mistakes for every ‹w›", [], ("‹w›₁", "‹w›₂"))
    here = problem.mistakes(problem.w)
    return Slide(
        column(row(points_board(problem), plane, grow=1.8), turning_plot(problem)),
        [
            text("The second plot holds every $‹w›$. The more purple, the fewer mistakes."),
            task("**Drag ‹w›** within a wedge: nothing changes. Each ray is a point changing sides."),
            stats({"Mistakes here": str(here), "In the best wedge": str(min(fewest, here))}),
            formula(r"\nabla_‹w›\, \text{mistakes} = 0 \quad \text{inside every wedge}"),
            text("So the slope never says which way to go."),
        ],
    )


def downhill(problem: Problem) -> Slide:
    plots, rows = [], []
    for name, (loss, _) in LOSSES.items():
        path = descent_path(loss, problem.signed, problem.w, DESCENT_STEPS)
        walk = [marks.path(path, colour="bad", width=3, above=True), marks.dots(path[-1], 6, colour="bad")]
        plots.append(landscape(problem, name, f"{name} loss", walk, ("", "")))
        rows.append([name, f"{problem.mistakes(path[0])} → **{problem.mistakes(path[-1])}**"])
    return Slide(
        with_board(problem, plots),
        [
            task(
                f"Each plot is the plane of $‹w›$, more purple where the loss is lower. "
                f"In red: {DESCENT_STEPS} steps of gradient descent. "
                "**Drag ‹w›** to start elsewhere."
            ),
            table(["Loss descended", "Mistakes"], rows),
        ],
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
        pair(points, landscape(problem, "Log", "The same arrows, head to tail", summed, ("‹w›₁", "‹w›₂"))),
        [
            task(
                "A point pulls on $‹w›$ in proportion to its error $‹p› - ‹t›$, with $‹t›$ 0 or 1. "
                "**Drag a point or ‹w›.**"
            ),
            formula(r"\text{step} = -\eta \textstyle\sum_n (‹p›_n - ‹t›_n)\, \phi_n", rf"= ({step}), \quad \phi = x"),
            control(RATE, rate),
            button("Take the step", W.key, chain[-1].tolist(), disabled=bool(stuck)),
            text(f"It takes the total log loss from {before} to {after}."),
        ],
    )


LESSON = Lesson(
    number=6,
    route="losses",
    name="Losses",
    question="Why not count mistakes?",
    family="Any",
    steps=[
        Step("Count the mistakes", partial(two_clouds, (1.9, -1.1)), on_two_classes(counting), BY_HAND),
        Step("Five prices for a margin", partial(two_clouds, (1.0, -0.3)), on_two_classes(five_curves), BY_HAND),
        Step("The count is flat", partial(two_clouds, (2.3, -1.9)), on_two_classes(flat), BY_HAND),
        Step("Only a slope leads downhill", partial(two_clouds, (-0.6, -2.4)), on_two_classes(downhill), BY_HAND),
        Step("Every point pulls", five_points, on_two_classes(adding_up), BY_HAND),
    ],
    takeaway="The count of mistakes is flat almost everywhere, so it cannot guide a search. "
    "We descend a convex stand-in, and the choice of stand-in is the choice of method.",
    derivation=r"""
**The gradient.** For a loss $\ell$ of the margin $m_n = ‹t›_n ‹w›^\top x_n$, the mean loss has the gradient
$\frac1N \sum_n \ell'(m_n)\, ‹t›_n x_n$. The 0–1 loss has $\ell' = 0$ except at $m = 0$, where it jumps.

**The wedges.** Point $n$ changes sides where $‹w›^\top x_n = 0$: a line through the origin of the plane of weights.
These lines cut the plane into wedges, and the count is constant in each.

**The stand-ins.** The other four losses are convex in $m$, and $m$ is linear in $‹w›$, so any local minimum is global.
They give the perceptron, least squares, the support vector machine (hinge) and logistic regression (log).
The squared loss, the hinge, and the log loss divided by $\ln 2$ all lie above the 0–1 loss, so they bound the count.
The perceptron's loss does not: it is 0 at $‹w› = 0$, which classifies nothing.

**The pulls.** Written for targets of 0 and 1, with the output $‹p›_n = \sigma(‹w›^\top \phi_n)$, the log loss is the
cross-entropy, and its sum has the gradient $\sum_n (‹p›_n - ‹t›_n)\, \phi_n$. With no bias, $\phi_n = x_n$: each
point's arrow lies along its own direction from the origin.
""",
    check=your_turn.LOSSES,
)

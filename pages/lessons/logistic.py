"""Logistic regression: the sigmoid, weights that grow without end, the penalty, and softmax."""

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.drawings import graphs, solids
from linclass_app.course.drawings.probabilities import banded_board
from linclass_app.course.kit import cloud, fit_classes, fit_two_classes, prepared, signed_training, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.fitting import NoFit
from linclass_app.methods.shared.formulas import weighted_sum
from linclass_app.scene import edits
from linclass_app.scene.model import Scene
from linclass_app.settings import Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import column, formula, stats, table, text
from linclass_app.stage.fields import grid_over
from linclass_app.stage.markup import STRUT, chip, distribution, figure, probability, tex, tex_figure
from linclass_app.stage.plots import board, plot
from linclass_app.stage.shot import Shot
from linclass_core.scores import logit, sigmoid, softmax
from linclass_core.theory.hyperplane import nearest_place, score
from pages.steps import long_weights, your_turn

LOGISTIC = method("logistic")
# The goals of the steps.
NEARLY_HALF, STEEP, FAIR_SHARE = 0.05, 1.5, 0.25

PROBE = Vector("probe", "The dot x", "", (1.2, -2.3))


def overlapping() -> Scene:
    classes = cloud((-1.5, -0.3), 40, (1.3, 1.0), seed=3), cloud((1.5, 0.3), 40, (1.3, 1.0), seed=8)
    return prepared(classes, LOGISTIC, (-4.8, 4.8, -3.2, 3.2))


def three_classes() -> Scene:
    centres = (-2.0, -1.1), (2.0, -1.1), (0.0, 1.9)
    classes = [cloud(centre, 20, 1.0, seed=seed) for seed, centre in enumerate(centres)]
    return prepared(classes, LOGISTIC, (-5, 4.5, -4, 4.5), probe=(0.4, -0.3))


def squash(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    assert fit.line is not None
    X, t = signed_training(shot.scene)
    probe = np.array(shot.knob(PROBE))
    scores, a = score(fit.line, X), float(score(fit.line, probe))
    p, reach = float(sigmoid(a)), max(6.0, np.ceil(np.abs(scores).max()) + 1)
    shares = sigmoid([-a, a]).tolist()
    _, written = distribution(shares, probability)
    across, here = np.linspace(-reach, reach, 161), np.clip(a, -reach, reach)
    drawn = [
        marks.line([0, 1, 0], width=2),
        graphs.curve(across, sigmoid(across), "accent", 4),
        marks.markers(np.column_stack([scores, t > 0]), fit.points.training[1], opacity=0.6),
        marks.path([(here, 0), (here, p), (-reach, p)], colour="accent", dashed=True),
        marks.dots((here, p), 8, colour="accent"),
        marks.label((here, p), f"p = {written}", offset=(44, 12) if p > 0.3 else (-40, -16), colour="accent"),
    ]
    description = f"The sigmoid against the score, with the points at 0 and 1. At the dot it is {written}."
    graph = plot("sigmoid", (-reach, reach, -0.1, 1.1), description, axes=("score a", "probability p"), marks=drawn)
    lead = marks.segments(probe, nearest_place(fit.line, probe), colour="accent", width=2.5)
    return Slide(
        column(banded_board(shot, fit, fit.line, lead, marks.handle(PROBE.key, probe, "x"), grow=1.5), graph),
        [
            text(
                "The [[?score]] of the purple dot $x$, here called $a$, can be any number. "
                f"The S-shaped curve turns that into the [[?probability]] $p$ of {chip(fit.classes[1])}."
            ),
            task("**Drag the dot** until both classes are about equally likely."),
            stats({f"p({chip(k)})": share for k, share in zip(fit.classes, distribution(shares), strict=True)}),
            result(
                text("Only the distance from the line matters. The curve is the [[?sigmoid]], written $\\sigma$:"),
                formula(
                    f"a = {weighted_sum(fit.line, ['x_1', 'x_2'])} = {tex_figure(a)}",
                    rf"{STRUT} p = \sigma(a) = \dfrac{{1}}{{1 + e^{{{tex_figure(-a)}}}}} = {tex(written)}",
                ),
            ),
        ],
        is_met=abs(p - 0.5) <= NEARLY_HALF,
    )


def surface(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    assert fit.line is not None
    traces, length = None, np.hypot(*fit.line[1:])
    if shot.at_rest():
        (X, t), nodes = signed_training(shot.scene), grid_over(shot.scene.frame, 50, 30)
        colours = f"@{fit.classes[0]}", "@grid", f"@{fit.classes[1]}"
        surface = solids.sheet(nodes, sigmoid(score(fit.line, nodes)), colours, 0.8)
        traces = [{**surface, "cmin": 0, "cmax": 1}, *solids.raised_points(X, (t + 1) / 2, fit.points.training[1])]
    description = "The probability as a ramp over the plane, with one class on the floor and the other on the ceiling."
    ramp = solids.solid("ramp", traces, description, shot.scene.frame, (-0.03, 1.03), "p", (-0.75, -2.1, 0.6))
    width = 2 * float(logit(0.9)) / length if length else np.inf
    return Slide(
        graphs.pair(banded_board(shot, fit, fit.line, grow=0.85), ramp),
        [
            text(
                "The surface shows the probability as a height: "
                f"0 for {chip(fit.classes[0])} and 1 for {chip(fit.classes[1])}. You can drag it to turn it."
            ),
            task(
                f"**Drag a ringed point** to its own side, or several, until the steepness is above {STEEP}."
                if fit.accuracy() < 1
                else f"**Drag the points** apart until the steepness is above {STEEP}."
            ),
            stats({"Steepness ‖‹w›‖": figure(length), "Distance from p = 0.1 to 0.9": figure(width)}),
            result(
                text(r"The weights $‹w›$ point uphill, and their length $\lVert ‹w› \rVert$ is the steepness."),
                formula(rf"p(x) = \sigma({weighted_sum(fit.line, ['x_1', 'x_2'])})"),
            ),
        ],
        is_met=bool(length > STEEP),
    )


def worst_point_moved(scene: Scene) -> Scene:
    """The point that lies furthest on the wrong side goes to the middle of its class."""
    X, t = signed_training(scene)
    worst = (t * X[:, 0]).argmin()
    return edits.move(scene, int(scene.points.ids[worst]), *X[t == t[worst]].mean(axis=0).round(2))


def many_classes(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_classes(shot, LOGISTIC, 3, 5), NoFit):
        return fit
    probe = shot.knob(PROBE)
    scores = fit.model.decision_function([probe])[0]
    shares = softmax(scores)
    written = distribution(shares.tolist())
    words = [f"{shot.scene.class_names[k]}: {p}" for k, p in zip(fit.classes, written, strict=True)]
    drawn = graphs.bars(shares.tolist(), words, fit.classes)
    description = f"The probabilities at the dot. {', '.join(words)}."
    graph = plot(
        "shares", (-0.06, 1.06, 0, len(shares)), description, title="p at x", axes=None, marks=drawn, grow=0.35
    )
    with np.errstate(over="ignore"):
        powers = np.exp(scores)
    rows = zip(map(chip, fit.classes), map(figure, scores), map(figure, powers), written, strict=True)
    return Slide(
        graphs.pair(board(shot, fit, marks=[marks.handle(PROBE.key, probe, "x")]), graph),
        [
            text("With more classes, each class $k$ gets its own score $a_k$. The bars are the probabilities at $x$."),
            task(f"**Drag x** to a place where every class has at least {FAIR_SHARE:.0%}."),
            result(
                text("[[?Softmax]] makes each score positive, as $e^{a_k}$, and divides by their sum."),
                formula(r"p_k = e^{a_k} \big/ \sum_j e^{a_j}, \quad a_k = ‹w›_k^\top x + ‹w_{k0}›"),
                table(["class", "score $a_k$", "$e^{a_k}$", "probability"], rows),
            ),
        ],
        is_met=bool(shares.min() >= FAIR_SHARE),
    )


LESSON = Lesson(
    number=7,
    route="logistic",
    name="Logistic regression",
    question="How sure is the classifier?",
    family="Discriminative",
    steps=[
        Step(
            "From a score to a probability",
            overlapping,
            squash,
            LOGISTIC,
            guess=Guess(
                "What is that probability for a dot exactly on the solid line?",
                {
                    "0%": "The score is 0 there, but the probability is not.",
                    "50%": "",
                    "100%": "That is far from the line.",
                },
                right="50%",
            ),
            goal=Goal("Move the dot to the solid line, anywhere along it.", {PROBE.key: (0.28, -2.3)}),
            tools=(),
        ),
        Step(
            "The probability as a height",
            overlapping,
            surface,
            LOGISTIC,
            guess=Guess(
                "If the classes overlap less, what happens to the surface?",
                {"It gets steeper": "", "It gets flatter": "With less overlap, the classifier can be more sure."},
                right="It gets steeper",
            ),
            goal=Goal("Take the ringed point that is furthest from the line, and move it across.", worst_point_moved),
            tools=(),
        ),
        *long_weights.STEPS,
        Step(
            "More than two classes",
            three_classes,
            many_classes,
            LOGISTIC,
            goal=Goal("On a boundary, two classes are equal. Where are three equal?", {PROBE.key: (0.02, -0.08)}),
            tools=(),
        ),
    ],
    takeaway="The direction of $‹w›$ sets the boundary. Its length sets how sure the classifier is.",
    derivation=r"""
Suppose that the log odds are linear: $\ln \frac{p}{1 - p} = a = ‹w›^\top x + ‹w_0›$. Solving for $p$ gives
$p = \sigma(a) = 1 / (1 + e^{-a})$. With targets $‹t› \in \{0, 1\}$ and $‹p› = \sigma(a)$, the negative log likelihood
is

$$
E = -\sum_n \big[\, ‹t›_n \ln ‹p›_n + (1 - ‹t›_n) \ln (1 - ‹p›_n) \,\big].
$$

Since $\sigma' = \sigma (1 - \sigma)$, the gradient is $\nabla_‹w› E = \sum_n (‹p›_n - ‹t›_n)\, x_n$. $E$ is convex. But
if a line gets every point right, multiplying $‹w›$ and $‹w_0›$ by any $c > 1$ moves every $‹p›_n$ towards its $‹t›_n$,
so $E$ falls towards 0 and never arrives. Adding $\frac12 l_2 \lVert ‹w› \rVert^2$ gives it exactly one minimum.

With two classes, softmax is the sigmoid again: $e^{a_2} / (e^{a_1} + e^{a_2}) = \sigma(a_2 - a_1)$.
""",
    check=your_turn.LOGISTIC,
)

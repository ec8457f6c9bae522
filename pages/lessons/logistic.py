"""Logistic regression: the sigmoid, weights that grow without end, the penalty, and softmax."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from linclass_app.catalogue import method
from linclass_app.course.drawings import graphs, solids
from linclass_app.course.kit import at_top, cloud, fit_classes, fit_two_classes, prepared, signed_training, task
from linclass_app.course.lesson import Lesson, Slide, Step
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.methods.shared.formulas import weighted_sum
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Ladder, Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, column, control, formula, stats, table, text
from linclass_app.stage.fields import grid_over, weights_field
from linclass_app.stage.markup import STRUT, chip, distribution, figure, probability, tex, tex_figure
from linclass_app.stage.plots import board, plot
from linclass_app.stage.shot import Shot
from linclass_core.logistic import cross_entropy
from linclass_core.scores import logit, sigmoid, softmax
from linclass_core.theory.hyperplane import nearest_place, score
from pages.steps import your_turn

LOGISTIC = method("logistic")
UNPENALISED = method("logistic", l2=0.0)
BY_HAND = NoFit("The length of the weights in this step is set by hand, and no classifier fits it.")
SQUARE = (-4.0, 4.0, -4.0, 4.0)

PROBE = Vector("probe", "The probe", "", (1.2, -2.3))
LENGTH = Ladder(
    "length", "Length ‖‹w›‖", "Scale ‹w› and ‹w₀› together.", 2.0, (0.25, 0.5, 0.75, *np.arange(1, 12.1, 0.5).tolist())
)
PENALTY = replace(hp.L2, stops=(0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0), default=0.5)


def overlapping() -> Scene:
    classes = cloud((-1.5, -0.3), 40, (1.3, 1.0), seed=3), cloud((1.5, 0.3), 40, (1.3, 1.0), seed=8)
    return prepared(classes, LOGISTIC, (-4.8, 4.8, -3.2, 3.2))


def apart() -> Scene:
    return prepared([cloud((-1.9, -0.7), 20, 0.8, seed=3), cloud((1.9, 0.7), 20, 0.8, seed=8)], UNPENALISED, SQUARE)


def penalised() -> Scene:
    return replace(apart(), method=LOGISTIC.changed(l2=PENALTY.default))


def three_classes() -> Scene:
    centres = (-2.0, -1.1), (2.0, -1.1), (0.0, 1.9)
    classes = [cloud(centre, 20, 1.0, seed=seed) for seed, centre in enumerate(centres)]
    return prepared(classes, LOGISTIC, (-5, 4.5, -4, 4.5), probe=(0.4, -0.3))


def _banded(shot: Shot, fit: Fit, line: NDArray[np.float64], *extra: Spec, grow: float = 1) -> Block:
    """The board, with the lines on which p is 0.1 and 0.9."""
    drawn = []
    for p, side in ((0.1, -1), (0.9, 1)):
        level = line - [float(logit(p)), 0, 0]
        drawn.append(marks.line(level, dashed=True))
        drawn.append(graphs.line_label(level, shot.scene.frame, f"p = {p}", 0.9 * side, side))
    field = weights_field(line, fit.classes, probabilistic=True)
    words = "Dashed lines mark the probabilities 0.1 and 0.9."
    return board(shot, fit, field=field, marks=[*drawn, *extra], description=words, grow=grow)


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
    description = f"The sigmoid against the score, with the points at 0 and 1. At the probe it is {written}."
    graph = plot("sigmoid", (-reach, reach, -0.1, 1.1), description, axes=("score a", "p = σ(a)"), marks=drawn)
    lead = marks.segments(probe, nearest_place(fit.line, probe), colour="accent", width=2.5)
    return Slide(
        column(_banded(shot, fit, fit.line, lead, marks.handle(PROBE.key, probe, "x"), grow=1.5), graph),
        [
            text(
                f"A score $a$ can be any number. The sigmoid squashes it into a probability of {chip(fit.classes[1])}."
            ),
            formula(
                f"a = {weighted_sum(fit.line, ['x_1', 'x_2'])} = {tex_figure(a)}",
                rf"{STRUT} p = \sigma(a) = \dfrac{{1}}{{1 + e^{{{tex_figure(-a)}}}}} = {tex(written)}",
            ),
            stats({f"p({chip(k)} | x)": share for k, share in zip(fit.classes, distribution(shares), strict=True)}),
            task("**Drag x** across the boundary: it rides the curve, and passes ½ on the line."),
            task("Now drag it along the boundary. Only the distance from the line matters."),
        ],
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
        graphs.pair(_banded(shot, fit, fit.line, grow=0.85), ramp),
        [
            text(
                f"Put {chip(fit.classes[0])} on the floor and {chip(fit.classes[1])} on the ceiling. Training fits a "
                r"ramp between them: $‹w›$ points uphill, and $\lVert ‹w› \rVert$ is the steepness."
            ),
            formula(rf"p(x) = \sigma({weighted_sum(fit.line, ['x_1', 'x_2'])})"),
            stats({"Steepness ‖‹w›‖": figure(length), "Distance from p = 0.1 to 0.9": figure(width)}),
            task("**Drag the surface** to turn it."),
            text("**Drag a ringed point** to its own side: the ramp steepens.") if fit.accuracy() < 1 else None,
        ],
    )


def losses_along(scene: Scene, direction: NDArray[np.float64], lengths: NDArray[np.float64]) -> NDArray[np.float64]:
    """The cross-entropy of `direction` (bias first) scaled by each of `lengths`."""
    X, t = signed_training(scene)
    return cross_entropy(lengths[:, None, None] * (X @ direction[1:] + direction[0]), (t[None] + 1) / 2)


def _direction(fit: Fit) -> NDArray[np.float64]:
    assert fit.line is not None
    return fit.line / max(np.hypot(*fit.line[1:]), 1e-9)


def _loss_plot(reach: float, top: float, drawn: list[Spec], description: str) -> Block:
    return plot("loss", (0, reach, -0.04 * top, top), description, axes=("length ‖‹w›‖", "loss"), marks=drawn)


def runaway(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, UNPENALISED), NoFit):
        return fit
    direction, length, (X, t) = _direction(fit), shot.knob(LENGTH), signed_training(shot.scene)
    lengths = np.r_[np.linspace(0, 12.5, 101), length]
    losses = losses_along(shot.scene, direction, lengths)
    drawn = [
        graphs.curve(lengths[:-1], losses[:-1]),
        marks.dots((length, losses[-1]), 8, colour="accent"),
        marks.label((length, losses[-1]), figure(losses[-1]), offset=(24, -18), colour="accent"),
    ]
    if (t * (X @ direction[1:] + direction[0]) > 0).all():
        verdict = text(
            "This line gets every point right, so a longer $‹w›$ always lowers the loss. **There is no minimum:** "
            "training would push every probability to 0 or 1.",
            "warning",
        )
        then = text("Now **drag one point** deep into the other class.")
    else:
        verdict = text("No line gets every point right. A longer $‹w›$ makes each mistake cost more, without limit.")
        then = text("Press Reset to part the classes again.")
    graph = _loss_plot(12.5, max(0.6 * losses[0], 1.2 * losses.min()), drawn, "The loss against the length of ‹w›.")
    return Slide(
        graphs.pair(_banded(shot, fit, length * direction), graph),
        [
            task(
                "**Shorten** $‹w›$. The boundary stays, and the band of doubt widens."
                if at_top(LENGTH, length)
                else "**Lengthen** $‹w›$. The boundary stays, and the band of doubt narrows."
            ),
            control(LENGTH, length),
            formula(rf"E = -\sum_n \ln p(‹t›_n \mid x_n) = {tex_figure(losses[-1])}"),
            verdict,
            then,
        ],
    )


def with_penalty(shot: Shot) -> Method:
    return LOGISTIC.changed(l2=shot.knob(PENALTY))


def penalty(shot: Shot) -> Slide | NoFit:
    l2 = shot.knob(PENALTY)
    if isinstance(fit := fit_two_classes(shot, with_penalty(shot)), NoFit):
        return fit
    assert fit.line is not None
    length = float(np.hypot(*fit.line[1:]))
    reach = max(8.0, 1.2 * length)
    lengths = np.r_[np.linspace(0, reach, 101), length]
    losses, costs = losses_along(shot.scene, _direction(fit), lengths), l2 * lengths**2 / 2
    least = losses[-1] + costs[-1]
    top = max(0.6 * losses[0], 1.3 * least)
    drawn = [
        graphs.curve(lengths[:-1], losses[:-1], "ink", 2),
        graphs.curve(lengths[:-1], costs[:-1], "good", 2, dashed=True),
        graphs.curve(lengths[:-1], (losses + costs)[:-1], "accent", 4),
        marks.dots((length, least), 8, colour="accent"),
        marks.label((length, least), "minimum" if l2 else "end", offset=(0, -26), colour="accent"),
        *graphs.legend((0.45 * reach, top), {"sum": "accent", "loss": "ink", "penalty": "good"}),
    ]
    graph = _loss_plot(reach, top, drawn, f"Loss plus penalty is least where the length of ‹w› is {figure(length)}.")
    return Slide(
        graphs.pair(_banded(shot, fit, fit.line), graph),
        [
            text(
                "Add a penalty on length to the loss. It rises without limit, so the sum has a lowest point."
                if l2
                else "With no penalty, and a line that parts the classes, the dot is only where training stopped."
            ),
            formula(
                r"-\sum_n \ln p(‹t›_n \mid x_n) + \tfrac12\, l_2 \lVert ‹w› \rVert^2",
                f"= {tex_figure(losses[-1])} + {tex_figure(costs[-1])} = {tex_figure(least)}",
            ),
            control(PENALTY, l2),
            stats({f"Length ‖‹w›‖ at the {'minimum' if l2 else 'end'}": figure(length)}),
            task(
                "**Lower the penalty:** the minimum slides right, and the model claims more certainty."
                if at_top(PENALTY, l2)
                else "**Raise the penalty:** the minimum slides left, and the model claims less certainty."
            ),
        ],
    )


def many_classes(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_classes(shot, LOGISTIC, 3, 5), NoFit):
        return fit
    probe = shot.knob(PROBE)
    scores = fit.model.decision_function([probe])[0]
    shares = softmax(scores)
    written = distribution(shares.tolist())
    words = [f"{shot.scene.class_names[k]}: {p}" for k, p in zip(fit.classes, written, strict=True)]
    drawn = graphs.bars(shares.tolist(), words, fit.classes)
    description = f"The probabilities at the probe. {', '.join(words)}."
    graph = plot(
        "shares", (-0.06, 1.06, 0, len(shares)), description, title="p at x", axes=None, marks=drawn, grow=0.35
    )
    with np.errstate(over="ignore"):
        powers = np.exp(scores)
    rows = zip(map(chip, fit.classes), map(figure, scores), map(figure, powers), written, strict=True)
    return Slide(
        graphs.pair(board(shot, fit, marks=[marks.handle(PROBE.key, probe, "x")]), graph),
        [
            text("Give each class a score of its own. Exponentiate, then divide by the sum."),
            formula(r"p(C_k \mid x) = e^{a_k} \big/ \sum_j e^{a_j}, \quad a_k = ‹w›_k^\top x + ‹w_{k0}›"),
            table(["class", "score $a_k$", "$e^{a_k}$", "probability"], rows),
            task("**Drag x** onto a boundary: two bars tie. Where three regions meet, three do."),
        ],
    )


LESSON = Lesson(
    number=7,
    route="logistic",
    name="Logistic regression",
    question="Where do probabilities come from?",
    family="Discriminative",
    steps=[
        Step("Squash the score", overlapping, squash, LOGISTIC),
        Step("A ramp over the plane", overlapping, surface, LOGISTIC),
        Step("Weights that never stop growing", apart, runaway, BY_HAND),
        Step("A penalty stops them", penalised, penalty, with_penalty),
        Step("Softmax, for more classes", three_classes, many_classes, LOGISTIC),
    ],
    takeaway="A linear score is a log odds. The direction of $‹w›$ sets the boundary; its length, the confidence.",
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

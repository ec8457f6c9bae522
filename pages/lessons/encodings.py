"""Lesson 5: what the choice of targets and of normalisation changes, and what it leaves alone."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.drawings.graphs import pair
from linclass_app.course.drawings.profiles import bar, score_bars
from linclass_app.course.kit import cloud, fit_two_classes, prepared, task
from linclass_app.course.lesson import Lesson, Slide, Step
from linclass_app.data.sources import recipe
from linclass_app.fitting import NoFit
from linclass_app.methods.shared.formulas import weighted_sum
from linclass_app.opening import new_scene
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Number, Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, button, column, control, formula, row, stats, table, text
from linclass_app.stage.markup import chip, distribution, fixed, percent, probability, tex, tex_figure
from linclass_app.stage.plots import board, plot
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats
from linclass_core.scores import logit, normalise, sigmoid
from linclass_core.theory.hyperplane import score
from pages.steps import gaussian_noise, your_turn

ENCODINGS = {"one_hot": "Targets 1 and 0", "plus_minus": "Targets +1 and −1"}
SQUARES = {encoding: method("least_squares", encoding=encoding) for encoding in ENCODINGS}
SOFTMAX_SQUARED = method("softmax_squared")
BY_HAND = NoFit("The outputs in this step are set by hand, and no classifier fits them.")
NORMALISATIONS = {"raw": "Raw", "sum": "÷ their sum", "softmax": "Softmax"}

PROBE = Vector("probe", "The probe", "The place whose outputs are shown.", (-3.0, 0.9))
ENCODING = Choice("encoding", "Targets", "The numbers that represent a class.", "plus_minus", ENCODINGS)

# Two answers for one point of the first class. The knobs hold the bars' heights.
TARGET = np.array([1.0, 0.0, 0.0])
EXAMPLES = {
    "Overshoot": ((1.8, -0.4, -0.3), (0.4, 0.6, 0.1)),
    "Probabilities": ((0.38, 0.32, 0.3), (0.48, 0.52, 0.0)),
}
EXAMPLE = Choice(
    "load_example", "The example", "A prepared pair of answers.", "Overshoot", {key: key for key in EXAMPLES}
)
BARS = {
    side: [Number(f"{side}{k}", "An output", "", height, -0.7, 2.0, 0.01) for k, height in enumerate(heights)]
    for side, heights in zip(("First", "Second"), EXAMPLES[EXAMPLE.default], strict=True)
}


def three_classes(encoding: str) -> Scene:
    clouds = [cloud(centre, 20, 0.6, seed=k) for k, centre in enumerate([(-2.2, -1.0), (2.3, -1.2), (0.3, 1.9)])]
    return prepared(clouds, SQUARES[encoding], (-4.4, 4.0, -2.9, 3.8))


def moons() -> Scene:
    scene = new_scene(recipe("moons", {"size": 100, "noise": 0.25}), SOFTMAX_SQUARED)
    return with_knobs(replace(scene, frame=(-4.5, 4.5, -2.8, 2.8)), probe=(2.6, 0.8))


def act(scene: Scene, name: str, value: Any) -> Scene | None:
    bars = {knob.key: knob for side in BARS.values() for knob in side}
    if name == EXAMPLE.key:
        left, right = EXAMPLES[EXAMPLE.check(value)]
        return with_knobs(scene, **dict(zip(bars, (*left, *right), strict=True)))
    if knob := bars.get(name):
        return with_knobs(scene, **{name: round(min(max(PROBE.check(value)[1], knob.low), knob.high), 2)})
    return None


def probe(shot: Shot) -> Spec:
    return marks.handle(PROBE.key, shot.knob(PROBE), "probe")


def bar_span(outputs: Floats) -> tuple[float, float]:
    reach = 1.45 * max(1.5, float(np.abs(outputs).max()))
    return -1.2 * reach, reach


def one_boundary(shot: Shot) -> Slide | NoFit:
    halves, largest = [], []
    for encoding, title in ENCODINGS.items():
        fit = shot.fit(SQUARES[encoding])
        if isinstance(fit, NoFit):
            return fit
        y = fit.estimator.outputs([shot.knob(PROBE)])[0]
        span = bar_span(y if encoding == "plus_minus" else 2 * y - 1)
        bars = score_bars(f"Outputs for {title.lower()}", "Outputs at the probe", y, fit.classes, span)
        top = board(shot, fit, encoding, title=title, marks=[probe(shot)], named_axes=False, grow=1.4)
        halves.append(column(top, bars, grow=1))
        largest.append(float(y.max()))
    return Slide(
        row(*halves),
        [
            task("Least squares, with two encodings of the same classes. **Move points:** the boards never differ."),
            task("**Drag the probe:** the outputs differ."),
            text("Like the targets, the outputs are related by"),
            formula("‹y›' = 2‹y› - 1", rf"{tex(fixed(largest[1]))} = 2 \cdot {tex(fixed(largest[0], 3))} - 1"),
            text("That keeps their order, so it keeps the winner."),
        ],
    )


def with_chosen_targets(shot: Shot) -> Method:
    return SQUARES[shot.knob(ENCODING)]


def normalising(shot: Shot) -> Slide | NoFit:
    fit = shot.fit(with_chosen_targets(shot))
    if isinstance(fit, NoFit):
        return fit
    raw = fit.estimator.outputs([shot.knob(PROBE)])[0]
    # The sum is known exactly, and rounding must not pass for a sum that can be divided by.
    total = 1 if shot.knob(ENCODING) == "one_hot" else 2 - len(raw)
    outputs = {how: normalise(raw, how) if total or how != "sum" else raw * np.nan for how in NORMALISATIONS}
    bars = [
        score_bars(name, name, outputs[how], fit.classes, bar_span(raw), are_shares=how == "softmax")
        for how, name in NORMALISATIONS.items()
    ]
    winners = [chip(fit.classes[y.argmax()]) if np.isfinite(y).all() else "–" for y in outputs.values()]
    if total < 0:
        verdict = text(f"These outputs sum to −{-total}. Dividing by that **reverses** their order.", "warning")
    elif total == 0:
        verdict = text("These outputs sum to 0, so dividing by their sum is undefined.", "warning")
    else:
        negative = f" One is {fixed(raw.min())}, so they are not probabilities." if raw.min() < 0 else ""
        verdict = text(f"These outputs already sum to 1, so dividing changes nothing.{negative}")
    return Slide(
        column(board(shot, fit, marks=[probe(shot)], named_axes=False, grow=1.15), row(*bars, grow=1)),
        [
            task("Can we turn the outputs into probabilities? **Drag the probe**, and try both targets."),
            control(ENCODING, shot.knob(ENCODING)),
            table(["", *NORMALISATIONS.values()], [["Winner", *winners]]),
            verdict,
            formula(r"\operatorname{softmax}(‹y›)_k = e^{‹y›_k} \big/ \textstyle\sum_j e^{‹y›_j}"),
            text("Softmax is always positive, sums to 1, and keeps the order."),
        ],
    )


def is_right(outputs: Floats) -> bool:
    return bool(outputs[0] > outputs[1:].max())


def squared_error(outputs: Floats) -> float:
    return round(float(((outputs - TARGET) ** 2).sum()), 6)


def hand_set_bars(side: str, outputs: Floats) -> Block:
    places = np.arange(len(TARGET))
    wanted, given = np.column_stack([places, TARGET]), np.column_stack([places, outputs])
    over = [
        marks.segments(wanted - [0.46, 0], wanted + np.array([0.46, 0]), width=3, dashed=True),
        marks.segments(wanted + np.array([0.42, 0]), given + np.array([0.42, 0]), colour="bad", width=5),
        marks.label(wanted[0], "target", offset=(0, -12)),
        *(marks.handle(knob.key, place, body=[bar(*place)]) for knob, place in zip(BARS[side], given, strict=True)),
    ]
    title = f"{side} answer: {'right' if is_right(outputs) else 'wrong'}, error {fixed(squared_error(outputs))}"
    return score_bars(side, title, outputs, range(len(TARGET)), (-1.3, 2.4), over, clearance=25)


def by_hand(shot: Shot) -> Slide:
    answers = {side: np.array([shot.knob(knob) for knob in bars]) for side, bars in BARS.items()}
    right, wrong = ([squared_error(y) for y in answers.values() if is_right(y) is kind] for kind in (True, False))
    if not right or not wrong:
        verdict = text(f"Both answers are {'right' if right else 'wrong'}. Make one right and one wrong.")
    elif right > wrong:
        verdict = text("Squared error prefers the **wrong** answer.", "warning")
    else:
        verdict = text("Here the right answer's error is no larger. Can you make it larger?", "good")
    sums = (
        rf"\text{{{side}: }}{' + '.join(f'{fixed(abs(miss))}^2' for miss in y - TARGET)} = {fixed(squared_error(y))}"
        for side, y in answers.items()
    )
    examples = (
        button(f"Example: {key.lower()}", EXAMPLE.key, key, chosen=np.array_equal(heights, list(answers.values())))
        for key, heights in EXAMPLES.items()
    )
    return Slide(
        pair(*(hand_set_bars(side, outputs) for side, outputs in answers.items())),
        [
            text(
                "Two answers for one point, whose target is ${‹t› = (1, 0, 0)}$. "
                "An answer is right if its blue bar is the tallest."
            ),
            task("**Drag the bars.** Each red gap to the target costs its square."),
            formula(r"\text{error} = \lVert ‹y› - ‹t› \rVert^2", *sums),
            verdict,
            row(*examples, style="inline"),
        ],
    )


def still_a_line(shot: Shot) -> Slide | NoFit:
    fit = fit_two_classes(shot, SOFTMAX_SQUARED)
    if isinstance(fit, NoFit):
        return fit
    assert fit.line is not None
    X, labels = fit.points.training
    at_probe, scores = float(score(fit.line, shot.knob(PROBE))), score(fit.line, X)
    _, output = distribution(sigmoid([-at_probe, at_probe]).tolist(), probability)
    cuts = logit([0.1, 0.9]).tolist()
    levels = (marks.line(fit.line - [cut, 0, 0], colour="muted", dashed=True) for cut in cuts)
    reach = 1.05 * max(4.0, float(np.abs(scores).max()), abs(at_probe))
    across = np.linspace(-reach, reach, 121)
    curve = [
        marks.line((0, 1, 0), width=2),
        *(marks.line((-cut, 1, 0), colour="muted", dashed=True) for cut in cuts),
        marks.path(np.column_stack([across, sigmoid(across)]), colour="accent", width=3),
        marks.markers(np.column_stack([scores, labels == fit.classes[1]]), labels, opacity=0.7),
        marks.dots((at_probe, float(sigmoid(at_probe))), 7, colour="accent"),
    ]
    words = "The output rises in an S with the score a, and passes one half where a is 0."
    side = plot("output", (-reach, reach, -0.12, 1.12), words, axes=("score a", "output p"), marks=curve)
    return Slide(
        column(board(shot, fit, marks=[*levels, probe(shot)], named_axes=False, grow=1.7), side),
        [
            task(
                "Put softmax inside the model, and train it on squared error. **Add points** and try to bend the line."
            ),
            formula(
                f"a = {weighted_sum(fit.line, ['x_1', 'x_2'])}",
                rf"\text{{probe: }} p = \sigma({tex_figure(at_probe)}) = {tex(output)}",
            ),
            text(
                "The output curves, but $p = \\tfrac12$ exactly where $a = 0$: a line. "
                "So are the dashes, $p = 0.1$ and $0.9$."
            ),
            stats({"Accuracy": percent(fit.accuracy())}),
        ],
    )


LESSON = Lesson(
    number=5,
    route="encodings",
    name="Encodings",
    question="Do encoding and normalising matter?",
    family="Discriminant",
    steps=[
        Step("Two encodings, one boundary", partial(three_classes, "one_hot"), one_boundary, SQUARES["one_hot"]),
        Step("Three ways to normalise", partial(three_classes, "plus_minus"), normalising, with_chosen_targets),
        Step("A right answer can cost more", partial(three_classes, "one_hot"), by_hand, BY_HAND),
        Step("Softmax does not bend the line", moons, still_a_line, SOFTMAX_SQUARED),
        gaussian_noise.STEP,
    ],
    takeaway="Recoding the targets, or taking the softmax of the outputs, never changes the winner. "
    "The loss can move the line, but cannot bend it.",
    derivation=r"""
**One boundary.** Least squares is linear in its targets, and its bias fits a constant exactly. So the targets
$‹t›' = a ‹t› + ‹b›$ give the outputs $‹y›' = a ‹y› + ‹b›$, whose order is the same for any $a > 0$.

**The sum.** For the same reason, the outputs sum to whatever every target sums to: 1 for one-hot targets, and $2 - K$
for $\pm 1$. Nothing keeps a single output between 0 and 1.

**Still a line.** Softmax gives $p_j / p_k = e^{a_j - a_k}$, so $p_j = p_k$ exactly where $a_j = a_k$. The scores
$a_k = ‹w›_k^\top x + ‹w_{k0}›$ are linear, so that is a line, whichever loss chose the weights.
With two classes, softmax is the sigmoid $\sigma(a)$ of the difference $a = a_2 - a_1$.

**Gaussian noise.** If $‹t› = ‹y›(x) + \varepsilon$ with $\varepsilon \sim \mathcal N(0, \sigma^2)$, then
$\ln L = -N \ln (\sigma \sqrt{2\pi}) - E / 2\sigma^2$, where $E = \sum_n (‹t›_n - ‹y›_n)^2$. So the least $E$ is the
likeliest, whatever $\sigma$ is; the last step holds $\sigma^2$ at the least $E / N$. Yet at any $x$, a label's residual
can only be $1 - ‹y›$ or $-1 - ‹y›$. Modelling that coin toss instead leads to logistic regression.
""",
    act=act,
    check=your_turn.ENCODINGS,
)

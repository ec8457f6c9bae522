"""What the choice of targets and of normalisation changes, and what it leaves alone."""

from dataclasses import replace
from functools import partial

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.drawings.profiles import score_bars
from linclass_app.course.kit import cloud, fit_two_classes, prepared, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.data.sources import recipe
from linclass_app.fitting import NoFit
from linclass_app.methods.shared.formulas import weighted_sum
from linclass_app.opening import new_scene
from linclass_app.scene.edits import add, with_knobs
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Spec, column, control, formula, row, stats, table, text
from linclass_app.stage.hints import CLICK
from linclass_app.stage.markup import chip, distribution, fixed, percent, probability, tex, tex_figure
from linclass_app.stage.plots import board, plot
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats
from linclass_core.scores import logit, normalise, sigmoid
from linclass_core.theory.hyperplane import score
from pages.steps import gaussian_noise, outputs_by_hand, your_turn

ENCODINGS = {"one_hot": "Targets 1 and 0", "plus_minus": "Targets +1 and −1"}
SQUARES = {encoding: method("least_squares", encoding=encoding) for encoding in ENCODINGS}
SOFTMAX_SQUARED = method("softmax_squared")
NORMALISATIONS = {"raw": "Raw", "sum": "÷ their sum", "softmax": "Softmax"}
MOON_POINTS = 100
NEW_POINTS = [(-4.0, 2.2), (-3.6, 2.4), (-3.2, 2.0)]

PROBE = Vector("probe", "The probe", "The place whose outputs are shown.", (-3.0, 0.9))
ENCODING = Choice("encoding", "Targets", "The numbers that represent a class.", "plus_minus", ENCODINGS)


def three_classes(encoding: str) -> Scene:
    clouds = [cloud(centre, 20, 0.6, seed=k) for k, centre in enumerate([(-2.2, -1.0), (2.3, -1.2), (0.3, 1.9)])]
    return prepared(clouds, SQUARES[encoding], (-4.4, 4.0, -2.9, 3.8))


def moons() -> Scene:
    scene = new_scene(recipe("moons", {"size": MOON_POINTS, "noise": 0.25}), SOFTMAX_SQUARED)
    return with_knobs(replace(scene, frame=(-4.5, 4.5, -2.8, 2.8)), probe=(2.6, 0.8))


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
    is_in_last_region = bool(y.argmax() == len(y) - 1)
    last_class = shot.scene.points.training_classes[-1]
    return Slide(
        row(*halves),
        [
            text(
                "A computer cannot calculate with “cat” or “dog”. So each class has an output, "
                "with a **[[?target]]**: 1 for its own points, and 0 or −1 for the others."
            ),
            task(f"**Drag the probe**, the purple dot, into the region of {chip(last_class)}, and compare the bars."),
            result(
                text(
                    "The choice of targets is an **[[?encoding]]**. With [[?least squares]], each output $‹y›$ becomes"
                ),
                formula("‹y›' = 2‹y› - 1", rf"{tex(fixed(largest[1]))} = 2 \cdot {tex(fixed(largest[0], 3))} - 1"),
                text("The largest output stays the largest, so the prediction is the same."),
            ),
        ],
        is_met=is_in_last_region,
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
            text("Can we turn the outputs into [[?probabilities|probability]]?"),
            task("**Choose targets 1 and 0,** and find a place with a negative output."),
            control(ENCODING, shot.knob(ENCODING)),
            table(["", *NORMALISATIONS.values()], [["Winner", *winners]]),
            verdict,
            result(
                text("**[[?Softmax]]** is always positive, sums to 1, and keeps the order."),
                formula(r"\operatorname{softmax}(‹y›)_k = e^{‹y›_k} \big/ \textstyle\sum_j e^{‹y›_j}"),
            ),
        ],
        is_met=bool(total == 1 and raw.min() < 0),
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
            text(
                "Now softmax is part of the model. "
                "An S-shaped curve, the [[?sigmoid]] σ, turns the [[?score]] $a$ into an output $p$."
            ),
            task(f"**{CLICK} the board** to add {len(NEW_POINTS)} points. Try to bend the boundary."),
            stats({"Accuracy": percent(fit.accuracy())}),
            result(
                text(r"$p = \tfrac12$ exactly where $a = 0$, and that is a line. The dashes are $p = 0.1$ and $0.9$."),
                formula(
                    f"a = {weighted_sum(fit.line, ['x_1', 'x_2'])}",
                    rf"\text{{probe: }} p = \sigma({tex_figure(at_probe)}) = {tex(output)}",
                ),
            ),
        ],
        is_met=len(shot.scene.points) >= MOON_POINTS + len(NEW_POINTS),
    )


LESSON = Lesson(
    number=5,
    route="encodings",
    name="Encodings",
    question="How can numbers stand for classes?",
    family="Discriminant",
    steps=[
        Step(
            "Two ways to write a class",
            partial(three_classes, "one_hot"),
            one_boundary,
            SQUARES["one_hot"],
            guess=Guess(
                "At one place, what can differ between the two boards?",
                {"The outputs and the prediction": "", "Only the outputs": "", "Nothing": "Compare the bars."},
                right="Only the outputs",
            ),
            goal=Goal("Drag it on either board. The bars show the outputs at its place.", {PROBE.key: (0.3, 2.4)}),
            tools=(),
        ),
        Step(
            "From outputs to probabilities",
            partial(three_classes, "plus_minus"),
            normalising,
            with_chosen_targets,
            guess=Guess(
                "With targets 1 and 0, the outputs add up to 1. Does that make them probabilities?",
                {"Yes": "An output can be negative.", "No": ""},
                right="No",
            ),
            goal=Goal("Change the targets, then drag the probe to an edge.", {ENCODING.key: "one_hot"}),
            tools=(),
        ),
        outputs_by_hand.step_on(partial(three_classes, "one_hot")),
        Step(
            "Can softmax bend the line?",
            moons,
            still_a_line,
            SOFTMAX_SQUARED,
            guess=Guess(
                "Can new points make this boundary curve?",
                {"Yes": "They can only move it and turn it.", "No": ""},
                right="No",
            ),
            goal=Goal("Add them among the points of the other class.", lambda scene: add(scene, NEW_POINTS, 1)),
            tools=("classes", "add"),
        ),
        gaussian_noise.STEP,
    ],
    takeaway="Neither the encoding nor a softmax of the outputs changes the winner. The boundary stays straight.",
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
    act=outputs_by_hand.act,
    check=your_turn.ENCODINGS,
)

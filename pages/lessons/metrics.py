"""Judging a classifier: what accuracy hides, the four outcomes, the threshold, and rare positives."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.drawings import graphs
from linclass_app.course.drawings.screening import OUTCOMES, Screening, probability_strip
from linclass_app.course.kit import fit_two_classes, prepared, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.fitting import NoFit
from linclass_app.methods.shared.hyperparameters import PROBABILITY_THRESHOLD as THRESHOLD
from linclass_app.panels.curves import precision_recall_plot, roc_plot
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Ladder, Vector
from linclass_app.stage.blocks import Block, Cell, cell, column, control, formula, stats, table, text
from linclass_app.stage.fields import weights_field
from linclass_app.stage.hints import CLICK
from linclass_app.stage.markup import STRUT, chip, count, percent, tex
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core import metrics
from linclass_core.scores import logit, sigmoid
from pages.steps import your_turn

LOGISTIC = method("logistic")
ALWAYS_NO = NoFit("“Always say no” is a fixed rule, and no classifier fits it.")
PATIENTS = 300
WANTED_RECALL = 0.8
WANTED_PRECISION = 0.8

RULE = Choice("rule", "Classifier", "", "lazy", {"lazy": "Always say no", "fitted": "Logistic regression"})
LIT = Choice("lit", "Lit cell", "", "all", {"all": "all", **OUTCOMES})
CUT = Vector("cut", "The threshold's handle", "", (0.5, 0.5))
SHARE = Ladder(
    "share", "Sick patients, %", "Draw new patients, with this share of sick ones.", 5, (3, 5, 10, 20, 30, 40, 50)
)


def population(share: int, size: int = PATIENTS, **knobs: Any) -> Scene:
    """Two test results for each patient, of whom `share` per cent are sick."""
    sick = round(size * share / 100)
    scatter = np.random.RandomState(0).standard_normal((2, size, 2))
    classes = scatter[0, sick:] - (1.0, 0.5), scatter[1, :sick] + (0.9, 0.5)
    scene = prepared([places.round(2) for places in classes], LOGISTIC, (-4.2, 4.2, -3.9, 3.6), **knobs)
    return replace(scene, class_names=("healthy", "sick"), column_names=("test 1", "test 2"))


def _board(shot: Shot, test: Screening, grow: float = 1) -> Block:
    assert test.fit.line is not None
    outcomes, chosen = test.outcomes, shot.knob(LIT)
    counts = zip(test.confusion.ravel().tolist(), OUTCOMES.values(), strict=True)
    line = test.fit.line if np.isfinite(test.cut) else np.zeros(3)
    return board(
        shot,
        None,
        field=weights_field(line, test.fit.classes, cut=test.cut if np.isfinite(test.cut) else 1.0),
        wrong=(outcomes == 1) | (outcomes == 2),
        lit=outcomes == list(OUTCOMES).index(chosen) if chosen in OUTCOMES else None,
        description=", ".join(count(number, name) for number, name in counts) + ".",
        grow=grow,
    )


def _matrix(shot: Shot, test: Screening) -> Block:
    cells: list[Cell] = []
    for key, number in zip(OUTCOMES, test.confusion.ravel(), strict=True):
        chosen, tint = key == shot.knob(LIT), ("good" if key[0] == "T" else "bad", 0.55)
        cells.append(cell(f"{key} **{number}**", tint, OUTCOMES[key], (LIT.key, "all" if chosen else key), chosen))
    first, second = map(chip, test.fit.classes)
    return table(["true ↓ predicted →", first, second], [[first, *cells[:2]], [second, *cells[2:]]], style="confusion")


def _share(name: str, mistakes: str, hits: int, missed: int) -> str:
    value = tex(percent(hits / (hits + missed))) if hits + missed else r"\text{undefined}"
    symbols = rf"\dfrac{{\mathrm{{TP}}}}{{\mathrm{{TP + {mistakes}}}}}"
    return rf"{STRUT} \text{{{name}}} = {symbols} = \dfrac{{{hits}}}{{{hits + missed}}} = {value}"


def _precision_and_recall(test: Screening) -> Block:
    _, false_alarms, misses, hits = test.confusion.ravel().tolist()
    return formula(_share("precision", "FP", hits, false_alarms), _share("recall", "FN", hits, misses))


def lazy(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    rule = shot.knob(RULE)
    test = Screening(fit, np.inf if rule == "lazy" else 0.0)
    (right, _), (missed, found) = counts = test.confusion
    accuracy, positive, cases = percent(metrics.accuracy(counts)), chip(fit.classes[1]), missed + found
    if rule == "lazy":
        verdict = text(f"It ignores the tests, finds nobody, and is **{accuracy} accurate**.", "warning")
    else:
        verdict = text(f"It misses {missed} of {cases}. Always saying no scores {percent(1 - test.positive.mean())}.")
    return Slide(
        _board(shot, test),
        [
            text(
                f"Of these {counts.sum()} patients, {cases} {'is' if cases == 1 else 'are'} {positive}. "
                "Two medical tests should find them."
            ),
            task(f"**Choose a [[?classifier]]** that finds some {positive} patients. Does its accuracy rise much?"),
            control(RULE, rule),
            stats({"[[?Accuracy]]": accuracy, f"{positive} found": f"{found} of {cases}"}),
            result(
                formula(
                    rf"{STRUT} \text{{accuracy}} = \dfrac{{\text{{right}}}}{{\text{{all}}}} "
                    rf"= \dfrac{{{right} + {found}}}{{{counts.sum()}}}"
                ),
                verdict,
            ),
        ],
        is_met=bool(found > 0),
        guess_applies=bool(test.positive.mean() <= 0.1),
    )


def four_outcomes(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    test, chosen = Screening(fit), shot.knob(LIT)
    negative, positive = map(chip, fit.classes)
    caption = "Every point is in exactly one cell."
    if chosen in OUTCOMES:
        truth, said = divmod(list(OUTCOMES).index(chosen), 2)
        number = count(test.confusion[truth, said], OUTCOMES[chosen])
        caption = f"**{number}:** truly {chip(fit.classes[truth])}, predicted {chip(fit.classes[said])}."
    return Slide(
        _board(shot, test),
        [
            text(f"A prediction is positive ({positive}) or negative, and true or false: TP is a true positive."),
            task(f"**{CLICK} the cell** of {negative} patients who are predicted {positive}."),
            _matrix(shot, test),
            text(caption),
            result(
                text("[[?Precision]]: are the positive predictions right? [[?Recall]]: are all cases found?"),
                _precision_and_recall(test),
            ),
        ],
        is_met=chosen == "FP",
    )


def which_cell(shot: Shot) -> str:
    if shot.knob(LIT) == "FN":
        return (
            "The chosen cell holds the opposite mistake. The row is the true class, and the column is the prediction."
        )
    if shot.knob(LIT) in OUTCOMES:
        return "The patients in the chosen cell are predicted correctly. Look for a mistake."
    return "The row is the true class, and the column is the prediction."


def threshold(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    test, positive = Screening(fit, float(logit(shot.knob(THRESHOLD)))), chip(fit.classes[1])
    if test.recall < 1 and shot.knob(THRESHOLD) > THRESHOLD.low:
        trade = "Lower it for fewer FN, but more FP."
    else:
        trade = "Raise it for fewer FP, but more FN."
    return Slide(
        graphs.pair(
            _board(shot, test, 1.3), column(probability_strip(test, CUT.key), roc_plot(*test.verdicts), grow=1)
        ),
        [
            text(
                f"Predict {positive} if its probability p is above a [[?threshold]]. The [[?ROC curve]] tries them all."
            ),
            task("**Move the threshold** until FN is 0."),
            column(control(THRESHOLD, shot.knob(THRESHOLD)), _matrix(shot, test)),
            result(_precision_and_recall(test), text(trade)),
        ],
        is_met=bool(test.recall == 1),
    )


def finding_most(shot: Shot) -> Method | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return LOGISTIC
    chance, (low, high) = float(sigmoid(Screening(fit).finding(WANTED_RECALL).cut)), THRESHOLD.limits
    if not low <= chance <= high:
        return NoFit("The threshold in this step is too near to 0 or 1 for a classifier's setting.")
    return LOGISTIC.changed(threshold=chance)


def rare(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    test = Screening(fit).finding(WANTED_RECALL)
    share = round(100 * test.positive.mean())
    rates = {
        "[[?Recall]]": test.recall,
        "[[?False-positive rate]]": test.false_positive_rate,
        "[[?Precision]]": test.precision,
    }
    return Slide(
        graphs.pair(
            _board(shot, test, 1.3), column(roc_plot(*test.verdicts), precision_recall_plot(*test.verdicts), grow=1)
        ),
        [
            text(f"The line finds at least {percent(WANTED_RECALL)} of the {chip(fit.classes[1])} patients."),
            task(f"**Move the slider** until [[?precision]] is above {percent(WANTED_PRECISION)}."),
            column(control(SHARE, share), stats({name: percent(rate) for name, rate in rates.items()})),
            _matrix(shot, test),
            result(text("Precision depends on the class sizes. The ROC curve changes only by chance.")),
        ],
        is_met=bool(test.precision > WANTED_PRECISION),
    )


def act(scene: Scene, name: str, value: Any) -> Scene | None:
    if name == CUT.key:
        return with_knobs(scene, threshold=round(min(max(CUT.check(value)[0], THRESHOLD.low), THRESHOLD.high), 2))
    return replace(population(SHARE.check(value)), knobs=scene.knobs) if name == SHARE.key else None


LESSON = Lesson(
    number=12,
    route="metrics",
    name="Metrics",
    question="Is 95% accuracy good?",
    family="Any",
    steps=[
        Step(
            "A rule that always says no",
            partial(population, 5),
            lazy,
            lambda shot: ALWAYS_NO if shot.knob(RULE) == "lazy" else LOGISTIC,
            guess=Guess(
                "One rule says “healthy” to everyone. How often is it right?",
                {
                    "Almost never": "It is right for every healthy patient.",
                    "Half of the time": "The two classes are not the same size.",
                    "Almost always": "",
                },
                right="Almost always",
            ),
            goal=Goal("Only one of the two classifiers looks at the tests.", {RULE.key: "fitted"}),
            tools=(),
        ),
        Step(
            "Two kinds of mistake",
            partial(population, 40, 120, lit="FN"),
            four_outcomes,
            LOGISTIC,
            goal=Goal(which_cell, {LIT.key: "FP"}),
            tools=(),
        ),
        Step(
            "Move the threshold",
            partial(population, 40, 120),
            threshold,
            lambda shot: LOGISTIC.changed(threshold=shot.knob(THRESHOLD)),
            guess=Guess(
                "A lower threshold finds more sick patients. What happens to the [[?false positives]]?",
                {"There are fewer": "", "There are more": ""},
                right="There are more",
            ),
            goal=Goal("FN counts the sick patients who are not found. Lower the threshold.", {THRESHOLD.key: 0.1}),
            tools=(),
        ),
        Step(
            "When positives are rare",
            partial(population, 5),
            rare,
            finding_most,
            guess=Guess(
                "The same tests are used where the illness is common. What does [[?precision]] do?",
                {"It falls": "", "It stays the same": "", "It rises": ""},
                right="It rises",
            ),
            goal=Goal("With fewer healthy patients, there are fewer false positives.", {SHARE.key: 40}),
            tools=(),
        ),
    ],
    takeaway="Compare accuracy with always saying no. When positives are rare, ask for precision and recall.",
    derivation=r"""
Recall, $R = \mathrm{TP} / (\mathrm{TP} + \mathrm{FN})$, and the false-positive rate,
$F = \mathrm{FP} / (\mathrm{FP} + \mathrm{TN})$, are each measured within one true class, so neither depends on the
share $\pi$ of positives. The ROC curve plots $R$ against $F$, and its area is the chance that a random positive
has a higher score than a random negative. Accuracy and precision mix the classes:

$$
\text{accuracy} = \pi R + (1 - \pi)(1 - F), \qquad \text{precision} = \frac{\pi R}{\pi R + (1 - \pi) F}.
$$

A test with $R = 0.9$ and $F = 0.1$ has a precision of 90% at $\pi = 0.5$, and of 8% at $\pi = 0.01$.

If a false negative costs $m$ and a false positive $f$, the expected cost is least when the threshold on a true
probability is $f / (f + m)$. This lesson measures on the training set; a real report uses a test set.
""",
    act=act,
    looks=[LIT],
    check=your_turn.METRICS,
)

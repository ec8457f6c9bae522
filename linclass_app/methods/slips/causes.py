"""The conventions and slips that can make a run differ, each as a change to the rule.

The words first say what the run does, which is true whatever the student's code is. Advice comes second.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from linclass_app.methods.slips.rules import Rule


@dataclass(frozen=True)
class Cause:
    name: str
    words: str
    changes: Mapping[str, Any] = field(default_factory=dict, compare=False)
    is_convention: bool = False
    # Fields of the rule that no other cause may change beside this one, since the two could cancel.
    excludes: tuple[str, ...] = ()

    def clashes_with(self, other: "Cause") -> bool:
        mine, theirs = self.changes.keys(), other.changes.keys()
        return bool(mine & theirs or mine & other.excludes or theirs & self.excludes)


def _convention(name: str, words: str, setting: str, **changes: Any) -> Cause:
    return Cause(name, f"{words} That is another convention, and no mistake: give our model {setting}.", changes, True)


def learning_rate(rate: float) -> Cause:
    words = f"Your steps are those of the learning rate {rate:g}."
    advice = f" If you meant that, give our model learning_rate={rate:g}."
    return Cause("learning rate", words + advice, {"rate": rate}, True, excludes=("update",))


ANOTHER_START = _convention(
    "another start", "You start from other weights.", "your start as initial_weights, with the bias first"
)
STOPS_EARLY = Cause(
    "stops early",
    "Your run stops too soon. Check the number of epochs, when your loop ends, and which rows it updates on.",
)
LAST_NOT_RECORDED = Cause(
    "last step not recorded", "Your list lacks only the last step. Record the weights after each update, not before it."
)
NEVER_MOVES = Cause(
    "never moves", "The update is never reached, or its result is not stored, or your learning rate is 0."
)
NOT_COPIED = Cause(
    "not copied", "Every entry of your list has the same w, as when one array is changed in place. Append `w.copy()`."
)
ROUNDING = Cause(
    "rounding",
    "A score is exactly 0 on paper here, and a computer's rounding can put it on either side. That is no mistake. "
    "To avoid it, use whole numbers for the data, the start and the learning rate.",
)
ANOTHER_ORDER = Cause(
    "another order",
    "Each of your updates is right for some row, but you take the rows in another order. If you shuffle, that is "
    "allowed: turn it off in both runs to compare them. If you do not, check that your loop visits each row in turn.",
)
TIES = {
    "mistake": "You count a score of exactly 0 as a mistake, whatever the label.",
    "positive": "You predict the positive class for a score of exactly 0.",
    "negative": "You predict the negative class for a score of exactly 0.",
}
UPDATES = {
    "label": "Your update is η t φ, and ours is η (t − ŷ) φ, which is twice as long.",
    "error": "Your update is η (t − ŷ) φ, which is twice as long as our η t φ.",
}
FACTORS = ("bias_factor", "weight_factor")


def causes_for(rule: Rule, has_zero_labels: bool) -> Iterator[Cause]:
    """Causes that fit a run equally are listed in this order. `has_zero_labels` says that y is 0 and 1."""
    if rule.kind == "perceptron":
        if has_zero_labels:
            yield from _zero_labels()
        yield from _of_a_perceptrons_test(rule)
        yield from _of_a_perceptrons_update(rule, has_zero_labels)
    else:
        yield from _of_a_descent(rule)
    yield from _of_the_loop(rule)
    yield from _of_the_bias(rule)
    words = "Your update has the wrong sign: it subtracts what it should add, or adds what it should subtract."
    yield Cause(
        "wrong sign", words, {"weight_factor": -1.0, "bias_factor": -rule.bias_factor}, excludes=("updates_on",)
    )
    words = "Your positive class is our negative class. Our positive class is the label that sorts last."
    signs = (*FACTORS, "updates_on", "without_label", "negative_target")
    yield Cause("classes swapped", words, {"is_positive": ~rule.is_positive}, excludes=signs)


def _of_the_loop(rule: Rule) -> Iterator[Cause]:
    if rule.order is None:
        return
    listed = np.arange(len(rule.phi))
    if not np.array_equal(rule.order, listed):
        yield _convention("listed order", "You visit the rows as they are listed.", "shuffle=False", order=listed)
    advice = "Check the range of your loop."
    yield Cause("first row skipped", f"You never update on row 0 of X. {advice}", {"order": listed[1:]})
    yield Cause("last row skipped", f"You never update on the last row of X. {advice}", {"order": listed[:-1]})


def _of_the_bias(rule: Rule) -> Iterator[Cause]:
    """Where the bias and the other weights are not treated alike."""
    if not rule.bias_factor:
        yield _convention("with a bias", "You learn a bias.", "fit_intercept=True", bias_factor=1.0)
        return
    words = (
        "Your bias is never updated. Update it like a weight whose input is always 1. "
        "If your course has no bias, give our model fit_intercept=False."
    )
    yield Cause("bias not updated", words, {"bias_factor": 0.0})
    yield Cause("weights not updated", "Only your bias is updated. The other weights never change.", {FACTORS[1]: 0.0})
    words = "Your bias moves the wrong way. Its update needs the same sign as that of the other weights."
    yield Cause("bias sign", words, {"bias_factor": -1.0}, excludes=FACTORS)
    words = "Your bias is updated correctly, but the other weights move the wrong way. Check the sign of their update."
    yield Cause("weights sign", words, {"weight_factor": -1.0}, excludes=FACTORS)
    words = "Your score leaves out the bias. It should be `x @ w + b`."
    yield Cause("bias not in score", words, {"has_bias_in_score": False})

    sizes = (*FACTORS, "rate", "update", "batch")
    if (features := rule.phi.shape[1] - 1) > 1:
        words = f"Your bias moves {features} times as far as it should. Is it updated inside a loop over the features?"
        yield Cause("bias step", words, {"bias_factor": features}, excludes=sizes)
    if rule.rate != 1:
        words = "The update of your bias is not multiplied by the learning rate."
        yield Cause("bias rate", words, {"bias_factor": 1 / rule.rate}, excludes=sizes)
        words = "The update of your bias is multiplied by the learning rate, but that of the other weights is not."
        yield Cause("weights rate", words, {"weight_factor": 1 / rule.rate}, excludes=sizes)


def _of_a_perceptrons_test(rule: Rule) -> Iterator[Cause]:
    """Causes of one name differ in how the student wrote the rest of the line, such as with < or ≤."""
    for tie, words in TIES.items():
        if tie != rule.at_zero:
            yield _convention(f"at zero: {tie}", words, f'at_zero="{tie}"', at_zero=tie)
    words = "You never update at a score of exactly 0, which zero weights always give. Test with `<= 0`, not `< 0`."
    yield Cause("strict test", words, {"at_zero": "right"})
    words = "You update on the correctly classified rows, and not on the mistakes. Your test is reversed."
    for tie in ("mistake", "right", "positive", "negative"):
        yield Cause("inverted test", words, {"updates_on": "correct points", "at_zero": tie})
    words = "Your test for a mistake lacks the label: it looks at the score alone. Test `t * score <= 0`."
    for tie in ("negative", "positive"):
        yield Cause("test lacks label", words, {"updates_on": "negative predictions", "at_zero": tie})
    words = "You update on correctly classified rows too. Update only when `t * score <= 0`."
    yield Cause("updates on correct points", words, {"updates_on": "all points"}, excludes=("at_zero",))
    words = "You compare a prediction of 0 or 1 with a label of −1 or +1, so every negative row counts as a mistake."
    for tie in ("negative", "positive"):
        for update in (rule.update, "difference"):
            changes = {"negative_prediction": 0, "at_zero": tie, "update": update}
            yield Cause("0/1 predictions", words, changes, excludes=("updates_on",))
    words = "You predict 0 for a score of 0, as np.sign does. That is neither label, so the step is half as long."
    yield Cause("sign of zero", words, {"at_zero": "neither", "update": "difference"})


def _of_a_perceptrons_update(rule: Rule, has_zero_labels: bool) -> Iterator[Cause]:
    for update, words in UPDATES.items():
        if update != rule.update:
            yield _convention(f"update: {update}", words, f'update="{update}"', update=update)
    parts = {
        "Your update lacks the label. Multiply it by t, for the bias and for the other weights.": slice(None),
        "The update of your weights lacks the label. It should add η t x, and not η x.": slice(1, None),
        "The update of your bias lacks the label. It should add η t, and not η.": slice(1),
    }
    for words, part in list(parts.items())[: 3 if rule.bias_factor else 1]:
        yield Cause("label missing", words, {"without_label": part}, excludes=(*FACTORS, "negative_target"))
    if not has_zero_labels:
        words = "Rows of the negative class never change your weights. Check that their t is −1, and not 0."
        yield Cause("negative class ignored", words, {"negative_target": 0}, excludes=("updates_on",))


def _zero_labels() -> Iterator[Cause]:
    words = "Your labels are 0 and 1, in a rule that needs −1 and +1. Use `t = 2 * y - 1`."
    for update in ({}, {"update": "difference"}):
        yield Cause("0/1 labels", words, {"negative_target": 0, **update}, excludes=("updates_on",))


def _of_a_descent(rule: Rule) -> Iterator[Cause]:
    summed = 'You add up the rows\' gradients, and we take their mean. Divide by N, or give our model batch="sum".'
    if rule.order is None:
        if rule.batch == "mean":
            yield Cause("sum for mean", summed, {"batch": "sum"})
        else:
            yield _convention("mean for sum", "You take the mean of the gradients.", 'batch="mean"', batch="mean")
        setting = 'solver="stochastic", shuffle=False'
        yield _convention("stochastic", "You step after each row.", setting, order=np.arange(len(rule.phi)))
    else:
        yield _convention("batch", "You step once for all the rows.", 'solver="gradient"', order=None)
        yield Cause("sum for mean", summed, {"batch": "sum"})
    if rule.l2:
        yield _convention("no penalty", "You have no penalty on the weights.", "l2=0", l2=0.0)
        words = "Your penalty shrinks the bias too. Leave the bias out of it."
        yield Cause("bias penalised", words, {"penalises_bias": True})
    if rule.kind == "logistic":
        words = "Your labels are −1 and +1, in a gradient that needs 0 and 1. Use `t = (y + 1) / 2`."
        yield Cause("±1 labels", words, {"negative_target": -1})
        words = "Your gradient uses the score itself, where it needs the sigmoid of the score."
        yield Cause("no sigmoid", words, {"has_sigmoid": False})
    elif rule.negative_target == 0:
        words = 'Your targets are −1 and +1, and ours are 0 and 1. Give our model encoding="plus_minus".'
        yield Cause("±1 labels", words, {"negative_target": -1})
    else:
        words = (
            "Your targets are 0 and 1, and ours are −1 and +1. Use `t = 2 * y - 1`, or predict with a threshold of 0.5."
        )
        yield Cause("0/1 labels", words, {"negative_target": 0})

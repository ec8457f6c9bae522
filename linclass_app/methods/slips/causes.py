"""The conventions and slips that can make a run differ, each as a change to the rule."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from linclass_app.methods.slips.rules import Rule
from linclass_core.arrays import Floats


@dataclass(frozen=True, eq=False)
class Cause:
    name: str
    words: str  # which may name the `{rate}`
    changes: Mapping[str, Any] = field(default_factory=dict)
    is_certain: bool = True  # that it explains the whole run

    def at(self, rule: Rule) -> "Cause":
        return replace(self, words=self.words.format(rate=f"{rule.rate:g}"))


def _convention(name: str, words: str, setting: str, **changes: Any) -> Cause:
    return Cause(name, f"{words} That is another convention, and no mistake: give our model {setting}.", changes)


RATE = _convention("learning rate", "Your steps have η = {rate}.", "learning_rate={rate}")
STOPS_EARLY = Cause("stops early", "Every step is right, but your run ends too soon. Look at your test for stopping.")
NEVER_MOVES = Cause("never moves", "Your weights never change. Is the update reached, and kept?", is_certain=False)
ALIASED = Cause(
    "not copied", "Every step has the same w, as when one array is changed in place. Append w.copy().", is_certain=False
)
ROUNDING = Cause(
    "rounding",
    "A score is 0 on paper here, so rounding decides its side, which is no mistake. A learning rate of 1 is exact.",
    is_certain=False,
)
UNRECORDED_START = Cause(
    "another start", "Your steps are right updates, from another start. Record it, and give it as initial_weights."
)
ANOTHER_ORDER = Cause(
    "another order",
    "Your steps are right updates, on the points in another order. To compare the runs, shuffle in neither.",
)
TIES = {
    "mistake": "A score of exactly 0 is a mistake for you, whatever the label.",
    "positive": "A score of exactly 0 predicts the positive class for you.",
    "negative": "A score of exactly 0 predicts the negative class for you.",
}
UPDATES = {"label": "You add η t φ.", "error": "You add η (t − ŷ) φ, which on labels of ±1 is twice η t φ."}


def causes_for(rule: Rule, start: Floats) -> Iterator[Cause]:
    """Of two that explain a run equally well, the earlier is named."""
    if not np.array_equal(start, rule.start):
        yield _convention("another start", "You start from other weights.", "initial_weights, bias first", start=start)
    yield from _of_a_perceptron(rule) if rule.kind == "perceptron" else _of_a_descent(rule)
    listed = np.arange(len(rule.phi))
    if rule.order is not None and not np.array_equal(rule.order, listed):
        yield _convention("listed order", "You visit the points as they are listed.", "shuffle=False", order=listed)
    if rule.bias_input:
        words = "Your bias is never updated. Update it as a weight whose input is always 1."
        advice = " If your course has no bias, give our model fit_intercept=False."
        yield Cause("bias not updated", words + advice, {"bias_input": 0.0})
        yield Cause("bias sign", "Your bias moves the wrong way. Update it as you do the others.", {"bias_input": -1.0})
        if rule.rate != 1:
            yield Cause("bias rate", "Your bias's update lacks the learning rate.", {"bias_input": 1 / rule.rate})
    else:
        yield _convention("with a bias", "You learn a bias.", "fit_intercept=True", bias_input=1.0)
    yield Cause("wrong sign", "Your update has the wrong sign, so each step makes its error worse.", {"sign": -1})
    words = "Your positive class is our negative one. Ours is the label that sorts last."
    yield Cause("classes swapped", words, {"is_positive": ~rule.is_positive})


def _of_a_perceptron(rule: Rule) -> Iterator[Cause]:
    words = "Your test for a mistake is strict, t × score < 0. It never fires while w is zero, so use ≤."
    yield Cause("strict test", words, {"at_zero": "right"})
    for tie in (each for each in TIES if each != rule.at_zero):
        yield _convention(f"at zero: {tie}", TIES[tie], f'at_zero="{tie}"', at_zero=tie)
    for update in (each for each in UPDATES if each != rule.update):
        yield _convention(f"update: {update}", UPDATES[update], f'update="{update}"', update=update)
    words = "Your labels are 0 and 1, in a rule that needs −1 and +1. Use t = 2 * y - 1."
    yield Cause("0/1 labels", words, {"negative_target": 0})
    words = "np.sign gives 0 for a score of 0, which is neither label, so that step is half as long."
    yield Cause("sign of zero", words, {"at_zero": "neither"})


def _of_a_descent(rule: Rule) -> Iterator[Cause]:
    if rule.order is None:
        if rule.batch == "mean":
            words = 'You take the sum of the points\' gradients, and not their mean. Divide by N, or use batch="sum".'
            yield Cause("sum for mean", words, {"batch": "sum"})
        else:
            yield _convention("mean for sum", "You take the mean of the gradients.", 'batch="mean"', batch="mean")
        setting = 'solver="stochastic", shuffle=False'
        yield _convention("stochastic", "You step after each point.", setting, order=np.arange(len(rule.phi)))
    else:
        yield _convention("batch", "You step once for all the points.", 'solver="gradient"', order=None)
        yield Cause("sum for mean", 'You sum the gradients. Divide by N, or use batch="sum".', {"batch": "sum"})
    if rule.l2:
        yield _convention("no penalty", "You have no penalty on the weights.", "l2=0", l2=0.0)
        yield Cause(
            "bias penalised", "Your penalty shrinks the bias too. Ours leaves it free.", {"penalises_bias": True}
        )
    if rule.kind == "logistic":
        words = "Your labels are −1 and +1, in a gradient that needs 0 and 1. Use t = (y + 1) / 2."
        yield Cause("±1 labels", words, {"negative_target": -1})
    else:
        words = "Your targets are 0 and 1, and ours −1 and +1. Use t = 2 * y - 1, or a threshold of 0.5."
        yield Cause("0/1 labels", words, {"negative_target": 0})

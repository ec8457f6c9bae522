"""One model fitted to many samples, and what its fits have in common.

R counts runs, and P the places at which they are tested.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from linclass_core.arrays import Floats, Indices, Labels
from linclass_core.budget import should_stop, within
from linclass_core.estimator import Classifier, clone
from linclass_core.shared.together import fit_together


class Sample(NamedTuple):
    X: Floats
    y: Labels
    seed: int = 0  # for a model that draws its order of visiting as it goes


def bootstrap(n_points: int, size: int, random: RandomState) -> Indices:
    """Return rows drawn with replacement. With size = N, about 37% of the points are never drawn."""
    return random.randint(n_points, size=size)


def fit_each(model: Classifier, samples: Sequence[Sample], seconds: float = math.inf) -> list[Classifier | ValueError]:
    """Return a fitted copy of the model for each sample, or its refusal. Each fit may take so many `seconds`.

    Some are trained side by side. They have the weights and counts of single fits, but no `trace_`.
    """
    Xs, ys = [sample.X for sample in samples], [sample.y for sample in samples]
    ready = dict(fit_together(model, Xs, ys, [sample.seed for sample in samples]))
    return [ready.get(run) or _fit(model, sample, seconds) for run, sample in enumerate(samples)]


class Split(NamedTuple):
    """The mean error of many fits, in three parts that add up to it."""

    noise: float  # the error of the Bayes classifier, below which none can go
    bias: float  # what the fits' majority vote errs beyond that
    variance: float  # what a single fit errs beyond the vote, on average. Below 0 where straying from it helps


def expected_error(predicted: Indices, truth: Floats) -> float:
    """Return the mean chance that these classes (P,) are wrong, given the true p(C_k | x), shape (P, K)."""
    return 1 - float(truth[np.arange(len(truth)), predicted].mean())


def split_error(mean_error: float, votes: Labels, truth: Floats) -> Split:
    """`votes` (P, K) counts the fits that predict each class at each place. Places with none are left out."""
    tested = votes.any(axis=1)
    noise, of_vote = (expected_error(each[tested].argmax(axis=1), truth[tested]) for each in (truth, votes))
    return Split(noise, of_vote - noise, mean_error - of_vote)


def _fit(model: Classifier, sample: Sample, seconds: float) -> Classifier | ValueError:
    should_stop()
    drawn = (key for key, value in model.get_params().items() if key.endswith("shuffle") and isinstance(value, str))
    fresh = clone(model).set_params(**{key.replace("shuffle", "random_state"): sample.seed for key in drawn})
    try:
        with within(seconds):
            return fresh.fit(sample.X, sample.y)
    except ValueError as refusal:
        return refusal

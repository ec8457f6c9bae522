"""From a scene's points and a method to a fitted model, or to a sentence on why there is none."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.features import basis_for, logged_axes, why_undefined
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points
from linclass_core import metrics
from linclass_core.arrays import with_constant
from linclass_core.estimator import Classifier, Predictions
from linclass_core.numerics.ties import without_rounding
from linclass_core.regions import predictions_at
from linclass_core.scores import logit
from linclass_core.shared.lazy import lazy


@dataclass(frozen=True)
class NoFit:
    reason: str
    wants_counts: bool = False


@dataclass(frozen=True, eq=False)
class Fit:
    points: Points
    method: Method
    model: Any  # takes `inputs`, and predicts indices into the scene's class names
    seconds: float
    extra: Mapping[str, Any] = field(default_factory=dict)  # what the estimator was given beyond the settings

    @property
    def basis(self) -> Any:
        return getattr(self.model, "basis_", None)

    @property
    def estimator(self) -> Any:
        """The model without its basis."""
        return getattr(self.model, "estimator_", self.model)

    @property
    def classes(self) -> tuple[int, ...]:
        return self.method.entry.classes(self.points)

    @property
    def has_two_class_models(self) -> bool:
        """Whether it is several two-class models, and not the method's own way with many classes."""
        return strategy_for(self.method, self.points) != "native"

    @property
    def has_probabilities(self) -> bool:
        return self.method.entry.probabilistic and not self.has_two_class_models

    @property
    def cut_short(self) -> bool:
        return getattr(self.model, "cut_short_", False)

    @property
    def is_flat(self) -> bool:
        """Whether the features are x itself, at most shifted and scaled."""
        return self.method.values["basis"] == "identity"

    @property
    def own_threshold(self) -> float:
        """0.5 for a two-class model that learned targets of 0 and 1, and else 0.

        The estimator takes it from its scores. We show the scores and weights as they were learned.
        """
        return 0.0 if self.has_two_class_models else self.method.entry.own_threshold(self.estimator)

    @property
    def threshold(self) -> float | None:
        """The visitor's threshold, if it is in force and not the usual one."""
        if self.own_threshold:
            return None
        entry, chosen = self.method.entry, self.method.values["threshold"]
        return chosen if len(self.classes) == 2 and entry.scoring and chosen != entry.threshold.default else None

    @property
    def cut(self) -> float:
        """The value of wᵀφ above which a two-class linear model predicts the second class."""
        if self.threshold is None:
            return self.own_threshold
        return float(logit(self.threshold)) if self.method.entry.probabilistic else self.threshold

    @lazy
    def weights(self) -> NDArray[np.float64] | None:
        """Weights on (1, φ), shape (C, M+1) with C = 1 for two classes; None if the model is not linear in φ."""
        return None if self.has_two_class_models else self.method.entry.weights(self.estimator)

    @lazy
    def member_weights(self) -> list[NDArray[np.float64]]:
        """The weights of each two-class model in a multiclass scheme; none if they are not linear in φ."""
        entry, found = self.method.entry, []
        for member in self.estimator.estimators_ if self.has_two_class_models else ():
            if (weights := entry.weights(member)) is not None:
                # Its boundary is then where its score is 0.
                found.append(np.column_stack([weights[:, 0] - entry.own_threshold(member), weights[:, 1:]]))
        return found

    @property
    def standardising(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The shift and scale that take a flat fit's features back to the axes."""
        width = self.points.width
        return (np.zeros(width), np.ones(width)) if self.basis is None else (self.basis.shift_, self.basis.scale_)

    @lazy
    def hyperplane(self) -> NDArray[np.float64] | None:
        """(w₀, w₁, …) in the features' own units, if the boundary is w₀ + wᵀx = 0."""
        if self.weights is None or len(self.weights) > 1 or not self.is_flat:
            return None
        weights = self.in_axis_units(self.weights)[0]
        return np.r_[weights[0] - self.cut, weights[1:]]

    @lazy
    def line(self) -> NDArray[np.float64] | None:
        """(w₀, w₁, w₂) of the `hyperplane`, for a board of one or two features."""
        if self.hyperplane is None or self.points.has_many_features:
            return None
        return np.append(self.hyperplane, 0.0)[:3]

    def in_axis_units(self, weights: NDArray[np.float64]) -> NDArray[np.float64]:
        """Undo any standardising, so that the weights apply to monomials of the raw x."""
        return self.basis.in_input_units(weights) if isinstance(self.basis, core.PolynomialBasis) else weights

    def without_noise(self, weights: NDArray[np.float64]) -> NDArray[np.float64]:
        """Zero the weights on (1, φ) that are only a solver's rounding: next to the rest, they move no score."""
        if not self.method.entry.learns or self.points.has_texts:
            return weights
        reach = np.abs(weights) * np.r_[1.0, np.abs(self.features(self.points.X)).max(axis=0)]
        # Far from the origin, huge terms cancel, and a small one beside them may still matter.
        return np.where(reach < 1e-8 * min(1.0, reach.max()), 0.0, weights)

    def inputs(self, X: NDArray[np.float64]) -> NDArray[np.float64]:
        """What the model is given for places on the board. Where a logarithm is undefined, the board is veiled."""
        if self.points.has_texts:
            return X
        X = np.asarray(X)[:, : self.points.width]
        if logged := logged_axes(self.method, self.points.width):
            X = X.copy()
            X[:, logged] = np.maximum(X[:, logged], 1e-300)
        return X

    def features(self, X: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return φ(x) without its constant."""
        return self.inputs(X) if self.basis is None else self.basis.transform(self.inputs(X))

    def probabilities(self, X: NDArray[np.float64]) -> NDArray[np.float64]:
        """A column for each of `classes`."""
        return self.model.predict_proba(self.inputs(X))

    def decisions(self, X: NDArray[np.float64]) -> NDArray[np.float64]:
        """The scores before any sigmoid or softmax: shape (N,) for two classes, else (N, K)."""
        scores = self.model.decision_function(self.inputs(X))
        return scores + self.own_threshold if self.own_threshold else scores

    def scores(self, X: NDArray[np.float64]) -> NDArray[np.float64]:
        """For two classes, what the threshold is compared with: the second class's probability, or its score."""
        if self.method.entry.probabilistic:
            return self.probabilities(X)[:, 1]
        # With no scores, the only ranking of places is by their predicted class.
        return self.decisions(X) if self.method.entry.scoring else self.predictions(X).winner.astype(float)

    def score_sizes(self, X: NDArray[np.float64]) -> NDArray[np.float64]:
        """For a model with weights, a bound on the sum of the absolute terms of each place's scores."""
        assert self.weights is not None
        largest = np.abs(self.weights).max(axis=0)
        if self.points.has_texts:
            return largest[0] + X @ largest[1:]  # no count is negative
        return largest @ np.abs(with_constant(self.features(X)))

    def undefined(self, X: NDArray[np.float64]) -> NDArray[np.bool_] | None:
        """Where a notebook's own model cannot predict, or None if it can at all these places."""
        return self.method.entry.undefined(self.model, self.inputs(X))

    def predictions(self, X: NDArray[np.float64]) -> Predictions:
        """Return the position in `classes` of the prediction at each place, its probability, and any ambiguity."""
        if self.threshold is None:
            return predictions_at(self.model, self.inputs(X))
        undefined = self.undefined(X)
        if undefined is None:
            scores = self.scores(X)
        else:
            scores = self.scores(np.where(undefined[:, None], self.points.training[0][0], self.inputs(X)))
        is_sum = self.weights is not None and not self.method.entry.probabilistic
        above = without_rounding(scores - self.threshold, self.score_sizes(X) if is_sum else np.abs(scores)) > 0
        return Predictions(
            above.astype(np.intp),
            np.where(above, scores, 1 - scores) if self.method.entry.probabilistic else None,
            undefined,
        )

    def predict(self, X: NDArray[np.float64]) -> NDArray[np.int64]:
        if self.threshold is None and len(X):
            return self.model.predict(self.inputs(X))
        return np.array(self.classes)[self.predictions(X).winner if len(X) else []]

    @lazy
    def predicted(self) -> NDArray[np.int64]:
        """The class predicted for every point, held out or not."""
        return self.predict(self.points.X)

    @lazy
    def shown_classes(self) -> list[int]:
        """The classes that can be predicted or have any points, trained on or not."""
        return sorted({*self.classes, *np.flatnonzero(np.bincount(self.points.labels)).tolist()})

    def confusion(self, held_out: bool = False) -> NDArray[np.intp]:
        """Counts by true and predicted class, in the order of `shown_classes`."""
        return self._confusions[held_out]

    def accuracy(self, held_out: bool = False) -> float:
        return metrics.accuracy(self.confusion(held_out))

    @lazy
    def _confusions(self) -> list[NDArray[np.intp]]:
        parts = ~self.points.held_out, self.points.held_out
        return [metrics.confusion_matrix(self.points.labels[p], self.predicted[p], self.shown_classes) for p in parts]


def strategy_for(method: Method, points: Points) -> str:
    return method.values["multiclass"] if len(points.training_classes) > 2 else "native"


def build(method: Method, points: Points, **extra: Any) -> Classifier:
    """Return the method's model, not yet fitted. `extra` arguments go to its estimator."""
    arguments = {setting.key: method.values[setting.key] for setting in method.entry.arguments} | extra
    basis, strategy = basis_for(method, points.width), strategy_for(method, points)
    model = method.entry.make(arguments, method, points)
    if not method.entry.learns:
        return model
    if strategy == "one_vs_one":
        model = core.OneVsOne(model)
    elif strategy != "native":
        model = core.OneVsRest(model, drop_last=strategy == "one_vs_rest_but_last")
    return model if basis is None else core.WithBasis(basis, model)


def fit_points(points: Points, method: Method, **extra: Any) -> Fit | NoFit:
    """Fit on the training points alone."""
    if points.has_texts and len(points.training_classes) < 2:
        return NoFit("A classifier needs training texts of two classes. Type a message, and add it.")
    if len(points) == 0 and method.entry.learns:
        return NoFit("The board is empty. Add points of two classes.")
    if reason := why_undefined(method, points):
        return NoFit(reason)
    if len(method.entry.classes(points)) < 2:
        hollow = " Hollow points are in the test set, and do not count." if len(set(points.labels.tolist())) > 1 else ""
        return NoFit(f"A classifier needs two classes. Choose a second class above the board and add a point.{hollow}")
    started = time.perf_counter()
    try:
        model = build(method, points, **extra).fit(*points.training)
    except ValueError as refusal:
        return NoFit(str(refusal), wants_counts=method.entry.wants_counts)
    return Fit(points, method, model, time.perf_counter() - started, extra)

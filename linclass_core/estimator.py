"""What every model shares: scikit-learn's conventions, without inheriting from it."""

import copy
import inspect
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Flags, Floats, Indices, Labels, winners
from linclass_core.budget import chunks
from linclass_core.numerics.ties import could_tie, with_exact_ties
from linclass_core.scores import class_log_probabilities, class_probabilities
from linclass_core.shared.validation import (
    NotFittedError,
    check_classes,
    check_labels,
    check_points,
    column_names,
    is_sparse,
    sklearn_class,
)
from linclass_core.sparse import Points, SparseRows, as_dense, dot_rows

Model = TypeVar("Model")


class Predictions(NamedTuple):
    """What a model says at each of many places."""

    winner: Indices  # a position in `classes_`
    confidence: Floats | None  # the winner's probability, if the model has probabilities
    ambiguous: Flags | None  # where a vote is tied or contradictory, if the model votes


def clone(model: Model) -> Model:
    """Return an unfitted model with the same settings."""
    if not hasattr(model, "get_params") or isinstance(model, type):
        return copy.deepcopy(model)
    return type(model)(**{name: clone(value) for name, value in model.get_params(deep=False).items()})


class Estimator:
    """Settings are the arguments of `__init__`, stored untouched. What `fit` learns ends in an underscore."""

    n_features_in_: int
    feature_names_in_: Labels  # only after a classifier is fitted on a data frame
    takes_sparse = False  # whether X may be a sparse matrix

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        settings = {name: getattr(self, name) for name in self._defaults()}
        for name, value in list(settings.items()):
            if deep and hasattr(value, "get_params") and not isinstance(value, type):
                settings |= {f"{name}__{key}": inner for key, inner in value.get_params().items()}
        return settings

    def set_params(self, **settings: Any) -> Self:
        known = self._defaults()
        # A new inner model must be in place before its own settings arrive.
        for key in sorted(settings, key=lambda key: "__" in key):
            name, _, inner = key.partition("__")
            if name not in known:
                raise ValueError(f"{type(self).__name__} has no setting {name!r}. It has: {', '.join(known)}.")
            if inner:
                getattr(self, name).set_params(**{inner: settings[key]})
            else:
                setattr(self, name, settings[key])
        return self

    def __repr__(self) -> str:
        defaults = self._defaults()
        shown = {name: repr(value) for name, value in self.get_params(deep=False).items()}
        changed = [f"{name}={text}" for name, text in shown.items() if text != repr(defaults[name])]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "n_features_in_")

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so the import costs nobody else anything.
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags, TransformerTags

        classifies = isinstance(self, Classifier)
        return Tags(
            estimator_type="classifier" if classifies else None,
            input_tags=InputTags(sparse=self.takes_sparse),
            target_tags=TargetTags(required=classifies),
            classifier_tags=ClassifierTags() if classifies else None,
            transformer_tags=TransformerTags() if hasattr(self, "transform") else None,
        )

    @classmethod
    @cache
    def _defaults(cls) -> dict[str, Any]:
        return {name: parameter.default for name, parameter in inspect.signature(cls).parameters.items()}

    def _check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            error = sklearn_class("NotFittedError", NotFittedError)
            raise error(f"This {type(self).__name__} is not fitted yet. Call fit first.")

    def _check_points(self, X: ArrayLike) -> Any:
        """Return X as an array, or as `SparseRows` for a method that takes them."""
        if is_sparse(X) and not self.takes_sparse:
            raise ValueError(f"{self!r} cannot take a sparse matrix: pass X.toarray(), or choose another method.")
        return check_points(X)

    def _check_queries(self, X: ArrayLike) -> Any:
        self._check_fitted()
        points = self._check_points(X)
        if points.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {points.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        names = column_names(X)
        if names and hasattr(self, "feature_names_in_") and names != self.feature_names_in_.tolist():
            raise ValueError(
                f"X has the columns {names}, but the model was fitted on {self.feature_names_in_.tolist()}. "
                "The names and their order must match."
            )
        return points


class Classifier(Estimator):
    """A method supplies `_fit` and `_scores`; the rest follows from them.

    After `fit`, `classes_` holds the sorted labels and `notes_` plain sentences about anything unusual.
    """

    classes_: Labels
    notes_: list[str]
    _cut = 0.0  # of two classes, the second is predicted above this score

    def _fit(self, X: Floats, codes: Indices) -> None:
        """Learn from checked points (N, D) and their positions in `classes_` (N,)."""
        raise NotImplementedError

    def _scores(self, X: Floats) -> Floats:
        """Return (C, N) scores for checked points: the sign of one, or the largest of K, picks the class."""
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from points X, shape (N, D), and their labels y, shape (N,)."""
        points = self._check_points(X)
        classes, codes = check_classes(y, len(points))
        # Learn on a copy: a fit that is refused or cancelled leaves this model as it was.
        fresh = type(self)(**self.get_params(deep=False))
        fresh.classes_, fresh.notes_, fresh.n_features_in_ = classes, [], points.shape[1]
        fresh._fit(points, codes)
        if names := column_names(X):
            fresh.feature_names_in_ = np.array(names, dtype=object)
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        vars(self).update(vars(fresh))
        return self

    def predict(self, X: ArrayLike) -> Labels:
        """Return a label for each row of X."""
        chosen = self._winners(self._check_queries(X))
        return self.classes_.take(chosen)

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return the accuracy on X."""
        predicted = self.predict(X)
        return float(np.mean(predicted == check_labels(y, len(predicted))))

    def _numbers_a_point(self) -> int:
        """Roughly how many numbers scoring one point takes, which sets the size of a chunk."""
        return 4 * (len(self.classes_) + self.n_features_in_)

    def _chunks(self, X: Points) -> Iterator[slice]:
        if isinstance(X, SparseRows):
            return chunks(len(X), len(self.classes_) + len(X.data) // len(X))
        return chunks(len(X), self._numbers_a_point())

    def _all_scores(self, X: Floats) -> Floats:
        return np.hstack([self._scores(X[part]) for part in self._chunks(X)])

    def _winners(self, X: Floats) -> Indices:
        chosen = np.empty(len(X), dtype=np.intp)
        for part in self._chunks(X):
            chosen[part] = winners(self._scores(X[part]), self._cut)
        return chosen

    def _predictions(self, X: Floats) -> Predictions:
        return Predictions(self._winners(X), None, None)


class ScoringClassifier(Classifier):
    """A classifier whose scores are worth showing."""

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return the scores: shape (N,) for two classes, positive for the second, and (N, K) for more."""
        scores = self._all_scores(self._check_queries(X))
        return scores[0] if len(scores) == 1 else scores.T


class ProbabilisticClassifier(ScoringClassifier):
    """A classifier whose scores are log odds: their sigmoid or softmax is p(C_k | x)."""

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return p(C_k | x), shape (N, K)."""
        return class_probabilities(self._all_scores(self._check_queries(X))).T

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """Return ln p(C_k | x), shape (N, K), finite even where the probability rounds to 0."""
        return class_log_probabilities(self._all_scores(self._check_queries(X))).T

    def _predictions(self, X: Floats) -> Predictions:
        scores = self._all_scores(X)
        return Predictions(winners(scores), class_probabilities(scores).max(axis=0), None)


class LinearClassifier(ScoringClassifier):
    """Scores are y = Wx + w₀, with W in `coef_`, shape (C, D), and w₀ in `intercept_`, shape (C,)."""

    coef_: Floats
    intercept_: Floats
    _keeps_rounding = False  # if so, a score that is 0 on paper may fall on either side

    def _set_weights(self, weights: Floats) -> None:
        """Store (C, D+1) weights, bias first."""
        self.intercept_, self.coef_ = weights[:, 0] + 0.0, weights[:, 1:].copy()

    def _scores(self, X: Points) -> Floats:
        if self.n_features_in_ == 2:
            return self._plane_scores(*as_dense(X).T)
        scores = dot_rows(X, self.coef_)
        scores += self.intercept_[:, None]
        if self._keeps_rounding:
            return scores
        sizes: Any = abs(X)
        return with_exact_ties(scores, np.abs(self.intercept_[:, None]) + dot_rows(sizes, np.abs(self.coef_)))

    def _plane_scores(self, x1: Floats, x2: Floats) -> Floats:
        """Return w₀ + w₁x₁ + w₂x₂. A row x1 (W,) and a column x2 (H, 1, 1) give a whole grid, (H, C, W), in one sum.

        Points and grids share this arithmetic, so that they agree even where a score rounds to 0.
        """
        bias, first, second = self.intercept_[:, None], self.coef_[:, :1] * x1, self.coef_[:, 1:] * x2
        scores = (bias + first) + second
        if self._keeps_rounding or not could_tie(scores, sum(np.abs(term).max() for term in (bias, first, second))):
            return scores
        return with_exact_ties(scores, (np.abs(bias) + np.abs(first)) + np.abs(second))

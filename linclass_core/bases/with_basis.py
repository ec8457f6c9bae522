"""Fixed basis functions. A boundary that is straight in φ(x) can be curved in x."""

from collections.abc import Callable, Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Indices, Matrix, Vector
from linclass_core.budget import chunks
from linclass_core.estimator import Classifier, Estimator, Predictions, clone
from linclass_core.shared.adopted import as_given, as_ours, is_classifier
from linclass_core.shared.validation import check_features


def with_basis(
    basis: Callable[[Matrix], Matrix], fit: Callable[[Matrix, Vector], Vector], X: Matrix, t: Vector, queries: Matrix
) -> Vector:
    """Return the scores y = wᵀφ(x) of the queries, shape (Q,). They are linear in w, whatever φ is.

    basis: from points (N, D) to features (N, M). fit: any two-class method, from φ and t to weights (M,).
    X: (N, D), a row for each point. t: (N,), the targets. queries: (Q, D).
    """
    w = fit(basis(X), t)
    return basis(queries) @ w


class Basis(Estimator):
    """Maps points (N, D) to features (N, M). There is no constant column: the classifier has its own bias."""

    def _fit(self, X: Floats) -> None:
        raise NotImplementedError

    def _expand(self, X: Floats) -> Floats:
        """Return φ for checked points, shape (M, N)."""
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        points = check_features(X)
        self._fit(points)
        self.n_features_in_ = points.shape[1]
        return self

    def transform(self, X: ArrayLike) -> Floats:
        return self._expand(self._check_queries(X)).T

    def fit_transform(self, X: ArrayLike, y: ArrayLike | None = None) -> Floats:
        return self.fit(X).transform(X)


class WithBasis(Classifier):
    """Any classifier, applied to φ(x). The fitted parts are `basis_` and `estimator_`.

    It has `decision_function`, `predict_proba` and `ambiguous` whenever its estimator does.
    """

    def __init__(self, basis: Basis, estimator: Any) -> None:
        self.basis = basis
        self.estimator = estimator

    def _fit(self, X: Floats, codes: Indices) -> None:
        if not isinstance(self.basis, Basis) or not is_classifier(self.estimator):
            raise ValueError(
                "WithBasis needs a basis and a classifier, as in WithBasis(GaussianBasis(), Perceptron())."
            )
        self.basis_ = clone(self.basis).fit(X)
        phi = self.basis_.transform(X)
        self._inner = as_ours(self.estimator).fit(phi, self.classes_[codes])
        self.estimator_ = as_given(self._inner)
        self.notes_ += self._inner.notes_
        self.cut_short_ = getattr(self.estimator_, "cut_short_", False)

    @property
    def decision_function(self) -> Any:
        return self._on_features("decision_function")

    @property
    def predict_proba(self) -> Any:
        return self._on_features("predict_proba")

    @property
    def ambiguous(self) -> Any:
        return self._on_features("ambiguous")

    def _on_features(self, name: str) -> Any:
        getattr(self.estimator, name)  # the AttributeError makes hasattr() answer as it does for the estimator

        def method(X: ArrayLike) -> Any:
            points = self._check_queries(X)
            inner = getattr(self.estimator_, name)
            return np.concatenate([inner(phi) for phi in self._features(points)])

        method.__name__ = name  # scikit-learn tells probabilities from scores by it
        return method

    def _features(self, X: Floats) -> Iterator[Floats]:
        return (self.basis_._expand(X[part]).T for part in chunks(len(X), self._inner.n_features_in_))

    def _scores(self, X: Floats) -> Floats:
        return np.hstack([self._inner._all_scores(phi) for phi in self._features(X)])

    def _winners(self, X: Floats) -> Indices:
        return np.concatenate([self._inner._winners(phi) for phi in self._features(X)])

    def _predictions(self, X: Floats) -> Predictions:
        parts = [self._inner._predictions(phi) for phi in self._features(X)]
        fields: list[Any] = [None if field[0] is None else np.concatenate(field) for field in zip(*parts, strict=True)]
        return Predictions(*fields)

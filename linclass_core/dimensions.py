"""What more dimensions cost: parameters for a Gaussian model, and contrast for distances."""

from functools import lru_cache

import numpy as np

from linclass_core.arrays import Floats


def gaussian_parameter_counts(n_classes: int, n_features: int) -> tuple[int, int, int]:
    """Return the free parameters of Gaussian naive Bayes, LDA and QDA: priors, means and covariances."""
    means, covariance = n_classes * n_features, n_features * (n_features + 1) // 2
    shared = n_classes - 1 + means
    return shared + means, shared + covariance, shared + n_classes * covariance


def distances_with_noise(X: Floats, query: Floats, n_features: int) -> Floats:
    """Return the distance from a query (D,) to each point (N, D), once both are padded with noise to `n_features`.

    Each added feature is Gaussian, says nothing about the point, and varies as much as a real one does on average.
    """
    noise = X.var(axis=0).mean() * _squared_gaps(len(X), n_features - X.shape[1])
    return np.sqrt(((X - query) ** 2).sum(axis=1) + noise)


@lru_cache(maxsize=32)
def _squared_gaps(n_points: int, n_features: int) -> Floats:
    # Drawn a feature at a time, so that adding features keeps the earlier ones. The query is column 0.
    noise = np.random.RandomState(0).standard_normal((n_features, n_points + 1))
    return ((noise[:, 1:] - noise[:, :1]) ** 2).sum(axis=0)

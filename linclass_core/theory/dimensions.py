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
    """Return the distances from a query (D,) to the points (N, D), once both are padded with noise to `n_features`.

    Each added feature is Gaussian, says nothing about the point, and varies as much as a real one does on average.
    There is a row for each of several draws of the noise, shape (draws, N): the fewer points, the more draws.
    """
    noise = X.var(axis=0).mean() * _squared_gaps(len(X), n_features - X.shape[1])
    return np.sqrt(((X - query) ** 2).sum(axis=1) + noise)


@lru_cache(maxsize=32)
def _squared_gaps(n_points: int, n_features: int) -> Floats:
    if n_features == 0:
        return np.zeros((1, n_points))
    # Given the query's noise q, a point's ‖z − q‖² is non-central chi-squared, so no feature need be drawn.
    random, draws = np.random.RandomState(0), int(np.clip(50_000 // n_points, 10, 400))
    return random.noncentral_chisquare(n_features, random.chisquare(n_features, (draws, 1)), (draws, n_points))

"""Regression as a model of noise: t = y(x) + ε, where ε is Gaussian with mean 0 and deviation σ."""

import numpy as np

from linclass_core.arrays import Floats


def gaussian_density(residuals: Floats, deviation: float) -> Floats:
    """Return N(t | y, σ²) for each residual t − y."""
    return np.exp(-((residuals / deviation) ** 2) / 2) / (deviation * np.sqrt(2 * np.pi))


def log_likelihood(residuals: Floats, deviation: float) -> Floats:
    """Return Σ ln N(t | y, σ²) = −Σ (t − y)² / 2σ² − N ln σ√(2π): (..., N) -> (...)."""
    constant = residuals.shape[-1] * np.log(deviation * np.sqrt(2 * np.pi))
    return -(residuals**2).sum(axis=-1) / (2 * deviation**2) - constant

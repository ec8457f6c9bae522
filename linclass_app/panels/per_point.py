"""What a fit makes of each point. A figure is NaN for a point whose class the model does not know."""

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_core.arrays import with_constant
from linclass_core.numerics.ties import without_rounding
from linclass_core.scores import log_softmax
from linclass_core.theory import losses as of_margin

Floats = NDArray[np.float64]
Labels = NDArray[np.int16]

LOSSES = {"zero_one": "0–1", "perceptron": "Perceptron", "hinge": "Hinge", "log": "Log", "squared": "Squared"}


def _has_scores(fit: Fit) -> bool:
    return not fit.has_two_class_models and Entry.of(fit.method).has_raw_scores


def _own(fit: Fit, per_class: Floats, labels: Labels) -> Floats:
    """From each row of (N, K), the column of the point's own class."""
    is_own = labels[:, None] == fit.classes
    return np.where(is_own.any(axis=1), per_class[np.arange(len(labels)), is_own.argmax(axis=1)], np.nan)


def scores(fit: Fit, X: Floats, labels: Labels) -> Floats | None:
    if not _has_scores(fit):
        return None
    return fit.decisions(X) if len(fit.classes) == 2 else _own(fit, fit.decisions(X), labels)


def probabilities(fit: Fit, X: Floats, labels: Labels) -> Floats | None:
    if not fit.has_probabilities:
        return None
    return fit.probabilities(X)[:, 1] if len(fit.classes) == 2 else _own(fit, fit.probabilities(X), labels)


def losses_of(fit: Fit) -> list[str]:
    """Those that can be worked out, the method's usual one first."""
    possible = [key for key in LOSSES if key != "squared" or len(fit.classes) == 2] if _has_scores(fit) else []
    own = fit.method.entry.loss if len(fit.classes) == 2 else ""
    usual = own or ("log" if fit.has_probabilities else "zero_one")
    return list(dict.fromkeys([usual if usual in possible else "zero_one", *possible]))


def losses(fit: Fit, kind: str) -> Floats:
    """Of the margin t·y for two classes. For more, of each other score's lead over the own one."""
    X, labels = fit.points.X, fit.points.labels
    if kind == "zero_one":
        return (fit.predicted != labels).astype(float)
    y = fit.decisions(X) - fit.own_threshold
    if fit.own_threshold and kind == "squared":
        # The targets 0 and 1 lie 0.5 from the threshold.
        return (0.5 - _own(fit, np.column_stack([-y, y]), labels)) ** 2
    if len(fit.classes) == 2:
        return getattr(of_margin, kind)(_own(fit, np.column_stack([-y, y]), labels))
    if kind == "log":
        return 0.0 - _own(fit, log_softmax(y, axis=1), labels)
    leads = y - _own(fit, y, labels)[:, None]
    # The own class leads itself by 0, which would add 1 to the hinges.
    return np.maximum(0, 1 + leads).sum(axis=1) - 1 if kind == "hinge" else leads.max(axis=1)


def distances(fit: Fit) -> Floats | None:
    """To the edge of the region that a point is in, where the edges are straight. Negative for a mistake."""
    if fit.weights is None or not fit.is_flat:
        return None
    weights = fit.in_axis_units(fit.weights)
    if len(weights) == 1:
        weights = np.vstack([np.eye(1, weights.shape[1]) * fit.cut, weights])
    phi = with_constant(fit.inputs(fit.points.X))
    sizes = np.abs(phi.T) @ np.abs(weights.T)
    leads, lengths = np.zeros_like(sizes), np.zeros_like(sizes)  # (N, K)
    for label, own in zip(fit.classes, weights, strict=True):
        rows, gaps = fit.predicted == label, own - weights
        leads[rows], lengths[rows] = (gaps @ phi[:, rows]).T, np.linalg.norm(gaps[:, 1:], axis=1)
    leads = without_rounding(leads, sizes)
    nearest = np.divide(np.abs(leads), lengths, out=np.full(leads.shape, np.inf), where=lengths > 0).min(axis=1)
    return np.where(fit.predicted == fit.points.labels, nearest, 0.0 - nearest) if np.isfinite(nearest).all() else None

"""Each method's own structure, as marks for the board."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.fitting import Fit, weights_of
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block
from linclass_app.stage.fields import weights_field

SAMPLES = 150
MOST_MEMBER_LINES = 10
FEW_SUPPORTS = 80


def structure(fit: Fit) -> list[Block]:
    drawn = [] if fit.line is None else [marks.normal(fit.line)]
    if fit.is_committee:
        drawn += member_lines(fit)
    if isinstance(fit.estimator, core.LinearSVM):
        drawn += margins(fit)
    if isinstance(fit.estimator, core.FisherDiscriminant) and fit.line is not None:
        drawn += projection(fit, fit.line[1:])
    if hasattr(fit.estimator, "covariances_") and fit.is_flat:
        drawn += ellipses(fit)
    if isinstance(fit.basis, core.GaussianBasis):
        drawn.append(marks.dots(fit.basis.centres_, 2.5, colour="accent"))
    return drawn


def margins(fit: Fit) -> list[Block]:
    """Dashes where the score is ±1, and a halo on each support vector."""
    places = fit.points.training[0][fit.estimator.support_]
    radius, opacity = (12, 0.22) if len(places) <= FEW_SUPPORTS else (7, max(0.04, 0.22 * FEW_SUPPORTS / len(places)))
    supports = marks.dots(places, radius, colour="accent", opacity=opacity, above=False)
    if fit.weights is None or len(fit.weights) > 1:
        return [supports]
    fields = (weights_field(fit.weights, basis=fit.basis, cut=cut) for cut in (-1.0, 1.0))
    return [supports, *(marks.boundary(field, colour="accent", dashed=True) for field in fields)]


def ellipses(fit: Fit) -> list[Block]:
    """Each class's Gaussian at one and two standard deviations."""
    shift, scale = _standardising(fit)
    return [
        marks.ellipse(shift + scale * mean, np.outer(scale, scale) * covariance, deviations, colour=label, width=width)
        for label, mean, covariance in zip(fit.classes, fit.estimator.means_, fit.estimator.covariances_, strict=True)
        for deviations, width in ((1, 2.5), (2, 1.5))
    ]


def projection(fit: Fit, direction: NDArray[np.float64]) -> list[Block]:
    """The training points projected on a line along w, drawn beside the data."""
    X, labels = fit.points.training
    if not (length := np.linalg.norm(direction)):
        return []
    along = direction / length
    across = np.array([along[1], -along[0]])
    offset = (X @ across).max() + 0.08 * np.ptp(X @ along)
    projected = np.outer(X @ along, along) + offset * across
    return [marks.line([-offset, *across], colour="muted", width=1), marks.markers(projected, labels, opacity=0.3)]


def member_lines(fit: Fit) -> list[Block]:
    """The boundary of each two-class model in a committee, while there are few enough to tell apart."""
    members = [weights_of(member) for member in fit.estimator.estimators_]
    if len(members) > MOST_MEMBER_LINES:
        return []
    for_classes = isinstance(fit.estimator, core.OneVsRest)
    colours: Sequence[marks.Colour] = fit.classes if for_classes else ["muted"] * len(members)
    return [
        marks.boundary(weights_field(weights, basis=fit.basis), colour=colour, dashed=True)
        for weights, colour in zip(members, colours, strict=False)
        if weights is not None
    ]


def can_sample(fit: Fit) -> bool:
    """A Bernoulli model draws bits, and a model of φ draws features: neither is a place on the board."""
    return hasattr(fit.estimator, "sample") and fit.is_flat and not isinstance(fit.estimator, core.BernoulliNB)


def samples(fit: Fit, seed: int = 0) -> Block:
    """New points drawn from a generative model."""
    shift, scale = _standardising(fit)
    X, labels = fit.estimator.sample(SAMPLES, seed)
    return marks.markers(shift + scale * X, labels, opacity=0.35)


def _standardising(fit: Fit) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    return (np.zeros(2), np.ones(2)) if fit.basis is None else (fit.basis.shift_, fit.basis.scale_)

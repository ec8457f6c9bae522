"""How many digits a formula needs, so that working it out as printed gives what the model gives at every point."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

import linclass_core as core
from linclass_app.fitting import Fit
from linclass_app.scene.method import TEXTBOOK
from linclass_app.stage.markup import figure
from linclass_core.arrays import with_constant
from linclass_core.scores import class_probabilities

Scores = NDArray[np.float64]  # (C, N), a column for each point

MOST_DIGITS = 15
# How far a probability may be off, or a score as a share of the largest.
TOLERANCE = 0.01


def as_printed(values: ArrayLike, digits: int) -> NDArray[np.float64]:
    words = (figure(value, digits) for value in np.ravel(values).tolist())
    return np.reshape([float(word.replace("−", "-").replace(",", "")) for word in words], np.shape(values))


def usual_digits(fit: Fit) -> int:
    """Three, or four as in an answer key; more far from the origin, where so few would not tell the points apart."""
    least, X = 4 if fit.method.values[TEXTBOOK] else 3, fit.inputs(fit.points.X)
    if not len(X):
        return least
    spread = np.ptp(X, axis=0)
    remoteness = np.abs(X).max(axis=0)[spread > 0] / spread[spread > 0]
    return min(MOST_DIGITS, least + int(np.log10(remoteness.max(initial=1.0))))


def fewest_digits(fit: Fit, exact: Scores, printed: Callable[[int], Scores], most: int = MOST_DIGITS) -> int | None:
    """The fewest digits at which the `printed` scores agree with the `exact` ones; None if `most` are too few."""
    with np.errstate(all="ignore"):
        return next((n for n in range(usual_digits(fit), most + 1) if _agree(fit, exact, printed(n))), None)


def digits_of_weights(fit: Fit, exact: NDArray[np.float64], shown: NDArray[np.float64]) -> int | None:
    """For rows of `exact` weights on (1, φ), which are `shown` in the units of the axes."""
    if not fit.method.entry.learns:  # typed weights are shown as they were typed
        return next(
            (n for n in range(3, MOST_DIGITS) if np.allclose(as_printed(shown, n), shown, 1e-14, 0)), MOST_DIGITS
        )
    phi, terms = with_constant(fit.features(fit.points.X)), terms_in_axis_units(fit, fit.points.X)
    return fewest_digits(fit, exact @ phi, lambda digits: as_printed(shown, digits) @ terms)


def terms_in_axis_units(fit: Fit, X: NDArray[np.float64]) -> NDArray[np.float64]:
    """What the weights of `fit.in_axis_units` multiply, shape (M+1, N)."""
    if isinstance(fit.basis, core.PolynomialBasis) and fit.basis.standardize:
        return with_constant(core.PolynomialBasis(fit.basis.degree).fit_transform(fit.inputs(X)))
    return with_constant(fit.features(X))


def _agree(fit: Fit, exact: Scores, printed: Scores) -> bool:
    winners = exact.argmax(axis=0)
    margins, printed_margins = _margins(fit, exact, winners), _margins(fit, printed, winners)
    # A point on the boundary has its side from the rounding of the fit itself.
    on_boundary = np.abs(margins) <= 1e-9 * np.abs(exact).mean()
    if not ((margins * printed_margins > 0) | on_boundary).all():
        return False
    if fit.has_probabilities:
        return bool(np.abs(class_probabilities(printed) - class_probabilities(exact)).max() <= TOLERANCE)
    return bool(np.abs(printed - exact).max() <= TOLERANCE * np.abs(exact).max())


def _margins(fit: Fit, scores: Scores, winners: NDArray[np.intp]) -> Scores:
    """The numbers whose signs decide each point's class."""
    if len(scores) == 1 or isinstance(fit.estimator, core.OneVsOne):
        return scores - fit.cut
    leads = scores[winners, np.arange(len(winners))] - scores
    return np.vstack([leads, scores]) if fit.has_two_class_models else leads

"""What the methods that learn in steps say alike about a run."""

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.methods.shared.origin import has_bias


def visiting_order(fit: Fit) -> NDArray[np.intp] | None:
    """The order of the visits, if a step takes one point and they follow an order."""
    order = fit.estimator.trace_.order
    return None if order is None else among_all(fit, order)


def among_all(fit: Fit, training_points: NDArray[np.intp]) -> NDArray[np.intp]:
    """From positions among the training points to those among all the scene's."""
    return np.flatnonzero(~fit.points.held_out)[training_points]


def first_weight(fit: Fit) -> int:
    """A replay leaves out a bias that is held at 0."""
    return 0 if has_bias(fit.method) else 1


def training_mistakes(fit: Fit) -> int:
    """Counted as the accuracy on screen counts them, with any threshold."""
    confusion = fit.confusion()
    return int(confusion.sum() - confusion.trace())

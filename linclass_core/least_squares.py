"""Least squares: treat class labels as numbers, and regress on them."""

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Indices, Matrix, against_first, one_hot
from linclass_core.budget import should_stop
from linclass_core.estimator import LinearClassifier
from linclass_core.numerics.ties import weighted_sums
from linclass_core.numerics.whitening import Whitening
from linclass_core.shared.validation import check_amount, check_choice, check_flag
from linclass_core.solvers.sparse_least_squares import sparse_least_squares
from linclass_core.sparse import Points, SparseRows, design_matrix


def least_squares(phi: Matrix, labels: Indices, l2: float = 0.0) -> Matrix:
    """Return the W, shape (M, K), that minimises ½‖ΦW − T‖² + ½ l2 ‖W‖². The largest output in φᵀW wins.

    phi: (N, M), a row for each point, with 1 in the first column. labels: (N,), from 0 to K − 1.
    """
    T = np.eye(labels.max() + 1)[labels]  # one-hot targets, (N, K)
    penalty = l2 * np.eye(phi.shape[1])
    penalty[0, 0] = 0  # the bias is free
    # The gradient Φᵀ(ΦW − T) + l2 W is zero at the minimum: these are the normal equations.
    return np.linalg.solve(phi.T @ phi + penalty, phi.T @ T)


class LeastSquares(LinearClassifier):
    """Minimise ½‖XW − T‖² + ½ l2 ‖W‖², bias unpenalised, and predict the class with the largest output.

    encoding: the targets T are 1 and 0 ("one_hot") or +1 and −1 ("plus_minus"). Both give the same boundary.
    With two classes `coef_` and `intercept_` are those of a single regression on t = ±1.
    fit_intercept: False holds the bias at 0, so that every boundary passes through the origin.
    """

    takes_sparse = True

    def __init__(self, encoding: str = "one_hot", l2: float = 0.0, fit_intercept: bool = True) -> None:
        self.encoding = encoding
        self.l2 = l2
        self.fit_intercept = fit_intercept

    def _fit(self, X: Points, codes: Indices) -> None:
        check_choice("encoding", self.encoding, ("one_hot", "plus_minus"))
        l2 = check_amount("l2", self.l2, zero_allowed=True)
        has_bias = check_flag("fit_intercept", self.fit_intercept)
        targets = one_hot(codes, len(self.classes_))
        if self.encoding == "plus_minus":
            targets = 2 * targets - 1

        if isinstance(X, SparseRows):
            self._output_weights, solved = sparse_least_squares(X, targets, l2, has_bias)
            self.cut_short_ = not solved and should_stop()
            if not solved:
                self.notes_.append("The search for the best weights stopped early. With a larger l2 it is faster.")
        else:
            # The normal equations are (ΦᵀΦ + l2·I) W = ΦᵀT. Whitening makes the bracket N·I, so nothing is inverted.
            whitening = Whitening(X, l2, has_bias)
            self._output_weights = whitening.to_input(targets @ whitening.design(X).T / len(X))
            self.notes_ += whitening.notes()

        weights = against_first(self._output_weights)
        self._set_weights(weights / 2 if len(weights) == 1 and self.encoding == "plus_minus" else weights)

    def outputs(self, X: ArrayLike) -> Floats:
        """Return the regression's raw outputs, shape (N, K). They are not probabilities: they can leave [0, 1]."""
        phi = design_matrix(self._check_queries(X))
        return weighted_sums(self._output_weights, phi).T

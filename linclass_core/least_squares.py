"""Least squares: treat class labels as numbers, and regress on them."""

from numpy.typing import ArrayLike

from linclass_core.arrays import Floats, Indices, against_first, one_hot, with_constant
from linclass_core.estimator import LinearClassifier
from linclass_core.validation import check_amount, check_choice
from linclass_core.whitening import Whitening


class LeastSquares(LinearClassifier):
    """Minimise ½‖XW − T‖² + ½ l2 ‖W‖², bias unpenalised, and predict the class with the largest output.

    encoding: the targets T are 1 and 0 ("one_hot") or +1 and −1 ("plus_minus"). Both give the same boundary.
    With two classes `coef_` and `intercept_` are those of a single regression on t = ±1.
    """

    def __init__(self, encoding: str = "one_hot", l2: float = 0.0) -> None:
        self.encoding = encoding
        self.l2 = l2

    def _fit(self, X: Floats, codes: Indices) -> None:
        check_choice("encoding", self.encoding, ("one_hot", "plus_minus"))
        whitening = Whitening(X, check_amount("l2", self.l2, zero_allowed=True))
        targets = one_hot(codes, len(self.classes_))
        if self.encoding == "plus_minus":
            targets = 2 * targets - 1

        # The normal equations are (ΦᵀΦ + l2·I) W = ΦᵀT. Whitening makes the bracket N·I, so nothing is inverted.
        self._output_weights = whitening.to_input(targets @ whitening.design(X).T / len(X))

        weights = against_first(self._output_weights)
        self._set_weights(weights / 2 if len(weights) == 1 and self.encoding == "plus_minus" else weights)
        self.notes_ += whitening.notes()

    def outputs(self, X: ArrayLike) -> Floats:
        """Return the regression's raw outputs, shape (N, K). They are not probabilities: they can leave [0, 1]."""
        phi = with_constant(self._check_queries(X))
        return (self._output_weights @ phi).T

"""Cross-entropy with its gradient and Hessian, arranged so that Newton's method computes nothing twice."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from linclass_core.arrays import Floats
from linclass_core.budget import chunks
from linclass_core.scores import log_softmax

# Up to here, one more pass over the points costs more than a quicker product saves.
FEW_TERMS = 28


class Trial(NamedTuple):
    """Weights, the probabilities that the derivatives there need, and the penalised loss."""

    weights: Floats
    probabilities: Floats
    loss: float


class Step(NamedTuple):
    """A full step is w ← w − direction. To first order it lowers the loss by `promised`."""

    direction: Floats
    promised: float
    subgradient: Floats | None = None  # under an l1 penalty, the g of H d = ∇ + l1 g


def lift(matrices: Floats) -> Floats:
    """Raise the diagonals of positive semi-definite (..., n, n) matrices just clear of rounding, in place."""
    diagonals = np.einsum("...ii->...i", matrices)
    diagonals += 1e-14 * diagonals + 1e-100
    return matrices


def cross_entropy_hessian(phi: Floats, probabilities: Floats) -> Floats:
    """Return the matrix of blocks H_kj = Σ y_k (δ_kj − y_j) φφᵀ, with a k and a j for each row of probabilities."""
    size, width = len(probabilities) * len(phi), len(phi)
    hessian, diagonal = np.zeros((size, size)), np.zeros((size, width))
    for part in chunks(phi.shape[1], min(size, 512)):
        y, some = probabilities[:, None, part], phi[:, part]
        if len(y) > 1:
            weighted = (y * some).reshape(size, -1)
            hessian -= weighted @ weighted.T
        diagonal += (y * (1 - y) * some).reshape(size, -1) @ some.T
    for first in range(0, size, width):
        block = slice(first, first + width)
        hessian[block, block] = diagonal[block]
    return hessian


class _SolvedExactly:
    """A loss of a vector of weights, whose Hessian is small enough to write out."""

    exact = True
    gradient: Callable[[Trial], Floats]
    hessian: Callable[[Trial], Floats]

    def step(self, at: Trial) -> Step:
        """Solve H d = ∇."""
        gradient = self.gradient(at)
        direction = np.asarray(np.linalg.solve(lift(self.hessian(at)), gradient), dtype=float)
        return Step(direction, abs(float(gradient.dot(direction))))


class TwoClassCrossEntropy(_SolvedExactly):
    """Σ ln(1 + exp(−t wᵀφ)) + ½ wᵀPw, with t = ±1, for weights of shape (M+1,)."""

    def __init__(self, phi: Floats, targets: Floats, penalty: Floats) -> None:
        self.phi, self.penalty = phi, penalty
        self.against = phi * (1 - 2 * targets)  # −tφ

    def evaluate(self, weights: Floats) -> Trial:
        log_odds = weights.dot(self.against)  # of the wrong class
        odds = np.exp(np.minimum(log_odds, 700.0))
        loss = np.add.reduce(np.maximum(np.log1p(odds), log_odds))  # the maximum undoes the cap at 700
        return Trial(weights, odds / (1.0 + odds), float(loss) + 0.5 * float(weights.dot(self.penalty).dot(weights)))

    def gradient(self, at: Trial) -> Floats:
        return self.against.dot(at.probabilities) + self.penalty.dot(at.weights)

    def hessian(self, at: Trial) -> Floats:
        """Return Σ y (1 − y) φφᵀ + P."""
        curvatures = at.probabilities * (1.0 - at.probabilities)
        if len(self.against) <= FEW_TERMS:
            return (self.against * curvatures).dot(self.against.T) + self.penalty
        scaled = self.against * np.sqrt(curvatures)  # NumPy multiplies a matrix by its own transpose in half the time
        return scaled @ scaled.T + self.penalty

    def scores(self, weights: Floats) -> Floats:
        return weights.dot(self.phi)

    def all_rows(self, weights: Floats) -> Floats:
        """Return (..., 1, M+1) weights."""
        return weights[..., None, :]

    def free_part(self, rows: Floats) -> Floats:
        return rows[0]


class ManyClassCrossEntropy(_SolvedExactly):
    """−Σ ln softmax(Wφ)[own class] + ½ Σ_k w_kᵀPw_k, for weights flattened to ((K−1)(M+1),).

    Adding one vector to every class's weights changes no output, and would make the Hessian singular.
    So the free weights are measured from the last class's, and W is the choice whose rows sum to zero.
    """

    def __init__(self, phi: Floats, targets: Floats, penalty: Floats) -> None:
        self.phi, self.targets = phi, targets
        self.spread = np.eye(len(targets), len(targets) - 1) - 1 / len(targets)
        self.penalty = np.kron(self.spread[:-1], penalty)

    def evaluate(self, weights: Floats) -> Trial:
        log_outputs = log_softmax(self.scores(weights), axis=0)
        loss = 0.5 * weights @ self.penalty @ weights - np.vdot(self.targets, log_outputs)
        # Arithmetic on numbers near underflow is very slow, and they count for nothing.
        return Trial(weights, np.exp(np.maximum(log_outputs[:-1], -200.0)), float(loss))

    def gradient(self, at: Trial) -> Floats:
        return ((at.probabilities - self.targets[:-1]) @ self.phi.T).ravel() + self.penalty @ at.weights

    def hessian(self, at: Trial) -> Floats:
        return cross_entropy_hessian(self.phi, at.probabilities) + self.penalty

    def scores(self, weights: Floats) -> Floats:
        return self.all_rows(weights) @ self.phi

    def all_rows(self, weights: Floats) -> Floats:
        """Return (..., K, M+1) weights."""
        return self.spread @ weights.reshape(*weights.shape[:-1], -1, len(self.phi))

    def free_part(self, rows: Floats) -> Floats:
        return (rows[:-1] - rows[-1]).ravel()

"""Newton's method for cross-entropy, also known as iteratively reweighted least squares."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from linclass_core.arrays import Floats
from linclass_core.budget import chunks, should_stop
from linclass_core.iterative import Run
from linclass_core.scores import activation
from linclass_core.status import Status
from linclass_core.trace import Objective, Recorder
from linclass_core.whitening import Whitening

# Stop once a step promises less than this share of the loss. The error is squared by that last step.
TOLERANCE = 1e-10
# With no penalty, a total loss this small means separated classes, and further steps only lengthen the weights.
SEPARATED_LOSS = 1e-4


class _Trial(NamedTuple):
    weights: Floats
    scores: Floats
    loss: float


def cross_entropy_hessian(phi: Floats, outputs: Floats) -> Floats:
    """Return the matrix of blocks H_kj = Σ y_k (δ_kj − y_j) φφᵀ, for φ (M+1, N) and outputs y (C, N)."""
    rows, width = len(outputs), len(phi)
    if rows == 1:
        return (phi * (outputs * (1 - outputs))) @ phi.T
    hessian = np.zeros((rows * width, rows * width))
    diagonal = np.zeros((rows * width, width))
    for part in chunks(phi.shape[1], min(rows * width, 512)):
        y = outputs[:, None, part]
        weighted = (y * phi[:, part]).reshape(rows * width, -1)
        hessian -= weighted @ weighted.T
        diagonal += (y * (1 - y) * phi[:, part]).reshape(rows * width, -1) @ phi[:, part].T
    for first in range(0, rows * width, width):
        block = slice(first, first + width)
        hessian[block, block] = diagonal[block]
    return hessian


def solve_damped(matrix: Floats, right: Floats) -> Floats:
    """Solve positive semi-definite systems (..., n, n) for (..., n), lifting the diagonal just clear of rounding."""
    scale = 1 / np.sqrt(matrix.diagonal(axis1=-2, axis2=-1) + 1e-100)
    balanced = matrix * scale[..., :, None] * scale[..., None, :] + 1e-14 * np.eye(matrix.shape[-1])
    return scale * np.linalg.solve(balanced, (scale * right)[..., None])[..., 0]


def newton_step(phi: Floats, outputs: Floats, gradient: Floats, penalty: Floats) -> Floats:
    """Return H⁻¹∇, shape (C, M+1)."""
    n_scores = len(outputs)
    if n_scores == 1:
        return solve_damped(cross_entropy_hessian(phi, outputs) + penalty, gradient[0])[None]
    # Adding one vector to every class's weights changes no output, so the full Hessian is singular.
    # Hold the last class still, then shift the step so that it sums to zero over the classes.
    hessian = cross_entropy_hessian(phi, outputs[:-1]) + np.kron(np.eye(n_scores - 1) - 1 / n_scores, penalty)
    step = np.zeros_like(gradient)
    step[:-1] = solve_damped(hessian, gradient[:-1].ravel()).reshape(n_scores - 1, -1)
    return step - step.mean(axis=0)


def newton(objective: Objective, whitening: Whitening, start: Floats, max_steps: int) -> tuple[Run, bool]:
    """Repeat W ← W − H⁻¹∇, halving any step that fails to lower the loss.

    The steps are the same in any coordinates, so they are taken in whitened ones, where rounding does least harm.
    Also returns whether the scores came to rest. If only the loss did, the minimum may lie at infinity.
    """
    phi, targets, penalty = whitening.design(objective.phi[1:].T), objective.targets, whitening.penalty(objective.l2)

    def evaluate(weights: Floats) -> _Trial:
        scores = weights @ phi
        loss = objective.data_loss(scores, targets) + 0.5 * np.vdot(weights @ penalty, weights)
        return _Trial(weights, scores, float(loss))

    weights, scores, loss = evaluate(whitening.from_input(start - start.mean(axis=0) if len(start) > 1 else start))
    path = []
    status, cut_short, at_rest = Status.STEP_LIMIT, False, False
    for _ in range(max_steps):
        if cut_short := should_stop():
            break
        outputs = activation(scores)
        gradient = (outputs - targets) @ phi.T + weights @ penalty
        step = newton_step(phi, outputs, gradient, penalty)
        promised = float(np.vdot(gradient, step))
        if abs(promised) <= TOLERANCE * loss + 1e-15:
            at_rest = bool(np.abs(step @ phi).max() < 0.01) and loss > SEPARATED_LOSS
            path.append(weights - step if at_rest else weights)
            status = Status.CONVERGED
            break

        better = _line_search(evaluate, weights, step, loss, abs(promised))
        if better is None:  # rounding hides any further gain
            status = Status.CONVERGED
            break
        weights, scores, loss = better
        path.append(weights)
        if objective.l2 == 0 and loss < SEPARATED_LOSS:
            break

    recorder = Recorder(weights=start)
    if path:
        recorder.extend(weights=whitening.to_input(np.array(path)))
    kept = recorder.columns()
    return Run(kept["weights"], kept["steps"], kept["steps"], status, cut_short), at_rest


def _line_search(
    evaluate: Callable[[Floats], _Trial], weights: Floats, step: Floats, loss: float, promised: float
) -> _Trial | None:
    """Return the longest of the steps 1, ½, ¼… that lowers the loss, or None."""
    # Where the outputs are saturated the curvature is nearly 0, and the full step absurdly long.
    size = min(1.0, 100 * (1 + float(np.abs(weights).max())) / float(np.abs(step).max()))
    for _ in range(40):
        trial = evaluate(weights - size * step)
        if trial.loss < loss - 1e-4 * size * promised:
            break
        should_stop()
        size /= 2
    if size < 1e-3:  # the direction is then of little use too, and shrinking the weights ends the saturation
        trial = min(trial, evaluate(weights / 2), key=lambda option: option.loss)
    return trial if trial.loss < loss else None

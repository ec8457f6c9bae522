"""Directions along which to look at points of many features: principal components, and Fisher's."""

import numpy as np

from linclass_core.arrays import Floats, Indices
from linclass_core.budget import should_stop

# Up to this many features, all the eigenvectors cost less than a search for the first few.
FEW_FEATURES = 150
MOST_ROUNDS = 20
# A variance this small beside the largest is only rounding.
NEGLIGIBLE = 1e-12
# Shares of each feature's variance that are added to S_W: against rounding, and where there are too few points.
TINY_RIDGE, RIDGE = 1e-11, 0.1


def principal_components(centred: Floats, count: int) -> tuple[Floats, Floats]:
    """Return the largest variances (R,), and the unit directions (R, D) that have them.

    centred: (N, D), with mean 0. R is less than `count` if the points vary in fewer directions.
    """
    if centred.shape[1] <= FEW_FEATURES:
        scatters, vectors = np.linalg.eigh(centred.T @ centred)
    else:
        scatters, vectors = _leading_eigenvectors(centred, count)
    scatters, directions = scatters[::-1][:count], vectors.T[::-1][:count]
    varies = scatters > NEGLIGIBLE * max(scatters[0], 0.0)
    return scatters[varies] / len(centred), _with_fixed_signs(directions[varies])


def _leading_eigenvectors(centred: Floats, count: int) -> tuple[Floats, Floats]:
    """Block Lanczos: the eigenvectors of the scatter S within the span of V, SV, S²V, …, the largest last."""
    start = np.random.RandomState(0).standard_normal((centred.shape[1], count + 2))
    basis = np.linalg.qr(start).Q
    scores, captured = centred @ basis, 0.0
    for _ in range(MOST_ROUNDS):
        should_stop()
        block = (scores[:, -start.shape[1] :].T @ centred).T
        block = np.linalg.qr(np.hstack([basis, block])).Q[:, basis.shape[1] :]
        basis, scores = np.hstack([basis, block]), np.hstack([scores, centred @ block])
        scatters, vectors = np.linalg.eigh(scores.T @ scores)
        before, captured = captured, scatters[-count:].sum()
        if captured - before <= 1e-6 * captured:
            break
    return scatters, basis @ vectors


def fisher_directions(centred: Floats, labels: Indices, count: int) -> tuple[Floats, Floats]:
    """Return the weights (R, D) that best separate the classes, and what one unit of each adds to a point (R, D).

    The weights maximise wᵀS_B w / wᵀS_W w, and are scaled so that the variance within the classes is 1 along each.
    With too few points to know S_W, a ridge is added to it. R is at most `count`, and less than the number of classes.
    """
    sizes = np.bincount(labels)
    members = (labels == np.flatnonzero(sizes)[:, None]).astype(float)
    sizes = sizes[sizes > 0]
    variances = np.vecdot(centred.T, centred.T) / len(centred)
    spreads = np.sqrt(np.where(variances > 0, variances, 1.0))
    means = members @ centred / sizes[:, None]
    deviations = (centred - members.T @ means) / spreads
    within = deviations.T @ deviations / len(centred)
    has_enough_points = len(centred) - len(sizes) > np.count_nonzero(variances)
    within[np.diag_indices_from(within)] += TINY_RIDGE if has_enough_points else RIDGE
    should_stop()

    # S_B = BᵀB has at most K − 1 directions, so the eigenproblem needs only K × K numbers.
    B = np.sqrt(sizes / len(centred))[:, None] * means / spreads
    solved = np.linalg.solve(within, B.T).T
    ratios, mixes = np.linalg.eigh(solved @ B.T)
    ratios, mixes = ratios[::-1][: min(count, len(sizes) - 1)], mixes.T[::-1]
    ratios = ratios[ratios > NEGLIGIBLE * ratios.max(initial=1.0)]
    mixes = _with_fixed_signs(mixes[: len(ratios)]) / np.sqrt(ratios)[:, None]
    return mixes @ solved / spreads, mixes @ B * spreads


def _with_fixed_signs(vectors: Floats) -> Floats:
    """An eigenvector's sign is arbitrary. These point towards the later entries, whatever the library."""
    return vectors * np.where(vectors @ np.sqrt(np.arange(1, vectors.shape[1] + 1)) < 0, -1.0, 1.0)[:, None]

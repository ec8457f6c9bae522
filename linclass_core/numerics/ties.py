"""The one rule for a tie: scores that are equal on paper are made equal, whatever binary rounding left of them.

In binary, −0.3 + 0.1 + 0.2 is 2.8e-17. Such an error is a tiny share of the score's size, which is the sum of the
absolute values of its terms. Once it is removed, plain comparisons give every tie to the earlier class.
The board follows the same rule, in linclass_app/static/js/plot/scores.js.
"""

import numpy as np

from linclass_core.arrays import Floats
from linclass_core.sparse import Points, largest_sizes

ROUNDING = 1e-14


def without_rounding(values: Floats, sizes: Floats | float) -> Floats:
    """Return the values, with 0 for each that is 0 but for rounding."""
    return np.where(np.abs(values) < ROUNDING * sizes, 0.0, values)


def with_exact_ties(scores: Floats, sizes: Floats) -> Floats:
    """Return (..., C, N) scores in which those that tie with 0, or with the best score, equal it exactly."""
    scores = without_rounding(scores, sizes)
    if scores.shape[-2] == 1:
        return scores
    errors = ROUNDING * sizes
    with np.errstate(invalid="ignore"):  # an infinite score ties with nothing
        is_best = scores + errors > (scores - errors).max(axis=-2, keepdims=True)
    return np.where(is_best, scores.max(axis=-2, keepdims=True), scores)


def could_tie(scores: Floats, largest_size: float) -> bool:
    """A quick test of (..., C, N) scores that mostly spares working out the size of each."""
    error = 2 * ROUNDING * largest_size
    if np.abs(scores).min(initial=np.inf) < error:
        return True
    if scores.shape[-2] == 1:
        return False
    best = scores.max(axis=-2, keepdims=True)
    return bool(np.count_nonzero(scores >= best - error) > best.size)


def weighted_sums(weights: Floats, phi: Points) -> Floats:
    """Return the scores Wφ with exact ties, shape (..., C, N), for weights (..., C, M+1) and φ (M+1, N)."""
    rows, shape = weights.reshape(-1, len(phi)), (*weights.shape[:-1], phi.shape[1])
    scores = (rows @ phi).reshape(shape)
    if not could_tie(scores, (np.abs(rows) @ largest_sizes(phi)).max(initial=0.0)):
        return scores
    return with_exact_ties(scores, (np.abs(rows) @ abs(phi)).reshape(shape))


def ranked_with_ties(scores: Floats, sizes: Floats) -> Floats:
    """Return the scores of N points, shape (N,), in which those that tie with each other are equal exactly."""
    order = np.argsort(scores)
    rising, rising_sizes = scores[order], sizes[order]
    is_new = np.ones(len(scores), dtype=bool)
    is_new[1:] = without_rounding(np.diff(rising), rising_sizes[1:] + rising_sizes[:-1]) != 0
    merged = np.empty_like(scores)
    merged[order] = rising[is_new][is_new.cumsum() - 1]
    return merged

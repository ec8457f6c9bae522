"""The vote of k-nearest neighbours, for many queries at once. Neighbours come nearest first, shape (Q, k)."""

import numpy as np

from linclass_core.arrays import Flags, Floats, Indices, winners
from linclass_core.budget import chunks
from linclass_core.numerics.ties import with_exact_ties


def inverse_distance(distances: Floats) -> Floats:
    """Return votes proportional to 1/d for sorted distances (Q, k). Neighbours at distance 0 silence the others."""
    return np.divide(distances[:, :1], distances, out=np.ones_like(distances), where=distances > 0)


def vote(classes: Indices, strengths: Floats | None, n_classes: int) -> tuple[Floats, Indices, Flags]:
    """Return each class's share of the vote (K, Q), the winners, and the ties."""
    n_queries = len(classes)
    boxes = classes * n_queries + np.arange(n_queries)[:, None]
    votes = np.bincount(boxes.ravel(), None if strengths is None else strengths.ravel(), n_classes * n_queries)
    if strengths is None:
        shares = votes.reshape(n_classes, n_queries) / classes.shape[1]
    else:
        shares = _with_ties(votes.reshape(n_classes, n_queries) / strengths.sum(axis=1))
    return shares, *_elect(shares, classes)


def winners_by_k(classes: Indices, strengths: Floats | None, n_classes: int, sizes: list[int]) -> Indices:
    """Return the winner among the first k neighbours for every k in `sizes`, shape (Q, len(sizes))."""
    columns = np.minimum(np.array(sizes, dtype=np.intp), classes.shape[1]) - 1
    chosen = np.empty((len(classes), len(sizes)), dtype=np.intp)
    for part in chunks(len(classes), n_classes * max(classes.shape[1], len(sizes))):
        ballots = classes[part] == np.arange(n_classes)[:, None, None]
        votes = (ballots if strengths is None else ballots * strengths[part]).cumsum(axis=2)[:, :, columns]
        chosen[part] = _elect(_with_ties(votes / votes.sum(axis=0)), classes[part])[0]
    return chosen


def _with_ties(shares: Floats) -> Floats:
    """Make the leading shares (K, ...) equal where they tie. A distance is a difference, so it errs more."""
    columns = shares.reshape(len(shares), -1)
    return with_exact_ties(columns, 100 * columns).reshape(shares.shape)


def _elect(shares: Floats, classes: Indices) -> tuple[Indices, Flags]:
    """Return the winners and the ties for shares (K, Q, ...).

    A tie goes to the tied class with the nearest neighbour, so the classes' names never matter.
    """
    leading = shares == shares.max(axis=0)
    tied = leading.sum(axis=0) > 1
    winner = winners(shares.reshape(len(shares), -1)).reshape(tied.shape)
    if tied.any():
        voters = classes[tied.nonzero()[0]]
        ties = np.arange(len(voters))
        winner[tied] = voters[ties, leading[:, tied][voters, ties[:, None]].argmax(axis=1)]
    return winner, tied

"""Exact nearest neighbours among sparse points.

Two points that share no feature are as far apart as their lengths say. Only shared features need a correction, and
the transposed matrix lists the points that have each feature.
"""

import numpy as np

from linclass_core.arrays import Floats, Indices
from linclass_core.budget import chunks
from linclass_core.numerics.neighbor_search import Found, NeighborSearch, nearest
from linclass_core.sparse import SparseRows


class SparseNeighborSearch(NeighborSearch):
    """For the Euclidean and the Manhattan distance, which are sums over the features."""

    def __init__(self, X: SparseRows, queries: SparseRows, k: int, metric: str) -> None:
        self.X, self.asking, self.k, self.metric = X, queries, k, metric
        self.n_queries = len(queries)
        self.size = np.square if metric == "euclidean" else np.abs

    def distances_to(self, queries: Indices, neighbours: Indices) -> Floats:
        first, second = self.asking[queries.repeat(neighbours.shape[1])], self.X[neighbours.ravel()]
        rows, columns = np.append(first.rows, second.rows), np.append(first.indices, second.indices)
        gaps = SparseRows.from_entries(rows, columns, np.append(first.data, -second.data), first.shape)
        ranks = self._lengths(gaps).reshape(neighbours.shape)
        return np.sqrt(ranks) if self.metric == "euclidean" else ranks

    def __iter__(self) -> Found:
        n_points, lengths = len(self.X), self._lengths(self.X)
        everyone = np.arange(n_points)[None]
        for part in chunks(self.n_queries, n_points):
            queries = self.asking[part]
            ranks = self._lengths(queries)[:, None] + lengths
            # A row for each stored value of the queries, with the training points that have the same feature.
            sharing = self.X.T[queries.indices]
            counts = np.diff(sharing.indptr)
            ours, theirs = queries.data.repeat(counts), sharing.data
            corrections = self.size(ours - theirs) - self.size(ours) - self.size(theirs)
            pairs = (queries.rows * n_points).repeat(counts) + sharing.indices
            ranks += np.bincount(pairs, corrections, ranks.size).reshape(ranks.shape)
            np.maximum(ranks, 0.0, out=ranks)
            yield np.arange(part.start, part.stop)[None], nearest(ranks[None], everyone, self.k, n_points)

    def _lengths(self, points: SparseRows) -> Floats:
        return points.with_data(self.size(points.data)).sum(axis=1)

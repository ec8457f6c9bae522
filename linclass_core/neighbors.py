"""k-nearest neighbours: remember the training points, and let the nearest vote."""

import copy
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from linclass_core.arrays import Flags, Floats, Indices, Matrix, Vector
from linclass_core.estimator import Classifier, Predictions
from linclass_core.numerics.neighbor_search import METRICS, NeighborSearch
from linclass_core.numerics.sparse_neighbors import SparseNeighborSearch
from linclass_core.numerics.voting import inverse_distance, vote, winners_by_k
from linclass_core.shared.validation import check_choice, check_classes, check_points, check_whole
from linclass_core.sparse import Points, SparseRows, as_sparse

LARGEST_CROSS_VALIDATED_K = 31


def nearest_neighbors(X: Matrix, labels: Indices, query: Vector, k: int = 5) -> int:
    """Return the class that most of the k training points nearest to the query belong to.

    X: (N, D), a row for each point. labels: (N,), from 0 to K − 1. query: (D,).
    """
    distances = np.sqrt(((X - query) ** 2).sum(axis=1))
    voters = labels[np.argsort(distances, kind="stable")[:k]]  # nearest first
    votes = np.bincount(voters)
    # The first voter whose class has the most votes: a tie goes to the nearest.
    return int(voters[votes[voters].argmax()])


class KNearestNeighbors(Classifier):
    """p(C_k | x) is class k's share of the vote among the k training points nearest to x.

    k: a number, or "cv" for the odd k up to 31 with the least leave-one-out error. `k_` holds the one used.
    metric: "euclidean", "manhattan" or "chebyshev".
    weights: "uniform" gives each neighbour one vote, and "distance" gives it 1/distance.
    """

    def __init__(self, k: int | str = 5, metric: str = "euclidean", weights: str = "uniform") -> None:
        self.k = k
        self.metric = metric
        self.weights = weights

    @property
    def takes_sparse(self) -> bool:  # type: ignore[override]
        return self.metric != "chebyshev"

    def _fit(self, X: Points, codes: Indices) -> None:
        _check_settings(self.metric, self.weights)
        self._points, self._codes = copy.deepcopy(X), codes
        if self.k == "cv":
            ks = range(1, min(LARGEST_CROSS_VALIDATED_K, len(X) - 1) + 1, 2)
            errors = errors_by_k(X, codes, ks, self.metric, self.weights)[1]
            self.k_ = ks[np.flatnonzero(errors == errors.min())[-1]]  # of equally good ones, the smoothest
            self.notes_.append(f"Leave-one-out cross-validation chose k = {self.k_}.")
            return
        wanted = check_whole("k, unless it is 'cv',", self.k, 1)
        self.k_ = min(wanted, len(X))
        if self.k_ < wanted:
            self.notes_.append(f"There are only {len(X)} training points, so k was lowered from {wanted} to {len(X)}.")

    def kneighbors(self, X: ArrayLike) -> tuple[Floats, Indices]:
        """Return the distances to each point's neighbours and their training indices, both (N, k), nearest first."""
        queries = self._check_queries(X)
        search = _search(self._points, queries, self.k_, self.metric)
        indices = search.indices()
        return search.distances_to(np.arange(len(queries)), indices), indices

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the shares of the vote, shape (N, K). Tied classes have the same share, though `predict` picks one."""
        points = self._check_queries(X)
        every = np.empty((len(self.classes_), len(points)))
        for tiles, shares, _, _ in self._votes(points):
            every[:, tiles] = shares
        return every.T

    def ambiguous(self, X: ArrayLike) -> Flags:
        """Return where the vote is tied."""
        tied = self._predictions(self._check_queries(X)).ambiguous
        assert tied is not None
        return tied

    def _votes(self, X: Floats, dissent: int = 0) -> Iterator[tuple[Indices, Floats, Indices, Flags]]:
        """Yield tiles of queries (G, T) with their shares (K, G, T), winners and ties. T may be 1 for a whole tile."""
        search = _search(self._points, X, self.k_, self.metric, self._codes, dissent)
        for tiles, found in search:
            shape, neighbours = found.shape[:2], found.reshape(-1, self.k_)
            strengths = None
            if self.weights == "distance":
                asking = tiles[:, : shape[1]].ravel()
                strengths = inverse_distance(np.sort(search.distances_to(asking, neighbours), axis=1))
            shares, winner, tied = vote(self._codes.take(neighbours), strengths, len(self.classes_))
            yield tiles, shares.reshape(-1, *shape), winner.reshape(shape), tied.reshape(shape)

    def _scores(self, X: Floats) -> Floats:
        """For one-vs-rest and one-vs-one: the second class's lead, whose sign is the prediction."""
        leads = np.empty((1, len(X)))
        for tiles, shares, winner, tied in self._votes(X):
            leads[0, tiles] = np.where(tied, (2 * winner - 1) * np.finfo(float).tiny, shares[1] - shares[0])
        return leads

    def _predictions(self, X: Floats) -> Predictions:
        chosen, confidence, ambiguous = np.empty(len(X), np.intp), np.empty(len(X)), np.empty(len(X), bool)
        for tiles, shares, winner, tied in self._votes(X):
            chosen[tiles], confidence[tiles], ambiguous[tiles] = winner, shares.max(axis=0), tied
        return Predictions(chosen, confidence, ambiguous)

    def _winners(self, X: Floats) -> Indices:
        chosen = np.empty(len(X), np.intp)
        # Fewer than k/2 equal votes against a class cannot unseat it, whichever of them are neighbours.
        for tiles, _, winner, _ in self._votes(X, dissent=(self.k_ - 1) // 2 if self.weights == "uniform" else 0):
            chosen[tiles] = winner
        return chosen


def errors_by_k(
    X: ArrayLike | SparseRows, y: ArrayLike, ks: Sequence[int], metric: str = "euclidean", weights: str = "uniform"
) -> tuple[Floats, Floats]:
    """Return the training error and the leave-one-out error for each k, from a single search for neighbours.

    A k above the number of points available is lowered to that number.
    """
    _check_settings(metric, weights)
    points = check_points(X)
    classes, codes = check_classes(y, len(points))
    sizes = [check_whole("k", k, 1) for k in ks]
    search = _search(points, points, min(max(sizes, default=1) + 1, len(points)), metric)

    wrong = np.zeros((2, len(points), len(sizes)), dtype=bool)
    for tiles, found in search:
        asking, neighbours = tiles.ravel(), found.reshape(tiles.size, -1)
        others = neighbours != asking[:, None]
        others[others.all(axis=1), -1] = False  # among many duplicates, a point may be missing from its own list
        for row, voters in enumerate((neighbours, neighbours[others].reshape(len(asking), -1))):
            strengths = inverse_distance(search.distances_to(asking, voters)) if weights == "distance" else None
            chosen = winners_by_k(codes[voters], strengths, len(classes), sizes)
            wrong[row, asking] = chosen != codes[asking, None]
    training, left_out = wrong.mean(axis=1)
    return training, left_out


def _search(
    X: Points, queries: Points, k: int, metric: str, codes: Indices | None = None, dissent: int = 0
) -> NeighborSearch:
    if not isinstance(X, SparseRows) and not isinstance(queries, SparseRows):
        return NeighborSearch(X, queries, k, metric, codes, dissent)
    if metric == "chebyshev":
        raise ValueError("The Chebyshev distance cannot take a sparse matrix: pass X.toarray().")
    return SparseNeighborSearch(as_sparse(X), as_sparse(queries), k, metric)


def _check_settings(metric: str, weights: str) -> None:
    check_choice("metric", metric, METRICS)
    check_choice("weights", weights, ("uniform", "distance"))

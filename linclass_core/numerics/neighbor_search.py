"""Exact nearest neighbours, fast enough to repaint a board.

Queries are grouped into small tiles. If a tile has radius r and its centre's k-th neighbour is d away, the triangle
inequality puts every neighbour of every query in the tile within d + 2r of the centre. Few points are left to compare.
"""

from collections.abc import Iterator
from math import ceil, sqrt

import numpy as np

from linclass_core.arrays import Flags, Floats, Indices
from linclass_core.budget import CHUNK_NUMBERS, chunks, should_stop

METRICS = ("euclidean", "manhattan", "chebyshev")
TILE = 16
# Pads a short list of candidates: farther than any real point, yet its square is finite.
FAR = 1e140

# Queries (G, T) with their neighbours (G, T, k), nearest first; or (G, 1, k) when one list stands for a whole tile.
Found = Iterator[tuple[Indices, Indices]]


def distances(a: Floats, b: Floats, metric: str) -> Floats:
    """Return the distances between points that broadcast together, with the features along the first axis."""
    ranks = _ranks(a, b, metric)
    return np.sqrt(ranks, out=ranks) if metric == "euclidean" else ranks


def _ranks(a: Floats, b: Floats, metric: str) -> Floats:
    """Return numbers in the same order as the distances: the Euclidean ones stay squared."""
    size = np.square if metric == "euclidean" else np.abs
    combine = np.maximum if metric == "chebyshev" else np.add
    total = a[0] - b[0]
    size(total, out=total)
    for feature in range(1, len(a)):
        gap = a[feature] - b[feature]
        combine(total, size(gap, out=gap), out=total)
    return total


class NeighborSearch:
    """Finds the k training points nearest to each query. Among equally near points, the earlier comes first.

    A vote needs less. Given the points' classes as `codes`, a tile is settled once all its candidates but at most
    `dissent` are of one class, and any k of them then stand for the neighbours of the whole tile.
    """

    def __init__(
        self, X: Floats, queries: Floats, k: int, metric: str, codes: Indices | None = None, dissent: int = 0
    ) -> None:
        self.n_points, self.k, self.metric, self.codes, self.dissent = len(X), k, metric, codes, dissent
        self.points = np.full((X.shape[1], len(X) + 1), FAR)
        self.points[:, :-1] = X.T
        self.queries = np.ascontiguousarray(queries.T)
        self.n_queries = len(queries)

    def indices(self) -> Indices:
        """Return every query's neighbours, shape (Q, k)."""
        found = np.empty((self.n_queries, self.k), dtype=np.intp)
        for tiles, neighbours in self:
            found[tiles] = neighbours
        return found

    def distances_to(self, queries: Indices, neighbours: Indices) -> Floats:
        """Return the distances from queries (Q,) to their neighbours (Q, k)."""
        return np.concatenate(
            [
                distances(self.queries[:, queries[part], None], self.points.take(neighbours[part], axis=1), self.metric)
                for part in chunks(len(queries), self.k * len(self.points))
            ]
        )

    def __iter__(self) -> Found:
        n_features, n_queries = self.queries.shape
        everyone = np.arange(self.n_points)[None]
        if n_queries * self.n_points < 40_000 or 2 * self.k > self.n_points:
            yield from self._compare(np.arange(n_queries)[None], everyone)
        elif n_features <= 3:
            for first in range(0, n_queries, 1 << 14):
                tiles = self._tiles(np.arange(first, min(first + (1 << 14), n_queries)))
                for part in chunks(len(tiles), self.n_points):
                    yield from self._narrow(tiles[None, part], everyone)
        elif self.metric == "euclidean":
            yield from self._shortlist_by_products()
        else:
            yield from self._compare(np.arange(n_queries)[None], everyone)

    def _tiles(self, queries: Indices) -> Indices:
        """Group queries into tiles: large ones, to be split again, when there are many points to rule out."""
        size = TILE
        while size * 25 < self.n_points and size * 128 < len(queries):
            size *= 4
        extents = np.ptp(self.queries[:, queries[0] : queries[-1] + 1], axis=1) + 1e-100
        wanted = len(queries) / size
        strips = ceil(min(sqrt(wanted * extents[-1] / extents[0]), wanted))  # so that tiles come out square
        each = ceil(len(queries) / size / strips)
        padded = np.concatenate([queries, np.full(strips * each * size - len(queries), queries[-1])])
        return self._split(padded[None], strips, each)

    def _split(self, tiles: Indices, strips: int, each: int) -> Indices:
        """Cut every tile into strips along the last feature, and every strip into `each` tiles along the first."""
        for feature, pieces in ((-1, strips), (0, each)):
            order = self.queries[feature].take(tiles).argsort(axis=1)
            order += np.arange(0, tiles.size, tiles.shape[1])[:, None]
            tiles = tiles.take(order).reshape(len(tiles) * pieces, -1)
        return tiles

    def _narrow(self, tiles: Indices, candidates: Indices) -> Found:
        """For families of tiles (F, G, T), rule out their family's candidates (F, L) that are far, and look closer."""
        families, tiles = len(tiles), tiles.reshape(-1, tiles.shape[2])
        places = self.queries.take(tiles.T, axis=1)
        centres = (places.min(axis=1) + places.max(axis=1)) / 2
        radii = distances(places, centres[:, None], self.metric).max(axis=0)
        points = self.points.take(candidates, axis=1)[:, :, None]
        ranks = _ranks(centres.reshape(len(centres), families, -1, 1), points, self.metric).reshape(len(tiles), -1)
        power = 2 if self.metric == "euclidean" else 1
        kth = np.partition(ranks, self.k - 1, axis=1)[:, self.k - 1] ** (1 / power)
        near = ranks <= ((kth + 2 * radii) ** power * (1 + 1e-7))[:, None]

        for group, shortlist in self._shortlists(tiles, candidates, near):
            if shortlist.ndim == 3:
                yield group, shortlist
            elif group.shape[1] > TILE:
                yield from self._narrow(self._split(group, 2, 2).reshape(len(group), 4, -1), shortlist)
            else:
                yield from self._compare(group, shortlist)

    def _shortlists(self, tiles: Indices, candidates: Indices, near: Flags) -> Found:
        """Yield tiles with their near candidates (G, L), grouped so that little is padding; or (G, 1, k) if settled."""
        places = np.flatnonzero(near)
        starts = np.searchsorted(places, near.shape[1] * np.arange(len(tiles) + 1))
        starts, counts = starts[:-1], starts[1:] - starts[:-1]
        rows = np.arange(len(tiles))
        families = rows // (len(tiles) // len(candidates))
        kept = candidates.take(places - (near.shape[1] * (rows - families)).repeat(counts))
        waiting = counts.argsort()
        if self.codes is not None:
            boxes = self.codes.take(kept) * len(tiles) + rows.repeat(counts)
            votes = np.bincount(boxes, minlength=(boxes.max() // len(tiles) + 1) * len(tiles))
            settled = counts - votes.reshape(-1, len(tiles)).max(axis=0) <= self.dissent
            if settled.any():
                yield tiles[settled], kept.take(starts[settled, None, None] + np.arange(self.k))
            waiting = waiting[~settled[waiting]]

        comparisons = 4 if tiles.shape[1] > TILE else TILE  # what each candidate will cost
        while len(waiting):
            should_stop()
            lengths = counts[waiting]
            work = comparisons * lengths * np.arange(1, len(waiting) + 1)
            fits = (work <= CHUNK_NUMBERS // 2) & ((lengths <= 1.5 * lengths[0]) | (work <= CHUNK_NUMBERS // 6))
            taken = max(1, int(fits.sum()))
            group, waiting = waiting[:taken], waiting[taken:]
            slots = np.arange(counts[group[-1]])
            shortlist = kept.take(starts[group, None] + slots, mode="clip")
            yield tiles[group], np.where(slots < counts[group, None], shortlist, self.n_points)

    def _shortlist_by_products(self) -> Found:
        """In many dimensions tiles rule out little. ‖x‖² − 2qᵀx ranks points by one matrix product, up to rounding."""
        origin = self.points[:, :-1].mean(axis=1, keepdims=True)
        points = self.points[:, :-1] - origin
        squares = (points**2).sum(axis=0)
        everyone = np.arange(self.n_points)[None]
        for part in chunks(self.queries.shape[1], self.n_points // 2):
            queries = self.queries[:, part] - origin
            ranks = (-2 * queries.T) @ points
            ranks += squares
            rounding = 1e-9 * (squares.max() + (queries**2).sum(axis=0))
            near = ranks <= (np.partition(ranks, self.k - 1, axis=1)[:, self.k - 1] + rounding)[:, None]
            for group, shortlist in self._shortlists(np.arange(part.start, part.stop)[:, None], everyone, near):
                yield from [(group, shortlist)] if shortlist.ndim == 3 else self._compare(group, shortlist)

    def _compare(self, tiles: Indices, candidates: Indices) -> Found:
        """Measure from every query of the tiles (G, T) to every one of their candidates (G, L)."""
        points = self.points.take(candidates, axis=1)[:, :, None]
        for part in chunks(tiles.shape[1], candidates.size * min(1 + len(points) // 4, 8)):
            ranks = _ranks(self.queries.take(tiles[:, part], axis=1)[..., None], points, self.metric)
            yield tiles[:, part], nearest(ranks, candidates, self.k, self.n_points)


def nearest(ranks: Floats, candidates: Indices, k: int, n_points: int) -> Indices:
    """Return the k of the candidates (G, L) with the least ranks (G, T, L), nearest first. It overwrites the ranks."""
    index_bits = (1 << n_points.bit_length()) - 1
    # Rounding to about ten digits makes distances that are equal on paper equal here.
    dropped_bits = max(index_bits, (1 << 20) - 1)
    # Non-negative floats sort as their bits do. With a point's index in the last few bits, one plain sort
    # orders by distance, breaks ties by index, and says which point is which.
    keys = ranks.view(np.int64)
    keys += dropped_bits // 2
    keys &= ~dropped_bits
    keys |= candidates[:, None]
    if keys.shape[2] > max(64, 2 * k):
        keys.partition(k - 1, axis=2)
        keys = keys[:, :, :k]
    keys.sort(axis=2)
    return keys[:, :, :k] & index_bits

"""A matrix that stores only its non-zero values, row by row, in the layout of SciPy's CSR."""

import copy
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass_core.arrays import Floats, Indices, with_constant
from linclass_core.shared.lazy import lazy


class SparseRows:
    """Row n has the values `data[indptr[n]:indptr[n + 1]]`, in the columns that `indices` has at the same places.

    Within a row the columns rise, and none is repeated. Do not change the arrays: what follows from them is cached.
    """

    ndim = 2
    __array_ufunc__ = None  # so that NumPy leaves `array @ matrix` to this class

    def __init__(self, data: ArrayLike, indices: ArrayLike, indptr: ArrayLike, shape: tuple[int, int]) -> None:
        self.data: Floats = np.asarray(data, dtype=float)
        self.indices: Indices = np.asarray(indices, dtype=np.intp)
        self.indptr: Indices = np.asarray(indptr, dtype=np.intp)
        self.shape = shape

    @classmethod
    def from_entries(cls, rows: Indices, columns: Indices, values: Floats, shape: tuple[int, int]) -> "SparseRows":
        """Build a matrix from values in any order. Values at the same place add up."""
        places, place_of_value = np.unique(rows.astype(np.int64) * shape[1] + columns, return_inverse=True)
        indptr = np.searchsorted(places, np.arange(shape[0] + 1, dtype=np.int64) * shape[1])
        return cls(np.bincount(place_of_value, values), places % max(1, shape[1]), indptr, shape)

    @classmethod
    def from_dense(cls, array: Floats) -> "SparseRows":
        rows, columns = np.nonzero(array)
        indptr = np.searchsorted(rows, np.arange(len(array) + 1))
        return cls(array[rows, columns], columns, indptr, (len(array), array.shape[1]))

    def __len__(self) -> int:
        return self.shape[0]

    def __repr__(self) -> str:
        return f"<SparseRows: {self.shape[0]} × {self.shape[1]}, {len(self.data)} stored values>"

    def __array__(self, dtype: Any = None, copy: Any = None) -> NoReturn:
        raise TypeError("This is a sparse matrix. Call toarray() to get a NumPy array.")

    @lazy
    def rows(self) -> Indices:
        """The row of each stored value."""
        return np.repeat(np.arange(len(self)), np.diff(self.indptr))

    def toarray(self) -> Floats:
        array = np.zeros(self.shape)
        array[self.rows, self.indices] = self.data
        return array

    def with_data(self, data: ArrayLike) -> "SparseRows":
        """Return a matrix with other values at the same places."""
        return SparseRows(data, self.indices, self.indptr, self.shape)

    def __getitem__(self, chosen: Any) -> "SparseRows":
        """Return the rows chosen by a number, a slice, positions or flags. The result is always a matrix."""
        if isinstance(chosen, tuple):
            raise IndexError("A sparse matrix takes one index, which chooses rows.")
        if isinstance(chosen, slice) and chosen.indices(len(self)) == (0, len(self), 1):
            return self
        starts, ends = np.atleast_1d(self.indptr[:-1][chosen], self.indptr[1:][chosen])
        indptr = np.concatenate([[0], np.cumsum(ends - starts)])
        places = np.arange(indptr[-1]) + np.repeat(starts - indptr[:-1], ends - starts)
        return SparseRows(self.data[places], self.indices[places], indptr, (len(starts), self.shape[1]))

    def only_columns(self, is_kept: NDArray[np.bool_]) -> "SparseRows":
        """Return the matrix with only the flagged columns."""
        stays = is_kept[self.indices]
        indptr = np.r_[0, np.cumsum(stays)][self.indptr]
        new_column = np.cumsum(is_kept) - 1
        return SparseRows(self.data[stays], new_column[self.indices[stays]], indptr, (len(self), int(is_kept.sum())))

    @lazy
    def T(self) -> "SparseRows":
        """The transpose."""
        # NumPy sorts 16-bit numbers several times faster than larger ones.
        order = np.argsort(self.indices.astype(np.min_scalar_type(self.shape[1])), kind="stable")
        indptr = np.concatenate([[0], np.cumsum(np.bincount(self.indices, minlength=self.shape[1]))])
        transpose = SparseRows(self.data[order], self.rows[order], indptr, (self.shape[1], self.shape[0]))
        vars(transpose)["T"] = copy.copy(self)  # with `self`, a cycle of references would keep the memory in use
        return transpose

    def __abs__(self) -> "SparseRows":
        return self if self._is_binary else self.with_data(np.abs(self.data))

    def squared(self) -> "SparseRows":
        """Return the square of each value."""
        return self if self._is_binary else self.with_data(self.data**2)

    def largest_sizes(self) -> Floats:
        """Return the largest absolute value in each row."""
        sizes = np.zeros(len(self))
        filled, starts = self._filled_rows
        sizes[filled] = np.maximum.reduceat(np.abs(self.data), starts)
        return sizes

    def with_first_column(self, value: float) -> "SparseRows":
        """Return the matrix with a constant column before the others. It is stored even if it is 0."""
        starts = self.indptr[:-1]
        data, indices = np.insert(self.data, starts, value), np.insert(self.indices + 1, starts, 0)
        return SparseRows(data, indices, self.indptr + np.arange(len(self) + 1), (len(self), self.shape[1] + 1))

    def sum(self, axis: int) -> Floats:
        """Return the total of each column (axis 0) or of each row (axis 1)."""
        groups = (self.indices, self.rows)[axis]
        return np.bincount(groups, self.data, self.shape[1 - axis]).astype(float, copy=False)

    def __matmul__(self, other: ArrayLike) -> Floats:
        """Return X v for v of shape (D,), or X V for V of shape (D, C)."""
        return self.dot_rows(np.asarray(other, dtype=float).T).T

    def __rmatmul__(self, other: ArrayLike) -> Floats:
        """Return v X for v of shape (N,), or V X for V of shape (C, N)."""
        return self.T.dot_rows(np.asarray(other, dtype=float))

    def dot_rows(self, vectors: Floats) -> Floats:
        """Return V Xᵀ, shape (..., N): the dot product of each of the (..., D) vectors with every row."""
        if vectors.shape[-1:] != self.shape[1:]:
            raise ValueError(f"The product needs vectors of {self.shape[1]} numbers, not shape {vectors.shape}.")
        if vectors.ndim > 1:
            products = [self.dot_rows(vector) for vector in vectors]
            return np.array(products).reshape(*vectors.shape[:-1], len(self))
        terms = vectors.take(self.indices)
        if not self._is_binary:
            terms *= self.data
        filled, starts = self._filled_rows
        if len(filled) == len(self):
            return np.add.reduceat(terms, starts)
        sums = np.zeros(len(self))
        sums[filled] = np.add.reduceat(terms, starts)
        return sums

    @lazy
    def _is_binary(self) -> bool:
        return bool((self.data == 1).all())

    @lazy
    def _filled_rows(self) -> tuple[Indices, Indices]:
        """The rows that hold a value, and where each starts. `reduceat` cannot add up an empty row."""
        filled = np.flatnonzero(np.diff(self.indptr))
        return filled, self.indptr[filled]


Points = Floats | SparseRows


def dot_rows(X: Points, weights: Floats) -> Floats:
    """Return W Xᵀ, shape (C, N), without transposing a sparse matrix."""
    if isinstance(X, SparseRows):
        return X.dot_rows(weights)
    return weights @ X.T


def stored_values(X: Points) -> Floats:
    if isinstance(X, SparseRows):
        return X.data
    return X


def as_dense(X: Points) -> Floats:
    if isinstance(X, SparseRows):
        return X.toarray()
    return X


def as_sparse(X: Points) -> SparseRows:
    if isinstance(X, SparseRows):
        return X
    return SparseRows.from_dense(X)


def largest_sizes(X: Points) -> Floats:
    """Return the largest absolute value in each row."""
    if isinstance(X, SparseRows):
        return X.largest_sizes()
    return np.abs(X).max(axis=1, initial=0.0)


def design_matrix(X: Points, fit_intercept: bool = True) -> Any:
    """Return the φ of `with_constant`, shape (M+1, N). It is sparse if X is."""
    if isinstance(X, SparseRows):
        return X.with_first_column(fit_intercept).T
    return with_constant(X, fit_intercept)

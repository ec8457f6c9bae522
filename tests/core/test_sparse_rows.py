"""The sparse matrix gives what the same dense array gives."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linclass_core.sparse import SparseRows


@pytest.fixture(params=[0, 0.1, 0.6])
def dense(request):
    random = np.random.default_rng(0)
    array = random.normal(size=(12, 7)) * (random.random((12, 7)) < request.param)
    array[[0, 5, -1]] = array[:, [0, -1]] = 0
    return array


@pytest.mark.parametrize("rows", [3, -2, slice(2, 9), slice(None, None, -2), [4, 4, 0], [], np.arange(12) % 3 == 1])
def test_chosen_rows_equal_those_of_the_array(dense, rows):
    assert_array_equal(SparseRows.from_dense(dense)[rows].toarray(), dense[rows].reshape(-1, 7))


def test_products_and_sums_equal_those_of_the_array(dense):
    X, other = SparseRows.from_dense(dense), np.random.default_rng(1).normal(size=(7, 12))
    for right, left in [(other, other), (other[:, 0], other[0])]:
        assert_allclose(X @ right, dense @ right)
        assert_allclose(left @ X, left @ dense)
    assert_array_equal(X.T.toarray(), dense.T)
    assert_allclose(X.sum(axis=0), dense.sum(axis=0))
    assert_allclose(X.sum(axis=1), dense.sum(axis=1))


def test_a_product_of_the_wrong_size_is_refused(dense):
    with pytest.raises(ValueError, match="7 numbers"):
        SparseRows.from_dense(dense) @ np.ones(8)


def test_numpy_never_makes_it_dense_by_accident(dense):
    with pytest.raises(TypeError, match="toarray"):
        np.asarray(SparseRows.from_dense(dense))

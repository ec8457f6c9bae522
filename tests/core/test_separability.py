"""The exact tests of separability, against linear programming."""

import numpy as np
import pytest
from scipy.optimize import linprog, minimize

from linclass_core.separability import is_partly_separable, is_separable, mistake_bound
from tests.core.problems import AND, SQUARE, XOR, blobs, on_a_line


def inequalities(X, y):
    phi, identity = np.c_[np.ones(len(X)), X], np.eye(y.max() + 1)
    if y.max() == 1:
        return phi * (2 * y - 1)[:, None]
    rivals = range(len(identity))
    return np.array(
        [np.kron(identity[t] - identity[k], p) for p, t in zip(phi, y, strict=True) for k in rivals if k != t]
    )


def feasible(rows, least):
    return linprog(np.zeros(rows.shape[1]), -rows, -least, bounds=(None, None)).status == 0


@pytest.mark.parametrize("on_a_lattice", [False, True])
def test_verdicts_agree_with_linear_programming(on_a_lattice):
    verdicts = set()
    for seed in range(120):
        X, y = blobs(seed, n=8 + seed % 23, classes=2 + seed % 3, features=1 + seed % 4, distance=0.5 + seed % 5)
        X = X.round() if on_a_lattice else X
        rows = inequalities(X, y)
        strictly = feasible(rows, np.ones(len(rows)))
        partly = feasible(np.vstack([rows, rows.sum(axis=0)]), np.r_[np.zeros(len(rows)), 1])
        assert (is_separable(X, y), is_partly_separable(X, y)) == (strictly, partly), seed
        assert is_separable(X * np.logspace(-6, 6, X.shape[1]), y) == is_separable(X / 10 + 1e6, y) == strictly, seed
        verdicts.add((strictly, partly))
    assert len(verdicts) == 3


@pytest.mark.parametrize("gap", [1e-3, 1e-6, 1e-9, 1e-12])
def test_a_hair_of_a_gap_is_told_from_a_hair_of_overlap(gap):
    triangle = [[0, 0], [1, 1], [1, 0]]
    assert is_separable([*triangle, [0.5, 0.5 + gap]], [0, 0, 0, 1])
    assert not is_separable([*triangle, [0.5, 0.5 - gap]], [0, 0, 0, 1])


def test_touching_classes_are_not_separable():
    assert not is_separable([[0.1, 0.3], [0.2, 0.6], [0.3, 0.9], [5, 0]], [0, 1, 0, 0])
    assert not is_separable([[1, 1], [1, 1]], [0, 1])


def test_a_middle_class_is_separable_by_argmax_though_no_line_cuts_it_off():
    X, y = on_a_line([-2], [0], [2])
    assert is_separable(X, y)
    assert not is_separable(X, y == "B")


def test_mistake_bounds_worked_by_hand():
    assert mistake_bound(*on_a_line([-1], [1])) == pytest.approx((2**0.5, 1, 2))
    assert mistake_bound(SQUARE, AND) == pytest.approx((3**0.5, 17**-0.5, 51))
    assert mistake_bound(SQUARE, XOR) is None


@pytest.mark.parametrize("classes", [2, 3])
def test_the_margin_is_the_largest_possible(classes):
    X, y = blobs(seed=3, n=20, classes=classes, distance=8)
    rows = inequalities(X, y)
    constraint = {"type": "ineq", "fun": lambda w: rows @ w - 1}
    shortest = minimize(lambda w: w @ w, np.zeros(rows.shape[1]), constraints=constraint, tol=1e-12).x
    radius, margin, _ = mistake_bound(X, y)
    assert radius == pytest.approx(np.linalg.norm(rows, axis=1).max())
    assert margin == pytest.approx(1 / np.linalg.norm(shortest), rel=1e-5)

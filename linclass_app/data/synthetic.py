"""Generators of two-dimensional data.

A share link holds a generator's settings instead of its points, so what a generator returns must never change:
each draws from `RandomState`, whose stream NumPy has frozen.
"""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from linclass_app.settings import Values

Sample = tuple[NDArray[np.float64], NDArray[np.int64]]


def _labels(size: int, classes: int, imbalance: float = 0.0) -> NDArray[np.int64]:
    """Give the last class (1 − imbalance) times the share of the first, and every class at least one point."""
    shares = np.linspace(1.0, 1.0 - imbalance, classes)
    ends = np.floor(np.cumsum(shares) / shares.sum() * (size - classes) + 0.5 + 1e-9).astype(np.int64)
    return np.repeat(np.arange(classes), np.diff(ends, prepend=0) + 1)


def _on_circle(radius: NDArray[np.float64] | float, angle: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def blobs(random: RandomState, values: Values) -> Sample:
    classes, correlation = values["classes"], values["correlation"]
    labels = _labels(values["size"], classes, values["imbalance"])
    # Neighbouring centres lie `separation` apart on a circle.
    radius = values["separation"] / (2 * np.sin(np.pi / classes))
    centres = _on_circle(radius, 1.2 * np.pi + 2 * np.pi * labels / classes)
    first, second = random.standard_normal((len(labels), 2)).T
    scatter = np.column_stack([first, correlation * first + np.sqrt(1 - correlation**2) * second])
    return centres + values["spread"] * scatter, labels


def moons(random: RandomState, values: Values) -> Sample:
    labels = _labels(values["size"], 2)
    arcs = _on_circle(2.4, random.uniform(0, np.pi, len(labels))) - [1.2, 0.6]
    places = np.where(labels[:, None] == 0, arcs, -arcs)
    return places + values["noise"] * random.standard_normal(places.shape), labels


def rings(random: RandomState, values: Values) -> Sample:
    labels = _labels(values["size"], 2)
    places = _on_circle(1.0 + 2.2 * labels, random.uniform(0, 2 * np.pi, len(labels)))
    return places + values["noise"] * random.standard_normal(places.shape), labels


def xor(random: RandomState, values: Values) -> Sample:
    labels = _labels(values["size"], 2)
    side = np.where(np.arange(len(labels)) % 2, 1.0, -1.0)
    corners = 1.8 * np.column_stack([side, side * (1 - 2 * labels)])
    return corners + 2 * values["noise"] * random.standard_normal(corners.shape), labels


def spirals(random: RandomState, values: Values) -> Sample:
    labels = _labels(values["size"], 2)
    along = np.sqrt(random.uniform(0.01, 1, len(labels)))
    places = _on_circle(4.2 * along, 2.5 * np.pi * along + np.pi * labels)
    return places + 0.5 * values["noise"] * random.standard_normal(places.shape), labels


def counts(random: RandomState, values: Values) -> Sample:
    """How often two words occur in documents of varying length; each class prefers one word."""
    labels = _labels(values["size"], 2)
    lengths = random.randint(3, 21, len(labels))
    chances = np.where(labels == 0, 0.7, 0.3)[:, None]
    firsts = ((random.random_sample((len(labels), 20)) < chances) & (np.arange(20) < lengths[:, None])).sum(axis=1)
    return np.column_stack([firsts, lengths - firsts]).astype(np.float64), labels


def with_label_noise(random: RandomState, labels: NDArray[np.int64], share: float) -> NDArray[np.int64]:
    """Move a share of the points to another class."""
    classes = labels.max() + 1
    noisy = labels.copy()
    chosen = random.permutation(len(labels))[: round(share * len(labels))]
    noisy[chosen] = (noisy[chosen] + random.randint(1, classes, len(chosen))) % classes
    return noisy

"""Where an experiment's samples come from, and what its fits are tested on."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from linclass_app.data.sources import Generator
from linclass_app.scene.model import Box, Scene
from linclass_app.sharing.changes import checksum, recipe_points
from linclass_app.stage.fields import grid_over
from linclass_app.stage.views.view import View
from linclass_core import repeats
from linclass_core.shared.lazy import lazy

Floats = NDArray[np.float64]

FRESH, NEW_TRUTH, BOOTSTRAP, ORDER = "fresh", "new_truth", "bootstrap", "order"
TEST_POINTS = 2_000
MOST_TRIES = 100
# The nodes along each side of the map, and its size as a multiple of the frame's.
MAP_NODES, MAP_REACH = 96, 1.7


class Draw(NamedTuple):
    sample: repeats.Sample
    truth: Floats  # at the test places
    tested: NDArray[np.bool_] | slice  # which of them this run is tested on
    redrawn: bool  # whether an earlier try had only one class
    words: NDArray[np.bool_] | None = None  # of texts: which of the scene's words the sample's vocabulary has


def generator_of(scene: Scene) -> Generator | None:
    """The scene's generator, as long as its points are the ones that were drawn from it."""
    generator = scene.recipe.source.generator if scene.recipe else None
    return generator if generator and checksum(recipe_points(scene)) == checksum(scene.points) else None


def variations(scene: Scene) -> list[str]:
    """What can vary from run to run, the most telling first."""
    if (generator := generator_of(scene)) is None:
        return [BOOTSTRAP, ORDER]
    return [FRESH, *[NEW_TRUTH] * generator.has_random_truth, BOOTSTRAP, ORDER]


class World:
    """Run number r gets the same sample whatever is fitted to it, and however the runs are shared among pictures."""

    def __init__(self, scene: Scene, varies: str, view: View | None = None) -> None:
        """With many features, the boundaries are mapped in the plane of `view`."""
        self.scene, self.varies, self.view = scene, varies, view
        self.generator = generator_of(scene)
        self._values = scene.recipe.values if scene.recipe and self.generator else {}
        self._seed = self._values.get("seed", 0)
        self._random = RandomState(0)

    @property
    def key(self) -> Hashable:
        """All that the samples and the tests depend on."""
        points = self.scene.points
        split = None if self.is_fresh else points.held_out.tobytes()
        inputs = checksum(points), points.features, points.width, points.class_count, points.counting
        return self.varies, *self._values.items(), inputs, split, self.box, self.view and self.view.plane.packed()

    @property
    def is_fresh(self) -> bool:
        return self.varies in (FRESH, NEW_TRUTH)

    @property
    def size(self) -> int:
        """How many points a sample has, unless another number is asked for."""
        return self._values["size"] if self.is_fresh else len(self.scene.points.training[1])

    @property
    def is_out_of_bag(self) -> bool:
        """Whether, with nothing else to test on, each run is tested on the points that its sample left out."""
        return self.varies == BOOTSTRAP and not self.generator and not self.scene.points.held_out.any()

    @lazy
    def places(self) -> Floats:
        """Where the fits are tested."""
        if self.generator is None:
            return self.scene.points.X[self._rows_tested]
        return self.generator.draw(RandomState([self._seed, 0]), {**self._values, "size": TEST_POINTS})[0]

    @lazy
    def truth(self) -> Floats:
        """The probability of each class at each place. Without a generator, a point's own class is taken as certain."""
        if self.generator is None:
            return np.eye(self.scene.points.class_count)[self.scene.points.labels[self._rows_tested]]
        return self.truth_at(self.places)

    def truth_at(self, X: Floats, seed: int | None = None) -> Floats:
        assert self.generator is not None
        known = self.generator.truth_at(X, self._values if seed is None else {**self._values, "seed": seed})
        return np.hstack([known, np.zeros((len(X), self.scene.points.class_count - known.shape[1]))])

    @property
    def floor(self) -> float | None:
        """The Bayes error at the test places. The generator's truth is that of both features together."""
        return None if not self.generator or self.scene.one_feature else float(1 - self.truth.max(axis=1).mean())

    @lazy
    def box(self) -> Box:
        """What the map of the fits' votes covers."""
        edges = np.reshape(self.view.frame if self.view else self.scene.view, (2, 2))
        sides = np.ptp(edges, axis=1)
        is_equal = self.view.has_equal_scales if self.view else self.scene.equal_axes and not self.scene.one_feature
        reach = MAP_REACH / 2 * (sides.max() if is_equal else sides)
        left, bottom, right, top = np.ravel([edges.mean(axis=1) - reach, edges.mean(axis=1) + reach]).tolist()
        return left, right, bottom, top

    @lazy
    def nodes(self) -> Floats:
        return grid_over(self.box, MAP_NODES, MAP_NODES).reshape(-1, 2)

    def draw(self, run: int, size: int) -> Draw:
        """No classifier learns from one class, so such a sample is drawn again."""
        self._random.seed([self._seed, 1, run])
        for tries in range(MOST_TRIES):
            found = self._try(size, redrawn=tries > 0)
            if (found.sample.y != found.sample.y[0]).any():
                break
        return found

    def _try(self, size: int, redrawn: bool) -> Draw:
        random, width = self._random, self.scene.points.width
        seed = int(random.randint(2**31))
        if self.generator and self.is_fresh:
            own_truth = self.varies == NEW_TRUTH
            X, y = self._fresh(size, seed if own_truth else self._seed)
            rows = random.permutation(size)  # a generator lists its points by class
            truth = self.truth_at(self.places, seed) if own_truth else self.truth
            return Draw(repeats.Sample(X[rows, :width], y[rows], seed), truth, slice(None), redrawn)
        X, labels = self.scene.points.training
        rows = random.permutation(len(X)) if self.varies == ORDER else repeats.bootstrap(len(X), size, random)
        tested = np.bincount(rows, minlength=len(X)) == 0 if self.is_out_of_bag else slice(None)
        if not self.scene.points.has_texts:
            return Draw(repeats.Sample(X[rows], labels[rows], seed), self.truth, tested, redrawn)
        # The texts that were not drawn may be the test set, so they must have no part in the vocabulary.
        counts: Any = X
        texts_with = np.bincount(counts[np.unique(rows)].indices, minlength=width)
        words = texts_with >= self.scene.counting.min_count
        return Draw(
            repeats.Sample(counts[rows].only_columns(words), labels[rows], seed), self.truth, tested, redrawn, words
        )

    def places_for(self, draw: Draw) -> Floats:
        """Where one run is tested, in the features of its sample."""
        places: Any = self.places[draw.tested]
        return places if draw.words is None else places.only_columns(draw.words)

    def view_for(self, draw: Draw) -> View | None:
        """The view, in the features of one run's sample."""
        if self.view is None or draw.words is None:
            return self.view
        return replace(self.view, plane=self.view.plane.of_features(draw.words))

    def _fresh(self, size: int, seed: int) -> tuple[Floats, NDArray[np.int64]]:
        """Each label is wrong by its own chance. A data set has an exact share wrong, which few points would round."""
        assert self.generator is not None
        X, labels = self.generator.draw(self._random, {**self._values, "size": size, "seed": seed, "label_noise": 0.0})
        if chance := self._values["label_noise"]:
            classes, is_wrong = self._values.get("classes", 2), self._random.random_sample(size) < chance
            labels = (labels + is_wrong * self._random.randint(1, classes, size)) % classes
        return X, labels

    @property
    def _rows_tested(self) -> NDArray[np.bool_]:
        return self.scene.points.held_out | self.is_out_of_bag

"""Adding outliers far out on a class's own side, or on the others'. A panel of classifiers says where those are."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.checks import Refused
from linclass_app.data.sources import plain_names
from linclass_app.features import logged_axes
from linclass_app.scene.edits import FIRST_IDS, add
from linclass_app.scene.features import whole_rows
from linclass_app.scene.layout import frame_including
from linclass_app.scene.model import Scene
from linclass_app.scene.plane import AXES
from linclass_app.stage.views.choice import FISHER, ViewChoice
from linclass_app.stage.views.kinds import find_view
from linclass_core.estimator import Classifier

OUTLIERS = 6
# In typical distances from the centre, by whether it is the wrong side. The nearer ones are for where 0 is in the way.
DISTANCES = {True: (3.0, 2.5, 2.0), False: (7.0, 5.0, 4.0, 3.0)}
# From the direction that is liked best, in radians, the least first.
TURNS = np.array(sorted(np.linspace(-np.pi, np.pi, 48, endpoint=False), key=abs))


def add_outliers(scene: Scene, label: int, wrong_side: bool, own_ids: range = FIRST_IDS) -> Scene:
    """Add a clump of class `label` far beyond its own points, or beyond those of the other classes."""
    if scene.one_feature:
        raise Refused("With one feature, place outliers yourself: zoom out, and add points far along the axis.")
    X = _clump(scene, label, wrong_side)
    return replace(add(scene, whole_rows(scene, X), label, own_ids), frame=frame_including(scene.frame, X[:, :2]))


def _clump(scene: Scene, label: int, wrong_side: bool) -> NDArray[np.float64]:
    """The side must be beyond dispute: every one of `_judges` gives the whole clump to the class, or none of it."""
    X, labels = scene.points.X, scene.points.labels
    own = labels == label
    if own.all() or not own.any():
        raise Refused("Outliers need two classes: first add points of the chosen class and of another.")
    # With many features, sides are sought in the plane that separates the classes best.
    is_many = scene.points.has_many_features
    plane = find_view(scene, None, ViewChoice(FISHER)).plane if is_many else AXES
    places = plane.places(X)
    # Medians, so that earlier outliers do not push each new clump farther out.
    centre = (np.median(places[own], axis=0) + np.median(places[~own], axis=0)) / 2
    unit = _typical_distance(places, centre, scene.equal_axes and not is_many)
    away = (np.median(places[own], axis=0) - centre) / unit
    # Off to one side, where an outlier turns a boundary and does not merely shift it.
    liked = np.arctan2(away[1], away[0]) + (np.pi - 0.5 if wrong_side else -0.8)
    scatter = 0.3 * np.random.RandomState(len(X)).standard_normal((OUTLIERS, 2))
    directions = np.column_stack([np.cos(liked + TURNS), np.sin(liked + TURNS)])
    judges = [model.fit(X, labels) for model in _judges(hosts=int((own != wrong_side).sum()))]
    # These two have their own ideas of far places. It is better, though not needed, that they agree too.
    advisers: list[Classifier] = [core.LeastSquares().fit(X, labels), core.QuadraticDiscriminant().fit(X, labels)]

    def ayes(models: list[Classifier], clumps: NDArray[np.float64]) -> NDArray[np.intp]:
        said = np.array([model.predict(clumps.reshape(-1, X.shape[1])) for model in models])
        return ((said == label) != wrong_side).reshape(len(models), *clumps.shape[:2]).all(axis=2).sum(axis=0)

    has_that_side = False
    for distance in DISTANCES[wrong_side]:
        clumps = plane.rows(centre + unit * (distance * directions[:, None] + scatter))
        if is_many:
            # Far out, some feature is always below 0. It stops at the least value that it has.
            clumps = np.where(_is_bounded(scene), np.maximum(clumps, X.min(axis=0)), clumps)
        clumps = _rounded(clumps, X, _typical_distance(X, np.median(X, axis=0), False) if is_many else unit)
        agreed = ayes(judges, clumps) == len(judges)
        if not agreed.any():
            break
        has_that_side = True
        if len(possible := clumps[agreed & _could_be_data(scene, clumps)]):
            return possible[ayes(advisers, possible).argmax()]
    if has_that_side:
        raise Refused(
            "Outliers on that side would need values of 0 or less, unlike these data. "
            "Try the other side or another class, or place them yourself, with the first choice under Add outliers."
        )
    name = scene.class_names[label]
    cause = f"The other classes have no far side that is clear of {name}" if wrong_side else f"{name} has no far side"
    where = "" if wrong_side else ": it lies between or among other classes"
    raise Refused(f"{cause}{where}. Place them yourself, with the first choice under Add outliers.")


def _rounded(clumps: NDArray[np.float64], X: NDArray[np.float64], unit: NDArray[np.float64]) -> NDArray[np.float64]:
    """To a few digits, or to whole numbers on an axis that has no others."""
    decimals = np.where((X.round() == X).all(axis=0), 0, 2 - np.floor(np.log10(unit)).astype(int))
    return np.stack([clumps[..., axis].round(decimals[axis]) for axis in range(X.shape[1])], axis=-1) + 0.0


def _is_bounded(scene: Scene) -> NDArray[np.bool_]:
    """Which features are measurements or counts that are never negative."""
    has_meaning = np.array(scene.feature_names) != plain_names(len(scene.features))
    has_meaning[logged_axes(scene.method, len(scene.features))] = True
    return (has_meaning | scene.method.entry.wants_counts) & (scene.points.X >= 0).all(axis=0)


def _could_be_data(scene: Scene, clumps: NDArray[np.float64]) -> NDArray[np.bool_]:
    """A feature that is bounded stays so, and one that is never 0 stays positive."""
    is_allowed = np.where((scene.points.X > 0).all(axis=0), clumps > 0, clumps >= 0) | ~_is_bounded(scene)
    return np.asarray(is_allowed.all(axis=(1, 2)))


def _judges(hosts: int) -> list[Classifier]:
    """Straight boundaries and nearness, with and without the axes' units. `hosts` points belong on the wanted side."""
    models = core.LogisticRegression(), core.LinearDiscriminant(), core.KNearestNeighbors(min(15, hosts))
    return [*models, *(core.WithBasis(core.PolynomialBasis(1, standardize=True), model) for model in models)]


def _typical_distance(X: NDArray[np.float64], centre: NDArray[np.float64], equal_axes: bool) -> NDArray[np.float64]:
    spread = np.median(np.abs(X - centre), axis=0)
    return np.where(spread > 1e-90, spread, 1.0) if not equal_axes or spread.max() <= 1e-90 else spread.max().repeat(2)

"""Adding outliers far out on a class's own side, or on the others'. A panel of classifiers says where those are."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.checks import Refused
from linclass_app.scene.edits import FIRST_IDS, add
from linclass_app.scene.layout import frame_including
from linclass_app.scene.model import Scene
from linclass_core.estimator import Classifier

OUTLIERS = 6
# From the direction that is liked best, in radians, the least first.
TURNS = np.array(sorted(np.linspace(-np.pi, np.pi, 48, endpoint=False), key=abs))


def add_outliers(scene: Scene, label: int, wrong_side: bool, own_ids: range = FIRST_IDS) -> Scene:
    """Add a clump of class `label` far beyond its own points, or beyond those of the other classes."""
    if scene.one_feature:
        raise Refused("With one feature, place outliers yourself: zoom out, and add points far along the axis.")
    places = _places(scene, label, wrong_side)
    return replace(add(scene, places, label, own_ids), frame=frame_including(scene.frame, places))


def _places(scene: Scene, label: int, wrong_side: bool) -> NDArray[np.float64]:
    """The side must be beyond dispute: every one of `_judges` gives the whole clump to the class, or none of it."""
    X, labels = scene.points.X, scene.points.labels
    own = labels == label
    if own.all() or not own.any():
        raise Refused("Outliers need a side to be on: first add points of the chosen class and of another.")
    # Medians, so that earlier outliers do not push each new clump farther out.
    centre = (np.median(X[own], axis=0) + np.median(X[~own], axis=0)) / 2
    unit = _typical_distance(X, centre, scene.equal_axes)
    away = (np.median(X[own], axis=0) - centre) / unit
    # Off to one side, where an outlier turns a boundary and does not merely shift it.
    liked = np.arctan2(away[1], away[0]) + (np.pi - 0.5 if wrong_side else -0.8)
    scatter = 0.3 * np.random.RandomState(len(X)).standard_normal((OUTLIERS, 2))
    directions = np.column_stack([np.cos(liked + TURNS), np.sin(liked + TURNS)])
    clumps = centre + unit * ((3.0 if wrong_side else 7.0) * directions[:, None] + scatter)

    def ayes(models: list[Classifier]) -> NDArray[np.intp]:
        said = np.array([model.fit(X, labels).predict(clumps.reshape(-1, 2)) for model in models])
        return ((said == label) != wrong_side).reshape(len(models), *clumps.shape[:2]).all(axis=2).sum(axis=0)

    judges = _judges(hosts=int((own != wrong_side).sum()))
    if (agreed := ayes(judges) == len(judges)).any():
        # These two have their own ideas of far places. It is better, though not needed, that they agree too.
        places = clumps[agreed][ayes([core.LeastSquares(), core.QuadraticDiscriminant()])[agreed].argmax()]
        decimals = 2 - np.floor(np.log10(unit)).astype(int)
        return np.column_stack([places[:, axis].round(decimals[axis]) for axis in (0, 1)])
    name = scene.class_names[label]
    cause = f"The other classes have no far side that is clear of {name}" if wrong_side else f"{name} has no far side"
    where = "" if wrong_side else ": it lies between or among other classes"
    raise Refused(f"{cause}{where}. Use the Outlier tool to place a clump yourself.")


def _judges(hosts: int) -> list[Classifier]:
    """Straight boundaries and nearness, with and without the axes' units. `hosts` points belong on the wanted side."""
    models = core.LogisticRegression(), core.LinearDiscriminant(), core.KNearestNeighbors(min(15, hosts))
    return [*models, *(core.WithBasis(core.PolynomialBasis(1, standardize=True), model) for model in models)]


def _typical_distance(X: NDArray[np.float64], centre: NDArray[np.float64], equal_axes: bool) -> NDArray[np.float64]:
    spread = np.median(np.abs(X - centre), axis=0)
    return np.where(spread > 1e-90, spread, 1.0) if not equal_axes or spread.max() <= 1e-90 else spread.max().repeat(2)

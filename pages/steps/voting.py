"""The vote of the nearest neighbours at a place that the visitor chooses."""

import numpy as np
from numpy.typing import NDArray

from linclass_app.catalogue import method
from linclass_app.course.kit import fit_classes
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.entry import Entry
from linclass_app.settings import Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block
from linclass_app.stage.markup import count
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot

KNN = method("knn")
MOST_CLASSES = 5
PROBE = Vector("probe", "The probe", "", (0.3, 1.5))
_ANGLES = np.linspace(0, 2 * np.pi, 72, endpoint=False)
UNIT_BALLS = {
    "euclidean": np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]),
    "manhattan": np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]),
    "chebyshev": np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]),
}


def fit_neighbours(shot: Shot, k: int, metric: str = "euclidean") -> Fit | NoFit:
    return fit_classes(shot, KNN.changed(k=k, metric=metric), 2, MOST_CLASSES)


def poll(fit: Fit, probe: tuple[float, float]) -> tuple[NDArray[np.intp], float, int]:
    """The votes for each class at a place, the distance to the farthest voter, and the winning class."""
    distances, nearest = fit.estimator.kneighbors([probe])
    votes = (fit.points.training[1][nearest[0], None] == fit.classes).sum(axis=0)
    return votes, float(distances[0, -1]), int(fit.model.predict([probe])[0])


def voting_board(shot: Shot, fit: Fit) -> Block:
    """The probe, joined to its voters inside the smallest ball that holds them."""
    probe = shot.knob(PROBE)
    _, radius, winner = poll(fit, probe)
    ball = probe + radius * UNIT_BALLS[fit.estimator.metric]
    drawn = [
        marks.path(ball, closed=True, colour="accent", width=3, fill=0.08),
        *({**spoke, "width": 3.5} for spoke in Entry.of(KNN).probe_marks(fit, np.array([probe]))[:-1]),
        marks.handle(PROBE.key, probe, "x"),
    ]
    words = f"The probe's {count(fit.estimator.k_, 'neighbour')} choose class {shot.scene.class_names[winner]}."
    # A point is its own neighbour, so its being right or wrong says little; and hovering would add a second probe.
    picture = board(shot, fit, marks=drawn, description=words, shaded=False)
    return picture | {"wrong": None, "probed": False, "probe": None}

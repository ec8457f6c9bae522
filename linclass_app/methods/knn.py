"""k-nearest neighbours."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.entry.structure import Neighbours
from linclass_app.methods.entry.wording import Verdict
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import Equivalent
from linclass_app.methods.shared import phrases
from linclass_app.methods.shared.formulas import is_too_wide
from linclass_app.methods.shared.working import DIGITS
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.scene.plane import AXES, Plane
from linclass_app.settings import Choice, Ladder, Quantity, Setting
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, table, text
from linclass_app.stage.hints import by_device
from linclass_app.stage.markup import chip, count, figure
from linclass_app.stage.shot import Shot
from linclass_core.estimator import clone

K = Ladder(
    "k",
    "Neighbours k",
    "How many points vote; “best” is chosen by cross-validation.",
    5,
    (*range(1, 16), 20, 25, 31, 41, 51, 75, 101),
    {"cv": "best"},
)
METRIC = Choice(
    "metric",
    "Distance",
    "How distance is measured: in a straight line, along the axes, or as the largest difference on one axis.",
    "euclidean",
    {"euclidean": "Euclidean", "manhattan": "Manhattan", "chebyshev": "Chebyshev"},
)
VOTES = Choice(
    "weights",
    "Votes",
    "Each neighbour has one vote, or nearer neighbours have more.",
    "uniform",
    {"uniform": "Equal", "distance": "By nearness"},
    applies=lambda values: values["k"] != 1,
)

TIES = (
    "Ties may be decided differently. "
    "We give a tied vote to the nearest neighbour's class, and scikit-learn to the first "
    "class; of points equally far away, each may count another."
)


class NearestNeighbours(Entry):
    name = "k-nearest neighbours"
    other_names = ("k-NN", "KNN")
    family = "Non-parametric"
    lesson_step = ("neighbors", 0)
    estimator = core.KNearestNeighbors
    formula = r"p(C_j \mid x) = k_j / k"
    summary = "Predicts the most common class among the nearest training points."
    advanced = (METRIC, VOTES)
    arguments = (K, METRIC, VOTES)
    tie = "tied vote: the nearest decides"

    def in_force(self, method: Method, points: Points) -> list[Setting]:
        """One neighbour gives probabilities of 0 and 1, which no threshold parts differently."""
        settings = super().in_force(method, points)
        return [setting for setting in settings if method.values["k"] != 1 or setting is not self.threshold]

    def why_not_on_texts(self, method: Method, points: Points) -> str:
        if method.values[METRIC.key] == "chebyshev":
            return "The Chebyshev distance cannot take the sparse counts of texts, so choose another distance."
        return ""

    def worth_trying(self, setting: Quantity, size: int) -> Sequence[float]:
        return range(1, min(size, int(K.limits[1])) + 1, 2) if setting is K else setting.notches

    def varies_in_confidence(self, fit: Fit) -> bool:
        return fit.estimator.k_ > 1

    def formula_lines(self, scene: Scene, fit: Fit) -> list[str]:
        k = fit.estimator.k_
        by_nearness = rf"\sum_{{C_j}} d^{{-1}} \big/ \sum_{{{k}}} d^{{-1}}"
        share = f"k_j / {k}" if fit.estimator.weights == "uniform" else by_nearness
        return [rf"p(C_j \mid x) = {share}"]

    def ending(self, shot: Shot, fit: Fit) -> Verdict:
        remembered = count(len(fit.points.training[1]), "point")
        hint = by_device(" Hover to see who votes.", "")
        return f"Nothing to train: it remembers {remembered}.{hint}", "muted"

    def working(self, scene: Scene, fit: Fit, place: NDArray[np.float64]) -> list[Block]:
        (distances,), (nearest,) = fit.estimator.kneighbors(fit.features(place))
        rows = np.flatnonzero(~fit.points.held_out)[nearest]
        labels, votes = fit.points.labels[rows], np.ones(len(rows))
        if fit.estimator.weights == "distance":
            votes = 1 / distances if distances.all() else 1.0 * (distances == 0)
        places = (": (" + ", ".join(figure(part, 6) for part in x) + ")" for x in fit.inputs(fit.points.X[rows]))
        neighbours = [
            [f"{row + 1}{'' if is_too_wide(fit) else at}", chip(label), figure(distance, DIGITS), figure(vote, DIGITS)]
            for row, at, label, distance, vote in zip(rows, places, labels, distances, votes, strict=True)
        ]
        total = figure(votes.sum(), DIGITS)
        shares = (
            f"{chip(k)} {figure(votes[labels == k].sum(), DIGITS)} of {total}" for k in fit.classes if k in labels
        )
        how = "distance" if fit.basis is None else "distance in φ"
        return [
            table(["neighbour", "class", how, "vote"], neighbours, style="working"),
            text(f"Votes: {', '.join(shares)}."),
        ]

    def conventions(self, method: Method, points: Points) -> list[str]:
        return [
            phrases.stated(method, K),
            f"{METRIC.options[method.values['metric']]} distance",
            "the nearest decides a tied vote",
        ]

    def neighbours(self, fit: Fit, place: NDArray[np.float64], extra: int = 0) -> Neighbours:
        model = fit.estimator
        if extra:
            X, labels = fit.points.training
            model = clone(model).set_params(k=model.k_ + extra).fit(fit.features(X), labels)
        (distances,), (rows,) = model.kneighbors(fit.features(place))
        return Neighbours(rows, distances)

    def probe_marks(self, fit: Fit, place: NDArray[np.float64]) -> list[Spec]:
        return self.probe_marks_on(AXES, fit, place)

    def probe_marks_on(self, plane: Plane, fit: Fit, row: NDArray[np.float64]) -> list[Spec]:
        """Join the place to the training points that vote on it."""
        nearest = np.flatnonzero(~fit.points.held_out)[self.neighbours(fit, row).rows]
        place, ends, labels = plane.places(row), plane.places(fit.points.places[nearest]), fit.points.labels[nearest]
        spokes = [marks.segments(place, ends[labels == k], colour=k, width=2) for k in fit.classes]
        return [*spokes, marks.dots(place, 3.5)]

    def equivalent(self, ours: Any) -> Equivalent:
        settings = {"n_neighbors": ours.k_, "metric": ours.metric, "weights": ours.weights}
        return Equivalent(Call("sklearn.neighbors.KNeighborsClassifier", **settings), (TIES,))

"""The runs of one classifier on samples of one size, and the tally of what they predict."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass_app.data.texts import text_column
from linclass_app.experiments.world import Draw, World
from linclass_app.features import why_undefined
from linclass_app.fitting import Fit, build
from linclass_app.limits import FIT_SECONDS
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points
from linclass_app.stage.blocks import Spec
from linclass_app.stage.fields import grid_field, has_regions, predictions_in_view
from linclass_app.stage.views.view import View
from linclass_core import repeats
from linclass_core.estimator import Classifier
from linclass_core.shared.status import Status

# A curved boundary takes kilobytes and a straight one three numbers, so fewer curves are kept.
MOST_CURVES, MOST_LINES = 30, 1_000
CURVE_DETAIL = (80, 3)


class Case(NamedTuple):
    method: Method
    size: int
    mapped: bool = False  # whether its boundaries are wanted, and not only its errors


class Run(NamedTuple):
    """A figure that a run does not have is NaN."""

    training_error: float = np.nan
    test_error: float = np.nan
    steps: float = np.nan
    unsettled: bool = False  # whether its solver stopped before it had converged
    redrawn: bool = False


class _Outcome(NamedTuple):
    run: Run
    predicted: NDArray[np.intp]  # at the places that it was tested on
    on_map: NDArray[np.intp] | None
    line: NDArray[np.float64] | None
    curve: Spec | None


class Series:
    def __init__(self, world: World, case: Case) -> None:
        if len(case.method.entry.classes(world.scene.points)) > 2:
            # A threshold is not in force, and must not come into force for a sample that lacks some classes.
            case = case._replace(method=case.method.changed(threshold=case.method.entry.threshold.default))
        self.world, self.case = world, case
        self.runs: list[Run] = []
        self.refusal = ""  # why the first of the runs with no fit has none
        self.lines: list[NDArray[np.float64]] = []
        self.curves: list[Spec] = []
        classes = world.scene.points.class_count
        # How many fits predict each class, at each test place and each node of the map.
        self.votes = np.zeros((len(world.places), classes), np.uint16)
        self.map_votes = np.zeros((len(world.nodes) * case.mapped, classes), np.uint16)
        self._table = np.empty((0, len(Run._fields)))

    def extend(self, count: int) -> None:
        """Each run is counted whole or not at all, as the work may be cancelled at any time."""
        try:
            model = self._model()
        except ValueError as refusal:
            self.refusal = str(refusal)
            self.runs += [Run()] * count
            return
        draws = [self.world.draw(len(self.runs) + n, self.case.size) for n in range(count)]
        fits = repeats.fit_each(model, [draw.sample for draw in draws], FIT_SECONDS)
        for draw, fitted in zip(draws, fits, strict=True):
            if isinstance(fitted, ValueError):
                self.refusal = self.refusal or self._why_refused(draw, fitted)
                self.runs.append(Run())
            else:
                self._count(draw, self._outcome(draw, Fit(self._points(draw), self.case.method, fitted, 0.0)))

    def column(self, name: str) -> NDArray[np.float64]:
        """One field of every run."""
        if fresh := self.runs[len(self._table) :]:
            self._table = np.vstack([self._table, fresh])
        return self._table[:, Run._fields.index(name)]

    def values(self, name: str) -> NDArray[np.float64]:
        """One figure of the runs that have it."""
        return self.column(name)[~np.isnan(self.column(name))]

    @property
    def fitted(self) -> int:
        return len(self.values("training_error"))

    @property
    def split(self) -> repeats.Split | None:
        errors = self.values("test_error")
        return repeats.split_error(errors.mean(), self.votes, self.world.truth) if len(errors) else None

    def _model(self) -> Classifier:
        """Raises a ValueError for a method that the Playground would not fit, such as one with too many terms."""
        points = self.world.scene.points
        if reason := why_undefined(self.case.method, points):
            raise ValueError(reason)
        return build(self.case.method, points)

    def _why_refused(self, draw: Draw, refusal: ValueError) -> str:
        if draw.words is None or draw.words.any():
            return str(refusal)
        return f"No {self.world.scene.counting.noun} is in enough texts of the sample. Lower “Fewest texts”."

    def _points(self, draw: Draw) -> Points:
        X, labels, _ = draw.sample
        own = self.world.scene.points
        places = np.column_stack([X, np.zeros(len(X))]) if own.one_feature else X
        if own.has_texts:  # the fit is given counts, and asks these points only for their classes
            places = text_column([""] * len(X))
        points = Points.of(places, labels, np.zeros(len(X)), np.arange(len(X)))
        return replace(points, class_count=own.class_count, one_feature=own.one_feature)

    def _outcome(self, draw: Draw, fit: Fit) -> _Outcome:
        entry, world = self.case.method.entry, self.world
        predicted = fit.predict(world.places_for(draw))
        status = None if fit.has_two_class_models else entry.status(fit.estimator)
        run = Run(
            training_error=float((fit.predict(draw.sample.X) != draw.sample.y).mean()),
            test_error=repeats.expected_error(predicted, draw.truth[draw.tested]) if len(predicted) else np.nan,
            steps=getattr(fit.estimator, "n_iter_", np.nan) if entry.iterative else np.nan,
            unsettled=fit.cut_short or status not in (None, Status.CONVERGED),
            redrawn=draw.redrawn,
        )
        if not (self.case.mapped and has_regions(fit)):
            return _Outcome(run, predicted, None, None, None)
        view = world.view_for(draw)
        line, predictions = _line_of(fit, view), predictions_in_view(fit, view)
        is_kept = line is None and len(self.curves) < MOST_CURVES
        curve = grid_field(predictions, fit.classes, world.box, CURVE_DETAIL, shaded=False) if is_kept else None
        return _Outcome(run, predicted, _on_map(fit, view, world.nodes), line, curve)

    def _count(self, draw: Draw, outcome: _Outcome) -> None:
        self.runs.append(outcome.run)
        for label in range(self.votes.shape[1]):
            self.votes[draw.tested, label] += outcome.predicted == label
            if outcome.on_map is not None:
                self.map_votes[:, label] += outcome.on_map == label
        if outcome.line is not None and len(self.lines) < MOST_LINES:
            self.lines.append(outcome.line)
        self.curves += [] if outcome.curve is None else [outcome.curve]


def _line_of(fit: Fit, view: View | None) -> NDArray[np.float64] | None:
    """The boundary on the board, if it is one straight line."""
    if view is None:
        return fit.line
    return None if fit.hyperplane is None else view.plane.on_plane(fit.hyperplane[None])[0]


def _on_map(fit: Fit, view: View | None, nodes: NDArray[np.float64]) -> NDArray[np.intp]:
    if view is None:
        return fit.predict(nodes)
    return np.take(fit.classes, predictions_in_view(fit, view)(nodes).winner)

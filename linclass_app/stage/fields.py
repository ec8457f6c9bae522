"""Fields: what fills a plot's background.

A model that is linear in φ goes as its weights, and the browser evaluates them; with many features, only one that is
linear in x. Any other predicts here on a grid, with the exact place where the prediction changes along each edge of
the grid, so that its boundary has no steps.
"""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import linclass_core as core
from linclass_app.fitting import Fit
from linclass_app.scene.model import Box
from linclass_app.stage.blocks import Spec
from linclass_app.stage.method_drawing import Drawing
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.planes import view_of
from linclass_app.stage.views.view import View, feature_weights
from linclass_core.bases.terms import TermsBasis
from linclass_core.budget import chunks
from linclass_core.estimator import Predictions

AMBIGUOUS = 255
# Nodes across the window, and halvings of each crossed edge.
QUICK = (56, 3)
FINE = (170, 5)
# The most that the square of the nodes across, times the cells of a table of many features, should come to.
QUICK_WORK, FINE_WORK = 3e7, 2e9
ONE_FEATURE = {"kind": "terms", "terms": [("x#", [0])]}


def weights_field(
    weights: ArrayLike,
    classes: Sequence[int] = (0, 1),
    *,
    basis: Any = None,
    cut: float = 0.0,
    probabilistic: bool = False,
    shaded: bool = True,
) -> Spec:
    """Regions of wᵀφ, bias first: one row of weights for two classes, or a row for each class."""
    rows = np.atleast_2d(np.asarray(weights, np.float64))
    return {
        "kind": "weights",
        "weights": rows,
        "classes": list(classes),
        "basis": ONE_FEATURE if basis is None and rows.shape[1] == 2 else _described(basis),
        "cut": cut,
        "probabilistic": probabilistic,
        "shaded": shaded,
    }


def _described(basis: Any) -> Spec | None:
    if isinstance(basis, core.PolynomialBasis):
        return {"kind": "polynomial", "exponents": basis.exponents_, "shift": basis.shift_, "scale": basis.scale_}
    if isinstance(basis, core.GaussianBasis):
        return {"kind": "gaussian", "centres": basis.centres_, "widths": basis.widths_}
    if isinstance(basis, TermsBasis):
        return {"kind": "terms", "terms": basis.terms_}
    return None


def grid_over(box: Box, columns: int, rows: int) -> NDArray[np.float64]:
    """Return the nodes of a grid, shape (rows, columns, 2), from the bottom left."""
    return np.stack(np.meshgrid(np.linspace(*box[:2], columns), np.linspace(*box[2:], rows)), axis=-1)


def levels_field(box: Box, values: ArrayLike, levels: ArrayLike, colour: int | str = "accent") -> Spec:
    """Contours of `values` on `grid_over(box, …)`, darker where they are lower."""
    return {
        "kind": "levels",
        "box": box,
        "values": np.asarray(values, np.float32),
        "levels": np.asarray(levels),
        "colour": colour,
    }


def grid_field(
    predictions: Callable[[NDArray[np.float64]], Predictions],
    classes: Sequence[int],
    window: Box,
    detail: tuple[int, int] = FINE,
    shaded: bool = True,
) -> Spec:
    """Regions of any prediction. Ambiguous places are hatched."""
    columns, halvings = detail
    box, nodes = _grid_around(window, columns)

    def labels_of(found: Predictions) -> NDArray[np.uint8]:
        labels = np.array(classes, np.uint8)[found.winner]
        return labels if found.ambiguous is None else np.where(found.ambiguous, np.uint8(AMBIGUOUS), labels)

    found = predictions(nodes.reshape(-1, 2))
    labels = labels_of(found).reshape(nodes.shape[:2])
    (starts, ends), (own, _) = _across_edges(labels, nodes), _across_edges(labels, labels)
    spans = ends - starts
    along = np.full(len(own), 0.5)
    for halving in range(halvings if len(own) else 0):
        unchanged = labels_of(predictions(starts + along[:, None] * spans)) == own
        along += np.where(unchanged, 0.25, -0.25) / 2**halving

    certainty = None
    if shaded and found.confidence is not None:
        certainty = _packed(255 * (len(classes) * found.confidence - 1) / (len(classes) - 1))
    return _outlined(box, labels, along, certainty)


def level_fields(
    score: Callable[[NDArray[np.float64]], NDArray[np.float64]], levels: Sequence[float], window: Box, columns: int
) -> list[Spec]:
    """For each level, the regions where a smooth score is below and above it. One grid of scores serves them all."""
    box, nodes = _grid_around(window, columns)
    scores = score(nodes.reshape(-1, 2)).reshape(nodes.shape[:2])
    fields = []
    for level in levels:
        above = scores > level
        start, end = _across_edges(above, scores)
        fields.append(_outlined(box, above, (level - start) / (end - start)))
    return fields


def tally_field(box: Box, shares: NDArray[np.float64]) -> Spec:
    """Regions of the class with the largest share, given shares (rows, columns, K) on `grid_over(box, …)`."""
    labels = shares.argmax(axis=2)
    (first, second), ends = _across_edges(labels, labels), _across_edges(labels, shares)
    start, end = (each[np.arange(len(each)), first] - each[np.arange(len(each)), second] for each in ends)
    return _outlined(box, labels, start / np.maximum(start - end, 1e-12))


def _grid_around(window: Box, columns: int) -> tuple[Box, NDArray[np.float64]]:
    """A little beyond the window, so that the grid's own edge is out of sight."""
    across, up = 0.03 * (window[1] - window[0]), 0.03 * (window[3] - window[2])
    box = window[0] - across, window[1] + across, window[2] - up, window[3] + up
    return box, grid_over(box, columns, columns * 4 // 5)


def _across_edges(labels: NDArray[Any], values: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The values at both ends of each edge along which the label changes: those that run right, then up."""
    right, above = labels[:, :-1] != labels[:, 1:], labels[:-1] != labels[1:]
    starts = np.concatenate([values[:, :-1][right], values[:-1][above]])
    return starts, np.concatenate([values[:, 1:][right], values[1:][above]])


def _outlined(box: Box, labels: NDArray[Any], along: NDArray[np.float64], certainty: str | None = None) -> Spec:
    rows, columns = labels.shape
    packed = {"labels": _packed(labels), "crossings": _packed(255 * along), "certainty": certainty}
    return {"kind": "grid", "box": box, "columns": columns, "rows": rows, **packed}


def _packed(values: NDArray[Any]) -> str:
    return b64encode(np.clip(values, 0, 255).round().astype(np.uint8).tobytes()).decode()


def window_of(shot: Shot, plot: str, view: View | None = None) -> Box:
    """What a board shows, or a generous guess until it has said."""
    left, right, bottom, top = view.frame if view else shot.scene.frame
    room = (right - left) / 2
    return shot.viewing.windows.get(window_name(plot, view), (left - room, right + room, bottom, top))


def window_name(plot: str, view: View | None) -> str:
    """A window means nothing in another view."""
    return f"{plot} {view.key}" if view else plot


def in_view(
    predictions: Callable[[NDArray[np.float64]], Predictions], view: View | None
) -> Callable[[NDArray[np.float64]], Predictions]:
    """From predictions for rows of features to predictions for places on the board."""
    if view is None:
        return predictions
    return lambda places: _joined([predictions(rows) for rows in _rows_at(places, view)])


def predictions_in_view(fit: Fit, view: View | None) -> Callable[[NDArray[np.float64]], Predictions]:
    """What a fit predicts at places on the board. No row of counts is made, as it would not be sparse."""
    if view is None or not fit.points.has_texts:
        return in_view(fit.predictions, view)
    assert fit.weights is not None
    weights, cut = view.plane.on_plane(fit.weights), Drawing.of(fit.method).cut(fit)

    def predictions(places: NDArray[np.float64]) -> Predictions:
        scores = weights[:, 0] + places @ weights[:, 1:].T
        winner = scores.argmax(axis=1) if len(weights) > 1 else (scores[:, 0] > cut).astype(np.intp)
        return Predictions(winner, None, None)

    return predictions


def grid_in_view(
    shot: Shot,
    key: object,
    predictions: Callable[[NDArray[np.float64]], Predictions],
    classes: Sequence[int],
    plot: str,
    shaded: bool = True,
    view: View | None = None,
) -> Spec:
    """The prediction grid of what a board shows: coarse during a gesture, fine after it. `key` names the model.

    `predictions` are for places on the board.
    """
    window, detail = window_of(shot, plot, view), _detail(shot, view)
    return shot.remember(
        (key, window, detail, shaded, view and view.plane.packed()),
        lambda: grid_field(predictions, classes, window, detail, shaded),
        "Drawing the regions",
    )


def levels_in_view(shot: Shot, fit: Fit, levels: tuple[float, ...], plot: str, view: View | None = None) -> list[Spec]:
    """The `level_fields` of a two-class fit's scores, over what a board shows."""
    window, (columns, _) = window_of(shot, plot, view), _detail(shot, view)

    def scores(places: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.concatenate([fit.scores(rows) for rows in _rows_at(places, view)])

    key = fit, levels, window, columns, view and view.plane.packed()
    return shot.remember(key, lambda: level_fields(scores, levels, window, columns), "Drawing the level curves")


def _rows_at(places: NDArray[np.float64], view: View | None) -> Iterator[NDArray[np.float64]]:
    """A few at a time, since a whole grid of long rows would take much memory."""
    if view is None:
        yield places
        return
    for part in chunks(len(places), len(view.units)):
        yield view.plane.rows(places[part])


def _joined(parts: list[Predictions]) -> Predictions:
    confidences = [part.confidence for part in parts if part.confidence is not None]
    ambiguous = [np.zeros(len(part.winner), bool) if part.ambiguous is None else part.ambiguous for part in parts]
    return Predictions(
        np.concatenate([part.winner for part in parts]),
        np.concatenate(confidences) if confidences else None,
        np.concatenate(ambiguous),
    )


def _detail(shot: Shot, view: View | None) -> tuple[int, int]:
    """One prediction may read the whole table, so a large table of many features gets fewer nodes."""
    (columns, halvings), work = (FINE, FINE_WORK) if shot.at_rest() else (QUICK, QUICK_WORK)
    if view is None or shot.scene.points.has_texts:
        return columns, halvings
    affordable = int(np.sqrt(work / max(1, shot.scene.points.X.size)))
    return int(np.clip(affordable, columns // 4, columns)), halvings


def has_regions(fit: Fit) -> bool:
    """A place between texts is no text, so only a model with weights says anything about it."""
    return fit.weights is not None or not fit.points.has_texts


def field_of(shot: Shot, fit: Fit, plot: str = "board", shaded: bool = True, view: View | None = None) -> Spec:
    """A fit's regions. With many features they are those in the `view`, which is the visitor's unless one is given."""
    view = view or view_of(shot, fit, plot)
    weights, classes, basis = fit.weights, fit.classes, fit.basis
    probabilistic = fit.method.entry.probabilistic
    if view:
        weights, basis = feature_weights(fit), None
    if weights is None:
        return grid_in_view(shot, fit, predictions_in_view(fit, view), classes, plot, shaded, view)
    if view:
        weights = view.plane.on_plane(weights)
    if view and view.among:
        # The probabilities depend on the other classes too.
        return weights_field(view.shown_rows(fit, weights), view.among) | {"isPartial": True}
    cut = Drawing.of(fit.method).cut(fit)
    return weights_field(weights, classes, basis=basis, cut=cut, probabilistic=probabilistic, shaded=shaded)

"""The view of each board: found from the points and the fit, and held still during a gesture."""

import hashlib
from dataclasses import replace

import numpy as np

from linclass_app.fitting import Fit, NoFit
from linclass_app.scene.example import chosen_row
from linclass_app.scene.layout import frame_around, frame_including
from linclass_app.scene.model import Box, Scene
from linclass_app.scene.plane import AXES, Plane
from linclass_app.stage.shot import Shot
from linclass_app.stage.views import solid
from linclass_app.stage.views.choice import FEATURES, OWN, SOLID, ViewChoice, chosen_view
from linclass_app.stage.views.kinds import find_view
from linclass_app.stage.views.view import ROUNDING, Floats, View

# A gesture may begin on a picture that is a few answers old.
VIEWS_KEPT = 8
# In widths of the frame. Showing a boundary farther off would shrink the points to a speck.
FARTHEST_BOUNDARY = 5


def plane_of(shot: Shot, fit: Fit | NoFit | None, name: str = "board", choice: ViewChoice | None = None) -> Plane:
    """The plane that `board` shows, given the same arguments. For two features it is theirs."""
    view = view_of(shot, fit, name, choice)
    if view is None:
        return AXES
    return view.plane


def view_of(shot: Shot, fit: Fit | NoFit | None, name: str = "board", choice: ViewChoice | None = None) -> View | None:
    """The visitor's view, unless another `choice` is given. A scene of one or two features needs none."""
    scene = shot.scene
    if not scene.points.has_many_features:
        return None
    choice = choice or chosen_view(scene)
    columns = scene.features, scene.column_names, scene.counting
    key = _digest(repr((choice, columns, scene.recipe and scene.recipe.key)).encode())
    recent: dict[str, View] = shot.ongoing(f"views of {name}", key, dict)
    held = recent.get(shot.viewing.held.get(name, ""))
    if held:
        return _through(_kept(_for_vocabulary(held, scene), fit), held_values(scene))

    def find() -> View:
        view = find_view(scene, fit, choice)
        if scene.points.has_texts:
            view = replace(view, words=scene.feature_names)
        if recent:
            view = _turned_like(view, _for_vocabulary([*recent.values()][-1], scene))
        digest = _digest(view.plane.packed().encode())
        owner = fit.method.key if isinstance(fit, Fit) and view.kind == OWN else view.kind
        return replace(view, key=f"{key} {owner}", id=digest, frame=_frame(scene, view))

    view = shot.remember(("view", key, fit if choice.kind == OWN else None), find, "Finding the view")
    recent.pop(view.id, None)
    recent[view.id] = view
    if len(recent) > VIEWS_KEPT:
        del recent[next(iter(recent))]
    return _through(view, held_values(scene))


def _kept(view: View, fit: Fit | NoFit | None) -> View:
    """A view from before the gesture, which may since have erased a whole class."""
    among = view.among
    if not (isinstance(fit, Fit) and set(among) < set(fit.classes)):
        among = ()
    return replace(view, is_held=True, axes=view.held_axes or view.axes, among=among)


def _for_vocabulary(view: View, scene: Scene) -> View:
    """Erasing a text can change the vocabulary. Each word keeps its numbers in the plane, and a new one gets zeros."""
    if not scene.points.has_texts or view.words == scene.feature_names:
        return view
    words, plane = scene.feature_names, view.plane
    places = {word: place for place, word in enumerate(view.words)}
    padded = np.pad(np.vstack([plane.origin, plane.directions, plane.readers]), ((0, 0), (0, 1)))
    parts = padded[:, [places.get(word, -1) for word in words]]
    return replace(view, plane=Plane(parts[0], parts[1:3], parts[3:]), units=np.ones(len(words)), words=words)


def held_values(scene: Scene) -> Floats:
    """The row that a slice goes through: the chosen example, or else the mean of the training points."""
    points, row = scene.points, chosen_row(scene)
    if row is not None:
        return (np.arange(len(points)) == row) @ points.X if points.has_texts else points.X[row]
    is_training = ~points.held_out
    return is_training @ points.X / max(1, int(is_training.sum()))


def _through(view: View, row: Floats) -> View:
    """Shift the plane along what the board does not show, so every point keeps its place."""
    return replace(view, plane=replace(view.plane, origin=view.plane.moved(row, (0.0, 0.0))))


def _turned_like(view: View, last: View) -> View:
    """An eigenvector may come with either sign, and a small edit must not mirror the board."""
    if view.kind != last.kind or view.kind in (FEATURES, SOLID):
        return view
    plane = view.plane
    signs = np.where(np.vecdot(plane.readers, last.plane.directions) < 0, -1.0, 1.0)
    signs[: view.signed_axes] = 1.0
    turned = Plane(plane.origin, signs[:, None] * plane.directions, signs[:, None] * plane.readers)
    return replace(view, plane=turned)


def _frame(scene: Scene, view: View) -> Box:
    if view.kind == SOLID:
        return solid.FRAME
    places = np.vstack([view.plane.places(X) for X in (scene.points.X, scene.query_X)])
    if view.kind != FEATURES and len(places):
        # Points on a line differ across it only by rounding, which must not fill the board.
        spans = np.ptp(places, axis=0)
        places = np.where(spans > ROUNDING * spans.max(), places, places[0])
    frame = frame_around(places, margin=0.08)
    left, right, bottom, top = frame
    if view.kind == OWN and not left < 0 < right and min(abs(left), abs(right)) < FARTHEST_BOUNDARY * (right - left):
        return frame_including(frame, np.array([[0.0, (bottom + top) / 2]]))
    return frame


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=6).hexdigest()

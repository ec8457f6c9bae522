"""Making the edits that a stage asks for. Nothing in them is trusted, whatever the page itself allows."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass_app import checks
from linclass_app.data.sources import recipe
from linclass_app.engine import pasting, rows
from linclass_app.limits import MAX_POINTS
from linclass_app.methods.shared.outliers import add_outliers
from linclass_app.panels.class_controls import CLASS_NAME
from linclass_app.scene import edits, textbook
from linclass_app.scene.features import whole_rows
from linclass_app.scene.layout import check_size, with_recipe
from linclass_app.scene.model import Scene
from linclass_app.scene.plane import OTHER_FEATURES, Plane
from linclass_app.stage.page import Act

Edit = Mapping[str, Any]


def edited(
    scene: Scene, edit: Edit, act: Act | None, own_ids: range = edits.FIRST_IDS, notes: list[str] | None = None
) -> Scene:
    """Return the scene after one edit from a client that numbers its new points from `own_ids`.

    What the visitor should know about the edit is added to `notes`.
    """

    def label() -> int:
        return checks.whole(edit.get("label"), "The class", 0, len(scene.class_names) - 1)

    def ids() -> ArrayLike:
        return checks.wholes(_many(edit.get("ids"), "The ids"), "An id", -edits.MAX_ID, edits.MAX_ID)

    if edit.get("kind") in ("add", "move", "append", "paste", "outliers"):
        edits.check_has_numbers(scene)
    match edit.get("kind"):
        case "add":
            places = _added_rows(scene, edit)
            wanted = checks.whole(edit.get("id", own_ids[0]), "The id", -edits.MAX_ID, -1)
            return edits.add(scene, places, label(), own_ids[own_ids.index(wanted) :] if wanted in own_ids else own_ids)
        case "move":
            point = checks.whole(edit.get("id"), "The id", -edits.MAX_ID, edits.MAX_ID)
            moved = _moved(scene, point, edit)
            return textbook.in_view(moved) if edit.get("typed") else moved
        case "erase" if edit.get("typed"):
            return rows.erase(scene, ids())
        case "erase":
            return edits.erase(scene, ids())
        case "relabel" if "class" in edit:
            return rows.relabel(scene, ids(), CLASS_NAME.check(edit["class"]))
        case "relabel":
            return edits.relabel(scene, ids(), label())
        case "hold_out":
            return edits.hold_out(scene, ids(), checks.flag(edit.get("value"), "“Test set”"))
        case "reorder":
            return edits.reorder(scene, ids(), checks.whole(edit.get("row"), "The row", 0, MAX_POINTS))
        case "append":
            return rows.append(
                scene,
                checks.row(edit.get("place"), len(scene.column_names)),
                [CLASS_NAME.check(edit.get("class"))],
                False,
                own_ids,
            )
        case "paste":
            return pasting.paste(scene, edit.get("text"), own_ids, [] if notes is None else notes)
        case "outliers":
            return add_outliers(scene, label(), checks.flag(edit.get("wrongSide"), "The side"), own_ids)
        case "clear":
            return edits.clear(scene)
        case "add_class":
            return edits.add_class(scene)
        case "load":
            return with_recipe(replace(textbook.as_usual(scene), queries=()), recipe(edit.get("name", "")))
        case "act":
            name, value = checks.name(edit.get("name"), "A control's name"), edit.get("value")
            return (act(scene, name, value) if act else None) or edits.with_knobs(scene, **{name: value})
        case other:
            raise checks.Refused(f"There is no edit called {checks.quoted(other)}.")


def _plane(scene: Scene, edit: Edit) -> Plane | None:
    """That of the board on which the edit was made. A board of two features needs none."""
    if "plane" not in edit:
        return None
    return Plane.unpacked(edit["plane"], len(scene.features))


def _added_rows(scene: Scene, edit: Edit) -> ArrayLike:
    places = _many(edit.get("places"), "The places")
    if plane := _plane(scene, edit):
        check_size(len(scene.points) + len(places), len(scene.column_names))
        X = plane.rows(np.reshape([checks.place(place) for place in places], (-1, 2)))
        return whole_rows(scene, _allowed(X, edit))
    return whole_rows(scene, [_place_on_axes(scene, place) for place in places])


def _moved(scene: Scene, point_id: int, edit: Edit) -> Scene:
    if plane := _plane(scene, edit):
        place = checks.place(edit.get("place"))
        for row in scene.points.X[scene.points.ids == point_id]:
            scene = edits.move(scene, point_id, *_allowed(plane.moved(row, place), edit))
        return scene
    if edit.get("typed"):
        return edits.move(scene, point_id, *checks.row(edit.get("place"), len(scene.features)))
    return edits.move(scene, point_id, *_place_on_axes(scene, edit.get("place")))


def _allowed(X: NDArray[np.float64], edit: Edit) -> NDArray[np.float64]:
    """A plane soon leaves the counts behind, and one negative count would leave nothing fitted."""
    return np.maximum(X, 0.0) if edit.get("nonNegative") else X


def _place_on_axes(scene: Scene, place: Any) -> tuple[float, float]:
    if scene.points.has_many_features:
        raise checks.Refused(OTHER_FEATURES)
    return checks.place(place)


def supersedes(later: Edit, earlier: Edit) -> bool:
    """Whether `later` carries the same drag further, so that `earlier` need not be made."""
    same = all(later.get(key) == earlier.get(key) for key in ("gesture", "kind", "id", "name"))
    return same and "gesture" in later and later.get("kind") in ("move", "act")


def _many(value: Any, what: str) -> list[Any]:
    return checks.sequence(value, what, 0, MAX_POINTS)

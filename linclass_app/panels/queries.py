"""Pinned queries: places that stay on the board, each with the working by which it is classified."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app import checks
from linclass_app.features import logged_axes
from linclass_app.fitting import Fit, NoFit
from linclass_app.limits import MAX_QUERIES
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared.working import scheme_working
from linclass_app.scene import textbook
from linclass_app.scene.model import Scene
from linclass_app.settings import Matrix
from linclass_app.stage.blocks import Block, button, column, control, instruction, row, text
from linclass_app.stage.hints import CLICK_LOWER
from linclass_app.stage.markup import chip, figure
from linclass_app.stage.plots import QUERY

PIN = f"{QUERY}.new"
HINT = f"Type a place, or **{CLICK_LOWER}** the board with the Add tool. Drag a pin to move it."


def queries(scene: Scene, fit: Fit | NoFit) -> list[Block | None]:
    """The newest comes first, beneath the boxes in which it was typed."""
    has_room = len(scene.queries) < MAX_QUERIES
    return [
        instruction(HINT if has_room else f"The board holds at most {MAX_QUERIES} queries.", "hint"),
        _place(scene, PIN, "New query", None) if has_room else None,
        *(_query(scene, fit, index) for index in reversed(range(len(scene.queries)))),
    ]


def _place(scene: Scene, key: str, label: str, place: tuple[float, ...] | None) -> Block:
    width = scene.points.width
    setting = Matrix(key, label, "The place to classify.", None, (label,), scene.feature_names[:width])
    return control(setting, place and [place[:width]]) | {"inline": True}


def _query(scene: Scene, fit: Fit | NoFit, index: int) -> Block:
    place = scene.queries[index]
    head = row(
        _place(scene, f"{QUERY}.{index}", f"Q{index + 1}", place),
        button("Remove", f"{QUERY}.remove", index, help=f"Remove Q{index + 1}."),
        style="inline naming",
    )
    working = _working(scene, fit, np.array([place])) if isinstance(fit, Fit) else []
    return column(head, *working, style="query") | {"tag": f"{index} of {len(scene.queries)}"}


def _working(scene: Scene, fit: Fit, place: NDArray[np.float64]) -> list[Block]:
    if (place[0, logged_axes(fit.method, scene.points.width)] <= 0).any():
        return [text("Here a logarithm among the terms is undefined, so there is no prediction.", "warning")]
    if fit.undefined(place) is not None:
        return [text("The model cannot predict here.", "warning")]
    found, entry = fit.predictions(place), Entry.of(fit.method)
    remarks = [] if fit.threshold is None else [f"with the threshold at {figure(fit.threshold, 12)}"]
    if found.ambiguous is not None and found.ambiguous[0]:
        remarks.append("ambiguous: settled by score" if fit.has_two_class_models else entry.tie)
    verdict = f"Predicted: {chip(fit.classes[found.winner[0]])}" + "".join(f" ({remark})" for remark in remarks)
    return [
        *(scheme_working(fit, place) if fit.has_two_class_models else entry.working(scene, fit, place)),
        text(verdict),
    ]


def change_queries(scene: Scene, name: str, value: Any) -> Scene | None:
    owner, _, which = name.rpartition(".")
    if owner != QUERY:
        return None
    pinned = list(scene.queries)
    if which == "remove":
        index = checks.whole(value, "The query", 0, MAX_QUERIES - 1)
        return replace(scene, queries=(*pinned[:index], *pinned[index + 1 :]))
    # A typed place comes as a row of a matrix, and may be out of view. One from the board is not.
    parts = checks.sequence(value, "A place", 1, 2)
    is_typed = isinstance(parts[0], list)
    x, y = checks.place([*parts[0], 0][:2] if is_typed else parts)
    place = x, 0.0 if scene.one_feature else y
    if name == PIN and len(pinned) == MAX_QUERIES:
        raise checks.Refused(f"The board holds at most {MAX_QUERIES} queries. Remove one to add another.")
    moved = [place if which == str(index) else old for index, old in enumerate(pinned)]
    scene = replace(scene, queries=(*moved, place) if name == PIN else tuple(moved))
    return textbook.in_view(scene) if is_typed else scene

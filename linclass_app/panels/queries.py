"""Pinned queries: places that stay on the board, each with the working by which it is classified."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app import checks
from linclass_app.features import logged_axes
from linclass_app.fitting import Fit, NoFit
from linclass_app.limits import MAX_QUERIES, MAX_TYPED_COLUMNS
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared.working import scheme_working
from linclass_app.scene import textbook
from linclass_app.scene.edits import check_has_numbers
from linclass_app.scene.features import ticked, whole_rows
from linclass_app.scene.model import Scene
from linclass_app.scene.plane import OTHER_FEATURES
from linclass_app.settings import Matrix, Name
from linclass_app.stage.blocks import Block, button, column, control, fold, instruction, row, text
from linclass_app.stage.hints import CLICK_LOWER
from linclass_app.stage.markup import chip, figure
from linclass_app.stage.plots import QUERY

PIN = f"{QUERY}.new"
HINT = f"Type a place, or **{CLICK_LOWER}** the board with the Add tool. Drag a pin to move it."
MOST_BOXES_IN_A_LINE = 4


def queries(scene: Scene, fit: Fit | NoFit) -> list[Block | None]:
    """The newest comes first, beneath the boxes in which it was typed."""
    has_room = len(scene.queries) < MAX_QUERIES
    return [
        instruction(HINT if has_room else f"The board holds at most {MAX_QUERIES} queries.", "hint"),
        _new_place(scene) if has_room else None,
        *(_query(scene, fit, index) for index in reversed(range(len(scene.queries)))),
    ]


def _new_place(scene: Scene) -> Block:
    width = scene.points.width
    if width <= MOST_BOXES_IN_A_LINE:
        return _place(scene, PIN, "New query", None)
    if width <= MAX_TYPED_COLUMNS:
        return fold("Type a place", _place(scene, PIN, "New query", None))
    box = control(Name(PIN, "New query", "The input to classify, in the order of the table.", ""), "")
    return column(box, text(f"Paste its {width:,} numbers here, and press Enter.", "hint")) | {
        "tag": len(scene.queries)
    }


def _place(scene: Scene, key: str, label: str, place: list[float] | None) -> Block:
    width = scene.points.width
    is_in_line = width <= MOST_BOXES_IN_A_LINE
    rows = (label,) if is_in_line else ("",)
    setting = Matrix(key, label, "The input to classify.", None, rows, scene.feature_names[:width])
    return control(setting, place and [place[:width]]) | {"inline": is_in_line}


def _query(scene: Scene, fit: Fit | NoFit, index: int) -> Block:
    place, name = scene.query_X[index], f"Q{index + 1}"
    boxes = _place(scene, f"{QUERY}.{index}", name, place.tolist())
    remove = button("Remove", f"{QUERY}.remove", index, help=f"Remove {name}.")
    if scene.points.width <= MOST_BOXES_IN_A_LINE:
        head = [row(boxes, remove, style="inline naming")]
    else:
        head = [row(text(f"**{name}**"), remove, style="inline spread"), fold(f"Values of {name}", boxes)]
    working = _working(scene, fit, place[None]) if isinstance(fit, Fit) else []
    return column(*head, *working, style="query") | {"tag": f"{index} of {len(scene.queries)}"}


def _working(scene: Scene, fit: Fit, place: NDArray[np.float64]) -> list[Block]:
    if (place[0, logged_axes(fit.method, scene.points.width)] <= 0).any():
        return [text("Here a logarithm among the terms is undefined, so there is no prediction.", "warning")]
    if fit.undefined(place) is not None:
        return [text("The model cannot predict here.", "warning")]
    found, entry = fit.predictions(place), Entry.of(fit.method)
    remarks = [] if fit.threshold is None else [f"with the threshold at {figure(fit.threshold, 12)}"]
    if found.ambiguous is not None and found.ambiguous[0]:
        remarks.append("ambiguous: decided by score" if fit.has_two_class_models else entry.tie)
    verdict = f"Predicted: {chip(fit.classes[found.winner[0]])}" + "".join(f" ({remark})" for remark in remarks)
    return [
        *(scheme_working(fit, place) if fit.has_two_class_models else entry.working(scene, fit, place)),
        text(verdict),
    ]


def change_queries(scene: Scene, name: str, value: Any) -> Scene | None:
    owner, _, which = name.rpartition(".")
    if owner != QUERY:
        return None
    check_has_numbers(scene)
    pinned = list(scene.queries)
    if which == "remove":
        index = checks.whole(value, "The query", 0, MAX_QUERIES - 1)
        return replace(scene, queries=(*pinned[:index], *pinned[index + 1 :]))
    if name == PIN and len(pinned) == MAX_QUERIES:
        raise checks.Refused(f"The board holds at most {MAX_QUERIES} queries. Remove one to add another.")
    place, is_typed = _read_place(scene, value)
    if name == PIN:
        pinned.append(tuple(whole_rows(scene, [place])[0].tolist()))
    elif which in map(str, range(len(pinned))):
        changed = dict(zip(ticked(scene), place, strict=True))
        pinned[int(which)] = tuple(changed.get(column, old) for column, old in enumerate(pinned[int(which)]))
    scene = replace(scene, queries=tuple(pinned))
    return textbook.in_view(scene) if is_typed else scene


def _read_place(scene: Scene, value: Any) -> tuple[tuple[float, ...], bool]:
    """Its features, and whether it may be out of view. It is a text, a row of a matrix, or a place on two axes."""
    width = scene.points.width
    if isinstance(value, str):
        return _read_text(value, width), True
    parts = checks.sequence(value, "A place", 1, 2)
    if isinstance(parts[0], list):
        return checks.row(parts[0], width), True
    if scene.points.has_many_features:
        raise checks.Refused(OTHER_FEATURES)
    return checks.place(parts)[:width], False


def _read_text(words: str, width: int) -> tuple[float, ...]:
    parts = re.findall(r"[^\s,;()\[\]]+", words.replace("−", "-"))
    if len(parts) != width:
        raise checks.Refused(f"A query needs {width:,} numbers, and this has {len(parts):,}.")
    numbers = []
    for part in parts:
        try:
            numbers.append(float(part))
        except ValueError:
            raise checks.Refused(f"{checks.quoted(part)} is not a number.") from None
    return checks.row(numbers, width)

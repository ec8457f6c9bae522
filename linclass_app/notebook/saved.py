"""Bringing back what was done on a board by hand. docs/reference/formats.md describes the format.

The page writes it into the metadata of the cell that made the board (static/hosts/notebook/saving.js). JupyterLab sends
that metadata with the cell's code, so a board has its points before the next cell runs.
"""

import hashlib
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import Any

import numpy as np
import orjson
from IPython import get_ipython

from linclass_app import checks
from linclass_app.catalogue import CATALOGUE
from linclass_app.opening import FIRST_CLASSIFIER
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.sharing.changes import NO_POINTS
from linclass_app.sharing.document import from_document, to_document
from linclass_app.stage.page import MAIN

VERSION = 1
MOST_VALUES_SAVED = 200_000


@dataclass(frozen=True)
class _Record:
    after: str  # the fingerprint of the points that were last set from Python, if any were
    models: str  # the fingerprint of the models that the cell gave
    scene: Scene
    has_own_model: bool


def running_cell() -> Mapping[str, Any]:
    """The request that runs the present cell. It is empty outside Jupyter, and in a widget's callback."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if hasattr(kernel, "get_parent") else {}  # type: ignore[union-attr]
    return request if request.get("msg_type") == "execute_request" else {}


@lru_cache(maxsize=1)
def _names_taken(request_id: str) -> set[str]:
    """By the boards that one run of a cell has made."""
    return set()


class SavedBoard:
    """One board's records. They apply only while its cell gives the points that it gave when they were written."""

    def __init__(self, given: Scene, scene_name: str) -> None:
        request = running_cell()
        metadata = request.get("metadata", {})
        self._given, self._cell = given, metadata.get("cellId")
        self._after, self._models = "", _models_fingerprint(given)
        # A lesson's points may change with a release, so they are all stored.
        source = _points_fingerprint(given) if scene_name == MAIN else _fingerprint(scene_name)
        self._own = given.points if scene_name == MAIN else NO_POINTS
        taken = _names_taken(request["msg_id"]) if request else set()
        for number in count(1):
            self._name = f"{source}-{number}"
            if self._name in taken:
                continue
            taken.add(self._name)
            try:
                self._records = self._read(metadata.get("linclass", {}))
                break
            except checks.Refused as refusal:  # under the next name, nothing is written over it
                warnings.warn(f"The board that was saved with this cell could not be opened. {refusal}", stacklevel=3)

    def for_the_page(self) -> dict[str, Any]:
        label = {"version": VERSION, "board": self._name, "after": self._after, "models": self._models}
        return {"cell": self._cell, "label": label, "given": self._given_points}

    @property
    def _given_points(self) -> dict[str, list[Any]]:
        """For a scene of two columns."""
        points = self._own if self._own.values.shape[1] == 2 else NO_POINTS
        x, y = points.values.T.tolist()
        return {"id": points.ids.tolist(), "x": x, "y": y, "label": points.labels.tolist()}

    def wide_text(self, scene: Scene) -> str:
        """A scene of version 4, without the rows and labels that the cell gave. It is empty if too much is left."""
        document, points = to_document(replace(scene, points=scene.points.where(np.arange(0)))), scene.points
        if document["version"] < 4:
            return ""
        rows = {point: row for row, point in enumerate(self._own.ids.tolist())}
        given = [rows.get(point) for point in points.ids.tolist()]
        values = [
            None if row is not None and np.array_equal(own, self._own.values[row]) else own
            for own, row in zip(points.values, given, strict=True)
        ]
        if sum(own.size for own in values if own is not None) > MOST_VALUES_SAVED:
            return ""
        labels = [
            None if row is not None and label == self._own.labels[row] else label
            for label, row in zip(points.labels.tolist(), given, strict=True)
        ]
        document["points"] = {"values": values, "label": labels, "held_out": 1 * points.held_out, "id": points.ids}
        return orjson.dumps(document, option=orjson.OPT_SERIALIZE_NUMPY).decode()

    def opening(self) -> list[Scene]:
        """The steps of Undo that the board starts with, and then its scene."""
        first, later = self._given, []
        for record in self._records:
            if not record.after:
                first = self._with_models(record)
        # The cell that set these points may have gone, and they must stay within reach.
        if self._records and self._records[-1].after:
            later = [self._with_models(self._records[-1])]
        if not later and first == self._given:
            return [first]
        return [self._given, *later, first]

    def after_setting(self, scene: Scene) -> Scene | None:
        """A cell has set these points. The first time, return what was made of them by hand, if anything."""
        self._after = _points_fingerprint(scene)
        for record in self._records:
            if record.after == self._after:
                self._records.remove(record)
                return replace(record.scene, method=scene.method, compared=scene.compared, knobs=scene.knobs)
        return None

    def _with_models(self, record: _Record) -> Scene:
        """A classifier that was chosen on the board comes back, unless the cell now gives another."""
        given, scene = self._given, record.scene
        if record.models != self._models or record.has_own_model:
            return replace(scene, method=given.method, compared=given.compared, knobs=given.knobs)
        first, *compared = (Method.of(given.method.catalogue, m.key, m.values) for m in (scene.method, *scene.compared))
        return replace(scene, method=first, compared=tuple(compared))

    def _read(self, stored: Any) -> list[_Record]:
        """The oldest comes first."""
        boards = stored.get("boards") if isinstance(stored, dict) else None
        if not isinstance(boards, list):
            return []
        return [self._record(raw) for raw in boards if isinstance(raw, dict) and raw.get("board") == self._name]

    def _record(self, raw: Mapping[str, Any]) -> _Record:
        version = checks.whole(raw.get("version"), "Its version", 1, 1e9)
        if version > VERSION:
            raise checks.Refused(
                f"It has format version {version}; this LinClass reads up to {VERSION}. Please upgrade."
            )
        try:
            document = orjson.loads(raw["scene"])
            self._fill_in(document["points"])
            has_own_model = _replace_own_models(document)
        except (orjson.JSONDecodeError, LookupError, TypeError):
            raise checks.Refused("It is damaged.") from None
        return _Record(str(raw.get("after", "")), str(raw.get("models")), from_document(document), has_own_model)

    def _fill_in(self, points: dict[str, list[Any]]) -> None:
        """Null stands for the value that the cell gave."""
        given = self._given_points
        if "values" in points:
            given = {
                "id": self._own.ids.tolist(),
                "values": self._own.values.tolist(),
                "label": self._own.labels.tolist(),
            }
        given_rows = {point: row for row, point in enumerate(given["id"])}
        for column in given.keys() - {"id"}:
            for row, point in enumerate(points["id"]):
                if points[column][row] is None:
                    points[column][row] = given[column][given_rows[point]]


def _replace_own_models(document: dict[str, Any]) -> bool:
    """A document can be read only with classifiers of the catalogue. Return whether it had another."""
    own = [each for each in (document["method"], *document["rivals"]) if each["name"] not in CATALOGUE]
    for each in own:
        each.update(name=FIRST_CLASSIFIER, settings={})
    return bool(own)


# Saved notebooks hold these fingerprints, so how they are made must never change.


def _fingerprint(content: Any) -> str:
    return hashlib.sha256(orjson.dumps(content, option=orjson.OPT_SORT_KEYS)).hexdigest()[:16]


def _points_fingerprint(scene: Scene) -> str:
    """To six digits, as another computer may round the cell's arithmetic differently."""
    X, labels, _, ids = scene.points.columns
    places = [f"{value:.6g}" for value in X.ravel().tolist()]
    return _fingerprint(
        [places, labels.tolist(), ids.tolist(), scene.class_names, scene.feature_names, scene.one_feature]
    )


def _models_fingerprint(scene: Scene) -> str:
    """Without the defaults, so that a release may add a setting."""

    def described(method: Method) -> Any:
        if method.key not in CATALOGUE:
            return method.name
        defaults = {setting.key: setting.default for setting in method.entry.settings}
        return method.key, {key: value for key, value in method.values.items() if value != defaults[key]}

    return _fingerprint([described(each) for each in (scene.method, *scene.compared)])

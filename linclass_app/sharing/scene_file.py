"""The scene file: a scene's document as JSON."""

import codecs
import re
from typing import Any

import orjson
from numpy.typing import NDArray

from linclass_app.checks import Refused
from linclass_app.scene.model import Scene
from linclass_app.sharing.document import document_of_arrays, from_document, without_points

MAX_SCENE_BYTES = 50 * 2**20  # a number takes at most 25 characters


def write_scene(scene: Scene) -> bytes:
    """Write one part of the document on each line, so that the settings can be read above the points."""
    document = without_points(scene)
    lines = [b"  %s: %s,\n" % (orjson.dumps(key), orjson.dumps(part)) for key, part in document.items()]
    columns = document_of_arrays(scene)["points"]
    points = b",".join(b"%s:%s" % (orjson.dumps(key), _listed(column)) for key, column in columns.items())
    return b"".join([b"{\n", *lines, b'  "points": {', points, b"}\n}\n"])


def _listed(column: NDArray[Any] | list[Any]) -> bytes:
    """A table goes row by row, since Python's numbers take four times its memory."""
    if isinstance(column, list):
        return orjson.dumps(column)
    if column.ndim == 1:
        return orjson.dumps(column.tolist())
    return b"[%s]" % b",".join(map(_listed, column))


def looks_like_scene(data: bytes) -> bool:
    return re.match(rb'\s*\{\s*"', data[:1000].removeprefix(codecs.BOM_UTF8)) is not None


def read_scene(data: bytes) -> Scene:
    """Raises `Refused` with the reason."""
    if len(data) > MAX_SCENE_BYTES:
        raise Refused(f"The file is larger than {MAX_SCENE_BYTES >> 20} MB, which no scene is.")
    try:
        document = orjson.loads(data.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise Refused(f"The scene file is damaged or cut short: its JSON breaks off on line {error.lineno}.") from None
    return from_document(document)

"""A scene in a link: a version, a dot, and compressed JSON in URL-safe base64. See docs/reference/formats.md."""

import base64
import binascii
import re
import zlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import orjson

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.data.sources import Recipe
from linclass_app.opening import new_scene
from linclass_app.scene.model import Scene
from linclass_app.sharing import changes
from linclass_app.sharing.document import from_document, read_recipe, to_document, without_points

PARAMETER = "scene"
VERSION = 2
MAX_LINK_LENGTH = 7_000  # common proxies refuse a request line of 8 kB
MAX_UNPACKED_BYTES = 2**19
# Each takes at least four bytes.
MOST_VALUES = MAX_UNPACKED_BYTES // 4

# Text that links are likely to hold, which zlib refers to instead of spelling it out. Old links need every byte of it.
_DICTIONARIES = {
    str(version): b"".join(Path(__file__).with_name(f"link_dictionary_{version}.txt").read_bytes().splitlines())
    for version in range(1, VERSION + 1)
}
# The keys of version 5 that describe the columns. A link leaves them out if they are those of its data set.
_OF_COLUMNS = ("axes", "features", "column_notes", "image", "texts")
_DAMAGED = "The link is damaged or cut short. Copy the whole of it, or ask for the scene file."


def link_to(page_url: str, scene: Scene) -> str:
    """The result may be longer than `MAX_LINK_LENGTH`, and is then not to be handed out."""
    return f"{page_url}?{PARAMETER}={encode(scene)}"


def may_fit(scene: Scene) -> bool:
    """Whether its link is worth making, to see how long it is. A large table is not compressed to find out."""
    base = changes.recipe_points(scene)
    if changes.values_to_list(scene, base) > MOST_VALUES:
        return False
    return len(orjson.dumps(without_points(scene) | {"points": changes.describe(scene, base)})) < MAX_UNPACKED_BYTES


def is_local(url: str) -> bool:
    """Whether only the computer that serves it can open it."""
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def encode(scene: Scene) -> str:
    return pack(in_brief(scene))


def in_brief(scene: Scene) -> dict[str, Any]:
    """A scene's document with its points as changes. Every setting is spelled out, as today's defaults may not last."""
    document = without_points(scene)
    if scene.column_names == _measured_columns(scene.recipe):
        document["axes"] = None
    elif document["version"] >= 5 and scene.recipe and _columns_in(document) == _columns_of(scene.recipe):
        document = {key: part for key, part in document.items() if key not in _OF_COLUMNS}
    bases = [changes.recipe_points(scene)]
    if len(bases[0]) and not scene.points.has_large_table:
        bases.append(changes.NO_POINTS)
    return min(
        ({**document, "points": changes.describe(scene, base)} for base in bases), key=lambda each: len(pack(each))
    )


def _measured_columns(recipe: Recipe | None) -> tuple[str, ...]:
    """The names of all the columns of a real data set, which a link leaves out."""
    measurements = recipe and recipe.source.measurements
    return measurements.columns if measurements else ()


def _columns_in(document: Mapping[str, Any]) -> dict[str, Any]:
    return {key: document[key] for key in _OF_COLUMNS if key in document}


def _columns_of(recipe: Recipe) -> dict[str, Any]:
    return _columns_in(without_points(new_scene(recipe)))


def decode(code: str) -> Scene:
    """Raises `Refused` with the reason."""
    return from_brief(unpack(code))


def from_brief(raw: Any) -> Scene:
    document = checks.mapping(raw, "The link's content")
    if "axes" not in document and (recipe := read_recipe(document.get("recipe"))):
        document = {**document, **_columns_of(recipe)}
    if document.get("axes") is None and document.get("version") in (4, 5):
        document = {**document, "axes": _measured_columns(read_recipe(document.get("recipe")))}
    no_points: dict[str, list[int]] = {key: [] for key in ("x", "y", "values", "label", "held_out", "id")}
    settings = from_document({**document, "points": no_points})
    scene = replace(settings, points=changes.rebuild(settings, document.get("points")))
    return from_document(to_document(scene))


def pack(content: Any) -> str:
    compressor = zlib.compressobj(9, zdict=_DICTIONARIES[str(VERSION)])
    packed = compressor.compress(orjson.dumps(content)) + compressor.flush()
    # The closing letter keeps chat programs from taking a final "-" or "_" for punctuation.
    return f"{VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}z"


def unpack(code: str) -> Any:
    if len(code) > MAX_LINK_LENGTH:
        raise Refused(f"The link is longer than {MAX_LINK_LENGTH:,} characters. Ask for the scene file.")
    version = re.match(r"([0-9]{1,6})\.", code)
    if version and int(version[1]) > VERSION:
        raise Refused(f"The link has format version {version[1]}; this LinClass reads up to {VERSION}. Please upgrade.")
    body = re.fullmatch(r"([0-9])\.([A-Za-z0-9_-]+)z", code)
    if body is None or body[1] not in _DICTIONARIES:
        raise Refused(_DAMAGED)
    decompressor = zlib.decompressobj(zdict=_DICTIONARIES[body[1]])
    try:
        text = decompressor.decompress(base64.urlsafe_b64decode(body[2] + "=="), MAX_UNPACKED_BYTES)
        if len(text) == MAX_UNPACKED_BYTES:
            raise Refused("The link unpacks to more than any scene holds.")
        if not decompressor.eof or decompressor.unused_data:
            raise Refused(_DAMAGED)
        return orjson.loads(text)
    except (binascii.Error, zlib.error, orjson.JSONDecodeError):
        raise Refused(_DAMAGED) from None

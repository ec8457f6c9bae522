"""A scene in a link: a version, a dot, and compressed JSON in URL-safe base64. See docs/reference/formats.md."""

import base64
import binascii
import re
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import orjson

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.scene.model import Scene
from linclass_app.sharing import changes
from linclass_app.sharing.document import from_document, to_document

PARAMETER = "scene"
VERSION = 2
MAX_LINK_LENGTH = 7_000  # common proxies refuse a request line of 8 kB
MAX_UNPACKED_BYTES = 2**19

# Text that links are likely to hold, which zlib refers to instead of spelling it out. Old links need every byte of it.
_DICTIONARIES = {
    str(version): b"".join(Path(__file__).with_name(f"link_dictionary_{version}.txt").read_bytes().splitlines())
    for version in range(1, VERSION + 1)
}
_DAMAGED = "The link is damaged or cut short. Copy the whole of it, or ask for the scene file."


def link_to(page_url: str, scene: Scene) -> str:
    """The result may be longer than `MAX_LINK_LENGTH`, and is then not to be handed out."""
    return f"{page_url}?{PARAMETER}={encode(scene)}"


def is_local(url: str) -> bool:
    """Whether only the computer that serves it can open it."""
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def encode(scene: Scene) -> str:
    return pack(in_brief(scene))


def in_brief(scene: Scene) -> dict[str, Any]:
    """A scene's document with its points as changes. Every setting is spelled out, as today's defaults may not last."""
    document = to_document(scene)
    bases = changes.recipe_points(scene), changes.NO_POINTS
    return min(
        ({**document, "points": changes.describe(scene, base)} for base in bases), key=lambda each: len(pack(each))
    )


def decode(code: str) -> Scene:
    """Raises `Refused` with the reason."""
    return from_brief(unpack(code))


def from_brief(raw: Any) -> Scene:
    document = checks.mapping(raw, "The link's content")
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

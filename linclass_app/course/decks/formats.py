"""What the files of a deck and of a student's answers have in common."""

import json
import re
from collections.abc import Mapping
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.sharing import document

DECK, ANSWERS = "linclass-deck", "linclass-answers"
_NAMES = {DECK: "a deck", ANSWERS: "a student's answers", document.FORMAT: "a scene"}


def read_id(value: Any, what: str, longest: int = 32) -> str:
    if not isinstance(value, str) or not re.fullmatch(rf"[A-Za-z0-9_-]{{1,{longest}}}", value):
        raise Refused(f"{what} must be 1 to {longest} letters, digits or dashes, not {checks.quoted(value)}.")
    return value


def read_versioned(raw: Any, format: str, newest: int) -> Mapping[str, Any]:
    if not isinstance(raw, dict) or raw.get("format") != format:
        what, other = _NAMES[format], _NAMES.get(str(raw.get("format"))) if isinstance(raw, dict) else None
        raise Refused(f"This is {other}, not {what}." if other else f"This is not {what} from LinClass.")
    version = checks.whole(raw.get("version"), "The version", 1, 1e9)
    if version > newest:
        raise Refused(f"It has format version {version}; this LinClass reads up to {newest}. Please upgrade.")
    return raw


def read_json(data: bytes, largest: int) -> Any:
    if len(data) > largest:
        raise Refused(f"The file is larger than {largest / 1e6:g} MB.")
    if data.startswith(b"PK\x03\x04"):
        raise Refused("This is an archive or an office file. If it is a zip, unpack it first.")
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        raise Refused(f"The file is damaged, cut short or not JSON: it breaks off on line {error.lineno}.") from None
    except (ValueError, RecursionError):
        raise Refused("The file is not JSON text.") from None


def file_name(*titles: str) -> str:
    """Without its ending."""
    return "-".join(re.findall(r"\w+", " ".join(titles).lower()))[:80] or "deck"

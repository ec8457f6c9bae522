"""What the app uses of orjson, which has no wheel for Pyodide."""

import json
import re
from json import JSONDecodeError
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Any, NoReturn

_STRING_OR_NOT_FINITE = re.compile(r'("[^"\\]*(?:\\.[^"\\]*)*")|NaN|-?Infinity')
_ENCODER = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, separators=(",", ":"), default=lambda array: array.tolist()
)


def as_text(value: object) -> str:
    """Takes NumPy's arrays and numbers too. What is not finite becomes null."""
    text = _ENCODER.encode(value)
    if "NaN" in text or "Infinity" in text:
        return _STRING_OR_NOT_FINITE.sub(lambda found: found[1] or "null", text)
    return text


def dumps(value: object) -> bytes:
    return as_text(value).encode(errors="replace")


def loads_safely(data: bytes | str, **options: Any) -> Any:
    """As `json.loads`, in Python, where too deep a nesting raises."""
    decoder: Any = json.JSONDecoder(**options)
    decoder.scan_once = py_make_scanner(decoder)
    return decoder.decode(data if isinstance(data, str) else data.decode(json.detect_encoding(data), "surrogatepass"))


def loads(data: bytes | str) -> Any:
    try:
        return loads_safely(data if isinstance(data, str) else data.decode(), parse_constant=_refuse)
    except JSONDecodeError:
        raise
    except (ValueError, RecursionError) as error:
        raise JSONDecodeError(str(error), "", 0) from None


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")

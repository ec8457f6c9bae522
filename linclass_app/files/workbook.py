"""Turn a workbook into CSV, in a process of its own.

Calamine fills the whole rectangle around a sheet's cells, and aborts when memory runs out. A 2 kB file with a cell in
each corner would end the server.
"""

import io
import json
import logging
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from linclass_app.files.decoding import SAVE_AS
from linclass_app.files.limits import MAX_SHEET_CHARACTERS, MAX_WORKBOOK_MEMORY, MAX_WORKBOOK_SECONDS
from linclass_app.files.names import quoted
from linclass_app.files.pacing import resting

_log = logging.getLogger(__name__)

_SCRIPT = Path(__file__).with_name("sheets.py")
_COPY = "Copy the columns you need into a CSV file."
_TOO_LARGE = f"The workbook is too large, or its cells reach too far down or to the right. {_COPY}"
_OUR_FAULT = f"The program that reads workbooks failed, but the file may be correct. {_COPY}"
_KILLED = -9
# The last words of Python, Rust and Calamine when memory runs out.
_OUT_OF_MEMORY = re.compile(rb"MemoryError|memory allocation of|limit exceeded")
_REFUSALS = {
    "empty": "The workbook is empty.",
    "locked": "The workbook has a password. Save a copy without one.",
    "unreadable": f"The workbook is damaged, or this is a zip archive or a document of another kind. {SAVE_AS}",
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0"))


def workbook_as_csv(data: bytes, notes: list[str]) -> bytes:
    """Return the first visible sheet that holds a table of numbers, a line for each of its rows."""
    text, report = _convert_here(data) if sys.platform == "emscripten" else _run_script(data)
    if "refusal" in report:
        raise ValueError(_REFUSALS[report["refusal"]])
    if report["sheets"] > 1:
        title, count = quoted(report["title"]), report["sheets"]
        notes.append(f"Read the sheet {title}, one of {count}. To read another, move it to the front.")
    return text


def _convert_here(data: bytes) -> tuple[bytes, dict[str, Any]]:
    """A browser starts no process. There an abort ends only one tab's worker, which its page starts again."""
    from linclass_app.files import sheets

    output = io.StringIO()
    try:
        report = sheets.convert(data, output, MAX_SHEET_CHARACTERS)
    except (MemoryError, sheets.CalamineError):
        raise ValueError(_TOO_LARGE) from None
    return output.getvalue().encode(), report


def _run_script(data: bytes) -> tuple[bytes, dict[str, Any]]:
    # Run by its path, the script loads neither this package nor NumPy.
    command = [sys.executable, "-P", str(_SCRIPT), str(MAX_WORKBOOK_MEMORY), str(MAX_SHEET_CHARACTERS)]
    try:
        with resting():
            child = subprocess.run(command, input=data, capture_output=True, timeout=MAX_WORKBOOK_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise ValueError(
            f"Reading the workbook took over {MAX_WORKBOOK_SECONDS} s: it is too large, or the machine is busy. {_COPY}"
        ) from None
    except OSError as error:
        _log.error("The workbook reader did not start: %s", error)
        raise ValueError(_OUR_FAULT) from error
    if not child.returncode:
        return child.stdout, json.loads(child.stderr.splitlines()[-1])
    if _OUT_OF_MEMORY.search(child.stderr):
        raise ValueError(_TOO_LARGE)
    last_words = child.stderr[-2000:].decode(errors="replace")
    _log.error("The workbook reader ended with status %d: %s", child.returncode, last_words)
    if child.returncode == _KILLED:
        raise ValueError(f"The system stopped the reading of the workbook. It may have too little memory. {_COPY}")
    raise ValueError(_OUR_FAULT)

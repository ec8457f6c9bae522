"""Running a student's code: its exception becomes a sentence with their line, and an endless loop is stopped."""

import ctypes
import sysconfig
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import linclass_app
import linclass_core
from linclass_app.limits import PICTURE_SECONDS
from linclass_core.shared.adopted import StrangePrediction

LONGEST_MESSAGE = 400
_LIBRARIES = (
    *(sysconfig.get_path(kind) for kind in ("stdlib", "purelib")),
    *linclass_app.__path__,
    *linclass_core.__path__,
)
# By thread, when it entered a student's code.
_running: dict[int, float] = {}
_lock = threading.Lock()


class Fault(ValueError):
    def __init__(self, words: str, source: Any) -> None:
        super().__init__(words)
        self.source = source


class _Stopped(BaseException):
    """A student's own `except Exception` must not catch it."""


@contextmanager
def guarded(source: Any) -> Iterator[None]:
    """Raise a `Fault` of this `source` for whatever goes wrong in the block."""
    try:
        with _watched():
            yield
    except (Exception, _Stopped, SystemExit) as error:
        raise Fault(f"{_what(error)[:LONGEST_MESSAGE]}{_where(error)}", source) from error


@contextmanager
def _watched() -> Iterator[None]:
    _running[threading.get_ident()] = time.monotonic()
    try:
        yield
    finally:
        with _lock:
            _running.pop(threading.get_ident(), None)


def stop_if_endless(thread: threading.Thread) -> None:
    """Python has no other way to stop a loop that never asks. It is tried again, in case a bare `except` caught it."""
    with _lock:
        if time.monotonic() - _running.get(thread.ident or 0, float("inf")) > PICTURE_SECONDS:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(_Stopped))


def _what(error: BaseException) -> str:
    if isinstance(error, _Stopped):
        return f"It was stopped after {PICTURE_SECONDS:g} s. Does its loop end if no line separates the points?"
    words = str(error) if isinstance(error, StrangePrediction) else f"{type(error).__name__}: {error}"
    return " ".join(words.split()).rstrip(".: ") + "."


def _where(error: BaseException) -> str:
    def is_own(file: str) -> bool:
        return not file.startswith((*_LIBRARIES, "<frozen")) and "site-packages" not in file

    own = [frame for frame in traceback.extract_tb(error.__traceback__) if is_own(frame.filename) and frame.line]
    return f" In {own[-1].name}, line {own[-1].lineno}: {own[-1].line}" if own else ""

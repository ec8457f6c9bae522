"""Starting a tab's engine. What Pyodide lacks must be supplied before the app is imported."""

import gzip
import json
import random
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from linclass_app.checks import Refused
from linclass_app.data import on_demand
from linclass_app.hosts.worker import plain_json

if TYPE_CHECKING:
    from linclass_app.hosts.worker.tab import Tab

# Pyodide takes about three times as long as native Python, and a picture's own limit leaves room for this.
SLOWNESS = 4
NOT_DOWNLOADED = "This data set could not be downloaded. Check your connection, and choose it again."


def prepare() -> None:
    """Import the app. Later visits skip this: they start from a copy of the memory as it is afterwards."""
    # A worker has one thread and shares it with nobody, so its own time is the clock's.
    time.thread_time = time.perf_counter
    sys.modules["orjson"] = plain_json
    # The quick reader would overflow the browser's stack on a file of nested brackets, which ends Pyodide.
    json.loads = plain_json.loads_safely  # type: ignore[assignment]

    from linclass_app.course.questions.problem import PATIENCE
    from linclass_app.hosts.worker import contents, tab  # noqa: F401

    # A question that the server would set must not be too slow to set here.
    PATIENCE.set(SLOWNESS * PATIENCE.get())
    contents.pages()


def download_with(download: Callable[[str], Any]) -> None:
    """`download` is that of worker/on-demand.js."""

    def read(file: str) -> bytes:
        packed = download(file).to_bytes()
        if not packed:
            raise Refused(NOT_DOWNLOADED)
        return gzip.decompress(packed)

    on_demand.read_with(read)


def start(send: Callable[[str], None], is_overtaken: Callable[[], bool]) -> "Tab":
    from linclass_app.hosts.worker.tab import Tab

    # The copy of the memory would give every visit the same random numbers.
    random.seed()
    np.random.seed()
    return Tab(send, is_overtaken)

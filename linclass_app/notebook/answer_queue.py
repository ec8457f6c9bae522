"""A board's answers, each kept until its view has heard it.

Some notebooks, such as Colab, drop whatever a thread of ours sends. A view that hears nothing asks again, and that
reply is sent from the kernel's own thread. static/hosts/notebook/channel.js is the other end.
"""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any


class AnswerQueue:
    def __init__(self, send: Callable[[dict[str, Any]], None]) -> None:
        self._send = send
        self._counts: Counter[str] = Counter()
        self._unheard: defaultdict[str, list[tuple[int, str | None]]] = defaultdict(list)
        self._lock = threading.Lock()

    def post(self, view: str, answer: str | None) -> None:
        """None tells the view to ask for a new picture."""
        with self._lock:
            unheard = self._unheard[view]
            if answer is None and unheard and unheard[-1][1] is None:
                return  # a view that has gone would collect these for ever
            self._counts[view] += 1
            unheard.append((self._counts[view], answer))
            self._send({"view": view, "answers": unheard[-1:]})

    def acknowledge(self, view: str, heard: int) -> None:
        with self._lock:
            self._unheard[view] = [(number, answer) for number, answer in self._unheard[view] if number > heard]

    def repeat(self, view: str) -> None:
        with self._lock:
            self._send({"view": view, "answers": list(self._unheard[view]), "isRepeat": True})

    def forget(self, view: str) -> None:
        with self._lock:
            self._unheard.pop(view, None)

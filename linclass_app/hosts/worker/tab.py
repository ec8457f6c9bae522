"""One tab's engine: when its work is done, and when that is given up for newer input."""

import json
import math
from collections.abc import Callable
from enum import Enum, auto

from linclass_app.engine.conversation import Conversation
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts.timing import LONG_SECONDS, PAUSE_SECONDS, Cancelled
from linclass_app.hosts.worker import contents
from linclass_app.hosts.worker.errands import Errands
from linclass_app.hosts.worker.plain_json import as_text
from linclass_app.hosts.worker.watch import Watch
from linclass_core.budget import supervised

# The page's own messages are shallow, so they keep the quick reader, which start.py replaces for files.
_REQUESTS = json.JSONDecoder()


class Owed(Enum):
    NOTHING = auto()
    QUICK_PICTURE = auto()
    FULLER_PICTURE = auto()


class Tab:
    """`send` is given each answer. `is_overtaken` says whether the page has sent something that is not yet heard."""

    def __init__(self, send: Callable[[str], None], is_overtaken: Callable[[], bool]) -> None:
        workspace = Workspace(contents.pages())
        self._conversation = Conversation(workspace, "tab")
        self._errands = Errands(workspace)
        self._send, self._is_overtaken = send, is_overtaken
        self._owed = self._first_owed = Owed.NOTHING
        self._was_holding = False

    def receive(self, request: str) -> None:
        given = _REQUESTS.decode(request)
        self._conversation.receive(given)
        # The build's picture is a finished one, and a quick one after it would flicker.
        self._first_owed = Owed.FULLER_PICTURE if given.get("takesOver") else Owed.QUICK_PICTURE

    def run_errand(self, name: str, arguments: str) -> str:
        """Do what the menu or a dialog asks, once every edit so far is made."""
        self._apply()
        return as_text(getattr(self._errands, name)(*_REQUESTS.decode(arguments)))

    def work(self) -> float | None:
        """Send the next picture. Return the seconds after which to be called again, if no message comes first."""
        self._apply()
        if self._owed is Owed.NOTHING:
            return None
        conversation, paused = self._conversation, self._owed is Owed.FULLER_PICTURE
        watch = Watch(self._is_overtaken, 0 if paused else LONG_SECONDS, self._report)
        try:
            with supervised(watch.checkpoint):
                drawn = conversation.draw(watch, paused)
        except Cancelled:
            return PAUSE_SECONDS
        self._send(as_text(conversation.answer(drawn)))
        self._owed = Owed.FULLER_PICTURE if drawn.unfinished and not conversation.holding else Owed.NOTHING
        if self._owed is Owed.NOTHING:
            return None
        # The end of a drag is a pause for certain.
        return 0 if paused or self._was_holding else PAUSE_SECONDS

    def _apply(self) -> None:
        """This is never cancelled: an edit that has been counted must also be made."""
        if self._conversation.has_news:
            self._was_holding, self._owed = self._conversation.holding, self._first_owed
            with supervised(Watch(self._is_overtaken, math.inf, lambda _: None).checkpoint):
                self._conversation.apply()

    def _report(self, progress: str) -> None:
        self._send(as_text(self._conversation.answer(busy=progress)))

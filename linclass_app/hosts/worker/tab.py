"""One tab's engine: when its work is done, and when that is given up for newer input."""

import json
import math
from collections.abc import Callable

from linclass_app.engine.conversation import Conversation
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts.schedule import Schedule
from linclass_app.hosts.timing import LONG_SECONDS, Cancelled
from linclass_app.hosts.worker import contents
from linclass_app.hosts.worker.calls import Calls
from linclass_app.hosts.worker.plain_json import as_text
from linclass_app.hosts.worker.watch import Watch
from linclass_core.budget import supervised

# The page's own messages are shallow, so they keep the quick reader, which start.py replaces for files.
_REQUESTS = json.JSONDecoder()


class Tab:
    """`send` is given each answer. `is_overtaken` says whether the page has sent something that is not yet heard."""

    def __init__(self, send: Callable[[str], None], is_overtaken: Callable[[], bool]) -> None:
        workspace = Workspace([*contents.pages(), contents.package_page()])
        self._conversation = Conversation(workspace, "tab")
        self._calls = Calls(workspace)
        self._send, self._is_overtaken = send, is_overtaken
        self._schedule: Schedule | None = None
        self._takes_over = False

    def receive(self, request: str) -> None:
        given = _REQUESTS.decode(request)
        if reply := self._conversation.receive(given):
            self._send(as_text(reply))
            return
        # The build's picture is a finished one, and a quick one after it would flicker.
        self._takes_over = bool(given.get("takesOver"))

    def run_call(self, name: str, arguments: str) -> str:
        """Do what the menu or a dialog asks, once every edit so far is made."""
        self._apply()
        return as_text(getattr(self._calls, name)(*_REQUESTS.decode(arguments)))

    def work(self) -> float | None:
        """Send the next picture. Return the seconds after which to be called again, if no message comes first."""
        self._apply()
        conversation, schedule = self._conversation, self._schedule
        if schedule is None or schedule.delay is None:
            return None
        patience = 0 if schedule.is_fuller else LONG_SECONDS
        watch = Watch(self._is_overtaken, patience, self._report)
        try:
            with supervised(watch.checkpoint):
                drawn = conversation.draw(watch, schedule.is_fuller)
        except Cancelled:
            schedule.interrupted()
            return schedule.delay
        self._send(as_text(conversation.answer(drawn)))
        schedule.sent(unfinished=drawn.unfinished, is_dragging=conversation.holding)
        return schedule.delay

    def _apply(self) -> None:
        """This is never cancelled: an edit that has been counted must also be made."""
        if self._conversation.has_news:
            self._schedule = Schedule(was_dragging=self._conversation.holding, is_fuller=self._takes_over)
            with supervised(Watch(self._is_overtaken, math.inf, lambda _: None).checkpoint):
                self._conversation.apply()

    def _report(self, progress: str) -> None:
        self._send(as_text(self._conversation.answer(busy=progress)))

"""Tabs that tabs.js imitates, each with an engine in this process. A visit takes them a fraction of a second."""

import json
from itertools import count
from pathlib import Path
from typing import Any

from playwright.sync_api import Page as BrowserPage

from linclass_app.engine.conversation import Conversation
from linclass_app.engine.drawing import Drawn
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts.server import assets
from linclass_app.hosts.server.wire import encode
from linclass_app.stage.page import Page

MOST_ROUNDS = 60


class Browser:
    """It starts with empty storage. `page` must be at the server's address, from which the scripts are loaded."""

    def __init__(self, page: BrowserPage, pages: list[Page]) -> None:
        self.pages = pages
        self.tabs: list[Tab] = []
        self.ids = count()
        self._page = page
        page.add_script_tag(path=Path(__file__).with_suffix(".js"))
        page.evaluate("assets => startBrowser(assets)", f"/{assets.address('')}")

    def command(self, *words: Any) -> Any:
        return json.loads(
            self._page.evaluate(
                "async text => JSON.stringify(await command(JSON.parse(text)) ?? null)", json.dumps(words)
            )
        )

    def stored(self, start: str) -> dict[str, Any]:
        """By the rest of each key."""
        items = self.command("stored").items()
        return {key.removeprefix(start): json.loads(text) for key, text in items if key.startswith(start)}

    def settle(self) -> None:
        for _ in range(MOST_ROUNDS):
            answered = [tab.exchange() for tab in self.tabs]
            if not self.command("passTime") and not any(answered) and not any(tab.exchange() for tab in self.tabs):
                return
        raise AssertionError("The tabs never come to rest.")


class Tab:
    def __init__(self, browser: Browser, page: Page, own_storage: dict[str, str] | None = None) -> None:
        self._browser, self._id = browser, next(browser.ids)
        self.workspace = Workspace(browser.pages)
        self._conversation: Conversation | None = None
        browser.tabs.append(self)
        self.command("open", own_storage or {})
        self.connect()
        self.show(page)

    def command(self, name: str, *words: Any) -> Any:
        return self._browser.command(name, self._id, *words)

    def show(self, page: Page) -> None:
        self.page = page
        self.command("show", page.route, page.scene)

    def edit(self, *edits: dict[str, Any]) -> None:
        self.command("edit", edits)

    def connect(self) -> None:
        if not self._conversation:
            self._conversation = Conversation(self.workspace, "tab")
            self.command("connected")

    def exchange(self, *, is_heard: bool = True) -> bool:
        """Answer the requests so far, with an empty picture. Return whether there were any."""
        requests = self.command("requests") if self._conversation else []
        if not self._conversation or not requests:
            return False
        for request in requests:
            self._conversation.receive(json.loads(request))
        self._conversation.apply()
        answer = self._conversation.answer(Drawn({}))
        assert "notice" not in answer, answer["notice"]
        if is_heard:
            self.command("answer", encode(answer))
        return True

    def cut(self) -> None:
        self._conversation = None
        self.command("cut")

    def lose_the_server(self) -> None:
        self.cut()
        self.workspace = Workspace(self._browser.pages)

    def close(self) -> dict[str, str]:
        self._browser.tabs.remove(self)
        return self.command("close")

    def reload(self) -> "Tab":
        return Tab(self._browser, self.page, self.close())

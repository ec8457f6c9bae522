"""A visitor without sight, who knows only Chromium's accessibility tree and uses only the keyboard."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from playwright.sync_api import Page

from tests.support.board import PATIENCE_MS

MOST_TABS = 150
CELLS = ("columnheader", "rowheader", "cell")


@dataclass
class Node:
    role: str
    name: str
    description: str
    states: dict[str, Any]
    children: list["Node"]

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def all(self, role: str) -> list["Node"]:
        return [node for node in self.walk() if node.role == role]

    @property
    def text(self) -> str:
        return "".join(node.name for node in self.all("StaticText"))


class ScreenReader:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._browser = page.context.new_cdp_session(page)

    def tree(self) -> Node:
        nodes = self._browser.send("Accessibility.getFullAXTree")["nodes"]
        by_id = {node["nodeId"]: node for node in nodes}

        def built(raw: dict[str, Any]) -> list[Node]:
            children = [each for child in raw.get("childIds", ()) if child in by_id for each in built(by_id[child])]
            if raw["ignored"]:
                return children
            role, name, description = (raw.get(key, {}).get("value", "") for key in ("role", "name", "description"))
            states = {state["name"]: state["value"].get("value") for state in raw.get("properties", ())}
            return [Node(role, name, description, states, children)]

        return built(nodes[0])[0]

    def until(self, find: Callable[[Node], Any]) -> Any:
        """Return what `find` gives, once it gives anything."""
        end = time.monotonic() + PATIENCE_MS / 1000
        while not (found := find(tree := self.tree())):
            assert time.monotonic() < end, tree.text
            self._page.wait_for_timeout(80)
        return found

    @property
    def focus(self) -> Node:
        return [node for node in self.tree().walk() if node.states.get("focused")][-1]

    def hears(self, words: str) -> str:
        """Wait until a live region has these words, and return all that it says."""
        return self.until(
            lambda tree: next((node.text for node in tree.walk() if node.states.get("live") and words in node.text), "")
        )

    def press(self, *keys: str) -> None:
        for key in keys:
            self._page.keyboard.press(key)

    def type(self, *numbers: float | str) -> None:
        """Into the box that has the focus, and those after it."""
        for index, number in enumerate(numbers):
            if index:
                self.press("Tab")
            self._page.keyboard.type(str(number))

    def reach(self, role: str, name: str) -> None:
        """Press Tab, or Shift and Tab, until the first control of that name has the focus."""
        for _ in range(MOST_TABS):
            stops = [node for node in self.tree().walk() if node.states.get("focusable") or node.states.get("focused")]
            here = max(i for i, node in enumerate(stops) if node.states.get("focused"))
            wanted = next((i for i, node in enumerate(stops) if node.role == role and node.name.startswith(name)), None)
            if wanted == here:
                return
            if wanted is None:
                self._page.wait_for_timeout(80)
                continue
            # Some that can take the focus are not stops of Tab, so it goes half of the way and looks again.
            self.press(*["Tab" if wanted > here else "Shift+Tab"] * max(1, abs(wanted - here) // 2))
        raise AssertionError(f"Tab never reached the {role} “{name}”")

    def use(self, name: str, role: str = "button") -> None:
        self.reach(role, name)
        self.press("Space" if role == "checkbox" else "Enter")

    def table(self, caption: str) -> list[dict[str, str]]:
        """Its rows, each by the headings of the columns."""
        [table] = self.until(lambda tree: [each for each in tree.all("table") if each.name.startswith(caption)])
        head, *rows = ([cell.name for cell in row.children if cell.role in CELLS] for row in table.all("row"))
        return [dict(zip(head, row, strict=True)) for row in rows]


def number(written: str) -> float:
    return float(written.replace("−", "-"))

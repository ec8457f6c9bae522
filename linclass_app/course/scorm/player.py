"""The one page of a package: a deck's player, with no name to type, no file to save and no way to another page."""

from dataclasses import replace
from typing import Any

from linclass_app.course.decks import for_marks, handing_in
from linclass_app.course.decks.player import HAND_IN, Player
from linclass_app.course.decks.session import DeckSession
from linclass_app.course.frame import Stop
from linclass_app.course.prose import Node
from linclass_app.opening import opening_scene
from linclass_app.stage.blocks import Block, button, column, heading, text
from linclass_app.stage.markup import plain
from linclass_app.stage.page import Page
from linclass_app.stage.shot import Shot

# static/hosts/scorm/host.js shows it.
ROUTE = "scorm"
LEADING_AWAY = ("link", "own_tab", "download")
# The board's table stays on the page, and some students answer in it.
OWN_DIALOG = "table"
BEFORE_SUBMITTING = "Check your answers. You can submit only once, and after that you cannot change them."
CHANGEABLE = "You can change your answer until you submit."
FINAL = "The line at the top says what the platform has saved. Your teacher decides when you see your mark."


class PackagePlayer(Player):
    def package_page(self) -> Page:
        """It is empty until the host opens a deck."""
        return replace(self.page(ROUTE, None), opening=opening_scene)

    def draw(self, shot: Shot, *extras: Block | None) -> Block:
        if shot.scene.open_deck is None:
            return column()
        return for_a_package(super().draw(shot, *extras)) or column()

    def _name_tag(self, session: DeckSession) -> Block | None:
        return text(f"**{plain(session.sheet.student)}**")

    def _last_stop(self, session: DeckSession) -> Stop:
        label = HAND_IN if session.deck.is_for_marks else "My results"
        return Stop(label, "Your answers to all the questions.", has_board=False)

    def _last_page(self, session: DeckSession, results: list[str]) -> Block:
        table = handing_in.results_table(session, results)
        parts: list[Block | None]
        if not session.deck.is_for_marks:
            title = heading(f"Practice: {handing_in.tally(session, results, handing_in.RIGHT)} right")
            parts = [title, text("There is nothing to hand in."), table, handing_in.starting_over(session)]
        elif session.sheet.is_handed_in:
            # A platform need not keep the answers of an attempt that it has scored.
            parts = [heading("Your answers are final"), text(FINAL), table if session.sheet.answers else None]
        else:
            title = heading(f"{handing_in.tally(session, results, handing_in.ANSWERED)} answered")
            help = "Then nothing can be changed."
            submit = button("Submit", handing_in.FINISH, icon="check", help=help, style="primary")
            parts = [title, text(BEFORE_SUBMITTING), handing_in.finishing(session, results, submit), table]
        return column(*parts, style="handing-in", grow=1)


def for_a_package(block: Block | None) -> Block | None:
    """Nothing in it leads away, or says that an answer is saved, which only the host knows."""
    if block is None or _leads_away(block):
        return None
    changes: Any = {}
    if block["type"] == "group":
        changes = {"children": [for_a_package(child) for child in block["children"]]}
    elif block["type"] == "fold":
        changes = {"head": for_a_package(block["head"]), "body": for_a_package(block["body"]) or column()}
    elif block["type"] == "prose":
        changes = {"nodes": [_without_links(node) for node in block["nodes"]]}
    elif block["type"] == "text" and block["text"] == for_marks.SAVED:
        changes = {"text": CHANGEABLE}
    return block | changes


def _leads_away(block: Block) -> bool:
    if block["type"] == "button":
        return block.get("dialog", OWN_DIALOG) != OWN_DIALOG or "route" in block or "saves" in block
    return block["type"] in LEADING_AWAY


def _without_links(node: Node) -> Node:
    """A link in the teacher's words becomes text, with its address."""
    if isinstance(node, str) or "children" not in node:
        return node
    children = [_without_links(child) for child in node["children"]]
    if "href" not in node:
        return node | {"children": children}
    if children != [node["href"]]:
        children.append(f" ({node['href']})")
    return {"tag": "span", "children": children}

"""A dialog of the site. It is made of the stage's blocks, and a few more that static/hosts/site/parts.js draws."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from linclass_app.engine.workspace import Workspace
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice
from linclass_app.stage.block import BlockType, Common
from linclass_app.stage.blocks import Block, column, control, menu, text
from linclass_app.stage.markup import plain
from linclass_app.stage.page import Page
from linclass_app.stage.parts import OTHER
from linclass_app.stage.vantage import Vantage


class Refusal(Common):
    text: str


class Code(Common):
    name: str
    text: str
    isOneLine: bool
    copies: bool


class Saver(Common):
    name: str
    data: str
    file: str
    mime: str
    help: str


class Paste(Common):
    name: str
    what: str
    example: str
    value: str


class QrCode(Common):
    picture: str


class Pictures(Common):
    subject: str


REFUSAL = BlockType[Refusal]("refusal", on_phones=False, in_figures=False, part=OTHER)
CODE = BlockType[Code]("code", on_phones=False, in_figures=False, part=OTHER)
SAVER = BlockType[Saver]("saver", on_phones=False, in_figures=False, part=OTHER)
PASTE = BlockType[Paste]("paste", on_phones=False, in_figures=False, part=OTHER)
QR_CODE = BlockType[QrCode]("qr", on_phones=False, in_figures=False, part=OTHER)
PICTURES = BlockType[Pictures]("pictures", on_phones=False, in_figures=False, part=OTHER)


@dataclass(frozen=True)
class Situation:
    """How things stood when a dialog was opened."""

    workspace: Workspace
    page: Page
    scene: Scene
    site: str  # its address, ending in a slash
    vantage: Vantage
    memory: dict[str, Any]  # outlasts the dialog
    language: str  # the browser's

    def address_of(self, page: Page) -> str:
        """Each route is a folder, and some hosts lose the query in redirecting to one."""
        return f"{self.site}{page.route}/" if page.route else self.site


class Dialog:
    """This one only remembers what is chosen in it."""

    is_done = False

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.chosen: dict[str, Any] = {}

    def act(self, name: str, value: Any) -> None:
        self.chosen[name] = value

    def draw(self) -> Block:
        raise NotImplementedError


def choice(name: str, label: str, options: Mapping[Any, str], value: Any, help: str = "", *, as_menu: bool) -> Block:
    setting = Choice(name, label, help, value, {key: plain(title) for key, title in options.items()})
    return menu(setting, value) if as_menu else control(setting, value)


def said(*sentences: str, style: str = "") -> Block | None:
    """Sentences that are shown exactly as they are."""
    lines = (text(plain(each)) for each in sentences)
    return column(*lines, style=f"said {style}") if sentences else None


def note(*sentences: str) -> Block | None:
    return said(*filter(None, sentences), style="note")


def refusal(sentence: str) -> Block:
    return REFUSAL.make({"text": sentence})


def code(name: str, words: str, *, is_one_line: bool = False, copies: bool = True) -> Block:
    """Text with a button that copies it."""
    return CODE.make({"name": name, "text": words, "isOneLine": is_one_line, "copies": copies})


def saver(label: str, data: bytes, file: str, mime: str, help: str) -> Block:
    return SAVER.make({"name": label, "data": b64encode(data).decode(), "file": file, "mime": mime, "help": help})

"""The blocks that only dialogs have, which static/js/dialogs/parts.js draws, and short ways to write others."""

import io
import keyword
import tokenize
from base64 import b64encode
from collections.abc import Mapping
from itertools import accumulate
from typing import Any, Literal

from linclass_app.dialogs.offers import File
from linclass_app.files.pacing import paced
from linclass_app.settings import Choice
from linclass_app.stage.block import BlockType, Common
from linclass_app.stage.blocks import Block, column, control, menu, text
from linclass_app.stage.markup import plain
from linclass_app.stage.parts import OTHER

_TOKEN_STYLES = {tokenize.COMMENT: "comment", tokenize.STRING: "string", tokenize.NUMBER: "number"}


class Refusal(Common):
    text: str


class Code(Common):
    name: str
    runs: list[tuple[str, str]]
    style: Literal["", "one-line", "numbered"]
    copies: bool


class QrCode(Common):
    picture: str


class Saver(Common):
    name: str
    help: str
    data: str | None  # None until a large file is asked for
    file: str
    mime: str


class Pictures(Common):
    subject: str


class FileOrPaste(Common):
    name: str
    what: str
    help: str
    example: str


class FirstRows(Common):
    table: Block


REFUSAL = BlockType[Refusal]("refusal", on_phones=False, in_figures=False, part=OTHER)
CODE = BlockType[Code]("code", on_phones=False, in_figures=False, part=OTHER)
QR_CODE = BlockType[QrCode]("qr", on_phones=False, in_figures=False, part=OTHER)
SAVER = BlockType[Saver]("saver", on_phones=False, in_figures=False, part=OTHER)
PICTURES = BlockType[Pictures]("pictures", on_phones=False, in_figures=False, part=OTHER)
FILE_OR_PASTE = BlockType[FileOrPaste]("file_or_paste", on_phones=False, in_figures=False, part=OTHER)
FIRST_ROWS = BlockType[FirstRows]("first_rows", on_phones=False, in_figures=False, part=OTHER)


def choice(name: str, label: str, options: Mapping[Any, str], value: Any, help: str = "", *, as_menu: bool) -> Block:
    """Its options are shown exactly as they are."""
    setting = Choice(name, label, help, value, {key: plain(title) for key, title in options.items()})
    return menu(setting, value) if as_menu else control(setting, value)


def said(*sentences: str, style: str = "") -> Block | None:
    """Sentences that are shown exactly as they are."""
    return column(*(text(plain(each)) for each in sentences), style=f"said {style}") if sentences else None


def note(*sentences: str) -> Block | None:
    return said(*filter(None, sentences), style="note")


def refusal(sentence: str) -> Block:
    return REFUSAL.make({"text": sentence})


def line_to_copy(name: str, line: str) -> Block:
    return CODE.make({"name": name, "runs": [(line, "")], "style": "one-line", "copies": True})


def python(name: str, source: str, *, copies: bool = True, is_numbered: bool = False) -> Block:
    return CODE.make(
        {"name": name, "runs": _coloured(source.strip()), "style": "numbered" if is_numbered else "", "copies": copies}
    )


def _coloured(source: str) -> list[tuple[str, str]]:
    """The whole text in runs, each with its style."""
    line_starts = [0, *accumulate(map(len, io.StringIO(source)))]
    runs, done = [], 0
    for token in paced(tokenize.generate_tokens(io.StringIO(source).readline)):
        style = "keyword" if keyword.iskeyword(token.string) else _TOKEN_STYLES.get(token.type)
        if style:
            start = line_starts[token.start[0] - 1] + token.start[1]
            runs += [(source[done:start], ""), (token.string, style)]
            done = start + len(token.string)
    return [*runs, (source[done:], "")]


def qr_picture(address: str) -> Block:
    return QR_CODE.make({"picture": address})


def saver(file: File, wanted: str = "") -> Block:
    """`wanted` is the dialog's `wanted_file`."""
    data = None
    if isinstance(file.data, bytes):
        data = b64encode(file.data).decode()
    elif wanted == file.name:
        data = b64encode(file.data()).decode()
    return SAVER.make({"name": file.label, "help": file.help, "data": data, "file": file.name, "mime": file.mime})


def picture_buttons(subject: str) -> Block:
    """`subject` names the classifier, where the stage does not."""
    return PICTURES.make({"subject": subject})


def file_or_paste(name: str, what: str, help: str, example: str = "") -> Block:
    """Its value describes the file or the pasted text, whose contents `HeldFiles` then gives."""
    return FILE_OR_PASTE.make({"name": name, "what": what, "help": help, "example": example})


def first_rows(table: Block) -> Block:
    """A table that may be wider than the dialog, and that the keyboard can scroll."""
    return FIRST_ROWS.make({"table": table})

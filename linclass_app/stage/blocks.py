"""The building blocks of a picture. Each is plain data, drawn by its namesake in static/js/blocks."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal

from linclass_app.settings import Choice, Flag, Ladder, Matrix, Name, Prose, Quantity, Setting, Ticks, Values
from linclass_app.stage.markup import figure

Block = dict[str, Any]
Cell = str | Block
# Options that together have more letters than this do not fit side by side among a page's controls.
ROOM_FOR_OPTIONS = 28


def _group(layout: str, children: Iterable[Block | None], style: str, grow: float | None) -> Block:
    # An absent child keeps its place, so that those after it are updated and not rebuilt.
    return {"type": "group", "layout": layout, "children": list(children), "style": style, "grow": grow}


def row(*children: Block | None, style: str = "", grow: float | None = None) -> Block:
    """Side by side, and stacked on a phone. `style` names CSS classes; "secondary" hides it on a projector."""
    return _group("row", children, style, grow)


def column(*children: Block | None, style: str = "", grow: float | None = None) -> Block:
    return _group("column", children, style, grow)


def grid(*children: Block | None, columns: int, grow: float = 1) -> Block:
    return {**_group("grid", children, "", grow), "columns": columns}


def panel(*children: Block | None, style: str = "") -> Block:
    """The column of words and figures beside a board."""
    return _group("panel", children, style, None)


def fold(label: str, *children: Block | None, beside: Block | None = None, plot: str = "") -> Block:
    """Blocks that wait behind a button. Given a block to stand `beside`, the button shrinks to an icon.

    On a phone, opening it brings the `plot` that it adjusts into view.
    """
    head = row(beside, style="inline")
    return {"type": "fold", "name": label, "plot": plot, "head": head, "body": column(*children)}


def link(route: str, *children: Block | None, svg: str = "") -> Block:
    """A card that leads to another page, with a drawing."""
    return {"type": "link", "name": route, "svg": svg, "body": column(*children)}


def part(label: str, block: Block) -> Block:
    """A block that a step of a deck shows or hides whole, under this label. With no label, no step shows it."""
    return block | {"part": label}


def heading(words: str, level: int = 2, *, help: str = "") -> Block:
    return {"type": "text", "tag": f"h{level}", "text": words, "style": "heading", "help": help}


def text(words: str, style: Literal["", "muted", "good", "warning", "hint", "takeaway", "task"] = "") -> Block:
    """A paragraph in the markup of markup.py."""
    return {"type": "text", "tag": "p", "text": words, "style": style}


def instruction(words: str, style: Literal["task", "hint"] = "task") -> Block:
    """Text that tells the reader to do something on this page. It is left out wherever they cannot."""
    return text(words, style) | {"role": "instruction"}


def formula(*lines: str) -> Block:
    """Lines of TeX."""
    return {"type": "formula", "lines": list(lines)}


def stats(figures: Mapping[str, str]) -> Block:
    """A few large figures, each under its label."""
    return {"type": "stats", "figures": list(figures.items())}


def table(head: Sequence[Cell], rows: Iterable[Sequence[Cell]], caption: str = "", style: str = "") -> Block:
    """A table whose rows each start with their heading."""
    return {"type": "table", "head": list(head), "rows": [list(r) for r in rows], "caption": caption, "style": style}


def copyable(caption: str, head: Sequence[str], rows: Iterable[Sequence[str | float]]) -> Block:
    """A table of plain words and numbers, shown and copied with every digit, as CSV, Markdown or LaTeX."""
    return {"type": "copyable", "name": caption, "head": list(head), "rows": [list(each) for each in rows]}


def cell(
    words: str,
    tint: tuple[str, float] | None = None,
    hint: str = "",
    action: tuple[str, Any] | None = None,
    chosen: bool = False,
) -> Block:
    """A table cell with a colour and strength, a tooltip, or a (name, value) that a click sends."""
    return {"text": words, "tint": tint, "hint": hint, "action": action, "chosen": chosen}


def edit_button(
    label: str,
    edit: Block | None,
    *,
    help: str = "",
    icon: str = "",
    svg: str = "",
    keys: Sequence[str] = (),
    chosen: bool | None = None,
    disabled: bool = False,
    style: str = "",
) -> Block:
    """A button that sends any edit. `keys` press it too; hosts/icons.py lists icons, and `svg` is a drawing."""
    looks = {"label": label, "help": help, "icon": icon, "svg": svg, "style": style}
    return {"type": "button", "edit": edit, "keys": list(keys), "chosen": chosen, "disabled": disabled, **looks}


def button(label: str, name: str, value: Any = None, **looks: Any) -> Block:
    """A button that sends (name, value) to the page's `act`. It takes the looks of `edit_button`."""
    return edit_button(label, {"kind": "act", "name": name, "value": value}, **looks)


def dialog_button(label: str, dialog: str, **looks: Any) -> Block:
    """A button that opens a dialog, the stage's or the host's. Where there is no such dialog it is left out."""
    return {**edit_button(label, None, style="quiet", **looks), "dialog": dialog}


def control(setting: Setting, value: Any) -> Block:
    """A live control: while it moves, it sends (setting.key, value) to the page's `act`, or else sets that knob."""
    common = {"name": setting.key, "label": setting.label, "help": setting.help, "value": value}
    match setting:
        case Flag():
            return {"type": "switch", **common}
        case Choice():
            return {"type": "choice", "options": list(setting.options.items()), **common}
        case Ticks():
            return {"type": "ticks", "options": list(setting.options.items()), **common}
        case Name():
            return {"type": "name", **common}
        case Prose():
            return {"type": "writing", "lines": setting.lines, **common}
        case Matrix():
            return {"type": "matrix", "rows": setting.rows, "columns": setting.columns, **common}
        case Quantity():
            return {"type": "slider", **_scale(setting), **common}
    raise TypeError(f"{type(setting).__name__} has no control")


def menu(setting: Choice, value: Any, *, labelled: bool = True) -> Block:
    """A choice among more options than fit side by side."""
    return {**control(setting, value), "type": "menu", "labelled": labelled}


@lru_cache(maxsize=256)
def _scale(setting: Quantity) -> Block:
    """A slider's notches, and the range in which a number may be typed. A `smooth` one also stops between notches."""
    named = list(setting.named.items()) if isinstance(setting, Ladder) else []
    numbers = [(stop, figure(stop, 6)) for stop in setting.notches]
    return {
        "stops": [*numbers, *named] if isinstance(setting, Ladder) and setting.named_last else [*named, *numbers],
        "range": setting.limits,
        "whole": setting.is_whole,
        "smooth": isinstance(setting, Ladder) and not setting.is_whole,
    }


def settings_controls(settings: Iterable[Setting | None], values: Values, prefix: str) -> Block:
    """A control for each setting that has an effect, sending its value under the name `prefix.key`."""

    def shown(setting: Setting) -> Block:
        crowded = isinstance(setting, Choice) and sum(map(len, setting.options.values())) > ROOM_FOR_OPTIONS
        block = control(setting, values[setting.key])
        return block | {"name": f"{prefix}.{setting.key}"} | ({"type": "menu", "labelled": True} if crowded else {})

    return column(*(shown(each) if each and each.applies(values) else None for each in settings), style="settings")


def toolbar(*, compact: bool = False) -> Block:
    """The classes, the drawing tools, undo and redo. `compact` shows the tools as icons."""
    return {"type": "toolbar", "compact": compact}


def chart(
    name: str, traces: list[Block] | None, description: str, *, grow: float = 1, click: str = "", **layout: Any
) -> Block:
    """A Plotly figure. It is redrawn once the visitor pauses, and `traces=None` leaves it as it is.

    Colours may be given as "@0" (a class), "@ink", "@muted", "@accent" or "@series0"; they follow the theme.
    Given `click`, a click sends (click, the nearest point's `customdata`) to the page's `act`.
    """
    figure = {"traces": traces, "layout": layout, "click": click}
    return {"type": "chart", "name": name, "description": description, "grow": grow, **figure}


def save_button(label: str, file: str, contents: str | None, help: str, style: str = "") -> Block:
    """A button that saves text as a file, or is disabled while there is none."""
    return {
        **edit_button(label, None, icon="download", help=help, style=style, disabled=contents is None),
        "saves": [file, contents],
    }


def progress(label: str, done: int, total: int) -> Block:
    return {"type": "progress", "label": label, "done": done, "total": total}


def download(label: str, file: str, head: Sequence[str], parts: Iterable[Sequence[Any]] | None, help: str) -> Block:
    """A button that saves a CSV file, or is disabled while there are no `parts`.

    A part has a value for each column: an array, in which NaN is an empty cell, or one value for all its rows.
    """
    table = {"head": list(head), "parts": None if parts is None else [list(part) for part in parts]}
    return {"type": "download", "name": label, "file": file, "help": help, **table}

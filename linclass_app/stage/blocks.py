"""Short ways to make the usual blocks of a picture. block_types.py declares their types."""

from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal

from linclass_app.limits import MAX_TYPED_COLUMNS
from linclass_app.settings import Choice, Flag, Ladder, Matrix, Name, Prose, Quantity, Setting, Ticks, Values
from linclass_app.stage import block_types as types
from linclass_app.stage.block import Block, Spec
from linclass_app.stage.markup import figure
from linclass_app.stage.parts import Part

Cell = str | Spec
# Options that together have more letters than this do not fit side by side among a page's controls.
ROOM_FOR_OPTIONS = 28


def _group(
    layout: Literal["row", "column", "panel"], children: Iterable[Block | None], style: str, grow: float | None
) -> Block:
    # An absent child keeps its place, so that those after it are updated and not rebuilt.
    return types.GROUP.make({"layout": layout, "children": list(children), "style": style, "grow": grow})


def row(*children: Block | None, style: str = "", grow: float | None = None) -> Block:
    """Side by side, and stacked on a phone. `style` names CSS classes; "secondary" hides it on a projector."""
    return _group("row", children, style, grow)


def column(*children: Block | None, style: str = "", grow: float | None = None) -> Block:
    return _group("column", children, style, grow)


def grid(*children: Block | None, columns: int, grow: float = 1) -> Block:
    return types.GROUP.make(
        {"layout": "grid", "children": list(children), "style": "", "grow": grow, "columns": columns}
    )


def panel(*children: Block | None, style: str = "") -> Block:
    """The column of words and figures beside a board."""
    return _group("panel", children, style, None)


def fold(
    label: str,
    *children: Block | None,
    beside: Block | None = None,
    plot: str = "",
    remembered: bool = False,
    in_use: bool = False,
) -> Block:
    """Blocks that wait behind a button. Given a block to stand `beside`, the button shrinks to an icon.

    On a phone, opening it brings the `plot` that it adjusts into view. A `remembered` one stays open for a visitor
    who has opened it. One that is `in_use`, such as by a setting that has been changed, opens by itself.
    """
    head = row(beside, style="inline")
    return types.FOLD.make(
        {
            "name": label,
            "plot": plot,
            "remembered": remembered,
            "inUse": in_use,
            "head": head,
            "body": column(*children),
        }
    )


def link(route: str, *children: Block | None, svg: str = "") -> Block:
    """A card that leads to another page, with a drawing."""
    return types.LINK.make({"name": route, "svg": svg, "body": column(*children)})


def part(which: Part, block: Block) -> Block:
    """A block that a step of a deck shows or hides whole, as this part."""
    return block | {"part": which.id}


def heading(words: str, level: int = 2, *, help: str = "") -> Block:
    return types.TEXT.make({"tag": f"h{level}", "text": words, "style": "heading", "help": help})


def text(words: str, style: Literal["", "muted", "good", "warning", "hint", "takeaway", "task"] = "") -> Block:
    """A paragraph in the markup of markup.py."""
    return types.TEXT.make({"tag": "p", "text": words, "style": style})


def instruction(words: str, style: Literal["task", "hint"] = "task") -> Block:
    """Text that tells the reader to do something on this page. It is left out wherever they cannot."""
    return text(words, style) | {"role": "instruction"}


def formula(*lines: str) -> Block:
    """Lines of TeX."""
    return types.FORMULA.make({"lines": list(lines)})


def stats(figures: Mapping[str, str]) -> Block:
    """A few large figures, each under its label."""
    return types.STATS.make({"figures": list(figures.items())})


def table(head: Sequence[Cell], rows: Iterable[Sequence[Cell]], caption: str = "", style: str = "") -> Block:
    """A table whose rows each start with their heading."""
    return types.TABLE.make({"head": list(head), "rows": [list(r) for r in rows], "caption": caption, "style": style})


def copyable(caption: str, head: Sequence[str], rows: Iterable[Sequence[str | float]]) -> Block:
    """A table of plain words and numbers, shown and copied with every digit, as CSV, Markdown or LaTeX."""
    return types.COPYABLE.make({"name": caption, "head": list(head), "rows": [list(each) for each in rows]})


def cell(
    words: str,
    tint: tuple[str, float] | None = None,
    hint: str = "",
    action: tuple[str, Any] | None = None,
    chosen: bool = False,
    bar: tuple[int | str, float] | None = None,
) -> Spec:
    """A table cell with a colour and strength, a tooltip, or a (name, value) that a click sends.

    A `bar` is a colour of the palette and a length from −1 to 1, which runs from the middle of the cell.
    """
    return {"text": words, "tint": tint, "hint": hint, "action": action, "chosen": chosen, "bar": bar}


def edit_button(
    label: str,
    edit: Spec | None,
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
    return types.BUTTON.make(
        {
            "label": label,
            "edit": edit,
            "help": help,
            "icon": icon,
            "svg": svg,
            "keys": list(keys),
            "chosen": chosen,
            "disabled": disabled,
            "style": style,
        }
    )


def button(label: str, name: str, value: Any = None, **options: Any) -> Block:
    """A button that sends (name, value) to the page's `act`. It takes the looks of `edit_button`."""
    return edit_button(label, {"kind": "act", "name": name, "value": value}, **options)


def dialog_button(label: str, dialog: str, **options: Any) -> Block:
    """A button that opens a dialog, the stage's or the host's. Where there is no such dialog it is left out."""
    return edit_button(label, None, style="quiet", **options) | {"dialog": dialog}


def control(setting: Setting, value: Any, *, name: str = "") -> Block:
    """A live control: while it moves, it sends (name, value) to the page's `act`, or else sets that knob.

    The name is the setting's key unless another is given.
    """
    common: types.Control = {"name": name or setting.key, "label": setting.label, "help": setting.help, "value": value}
    match setting:
        case Flag():
            return types.SWITCH.make(common)
        case Choice():
            return types.CHOICE.make({**common, "options": list(setting.options.items())})
        case Ticks():
            return types.TICKS.make({**common, "options": list(setting.options.items())})
        case Name():
            return types.NAME.make(common)
        case Prose():
            return types.WRITING.make({**common, "lines": setting.lines})
        case Matrix() if len(setting.columns) > MAX_TYPED_COLUMNS:
            words = f"{len(setting.columns):,} numbers are too many to type. With fewer features, up to"
            return text(f"**{setting.label}:** {words} {MAX_TYPED_COLUMNS} have a box each.", "hint")
        case Matrix():
            return types.MATRIX.make({**common, "rows": setting.rows, "columns": setting.columns})
        case Quantity():
            return types.SLIDER.make({**common, **_scale(setting)})
    raise TypeError(f"{type(setting).__name__} has no control")


def menu(setting: Choice, value: Any, *, labelled: bool = True, name: str = "") -> Block:
    """A choice among more options than fit side by side."""
    return types.MENU.make(
        {
            "name": name or setting.key,
            "label": setting.label,
            "help": setting.help,
            "value": value,
            "options": list(setting.options.items()),
            "labelled": labelled,
        }
    )


@lru_cache(maxsize=256)
def _scale(setting: Quantity) -> types.Scale:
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
        name, value = f"{prefix}.{setting.key}", values[setting.key]
        if isinstance(setting, Choice) and sum(map(len, setting.options.values())) > ROOM_FOR_OPTIONS:
            return menu(setting, value, name=name)
        return control(setting, value, name=name)

    return column(*(shown(each) if each and each.applies(values) else None for each in settings), style="settings")


def toolbar(*, compact: bool = False, folds: bool = False) -> Block:
    """The classes, the drawing tools, undo and redo. `compact` shows the tools as icons.

    If it `folds`, the less usual tools wait behind “More tools”, and so does a button that follows it.
    """
    return types.TOOLBAR.make({"compact": compact, "folds": folds})


def chart(
    name: str, traces: list[Spec] | None, description: str, *, grow: float = 1, click: str = "", **layout: Any
) -> Block:
    """A Plotly figure. It is redrawn once the visitor pauses, and `traces=None` leaves it as it is.

    Colours may be given as "@0" (a class), "@ink", "@muted", "@accent" or "@series0"; they follow the theme.
    Given `click`, a click sends (click, the nearest point's `customdata`) to the page's `act`.
    """
    return types.CHART.make(
        {"name": name, "description": description, "grow": grow, "traces": traces, "layout": layout, "click": click}
    )


def save_button(label: str, file: str, contents: str | bytes | None, help: str, style: str = "") -> Block:
    """A button that saves a file, or is disabled while there is none."""
    saver = edit_button(label, None, icon="download", help=help, style=style, disabled=contents is None)
    if isinstance(contents, bytes):
        return saver | {"saves": [file, b64encode(contents).decode(), "base64"]}
    return saver | {"saves": [file, contents]}


def progress(label: str, done: int, total: int) -> Block:
    return types.PROGRESS.make({"label": label, "done": done, "total": total})


def download(label: str, file: str, head: Sequence[str], parts: Iterable[Sequence[Any]] | None, help: str) -> Block:
    """A button that saves a CSV file, or is disabled while there are no `parts`.

    A part has a value for each column: an array, in which NaN is an empty cell, or one value for all its rows.
    """
    listed = None if parts is None else [list(part) for part in parts]
    return types.DOWNLOAD.make({"name": label, "file": file, "help": help, "head": list(head), "parts": listed})

"""The stage's icons: Lucide's drawings, under the Material names by which lessons and Streamlit ask for them."""

from pathlib import Path
from urllib.parse import quote
from zipfile import ZipFile

# A button that asks for any other name shows its label alone.
DRAWINGS = {
    "add": "plus",
    "ads_click": "mouse-pointer-click",
    "arrow_back": "arrow-left",
    "arrow_downward": "arrow-down",
    "arrow_forward": "arrow-right",
    "arrow_upward": "arrow-up",
    "brush": "brush",
    "call_made": "arrow-up-right",
    "casino": "dice-5",
    "check": "check",
    "chevron_left": "chevron-left",
    "chevron_right": "chevron-right",
    "close": "x",
    "close_fullscreen": "minimize-2",
    "code": "code",
    "content_copy": "copy",
    "contrast": "contrast",
    "delete": "trash-2",
    "download": "download",
    "edit": "pencil",
    "expand_less": "chevron-up",
    "expand_more": "chevron-down",
    "fact_check": "list-checks",
    "fit_screen": "scan",
    "folder_open": "folder-open",
    "format_color_fill": "paint-bucket",
    "groups": "users",
    "help": "circle-question-mark",
    "info": "info",
    "ink_eraser": "eraser",
    "keyboard_double_arrow_left": "chevrons-left",
    "keyboard_double_arrow_right": "chevrons-right",
    "lightbulb": "lightbulb",
    "menu": "menu",
    "open_in_new": "external-link",
    "pause": "pause",
    "play_arrow": "play",
    "present_to_all": "presentation",
    "print": "printer",
    "redo": "redo-2",
    "refresh": "rotate-cw",
    "remove": "minus",
    "replay": "rotate-ccw",
    "restart_alt": "refresh-ccw",
    "scatter_plot": "bubbles",
    "share": "share-2",
    "shuffle": "shuffle",
    "swap_horiz": "arrow-left-right",
    "table": "table",
    "tune": "sliders-horizontal",
    "undo": "undo-2",
    "upload": "upload",
    "visibility": "eye",
}
FILLED = {"play_arrow"}


def stylesheet(lucide_zip: Path) -> str:
    """Return one sheet with every icon, which costs a page one small request."""
    with ZipFile(lucide_zip) as archive:
        return "".join(_rule(name, archive.read(f"{drawing}.svg").decode()) for name, drawing in DRAWINGS.items())


def _rule(name: str, svg: str) -> str:
    if name in FILLED:
        svg = svg.replace('fill="none"', 'fill="currentColor"')
    address = "data:image/svg+xml," + quote(" ".join(svg.split()).replace('"', "'"), safe=" '/:=<>")
    return f'.lc-icon[data-icon="{name}"]{{--lc-icon:url("{address}");--lc-icon-display:block}}\n'

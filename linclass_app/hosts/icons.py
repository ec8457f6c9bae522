"""The stage's icons, as lines on a grid of 24 by 24. Streamlit knows the same symbols by the same names."""

from urllib.parse import quote


def _circle(x: float, y: float, radius: float) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:g} {y}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0"


def _dots(*places: tuple[float, float]) -> str:
    return "".join(_circle(x, y, 0.3) for x, y in places)


_RING = _circle(12, 12, 9.5)
_SQUARE = "M3.5 3.5h17v17h-17z"
_TRAY = "M3.5 15.5v5h17v-5"

# SVG paths. A button that asks for any other name shows its label alone.
DRAWINGS = {
    "add": "M12 4.5v15M4.5 12h15",
    "ads_click": "M10 10l11 4-5 2-2 5zM8 2.5v3M2.5 8h3M3.5 3.5l2 2",
    "arrow_back": "M20 12H4M10.5 5.5L4 12l6.5 6.5",
    "arrow_downward": "M12 4v16M5.5 13.5L12 20l6.5-6.5",
    "arrow_forward": "M4 12h16M13.5 5.5L20 12l-6.5 6.5",
    "arrow_upward": "M12 20V4M5.5 10.5L12 4l6.5 6.5",
    "brush": "M21 3l-11 8 3 3zM9 14c-5-1-3 5-6.5 6.5C8 22 11 19 9 14z",
    "call_made": "M6 18L18 6M9 6h9v9",
    "casino": _SQUARE + _dots((8, 8), (16, 8), (12, 12), (8, 16), (16, 16)),
    "check": "M4 12.5l5.5 5.5L20 6.5",
    "chevron_left": "M15 5.5L8.5 12l6.5 6.5",
    "chevron_right": "M9 5.5l6.5 6.5L9 18.5",
    "close": "M5.5 5.5l13 13M18.5 5.5l-13 13",
    "close_fullscreen": "M20.5 3.5L14 10M14 4.5V10h5.5M3.5 20.5L10 14M4.5 14H10v5.5",
    "code": "M8 6.5L2.5 12 8 17.5M16 6.5l5.5 5.5-5.5 5.5",
    "content_copy": "M8.5 8.5h12v12h-12zM3.5 15.5v-12h12",
    "contrast": _RING + "M12 2.5v19M12 8h8.5M12 12h9.5M12 16h8.5",
    "delete": "M3.5 6.5h17M9 6.5V3h6v3.5M5.5 6.5l1 14.5h11l1-14.5M10 11v5.5M14 11v5.5",
    "download": _TRAY + "M12 3v12M7.5 10.5L12 15l4.5-4.5",
    "edit": "M3.5 20.5l1-5.5L16.5 3 21 7.5l-12 12zM14 5.5l4.5 4.5",
    "expand_more": "M5.5 9l6.5 6.5L18.5 9",
    "fact_check": "M3 7l2.5 2.5L10 4.5M3 17l2.5 2.5L10 14.5M14 7h7M14 17h7",
    "fit_screen": "M3.5 8.5v-5h5M15.5 3.5h5v5M20.5 15.5v5h-5M8.5 20.5h-5v-5",
    "folder_open": "M2.5 19.5v-15h6l2 2.5h8.5v4M2.5 19.5L6 11h16l-3.5 8.5z",
    "format_color_fill": "M6.5 2l11 11-7.5 7.5L2.5 13 10 5.5M2.5 13h15M20.5 17l-1.5 3a1.7 1.7 0 1 0 3 0z",
    "groups": _circle(9, 7.5, 3.5) + "M2.5 20.5a6.5 6 0 0 1 13 0M16 4.5a3.3 3.3 0 0 1 0 6M18 15a6 6 0 0 1 3.5 5.5",
    "help": _RING + "M9 9.5a3 3 0 1 1 4.5 2.5L12 13.5" + _dots((12, 17)),
    "info": _RING + "M12 11.5V17" + _dots((12, 7.5)),
    "ink_eraser": "M21 20.5H7L2.5 16 14.5 4l7 7-9.5 9.5M7.5 11l7 7",
    "keyboard_double_arrow_left": "M11 6.5L5.5 12l5.5 5.5M18.5 6.5L13 12l5.5 5.5",
    "keyboard_double_arrow_right": "M13 6.5l5.5 5.5-5.5 5.5M5.5 6.5L11 12l-5.5 5.5",
    "lightbulb": "M9 17.5V15a6.5 6.5 0 1 1 6 0v2.5zM10 21.5h4",
    "menu": "M3.5 6h17M3.5 12h17M3.5 18h17",
    "open_in_new": "M10 5H3.5v15.5H19V14M11 13l10-10M14.5 3H21v6.5",
    "pause": "M6 4.5h3v15H6zM15 4.5h3v15h-3z",
    "person": _circle(12, 7.5, 3.5) + "M5 20.5a7 6 0 0 1 14 0",
    "play_arrow": "M6.5 4L20 12 6.5 20z",
    "present_to_all": "M3 3.5h18v12.5H3zM12 16v2M7.5 21.5L12 18l4.5 3.5",
    "print": "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13.5h10V21H7z",
    "redo": "M15.5 4l5 5-5 5M20.5 9H9a5.5 5.5 0 0 0 0 11h5",
    "refresh": "M20 15A8.5 8.5 0 1 1 20 9M20.5 3.5V9H15",
    "remove": "M4.5 12h15",
    "replay": "M4 15A8.5 8.5 0 1 0 4 9M3.5 3.5V9H9",
    "restart_alt": "M4 9a8.5 8.5 0 0 1 16.3 1.5M3.5 3.5V9H9M20 15a8.5 8.5 0 0 1-16.3-1.5M20.5 20.5V15H15",
    "scatter_plot": _circle(6.5, 15, 3) + _circle(12, 6, 3) + _circle(17.5, 17, 3),
    "share": _circle(5.5, 12, 2.5) + _circle(18, 5.5, 2.5) + _circle(18, 18.5, 2.5) + "M8 10.5l7.5-3.7M8 13.5l7.5 3.7",
    "shuffle": "M3 20L20 4M14.5 4H20v5.5M3 4l6 5.5M14.5 14.5L20 20M20 14.5V20h-5.5",
    "swap_horiz": "M19.5 7.5H4M8 3.5l-4 4 4 4M4.5 16.5H20M16 12.5l4 4-4 4",
    "table": _SQUARE + "M3.5 9h17M3.5 15h17M10 3.5v17",
    "tune": "M3 5.5h12M19 5.5h2M15 3v5M3 12h2M9 12h12M9 9.5v5M3 18.5h9M16 18.5h5M12 16v5",
    "undo": "M8.5 4l-5 5 5 5M3.5 9H15a5.5 5.5 0 0 1 0 11h-5",
    "upload": _TRAY + "M12 15V3M7.5 7.5L12 3l4.5 4.5",
    "visibility": "M2 12q10-14 20 0-10 14-20 0z" + _circle(12, 12, 2.8),
}
FILLED = {"play_arrow", "pause"}
_PEN = "stroke='black' stroke-width='2' stroke-linecap='round' stroke-linejoin='round'"


def stylesheet() -> str:
    """Return one sheet with every icon, which costs a page one small request."""
    return "".join(_rule(name, path) for name, path in DRAWINGS.items())


def _rule(name: str, path: str) -> str:
    fill = "black" if name in FILLED else "none"
    shape = f"<path fill='{fill}' {_PEN} d='{path}'/>"
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' width='24' height='24' viewBox='0 0 24 24'>{shape}</svg>"
    address = "data:image/svg+xml," + quote(svg, safe=" '/:=<>")
    return f'.lc-icon[data-icon="{name}"]{{--lc-icon:url("{address}");--lc-icon-display:block}}\n'

"""All that the app takes from Streamlit beyond its documented API.

tests/browser/test_streamlit_internals.py checks each against the installed version. One more is in
static/hosts/streamlit/no-error-dialogs.js, and tests/browser/test_server_away.py checks that.
"""

import re
from functools import cache
from pathlib import Path

from streamlit import file_util, net_util

# The parts of Streamlit's page that static/hosts/streamlit restyles, measures or closes.
SELECTORS = {
    "app": '[data-testid="stApp"]',
    "content": '[data-testid="stMainBlockContainer"]',
    "header": '[data-testid="stHeader"]',
    "label": '[data-testid="stMarkdownContainer"]',
    "logo": '[data-testid="stHeaderLogo"]',
    # On a phone, the menu of pages is a sidebar.
    "menu": '[data-floating-ui-portal], [data-testid="stSidebar"]',
    "menu-opener": (
        '[data-testid="stTopNavSection"], [data-testid="stMainMenuButton"], '
        '[data-testid="stSidebarCollapseButton"] button'
    ),
    "running-sign": '[data-testid="stStatusWidget"]',
    "scroller": '[data-testid="stMain"]',
    "stack": '[data-testid="stVerticalBlock"]',
    "stale": "[data-stale]",
    "wrapper": '[data-testid="stLayoutWrapper"]',
}
# Where in the browser's local storage Streamlit keeps the chosen theme: apart for each path that it is loaded at.
THEME_KEY = "stActiveTheme-{path}-v2"
# Streamlit's page, and the folder of the files whose names hold a hash of their contents.
PAGE, HASHED_FOLDER = "index.html", "static/"


@cache
def frontend_files() -> dict[str, Path]:
    """Streamlit's own page, scripts, styles and fonts, by their addresses relative to the app."""
    folder = Path(file_util.get_static_dir())
    return {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}


def page_with(head: str, body: str) -> str:
    """Streamlit's page, with these at the ends of its head and its body.

    Its script is only fetched, by the link `#lc-streamlit`: most browsers take no import map once a module has started.
    """
    page = frontend_files()[PAGE].read_text(encoding="utf-8").replace('"modulepreload"', '"preload" as="script"')
    before, script, after = re.split(r'<script type="module" crossorigin src="(.+?)"></script>', page)
    link = f'<link id="lc-streamlit" rel="preload" as="script" crossorigin href="{script}">'
    return (before + after).replace("</head>", f"{head}{link}</head>").replace("</body>", f"{body}</body>")


def with_selectors(styles: str) -> str:
    """Write out each `:--name` in a style sheet."""
    return re.sub(r":--([a-z-]+)", lambda name: SELECTORS[name[1]], styles)


def never_look_up_addresses() -> None:
    """On a socket from an unknown Origin, Streamlit would ask outside hosts for this machine's addresses, to compare.

    No option turns that off. Without addresses it refuses the socket.
    """
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]

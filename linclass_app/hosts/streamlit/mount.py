"""Putting the stage on a Streamlit page."""

from functools import cache
from typing import Any

import streamlit as st

from linclass_app.hosts.server import assets
from linclass_app.hosts.streamlit.inspection import open_cross_check, open_source
from linclass_app.hosts.streamlit.internals import SELECTORS, THEME_KEY
from linclass_app.hosts.streamlit.session import projector_is_on, studio_route, ticket, workspace
from linclass_app.hosts.streamlit.share import SHARE, linked_cue, open_share
from linclass_app.hosts.streamlit.upload import open_upload
from linclass_app.stage import palette
from linclass_app.stage.page import Page
from linclass_app.stage.vantage import Vantage

# By the names that `dialog_button` gives.
DIALOGS = {"upload": open_upload, "source": open_source, "cross_check": open_cross_check}


@cache
def _component() -> Any:
    loader = (assets.STATIC / "hosts" / "streamlit" / "loader.js").read_text(encoding="utf-8")
    # Not isolated: the stage's styles are in the page's head, and Plotly does not work in a shadow root.
    return st.components.v2.component("linclass_stage", js=loader, isolate_styles=False)


def mount_stage(page: Page) -> None:
    def open_dialog() -> None:
        asked = st.session_state.stage.dialog
        if asked["name"] == SHARE:
            open_share(page, Vantage.read(asked["vantage"]))
        elif opener := DIALOGS.get(asked["name"]):
            opener(page.as_shown(workspace().scene_on(page)))

    st.session_state.runs = st.session_state.get("runs", 0) + 1
    data = {
        "assets": assets.address(""),
        "token": ticket().token,
        "page": page.route,
        "scene": page.scene,
        "cue": linked_cue(),
        # A new number on every run prompts the stage to ask for a picture, and so for whatever a dialog has posted.
        "run": st.session_state.runs,
        "dialogs": [*DIALOGS, SHARE],
        "decks": {"studio": studio_route(), "scenes": st.session_state.scenes},
        "selectors": SELECTORS,
        "themeChoice": {"key": THEME_KEY, "routes": list(st.session_state.scenes)},
        "projector": projector_is_on(),
        "palette": {"light": palette.LIGHT, "dark": palette.DARK},
    }
    _component()(key="stage", data=data, on_refresh_change=lambda: None, on_dialog_change=open_dialog)

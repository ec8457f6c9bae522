"""Putting the stage on a Streamlit page."""

from functools import cache
from typing import Any

import streamlit as st

from linclass_app.hosts.server import assets, bundle
from linclass_app.hosts.streamlit.session import projector_is_on, ticket
from linclass_app.stage.page import Page


@cache
def _component(loader: str) -> Any:
    # Not isolated: the stage's styles are in the page's head, and Plotly does not work in a shadow root.
    return st.components.v2.component("linclass_stage", js=loader, isolate_styles=False)


def mount_stage(page: Page) -> None:
    st.session_state.runs = st.session_state.get("runs", 0) + 1
    data = {
        "version": assets.version(),
        "token": ticket().token,
        "page": page.route,
        "scene": page.scene,
        **{what: st.session_state.get(what) for what in ("viewState", "refusal", "pressed")},
        # A new number on every run prompts the stage to ask for a picture, and so for whatever a link has posted.
        "run": st.session_state.runs,
        "projector": projector_is_on(),
    }
    _component(bundle.text("hosts/streamlit/loader.js"))(key="stage", data=data, on_refresh_change=lambda: None)

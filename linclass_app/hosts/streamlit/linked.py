"""Opening the link in a page's address."""

import streamlit as st

from linclass_app.checks import Refused
from linclass_app.hosts import links
from linclass_app.hosts.streamlit.session import fresh_parameter, tell_the_stage, workspace
from linclass_app.stage.page import Page


def follow_link(page: Page) -> None:
    stale = [name for name in links.PARAMETERS if fresh_parameter(name) is None]
    if len(stale) == len(links.PARAMETERS):
        return
    parameters = {name: value for name, value in st.query_params.items() if name not in stale}
    try:
        view_state = links.follow(workspace(), page, parameters, st.session_state.routes)
    except Refused as refusal:
        tell_the_stage("refusal", sentences=[str(refusal), links.reassurance(page)])
    else:
        if view_state:
            tell_the_stage("viewState", **view_state.document)

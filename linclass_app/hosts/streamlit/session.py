"""What belongs to this visitor's Streamlit session."""

from collections.abc import Collection
from secrets import token_hex
from typing import Any

import streamlit as st

from linclass_app.engine.workspace import Workspace
from linclass_app.hosts.server import tickets
from linclass_app.hosts.server.tickets import Ticket
from linclass_app.limits import MAX_SESSIONS
from linclass_app.stage.page import Page

FULL = f"This server is full: it takes {MAX_SESSIONS:,} open tabs. Your scenes are safe in this browser."


def has_begun() -> bool:
    return "ticket" in st.session_state


def begin_session(pages: Collection[Page]) -> None:
    if has_begun():
        return
    if tickets.count() >= MAX_SESSIONS:
        instead_of_stage().warning(FULL)
        st.button("Try again")
        st.stop()
    st.session_state.ticket = Ticket(Workspace(pages))
    st.session_state.routes = [page.route for page in pages]


def instead_of_stage() -> Any:
    """A place for a message, which the opening picture gives way to."""
    return st.container(key="instead_of_stage")


def ticket() -> Ticket:
    return st.session_state.ticket


def workspace() -> Workspace:
    return ticket().workspace


def projector_is_on() -> bool:
    return st.session_state.get("projector", False)


def tell_the_stage(what: str, **contents: object) -> None:
    """Every later run repeats it, so it has a key by which the stage heeds it once."""
    st.session_state[what] = {"key": token_hex(4), **contents}


def fresh_parameter(name: str) -> str | None:
    """Return a query parameter on the first run that sees it.

    Python only reads the address, because Streamlit adds a history entry for each write, and Back would land on it.
    static/hosts/streamlit/address.js does the writing.
    """
    value, before = st.query_params.get(name), st.session_state.get(f"parameter_{name}")
    st.session_state[f"parameter_{name}"] = value
    return None if value == before else value

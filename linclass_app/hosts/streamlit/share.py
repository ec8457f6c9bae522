"""The Share dialog, and opening links."""

from contextlib import nullcontext
from functools import partial
from secrets import token_hex
from typing import Any

import streamlit as st

from linclass_app.checks import Refused
from linclass_app.course.decks.desk import desk_of, is_of_decks
from linclass_app.fitting import NoFit
from linclass_app.hosts import links
from linclass_app.hosts.dialogs import offers as offered
from linclass_app.hosts.streamlit import offers
from linclass_app.hosts.streamlit.deck_share import open_deck_share
from linclass_app.hosts.streamlit.dialogs import Memory, fit_in_turn, in_turn, open_dialog, say
from linclass_app.hosts.streamlit.session import fresh_parameter, workspace
from linclass_app.methods.scikit_learn.equivalent import NoEquivalent
from linclass_app.panels.comparison import distinct_names
from linclass_app.scene.model import Scene
from linclass_app.sharing import link
from linclass_app.stage.page import Page
from linclass_app.stage.vantage import Vantage

SHARE = "share"


def follow_link(page: Page) -> None:
    stale = [name for name in links.PARAMETERS if fresh_parameter(name) is None]
    if len(stale) == len(links.PARAMETERS):
        return
    parameters = {name: value for name, value in st.query_params.items() if name not in stale}
    session = workspace(), page, parameters, st.session_state.scenes
    try:
        with in_turn() if is_of_decks(page) else nullcontext():  # a deck can take long to unpack
            vantage = links.follow(*session)
    except Refused as refusal:
        reasons = str(refusal), links.reassurance(page)
        open_dialog("The link was not opened", lambda _: say(*reasons), 500)
    else:
        if vantage:
            st.session_state.cue = {"key": token_hex(4), **vantage.document}


def linked_cue() -> dict[str, Any] | None:
    """The zoom and the step of the link that was last opened."""
    return st.session_state.get("cue")


def share_button(page: Page) -> None:
    st.button(
        "Share",
        key=f"{SHARE}_button",
        icon=":material/share:",
        type="tertiary",
        help="A link and QR code, files, pictures and a Python script.",
        on_click=partial(open_share, page, Vantage()),
    )


def open_share(page: Page, vantage: Vantage) -> None:
    # Under a sub-path, the Playground finds its files only from an address that ends in a slash.
    address = (st.context.url or "").rstrip("/") + ("" if page.route else "/")
    scene = workspace().scene(page.scene)
    if scene and (desk := desk_of(scene)):
        open_deck_share(desk, address)
    elif scene and not is_of_decks(page):
        open_dialog("Share", partial(_body, scene, vantage, address, page), 1000)
    else:
        # No board has been shown yet: the visitor's scene is still in their browser alone, or no deck is open.
        open_dialog("Share", lambda _: _address_only(address), 560)


def _address_only(address: str) -> None:
    offers.link(address, offered.HERE)
    offers.qr_code(address, "page", "address")


def _body(scene: Scene, vantage: Vantage, address: str, page: Page, memory: Memory) -> None:
    if "link" not in memory:
        memory["link"] = link.link_to(address, scene) + vantage.query
        memory["shown"] = page.as_shown(scene)
    url = memory["link"]
    left, right = st.columns(2, gap="medium")
    with left:
        offers.qr_code(url, "scene", "scene file")
        offers.room()
    with right, st.container(gap="xsmall"):
        if len(url) <= link.MAX_LINK_LENGTH:
            offers.link(url, offered.HERE)
        st.markdown("**Files**")
        with st.container(horizontal=True, gap="xsmall"):
            for file in offered.scene_files(page, scene, memory["shown"]):
                offers.download(file)
            offers.pictures(offered.subject_of(page, memory["shown"]))
        if reason := offered.why_no_script(page, scene):
            say(reason, kind="note")
        else:
            _script(memory["shown"], page.route, memory)


def _script(scene: Scene, route: str, memory: Memory) -> None:
    method = scene.method
    if route == "compare":
        names = distinct_names(scene.rivals, scene.points)
        method = scene.rivals[st.selectbox("**Python script** for", range(len(names)), 0, names.__getitem__)]
    else:
        st.markdown(f"**Python script** for {method.name}")
    if method not in memory:
        memory[method] = fit_in_turn(scene.points, method)
    fit = memory[method]
    if isinstance(fit, NoFit):
        say(f"{offered.NO_FIT} {fit.reason}", kind="note")
        return
    row = st.container(horizontal=True, gap="xsmall", vertical_alignment="center")
    library = row.segmented_control(
        "Library", offered.LIBRARIES, default=offered.usual_library(fit), required=True, label_visibility="collapsed"
    )
    script = offered.script(scene, fit, library)
    if isinstance(script, NoEquivalent):
        say(script.reason, kind="note")
        return
    file, opening = script
    with row:
        offers.download(file)
    st.code(opening, height=190)

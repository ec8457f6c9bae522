"""The Share dialog, and opening the links that it makes."""

from functools import partial
from secrets import token_hex
from typing import Any

import streamlit as st

from linclass_app.checks import Refused
from linclass_app.course.decks.desk import desk_of, is_of_decks
from linclass_app.files.export import write_points_csv
from linclass_app.fitting import NoFit
from linclass_app.hosts.streamlit import offers
from linclass_app.hosts.streamlit.deck_share import open_deck_share
from linclass_app.hosts.streamlit.dialogs import Memory, fit_in_turn, open_dialog, say
from linclass_app.hosts.streamlit.session import fresh_parameter, workspace
from linclass_app.methods.equivalent import NoEquivalent
from linclass_app.panels.comparison import distinct_names
from linclass_app.scene.model import Scene
from linclass_app.sharing import link
from linclass_app.sharing.models import in_scikit_learn, known_differences
from linclass_app.sharing.scene_file import write_scene
from linclass_app.sharing.script import FILE_NAME, with_core, write_script
from linclass_app.stage.page import MAIN, Page
from linclass_app.stage.vantage import Vantage

SHARE = "share"
HERE = "to this page, as it is now"
LIBRARIES = ("scikit-learn", "linclass_core")


def follow_link(page: Page) -> None:
    code = fresh_parameter(link.PARAMETER)
    if code is None or is_of_decks(page):
        return
    try:
        linked = link.decode(code)
        workspace().post(lambda _: linked, "From a link", page.scene)
        st.session_state.cue = {"key": token_hex(4), **Vantage.in_address(st.query_params).document}
    except Refused as refusal:
        reason = str(refusal)
        open_dialog("The link was not opened", lambda _: say(reason, "Your own scene is unchanged."), 500)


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
    offers.link(address, HERE)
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
            offers.link(url, HERE)
        # A lesson's file opens in the Playground, which knows nothing of the step that chose its classifier.
        _files(scene if page.scene == MAIN else memory["shown"], _subject(memory["shown"], page.route))
        if reason := page.why_no_script(scene):
            say(f"There is no script for what is shown. {reason}", kind="note")
        else:
            _script(memory["shown"], page.route, memory)


def _subject(shown: Scene, route: str) -> str:
    """Name the classifier for a picture of Training, which has no heading for it and may replay a stand-in."""
    return shown.method.name if route == "training" else ""


def _files(scene: Scene, subject: str) -> None:
    (X, labels, held_out, _), width = scene.points.columns, scene.points.width
    names = scene.class_names
    table = write_points_csv(X[:, :width], (names[k] for k in labels), scene.axis_names[:width], held_out, names)
    st.markdown("**Files**")
    with st.container(horizontal=True, gap="xsmall"):
        hint = "Points and settings. Open it with “Your own”, beside Data."
        offers.download("Scene file", write_scene(scene), "linclass-scene.json", "application/json", hint)
        offers.download("CSV", table, "linclass-points.csv", "text/csv", "The points, for a spreadsheet.")
        offers.pictures(subject)


def _script(scene: Scene, route: str, memory: Memory) -> None:
    if not len(scene.points):
        say("There are no points to write a script for.", kind="note")
        return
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
        say(f"There is no fit to write a script for. {fit.reason}", kind="note")
        return
    twin = in_scikit_learn(fit)
    is_alike = not isinstance(twin, NoEquivalent) and not known_differences(twin)
    row = st.container(horizontal=True, gap="xsmall", vertical_alignment="center")
    library = row.segmented_control(
        "Library", LIBRARIES, default=LIBRARIES[not is_alike], required=True, label_visibility="collapsed"
    )
    equivalent = twin if library == "scikit-learn" else None
    if isinstance(equivalent, NoEquivalent):
        say(equivalent.reason, kind="note")
        return
    script = write_script(scene, fit, equivalent)
    with row:
        if equivalent:
            offers.download("Script", script.encode(), FILE_NAME, "text/x-python", "It holds the points and the model.")
        else:
            hint = "The script, with the points and the model, and linclass_core beside it. Unpack it and run it."
            offers.download("Script (zip)", with_core(script), "linclass_fit.zip", "application/zip", hint)
    st.code(script[: script.index("\nAXES = ")] + "\n# The points, and the rest, are in the download.", height=190)

"""What surrounds every page: its title, styles, and the buttons in the header."""

import streamlit as st

from linclass_app.hosts.server import bundle
from linclass_app.hosts.streamlit.internals import with_selectors
from linclass_app.hosts.streamlit.linked import follow_link
from linclass_app.hosts.streamlit.session import fresh_parameter, projector_is_on, tell_the_stage
from linclass_app.stage.page import Page

ADD_HELP = "Make what is on screen a step of your own lecture or homework."
SHARE_HELP = "A link and QR code, files, pictures and a Python script."
PROJECTOR_HELP = "Hide the controls, and enlarge the board, its text and its lines."


def styles(page: Page, is_projected: bool, is_embedded: bool, *more: str) -> str:
    wanted = {"controls": page.controls and not is_projected, "embedded": is_embedded, "projector": is_projected}
    sheets = [*more, "page", *filter(wanted.get, wanted)]
    return with_selectors("".join(bundle.text(f"hosts/streamlit/{sheet}.css") for sheet in sheets))


def means_yes(parameter: str | None) -> bool:
    return parameter is not None and parameter.lower() in ("true", "1", "yes", "on", "")


def page_frame(page: Page, *, can_be_a_step: bool) -> None:
    st.set_page_config(f"{page.title} · LinClass", bundle.text("icon.svg"), "wide")
    st.session_state.route = page.route
    follow_link(page)
    # Streamlit drops query parameters on a change of page, so the mode lives in the session.
    if (projector := fresh_parameter("projector")) is not None:
        st.session_state.projector = means_yes(projector)
    st.html(f"<style>{styles(page, projector_is_on(), bool(st.context.is_embedded))}</style>")
    st.logo(bundle.text("logo.svg"), size="large")
    with st.container(key="header_buttons", horizontal=True, gap="xsmall", width="content"):
        if can_be_a_step and not st.context.is_embedded:
            # The stage answers it, as only it knows what is in view.
            st.button(
                "Add to deck", key="add_to_deck_button", icon=":material/library_add:", type="tertiary", help=ADD_HELP
            )
        label, icon = (
            ("Leave projector mode", "close_fullscreen") if projector_is_on() else ("Projector", "present_to_all")
        )
        st.button(
            label,
            key="projector_button",
            icon=f":material/{icon}:",
            type="tertiary",
            help=PROJECTOR_HELP,
            on_click=_toggle_projector,
        )
        # The stage answers this one too, and Streamlit hears only a press that comes before the stage.
        if st.button("Share", key="share_button", icon=":material/share:", type="tertiary", help=SHARE_HELP):
            tell_the_stage("pressed", dialog="share")


def _toggle_projector() -> None:
    fresh_parameter("projector")  # the address may only now be telling of the last press
    st.session_state.projector = not projector_is_on()

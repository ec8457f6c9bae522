"""The parts that the Share dialogs of a scene and of a deck both have: a link, its QR code, files and pictures."""

from functools import cache
from typing import Any

import streamlit as st

from linclass_app.hosts.dialogs import offers as offered
from linclass_app.hosts.server import assets
from linclass_app.hosts.streamlit.dialogs import close_dialog, say
from linclass_app.sharing.link import is_local

LOCAL_ONLY = (
    "**Phones and other computers cannot reach this address.** Start LinClass with `--server.address=0.0.0.0`, "
    "open it at this computer's network address, and share from there."
)


def qr_code(url: str, subject: str, file: str) -> None:
    picture, remark = offered.qr_code(url, subject, file)
    if not picture:
        say(remark, kind="note")
        return
    st.html(f'<img class="lc-qr" alt="QR code of the link" src="{picture}">')
    if remark:
        st.caption(remark)


def link(url: str, leads: str, local_advice: str = "") -> None:
    st.markdown(f"**Link** {leads}")
    with st.container(key="share_link"):
        st.code(url, language=None)
    if is_local(url):
        with st.container(key="share_local"):
            st.warning(f"{LOCAL_ONLY} {local_advice}".strip())


def room() -> None:
    """The stage hears the press too, and it is what opens the room."""
    hint = "Show a code by which the class joins this page from their phones."
    if st.button("Open a room", key="room_button", icon=":material/groups:", help=hint):
        close_dialog()
        st.rerun()


def download(file: offered.File) -> None:
    st.download_button(
        file.label, file.data, file.name, file.mime, help=file.help, on_click="ignore", icon=":material/download:"
    )


@cache
def _picture_buttons() -> Any:
    loader = (assets.STATIC / "hosts" / "streamlit" / "export-loader.js").read_text(encoding="utf-8")
    return st.components.v2.component("linclass_export", js=loader, isolate_styles=False)


def pictures(subject: str) -> None:
    """`subject` names the classifier, where the stage does not."""
    _picture_buttons()(key="export", data={"assets": assets.address(""), "subject": subject}, width="content")

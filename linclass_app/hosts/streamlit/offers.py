"""What the Share dialogs of a scene and of a deck both offer: a link, its QR code, files and pictures."""

from functools import cache
from typing import Any

import segno
import streamlit as st

from linclass_app.hosts.server import assets
from linclass_app.hosts.streamlit.dialogs import close_dialog, say
from linclass_app.sharing.link import MAX_LINK_LENGTH, is_local

# Characters in a link. They make QR codes 77 and 141 squares wide.
ROOM_QR_LENGTH = 520
MAX_QR_LENGTH = 1_840
LOCAL_ONLY = (
    "**Phones and other computers cannot reach this address.** Start LinClass with `--server.address=0.0.0.0`, "
    "open it at this computer's network address, and share from there."
)


def qr_code(url: str, subject: str, file: str) -> None:
    """Or why the `subject` has none, and must go as its `file`."""
    if len(url) > MAX_LINK_LENGTH:
        limit = f"it would take {len(url):,} characters, and servers accept about {MAX_LINK_LENGTH:,}"
        say(f"This {subject} is too big for a link or a QR code: {limit}. Send the {file} instead.", kind="note")
    elif len(url) > MAX_QR_LENGTH:
        say(f"This {subject} is too big for a QR code. Send the link or the {file} instead.", kind="note")
    else:
        picture = segno.make_qr(url, error="l").svg_data_uri(light="#fff", omitsize=True)
        st.html(f'<img class="lc-qr" alt="QR code of the link" src="{picture}">')
        if len(url) > ROOM_QR_LENGTH:
            st.caption(f"This {subject} makes a fine-grained code, which scans only from nearby.")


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


def download(label: str, data: bytes, name: str, mime: str, help: str) -> None:
    st.download_button(label, data, name, mime, help=help, on_click="ignore", icon=":material/download:")


@cache
def _picture_buttons() -> Any:
    loader = (assets.STATIC / "hosts" / "streamlit" / "export-loader.js").read_text(encoding="utf-8")
    return st.components.v2.component("linclass_export", js=loader, isolate_styles=False)


def pictures(subject: str) -> None:
    """`subject` names the classifier, where the stage does not."""
    _picture_buttons()(key="export", data={"assets": assets.address(""), "subject": subject}, width="content")

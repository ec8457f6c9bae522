"""The Share dialog of a deck."""

from functools import partial
from urllib.parse import urljoin

import streamlit as st

from linclass_app.course.decks.desk import Desk
from linclass_app.hosts.dialogs.offers import ONE_STEP, WHOLE, deck_file, deck_link, embedding
from linclass_app.hosts.streamlit import offers
from linclass_app.hosts.streamlit.dialogs import Memory, in_turn, open_dialog, say
from linclass_app.hosts.streamlit.session import studio_route
from linclass_app.sharing.link import MAX_LINK_LENGTH

TAKE_IT_ALONG = "A browser keeps decks by address, so save the deck file first, and open it there."


def open_deck_share(desk: Desk, address: str) -> None:
    open_dialog("Share", partial(_body, desk, address), 1000)


def _body(desk: Desk, address: str, memory: Memory) -> None:
    deck, step = desk.deck, desk.step
    if "troubles" not in memory:
        with in_turn():
            memory["troubles"] = deck.troubles if desk.is_own else []
    say(*memory["troubles"][:3], kind="refusal")
    left, right = st.columns(2, gap="medium")
    with right, st.container(gap="xsmall"):
        choices = [WHOLE, ONE_STEP]
        what = (
            st.segmented_control("Share", choices, default=WHOLE, required=True, label_visibility="collapsed")
            if step and not deck.is_alone
            else WHOLE
        )
        if what not in memory:
            with in_turn():
                memory[what] = deck_link(desk, what, address, urljoin(address, studio_route()))
        url = memory[what]
        if len(url) <= MAX_LINK_LENGTH:
            offers.link(url, "for students", "" if desk.is_hosted else TAKE_IT_ALONG)
            st.markdown("**In a course page**")
            with st.container(key="share_embed"):
                st.code(embedding(url, deck), language=None)
        st.markdown("**Files**")
        with st.container(horizontal=True, gap="xsmall"):
            offers.download(deck_file(deck))
            offers.pictures("")
    with left:
        offers.qr_code(url, "deck" if what == WHOLE else "step", "deck file")
        offers.room()

"""The row beneath a lesson: its derivation, and the ways onward."""

from collections.abc import Mapping

import streamlit as st

from linclass_app.course.lesson import TAKE_ALONG, Lesson
from linclass_app.hosts.streamlit.session import workspace


def lesson_footer(lesson: Lesson, entries: Mapping[str, st.Page]) -> None:
    with st.container(key="below_stage", horizontal=True):
        # At the first run, the browser has not yet said which notation the visitor chose.
        with st.expander("The derivation", key=f"derivation_{lesson.route}", on_change="rerun"):
            st.markdown(workspace().scene_on(lesson.page).written(lesson.derivation))
        if st.button("Open in the Playground", icon=":material/open_in_new:", help=TAKE_ALONG):
            taken, title, edited = lesson.taken_along(workspace().scene_on(lesson.page))
            workspace().post(lambda _: taken, title, edited=edited)
            st.switch_page(entries[""])
        if following := lesson.following:
            # As tall as the button beside it, so that the two line up even when the derivation is open.
            with st.container(height=40, width="content", border=False, vertical_alignment="center"):
                st.page_link(
                    entries[following.route], label=f"Next lesson: {following.name}", icon=":material/arrow_forward:"
                )

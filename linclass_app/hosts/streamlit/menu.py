"""The menu in the header, and the page that it leads to."""

import re
from collections.abc import Sequence
from functools import partial

import streamlit as st

from linclass_app.course.lesson import Lesson
from linclass_app.hosts.sections import Sections, by_route
from linclass_app.hosts.server.jobs import Job
from linclass_app.hosts.server.queues import Queue
from linclass_app.hosts.streamlit.frame import page_frame
from linclass_app.hosts.streamlit.lesson_footer import lesson_footer
from linclass_app.hosts.streamlit.mount import mount_stage
from linclass_app.hosts.streamlit.session import begin_session, has_begun
from linclass_app.stage.page import MAIN
from linclass_core.budget import should_stop


def show(sections: Sections, lessons: Sequence[Lesson]) -> None:
    """Show the page that the visitor asked for. The Playground is the tool whose route is ""."""
    with Job(Queue.QUICK if has_begun() else Queue.ARRIVAL).running():
        _show(sections, lessons)


def _show(sections: Sections, lessons: Sequence[Lesson]) -> None:
    """Each `should_stop()` lets other visitors' clicks go first."""
    course_map = sections["Lessons"][0]
    pages = by_route(sections)
    begin_session(pages.values())
    entries = {
        route: st.Page(
            partial(mount_stage, page), title=_as_text(page.title), url_path=route or "playground", default=not route
        )
        for route, page in pages.items()
    }
    menu = {name: [entries[page.route] for page in section] for name, section in sections.items()}
    should_stop()
    chosen = st.navigation(menu, position="top")
    should_stop()
    page = pages[chosen.url_path]
    is_deck = page in sections["Teaching"] and page.scene != MAIN
    page_frame(page, can_be_a_step=page is not course_map and not is_deck)
    should_stop()
    chosen.run()
    for lesson in lessons:
        if lesson.route == chosen.url_path:
            lesson_footer(lesson, entries)


def _as_text(title: str) -> str:
    """Streamlit reads a title as Markdown, and a deck's comes from a stranger."""
    return re.sub(r"[\\`*_\[\]<>$~!:@&]", r"\\\g<0>", title)

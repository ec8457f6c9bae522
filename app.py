"""LinClass. Start it with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from linclass_app.hosts.sections import sections_of
from linclass_app.hosts.streamlit import menu
from linclass_app.hosts.streamlit.application import lifespan, middleware, report_error, routes
from pages import compare, decks, experiments, lesson_map, playground, room, training
from pages.lessons import LESSONS

TOOLS = [playground.PAGE, training.PAGE, compare.PAGE, experiments.PAGE]
SECTIONS = sections_of(TOOLS, lesson_map.PAGE, LESSONS, [room.PAGE, decks.PAGE, *decks.HOSTED])


def main() -> None:
    menu.show(SECTIONS, LESSONS)


# Before 1.69 Streamlit takes only a script. One beside pages/ would make it run each file there as a page.
SCRIPT = Path(__file__).with_name("pages") / "__main__.py"
app = st.App(
    SCRIPT,
    routes=routes(SECTIONS),
    middleware=middleware(SECTIONS, LESSONS),
    lifespan=lifespan,
    on_script_error=report_error,
)

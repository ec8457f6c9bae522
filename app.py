"""LinClass. Start it with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from linclass_app.hosts.streamlit import menu
from linclass_app.hosts.streamlit.application import MIDDLEWARE, lifespan, report_error, routes
from pages import compare, decks, experiments, lesson_map, playground, training
from pages.lessons import LESSONS


def main() -> None:
    menu.show(
        [playground.PAGE, training.PAGE, compare.PAGE, experiments.PAGE],
        lesson_map.PAGE,
        LESSONS,
        [decks.PAGE, *decks.HOSTED],
    )


# Before 1.69 Streamlit takes only a script. One beside pages/ would make it run each file there as a page.
SCRIPT = Path(__file__).with_name("pages") / "__main__.py"
app = st.App(SCRIPT, routes=routes(), middleware=MIDDLEWARE, lifespan=lifespan, on_script_error=report_error)

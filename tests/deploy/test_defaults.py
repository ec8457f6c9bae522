"""What someone gets who changes no setting."""

import re
import sys

import psutil

from linclass_app.dialogs.offers import embedding
from tests.decks.visitors import quiz
from tests.support.server import ROOT, Server


def test_streamlit_run_listens_on_loopback_alone():
    with Server(command=[sys.executable, "-m", "streamlit", "run", "app.py"]) as server:
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_the_images_follow_a_series_and_not_one_release():
    files = (ROOT / "Dockerfile").read_text() + (ROOT / "deploy/compose.yaml").read_text()
    images = re.findall(r"(?:BASE=|image: )(\S+)", files)
    assert len(images) == 2
    assert not any(re.search(r"\d+\.\d+\.\d+", image) for image in images)


def test_an_embedded_deck_may_write_to_the_clipboard():
    assert 'allow="clipboard-write"' in embedding("https://course.example/deck", quiz())

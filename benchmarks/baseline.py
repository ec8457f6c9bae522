"""Serving the baseline app at its best."""

import sys
from pathlib import Path

from tests.support.server import Server

APP = Path(__file__).with_name("baseline_app.py")
BEST_SETTINGS = ("--runner.postScriptGC=false", "--server.fileWatcherType=none")
NO_OTHER_HOST = ("--server.address=127.0.0.1", "--browser.gatherUsageStats=false")


def baseline_server() -> Server:
    """Return a server to start or use in a `with`. Like LinClass's, it has uvloop and one BLAS thread."""
    command = [sys.executable, "-m", "streamlit", "run", str(APP)]
    return Server(*BEST_SETTINGS, *NO_OTHER_HOST, command=command, cwd=APP.parent)

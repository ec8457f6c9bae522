"""Work in processes of its own."""

import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from linclass_app.checks import Refused
from linclass_app.dialogs import cross_check
from linclass_app.dialogs.calls import Dialogs
from linclass_app.hosts.server import apart, dialogs
from linclass_app.hosts.server.apart import NoFreeWorker, Workers, WorkerTimedOut
from tests.support.dialog_client import DialogClient, workspace_with
from tests.support.pictures import words_of


def spin(sign=None):
    """Compute until told to stop by the removal of a file, or for ever."""
    if sign:
        Path(sign).touch()
    while sign is None or Path(sign).exists():
        pass


def wait_until(is_so):
    deadline = time.monotonic() + 30
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_one_process_serves_job_after_job_and_is_replaced_when_it_overruns_or_dies():
    with closing(Workers(1, seconds=0.2, patience=1)) as workers:
        first = workers.run(os.getpid)
        with pytest.raises(ValueError, match="invalid literal"):
            workers.run(int, "seven")
        assert workers.run(print, "not an answer") is None
        assert workers.run(os.getpid) == first != os.getpid()
        with pytest.raises(WorkerTimedOut):
            workers.run(spin)
        with pytest.raises(Refused, match="ended unexpectedly"):
            workers.run(os._exit, 1)
        assert workers.run(os.getpid) != first


def test_an_idle_process_gives_its_memory_back(monkeypatch):
    monkeypatch.setattr(apart, "IDLE_SECONDS", 0.05)
    idle = Workers(1, seconds=30, patience=1).run(os.getpid)
    wait_until(lambda: not psutil.pid_exists(idle))


@pytest.mark.slow
def test_a_long_job_holds_up_no_other_until_every_process_is_taken(tmp_path):
    signs = tmp_path / "first", tmp_path / "second"
    with closing(Workers(2, seconds=30, patience=0.05)) as workers, ThreadPoolExecutor() as visitors:
        jobs = [visitors.submit(workers.run, spin, signs[0])]
        wait_until(signs[0].exists)
        assert workers.run(abs, -1) == 1
        jobs.append(visitors.submit(workers.run, spin, signs[1]))
        wait_until(signs[1].exists)
        with pytest.raises(NoFreeWorker):
            workers.run(abs, -1)
        for sign in signs:
            sign.unlink()
        assert [job.result() for job in jobs] == [None, None]


@pytest.mark.parametrize(
    ("seconds", "count", "words"),
    [
        (30, 1, r"This is a random \d+ of the 200 points and \d+ of the 3,600 places"),
        (0, 1, "Not finished: scikit-learn may take"),
        (30, 0, "The server is busy"),
    ],
)
def test_the_cross_check_says_when_a_limit_has_cut_it_short(monkeypatch, seconds, count, words):
    monkeypatch.setattr(cross_check, "CROSS_CHECK_SECONDS", 0)
    with closing(Workers(count, seconds, patience=0)) as workers:
        monkeypatch.setattr(dialogs, "_processes", workers)
        reply = dialogs.ServerHost().answer(Dialogs(workspace_with()), DialogClient("cross_check").call())
    assert re.search(words, words_of(reply["blocks"]))

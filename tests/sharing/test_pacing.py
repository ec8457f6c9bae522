import io
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from openpyxl import Workbook

from linclass_app.dialogs.calls import Dialogs
from linclass_app.files import workbook
from linclass_app.files.pacing import resting_by
from linclass_app.files.points import select_points
from linclass_app.files.table import read_table
from linclass_app.hosts.server.dialogs import ServerHost
from linclass_app.hosts.server.jobs import Job
from linclass_app.hosts.timing import Cancelled
from linclass_app.limits import MAX_LONG_JOBS
from linclass_core.budget import supervised
from tests.support.dialog_client import DirectDialog, workspace_with
from tests.support.pictures import words_of

ROWS = [[row / 7, row / 3, "ab"[row % 2]] for row in range(20_000)]


def checkpoints(work):
    passed = []
    with supervised(lambda: passed.append(None)):
        work()
    return len(passed)


def text(rows):
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def test_reading_and_choosing_columns_pass_checkpoints_in_step_with_the_rows():
    short, long = text(ROWS[:10_000]), text(ROWS)
    assert checkpoints(lambda: read_table(long)) - checkpoints(lambda: read_table(short)) >= 20
    table = read_table(long)
    assert checkpoints(lambda: select_points(table, 0, 1, 2)) > len(ROWS) / 100


def small_workbook():
    book, file = Workbook(), io.BytesIO()
    for row in ROWS[:100]:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def test_a_workbook_can_be_interrupted_without_being_called_damaged():
    def cancel():
        raise Cancelled

    with supervised(cancel), pytest.raises(Cancelled):
        read_table(small_workbook())


def test_others_have_the_turn_while_a_workbooks_process_runs(monkeypatch, tmp_path):
    started, served, script = tmp_path / "started", tmp_path / "served", tmp_path / "script.py"
    script.write_text(
        f"import os, runpy, time\nopen({str(started)!r}, 'w').close()\n"
        f"while not os.path.exists({str(served)!r}): time.sleep(0.01)\n"
        f"runpy.run_path({str(workbook._SCRIPT)!r}, run_name='__main__')"
    )
    monkeypatch.setattr(workbook, "_SCRIPT", script)
    monkeypatch.setattr(workbook, "MAX_WORKBOOK_SECONDS", 10)

    def read():
        job = Job()
        with job.running(), resting_by(job.resting):
            return read_table(small_workbook())

    with ThreadPoolExecutor() as pool:
        reading = pool.submit(read)
        while not (started.exists() or reading.done()):
            time.sleep(0.01)
        with Job().running():
            served.touch()
            time.sleep(0.5)
            assert not reading.done(), "the reader must wait to have the turn back"
        assert len(reading.result().grid.lines) == 100


def test_a_small_workbook_waits_for_a_slot_and_a_small_text_does_not(monkeypatch):
    def upload(data):
        dialogs = Dialogs(workspace_with())
        dialog = DirectDialog(lambda call: ServerHost().answer(dialogs, call), "upload")
        return words_of(dialog.use("table", dialog.file(data)))

    book, started = small_workbook(), []
    run_script = workbook._run_script
    monkeypatch.setattr(workbook, "_run_script", lambda data: started.append(True) or run_script(data))
    with ThreadPoolExecutor() as pool, ExitStack() as slots:
        for _ in range(MAX_LONG_JOBS):
            slots.enter_context(Job().in_a_slot())
        assert "100 points" in pool.submit(upload, text(ROWS[:100])).result(timeout=10)
        waiting = pool.submit(upload, book)
        time.sleep(0.5)
        assert not started
        slots.close()
        assert "100 points" in waiting.result(timeout=10)

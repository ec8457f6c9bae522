"""The clock of a job in a site's worker."""

import time

from linclass_app.hosts.worker.watch import GLANCE_SECONDS, Watch


def test_waiting_for_a_slow_page_does_not_use_up_a_fits_time(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(time, "thread_time", lambda: clock[0])

    def answers_slowly():
        clock[0] += 0.5
        return False

    watch, steps = Watch(answers_slowly, 0.0, lambda _: None), 0
    with watch.limited(20.5 * GLANCE_SECONDS, "Fitting"):
        while not watch.checkpoint():
            clock[0] += GLANCE_SECONDS
            steps += 1
    assert steps == 21

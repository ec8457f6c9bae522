"""Sharing the processor."""

import threading
import time
from unittest.mock import Mock

import pytest

from linclass_app.catalogue import method
from linclass_app.fitting import fit_points
from linclass_app.hosts.server.queues import CREDIT_SECONDS, CpuLock, Queue, Slots
from linclass_app.hosts.timing import Cancelled
from linclass_app.opening import opening_scene
from linclass_core.budget import supervised


@pytest.mark.parametrize(
    "work",
    [lambda fit: fit.predicted, lambda fit: fit.accuracy(), lambda fit: fit.estimator.trace_.losses],
    ids=["predictions", "accuracy", "trace"],
)
def test_work_paused_at_a_checkpoint_does_not_block_the_same_work_for_another_visitor(work):
    slow, quick = (fit_points(opening_scene().points, method("logistic")) for _ in range(2))
    finished_meanwhile = []

    def step_aside():
        if not finished_meanwhile:
            other = threading.Thread(target=work, args=[quick], daemon=True)
            other.start()
            other.join(timeout=5)
            finished_meanwhile.append(not other.is_alive())

    with supervised(step_aside):
        work(slow)
    assert finished_meanwhile == [True]


def order_of_service(lock, jobs, hurried=None):
    """Queue (queue, seconds) jobs behind a held lock, and return their places in the order served."""
    served, threads, calls = [], [], [threading.Event() for _ in jobs]

    def work(place, queue, seconds):
        lock.take(calls[place], queue)
        served.append(place)
        lock.charge(queue, seconds)
        lock.give_up()

    lock.take(threading.Event(), Queue.QUICK)
    for place, job in enumerate(jobs):
        threads.append(threading.Thread(target=work, args=[place, *job], daemon=True))
        threads[-1].start()
        while sum(map(len, lock._waiting.values())) <= place:
            time.sleep(0.001)
    if hurried:
        lock.hurry(calls[hurried])
    lock.give_up()
    for thread in threads:
        thread.join()
    return served


@pytest.mark.parametrize("crowded", Queue)
def test_a_crowd_in_one_queue_is_served_in_order_and_holds_up_no_other_queue(crowded):
    others = [(queue, 0.003) for queue in Queue if queue is not crowded]
    served = order_of_service(CpuLock(), [(crowded, 0.003)] * 40 + others)
    assert set(served[: len(Queue)]) == {0, *range(40, 40 + len(others))}
    assert served[len(Queue) :] == list(range(1, 40))


def test_long_work_gets_a_quarter_of_what_a_busy_queue_does():
    served = order_of_service(CpuLock(), [(Queue.DRAG, 1 / 256)] * 40 + [(Queue.LONG, 1 / 256)] * 10)
    assert sum(place >= 40 for place in served[:25]) == 5


def test_a_cancelled_job_does_not_wait_out_its_queue():
    assert order_of_service(CpuLock(), [(Queue.EXTRA, 0.1)] * 9, hurried=7)[0] == 7


def test_a_queue_saves_up_little_while_it_rests():
    lock = CpuLock()
    order_of_service(lock, [(Queue.DRAG, 1.0)] * 5 + [(Queue.DRAG, 0.0)])
    assert order_of_service(lock, [(Queue.SLOW, CREDIT_SECONDS * 0.6)] * 9 + [(Queue.DRAG, 0.0)]).index(9) == 2


def test_a_slot_is_waited_for_only_while_all_are_taken_and_a_job_may_leave_the_line():
    slots, told = Slots(2), Mock(side_effect=Cancelled)
    with slots.taken(told):
        with slots.taken(told), pytest.raises(Cancelled), slots.taken(told):
            pass
        with slots.taken(told):
            told.assert_called_once_with(2)

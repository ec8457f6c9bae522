"""Which picture every host draws next, and when."""

from linclass_app.hosts.schedule import Schedule
from linclass_app.hosts.timing import PAUSE_SECONDS


def pictures(schedule, unfinished, is_dragging=False):
    """The delay before each picture and whether it is a fuller one, if the first `unfinished` leave more to show."""
    drawn = []
    while schedule.delay is not None:
        drawn.append((schedule.delay, schedule.is_fuller))
        schedule.sent(unfinished=len(drawn) <= unfinished, is_dragging=is_dragging)
    return drawn


def test_a_finished_quick_picture_is_the_only_one():
    assert pictures(Schedule(), unfinished=0) == [(0, False)]


def test_only_the_first_of_the_fuller_pictures_waits_for_a_pause():
    assert pictures(Schedule(), unfinished=2) == [(0, False), (PAUSE_SECONDS, True), (0, True)]


def test_a_drag_has_no_fuller_picture_until_it_ends_and_then_has_one_at_once():
    assert pictures(Schedule(was_dragging=True), unfinished=1, is_dragging=True) == [(0, False)]
    assert pictures(Schedule(was_dragging=True), unfinished=1) == [(0, False), (0, True)]


def test_an_interrupted_picture_is_drawn_again_after_a_pause():
    schedule = Schedule()
    schedule.interrupted()
    assert pictures(schedule, unfinished=0) == [(PAUSE_SECONDS, False)]

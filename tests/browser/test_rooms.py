"""A room, with a teacher and several phones."""

import csv
import io
import re
from functools import partial

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.test_lessons import OVERFLOWING, assert_accessible_in_both_themes
from tests.support import chromium, decks, nginx
from tests.support.board import Board
from tests.support.decks import press
from tests.support.rooms import PHONE, bar, expect_places, gather, open_room, set_mode, swipe, tap
from tests.support.server import Server, with_limits


@pytest.fixture
def hall(visit):
    return partial(gather, visit)


def two_points(first, second):
    press(second, "Class B")
    tap(first, -2, 1)
    tap(second, 2, -1)
    expect_places(first, (-2, 1), (2, -1))


def draw_line(phone, *ends):
    expect(phone.get_by_text("Drag across the board")).to_be_visible()
    swipe(phone, *ends)
    expect(phone.get_by_text("Your answer was received")).to_be_visible()


def test_students_place_and_drag_their_own_points_and_the_boundary_follows(hall):
    teacher, first, second = hall()
    two_points(first, second)
    expect_places(teacher, (-2, 1), (2, -1))
    before = Board(teacher).spec()["field"]["weights"]

    swipe(first, (2, -1), (2, 2), (2, 3))  # another's
    swipe(first, (-2, 1), (-2, -1), (-2, -3))
    for page in teacher, first, second:
        expect_places(page, (-2, -3), (2, -1))
    assert Board(second).spec()["field"]["weights"] == Board(teacher).spec()["field"]["weights"] != before
    assert_accessible_in_both_themes(first)
    assert_accessible_in_both_themes(teacher)

    Board(teacher).click(4, 4)
    expect_places(second, (-2, -3), (2, -1), (4, 4))
    tap(second, 3, 1)
    expect_places(teacher, (-2, -3), (2, -1), (4, 4), (3, 1))
    press(teacher, "Undo")
    expect_places(first, (-2, -3), (2, -1), (3, 1))


@pytest.mark.slow
def test_the_teacher_names_the_axes_assigns_the_classes_limits_freezes_and_removes(hall, visit):
    teacher, first, second = hall()
    press(teacher, "Axes and classes")
    for label, words in {
        "Name of axis 1": "<b>height</b>",
        "to of <b>height</b>": "200",
        "from of <b>height</b>": "150",
    }.items():
        teacher.get_by_role("textbox", name=label).fill(words)
        teacher.keyboard.press("Enter")
        Board(teacher).scene()
    press(teacher, "Points")
    teacher.get_by_role("checkbox", name="Assign the classes").check()
    teacher.get_by_role("slider", name="Points each").press("Home")
    for phone, height in (first, 160), (second, 190):
        expect(phone.get_by_text("0 of 1")).to_be_visible()
        phone.get_by_role("textbox", name="<b>height</b>").fill(str(height))
        phone.get_by_role("textbox", name="x₂").fill("2")
        phone.keyboard.press("Enter")
    expect_places(teacher, (160, 2), (190, 2))
    assert sorted(Board(teacher).scene()["points"]["label"]) == [0, 1]
    tap(first, 175, -3)
    expect(first.locator(".lc-banner")).to_contain_text("You have placed your 1 point")

    press(teacher, "Freeze")
    expect(first.get_by_text("frozen the board")).to_be_visible()
    swipe(first, (160, 2), (165, 2), (170, 2))
    press(teacher, "Its student")
    teacher.wait_for_function("document.querySelector('.lc-stage').stage.plots.get('board').spec.pick")
    Board(teacher).click(190, 2)
    expect(second.get_by_role("alert")).to_have_text("The teacher has removed you from this room.")
    expect_places(teacher, (160, 2))

    expect(bar(teacher)).to_contain_text("door locked")
    second.evaluate("localStorage.clear()")
    second.reload()
    late = visit("", at=first.url, **PHONE)
    for phone in second, late:
        expect(phone.locator("body > p")).to_contain_text("locked the door")
    expect(bar(teacher)).to_contain_text("1 student · door locked, 2 waiting")
    press(teacher, f"Admit no. {re.search(r'[0-9]{3}', late.locator('body > p').inner_text())[0]}")
    expect_places(late, (160, 2))
    expect(bar(teacher)).to_contain_text("2 students · door locked, 1 waiting")
    first.reload()
    expect_places(first, (160, 2))


@pytest.mark.slow
def test_phones_follow_the_page_the_zoom_and_the_replay_and_one_tries_a_copy(hall):
    teacher, first, second = hall(path="/training")
    expect(teacher.get_by_role("dialog")).to_have_count(0)
    for label in "Next step", "Next step", "Zoom in":
        press(teacher, label)
    expect(Board(first).area).to_have_attribute("data-step", "2")
    first.wait_for_function("document.querySelector('.lc-stage').stage.sharedViewport().isMoved")
    tap(first, 0.5, 0.5)

    press(second, "Try it yourself")
    copy = Board(second, stage=1).wait()
    expect(copy.area).to_have_attribute("data-step", "2")
    second.touchscreen.tap(*copy.at(0.1, 0.1))
    copy.expect_points(11)
    assert Board(teacher).number("points") == 10

    decks.go(teacher, "Teaching", "Which line? A short lecture")
    expect(first.get_by_role("heading", name="Where would you draw the line?")).to_be_visible()
    assert Board(first).spec()["field"] is None
    copy.expect_points(11)
    press(second, "Back to the room")
    expect(second.locator(".lc-prose .katex").first).to_be_visible()
    expect(second.get_by_role("button", name="Try it yourself")).to_be_hidden()
    teacher.keyboard.press("PageDown")
    press(second, "Try it yourself")
    expect(copy.stage.get_by_test_id("formula")).to_be_visible()


def test_the_remote_asks_reveals_and_goes_on_and_each_phone_learns_how_it_did(hall):
    teacher, first, second = hall(path="/room?projector=true")
    two_points(first, second)
    teacher.keyboard.press("b")
    draw_line(first, (-2, -4), (0, 0), (2, 4))
    expect(teacher.locator(".lc-stats")).to_have_text("Answered1 of 2")
    draw_line(second, (-4, -1), (0, -1), (4, -1))
    expect(teacher.locator(".lc-stats")).to_have_text("Answered2 of 2")
    assert (Board(teacher).spec()["field"], Board(teacher).spec()["marks"], Board(first).spec()["field"]) == (
        None,
        [],
        None,
    )

    teacher.keyboard.press("PageDown")
    expect(first.locator(".lc-worked")).to_contain_text("Right.")
    expect(second.locator(".lc-worked")).to_contain_text("Not right.")
    assert [len(mark["weights"]) for mark in Board(teacher).spec()["marks"] if mark["type"] == "lines"] == [2]
    assert teacher.evaluate(OVERFLOWING) == []
    teacher.keyboard.press("PageDown")
    expect(first.get_by_role("button", name="Try it yourself")).to_be_visible()

    press(teacher, "Code and settings")
    _, *rows = csv.reader(io.StringIO(decks.saved(teacher, "Answers as CSV").decode("utf-8-sig")))
    assert [(row[2], row[4]) for row in rows] == [("1", "1"), ("2", "0")]


@pytest.mark.slow
def test_a_decks_questions_are_put_to_the_room(hall):
    teacher, first, second = hall(path="/deck-problem-set")

    def ask(number):
        set_mode(teacher, "Follow")
        press(teacher, str(number))
        set_mode(teacher, "Ask")
        for phone in first, second:
            expect(phone.get_by_text("You have not answered")).to_be_visible()

    def reveal(right):
        expect(teacher.locator(".lc-stats")).to_have_text("Answered2 of 2")
        press(teacher, "Reveal")
        expect(teacher.locator(".lc-stats")).to_contain_text(f"Right{right}")
        expect(first.locator(".lc-worked")).to_contain_text("Right.")

    ask(1)
    for phone, typed in (first, "69%"), (second, "0,5"):
        decks.type_answer(phone, typed)
        press(phone, "Send")
    is_in, unsent = (second.get_by_text(words) for words in ("Your answer was received", "has not been sent"))
    expect(is_in).to_be_visible()
    box = second.locator(".lc-inputs input")
    box.fill("0.4")
    expect(is_in).to_be_hidden()
    expect(unsent).to_be_visible()
    press(second, "Remove my answer")
    expect(box).to_have_value("")
    box.fill("0,5")
    press(second, "Send")
    expect(is_in).to_be_visible()
    expect(unsent).to_be_hidden()
    reveal(1)
    expect(teacher.locator(".lc-table tbody tr")).to_have_text(["✓ 0.69150%", "0.5150%"])
    ask(6)
    for phone in first, second:
        press(phone, "No")
    reveal(2)
    ask(8)
    for phone, place in (first, (2.5, 6.5)), (second, (2.0, -4.33)):
        tap(phone, *place)
    reveal(1)
    ask(9)
    for place in (-1, 2), (-1, -2), (2, 0):
        tap(first, *place)
    expect(first.get_by_text("Picked so far: 3")).to_be_visible()
    tap(second, 4, 2)
    reveal(1)


@pytest.mark.slow
def test_a_reload_on_either_side_keeps_the_code_the_points_and_the_answers(hall):
    teacher, first, second = hall()
    link = first.url
    two_points(first, second)
    first.reload()
    expect(first.get_by_text("You have placed 1 of 3")).to_be_visible()
    teacher.reload()
    expect(teacher.get_by_test_id("join-link")).to_have_attribute("href", link)
    swipe(first, (-2, 1), (-2, 2), (-2, 3))
    expect_places(teacher, (-2, 3), (2, -1))

    set_mode(teacher, "Ask")
    draw_line(second, (-4, -1), (0, -1), (4, -1))
    for page in second, teacher:
        page.reload()
    expect(second.get_by_text("Your answer was received")).to_be_visible()
    expect(teacher.locator(".lc-stats")).to_have_text("Answered1 of 2")


@pytest.mark.slow
def test_a_room_outlasts_its_server_and_writes_nothing(hall):
    with Server() as own:
        teacher, first, second = hall(at=own.url)
        two_points(first, second)
        expect_places(teacher, (-2, 1), (2, -1))
        written = [
            each.path for each in psutil.Process(own.process.pid).open_files() if each.mode != "r" and each.fd > 2
        ]
        assert written == []
        own.kill()
        tap(first, -3, -3)
        own.start()
        expect_places(teacher, (-2, 1), (2, -1), (-3, -3))
        expect(first.get_by_text("You have placed 2 of 3")).to_be_visible()

        set_mode(teacher, "Ask")
        draw_line(second, (-4, -1), (0, -1), (4, -1))
        expect(teacher.locator(".lc-stats")).to_have_text("Answered1 of 2")
        own.kill()
        own.start()
        press(teacher, "Reveal")
        expect(second.locator(".lc-worked")).to_contain_text("Not right.")
        assert "Traceback" not in own.log


@pytest.mark.slow
def test_a_second_tab_takes_the_room_over_and_ending_it_tells_the_phones(hall, server):
    teacher, phone = hall(1)
    link = phone.url
    tap(phone, 1, 1)
    expect_places(teacher, (1, 1))
    other = teacher.context.new_page()
    other.goto(f"{server.url}/room")
    Board(other).wait()
    assert open_room(other) == link
    expect(teacher.locator(".lc-banner")).to_contain_text("another tab")
    expect(bar(teacher)).to_have_count(0)
    tap(phone, 2, 2)
    expect_places(other, (1, 1), (2, 2))

    press(other, "End the room")
    press(other, "End it now")
    expect(phone.get_by_role("alert")).to_have_text("This room has ended.")
    phone.reload()
    expect(phone.get_by_role("alert")).to_contain_text("no room with that code")
    expect(bar(other)).to_have_count(0)
    expect_places(other, (1, 1), (2, 2))
    assert open_room(other) != link


@pytest.mark.slow
def test_a_code_is_typed_as_it_is_read_and_a_wrong_one_is_said(hall, visit):
    teacher, _ = hall(1)
    expect(teacher.locator(".lc-room-card .lc-warning")).to_contain_text("--server.address=0.0.0.0")
    phone = visit("/join", **PHONE)
    code = teacher.locator(".lc-door strong").inner_text()
    for typed, said in {"123": "eight letters and digits", "00bb bbbb": "no room with that code"}.items():
        phone.get_by_role("textbox").fill(typed)
        press(phone, "Join")
        expect(phone.get_by_role("alert")).to_contain_text(said)
    phone.get_by_role("textbox").fill(f" {code.replace('0', 'O').replace(' ', '-')} ")
    press(phone, "Join")
    expect(bar(teacher)).to_contain_text("2 students")
    requests = phone.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert not [name for name in requests if "_stcore" in name or name.endswith(".js")]


@pytest.mark.slow
def test_limits_are_said_on_the_phone_and_to_the_teacher(visit):
    limits = {
        "MAX_MEMBERS": 1,
        "MAX_ROOMS": 1,
        "MAX_WRONG_CODES": 0,
        "MAX_STUDENT_EDITS_A_SECOND": 0.5,
        "ROOM_IDLE_SECONDS": 12,
    }
    with Server(command=with_limits(**limits)) as own:
        teacher, other = (Board(visit("/room", at=own.url)).wait().page for _ in range(2))
        link = open_room(teacher)
        phone = Board(visit("", at=link, **PHONE)).wait().page
        tap(phone, -3, 1)
        tap(phone, 3, 1)
        expect(phone.locator(".lc-banner")).to_contain_text("too many changes")
        press(other, "Open a room")
        expect(other.locator(".lc-banner")).to_contain_text("This server is full")
        for address, said in {link: "room is full", f"{own.url}/join?room=00bbbbbb": "Too many wrong codes"}.items():
            expect(visit("", at=address, **PHONE).get_by_role("alert")).to_contain_text(said)
        expect(phone.get_by_role("alert").first).to_have_text("This room has ended.")
        expect(bar(teacher)).to_have_count(0)


@pytest.mark.slow
def test_a_room_works_at_a_laptops_plain_http_address(browser, server):
    with browser.new_context() as projector, browser.new_context(has_touch=True) as pocket:
        teacher, phone = projector.new_page(), pocket.new_page()
        teacher.goto(f"http://{chromium.LAPTOP}:{server.port}/room")
        Board(teacher).wait()
        phone.goto(open_room(teacher))
        assert not phone.evaluate("isSecureContext")
        expect(teacher.locator(".lc-room-card .lc-warning")).to_have_count(0)
        tap(phone, 1, 1)
        expect_places(teacher, (1, 1))


@pytest.mark.skipif(nginx.NGINX is None, reason=nginx.ADVICE)
@pytest.mark.slow
def test_behind_nginx_phones_reach_their_teachers_replica_and_follow_it_when_that_is_lost_and_comes_back(hall):
    def sockets(replica):
        return sum(
            each.status == psutil.CONN_ESTABLISHED for each in psutil.Process(replica.process.pid).net_connections()
        )

    with Server(base="ml") as one, Server(base="ml") as two, nginx.proxy([one, two]) as url:
        # Each phone has a replica cookie of its own, so by chance alone they would not all reach the room.
        teacher, first, second, *_ = hall(5, at=url)
        assert re.fullmatch(rf"{url}/join\?room=\w{{8}}", first.url)
        two_points(first, second)
        expect_places(teacher, (-2, 1), (2, -1))
        host = max(one, two, key=sockets)
        host.kill()
        tap(first, -3, -3)
        expect_places(teacher, (-2, 1), (2, -1), (-3, -3))

        with teacher.expect_event("load", timeout=60_000):
            host.start()
        second.reload()
        tap(second, 3, 3)
        tap(first, -1, 4)
        expect_places(teacher, (-2, 1), (2, -1), (-3, -3), (3, 3), (-1, 4))
        assert "Traceback" not in one.log + two.log

"""Nothing that a class made is lost to a reload, a dead socket or a restart."""

import json
import random

import pytest
from playwright.sync_api import expect

from tests.sharing.scenes import FIXTURES
from tests.support.board import Board
from tests.support.decks import press, saved
from tests.support.rooms import PHONE, bar, expect_places, gather, open_room, set_mode, swipe, tap
from tests.support.server import Server

STUDENTS_POINTS = "({points}) => points.id.filter(id => id <= -(2 ** 30)).length === %d"
A_DAY_EARLIER = """() => {
  const key = Object.keys(localStorage).find(key => key.endsWith("v2/room"));
  localStorage[key] = JSON.stringify({...JSON.parse(localStorage[key]), time: Date.now() - 24 * 3600 * 1000});
}"""


class Network:
    """Stands between a page and its sockets. It reloads the page to get there."""

    def __init__(self, page):
        self.page, self.is_up, self.living = page, True, []
        page.route_web_socket("**/linclass/**/socket", self._opened)
        page.route_web_socket("**/linclass/socket", self._opened)
        page.reload()
        Board(page).wait()

    def _opened(self, socket):
        if not self.is_up:
            socket.close()
            return
        server = socket.connect_to_server()
        self.living.append(socket)
        socket.on_message(lambda message: server.send(message) if socket in self.living else None)
        server.on_message(lambda message: socket.send(message) if socket in self.living else None)

    def fall_silent(self):
        self.living = []

    def cut(self):
        self.is_up = False
        for socket in self.living:
            socket.close()
        self.fall_silent()


@pytest.mark.slow
def test_a_tap_that_was_made_offline_arrives_after_a_reload(visit):
    teacher, phone = gather(visit, 1)
    network = Network(phone)
    network.cut()
    tap(phone, 1, 1)
    expect(phone.locator(".lc-banner")).to_contain_text("Your edits are kept")
    phone.reload()
    network.is_up = True
    expect_places(phone, (1, 1))
    tap(phone, 2, 2)
    expect_places(teacher, (1, 1), (2, 2))


def test_a_stored_room_of_version_1_opens_and_takes_a_stored_outbox(visit, server):
    room, outbox = (json.loads((FIXTURES / f"{name}.json").read_text()) for name in ("room-v1", "outbox-v3"))
    teacher, phone = visit("/_stcore/health"), visit("/_stcore/health", **PHONE)
    for page, key, value in (teacher, "room", room), (phone, "outbox", outbox):
        page.evaluate("([key, text]) => localStorage.setItem(`linclass:/:v2/${key}`, text)", [key, json.dumps(value)])
    teacher.goto(f"{server.url}/room")
    link = open_room(Board(teacher).wait().page)
    assert link.endswith(room["code"])
    set_mode(teacher, "Add points")
    phone.goto(link)
    Board(teacher).wait_until(STUDENTS_POINTS % 2)
    _, earlier, paused = saved(teacher, "Answers as CSV").decode("utf-8-sig").splitlines()
    assert ("(0 0) and (1 1)" in earlier, "(0 -1) and (0 1)" in paused) == (True, True)


@pytest.mark.slow
def test_a_socket_that_dies_in_silence_is_replaced_on_a_phone_and_on_the_projector(visit):
    teacher, phone = gather(visit, 1)
    for network in Network(teacher), Network(phone):
        network.fall_silent()
    Board(teacher).click(1, 1)
    tap(phone, 2, 2)
    for page in phone, teacher:
        expect_places(page, (1, 1), (2, 2))


@pytest.mark.slow
def test_a_phone_that_wakes_does_not_wait_for_a_long_silence(visit):
    teacher, phone = gather(visit, 1)
    phone.clock.install()
    network = Network(phone)
    for count, event in enumerate(["visibilitychange", "pageshow", "online"], 1):
        phone.clock.pause_at(phone.evaluate("Date.now() / 1000 + 2"))
        network.fall_silent()
        phone.evaluate("name => document.dispatchEvent(new Event(name, {bubbles: true}))", event)
        phone.clock.run_for(3000)
        Board(teacher).click(count, count)
        Board(teacher).expect_points(count)
        assert len(network.living) == 1
        phone.clock.resume()
        Board(phone).expect_points(count)


@pytest.mark.slow
def test_a_room_with_answers_stays_until_it_is_ended_and_then_saves_them(visit, server):
    teacher, phone = gather(visit, 1, path="/")
    set_mode(teacher, "Ask")
    expect(phone.get_by_text("Drag across the board")).to_be_visible()
    swipe(phone, (-2, -1), (0, -1), (2, -1))
    expect(teacher.locator(".lc-stats")).to_have_text("Answered1 of 1")
    set_mode(teacher, "Follow")
    tomorrow = teacher.context.new_page()
    teacher.goto("about:blank")
    tomorrow.goto(f"{server.url}/room")
    tomorrow.evaluate(A_DAY_EARLIER)
    assert open_room(Board(tomorrow).wait().page) == phone.url
    press(tomorrow, "End the room")
    with tomorrow.expect_download() as download:
        press(tomorrow, "End it now")
    assert len(download.value.path().read_text(encoding="utf-8").splitlines()) == 2


@pytest.mark.slow
def test_a_tab_that_was_cut_off_reopens_the_room_as_a_later_tab_left_it(visit):
    with Server() as server:
        first, phone = gather(visit, 1, at=server.url)
        network = Network(first)
        network.cut()
        second = first.context.new_page()
        second.goto(f"{server.url}/room")
        open_room(Board(second).wait().page)
        tap(phone, 1, 1)
        expect_places(second, (1, 1))
        for page in phone, second:
            page.goto("about:blank")
        server.kill()
        server.start()
        network.is_up = True
        expect_places(first, (1, 1))


class Lecture:
    """A teacher and two phones do things at random. `placed` counts each student's points on each step."""

    def __init__(self, visit, server, seed):
        self.server, self.random = server, random.Random(seed)
        self.teacher, *self.phones = gather(visit, 2, "/deck-lecture", server.url)
        self.networks = {page: Network(page) for page in (self.teacher, *self.phones)}
        self.placed = {3: [0, 0], 4: [0, 0]}
        set_mode(self.teacher, "Add points")
        self.go(3)

    def go(self, step):
        self.step = step
        press(self.teacher, str(step))
        expect(self.teacher.get_by_role("button", name=str(step), exact=True)).to_have_attribute("aria-pressed", "true")
        prepared = Board(self.teacher).scene()["points"]
        for phone in self.phones:
            Board(phone).wait_until(f"({{points}}) => points.x[0] === {prepared['x'][0]}")

    def tap(self, student=None):
        student = self.random.randrange(2) if student is None else student
        had = self.placed[self.step]
        if had[student] < 3:
            board = Board(self.phones[student])
            board.page.touchscreen.tap(*board.at(0.15 + 0.14 * had[student] + 0.42 * student, 0.06))
            had[student] += 1

    def next(self):
        self.go(7 - self.step)

    def tap_offline(self):
        student = self.random.randrange(2)
        network = self.networks[self.phones[student]]
        network.cut()
        self.tap(student)
        network.page.reload()
        network.is_up = True
        Board(network.page).wait()

    def reload(self):
        self.teacher.reload()

    def cut(self):
        self.networks[self.teacher].cut()
        self.tap()
        self.networks[self.teacher].is_up = True

    def restart(self):
        """The teacher's browser never hears of the last tap."""
        self.networks[self.teacher].fall_silent()
        self.tap()
        self.server.kill()
        self.server.start()

    def check(self):
        expect(bar(self.teacher)).to_contain_text("2 students")
        for page in self.teacher, *self.phones:
            Board(page).wait_until(STUDENTS_POINTS % sum(self.placed[self.step]))


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.slow
def test_every_point_is_still_there_after_a_random_lecture(visit, seed):
    moves = ["tap", "tap", "next", "next", "next", "tap_offline", "reload", "cut", "restart"]
    with Server() as server:
        lecture = Lecture(visit, server, seed)
        for move in [*lecture.random.sample(moves, len(moves)), "next", "next"]:
            getattr(lecture, move)()
            lecture.check()
        assert "Traceback" not in server.log

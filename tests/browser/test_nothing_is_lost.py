"""Random visits, with edits, reloads, cuts, closed tabs and restarts, after which all that was made is still there.

Most are by imitated tabs, which are quick. LINCLASS_SEEDS sets how many. One is through the real app.
"""

import json
import os
import random

import pytest
from playwright.sync_api import expect

from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.decks.player import Player
from linclass_app.course.questions.kinds import question
from linclass_app.opening import opening_scene, training_scene
from linclass_app.sharing.document import to_document
from pages import decks, playground
from tests.browser.test_keeping import new_tab
from tests.browser.test_my_scenes import LINK, add, press
from tests.decks.visitors import six
from tests.engine.test_keeping import UNDO, act
from tests.engine.test_lesson_edits import LESSON
from tests.support.board import Board
from tests.support.my_scenes import entries, open_list
from tests.support.server import Server
from tests.support.tabs import Browser, Tab

SEEDS = int(os.environ.get("LINCLASS_SEEDS", "24"))
MOVES = 50
STEPS = 16
LECTURE = Deck("Lecture", tuple(DeckStep("", six(), id=f"s{i}") for i in range(STEPS)))
HOMEWORK = Deck(
    "Homework", tuple(DeckStep("", six(), question=question("choice", right=1), id=f"q{i}") for i in range(STEPS))
)
PLAYGROUND, IN_A_LESSON, EDITOR = playground.PAGE, LESSON.page, decks.PAGE
ANSWERING = Player({"": PLAYGROUND}).page("deck-homework", HOMEWORK)
PAGES = [PLAYGROUND, IN_A_LESSON, EDITOR, ANSWERING]


class Visitor:
    """Each thing that it makes is unlike any other, so it can be looked for in storage afterwards."""

    def __init__(self, page, seed):
        self.browser, self.random = Browser(page, PAGES), random.Random(seed)
        # Tabs on one page are what can clash, so a visit keeps to a few.
        self.pages = self.random.sample(PAGES, self.random.choice([1, 1, 2, 4]))
        self.points, self.undone, self.titles, self.answered = set(), set(), set(), set()
        self.moves = []
        kept = {"deck": LECTURE.document, "own": True, "stamp": "first", "time": 0}
        other = kept | {"deck": LECTURE.document | {"title": "Other"}}
        items = {"v2/deck/mine": json.dumps(kept), "v2/deck/other": json.dumps(other), "v2/latest-deck": "mine"}
        self.browser.command("store", items)
        self.open_tab(None)

    def wander(self):
        troubles = [self.cut, self.cut_unheard, self.restart, self.reload, self.close_tab, self.open_tab]
        moves = [self.make] * 8 + [self.elsewhere, self.reconnect, self.wait] * 2 + [self.regret, self.turn, *troubles]
        for _ in range(MOVES):
            move, index = self.random.choice(moves), self.random.randrange(len(self.browser.tabs))
            tab = self.browser.tabs[index]
            self.moves.append(f"{move.__name__} in tab {index} on /{tab.page.route}")
            move(tab)
            if self.random.random() < 0.4:
                self.browser.settle()

    # Work

    def make(self, tab):
        if tab.page is EDITOR:
            self._write_a_title(tab)
        elif tab.page is ANSWERING:
            self._answer(tab)
        else:
            self.points.add(self._add_a_point(tab))

    def _add_a_point(self, tab):
        x = 100 + len(self.moves)
        tab.edit({"kind": "add", "places": [[x, 0]], "label": 0})
        return x

    def _write_a_title(self, tab):
        if (step := len(self.titles)) < STEPS:
            self.titles.add(f"Title {step}")
            tab.edit(act("step", step), act(f"edit.s{step}.title", f"Title {step}"))

    def _answer(self, tab):
        if (step := len(self.answered)) < STEPS:
            self.answered.add(f"q{step}")
            tab.edit(act("step", step), act("answer", 1), act("question.check", None))

    def regret(self, tab):
        if tab.page in (PLAYGROUND, IN_A_LESSON):
            self.undone.add(self._add_a_point(tab))
            self.random.choice([self.wait, self.cut, self.cut_unheard, lambda _: None])(tab)
            self.random.choice([self.cut, self.restart, lambda _: None])(tab)
            tab.edit(UNDO)

    def elsewhere(self, tab):
        """To another step, scene or deck."""
        if tab.page is IN_A_LESSON:
            # Relative, since to go to the present step by its number is Reset.
            way = self.random.choice([-1, 1])
            tab.edit(act("advance", way))
            if way == 1:  # the closing question takes no points
                tab.edit(act("advance", 1), act("advance", -1))
        elif tab.page is EDITOR:
            for key in self.random.sample(["mine", "other"], self.random.choice([1, 2])):
                tab.command("openDeck", key)
            # Nothing can be typed into a deck before it shows.
            self.random.choice([self.turn, self.reload, self.close_tab])(tab)
        elif tab.page is PLAYGROUND:
            tab.edit({"kind": "load", "name": self.random.choice(["iris", "moons"])})

    def turn(self, tab):
        tab.connect()
        tab.show(self.random.choice(self.pages))
        self.browser.settle()

    # Trouble

    def wait(self, tab):
        self.browser.settle()

    def cut(self, tab):
        tab.cut()

    def cut_unheard(self, tab):
        tab.exchange(is_heard=False)
        tab.cut()

    def restart(self, tab):
        for each in self.browser.tabs:
            each.lose_the_server()

    def reconnect(self, tab):
        tab.connect()

    def reload(self, tab):
        tab.reload()
        self.browser.settle()

    def open_tab(self, tab):
        if len(self.browser.tabs) == 3:
            tab.close()
        Tab(self.browser, self.random.choice(self.pages))
        self.browser.settle()

    def close_tab(self, tab):
        tab.close()
        if not self.browser.tabs:
            self.open_tab(None)

    def come_back(self):
        """Close every tab as it is. Then visit each page, and open the entries that have waiting edits."""
        for tab in list(self.browser.tabs):
            tab.close()
        for page in self.pages * (1 + len(self.browser.stored("v3/unsent/"))):
            tab = Tab(self.browser, page)
            self.browser.settle()
            tab.close()
        tab = Tab(self.browser, PLAYGROUND)
        self.browser.settle()
        for key, entry in self.browser.stored("v2/entry/").items():
            if entry["pending"]:
                tab.command("openEntry", key)
                self.browser.settle()


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.slow
def test_points_lessons_decks_and_answers_are_all_there_after_a_random_visit(visit, seed):
    visitor = Visitor(visit("/_stcore/health"), seed)
    visitor.wander()
    visitor.come_back()
    stored, moves = visitor.browser.stored, "\n".join(visitor.moves)
    points = {x for entry in stored("v2/entry/").values() for x in entry["document"]["points"]["x"]}
    titles = {step["title"] for kept in stored("v2/deck/").values() for step in kept["deck"]["steps"]}
    answered = {step for kept in stored("v2/answers/").values() for step in kept["sheets"][0]["answers"]}
    assert visitor.points - points == set(), moves
    assert visitor.undone & points == set(), moves
    assert visitor.titles - titles == set(), moves
    assert visitor.answered == answered, moves
    assert not stored("v3/unsent/")


class Wanderer:
    """Does things at random in up to two tabs, and notes the points that the board had after each edit."""

    def __init__(self, board, server, seed):
        self.tabs, self.server, self.random = [board], server, random.Random(seed)
        self.edited = []

    def edit(self, tab):
        across = 0.03 * (len(self.edited) + 1)
        add(tab, across)
        self.edited.append(places(tab.scene()))

    def link(self, tab):
        tab.page.goto(self.server.url + LINK)
        tab.expect_points(50)

    def data(self, tab):
        press(tab.page, self.random.choice(["Iris", "Moons", "Clear"]))

    def adjust(self, tab):
        tab.stage.evaluate("element => element.stage.session.edit({kind: 'act', name: 'data.blobs.seed', value: 7})")

    def waver(self, tab):
        for key in "Control+z", "Control+Shift+z":
            tab.page.keyboard.press(key)
            tab.scene()
            entries(tab.page)

    def look(self, tab):
        tab.stage.evaluate("element => element.stage.session.edit({kind: 'act', name: 'shading', value: false})")

    def tab(self, tab):
        self.tabs.append(new_tab(tab, self.server.url))
        if len(self.tabs) > 2:
            self.tabs.pop(0).page.close()

    def back(self, tab):
        tab.page.get_by_role("link", name="Training").click()
        expect(tab.page.locator(".lc-training")).to_have_count(1)
        before = places(tab.scene())
        tab.page.go_back()
        expect(tab.page.locator(".lc-training")).to_have_count(0)
        if before == places(to_document(training_scene())):  # nothing was changed, so each page has its own scene
            before = places(to_document(opening_scene()))
        assert places(tab.scene()) == before

    def reload(self, tab):
        before = places(tab.scene())
        tab.page.reload()
        assert places(tab.wait().scene()) == before

    def restart(self, tab):
        self.server.kill()
        self.server.start()

    def reopen(self, tab):
        self.random.choice(open_list(tab.page).get_by_role("button", name="Open").all()).click()


def places(document):
    return set(zip(document["points"]["x"], document["points"]["y"], strict=True))


@pytest.mark.parametrize("seed", [0])
@pytest.mark.slow
def test_every_edited_scene_is_still_there_after_a_random_visit(visit, seed):
    moves = (
        ["edit"] * 14 + ["link", "data", "adjust", "waver", "look", "tab", "back", "reload", "reopen"] * 2 + ["restart"]
    )
    with Server() as server:
        visitor = Wanderer(Board(visit(at=server.url)).wait(), server, seed)
        for move in visitor.random.sample(moves, len(moves)):
            tab = visitor.random.choice(visitor.tabs)
            getattr(visitor, move)(tab)
            for each in visitor.tabs:
                each.scene()
        kept = [places(entry["document"]) for tab in visitor.tabs for entry in entries(tab.page)]
        assert all(any(scene <= other for other in kept) for scene in visitor.edited)
        assert "Traceback" not in server.log

"""A teacher and a student at the deck's page, with no browser."""

import base64

import orjson

from linclass_app.catalogue import method
from linclass_app.course.decks import copies, grading
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.decks.saved import write_deck_file
from linclass_app.course.kit import exercise
from linclass_app.course.questions.kinds import question
from linclass_app.dialogs.base import Host
from linclass_app.dialogs.calls import Dialogs
from linclass_app.engine.workspace import Workspace
from linclass_app.sharing.document import to_document
from pages import decks
from tests.support.pictures import blocks_of, words_of
from tests.support.stage_client import DirectClient

SQUARE = (-5.0, 5.0, -5.0, 5.0)
# The perceptron corrects the points in rows 0, 2, 3, 0 and 2 of these, and meets no tie.
SIX = [(4, -3), (0, 4), (2, 0)], [(-3, -3), (-1, -3), (1, -4)]


def six(classifier="perceptron", *queries, **settings):
    return exercise(SIX, method(classifier, **settings), SQUARE, *queries)


def quiz(own_numbers=False):
    steps = (
        DeckStep("", six(), title="Look", id="look"),
        DeckStep(
            "training", six(), title="Count", hidden=True, question=question("number", figure="updates"), id="count"
        ),
        DeckStep("", six(), title="Choose", question=question("choice", right=1), id="choose"),
        DeckStep("", six(), title="Spoil", question=question("goal"), id="spoil"),
    )
    return Deck("Quiz", steps, own_numbers, id="quiz")


def for_marks(deck):
    return copies.with_purpose(deck, is_for_marks=True)


def marks_of(deck, file):
    marked = grading.mark(deck, "", grading.read_hand_in(file))
    assert not marked.fault
    return marked.earned


class HostWithLinks(Host):
    has_links = True


def as_sent(name, data):
    return [name, base64.b64encode(data).decode()]


class Visitor(DirectClient):
    def __init__(self, page=decks.PAGE, **first_request):
        self.workspace = Workspace([page])
        super().__init__(self.workspace, page=page.route)
        self.first_answer = self.ask(**first_request)

    @property
    def open_deck(self):
        return self.document["papers"]

    @property
    def steps(self):
        return self.open_deck["deck"]["steps"]

    @property
    def words(self):
        return words_of(self.state["picture"])

    def blocks(self, kind):
        return blocks_of(self.state["picture"], kind)

    def button(self, label):
        return next((each for each in self.blocks("button") if each["label"] == label), None)

    def press(self, label):
        return self.ask(self.button(label)["edit"])

    def opens(self, deck):
        self.act("deck.file", [as_sent("deck.json", write_deck_file(deck))])
        return self

    def editing(self, deck):
        self.act("deck.open", {"key": "mine", "own": True, "deck": deck.document})
        return self

    def adds(self, scene, page="", title="", **more):
        open_deck = self.document.get("papers")
        step = {"page": page, "scene": to_document(scene), "vantage": {}, "title": title}
        return self.act(
            "deck.add", {**step, "into": open_deck and {"key": open_deck["key"], "deck": open_deck["deck"]}, **more}
        )

    def sets(self, path, value=None):
        return self.act(f"edit.{self.steps[self.open_deck['position']]['id']}.{path}", value)

    def answers(self, value):
        self.act("answer", value)
        return self.press("Check")

    def signs(self, student, secret="tulip"):
        self.act("deck.student", student)
        if not self.open_deck["sheets"] or not self.open_deck["sheets"][0]["student"]:
            self.act("deck.secret", secret)
        return self

    def gives(self, position, response):
        """Put a response on a step of a deck for marks, as its controls would."""
        self.act("step", position)
        self.press("Reset")
        kind, numbers = self.steps[position]["question"]["kind"], [float(each) for each in response]
        if self.steps[position]["question"]["settings"].get("edit") == "erase":
            self.ask({"kind": "erase", "ids": numbers})
            return
        if kind == "goal":
            self.ask({"kind": "add", "places": [numbers[:2]], "label": int(numbers[2])})
            return
        for value in {"number": [[numbers]], "line": [numbers]}.get(kind, numbers):
            self.act("answer", value)

    def dialog(self, name, **chosen):
        """Return its blocks, after sending any edit that it asks for."""
        call = {"name": name, "page": self.page, "site": "https://school.example/", "chosen": chosen}
        reply = Dialogs(self.workspace).answer(call, HostWithLinks())
        if "edit" in reply:
            self.ask(reply["edit"])
        return reply["blocks"]

    def hand_in(self):
        self.press("Hand in")
        if self.button("Finish"):
            self.press("Finish")
        return self.button("Save my answers")["saves"][1].encode()

    def after_a_restart(self, page=decks.PAGE):
        return Visitor(page, saved={self.scene: orjson.loads(orjson.dumps(self.document))})

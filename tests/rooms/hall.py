"""A room, with its teacher's conversation called directly."""

import json

from linclass_app.course.decks.deck import Deck
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts.server.wire import encode
from linclass_app.room.hosting import Hosting
from linclass_app.room.saved import read_room
from linclass_app.room.state import Room, Sent
from pages import compare, decks, experiments, playground, room, training
from pages.lessons import LESSONS
from tests.support.pictures import words_of
from tests.support.stage_client import DirectClient

PAGES = [playground.PAGE, training.PAGE, compare.PAGE, experiments.PAGE, room.PAGE, decks.PAGE, *decks.HOSTED]
PAGES += [lesson.page for lesson in LESSONS]
UNDO, REDO = {"kind": "undo"}, {"kind": "redo"}
CODE = "3fkrtmxd"


class Hall(DirectClient):
    def __init__(self, page="room", kept=None, size=3, **first_request):
        workspace = Workspace(PAGES)
        super().__init__(workspace, page=page)
        self.room, self.frames = kept or Room(CODE), []
        self.conversation = Hosting(workspace, "teacher", self.room, "http://laptop.test/join", self.frames.append)
        self.members = [self.room.admit(f"secret {number}") for number in range(size)]
        self.ask(**first_request)

    def command(self, name, value=None):
        return self.act(f"room.{name}", value)

    def does(self, student, edit):
        """Return the refusal, if any."""
        self.room.inbox.append(Sent(self.members[student], 1, {"round": self.room.round, **edit}))
        self.answer()
        return " ".join(sent.refusal for sent in self.frames[-1].refused)

    def adds(self, student, x, y, label=0):
        """With the id that a phone would give it."""
        ids = self.room.tapped_ids_of(self.members[student])
        point = min((each for each in self.document["points"]["id"] if each in ids), default=ids[0] + 1) - 1
        return self.does(student, {"kind": "add", "places": [[x, y]], "label": label, "id": point})

    def answers(self, student, value, name="answer"):
        return self.does(student, {"kind": "act", "name": name, "value": value})

    def first_id(self, student):
        return self.room.ids_of(self.members[student])[0]

    @property
    def places(self):
        return sorted(zip(self.document["points"]["x"], self.document["points"]["y"], strict=True))

    @property
    def words(self):
        return words_of(self.state["picture"])

    def sent_to(self, student):
        view = self.frames[-1].view
        return encode([view.shared, view.own(self.members[student])])

    def restarted(self):
        kept = read_room(CODE, json.loads(encode(self.state["room"]["kept"])))
        return Hall(self.page, kept, saved={self.scene: self.document})


def asked(step):
    hall = Hall("deck")
    hall.act("deck.open", {"key": "mine", "deck": Deck("Talk", (step,)).document})
    hall.command("mode", "ask")
    return hall

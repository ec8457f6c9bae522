"""What the projector shows of a room: a bar beneath the page, a card beside it, and a question in its place."""

from dataclasses import dataclass, replace
from functools import lru_cache
from urllib.parse import urlsplit

import segno

from linclass_app.course.decks.parts import without_panel
from linclass_app.course.prose import Quoter
from linclass_app.course.questions.asking import fixed
from linclass_app.engine.workspace import OF_A_ROOM
from linclass_app.fitting import Fit
from linclass_app.panels.structure import structure
from linclass_app.room.poll import Poll
from linclass_app.room.record import answers_in, write_record
from linclass_app.room.state import ADD, ALLOWANCE, ASSIGNS_CLASSES, CARD, FROZEN, LOCKED, MODE, REMOVING, Room
from linclass_app.scene.model import Scene
from linclass_app.settings import Matrix, Name, Setting
from linclass_app.sharing.link import is_local
from linclass_app.stage.block_types import DOOR
from linclass_app.stage.blocks import (
    Block,
    button,
    column,
    control,
    fold,
    heading,
    panel,
    row,
    save_button,
    stats,
    text,
)
from linclass_app.stage.markup import chip, count, plain
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot

PREFIX = OF_A_ROOM
BEGIN = f"{PREFIX}begin"
NEXT, REVEAL, DONE, REMOVE, READMIT, END = (
    PREFIX + name for name in ("next", "reveal", "done", "remove", "readmit", "end")
)
LET_IN, DELETE_ANSWERS = f"{PREFIX}let_in", f"{PREFIX}delete_answers"
MOST_AT_THE_DOOR = 12
RANGES = Matrix(f"{PREFIX}ranges", "Ranges", "Students' points stay within these.", None, columns=("from", "to"))
ENDING = (
    "The phones are told, and the code stops working. Any answers are saved as a CSV file. "
    "The points stay on your board and in lessons, but not on a deck's other steps."
)
LOCAL_ONLY = (
    "**Phones cannot reach this address.** Start LinClass with --server.address=0.0.0.0, "
    "open it at the network address that it prints, and open a room there."
)


def spaced(code: str) -> str:
    return f"{code[:4]} {code[4:]}".upper()


def answers_file(room: Room) -> tuple[str, str | None]:
    """Its name, and its contents if there are any answers."""
    return f"room-{room.code}-answers.csv", write_record(room.record) if answers_in(room.record) else None


def _own(room: Room, setting: Setting) -> Block:
    return control(replace(setting, key=PREFIX + setting.key), room.settings[setting.key])


@dataclass(frozen=True)
class Console:
    room: Room
    join_address: str

    def around(self, picture: Block, scene: Scene) -> Block:
        """The card takes the place of the page's panel, as there is no room for both."""
        room, main = self.room, picture
        if room.mode == ADD and room.settings[CARD.key] and room.settings[REMOVING.key] != REMOVING.default:
            main = _picking(main)
        card = self._card(scene) if room.settings[CARD.key] else None
        main = (without_panel(main)[0] or column()) if card and not room.poll else main
        whole = column(row(main | {"grow": 1}, card, grow=1), self._bar(), style="in-room")
        return whole | {"scales": picture.get("scales"), "viewState": picture.get("viewState")}

    def _bar(self) -> Block:
        room, shows_card = self.room, self.room.settings[CARD.key]
        is_frozen, door = room.settings[FROZEN.key], " · door locked" * room.settings[LOCKED.key]
        if room.waiting:
            door += f", **{len(room.waiting):,} waiting**"
        freeze = button(
            FROZEN.label, PREFIX + FROZEN.key, not is_frozen, help=FROZEN.help, icon="pause", chosen=is_frozen
        )
        return row(
            text(f"Room **{spaced(room.code)}** · {count(room.present, 'student')}{door}"),
            row(
                freeze if room.mode == ADD else None,
                _own(room, MODE),
                button("Next mode", NEXT, icon="swap_horiz", help=MODE.help, keys=["b", "B", "."], style="icon-only"),
                button(CARD.label, PREFIX + CARD.key, not shows_card, help=CARD.help, icon="tune", chosen=shows_card),
                style="inline",
            ),
            style="inline spread room-bar",
        )

    def _card(self, scene: Scene) -> Block:
        room = self.room
        removed = sum(member.is_removed for member in list(room.members.values()))
        return panel(
            _door(self.join_address, room.code),
            text(LOCAL_ONLY, "warning") if is_local(self.join_address) else None,
            _own(room, LOCKED),
            _at_the_door(room),
            fold("Points", _own(room, ALLOWANCE), _own(room, ASSIGNS_CLASSES), _own(room, REMOVING))
            if room.mode == ADD
            else None,
            fold("Axes and classes", *_names(scene)) if room.mode == ADD else None,
            button(f"Let {count(removed, 'student')} back in", READMIT, help="Those whom you removed.")
            if removed
            else None,
            save_button("Answers as CSV", *answers_file(room), "To each question that has been revealed or paused."),
            _deleting(room),
            fold(
                "End the room",
                text(ENDING, "hint"),
                button("End it now", END, icon="close", help="It cannot be opened again."),
            ),
            style="room-card",
        ) | {"tag": "room"}


def _at_the_door(room: Room) -> Block | None:
    numbers = list(dict.fromkeys(list(room.waiting)))[:MOST_AT_THE_DOOR]
    if not numbers:
        return None
    buttons = (button(f"Admit no. {each}", LET_IN, each, help="Its phone shows this number.") for each in numbers)
    return row(*buttons, style="inline")


def _deleting(room: Room) -> Block | None:
    if not answers_in(room.record):
        return None
    answers = count(answers_in(room.record), "answer")
    return fold("Delete the answers", button(f"Delete {answers}", DELETE_ANSWERS, help="They cannot be brought back."))


@lru_cache(maxsize=64)
def _door(join_address: str, code: str) -> Block:
    link, (_, host, path, _, _) = f"{join_address}?room={code}", urlsplit(join_address)
    picture = segno.make_qr(link, error="l").svg_data_uri(light="#fff", omitsize=True, border=2)
    return DOOR.make({"link": link, "picture": picture, "address": host + path, "code": spaced(code)})


def _names(scene: Scene) -> list[Block | None]:
    def field(key: str, label: str, name: str) -> Block:
        return control(Name(PREFIX + key, label, "Students see this name.", name), name)

    # Students add no points to a board of many features, so they need no names or ranges for them.
    axes = () if scene.points.has_many_features else scene.feature_names[: scene.points.width]
    ranges = [[float(f"{edge:.6g}") for edge in scene.frame[2 * axis : 2 * axis + 2]] for axis in range(len(axes))]
    return [
        *(field(f"data.axis.{axis}", f"Name of axis {axis + 1}", name) for axis, name in enumerate(axes)),
        control(replace(RANGES, rows=tuple(map(plain, axes))), ranges) if axes else None,
        *(
            row(
                text(chip(k, named=False)),
                field(f"data.class.{k}", f"Name of class {k + 1}", name),
                style="inline naming",
            )
            for k, name in enumerate(scene.class_names)
        ),
    ]


def _picking(block: Block) -> Block:
    if block.get("editable"):
        return block | {"pick": REMOVE, "locked": True, "tap": None}
    return (
        block | {"children": [child and _picking(child) for child in block["children"]]}
        if "children" in block
        else block
    )


def poll_board(shot: Shot, poll: Poll) -> Block:
    """The question's board, as the projector and the phones both have it."""
    methods = poll.problem.methods if poll.shows_fit and not poll.problem.tools else ()
    fit = shot.fit(methods[0]) if methods else None
    return fixed(board(shot, fit, marks=structure(fit) if isinstance(fit, Fit) else []), everything=True)


def asking(shot: Shot, room: Room, poll: Poll, shown: Block) -> Block:
    """Until the reveal it says only how many have answered."""
    step, question, responses = poll.step, poll.asking(), list(poll.responses.values())
    quoter = Quoter(shot, step.scene)
    dressed: Block = question.on(shown) | {"locked": True, "pick": None, "sketch": None, "tap": None, "grow": 1}
    figures = {"Answered": f"{len(responses):,} of {max(room.present, len(responses)):,}"}
    results: list[Block | None] = [poll.problem.options()]
    if poll.is_revealed:
        marks, spread = poll.problem.spread(responses) if responses else ([], None)
        dressed |= {"marks": marks + dressed["marks"]}
        figures["Right"] = f"{sum(bool(poll.verdict(each).is_right) for each in responses):,}"
        results = [spread, text(poll.problem.answer()), quoter.prose(step.afterword)]
    onward = (
        button("Done", DONE, icon="arrow_forward", help="Back to the page (Page Down).", keys=["PageDown"])
        if poll.is_revealed
        else button(
            "Reveal",
            REVEAL,
            icon="visibility",
            help="Show all the answers (Page Down).",
            keys=["PageDown"],
            style="primary",
        )
    )
    words = panel(
        heading(plain(step.title)) if step.title else None,
        quoter.prose(step.words),
        *question.question()[: 1 if poll.is_revealed else None],
        row(stats(figures), onward, style="inline spread"),
        *results,
        style="wide asked",
    )
    return row(column(dressed, grow=1), words | {"tag": "poll"})

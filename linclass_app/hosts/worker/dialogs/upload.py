"""The dialog that opens a table of points or a scene file."""

from dataclasses import replace
from functools import partial
from typing import Any

from linclass_app.course.decks.sent_files import files_button, read_files
from linclass_app.files.classes import ALL_CLASSES
from linclass_app.files.limits import MAX_FILE_BYTES
from linclass_app.files.placing import with_points
from linclass_app.hosts.dialogs import wording
from linclass_app.hosts.dialogs.reading import Reading, Request, Source, class_choice, read
from linclass_app.hosts.worker.dialogs.base import PASTE, Dialog, Situation, choice, note, refusal, said
from linclass_app.limits import MAX_CLASSES
from linclass_app.scene.model import Scene
from linclass_app.settings import Flag
from linclass_app.sharing.scene_file import looks_like_scene, read_scene
from linclass_app.stage.block_types import TICKS
from linclass_app.stage.blocks import Block, button, cell, column, control, fold, row, table, text
from linclass_app.stage.markup import plain

TEXTBOOK = Flag("textbook", "Start as a textbook would", wording.TEXTBOOK_HINT, False)
TOO_LARGE = f"The file is larger than {MAX_FILE_BYTES >> 20} MB. Keep fewer rows or columns."
LAST_TABLE = "last table"


class UploadDialog(Dialog):
    def __init__(self, situation: Situation) -> None:
        super().__init__(situation)
        self._request: Request | None = None
        self._found: Reading | Scene | None = None
        self._refusal = ""

    def act(self, name: str, value: Any) -> None:
        request, self._refusal = self._request, ""
        match name.split(".", 1):
            case [("table" | "test") as role, way]:
                self._take(role, way, value)
            case ["again"]:
                last, self.chosen = self.situation.memory[LAST_TABLE]
                self._read(last)
            case ["back"]:
                self._request = self._found = None
            case ["accept"]:
                self._accept()
            case ["textbook"]:
                super().act(name, value)
            case _ if request:
                self._read(_changed(request, name, value))

    def _take(self, role: str, way: str, value: Any) -> None:
        if way == "pasted":
            self.chosen[role] = value
            source = Source.of(wording.PASTED, value.encode(errors="replace"), is_pasted=True)
        else:
            [(name, data)] = read_files(value, 1)
            if data is None:
                self._refusal = f"{name} was not opened. {TOO_LARGE}"
                return
            source = Source.of(name, data)
        if role == "table":
            self.chosen.pop(TEXTBOOK.key, None)
        if role == "test" and self._request:
            self._read(replace(self._request, test=source))
        else:
            self._read(Request(source, language=self.situation.language))

    def _read(self, request: Request) -> None:
        data = request.source.data
        try:
            self._found = read_scene(data) if looks_like_scene(data) else read(request)
            self._request = self._found.request if isinstance(self._found, Reading) else request
        except ValueError as reason:
            self._found, self._refusal = None, f"{request.source.name} was not opened. {reason}"
            another_encoding_may_help = request.encoding or isinstance(reason.__cause__, UnicodeError)
            self._request = request if another_encoding_may_help else None

    def _accept(self) -> None:
        found, request, workspace = self._found, self._request, self.situation.workspace
        if request and isinstance(found, Scene):
            workspace.post(lambda _: found, request.source.name)
        elif request and isinstance(found, Reading) and not isinstance(found.points, str):
            placed = partial(with_points, points=found.points, textbook=self._is_textbook(found))
            workspace.post(placed, request.source.name, edited=True)
            self.situation.memory[LAST_TABLE] = (request, self.chosen) if request.is_small else None
        else:
            return
        self.is_done = True

    def _is_textbook(self, reading: Reading) -> bool:
        return self.chosen.get(TEXTBOOK.key, reading.is_exercise)

    def draw(self) -> Block:
        request, found = self._request, self._found
        if not (request and found):
            return column(None, self._beginning())
        source = row(said(request.source.name), button("Choose other data", "back", icon="undo"), style="inline")
        if isinstance(found, Reading):
            return column(column(source, *self._table(found)))
        opener = button("Open this scene", "accept", help=wording.SCENE_HINT, style="primary")
        return column(column(source, said(wording.scene_found(found)), row(opener, style="inline")))

    def _beginning(self) -> Block:
        last = self.situation.memory.get(LAST_TABLE)
        again = button("Change its columns", "again", icon="table")
        return column(
            refusal(self._refusal) if self._refusal else None,
            _encodings(self._request.encoding) if self._request else None,
            row(said(f"Last used: {last[0].source.name}"), again, style="inline") if last else None,
            self._ways_in("table", "table", wording.FILE_LABEL, wording.EXAMPLE),
        )

    def _ways_in(self, role: str, what: str, about: str, example: str = "") -> Block:
        pasting = PASTE.make(
            {"name": f"{role}.pasted", "what": what, "example": example, "value": self.chosen.get(role, "")}
        )
        return column(
            text(about),
            files_button("Choose a file", f"{role}.file", MAX_FILE_BYTES, "Or drop one here. Up to 10 MB."),
            pasting,
        )

    def _table(self, reading: Reading) -> list[Block | None]:
        points = reading.points
        if isinstance(points, str):
            outcome = column(refusal(points))
        else:
            summary, notes = wording.points_found(reading)
            outcome = column(said(summary), note(*notes))
        textbook = None if isinstance(points, str) else control(TEXTBOOK, self._is_textbook(reading))
        classes, are_too_many = (
            _classes(reading) if reading.offers_classes else None,
            len(reading.classes) > MAX_CLASSES,
        )
        accept = button("Use these points", "accept", help=wording.POINTS_HINT, style="primary", disabled=not textbook)
        return [
            _columns(reading),
            _preview(reading),
            _encodings(reading.encoding) if reading.offers_encodings else None,
            _decimal_marks(reading.request.decimal) if reading.offers_decimal else None,
            outcome,
            refusal(self._refusal) if self._refusal else None,
            classes if are_too_many else None,
            fold(
                "More options",
                None if are_too_many else classes,
                self._test_set(reading.request),
                None if reading.is_exercise else textbook,
            ),
            textbook if reading.is_exercise else None,
            row(accept, style="inline"),
        ]

    def _test_set(self, request: Request) -> Block:
        if request.test is None:
            return self._ways_in("test", "test set", f"**Test set.** {wording.TEST_HINT}")
        remove = button("Remove the test set", "no_test", icon="close")
        return row(said(f"Test set: {request.test.name}"), remove, style="inline")


def _changed(request: Request, name: str, value: Any) -> Request:
    match name.split("."):
        case ["encoding"] if value:  # columns and classes may come out differently
            return replace(request, encoding=value, columns=None, classes=ALL_CLASSES)
        case ["column", role] if request.columns:
            columns: list[Any] = [value if place == int(role) else each for place, each in enumerate(request.columns)]
            x, y, label = columns
            classes = request.classes if label == request.columns[2] else ALL_CLASSES
            return replace(request, columns=(x, y, label), classes=classes)
        case ["decimal"]:
            return replace(request, decimal=value)
        case ["keep"]:
            return replace(request, classes=class_choice(value, request.classes.against_rest))
        case ["against_rest"]:
            return replace(request, classes=class_choice(request.classes.keep, value))
        case ["no_test"]:
            return replace(request, test=None)
    return request


def _columns(reading: Reading) -> Block:
    names: dict[int | None, str] = dict(enumerate(reading.preview))
    options = names, names | {None: wording.ONE_FEATURE}, names
    fields = enumerate(zip(wording.COLUMN_FIELDS.items(), options, reading.columns, strict=True))
    menus = (choice(f"column.{i}", role, each, now, hint, as_menu=True) for i, ((role, hint), each, now) in fields)
    return row(*menus, style="halves")


def _preview(reading: Reading) -> Block:
    shown, rows = reading.previewed(reading.columns)
    head, *body = (
        [cell(plain(cells[i]), ("accent", 0.45) if i in reading.columns else None) for i in shown]
        for cells in (tuple(reading.preview), *rows)
    )
    return column(table(head, body, style="first-rows"))


def _encodings(current: str | None) -> Block:
    titles = ({} if current else {None: "Choose one"}) | wording.encoding_titles(current)
    return choice("encoding", "Encoding", titles, current, wording.ENCODING_HINT, as_menu=True)


def _decimal_marks(current: str | None) -> Block:
    return choice("decimal", "Decimal mark", wording.DECIMAL_MARKS, current, wording.DECIMAL_HINT, as_menu=True)


def _classes(reading: Reading) -> Block:
    chosen = reading.request.classes
    kept = list(filter(chosen.keeps, reading.classes))
    ticks = TICKS.make(
        {
            "name": "keep",
            "label": "Keep only these classes; with none ticked, all",
            "value": chosen.keep,
            "help": "The other classes' rows are left out.",
            "options": [(name, name) for name in reading.classes],
        }
    )
    one = {None: "No"} | {name: name for name in kept}
    return column(
        ticks,
        choice(
            "against_rest", "One against the rest", one, chosen.against_rest, wording.AGAINST_REST_HINT, as_menu=True
        )
        if len(kept) > 2
        else None,
    )

"""The dialog that opens a table of points or a scene file.

Its choices are the `table` and the `test` set as the browser describes them, how to read them, whether to start as a
`textbook` would, and the `last` choices that were accepted.
"""

from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

from linclass_app import checks
from linclass_app.dialogs import upload_words as words
from linclass_app.dialogs.base import Dialog
from linclass_app.dialogs.held_files import name_of
from linclass_app.dialogs.parts import choice, file_or_paste, first_rows, note, refusal, said
from linclass_app.dialogs.reading import ENCODINGS, NO_TEXTS, Reading, Request, class_choice, read
from linclass_app.files.limits import MAX_COLUMNS, MAX_FILE_BYTES
from linclass_app.files.placing import with_points
from linclass_app.limits import MAX_CLASSES
from linclass_app.scene.model import Scene
from linclass_app.settings import Flag, Ticks
from linclass_app.sharing.scene_file import looks_like_scene, read_scene
from linclass_app.stage.blocks import Block, button, cell, column, control, fold, row, table, text
from linclass_app.stage.markup import plain

TEXTBOOK = Flag("textbook", "Start as a textbook would", words.TEXTBOOK_HINT, False)
# With more columns than this, unticking them one by one is a chore.
FEW_COLUMNS = 6


@dataclass(frozen=True)
class _Unread:
    reason: str
    may_be_the_encoding: bool


class Upload(Dialog):
    title = "Open your own data"
    _too_large = ""

    def act(self, name: str, value: Any) -> None:
        last = {"last": self.chosen.get("last")}
        match name:
            case "table" | "test" if value and value["size"] > MAX_FILE_BYTES:
                self._too_large = f"{name_of(value)} was not opened. {words.TOO_LARGE}"
            case "table":
                self.chosen = last | {"table": value}
            case "again":
                self.chosen = self.chosen["last"] | last
            case "encoding" if value:  # columns and classes may come out differently
                self.chosen |= {"encoding": value, "label": None, "features": None, "keep": [], "against_rest": None}
            case "label":
                self.chosen |= {"label": value, "features": None, "texts": None, "keep": [], "against_rest": None}
            case "test" | "features" | "texts" | "decimal" | "keep" | "against_rest" | "textbook":
                super().act(name, value)
            case "accept" if self.chosen.get("table"):
                self._accept()

    def _found(self, request: Request, needs_values: bool = False) -> Reading | Scene | _Unread:
        """A large table takes seconds to read, so the last one is remembered."""
        asked, found = self.situation.cache.get("table", (None, None))
        if asked != request or (needs_values and isinstance(found, Reading) and not found.has_values):
            with self.situation.host.heavy_work(request.size) if request.is_long else nullcontext():
                found = _read(request)
            self.situation.cache["table"] = request, found.to_hold() if isinstance(found, Reading) else found
        if isinstance(found, Reading):
            self.chosen["against_rest"] = request.classes.against_rest
        return found

    def _accept(self) -> None:
        request = request_for(self)
        found, workspace = self._found(request, needs_values=True), self.situation.workspace
        last = self.chosen.pop("last", None)
        if isinstance(found, Scene):
            workspace.post(lambda _: found, request.source.name)
            self.is_done = True
        elif isinstance(found, Reading) and not isinstance(found.points, str):
            placed = partial(with_points, points=found.points, textbook=self._is_textbook(found))
            workspace.post(placed, request.source.name, edited=True)
            last = self.chosen if request.is_small else None
            self.is_done = True
        self.chosen = {"last": last} if self.is_done else self.chosen | {"last": last}

    def _is_textbook(self, reading: Reading) -> bool:
        return bool(self.chosen.get(TEXTBOOK.key, reading.is_exercise))

    def draw(self) -> Block:
        # The two views have different places, so that neither is made out of the other's fields.
        if not self.chosen.get("table"):
            return column(None, self._beginning(None))
        request = request_for(self)
        found = self._found(request)
        if isinstance(found, _Unread):
            return column(None, self._beginning(found))
        source = row(said(request.source.name), button("Choose other data", "table", icon="undo"), style="inline")
        if isinstance(found, Reading):
            return column(column(source, *self._table(found)))
        opener = button("Open this scene", "accept", help=words.SCENE_HINT, style="primary")
        return column(column(source, said(words.scene_found(found)), row(opener, style="inline")))

    def _beginning(self, unread: _Unread | None) -> Block:
        last, again = self.chosen.get("last"), button("Change its columns", "again", icon="table")
        reason = self._too_large or (unread and unread.reason)
        return column(
            refusal(reason) if reason else None,
            encodings(self.chosen.get("encoding")) if unread and unread.may_be_the_encoding else None,
            row(said(f"Last used: {name_of(last['table'])}"), again, style="inline") if last else None,
            text(words.FILE_LABEL),
            file_or_paste("table", "table", words.FILE_HELP, words.EXAMPLE),
        )

    def _table(self, reading: Reading) -> list[Block | None]:
        textbook = None
        if isinstance(reading.points, str):
            outcome = column(refusal(reading.points))
        else:
            summary, notes = words.points_found(reading)
            outcome = column(said(summary), note(*notes))
            textbook = control(TEXTBOOK, self._is_textbook(reading))
        classes = _classes(reading) if reading.offers_classes else None
        are_too_many = len(reading.classes) > MAX_CLASSES
        accept = button("Use these points", "accept", help=words.POINTS_HINT, style="primary", disabled=not textbook)
        return [
            _label(reading),
            _texts(reading) if reading.text_columns else None,
            _features(reading) if reading.offered and reading.texts == NO_TEXTS else None,
            _preview(reading),
            encodings(reading.encoding) if reading.offers_encodings else None,
            decimal_marks(reading.request.decimal) if reading.offers_decimal else None,
            outcome,
            refusal(self._too_large) if self._too_large else None,
            classes if are_too_many else None,
            fold(
                "More options",
                None if are_too_many else classes,
                _test_set(reading.request),
                None if reading.is_exercise else textbook,
            ),
            textbook if reading.is_exercise else None,
            row(accept, style="inline footer"),
        ]


def request_for(dialog: Dialog) -> Request:
    chosen, files = dialog.chosen, dialog.situation.files
    if chosen.get("encoding") not in (None, *ENCODINGS) or chosen.get("decimal") not in words.DECIMAL_MARKS:
        raise checks.Refused("That way of reading a table is not known.")
    label, features, texts = chosen.get("label"), chosen.get("features"), chosen.get("texts")
    return Request(
        source=files.source(chosen["table"]),
        encoding=chosen.get("encoding"),
        label=None if label is None else checks.whole(label, "The class column", 0, MAX_COLUMNS),
        features=None if features is None else _positions(features),
        classes=class_choice(chosen.get("keep", ()), chosen.get("against_rest")),
        test=files.source(chosen["test"]) if chosen.get("test") else None,
        decimal=chosen.get("decimal"),
        language=dialog.situation.language,
        texts=None if texts is None else checks.whole(texts, "The column of texts", NO_TEXTS, MAX_COLUMNS),
    )


def _positions(ticked: Any) -> tuple[int, ...]:
    keys = set(map(str, checks.sequence(ticked, "The features", 0, MAX_COLUMNS)))
    return tuple(position for position in range(MAX_COLUMNS) if str(position) in keys)


def _read(request: Request) -> Reading | Scene | _Unread:
    try:
        if looks_like_scene(request.source.data):
            return read_scene(request.source.data)
        return read(request)
    except ValueError as reason:
        may_be_the_encoding = bool(request.encoding) or isinstance(reason.__cause__, UnicodeError)
        return _Unread(f"{request.source.name} was not opened. {reason}", may_be_the_encoding)


def _test_set(request: Request) -> Block:
    if request.test is None:
        return column(text(f"**Test set.** {words.TEST_HINT}"), file_or_paste("test", "test set", words.FILE_HELP))
    return row(
        said(f"Test set: {request.test.name}"), button("Remove the test set", "test", icon="close"), style="inline"
    )


def _label(reading: Reading) -> Block:
    names: dict[int | None, str] = {None: "Choose one"} if reading.label is None else {}
    names |= enumerate(reading.preview)
    return choice("label", "Class", names, reading.label, words.LABEL_HINT, as_menu=True)


def _texts(reading: Reading) -> Block:
    names = list(reading.preview)
    options = {position: names[position] for position in reading.text_columns}
    if reading.offered:
        options[NO_TEXTS] = "None: use the other columns"
    return choice("texts", "Texts", options, reading.texts, words.TEXTS_HINT, as_menu=True)


def _features(reading: Reading) -> Block:
    names = list(reading.preview)
    options = {str(position): names[position] for position in reading.offered}
    ticks = control(Ticks("features", "Features", words.FEATURES_HINT, (), options), list(map(str, reading.ticked)))
    if len(options) <= FEW_COLUMNS:
        return ticks
    if reading.ticked:
        return column(ticks, row(button("Untick all", "features", [], style="quiet"), style="inline"))
    return column(ticks, row(button("Tick as at first", "features", None, style="quiet"), style="inline"))


def _preview(reading: Reading) -> Block:
    shown, rows = reading.previewed()
    tints = dict.fromkeys(reading.ticked, ("accent", 0.2)) | {reading.label: ("accent", 0.45)}
    head, *body = ([cell(plain(cells[i]), tints.get(i)) for i in shown] for cells in (tuple(reading.preview), *rows))
    return first_rows(table(head, body))


def encodings(current: str | None) -> Block:
    titles = ({} if current else {None: "Choose one"}) | words.encoding_titles(current)
    return choice("encoding", "Encoding", titles, current, words.ENCODING_HINT, as_menu=True)


def decimal_marks(current: str | None) -> Block:
    return choice("decimal", "Decimal mark", words.DECIMAL_MARKS, current, words.DECIMAL_HINT, as_menu=True)


def _classes(reading: Reading) -> Block:
    chosen = reading.request.classes
    keep = Ticks("keep", words.KEEP_LABEL, words.KEEP_HINT, (), {name: name for name in reading.classes})
    kept = {name: name for name in reading.classes if chosen.keeps(name)}
    options = {None: "No"} | kept
    one = choice(
        "against_rest", "One against the rest", options, chosen.against_rest, words.AGAINST_REST_HINT, as_menu=True
    )
    return column(control(keep, chosen.keep), one if len(kept) > 2 else None)

"""Grading in the editor: the files that were dropped on it, marked a stint at a time."""

import base64
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from linclass_app import checks
from linclass_app.course.decks import grading
from linclass_app.course.decks.deck import Deck, file_name
from linclass_app.course.decks.desk import GRADING, Desk, Pile
from linclass_app.course.decks.grading import Marked
from linclass_app.files.names import shorten
from linclass_app.limits import MAX_HAND_IN_BYTES, MAX_PILE_BYTES, MAX_PILE_FILES
from linclass_app.stage.blocks import Block, button, column, heading, progress, row, save_button, table, text
from linclass_app.stage.markup import count, plain
from linclass_app.stage.shot import Shot

HAND_INS, CLEAR = "deck.hand_ins", "deck.clear_pile"
MOST_ROWS_SHOWN = 100
HOW = "**Drop the students' files here.** Each answer is checked afresh. The files are not kept: a reload clears them."


def read_files(raw: Any, most: int) -> Iterator[tuple[str, bytes | None]]:
    """Names and contents, as static/js/controls/files.js sends them. A file that is too large has no contents."""
    for each in checks.sequence(raw, "The files", 1, most):
        name, packed = checks.sequence(each, "A file", 2, 2)
        try:
            data = None if packed is None else base64.b64decode(packed, validate=True)
        except (TypeError, ValueError):
            raise checks.Refused("A file did not arrive whole.") from None
        yield shorten(checks.words(name, "A file's name", 1000), 100), data


def files_button(label: str, name: str, largest: int, help: str, *, many: bool = False) -> Block:
    """It also takes files that are dropped anywhere on the stage."""
    return {"type": "files", "name": name, "label": label, "help": help, "largest": largest, "many": many}


def with_files(desk: Desk, raw: Any) -> Desk:
    too_large = f"The file is larger than {MAX_HAND_IN_BYTES / 1e6:g} MB."
    files = read_files(raw, MAX_PILE_FILES)
    pile = (
        *desk.pile,
        *((name, too_large if data is None else grading.read_hand_in(data), len(data or "")) for name, data in files),
    )
    if len(pile) > MAX_PILE_FILES or sum(size for _, _, size in pile) > MAX_PILE_BYTES:
        limits = f"{MAX_PILE_FILES:,} files and {MAX_PILE_BYTES // 10**6} MB"
        raise checks.Refused(
            f"The editor grades at most {limits} at once. The command “linclass grade” takes any number."
        )
    return replace(desk, pile=pile, mode=GRADING)


class _Marker:
    """Carries on while files are added to the end of the pile."""

    def __init__(self, deck: Deck) -> None:
        self.done: list[Marked] = []
        self._deck = deck
        self._seen: Pile = ()
        self._underway: tuple[Marked, Iterator[None]] | None = None

    def advance(self, pile: Pile, seconds: float) -> None:
        if pile[: len(self._seen)] != self._seen:
            self.done, self._underway = [], None
        self._seen, began = pile, time.thread_time()
        while len(self.done) < len(pile):
            name, handed, _ = pile[len(self.done)]
            # A picture that is given up ends the generator, so it is put back only once it has paused.
            underway, self._underway = self._underway, None
            marked, steps = underway or (fresh := Marked(name), grading.marking(self._deck, fresh, handed))
            if next(steps, True):
                self.done.append(marked)
            else:
                self._underway = marked, steps
            if time.thread_time() - began > seconds:
                return


def marks(shot: Shot, desk: Desk) -> Block:
    deck, pile = desk.deck, desk.pile
    if not (asked := grading.asked(deck)):
        return column(text("This deck has no questions, so there is nothing to grade.", "warning"), grow=1)
    marker = shot.ongoing("marks", deck.digest, lambda: _Marker(deck))
    marker.advance(pile, shot.stint)
    is_done = len(marker.done) == len(pile)
    shot.unfinished |= not is_done
    rows, faults = grading.rows_of(marker.done), [each for each in marker.done if each.fault]
    sheet = "\ufeff" + grading.write_marks(deck, marker.done) if is_done and rows else None
    state = (
        f"{count(len(rows), 'student')}, from {count(len(pile), 'file')}."
        if is_done
        else f"{len(marker.done):,} of {len(pile):,} files"
    )
    shown = [
        [
            plain(marked.sheet.student if marked.sheet else ""),
            *("" if earned is None else "✓" if earned else "✗" for earned in marked.earned),
            f"**{marked.total}**",
            remarks,
        ]
        for marked, remarks in rows[:MOST_ROWS_SHOWN]
    ]
    return column(
        heading("Grade"),
        text(HOW),
        row(
            files_button("Choose files", HAND_INS, MAX_HAND_IN_BYTES, "The files that students saved.", many=True),
            save_button("Marks as CSV", f"{file_name(deck.title)}-marks.csv", sheet, "A row a student.", "primary"),
            button("Clear", CLEAR, icon="delete", help="Take these files away.", disabled=not pile),
            None if is_done else progress("Files graded", len(marker.done), len(pile)),
            text(state, "muted") if pile else None,
            style="inline",
        ),
        column(
            *(
                text(f"**{plain(each.file)}** was not graded. {plain(each.fault)}", "warning")
                for each in faults[:MOST_ROWS_SHOWN]
            )
        ),
        text(f"{len(faults) - MOST_ROWS_SHOWN:,} more were not graded.", "warning")
        if len(faults) > MOST_ROWS_SHOWN
        else None,
        table(["student", *map(str, asked), f"of {len(asked)}", ""], shown, style="outcomes") if rows else None,
        text(f"These are the first {MOST_ROWS_SHOWN}. The CSV has all.", "hint")
        if len(rows) > MOST_ROWS_SHOWN
        else None,
        style="marks",
        grow=1,
    ) | {"private": True}

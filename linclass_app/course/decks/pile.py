"""Grading in the editor: the files that were dropped on it, marked a stint at a time."""

import time
from dataclasses import replace
from typing import Any

from linclass_app.checks import Refused
from linclass_app.course.decks import grading
from linclass_app.course.decks.deck import Deck
from linclass_app.course.decks.desk import GRADING, Desk, HandIn
from linclass_app.course.decks.formats import file_name
from linclass_app.course.decks.grading import Marked
from linclass_app.course.decks.sent_files import files_button, read_files
from linclass_app.limits import MAX_HAND_IN_BYTES, MAX_PILE_BYTES, MAX_PILE_FILES
from linclass_app.stage.blocks import Block, button, column, heading, progress, row, save_button, table, text
from linclass_app.stage.markup import count, plain
from linclass_app.stage.shot import Shot

HAND_INS, CLEAR = "deck.hand_ins", "deck.clear_pile"
MOST_ROWS_SHOWN = 100
HOW = "**Drop the students' files here.** Each answer is checked afresh. The files are not kept: a reload clears them."


def with_files(desk: Desk, raw: Any) -> Desk:
    too_large = f"The file is larger than {MAX_HAND_IN_BYTES / 1e6:g} MB."
    pile = desk.pile + tuple(
        HandIn(name, too_large, 0) if data is None else HandIn(name, grading.read_hand_in(data), len(data))
        for name, data in read_files(raw, MAX_PILE_FILES)
    )
    if len(pile) > MAX_PILE_FILES or sum(each.size for each in pile) > MAX_PILE_BYTES:
        limits = f"{MAX_PILE_FILES:,} files and {MAX_PILE_BYTES // 10**6} MB"
        raise Refused(f"The editor grades at most {limits} at once. The command “linclass grade” takes any number.")
    return replace(desk, pile=pile, mode=GRADING)


def drop_target(label: str = "") -> Block:
    return files_button(label, HAND_INS, MAX_HAND_IN_BYTES, "The files that students saved.", many=True)


class _Marker:
    """Marks a question at a time, and carries on while files are added to the end of the pile."""

    def __init__(self, deck: Deck) -> None:
        self.done: list[Marked] = []
        self._deck = deck
        self._seen: tuple[HandIn, ...] = ()
        self._underway: Marked | None = None

    def advance(self, pile: tuple[HandIn, ...], seconds: float) -> None:
        if pile[: len(self._seen)] != self._seen:
            self.done, self._underway = [], None
        self._seen, began = pile, time.thread_time()
        while len(self.done) < len(pile):
            name, handed, _ = pile[len(self.done)]
            marked = self._underway = self._underway or grading.begun(self._deck, name, handed)
            if not marked.mark_next(self._deck):
                self.done.append(marked)
                self._underway = None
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
        column(*(text(plain(words), "warning") for words in deck.troubles)),
        row(
            drop_target("Choose files"),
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

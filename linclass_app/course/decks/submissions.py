"""Grading in the editor: the files that were dropped on it, marked a time slice at a time."""

import time
from dataclasses import replace
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.decks import grading
from linclass_app.course.decks.deck import Deck
from linclass_app.course.decks.formats import file_name, read_id
from linclass_app.course.decks.grading import Marked
from linclass_app.course.decks.sent_files import files_button, read_files
from linclass_app.course.decks.session import GRADING, DeckSession, HandIn
from linclass_app.limits import MAX_HAND_IN_BYTES, MAX_SUBMISSIONS, MAX_SUBMISSIONS_BYTES
from linclass_app.settings import Flag
from linclass_app.stage.blocks import Block, button, column, heading, progress, row, save_button, table, text
from linclass_app.stage.markup import count, plain
from linclass_app.stage.shot import Shot

HAND_INS, CLEAR = "deck.hand_ins", "deck.clear_pile"
# The browser sends a batch once more to an engine that has lost it. That is no step of undo.
SENT_AGAIN = Flag("deck.hand_ins_again", "", "", False)
MOST_ROWS_SHOWN = 100
HOW = "**Drop the students' files here.** Each answer is checked afresh. The files stay until you leave or reload."


def with_files(session: DeckSession, raw: Any) -> DeckSession:
    return replace(session, submissions=_submissions_with(session, *_read_batch(raw)), lost=0, mode=GRADING)


def with_files_again(session: DeckSession, raw: Any) -> DeckSession:
    """A page that has been reloaded no longer has the batch, and sends no files."""
    batch, files = _read_batch(raw)
    if batch not in session.awaited:
        return session
    awaited = {key: size for key, size in session.awaited.items() if key != batch}
    if files is None:
        return replace(session, awaited=awaited, lost=session.lost + session.awaited[batch])
    return replace(session, awaited=awaited, submissions=_submissions_with(session, batch, files))


def cleared(session: DeckSession) -> DeckSession:
    return replace(session, submissions=(), awaited={}, lost=0)


def _read_batch(raw: Any) -> tuple[str, Any]:
    given = checks.mapping(raw, "The files")
    return read_id(given.get("batch"), "Their batch's id"), given.get("files")


def _submissions_with(session: DeckSession, batch: str, files: Any) -> tuple[HandIn, ...]:
    too_large = f"The file is larger than {MAX_HAND_IN_BYTES / 1e6:g} MB."
    submissions = session.submissions + tuple(
        HandIn(name, too_large if data is None else grading.read_hand_in(data), len(data or b""), batch)
        for name, data in read_files(files, MAX_SUBMISSIONS)
    )
    if len(submissions) > MAX_SUBMISSIONS or sum(each.size for each in submissions) > MAX_SUBMISSIONS_BYTES:
        limits = f"{MAX_SUBMISSIONS:,} files and {MAX_SUBMISSIONS_BYTES // 10**6} MB"
        raise Refused(f"The editor grades at most {limits} at once. The command “linclass grade” takes any number.")
    return submissions


def drop_target(session: DeckSession, label: str = "") -> Block:
    target = files_button(label, HAND_INS, MAX_HAND_IN_BYTES, "The files that students saved.", many=True)
    return target | {"again": SENT_AGAIN.key, "awaited": list(session.awaited)}


class _Marker:
    """Marks a question at a time, and carries on while files are added to the end of the list."""

    def __init__(self, deck: Deck) -> None:
        self.done: list[Marked] = []
        self._deck = deck
        self._seen: tuple[HandIn, ...] = ()
        self._underway: Marked | None = None

    def advance(self, submissions: tuple[HandIn, ...], seconds: float) -> None:
        if submissions[: len(self._seen)] != self._seen:
            self.done, self._underway = [], None
        self._seen, began = submissions, time.thread_time()
        while len(self.done) < len(submissions):
            name, handed, *_ = submissions[len(self.done)]
            marked = self._underway = self._underway or grading.begun(self._deck, name, handed)
            if not marked.mark_next(self._deck):
                self.done.append(marked)
                self._underway = None
            if time.thread_time() - began > seconds:
                return


def marks(shot: Shot, session: DeckSession) -> Block:
    deck, submissions = session.deck, session.submissions
    if not (asked := grading.asked(deck)):
        return column(text("This deck has no questions, so there is nothing to grade.", "warning"), grow=1)
    marker = shot.ongoing("marks", deck.digest, lambda: _Marker(deck))
    marker.advance(submissions, shot.time_slice)
    total = len(submissions) + sum(session.awaited.values())
    is_done = len(marker.done) == total
    shot.unfinished |= len(marker.done) < len(submissions)
    rows, faults = grading.rows_of(marker.done), [each for each in marker.done if each.fault]
    sheet = "\ufeff" + grading.write_marks(deck, marker.done) if is_done and rows else None
    state = (
        f"{count(len(rows), 'student')}, from {count(len(submissions), 'file')}."
        if is_done
        else f"{len(marker.done):,} of {total:,} files"
    )
    shown = [
        [
            plain(marked.sheet.student if marked.sheet else ""),
            *("" if earned is None else "✓" if earned else "✗" for earned in marked.earned),
            f"**{marked.total}**",
            plain(remarks),
        ]
        for marked, remarks in rows[:MOST_ROWS_SHOWN]
    ]
    return column(
        heading("Grade" if deck.is_for_marks else "Grade: practice"),
        text(HOW),
        text(f"The reload cleared {count(session.lost, 'file')}. Drop your files again.", "warning")
        if session.lost
        else None,
        column(*(text(plain(words), "warning") for words in deck.troubles)),
        row(
            drop_target(session, "Choose files"),
            save_button("Marks as CSV", f"{file_name(deck.title)}-marks.csv", sheet, "A row a student.", "primary"),
            button("Clear", CLEAR, icon="delete", help="Take these files away.", disabled=not total),
            None if is_done else progress("Files graded", len(marker.done), total),
            text(state, "muted") if total else None,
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

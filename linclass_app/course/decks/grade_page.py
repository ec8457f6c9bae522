"""What the editor's Grade page shows: each student's marks, the gradebook, and how the class did."""

from collections.abc import Sequence

from linclass_app.course.decks import grading
from linclass_app.course.decks.deck import Deck
from linclass_app.course.decks.formats import file_name
from linclass_app.course.decks.grading import Marked
from linclass_app.course.decks.sent_files import files_button
from linclass_app.course.decks.session import DeckSession
from linclass_app.course.decks.submissions import (
    BACK,
    CLASS,
    CLEAR,
    COLUMN,
    EXAMINE,
    HAND_INS,
    PAGE,
    REVIEW,
    SENT_AGAIN,
    TAB,
    Marker,
)
from linclass_app.course.gradebook import results
from linclass_app.course.gradebook.exports import Gradebook
from linclass_app.course.gradebook.filling import column_for, filled, heading_of
from linclass_app.course.gradebook.rows import Row, rows_of, write_marks
from linclass_app.limits import MAX_DROPPED_BYTES
from linclass_app.settings import Choice
from linclass_app.stage.blocks import (
    Block,
    Cell,
    button,
    cell,
    column,
    control,
    fold,
    heading,
    menu,
    progress,
    row,
    save_button,
    table,
    text,
)
from linclass_app.stage.markup import count, plain
from linclass_app.stage.shot import Shot

ROWS_ON_A_PAGE = 100
# More of these are folded away.
FEW = 5
HOW = (
    "**Drop the zip of submissions here,** as Moodle, Canvas or Blackboard gives it, or the students' files. "
    "Drop the gradebook's CSV file too, to get it back with the marks. The files stay until you leave or reload."
)


def drop_target(session: DeckSession, label: str = "") -> Block:
    help = "A zip of submissions, the students' files, or your gradebook."
    target = files_button(label, HAND_INS, MAX_DROPPED_BYTES, help, many=True)
    return target | {"again": SENT_AGAIN.key, "awaited": list(session.awaited)}


def page(shot: Shot, session: DeckSession) -> Block:
    deck, received = session.deck, session.received
    if not grading.asked(deck):
        return column(text("This deck has no questions, so there is nothing to grade.", "warning"), grow=1)
    marker = shot.ongoing("marks", deck.digest, lambda: Marker(deck))
    marker.advance(received.hand_ins, shot.time_slice)
    shot.unfinished |= len(marker.done) < len(received.hand_ins)
    total = len(received.hand_ins) + sum(session.awaited.values())
    is_done = len(marker.done) == total and not session.awaited
    rows = rows_of(marker.done)
    sheet = "\ufeff" + write_marks(deck, marker.done) if is_done and rows else None
    state = f"{count(len(rows), 'student')}, from {count(total, 'file')}."
    faults = [f"**{plain(each.file)}** was not graded. {plain(each.fault)}" for each in marker.done if each.fault]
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
            button(
                "Clear", CLEAR, icon="delete", help="Take these files away.", disabled=not (total or received.files)
            ),
            None if is_done else progress("Files graded", len(marker.done), total),
            text(state if is_done else f"{len(marker.done):,} of {total:,} files", "muted") if total else None,
            style="inline",
        ),
        _listed("Files that were not graded", faults),
        _gradebook(received.gradebook, session, rows if is_done else []) if received.gradebook else None,
        row(control(TAB, received.tab or TAB.default), style="inline unlabelled") if rows else None,
        _class(deck, rows, is_done) if received.tab == CLASS else _students(session, rows, marker.done),
        style="marks",
        grow=1,
    ) | {"private": True}


def _listed(title: str, lines: Sequence[str]) -> Block | None:
    if not lines:
        return None
    warnings = [text(line, "warning") for line in lines]
    return fold(f"{title}: {len(lines):,}", *warnings) if len(lines) > FEW else column(text(f"{title}:"), *warnings)


def _gradebook(gradebook: Gradebook, session: DeckSession, rows: Sequence[Row]) -> Block:
    deck, columns = session.deck, gradebook.layout.columns
    by_heading = {heading_of(gradebook, each): each for each in columns}
    chosen = by_heading.get(session.received.column) or column_for(gradebook, deck, rows)
    options = {} if chosen else {"": "Choose a column"}
    options |= {words: plain(words) for words in by_heading}
    choice = Choice(COLUMN, "Column for the marks", "The assignment in your gradebook.", "", options)
    result = filled(gradebook, chosen, deck, rows) if chosen and rows else None
    if result:
        words = plain(result.summary)
    else:
        words = "Choose the column for the marks." if rows else "It is filled in once the students' files are graded."
    name = "{}-with-marks.{}".format(*gradebook.name.rsplit(".", 1))
    contents = result.contents if result else None
    save = save_button("Save the gradebook", name, contents, "Upload it to your platform.", "primary")
    return column(
        text(f"**Gradebook: {plain(gradebook.name)}.** {words}"),
        row(menu(choice, heading_of(gradebook, chosen) if chosen else ""), style="inline")
        if len(columns) > 1
        else None,
        row(save, style="inline"),
        *(_listed(title, list(map(plain, lines))) for title, lines in (result.lists.items() if result else ())),
    )


def _class(deck: Deck, rows: Sequence[Row], is_done: bool) -> Block | None:
    files = [each.marked for each in rows if each.marked.sheet]
    if not files:
        return None
    if not is_done:
        return text("The results show once all the files are graded.", "muted")
    found = results.results_of(deck, files)
    numbers = [each.number for each in results.hardest(found, len(files))]
    help = f"Steps {', '.join(map(str, numbers))} become a new deck. Save your marks first: the files are then cleared."
    review = button("Make a deck of the hardest questions", REVIEW, numbers, icon="add", help=help)
    return column(row(review, style="inline") if numbers else None, results.report(found, files))


def _students(session: DeckSession, rows: Sequence[Row], files: Sequence[Marked]) -> Block | None:
    if not rows:
        return None
    asked, positions = grading.asked(session.deck), {id(each): index for index, each in enumerate(files)}
    starts = range(0, len(rows), ROWS_ON_A_PAGE)
    page = min(session.received.page, len(starts) - 1)

    def outcome(marked: Marked, number: int, earned: int | None) -> Cell:
        if earned is None:
            return ""
        answer = positions[id(marked)], number - 1, max(0, earned - 1)
        return cell("✓" if earned else "✗", hint=f"Show this answer to step {number}.", action=(EXAMINE, answer))

    lines: list[list[Cell]] = []
    for each in rows[starts[page] :][:ROWS_ON_A_PAGE]:
        marks: list[Cell] = [""] * (len(asked) + 1)
        if each.marked.sheet:
            marks = [outcome(each.marked, *pair) for pair in zip(asked, each.marked.earned, strict=True)]
            marks.append(f"**{each.marked.total}**")
        lines.append([plain(each.label), *marks, plain(" ".join(each.remarks))])
    pages = {
        index: f"{start + 1:,} to {min(len(rows), start + ROWS_ON_A_PAGE):,}" for index, start in enumerate(starts)
    }
    paging = menu(Choice(PAGE.key, PAGE.label, PAGE.help, 0, pages), page)
    return column(
        row(paging, style="inline") if len(pages) > 1 else None,
        text("Press a ✓ or a ✗ to see that answer on the student's own board.", "hint"),
        table(["student", *map(str, asked), f"of {len(asked)}", "remarks"], lines, style="outcomes in-words"),
    )


def above_an_answer(session: DeckSession) -> Block:
    """For a student's own board."""
    tries = f", try {session.attempt + 1} of {len(session.tries)}" if len(session.tries) > 1 else ""
    return row(
        button("Back to the marks", BACK, icon="chevron_left", help="Go back to the table of students."),
        text(
            f"The answer of **{plain(session.sheet.student)}** to step {session.position + 1}{tries}, as they see it."
        ),
        style="inline",
    )

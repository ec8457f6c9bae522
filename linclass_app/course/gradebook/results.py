"""How the class did: the spread of totals, and each question's success rate and commonest mistakes."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean, median
from typing import NamedTuple

from linclass_app.course.decks.copies import as_draft
from linclass_app.course.decks.deck import NAME, Deck, DeckStep
from linclass_app.course.decks.grading import Marked, asked
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Cell, cell, column, heading, stats, table, text
from linclass_app.stage.markup import count, figure, percent, plain
from linclass_app.stage.plots import plot

HARDEST, MOST_MISTAKES = 3, 3
HOW_MISTAKES_ARE_NAMED = "Students have different numbers, so a mistake is named by the hint that it gets in practice."


class Result(NamedTuple):
    """Of one question."""

    number: int  # of its step
    step: DeckStep
    right: int
    unanswered: int
    mistakes: Counter[str]


def results_of(deck: Deck, files: Sequence[Marked]) -> list[Result]:
    results = []
    for index, (number, step) in enumerate(asked(deck).items()):
        earned = [each.earned[index] for each in files]
        mistakes = Counter(each.mistakes[step.id] for each in files if step.id in each.mistakes)
        results.append(Result(number, step, sum(map(bool, earned)), earned.count(None), mistakes))
    return results


def hardest(results: Sequence[Result], students: int) -> list[Result]:
    missed = [each for each in results if each.right < students]
    return sorted(missed, key=lambda each: each.right)[:HARDEST]


def deck_of(deck: Deck, step_numbers: Sequence[int]) -> Deck:
    """A new deck for practice, with the teacher's numbers."""
    title = f"Review: {deck.title}"[: NAME.longest]
    return Deck(title, tuple(as_draft(deck.steps[number - 1]) for number in step_numbers))


def report(results: Sequence[Result], files: Sequence[Marked]) -> Block:
    totals = [each.total for each in files]
    figures = {"Students": f"{len(totals):,}", "Mean": figure(mean(totals), 3), "Median": figure(median(totals), 3)}
    rows: list[list[Cell]] = []
    for number, step, right, unanswered, _ in results:
        share = right / len(files)
        rate = cell(percent(share, 0), ("good", round(share, 2)), count(right, "student"))
        rows.append([f"{number}. {plain(step.title)}", rate, f"{len(files) - right - unanswered:,}", f"{unanswered:,}"])
    return column(
        stats(figures),
        _spread(totals, len(results)),
        table(["question", "right", "not right", "no answer"], rows, style="outcomes"),
        *_mistakes(results),
        style="results",
    )


def _spread(totals: Sequence[int], highest: int) -> Block:
    students = Counter(totals)
    drawn = []
    for total, height in students.items():
        corners = [(total - 0.4, 0), (total - 0.4, height), (total + 0.4, height), (total + 0.4, 0)]
        drawn.append(marks.path(corners, closed=True, colour="accent", fill=0.5, width=1))
        drawn.append(marks.label((total, height), f"{height:,}", offset=(0, -10)))
    listed = "; ".join(f"{total} right: {count(students[total], 'student')}" for total in sorted(students))
    frame = -0.6, highest + 0.6, 0, 1.2 * max(students.values())
    axes = f"questions right, of {highest}", "students"
    return plot("totals", frame, f"The spread of totals. {listed}.", axes=axes, marks=drawn, grow=0)


def _mistakes(results: Sequence[Result]) -> list[Block]:
    rows = [
        [f"{each.number}. {plain(each.step.title)}", f"{students:,}", words]
        for each in results
        for words, students in each.mistakes.most_common(MOST_MISTAKES)
    ]
    if not rows:
        return []
    return [
        heading("The commonest mistakes", 3),
        text(f"These are from each student's first answer. {HOW_MISTAKES_ARE_NAMED}", "muted"),
        table(["question", "students", "mistake"], rows, style="outcomes in-words"),
    ]

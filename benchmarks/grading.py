"""Grading the shipped problem set: the time for a file must not grow with their number."""

import csv
import io
import time
from collections.abc import Iterator
from functools import partial

from benchmarks.rows import Row
from benchmarks.sizes import sized
from linclass_app.course.decks import grading
from linclass_app.course.gradebook.rows import write_marks
from pages.decks import SHIPPED
from tests.support.problem_set import hand_in

SIZES = sized((125, 250, 500), tiny=(2, 3, 4))
MOST_GROWTH = 1.2


def _is_wrong(student: int, question: int) -> bool:
    return (student + question) % 4 == 0


def report() -> Iterator[Row]:
    deck, seconds_each = SHIPPED["deck-problem-set"], []
    # Making them needs far more variants than are remembered, so grading finds none of them ready.
    files = [hand_in(deck, f"s{number:03}", partial(_is_wrong, number)) for number in range(max(SIZES))]
    for size in SIZES:
        started = time.perf_counter()
        marked = [grading.mark(deck, f"{i}.json", grading.read_hand_in(file)) for i, file in enumerate(files[:size])]
        _, *rows = csv.reader(io.StringIO(write_marks(deck, marked)))
        seconds_each.append((time.perf_counter() - started) / size)
        expected = [[str(int(not _is_wrong(number, question))) for question in range(10)] for number in range(size)]
        growth = seconds_each[-1] / seconds_each[0]
        yield Row(
            f"Grading {size} files of ten questions",
            f"{size * seconds_each[-1]:.1f} s, {1000 * seconds_each[-1]:.0f} ms a file",
            f"{1000 * seconds_each[0]:.0f} ms a file, of {SIZES[0]}",
            f"every mark right, and at most {MOST_GROWTH}× as long a file",
            [row[1:11] for row in rows] == expected and growth <= MOST_GROWTH,
        )

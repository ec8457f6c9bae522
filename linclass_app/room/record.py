"""The answers to a room's earlier questions, and their CSV."""

import csv
import io
import re
from functools import lru_cache
from typing import Any

import orjson

from linclass_app import checks
from linclass_app.files.export import text_cell
from linclass_app.limits import MAX_MEMBERS, MAX_RECORD_BYTES, MAX_RECORDED_ANSWERS

# For each question that has ended: its title, and each (member, answer in words, whether it was right).
Rows = tuple[tuple[int, str, bool], ...]
Record = tuple[tuple[str, Rows], ...]

LONGEST_ANSWER = 200
_NUMBER = re.compile(r"-?[0-9.]+(e[-+][0-9]+)?")


def extended(record: Record, title: str, rows: Rows) -> Record:
    """The oldest questions give way, as the whole must fit in one message."""
    if rows:
        record = (*record, (title, tuple((member, words[:LONGEST_ANSWER], mark) for member, words, mark in rows)))
    while sum(len(rows) for _, rows in record) > MAX_RECORDED_ANSWERS or len(orjson.dumps(record)) > MAX_RECORD_BYTES:
        record = record[1:]
    return record


def read_record(raw: Any) -> Record:
    def row(each: Any) -> tuple[int, str, bool]:
        member, words, is_right = checks.sequence(each, "An answer", 3, 3)
        number = checks.whole(member, "A member", 0, MAX_MEMBERS)
        return number, checks.words(words, "An answer", LONGEST_ANSWER), checks.flag(is_right, "A mark")

    asked = (
        checks.sequence(each, "A question", 2, 2)
        for each in checks.sequence(raw, "The record", 0, MAX_RECORDED_ANSWERS)
    )
    return tuple(
        (checks.words(title, "A title", 80), tuple(map(row, checks.sequence(rows, "The answers", 1, MAX_MEMBERS))))
        for title, rows in asked
    )


@lru_cache(maxsize=16)
def write_record(record: Record) -> str:
    """A CSV with a row for each answer. Without the byte-order mark, Excel assumes a legacy encoding."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["question", "title", "student", "answer", "right"])
    for number, (title, rows) in enumerate(record, 1):
        for member, words, is_right in rows:
            cell = words if _NUMBER.fullmatch(words) else text_cell(words)
            writer.writerow([number, title and text_cell(title), member + 1, cell, int(is_right)])
    return "\ufeff" + text.getvalue()

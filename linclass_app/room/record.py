"""The answers to a room's earlier questions, and their CSV."""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import orjson

from linclass_app import checks
from linclass_app.course.questions.problem import Response, read_numbers
from linclass_app.files.export import text_cell
from linclass_app.limits import MAX_MEMBERS, MAX_RECORD_BYTES, MAX_RECORDED_ANSWERS
from linclass_core.shared.lazy import lazy

# Each (member, answer in words, whether it was right).
Rows = tuple[tuple[int, str, bool], ...]

LONGEST_ANSWER = 200
_NUMBER = re.compile(r"-?[0-9.]+(e[-+][0-9]+)?")


@dataclass(frozen=True, eq=False)
class Asked:
    """A question that was revealed, or paused. A paused one also has what it needs to carry on."""

    number: int
    title: str
    rows: Rows
    identity: str = ""
    responses: Mapping[int, Response] = field(default_factory=dict)

    @lazy
    def document(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "rows": self.rows,
            "identity": self.identity,
            "responses": write_responses(self.responses),
        }

    @lazy
    def size(self) -> int:
        return len(orjson.dumps(self.document))


# In the order in which they were first asked.
Record = tuple[Asked, ...]


def extended(record: Record, asked: Asked) -> Record:
    """A question that carried on after a pause keeps its place."""
    others = [each for each in record if each.number != asked.number]
    return tuple(sorted([*others, asked], key=lambda each: each.number))


def answers_in(record: Record) -> int:
    return sum(len(asked.rows) for asked in record)


def is_full(record: Record) -> bool:
    return answers_in(record) >= MAX_RECORDED_ANSWERS or sum(asked.size for asked in record) >= MAX_RECORD_BYTES


def write_responses(responses: Mapping[int, Response]) -> dict[str, Response]:
    return {str(member): response for member, response in responses.items()}


def read_responses(raw: Any) -> dict[int, Response]:
    given = checks.mapping(raw, "The answers")
    return {_numbered(member, "A member", MAX_MEMBERS): read_numbers(each) for member, each in given.items() if each}


def read_record(raw: Any) -> Record:
    given = checks.mapping(raw, "The record")
    numbers = checks.sequence(list(given), "The record", 0, 2 * MAX_RECORDED_ANSWERS)
    record = (_read_asked(number, checks.mapping(given[number], "A question")) for number in numbers)
    return tuple(sorted(record, key=lambda asked: asked.number))


def _read_asked(number: str, given: Mapping[str, Any]) -> Asked:
    return Asked(
        _numbered(number, "A question's number", 10**9),
        checks.words(given.get("title"), "A title", 80),
        tuple(map(_read_row, checks.sequence(given.get("rows"), "The answers", 0, MAX_MEMBERS))),
        checks.words(given.get("identity"), "A question's identity", 64),
        read_responses(given.get("responses")),
    )


def _read_row(raw: Any) -> tuple[int, str, bool]:
    member, words, is_right = checks.sequence(raw, "An answer", 3, 3)
    number = checks.whole(member, "A member", 0, MAX_MEMBERS)
    return number, checks.words(words, "An answer", LONGEST_ANSWER), checks.flag(is_right, "A mark")


def _numbered(key: str, what: str, highest: int) -> int:
    """The keys of a JSON object are text."""
    return checks.whole(int(key) if re.fullmatch("[0-9]{1,10}", key) else key, what, 0, highest)


@lru_cache(maxsize=16)
def write_record(record: Record) -> str:
    """A CSV with a row for each answer. Without the byte-order mark, Excel assumes a legacy encoding."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["question", "title", "student", "answer", "right"])
    for number, asked in enumerate((each for each in record if each.rows), 1):
        for member, words, is_right in asked.rows:
            cell = words if _NUMBER.fullmatch(words) else text_cell(words)
            writer.writerow([number, asked.title and text_cell(asked.title), member + 1, cell, int(is_right)])
    return "\ufeff" + text.getvalue()

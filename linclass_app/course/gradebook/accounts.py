"""Whose file it is, from the name that a learning platform gives it in a zip of submissions."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

MOODLE, CANVAS, BLACKBOARD = "Moodle", "Canvas", "Blackboard"

# A folder's name, or the start of a file's.
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_")
# \w lacks the vowel signs of many scripts, and what letters become in a zip that names no encoding.
_CANVAS = re.compile(r"(?P<name>[\w\x80-\U0010ffff]*?)(_LATE|_late)?_(?P<id>\d+)_(?P<order>\d{1,20})_.")
# The word before the time is "attempt" in the course's language. The whole zip's name has a time too.
_BLACKBOARD = re.compile(r"(?!gradebook_)(?P<id>[^_]*_.+?)_[^\d_]+_(?P<order>\d{4}(-\d\d){5})(_.|(?P<receipt>\.txt$))")


class Account(NamedTuple):
    platform: str
    # Blackboard's is the assignment's title and the username, joined by a "_" that either may also hold.
    id: str
    name: str = ""
    order: int = 0  # of one account's files, a later one has a higher number

    @property
    def key(self) -> tuple[str, str]:
        return self.platform, self.id


def account_of(path: str, own_start: str = "/") -> Account | None:
    """A student saves their file under a name with `own_start`, which no platform has changed if it is still first."""
    parts = _parts(path)
    for part in parts:
        moodle, blackboard = _MOODLE.match(part), _BLACKBOARD.match(part)
        # The platform writes the start of a name, and the student chose the rest.
        if blackboard and (not moodle or blackboard.end() < moodle.end()):
            return Account(BLACKBOARD, blackboard["id"], order=int(blackboard["order"].replace("-", "")))
        if moodle:
            return Account(MOODLE, moodle["id"], moodle["name"])
    # Any name with two numbers fits Canvas's form, so a folder's name is not enough.
    for part in parts:
        is_a_file = part == parts[-1] or part.lower().endswith(".zip")
        if is_a_file and not part.startswith(own_start) and (found := _CANVAS.match(part)):
            return Account(CANVAS, found["id"], found["name"], int(found["order"]))
    return None


def is_receipt(path: str) -> bool:
    """Blackboard adds one to each attempt."""
    found = _BLACKBOARD.match(_parts(path)[-1])
    return bool(found and found["receipt"])


def shown_ids(accounts: Iterable[Account]) -> dict[tuple[str, str], str]:
    """By each account's key. The title that Blackboard's ids begin with is what they all have in common."""
    keys = {account.key for account in accounts}
    stems = [id.split("_")[:-1] for platform, id in keys if platform == BLACKBOARD]
    in_title = len(list(takewhile(lambda words: len(set(words)) == 1, zip(*stems, strict=False))))
    return {(platform, id): id.split("_", in_title)[-1] if platform == BLACKBOARD else id for platform, id in keys}


def _parts(path: str) -> list[str]:
    printable = "".join(each if each.isprintable() else "?" for each in path)
    return [part[:300] for part in re.split(r"[/\\]", printable)]

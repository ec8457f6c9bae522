"""The files that a teacher has dropped on the editor: hand-in files, zips of them, and a gradebook."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.decks.grading import read_hand_in
from linclass_app.course.decks.sent_files import read_files
from linclass_app.course.decks.sheet import AnswerSheet
from linclass_app.course.gradebook import archives
from linclass_app.course.gradebook.exports import SUFFIXES, Gradebook, read_gradebook
from linclass_app.limits import MAX_DROPPED_BYTES, MAX_SUBMISSIONS, MAX_SUBMISSIONS_BYTES

USE_THE_COMMAND = "The command “linclass grade” takes more."
TOO_LARGE = f"The file is larger than {MAX_DROPPED_BYTES // 10**6} MB. {USE_THE_COMMAND}"


class HandIn(NamedTuple):
    path: str
    contents: AnswerSheet | str  # or why the file has none
    size: int = 0


@dataclass(frozen=True)
class Received:
    hand_ins: tuple[HandIn, ...] = ()
    gradebook: Gradebook | None = None
    # How many files came of each batch, by the browser's id for it. A large file comes in several batches.
    batches: Mapping[str, int] = field(default_factory=dict)
    pieces: tuple[bytes, ...] = ()  # of a large file that is on its way
    # What the teacher has chosen to look at.
    tab: str = ""
    page: int = 0
    column: str = ""

    @property
    def files(self) -> int:
        return len(self.hand_ins) + bool(self.gradebook)

    def with_batch(self, batch: str, given: Mapping[str, Any]) -> "Received":
        """Raises `Refused` with the reason."""
        received, piece = self, given.get("piece")
        for name, data in read_files(given.get("files"), MAX_SUBMISSIONS):
            received = received._with_piece(name, data or b"", piece) if piece else received._with_file(name, data)
        hand_ins = received.hand_ins
        if len(hand_ins) > MAX_SUBMISSIONS or sum(each.size for each in hand_ins) > MAX_SUBMISSIONS_BYTES:
            limits = f"{MAX_SUBMISSIONS:,} files and {MAX_SUBMISSIONS_BYTES // 10**6} MB of answers"
            raise Refused(f"The editor grades at most {limits} at once. {USE_THE_COMMAND}")
        return replace(received, batches={**self.batches, batch: received.files - self.files})

    def _with_piece(self, name: str, data: bytes, piece: Any) -> "Received":
        start, size = checks.wholes(checks.sequence(piece, "A piece of a file", 2, 2), "A size", 0, MAX_DROPPED_BYTES)
        before = self.pieces if start else ()
        if start != sum(map(len, before)) or start + len(data) > size:
            raise Refused(f"“{name}” did not arrive whole. Drop it again.")
        if start + len(data) < size:
            return replace(self, pieces=(*before, data))
        return replace(self, pieces=())._with_file(name, b"".join([*before, data]))

    def _with_file(self, name: str, data: bytes | None) -> "Received":
        files: list[tuple[str, bytes | str]]
        try:
            if data is None:
                raise Refused(TOO_LARGE)
            if name.lower().endswith(SUFFIXES):
                return replace(self, gradebook=read_gradebook(name, data), column="")
            files = archives.unpacked(io.BytesIO(data), name) if archives.is_zip(name) else [(name, data)]
        except Refused as refusal:
            files = [(name, str(refusal))]
        more = (_hand_in(path, contents) for path, contents in files if not archives.is_skipped(path))
        return replace(self, hand_ins=(*self.hand_ins, *more))


def _hand_in(path: str, contents: bytes | str) -> HandIn:
    if isinstance(contents, str):
        return HandIn(path, contents)
    sheet = read_hand_in(contents)
    return HandIn(path, sheet, 0 if isinstance(sheet, str) else len(contents))

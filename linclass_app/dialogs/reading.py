"""What the upload dialog keeps of a file: its compressed bytes, a preview and the points, but never all its cells."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from linclass_app.files.classes import ALL_CLASSES, ClassChoice, offered_classes
from linclass_app.files.columns import has_ambiguous_numbers
from linclass_app.files.guessing import Columns, count_features, guess_columns, note_other_labels
from linclass_app.files.points import Points, select_points
from linclass_app.files.second_table import match_columns
from linclass_app.files.table import Table, read_table
from linclass_app.scene.textbook import MOST_POINTS

ENCODINGS = {
    "utf-8": "Unicode",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "koi8-r": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp949": "Korean",
    "mac-roman": "Western, Mac",
    "cp850": "Western, DOS",
    "utf-16-le": "Unicode",
    "utf-16-be": "Unicode",
}
# Plain ASCII, a byte-order mark or a workbook leaves nothing to choose.
CERTAIN_ENCODINGS = ("ascii", "utf-8-sig", "utf-16", "utf-32", None)

# A small text file is read without waiting for room. Any small file is kept, so that its columns can be changed later.
SMALL_FILE_BYTES = 300_000

PREVIEW_ROWS, PREVIEW_COLUMNS = 5, 30


@dataclass(frozen=True)
class Source:
    """A file or pasted text. It is read again for each choice, since its cells would take far more memory."""

    name: str
    content: bytes  # compressed
    size: int
    is_pasted: bool
    is_workbook: bool

    @property
    def data(self) -> bytes:
        return zlib.decompress(self.content)


@dataclass(frozen=True)
class Request:
    """The visitor's data, and all that they chose about reading it. What is None is guessed."""

    source: Source
    encoding: str | None = None
    columns: Columns | None = None
    classes: ClassChoice = ALL_CLASSES
    test: Source | None = None
    decimal: str | None = None
    language: str = ""  # the browser's, never the server's

    @property
    def is_small(self) -> bool:
        return self.source.size + (self.test.size if self.test else 0) <= SMALL_FILE_BYTES

    @property
    def is_long(self) -> bool:
        """A workbook is zipped, so its size says little about the memory that it takes."""
        return not self.is_small or self.source.is_workbook or bool(self.test and self.test.is_workbook)

    def table_in(self, source: Source) -> Table:
        return read_table(source.data, "utf-8" if source.is_pasted else self.encoding, self.decimal, self.language)


@dataclass(frozen=True)
class Reading:
    request: Request  # with its columns filled in
    columns: Columns
    preview: dict[str, list[str]]
    encoding: str | None  # None if no table leaves one to choose
    classes: list[str]  # those to choose from
    features: int
    points: Points | str  # or why there are none
    doubts: list[str]
    offers_decimal: bool

    @property
    def offers_encodings(self) -> bool:
        return self.encoding is not None

    @property
    def offers_classes(self) -> bool:
        fewest = 2 if self.request.test else 3
        return len(self.classes) >= fewest or self.request.classes != ALL_CLASSES

    @property
    def is_exercise(self) -> bool:
        """Whether it is small enough to start as a textbook would, unless the visitor says otherwise."""
        return not isinstance(self.points, str) and len(self.points.X) <= MOST_POINTS

    def previewed(self, chosen: Columns) -> tuple[list[int], list[tuple[str, ...]]]:
        """Which columns to show, the chosen ones first, and the first rows."""
        shown = dict.fromkeys(each for each in (*chosen, *range(len(self.preview))) if each is not None)
        return list(shown)[:PREVIEW_COLUMNS], list(zip(*self.preview.values(), strict=True))[:PREVIEW_ROWS]


def class_choice(keep: Sequence[str], against_rest: str | None) -> ClassChoice:
    """One class can stand against the rest only while it is kept, with two others."""
    return ClassChoice(tuple(keep), against_rest if not keep or (len(keep) > 2 and against_rest in keep) else None)


def read(request: Request) -> Reading:
    """Raises a ValueError if the first file holds no table."""
    table = request.table_in(request.source)
    guess = guess_columns(table)
    _, y, label = columns = request.columns or guess
    encoding = _encoding_to_choose(request.source, table)
    is_ambiguous = has_ambiguous_numbers(table, columns)
    points: Points | str
    try:
        test = _test_table(request)
        if request.test and test:
            encoding = encoding or _encoding_to_choose(request.test, test)
            is_ambiguous = is_ambiguous or has_ambiguous_numbers(test, match_columns(test, table, columns, []))
        points = select_points(table, *columns, one_feature=y is None, classes=request.classes, test=test)
    except ValueError as refusal:
        points = str(refusal)
    return Reading(
        request=replace(request, columns=columns),
        columns=columns,
        preview=table.preview,
        encoding=encoding or request.encoding,
        classes=[] if label in columns[:2] else offered_classes(table, label),
        features=count_features(table, label),
        points=points,
        doubts=note_other_labels(table, columns) if label == guess[2] else [],
        offers_decimal=is_ambiguous or request.decimal is not None,
    )


def _encoding_to_choose(source: Source, table: Table) -> str | None:
    return None if source.is_pasted or table.encoding in CERTAIN_ENCODINGS else table.encoding


def _test_table(request: Request) -> Table | None:
    try:
        return request.table_in(request.test) if request.test else None
    except ValueError as refusal:
        raise ValueError(f"Test set: {refusal}") from None

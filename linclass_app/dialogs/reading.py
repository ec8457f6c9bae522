"""What the upload dialog keeps of a file: its compressed bytes, a preview and the points, but never all its cells."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from linclass_app.data.texts import cells_in
from linclass_app.files.classes import ALL_CLASSES, ClassChoice, offered_classes
from linclass_app.files.columns import Numbers, read_numbers
from linclass_app.files.features import Offer, offer_columns
from linclass_app.files.guessing import note_other_labels
from linclass_app.files.points import Points, find_label, select_offered, select_texts
from linclass_app.files.table import Table, read_table
from linclass_app.files.texts import is_named_text, text_columns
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

# A class may have many dialogs open. A table with more values than this is read once more when it is accepted.
MOST_VALUES_HELD = 500_000

# In place of a column's position: the features are numbers and categories.
NO_TEXTS = -1

PREVIEW_ROWS, PREVIEW_COLUMNS = 5, 30


@dataclass(frozen=True)
class Source:
    """A file or pasted text. It is read again for each choice, since its cells would take far more memory."""

    name: str
    content: tuple[bytes, ...]  # compressed, in pieces
    size: int
    is_pasted: bool
    is_workbook: bool

    @property
    def data(self) -> bytes:
        return zlib.decompress(b"".join(self.content), bufsize=self.size)


@dataclass(frozen=True)
class Request:
    """The visitor's data, and all that they chose about reading it. What is None is guessed."""

    source: Source
    encoding: str | None = None
    label: int | None = None
    features: tuple[int, ...] | None = None
    classes: ClassChoice = ALL_CLASSES
    test: Source | None = None
    decimal: str | None = None
    language: str = ""  # the browser's, never the server's
    texts: int | None = None  # the column whose words are the features

    @property
    def size(self) -> int:
        return self.source.size + (self.test.size if self.test else 0)

    @property
    def is_small(self) -> bool:
        return self.size <= SMALL_FILE_BYTES

    @property
    def is_long(self) -> bool:
        """A workbook is zipped, so its size says little about the memory that it takes."""
        return not self.is_small or self.source.is_workbook or bool(self.test and self.test.is_workbook)

    def table_in(self, source: Source, has_texts: bool = False) -> Table:
        encoding = "utf-8" if source.is_pasted else self.encoding
        return read_table(source.data, encoding, self.decimal, self.language, has_texts)


@dataclass(frozen=True)
class Reading:
    request: Request
    label: int | None  # None if none was chosen or could be guessed
    offered: list[int]  # the columns that can be features
    ticked: list[int]
    preview: dict[str, list[str]]
    encoding: str | None  # None if no table leaves one to choose
    classes: list[str]  # those to choose from
    points: Points | str  # or why there are none
    doubts: list[str]
    offers_decimal: bool
    text_columns: list[int]  # those that could be the texts
    texts: int
    has_values: bool = True

    def to_hold(self) -> "Reading":
        """All that the dialog shows, which the values of a large table are not."""
        if isinstance(self.points, str) or cells_in(self.points.values) <= MOST_VALUES_HELD:
            return self
        return replace(self, points=replace(self.points, values=self.points.values[:0].copy()), has_values=False)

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
        return not isinstance(self.points, str) and len(self.points.labels) <= MOST_POINTS

    def previewed(self) -> tuple[list[int], list[tuple[str, ...]]]:
        """Which columns to show, the chosen ones first, and the first rows."""
        order = self.label, *self.ticked, *range(len(self.preview))
        shown = dict.fromkeys(each for each in order if each is not None)
        return list(shown)[:PREVIEW_COLUMNS], list(zip(*self.preview.values(), strict=True))[:PREVIEW_ROWS]


def class_choice(keep: Sequence[str], against_rest: str | None) -> ClassChoice:
    """One class can stand against the rest only while it is kept, with two others."""
    return ClassChoice(tuple(keep), against_rest if not keep or (len(keep) > 2 and against_rest in keep) else None)


def read(request: Request) -> Reading:
    """Raises a ValueError if the first file holds no table."""
    table = request.table_in(request.source)
    encoding = encoding_to_choose(request.source, table)
    label: int | None = None
    offer = Offer(0)
    ticked: list[int] = []
    with_texts: list[int] = []
    texts = NO_TEXTS
    is_ambiguous = False
    points: Points | str
    try:
        label = find_label(table) if request.label is None else min(request.label, len(table.names) - 1)
        offer = offer_columns(table, label)
        wanted = set(offer.ticked if request.features is None else request.features)
        ticked = [position for position in offer.columns if position in wanted]
        is_ambiguous = any(isinstance(each, Numbers) and each.is_ambiguous for each in offer.columns.values())
        with_texts = text_columns(table, label)
        texts = _chosen_texts(request, table, offer, with_texts)
        test = _test_table(request)
        if request.test and test:
            encoding = encoding or encoding_to_choose(request.test, test)
            is_ambiguous = is_ambiguous or has_ambiguous_numbers(test)
        if texts == NO_TEXTS:
            points = select_offered(table, offer, ticked, request.classes, test)
        else:
            ticked, points = [texts], select_texts(table, texts, label, request.classes, test)
    except ValueError as refusal:
        points = str(refusal)
    return Reading(
        request=request,
        label=label,
        offered=list(offer.columns),
        ticked=ticked,
        preview=table.preview,
        encoding=encoding or request.encoding,
        classes=[] if label is None else offered_classes(table, label),
        points=points,
        doubts=note_other_labels(table, label) if label is not None and request.label is None else [],
        offers_decimal=is_ambiguous or request.decimal is not None,
        text_columns=with_texts,
        texts=texts,
    )


def _chosen_texts(request: Request, table: Table, offer: Offer, candidates: list[int]) -> int:
    """Unless the visitor has chosen, texts are used if their heading says what they are, or nothing else can be."""
    if request.texts in (NO_TEXTS, *candidates):
        return request.texts
    named = [position for position in candidates if is_named_text(table, position) and position not in offer.columns]
    if named:
        return named[0]
    return candidates[0] if candidates and not offer.sensible else NO_TEXTS


def has_ambiguous_numbers(table: Table) -> bool:
    return any(read_numbers(table, position).is_ambiguous for position, each in enumerate(table.numeric) if each)


def encoding_to_choose(source: Source, table: Table) -> str | None:
    return None if source.is_pasted or table.encoding in CERTAIN_ENCODINGS else table.encoding


def _test_table(request: Request) -> Table | None:
    try:
        return request.table_in(request.test) if request.test else None
    except ValueError as refusal:
        raise ValueError(f"Test set: {refusal}") from None

"""Which columns of a table can be features, and which of those a classifier should start with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

import numpy as np

from linclass_app.files import vocabulary
from linclass_app.files.categories import MOST_CATEGORIES, Column, count_values, prefix_of, read_categories
from linclass_app.files.columns import Numbers, read_numbers
from linclass_app.files.giveaways import Label
from linclass_app.files.grid import ColumnsLeftOut
from linclass_app.files.guessing import possible_features, why_an_id
from linclass_app.files.names import list_names, lookalikes, name_key, quoted
from linclass_app.files.numerals import is_missing_number
from linclass_app.files.rows import at_most_a_few, complete_rows
from linclass_app.files.table import Table
from linclass_app.limits import MAX_COLUMNS

# With more text than this among its numbers, a column is not merely damaged.
_TEXT_SHARE, _FEWEST_TEXTS = 0.05, 3
_MOST_MIXED_CATEGORIES = 10


@dataclass(frozen=True)
class Offer:
    """A table's columns apart from its label, each by its position."""

    label: int
    columns: dict[int, Column] = field(default_factory=dict)  # those that can be features
    unticked: dict[int, str] = field(default_factory=dict)  # why some of those do not start as features
    unusable: dict[int, str] = field(default_factory=dict)  # why the others cannot be features

    @property
    def sensible(self) -> list[int]:
        return [position for position in self.columns if position not in self.unticked]

    @property
    def ticked(self) -> list[int]:
        """The first of the sensible columns, as many as a scene holds."""
        widths = accumulate(len(self.columns[position].names) for position in self.sensible)
        return [position for position, width in zip(self.sensible, widths, strict=True) if width <= MAX_COLUMNS]


def offer_columns(table: Table, label: int) -> Offer:
    """Read every column, and judge it."""
    positions = possible_features(table, label)
    offer = read_columns(table, label, positions)
    # Two columns of numbers are a board's two axes, whatever they hold.
    are_axes = len(offer.columns) <= 2 and all(isinstance(column, Numbers) for column in offer.columns.values())
    classes = Label(table, label)
    for position, column in offer.columns.items():
        reason = why_an_id(table, position, are_axes)
        if not (reason or are_axes):
            reason = _why_mixed(table, column) or classes.why_given_away(column, table.names[position])
        if reason:
            offer.unticked[position] = reason
    if not are_axes:
        _untick_opposites(offer)
        _untick_gaps(table, offer)
    return offer


def read_columns(table: Table, label: int, positions: Sequence[int]) -> Offer:
    """Read these columns, each as numbers or as categories."""
    offer = Offer(label)
    for position in positions:
        column = _read_column(table, position)
        if isinstance(column, str):
            offer.unusable[position] = column
        else:
            offer.columns[position] = column
    return offer


def _read_column(table: Table, position: int) -> Column | str:
    """Return the column, or why it cannot be a feature."""
    numbers = read_numbers(table, position) if table.numeric[position] else None
    if numbers and not _has_much_text(numbers):
        return numbers
    values = {value for value in count_values(table, position, 2 * MOST_CATEGORIES).values() if value}
    rows = len(table.grid.lines)
    if numbers:
        # Such as 2, 3, 4, "5 or more".
        are_categories = len(values) <= min(_MOST_MIXED_CATEGORIES, rows / 4)
        return read_categories(table, position, list(values)) if are_categories else numbers
    if all(map(is_missing_number, table.sample[position])):
        # The sample has missed what little the column holds.
        numbers = read_numbers(table, position)
        if not numbers.refusal:
            return numbers
    if not values:
        return "It has no values."
    if vocabulary.REMARK_NAME.fullmatch(name_key(table.headings[position])):
        return "It holds remarks."
    if len(values) == 1:
        return f"Its only value is {quoted(min(values))}."
    if len(values) > max(rows / 2, min(3, rows - 1)):
        return "It holds names or free text, which hardly repeat."
    if len(values) > MOST_CATEGORIES:
        return f"It holds over {MOST_CATEGORIES} different texts, which are too many for categories."
    return read_categories(table, position, list(values))


def _has_much_text(column: Numbers) -> bool:
    return column.text_count >= max(_FEWEST_TEXTS, _TEXT_SHARE * len(column.values))


def _why_mixed(table: Table, column: Column) -> str:
    if isinstance(column, Numbers) and _has_much_text(column):
        return f"It has text among its numbers, in {column.text_count:,} of the {len(table.grid.lines):,} rows."
    return ""


def why_opposite(other: str) -> str:
    return f"It is the opposite of {quoted(other)}, so it adds nothing."


def _untick_opposites(offer: Offer) -> None:
    """A saved table has both indicators of a column of two categories."""
    for first, second in pairwise(offer.columns.values()):
        if not (isinstance(first, Numbers) and isinstance(second, Numbers) and prefix_of(first.name)):
            continue
        if prefix_of(first.name) == prefix_of(second.name) and (first.values + second.values == 1).all():
            offer.unticked.setdefault(first.position, why_opposite(second.name))


def _untick_gaps(table: Table, offer: Offer) -> None:
    """A row with a gap is skipped. So give up the emptiest columns, until at least half of the rows remain."""
    total = len(table.grid.lines)
    gaps = {position: ~complete_rows(table, [offer.columns[position]]) for position in offer.sensible}
    gaps_in_row = sum(gaps.values(), np.zeros(total, dtype=int))
    # Rows that are empty throughout are lost whatever is ticked.
    possible = np.count_nonzero(gaps_in_row < len(gaps))
    for position in sorted(gaps, key=lambda position: -gaps[position].sum())[:-1]:
        if 2 * np.count_nonzero(gaps_in_row == 0) >= possible:
            break
        gaps_in_row -= gaps[position]
        offer.unticked[position] = f"It has no value in {gaps[position].sum():,} of the {total:,} rows."


def note_unused(table: Table, offer: Offer, used: Sequence[int]) -> list[str]:
    """Say which columns are not features for a reason, and why."""
    reasons = {position: reason for position, reason in offer.unticked.items() if position not in used}
    notes = [
        f"{quoted(table.names[position])} is {'not used' if position in reasons else 'left out'}. {reason}"
        for position, reason in sorted((reasons | offer.unusable).items())
    ]
    notes = at_most_a_few(notes, "columns that are not used")
    if (beyond := offer.sensible[len(offer.ticked) :]) and not set(beyond) & set(used):
        notes.append(
            ColumnsLeftOut(
                f"At most {MAX_COLUMNS:,} features fit, so the columns from {quoted(table.names[beyond[0]])} on, "
                f"{len(beyond):,} in all, are not used."
            )
        )
    return notes


def note_lookalikes(columns: Sequence[Column]) -> list[str]:
    notes = [
        f"{quoted(first)} and {quoted(second)} look alike but were kept as two categories."
        for column in columns
        for first, second in lookalikes(column.names)
    ]
    return at_most_a_few(notes, "categories that look alike")


def note_rows_to_gain(table: Table, columns: Sequence[Column]) -> list[str]:
    """Name the columns that alone cost some rows."""
    gaps = {column.position: ~complete_rows(table, [column]) for column in columns if column.faults}
    is_only_gap = sum(gaps.values(), np.zeros(len(table.grid.lines), dtype=int)) == 1
    costly = [table.names[position] for position, rows in gaps.items() if (rows & is_only_gap).any()]
    if not costly or len(columns) == 1:
        return []
    return [f"To keep more rows, leave out {list_names(costly)}."]

"""Recognise a column that is the label again in another form, as opposed to a good feature.

A measurement may separate the classes perfectly, as a petal's length does, and is never suspected. A column is
suspected only if it has a few values, and many rows show that they agree with the label without one exception.
"""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from linclass_app.files.categories import MOST_CATEGORIES, Column, count_values
from linclass_app.files.columns import Numbers
from linclass_app.files.names import name_key, quoted
from linclass_app.files.table import Table
from linclass_app.files.texts import Texts

_FEWEST_ROWS = 20
# Weaker signs need more rows: more than the truth table of six inputs has.
_FEWEST_ROWS_FOR_GRADES = 100
_MOST_GRADES = 12
_ROWS_A_VALUE = 5


class Label:
    """All the classes of a table. Among only two of them, a good feature might look like a copy."""

    def __init__(self, table: Table, column: int) -> None:
        value_of = count_values(table, column, MOST_CATEGORIES)
        classes = sorted({value for value in value_of.values() if value}) if len(value_of) <= MOST_CATEGORIES else []
        index_of = {cell: classes.index(value) for cell, value in value_of.items() if value in classes}
        self._index = np.fromiter((index_of.get(cell, -1) for cell in chain.from_iterable(table.column(column))), int)
        self._name = table.names[column]
        self._words = {key for key in map(name_key, [self._name, *classes]) if len(key) > 1 and not key.isdecimal()}

    def why_given_away(self, column: Column, name: str) -> str:
        """Return nothing for a fair feature."""
        assert not isinstance(column, Texts)
        values: NDArray[np.float64]
        values = column.values if isinstance(column, Numbers) else np.where(column.index < 0, np.nan, column.index)
        known = ~np.isnan(values) & (self._index >= 0)
        values, labels = values[known], self._index[known]
        distinct = np.unique(values)
        class_count = int(np.count_nonzero(np.bincount(labels)))
        if min(len(distinct), class_count) < 2 or len(values) < max(_FEWEST_ROWS, _ROWS_A_VALUE * len(distinct)):
            return ""
        pair_count = np.count_nonzero(np.bincount(labels * len(distinct) + np.searchsorted(distinct, values)))
        decides_class, follows_class = pair_count == len(distinct), pair_count == class_count
        if decides_class and follows_class:
            return f"It reveals the label: it is {quoted(self._name)} in another form."
        are_grades = not isinstance(column, Numbers) or (len(distinct) <= _MOST_GRADES and not (distinct % 1).any())
        if decides_class and are_grades and len(values) >= _FEWEST_ROWS_FOR_GRADES:
            return f"It reveals the label: each of its {len(distinct)} values occurs in only one class."
        if follows_class and any(f" {word} " in f" {name_key(name)} " for word in self._words):
            return f"It reveals the label: it is named after {quoted(self._name)} or a class, and follows it exactly."
        return ""

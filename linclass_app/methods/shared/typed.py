"""Typed weights, which belong to their terms and not to their places in a row."""

from collections.abc import Sequence

from linclass_app.features import term_count, term_factors, term_names
from linclass_app.limits import MAX_COLUMNS
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points

Rows = Sequence[Sequence[float]]


def can_hold_weights(method: Method, points: Points) -> bool:
    """Whether a scene has room for a weight on every term."""
    return term_count(method, points.width) <= MAX_COLUMNS


def moved_weights(rows: Rows, method: Method, before: Points, after: Points, origins: Sequence[int | None]) -> Rows:
    """Rows with the bias first, on the features of `after`. A term with a new feature in it has the weight 0."""
    if not any(rows):
        return rows
    if not (can_hold_weights(method, before) and can_hold_weights(method, after)):
        return [row[:1] for row in rows]
    old_terms = [term_factors(name, range(before.width)) for name in term_names(method, before)]
    new_terms = [term_factors(name, origins) for name in term_names(method, after)]

    def moved(row: Sequence[float]) -> list[float]:
        weights = dict(zip(old_terms, row[1:], strict=False))
        return [row[0], *(weights.get(term, 0.0) for term in new_terms)]

    return [moved(row) if row else () for row in rows]

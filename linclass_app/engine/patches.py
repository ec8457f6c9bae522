"""The difference between two JSON-like values. An answer carries only that, and the stage applies it.

A patch is `[value]` to replace, `[]` to remove, or a patch for each key or index that differs. For an array it may be
`[rows, values, length]`: the rows that differ, their new values, and the new length.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Patch = list[Any] | dict[str, Any]
_NEW = object()
_PLAIN = (str, int, float)
_LISTS = (list, tuple)


def difference(old: Any, new: Any) -> Patch | None:
    """Return None if nothing differs."""
    if old is new:
        return None
    if isinstance(new, _PLAIN):
        return None if type(old) is type(new) and old == new else [new]
    if isinstance(old, dict) and isinstance(new, dict):
        return _members(old, new)
    if isinstance(old, _LISTS) and isinstance(new, _LISTS) and len(old) == len(new):
        patches = {str(index): patch for index, patch in enumerate(map(difference, old, new)) if patch}
        return [new] if len(patches) == len(new) > 1 and _are_replacements(patches) else patches or None
    if isinstance(old, np.ndarray) and isinstance(new, np.ndarray) and old.ndim and new.ndim:
        return _rows(old, new)
    return [new]


def _members(old: dict[str, Any], new: dict[str, Any]) -> Patch | None:
    changed: dict[str, Patch] = {}
    for key, part in new.items():
        # Most parts are the very same object, and a picture has hundreds.
        if (before := old.get(key, _NEW)) is not part and (patch := difference(before, part)):
            changed[key] = patch
    if old.keys() != new.keys():
        changed |= {key: [] for key in old if key not in new}
    return changed or None


def _are_replacements(patches: dict[str, Patch]) -> bool:
    return all(isinstance(patch, list) and len(patch) == 1 for patch in patches.values())


def _rows(old: NDArray[Any], new: NDArray[Any]) -> Patch | None:
    """Name the rows that differ while they are few: a drag then sends one point, and not all of them."""
    if old.shape[1:] != new.shape[1:] or old.dtype != new.dtype:
        return [new]
    shared = min(len(old), len(new))
    differs = (old[:shared] != new[:shared]).any(axis=tuple(range(1, new.ndim)))
    rows = np.concatenate([np.flatnonzero(differs), np.arange(shared, len(new))])
    if 2 * len(rows) > len(new):
        return [new]
    if len(rows) == 0 and len(new) == len(old):
        return None
    return [rows, new[rows], len(new)]

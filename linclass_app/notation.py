"""The symbols for the label, the score, the weights and the bias, which differ from course to course.

A text writes each as a placeholder: Bishop's symbol between ‹ and ›, as in "‹y› = ‹w›ᵀx + ‹w₀›". The engine fills
them in as a picture leaves it.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")

# By the key that scenes store.
NAMES = {"bishop": "t, w, w₀ (Bishop)", "w_b": "y, w, b", "theta": "y, θ, θ₀", "beta": "y, β, β₀"}

# A column for each of those. TeX reads Greek letters and w̃ as they are, so only the bias needs a second form.
SYMBOLS = {
    "‹t›": ("t", "y", "y", "y"),  # the label, or the target that stands for it
    "‹T›": ("T", "Y", "Y", "Y"),  # the matrix of targets
    "‹y›": ("y", "f", "f", "f"),  # the score. Not z, s or a, which all have other meanings here
    "‹p›": ("y", "p", "p", "p"),  # the output of a sigmoid or softmax, where Bishop calls that y too
    "‹w›": ("w", "w", "θ", "β"),  # the weights without the bias. Add an index for one of them: ‹w›₁ or ‹w›_j
    "‹w+›": ("w", "w̃", "θ", "β"),  # the weights with the bias first, which go with a φ that starts with 1
    "‹W›": ("W", "W̃", "Θ", "B"),  # the matrix of those, for several classes
    "‹w₀›": ("w₀", "b", "θ₀", "β₀"),  # the bias
    "‹w_0›": ("w_0", "b", "θ_0", "β_0"),  # the bias in TeX
    "‹w_{k0}›": ("w_{k0}", "b_k", "θ_{k0}", "β_{k0}"),  # the bias of class k
    "‹w_{j0}›": ("w_{j0}", "b_j", "θ_{j0}", "β_{j0}"),
    # Letters with another meaning, which give way where a notation takes them.
    "‹θ›": ("θ", "θ", "q", "θ"),  # a probability in naive Bayes
    "‹b›": ("b", "u", "b", "b"),  # a bit, or any constant but the bias
}

# `plain` puts a backslash before a ‹ in a user's words.
_PLACEHOLDER = re.compile(rf"(?<!\\)(?:{'|'.join(map(re.escape, SYMBOLS))})")
# The fields of a block that hold a user's words without markup: a teacher's prose, what is typed, and a file's rows.
_USERS_FIELDS = frozenset({"nodes", "value", "edit", "parts", "document", "pieces"})
# A slider's notches have no symbols, and would take most of the time.
_SKIPPED_FIELDS = _USERS_FIELDS | {"stops"}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Notation:
    key: str
    symbols: Mapping[str, str] = field(compare=False, repr=False)  # by placeholder

    def write(self, text: str) -> str:
        """The text with its placeholders filled in."""
        return _PLACEHOLDER.sub(lambda found: self.symbols[found[0]], text)

    def fill(self, part: T, names: Collection[str] = ()) -> T:
        """A picture, or a part of one, with every text written. `names` are the user's own, and stay as they are.

        What holds no placeholder stays the same object, so that it needs no comparing with the last picture.
        """

        def filled(each: Any) -> Any:
            if isinstance(each, str):
                return self.write(each) if "‹" in each and each not in names else each
            if isinstance(each, dict):
                changed = {}
                for key, old in each.items():
                    if key not in _SKIPPED_FIELDS and (new := filled(old)) is not old:
                        changed[key] = new
                return each | changed if changed else each
            if isinstance(each, (list, tuple)):
                for index, old in enumerate(each):
                    if (new := filled(old)) is not old:
                        parts = [*each[:index], new, *map(filled, each[index + 1 :])]
                        return parts if isinstance(each, list) else tuple(parts)
            return each

        return filled(part)


NOTATIONS = {
    key: Notation(key, {placeholder: row[column] for placeholder, row in SYMBOLS.items()})
    for column, key in enumerate(NAMES)
}
BISHOP = NOTATIONS["bishop"]


def weight_name(index: int) -> str:
    """The symbol of one weight, outside TeX. Weight 0 is the bias."""
    if index == 0:
        return "‹w₀›"
    return f"‹w›{index}".translate(_SUBSCRIPTS)

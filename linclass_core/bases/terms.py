"""A basis whose terms are chosen one by one."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from linclass_core.arrays import Floats
from linclass_core.bases.with_basis import Basis

# By the form of its name: each term, as a function of the features that the name numbers.
FORMS: dict[str, Callable[..., Floats]] = {
    "x#": np.positive,
    "x#^2": np.square,
    "x# x#": np.multiply,
    "sin x#": np.sin,
    "ln x#": np.log,
}


def read_term(name: str) -> tuple[str, list[int]]:
    """Return a term's form and its features, counted from 0: "sin x2" gives "sin x#" and [1]."""
    return re.sub(r"x\d+", "x#", name), [int(number) - 1 for number in re.findall(r"x(\d+)", name)]


class TermsBasis(Basis):
    """φ is the named terms, such as "x1", "x2^2", "x1 x2", "sin x1" and "ln x2"."""

    def __init__(self, terms: Sequence[str] = ("x1",)) -> None:
        self.terms = terms

    def _fit(self, X: Floats) -> None:
        self.terms_ = [read_term(name) for name in self.terms]
        for name, (form, features) in zip(self.terms, self.terms_, strict=True):
            if form not in FORMS or not all(0 <= feature < X.shape[1] for feature in features):
                raise ValueError(f"{name!r} is not a term such as 'x1^2' or 'ln x1' of the {X.shape[1]} features.")

    def _expand(self, X: Floats) -> Floats:
        for form, (feature, *_) in self.terms_:
            if form == "ln x#" and (X[:, feature] <= 0).any():
                raise ValueError(f"ln x{feature + 1} needs every x{feature + 1} to be above 0.")
        return np.array([FORMS[form](*X.T[features]) for form, features in self.terms_])

"""The features that a method is given: its basis, where that is defined, and what its terms are called."""

import re
from collections.abc import Hashable, Sequence
from math import comb

import numpy as np

import linclass_core as core
from linclass_app.data.sources import SUBSCRIPTS, plain_names
from linclass_app.limits import MAX_CELLS, MAX_COLUMNS
from linclass_app.number_format import figure
from linclass_app.scene.method import ON_TEXTS, Method
from linclass_app.scene.model import Points
from linclass_core.bases.terms import TermsBasis
from linclass_core.bases.with_basis import Basis

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_FROM_SUBSCRIPTS = {low: usual for usual, low in SUBSCRIPTS.items()}
# In the name of a term: a feature's letter, its number and its power.
_FACTOR = re.compile(r"([xz])([₀-₉]+)([⁰¹²³⁴-⁹]*)")


def basis_for(method: Method, width: int = 2) -> Basis | None:
    """For points of `width` features."""
    values = method.values
    if values["basis"] == "gaussian":
        return core.GaussianBasis(values["bumps"], values["width"])
    if values["basis"] == "terms":
        return TermsBasis([term for term in values["terms"] if width > 1 or "x2" not in term] or ["x1"])
    degree = values["degree"] if values["basis"] == "polynomial" else 1
    return core.PolynomialBasis(degree, values["standardize"]) if degree > 1 or values["standardize"] else None


def logged_axes(method: Method, width: int) -> list[int]:
    """The axes whose logarithm is a feature, and on which nothing is defined up to 0."""
    if method.values["basis"] != "terms":
        return []
    return [axis for axis in range(width) if f"ln x{axis + 1}" in method.values["terms"]]


def why_undefined(method: Method, points: Points) -> str:
    """A sentence, if φ does not exist at one of these points, or would be too large."""
    if points.has_texts:
        return _why_not_on_texts(method, points)
    if method.values["basis"] == "terms" and points.has_many_features:
        return "The basis “Terms” is for one or two features. Choose another basis, or tick fewer features."
    if method.values["basis"] == "polynomial" and (reason := _too_many_monomials(method, points)):
        return reason
    for axis in logged_axes(method, points.width):
        if (least := points.X[:, axis].min(initial=1.0)) <= 0:
            name = f"x{axis + 1}".translate(SUBSCRIPTS)
            return f"ln {name} needs every {name} above 0, and one point has {name} = {figure(least, 6)}."
    return ""


def _why_not_on_texts(method: Method, points: Points) -> str:
    if any(method.values[key] != value for key, value in ON_TEXTS.items()):
        return "Texts take no basis, no standardising and no two-class schemes. Choose the classifier again."
    if len(points.training_classes) > 1 and not points.width:
        noun, fewest = points.counting.noun, points.counting.min_count
        if fewest == 1:
            return f"The training texts have no {noun}s, so there are no features."
        return f"No {noun} is in {fewest} training texts, so there are no features. Lower “Fewest texts”."
    return method.entry.why_not_on_texts(method, points)


def _too_many_monomials(method: Method, points: Points) -> str:
    """The features that a basis makes have the same limits as a table's own."""
    monomials = term_count(method, points.width)
    degree = method.values["degree"]
    most = min(MAX_COLUMNS, MAX_CELLS // max(1, len(points)))
    if monomials <= most:
        return ""
    way_on = "Lower the degree, or tick fewer features." if degree > 2 else "Tick fewer features, or use no basis."
    return (
        f"Degree {degree} on {points.width:,} features makes {monomials:,} terms, "
        f"and with {len(points):,} points the limit is {most:,}. {way_on}"
    )


def term_names(method: Method, points: Points) -> list[str]:
    """Name each entry of φ after its constant, with z for a standardised x."""
    basis = basis_for(method, points.width)
    if isinstance(basis, core.GaussianBasis):
        return [f"φ{j + 1}".translate(SUBSCRIPTS) for j in range(basis.count)]
    if isinstance(basis, TermsBasis):
        return [_set(term) for term in basis.terms]
    polynomial = basis if isinstance(basis, core.PolynomialBasis) else core.PolynomialBasis(1)
    letter = "z" if polynomial.standardize else "x"
    if polynomial.degree == 1:
        return [name.replace("x", letter) for name in plain_names(points.width)]
    return [
        _set(" ".join(f"{letter}{axis + 1}" + (f"^{power}" * (power > 1)) for axis, power in enumerate(row) if power))
        for row in polynomial.fit(np.ones((1, points.width))).exponents_.tolist()
    ]


def term_count(method: Method, width: int) -> int:
    """The length of `term_names`, which may be too long to make."""
    basis = basis_for(method, width)
    if isinstance(basis, core.GaussianBasis):
        return basis.count
    if isinstance(basis, TermsBasis):
        return len(basis.terms)
    return comb(width + basis.degree, width) - 1 if isinstance(basis, core.PolynomialBasis) else width


def term_factors(term: str, features: Sequence[Hashable]) -> Hashable:
    """What a term is made of, when x₁, x₂, … stand for these features. The order of its factors does not matter."""
    factors = frozenset((features[_position(number)], power) for _, number, power in _FACTOR.findall(term))
    return _FACTOR.sub("", term), factors


def with_own_names(texts: Sequence[str], names: Sequence[str]) -> list[str]:
    """Write the features' names in place of x₁, x₂, …, as in "variance of ash" or "ash² · hue"."""
    if tuple(names) == plain_names(len(names)):
        return list(texts)

    def named(match: re.Match[str]) -> str:
        letter, number, power = match.groups()
        if _position(number) >= len(names):
            return match[0]
        name = names[_position(number)] if letter == "x" else f"standardised {names[_position(number)]}"
        if power and " " in name:
            name = f"({name})"
        is_followed = _FACTOR.match(match.string, match.end())
        return f"{name}{power}{' · ' if is_followed else ''}"

    return [_FACTOR.sub(named, text) for text in texts]


def _position(subscript: str) -> int:
    return int(subscript.translate(_FROM_SUBSCRIPTS)) - 1


def _set(term: str) -> str:
    """From "x1^2 x2" to "x₁²x₂"."""
    raised = re.sub(r"\^(\d) ?", lambda match: match[1].translate(SUPERSCRIPTS), term)
    return re.sub(r"(\d+) ?", lambda match: match[1].translate(SUBSCRIPTS), raised)

"""Gaussians that the visitor types: the Bayes classifier for a known world."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app import checks
from linclass_app.features import SUBSCRIPTS
from linclass_app.fitting import Fit, fit_points
from linclass_app.limits import MAX_TYPED_COLUMNS
from linclass_app.methods.entry.wording import Verdict
from linclass_app.methods.qda import QDA
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import Equivalent
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.methods.shared.digits import as_printed, usual_digits
from linclass_app.methods.shared.formulas import is_too_wide, tex_letter, weighted_sum
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.settings import Matrix, Setting
from linclass_app.stage import marks
from linclass_app.stage.blocks import Spec
from linclass_app.stage.markup import chip, figure
from linclass_app.stage.shot import Shot
from linclass_core.estimator import Classifier
from linclass_core.given import GivenGaussians

PRIORS = Matrix(
    "shares", "Priors", "How likely each class is. They are divided by their sum.", (), ("",), ("p",), (1.0,)
)
MEANS = Matrix(
    "means", "Means", "Type them. With one or two features, you can drag them too.", ((-1.0, 0.0), (1.0, 0.0))
)
COVARIANCES = Matrix("covariances", "Covariances", "Σ₁₁, Σ₂₂ and so on are variances, not standard deviations.", ())
# A covariance of D features has D(D + 1) / 2 different numbers.
MOST_FEATURES = (isqrt(8 * MAX_TYPED_COLUMNS + 1) - 1) // 2
LEAST_VARIANCE = 1e-24


class OwnGaussians(QDA):
    name = "Your own Gaussians"
    other_names = ()
    family = "By hand"
    estimator: type[Classifier] = GivenGaussians  # type: ignore[assignment]
    summary = "There is no training. You describe each class, and Bayes' theorem gives the boundary."
    learns = False
    arguments = (PRIORS, MEANS, COVARIANCES)
    carried = (hp.TEXTBOOK,)

    def in_force(self, method: Method, points: Points) -> list[Setting]:
        if points.width > MOST_FEATURES:
            return []
        return [*_typed(points), *([self.threshold] if points.class_count == 2 else [])]

    def make(self, arguments: dict[str, Any], method: Method, points: Points) -> Classifier:
        if points.width > MOST_FEATURES:
            raise checks.Refused(
                f"Typed Gaussians have at most {MOST_FEATURES} features, since more have too many covariances to type. "
                "Untick some under Features, or choose QDA."
            )
        shares, means, spreads = (np.array(setting.read(method.values)) for setting in _typed(points))
        covariances = np.empty((len(spreads), points.width, points.width))
        later, earlier = np.tril_indices(points.width)
        covariances[:, later, earlier] = covariances[:, earlier, later] = spreads
        if (shares < 0).any() or not shares.any():
            raise checks.Refused("A prior cannot be negative, and one must be above 0.")
        for covariance in covariances:
            _check(covariance)
        return GivenGaussians(means.tolist(), covariances.tolist(), (shares[:, 0] / shares.sum()).tolist())

    def entered(self, method: Method, scene: Scene, before: Method) -> Method:
        """Start from the points' own priors and means, and their covariances where every class has one."""
        X, labels = scene.points.training
        width = scene.points.width
        if width > MOST_FEATURES or len(scene.points.training_classes) < max(2, scene.points.class_count):
            return method
        model = core.QuadraticDiscriminant().fit(X, labels)
        spreads = model.covariances_[:, *np.tril_indices(width)]
        digits = usual_digits(Fit(scene.points, method, model, 0.0))
        # A mean of 0 may carry a trace of rounding, which differs from one machine to the next.
        means = np.where(np.abs(model.means_) > 1e-12 * np.abs(X).max(), model.means_, 0.0)
        numbers = {PRIORS: model.priors_[:, None], MEANS: means, COVARIANCES: spreads}
        given = {each.key: as_printed(part, digits).tolist() for each, part in numbers.items()}
        with suppress(checks.Refused):
            method = method.changed(shares=given[PRIORS.key], means=given[MEANS.key])
            if not model.notes_ and isinstance(fit_points(scene.points, whole := method.changed(**given)), Fit):
                return whole
        return method

    def adjusted(self, method: Method, scene: Scene, name: str, value: Any) -> Method:
        if name.startswith("mean_"):
            if scene.points.has_many_features:
                return method  # from the board before a third feature was ticked
            means, place = _typed(scene.points)[1].read(method.values), checks.place(value)[: scene.points.width]
            return method.changed(means=[place if name == f"mean_{k}" else mean for k, mean in enumerate(means)])
        changed = method.changed(**{name: value})
        if name in (PRIORS.key, COVARIANCES.key):
            self.make({}, changed, scene.points)
        return changed

    def with_features_moved(
        self, method: Method, before: Points, after: Points, origins: Sequence[int | None]
    ) -> Method:
        """A new feature has the mean 0 and the variance 1, and is independent of the others."""
        old = [-1 if origin is None else origin for origin in origins]
        means = [dict(enumerate(row)) for row in method.values[MEANS.key]]
        method = method.changed(means=[[mean.get(j, 0.0) for j in old] for mean in means])
        if max(before.width, after.width) > MOST_FEATURES:
            return method.changed(covariances=())
        places = {frozenset(pair): place for place, pair in enumerate(_pairs(before.width))}
        sources = [(places.get(frozenset((old[i], old[j])), -1), float(i == j)) for i, j in _pairs(after.width)]
        spreads = [dict(enumerate(row)) for row in method.values[COVARIANCES.key]]
        return method.changed(covariances=[[each.get(place, blank) for place, blank in sources] for each in spreads])

    def handles(self, scene: Scene, fit: Fit, prefix: str) -> list[Spec]:
        if fit.points.has_many_features:
            return []
        heights = np.linspace(0, 1, len(fit.classes))
        return [
            marks.handle(f"{prefix}.mean_{k}", [*mean, heights[k]][:2], "μ", colour=k) | {"landmark": True}
            for k, mean in enumerate(fit.model.means_)
        ]

    def formula_lines(self, scene: Scene, fit: Fit) -> list[str]:
        """The numbers stand in the controls, so two classes get the boundary's equation in their place."""
        if len(fit.classes) > 2 or is_too_wide(fit) or not fit.model.priors_.all():
            return super().formula_lines(scene, fit)
        terms = [tex_letter(j) for j in range(fit.points.width)]
        pairs = zip(*np.triu_indices(len(terms)), strict=True)
        terms += [f"{terms[i]}^2" if i == j else f"{terms[i]} {terms[j]}" for i, j in pairs]
        weights = log_odds(fit.model)
        present = [0, *(j for j in range(1, len(weights)) if weights[j])]
        total = weighted_sum(weights[present], [terms[j - 1] for j in present[1:]], usual_digits(fit) + 1, len(terms))
        return [self.formula, rf"\ln \text{{odds}} = {total}"]

    def likelihoods(self, fit: Fit, place: NDArray[np.float64]) -> tuple[list[str], NDArray[np.float64]]:
        """Under equal priors, since a typed one may be 0 and could not be divided out."""
        evenly = GivenGaussians(fit.model.means_, fit.model.covariances_).fit(fit.inputs(place))
        return super().likelihoods(replace(fit, model=evenly), place)

    def ending(self, shot: Shot, fit: Fit) -> Verdict:
        return "Nothing is fitted. If the classes are truly these Gaussians, no classifier does better.", "muted"

    def equivalent(self, ours: Any) -> Equivalent:
        variances, axes = np.linalg.eigh(ours.covariances_)
        numbers = {"classes_": ours.classes_, "priors_": ours.priors_, "means_": ours.means_}
        numbers |= {"scalings_": variances, "rotations_": axes}
        model = Call("sklearn.discriminant_analysis.QuadraticDiscriminantAnalysis")
        given = {name: part.tolist() for name, part in numbers.items()}
        return Equivalent(Call("linclass_app.methods.scikit_learn.scripted.preset", model, **given))


def _typed(points: Points) -> list[Matrix]:
    classes = tuple(range(points.class_count))
    rows = tuple(chip(label, named=False) for label in classes)
    pairs = _pairs(min(points.width, MOST_FEATURES))
    comma = "," if points.width > 9 else ""
    spreads = tuple(f"Σ{i + 1}{comma}{j + 1}".translate(SUBSCRIPTS) for i, j in pairs)
    mean = "μ{0} (x{0})" if points.has_many_features else "μ{0}"
    means = tuple(mean.format(j + 1).translate(SUBSCRIPTS) for j in range(points.width))
    return [
        replace(PRIORS, rows=rows, classes=classes),
        replace(MEANS, rows=rows, classes=classes, columns=means),
        replace(COVARIANCES, rows=rows, classes=classes, columns=spreads, blank=tuple(float(i == j) for i, j in pairs)),
    ]


def _pairs(width: int) -> list[tuple[int, int]]:
    """The order in which a covariance is typed: Σ₁₁, Σ₁₂, Σ₂₂, Σ₁₃, … Another feature only adds to the end."""
    return [(i, j) for j in range(width) for i in range(j + 1)]


def _check(covariance: NDArray[np.float64]) -> None:
    variances = np.diagonal(covariance)
    if variances.min() < LEAST_VARIANCE:
        raise checks.Refused(f"A variance must be above 0, not {figure(variances.min())}.")
    if len(covariance) == 2 and covariance[0, 1] ** 2 >= variances.prod() * (1 - 1e-12):
        raise checks.Refused(
            f"That covariance is not positive definite: Σ₁₂² = {figure(covariance[0, 1] ** 2)} "
            f"must be below Σ₁₁Σ₂₂ = {figure(variances.prod())}."
        )
    deviations = np.sqrt(variances)
    if len(covariance) > 2 and np.linalg.eigvalsh(covariance / np.outer(deviations, deviations)).min() < 1e-12:
        raise checks.Refused(
            "That covariance is not positive definite. Raise the variances, or bring the other numbers nearer to 0."
        )


def log_odds(model: Any) -> NDArray[np.float64]:
    """ln p(C₂ | x) − ln p(C₁ | x), as weights on 1, x and the products of x."""
    precisions = np.linalg.inv(model.covariances_)
    linear = np.einsum("kij,kj->ki", precisions, model.means_)
    squares = (linear * model.means_).sum(axis=1) + np.linalg.slogdet(model.covariances_)[1]
    upper = np.triu_indices(linear.shape[1])
    quadratic = -precisions[:, *upper] * np.where(upper[0] == upper[1], 0.5, 1.0)
    first, second = np.column_stack([np.log(model.priors_) - squares / 2, linear, quadratic])
    # What cancels exactly on paper leaves a trace of rounding.
    return np.where(np.abs(second - first) > 1e-12 * np.abs(first), second - first, 0.0)

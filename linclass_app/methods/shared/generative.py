"""What the methods that model each class, and then apply Bayes' theorem, share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.features import term_names
from linclass_app.fitting import Fit, strategy_for
from linclass_app.methods.entry import Entry
from linclass_app.methods.entry.structure import ClassMeans
from linclass_app.methods.entry.wording import CLOSED_FORM, Verdict
from linclass_app.methods.scikit_learn.releases import Caveat
from linclass_app.methods.shared import phrases
from linclass_app.methods.shared.digits import as_printed, fewest_digits, usual_digits
from linclass_app.methods.shared.formulas import TOO_SENSITIVE, figures, listed
from linclass_app.methods.shared.hyperparameters import DECADES, POSITIVE, PROBABILITIES
from linclass_app.methods.shared.numbers import by_class, feature_names
from linclass_app.methods.shared.working import bayes_working
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.scene.plane import Plane
from linclass_app.settings import Choice, Ladder, Setting
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, text
from linclass_app.stage.markup import chip, tex_figure
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.view import View
from linclass_core.arrays import against_first
from linclass_core.estimator import Classifier

PRIORS = Ladder(
    "priors",
    "Prior of the first class",
    "How likely each class is before x is seen; the others share the rest.",
    None,
    (0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99),
    {None: "from data", "equal": "equal"},
    valid=PROBABILITIES,
)
# A multiclass scheme's members each see two classes, neither of which need be the first.
MEMBER_PRIORS = Choice(
    PRIORS.key,
    "Priors",
    "How likely its two sides are to each two-class model, before x is seen.",
    None,
    {None: "From data", "equal": "Equal"},
)
DDOF = Choice("ddof", "Variance", "Divide by N (maximum likelihood) or by N − 1.", 0, {0: "÷ N", 1: "÷ (N − 1)"})
ALPHA = Ladder(
    "alpha",
    "Smoothing α",
    "A number that is added to every count, so that no probability is 0.",
    1.0,
    DECADES[4:13],
    valid=POSITIVE,
)
MOST_FACTORS = 3
# Of more features or terms than this, the covariances are too many for a table.
MOST_FEATURES_WITH_COVARIANCES = 30


class Generative(Entry):
    family = "Generative"
    lesson_step = ("generative", 0)
    members_score_alike = False

    def make(self, arguments: dict[str, Any], method: Method, points: Points) -> Classifier:
        if isinstance(first := arguments["priors"], float):
            others = len(points.training_classes) - 1
            alone = strategy_for(method, points) == "native"
            arguments = {**arguments, "priors": [first, *[(1 - first) / others] * others] if alone else None}
        return super().make(arguments, method, points)

    def conventions(self, method: Method, points: Points) -> list[str]:
        keys = {setting.key for setting in self.arguments} - {DDOF.key}
        return [phrases.stated(method, setting) for setting in self.in_force(method, points) if setting.key in keys]

    def in_force(self, method: Method, points: Points) -> list[Setting]:
        alone = strategy_for(method, points) == "native"
        return [MEMBER_PRIORS if each is PRIORS and not alone else each for each in super().in_force(method, points)]

    def digits(self, fit: Fit) -> int | None:
        """For the numbers of the classes; None if no readable number of digits reproduces the model."""
        return 3

    def class_facts(self, fit: Fit, k: int, digits: int) -> list[str]:
        """The fitted numbers of the k-th class, other than its prior, as equations in TeX."""
        return []

    def formula_lines(self, scene: Scene, fit: Fit) -> list[str]:
        if fit.weights is not None:
            return super().formula_lines(scene, fit)
        if not fit.is_flat:
            return [self.formula.replace("x_d", r"\phi_d").replace("(x ", r"(\phi ")]
        if fit.points.has_many_features:
            return [self.formula]
        lines, enough = [self.formula], self.digits(fit)
        digits = enough or usual_digits(fit)
        for k, label in enumerate(fit.classes):
            facts = listed([f"p = {tex_figure(fit.estimator.priors_[k], digits)}", *self.class_facts(fit, k, digits)])
            lines.append(f"{chip(label, named=False)} ${facts}$")
        return lines if enough else [*lines, TOO_SENSITIVE]

    def likelihoods(self, fit: Fit, place: NDArray[np.float64]) -> tuple[list[str], NDArray[np.float64]]:
        """The factors of p(x | C_k) at one place: their names, and their logarithms, shape (K, F)."""
        raise NotImplementedError

    def working(self, scene: Scene, fit: Fit, place: NDArray[np.float64]) -> list[Block]:
        names, logs = self.likelihoods(fit, place)
        if len(names) > MOST_FACTORS:
            names, logs = [f"p({'x' if fit.is_flat else 'φ'} | class)"], logs.sum(axis=1, keepdims=True)
        return bayes_working(fit, place, names, logs)

    def class_numbers(self, fit: Fit) -> tuple[list[str], NDArray[np.float64]]:
        """What was fitted to each class, other than its prior: the names, and the values, shape (K, F)."""
        names = [f"‹θ› of {name}" for name in term_names(fit.method, fit.points)]
        return names, np.exp(fit.estimator.feature_log_prob_)

    def numbers(self, scene: Scene, fit: Fit) -> list[Block]:
        names, values = self.class_numbers(fit)
        classes = by_class("Classes", scene, fit, ["prior", *names], np.column_stack([fit.estimator.priors_, values]))
        return [classes, *super().numbers(scene, fit)]

    def ending(self, shot: Shot, fit: Fit) -> Verdict:
        return CLOSED_FORM

    def can_sample(self, fit: Fit) -> bool:
        """A model of φ draws features, which are no place on the board."""
        return fit.is_flat and not (fit.points.one_feature or fit.points.has_texts)


class Gaussians(Generative):
    """A Gaussian for each class."""

    arguments: tuple[Setting, ...] = (PRIORS, DDOF)

    def ignores_units(self, method: Method) -> bool:
        return True

    def class_means(self, fit: Fit) -> ClassMeans:
        shift, scale = fit.standardising
        return ClassMeans(shift + scale * fit.estimator.means_, "The mean")

    def digits(self, fit: Fit) -> int | None:
        if not len(fit.points):
            return usual_digits(fit) + 1
        X, numbers = fit.inputs(fit.points.X), (fit.estimator.priors_, *moments(fit))

        def printed(digits: int) -> NDArray[np.float64]:
            return _log_odds(X, *(as_printed(part, digits) for part in numbers))

        return fewest_digits(fit, np.atleast_2d(fit.decisions(X).T), printed, usual_digits(fit) + 3)

    def class_facts(self, fit: Fit, k: int, digits: int) -> list[str]:
        means, deviations, _ = moments(fit)
        return [rf"\mu = {figures(means[k], digits)}", rf"\sigma = {figures(deviations[k], digits)}"]

    def likelihoods(self, fit: Fit, place: NDArray[np.float64]) -> tuple[list[str], NDArray[np.float64]]:
        logs = (fit.estimator.predict_joint_log_proba(fit.features(place)) - np.log(fit.estimator.priors_)).T
        if not fit.is_flat:
            return ["p(φ | class)"], logs
        return ["p(x | class)"], logs - np.log(fit.standardising[1]).sum()  # a density in the units of the axes

    def class_numbers(self, fit: Fit) -> tuple[list[str], NDArray[np.float64]]:
        names = feature_names(fit) if fit.is_flat else term_names(fit.method, fit.points)
        means, covariances = in_axis_units(fit)
        is_listed = np.triu(covariances.any(axis=0))
        if len(names) > MOST_FEATURES_WITH_COVARIANCES:
            is_listed &= np.eye(len(names), dtype=bool)
        pairs = np.argwhere(is_listed).tolist()
        spreads = (f"variance of {names[i]}" if i == j else f"covariance of {names[i]}, {names[j]}" for i, j in pairs)
        values = np.column_stack([means, *(covariances[:, i, j] for i, j in pairs)])
        return [*(f"mean of {name}" for name in names), *spreads], values

    def numbers(self, scene: Scene, fit: Fit) -> list[Block]:
        classes, *others = super().numbers(scene, fit)
        first = fit.estimator.covariances_[0]
        if len(first) <= MOST_FEATURES_WITH_COVARIANCES or not np.triu(first, 1).any():
            return [classes, *others]
        words = f"The {len(first) * (len(first) - 1) // 2:,} covariances between features are too many to list."
        return [classes, text(words, "hint"), *others]

    def conventions(self, method: Method, points: Points) -> list[str]:
        if not self.learns:
            return []
        return [*super().conventions(method, points), f"variances {DDOF.options[method.values['ddof']]}"]

    def marks(self, fit: Fit) -> list[Spec]:
        return ellipses(fit) if fit.is_flat and not fit.points.one_feature else []

    def marks_in(self, view: View, fit: Fit) -> list[Spec]:
        return ellipses(fit, view.plane) if fit.is_flat else []


def counts_by_class(fit: Fit) -> NDArray[np.float64]:
    """The sum of each feature over the training points of each class, shape (K, D)."""
    X, labels = fit.points.training
    return (labels == np.array(fit.classes)[:, None]) @ X


def in_axis_units(fit: Fit) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The classes' means and covariances. Those of a model of φ stay as they are."""
    means, covariances = fit.estimator.means_, fit.estimator.covariances_
    if not fit.is_flat:
        return means, covariances
    shift, scale = fit.standardising
    return shift + scale * means, np.outer(scale, scale) * covariances


def moments(fit: Fit) -> tuple[NDArray[np.float64], ...]:
    """The classes' means and standard deviations (K, 2) in the units of the axes, and their correlations (K,)."""
    means, covariances = in_axis_units(fit)
    deviations = np.sqrt(np.diagonal(covariances, axis1=1, axis2=2))
    products = deviations.prod(axis=1)
    defined = (products > 0) & (not fit.points.one_feature)
    return means, deviations, np.divide(covariances[:, 0, -1], products, out=np.zeros(len(products)), where=defined)


def _log_odds(X: NDArray[np.float64], *numbers: NDArray[np.float64]) -> NDArray[np.float64]:
    """What a reader would work out from the priors and the `moments`."""
    priors, means, deviations, rho = (part[..., None] for part in numbers)
    z = (X.T - means) / deviations
    distances = ((z**2).sum(axis=1) - 2 * rho * z.prod(axis=1)) / (1 - rho**2)
    return against_first(np.log(priors / deviations.prod(axis=1) / np.sqrt(1 - rho**2)) - distances / 2)


def ellipses(fit: Fit, plane: Plane | None = None) -> list[Spec]:
    """Each class's Gaussian at one and two standard deviations. Projected on a plane, it is a Gaussian still."""
    if plane is None:
        means, covariances = in_axis_units(fit)
    else:
        # With many features, the whole covariances would take far more time and memory.
        shift, scale = fit.standardising
        means = plane.places(shift + scale * fit.estimator.means_)
        covariances = fit.estimator.projected_covariances(plane.readers * scale)
    return [
        marks.ellipse(mean, covariance, deviations, colour=label, width=width)
        for label, mean, covariance in zip(fit.classes, means, covariances, strict=True)
        for deviations, width in ((1, 2.5), (2, 1.5))
    ]


def given_priors(ours: Any) -> list[float] | None:
    return None if ours.priors is None else ours.priors_.tolist()


def other_divisor(ours: Any) -> Caveat:
    """scikit-learn's LDA and QDA have no setting for it, and changed from the unbiased covariance to ÷ N."""
    if ours.ddof == 0:
        words = "This needs scikit-learn 1.9.1 or later to match: earlier ones use the unbiased covariance."
    else:
        words = "This needs scikit-learn before 1.9.1 to match: later ones have no unbiased covariance."
    return Caveat(words, (1, 9, 1), before=ours.ddof == 0)

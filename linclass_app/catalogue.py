"""The classifiers on offer. Controls, validation, links and exported code all derive from these entries."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import linclass_core as core
from linclass_app import checks, equivalents
from linclass_app import hyperparameters as hp
from linclass_app.settings import Number, Setting, Values, complete
from linclass_core.estimator import Classifier
from linclass_core.iterative import IterativeClassifier
from linclass_core.lazy import lazy


@dataclass(frozen=True)
class Entry:
    name: str
    family: str
    estimator: type[Classifier]
    # From the fitted estimator to scikit-learn's, for the exported script and the cross-check.
    equivalent: Callable[[Any], equivalents.Equivalent | equivalents.NoEquivalent]
    formula: str  # in TeX: what the method minimises, or the rule that it follows
    summary: str
    arguments: tuple[Setting, ...] = ()  # each is passed to the estimator under its key

    @property
    def probabilistic(self) -> bool:
        return hasattr(self.estimator, "predict_proba")

    @property
    def iterative(self) -> bool:
        return issubclass(self.estimator, IterativeClassifier)

    @property
    def threshold(self) -> Number:
        return hp.PROBABILITY_THRESHOLD if self.probabilistic else hp.SCORE_THRESHOLD

    @lazy
    def settings(self) -> tuple[Setting, ...]:
        return (*self.arguments, *hp.FEATURES, hp.MULTICLASS, self.threshold)


CATALOGUE = {
    "least_squares": Entry(
        "Least squares",
        "Discriminant",
        core.LeastSquares,
        equivalents.least_squares,
        r"\min \tfrac12 \lVert \Phi W - T \rVert^2",
        "Regresses on numbers that stand for the classes.",
        (hp.ENCODING, hp.NO_L2),
    ),
    "fisher": Entry(
        "Fisher's discriminant",
        "Discriminant",
        core.FisherDiscriminant,
        equivalents.fisher,
        r"w \propto S_W^{-1}(m_2 - m_1)",
        "Projects so that the classes lie far apart for their spread.",
    ),
    "perceptron": Entry(
        "Perceptron",
        "Discriminant",
        core.Perceptron,
        equivalents.perceptron,
        r"w \leftarrow w + \eta\, t\, \phi \quad \text{if } t\, w^\top\phi \le 0",
        "Corrects its weights at every mistake.",
        (hp.VARIANT, hp.UNIT_RATE, hp.EPOCHS, hp.SHUFFLE, hp.ORDER),
    ),
    "adaline": Entry(
        "Adaline",
        "Discriminant",
        core.Adaline,
        equivalents.adaline,
        r"w \leftarrow w + \eta\, (t - w^\top\phi)\, \phi",
        "Reaches least squares by small steps: the delta rule.",
        (hp.DESCENT, hp.RATE, hp.EPOCHS),
    ),
    "svm": Entry(
        "Linear SVM",
        "Discriminant",
        core.LinearSVM,
        equivalents.svm,
        r"\min \tfrac12 \lVert w \rVert^2 + C \sum \max(0, 1 - t\,y)",
        "Finds the boundary with the widest margin.",
        (hp.C,),
    ),
    "logistic": Entry(
        "Logistic regression",
        "Discriminative",
        core.LogisticRegression,
        equivalents.logistic,
        r"\min -\sum \ln p(t \mid x) + \tfrac12 l_2 \lVert w \rVert^2",
        "Models the probability of each class directly; softmax for more than two.",
        (hp.L2, hp.SOLVER, replace(hp.RATE, applies=lambda values: values["solver"] != "newton"), hp.EPOCHS),
    ),
    "softmax_squared": Entry(
        "Softmax, squared error",
        "Discriminative",
        core.SoftmaxSquaredError,
        equivalents.softmax_squared,
        r"\min \sum \lVert \operatorname{softmax}(W\phi) - t \rVert^2",
        "Softmax outputs trained on squared error, which is not convex.",
        (hp.NO_L2, hp.RATE, hp.EPOCHS),
    ),
    "gaussian_nb": Entry(
        "Gaussian naive Bayes",
        "Generative",
        core.GaussianNB,
        equivalents.gaussian_nb,
        r"p(C_k \mid x) \propto p(C_k) \prod_d \mathcal N(x_d \mid \mu_{kd}, \sigma_{kd}^2)",
        "A Gaussian for each class, with features assumed independent.",
        (hp.PRIORS, hp.DDOF),
    ),
    "bernoulli_nb": Entry(
        "Bernoulli naive Bayes",
        "Generative",
        core.BernoulliNB,
        equivalents.bernoulli_nb,
        r"p(C_k \mid x) \propto p(C_k) \prod_d \theta_{kd}^{b_d} (1 - \theta_{kd})^{1 - b_d}",
        "Sees each feature only as above or below a threshold.",
        (hp.BINARIZE, hp.ALPHA, hp.PRIORS),
    ),
    "multinomial_nb": Entry(
        "Multinomial naive Bayes",
        "Generative",
        core.MultinomialNB,
        equivalents.multinomial_nb,
        r"p(C_k \mid x) \propto p(C_k) \prod_d \theta_{kd}^{x_d}",
        "Reads each feature as a count of events, such as words.",
        (hp.ALPHA, hp.PRIORS),
    ),
    "lda": Entry(
        "Linear discriminant (LDA)",
        "Generative",
        core.LinearDiscriminant,
        equivalents.lda,
        r"p(C_k \mid x) \propto p(C_k)\, \mathcal N(x \mid \mu_k, \Sigma)",
        "A Gaussian for each class, all with one covariance.",
        (hp.PRIORS, hp.DDOF),
    ),
    "qda": Entry(
        "Quadratic discriminant (QDA)",
        "Generative",
        core.QuadraticDiscriminant,
        equivalents.qda,
        r"p(C_k \mid x) \propto p(C_k)\, \mathcal N(x \mid \mu_k, \Sigma_k)",
        "A Gaussian for each class, each with its own covariance.",
        (hp.PRIORS, hp.DDOF),
    ),
    "knn": Entry(
        "k-nearest neighbours",
        "Non-parametric",
        core.KNearestNeighbors,
        equivalents.knn,
        r"p(C_j \mid x) = k_j / k",
        "Lets the nearest training points vote.",
        (hp.K, hp.METRIC, hp.VOTES),
    ),
}


@dataclass(frozen=True)
class Method:
    """A catalogue entry's key and the values of all its settings. Make one with `method`."""

    key: str
    values: Values

    @property
    def entry(self) -> Entry:
        return CATALOGUE[self.key]

    @property
    def name(self) -> str:
        return self.entry.name

    def changed(self, **values: Any) -> "Method":
        return method(self.key, **{**self.values, **values})

    def switched(self, key: str) -> "Method":
        """Return another classifier on the same features, so that the two can be compared."""
        return method(key, **{setting.key: self.values[setting.key] for setting in (*hp.FEATURES, hp.MULTICLASS)})

    def replayable(self) -> "Method":
        """Return this method if it has steps to replay, and else the perceptron on the same features."""
        return self if self.entry.iterative else self.switched("perceptron")

    def __hash__(self) -> int:
        return hash((self.key, *self.values.values()))


def method(key: str, /, **values: Any) -> Method:
    if key not in CATALOGUE:
        raise checks.Refused(f"There is no classifier called {checks.quoted(key)}.")
    return Method(key, complete(CATALOGUE[key].settings, values, CATALOGUE[key].name))

"""scikit-learn's nearest equivalent of each method, and where the two are known to differ.

Each function takes one of our fitted estimators. None of them imports scikit-learn.
"""

import math
from dataclasses import dataclass
from typing import Any

from linclass_app.calls import Call


@dataclass(frozen=True)
class Equivalent:
    model: Call
    differences: tuple[str, ...] = ()
    same_scores: bool = True  # whether its weights and scores are on our scale
    preparation: tuple[Call, ...] = ()  # steps between the basis and the model
    order_seed: int | None = None  # it must be given the training points in this seed's permutation


@dataclass(frozen=True)
class NoEquivalent:
    reason: str


def _when(*cases: tuple[Any, str]) -> tuple[str, ...]:
    return tuple(sentence for applies, sentence in cases if applies)


def _priors(ours: Any) -> list[float] | None:
    return None if ours.priors is None else ours.priors_.tolist()


def _stepwise(loss: str, rate: float, epochs: int, **more: Any) -> Call:
    steps = {"learning_rate": "constant", "eta0": float(rate), "max_iter": max(1, int(epochs)), "tol": None}
    return Call("sklearn.linear_model.SGDClassifier", loss=loss, penalty=None, **steps, shuffle=False, **more)


def _unfinished(ours: Any) -> tuple[bool, str]:
    words = "Our solver stopped before an optimum, and scikit-learn's takes other steps, so they end in other places."
    return ours.status_.name != "CONVERGED", words


def _unbiased(ours: Any) -> tuple[bool, str]:
    return ours.ddof == 1, "scikit-learn has no setting for the variance's divisor, and here ours is N − 1."


def least_squares(ours: Any) -> Equivalent:
    return Equivalent(Call("sklearn.linear_model.RidgeClassifier", alpha=ours.l2, solver="svd"))


def fisher(ours: Any) -> Equivalent:
    """With equal priors, LDA also puts the boundary halfway between the projected means."""
    priors = [1 / len(ours.classes_)] * len(ours.classes_)
    model = Call("sklearn.discriminant_analysis.LinearDiscriminantAnalysis", priors=priors, tol=1e-9)
    return Equivalent(model, same_scores=False)


def perceptron(ours: Any) -> Equivalent | NoEquivalent:
    if ours.variant == "pocket":
        return NoEquivalent("scikit-learn has no pocket perceptron.")
    if ours.variant == "averaged":
        model = _stepwise("perceptron", ours.learning_rate, ours.n_epochs_, average=True)
    else:
        steps = {"eta0": ours.learning_rate, "max_iter": max(1, ours.n_epochs_), "tol": None}
        model = Call("sklearn.linear_model.Perceptron", **steps, shuffle=False)
    many = "scikit-learn trains a perceptron for each class against the rest; ours trains all the classes together."
    rounding = "The perceptron has not settled, so a score that rounds to the other side of 0 changes all later steps."
    differences = _when((len(ours.classes_) > 2, many)) or _when((ours.status_.name != "CONVERGED", rounding))
    return Equivalent(model, differences, order_seed=ours.random_state if ours.shuffle else None)


def adaline(ours: Any) -> Equivalent:
    # A note says that the steps were taken on whitened features, which scikit-learn cannot follow.
    if ours.solver == "stochastic" and not ours.notes_:
        model = _stepwise("squared_error", ours.learning_rate_, ours.trace_.epochs[-1])
        diverged = ours.status_.name == "DIVERGED", "The steps diverge, and the two libraries give up at other points."
        return Equivalent(model, _when(diverged), order_seed=ours.random_state)
    outright = "scikit-learn solves outright the least-squares problem that Adaline's steps are still approaching."
    model = Call("sklearn.linear_model.RidgeClassifier", alpha=0.0, solver="svd")
    return Equivalent(model, _when((ours.status_.name != "CONVERGED", outright)))


def svm(ours: Any) -> Equivalent:
    model = Call("sklearn.svm.SVC", kernel="linear", C=ours.C, tol=1e-6)
    # Left to itself, SVC would be one-vs-one.
    model = Call("sklearn.multiclass.OneVsRestClassifier", model) if len(ours.classes_) > 2 else model
    return Equivalent(model, _when(_unfinished(ours)))


def logistic(ours: Any) -> Equivalent:
    C = 1 / ours.l2 if ours.l2 else math.inf
    model = Call("sklearn.linear_model.LogisticRegression", C=C, solver="newton-cholesky", tol=1e-10)
    return Equivalent(model, _when(_unfinished(ours)))


def softmax_squared(_ours: Any) -> NoEquivalent:
    return NoEquivalent("scikit-learn has no softmax trained on squared error.")


def gaussian_nb(ours: Any) -> Equivalent:
    # We add to a variance only where it is zero, and then say so in a note.
    smoothing = 1e-9 if ours.notes_ else 0.0
    model = Call("sklearn.naive_bayes.GaussianNB", priors=_priors(ours), var_smoothing=smoothing)
    return Equivalent(model, _when(_unbiased(ours)))


def bernoulli_nb(ours: Any) -> Equivalent:
    at_mean = not isinstance(ours.binarize, float)
    cut = 0.0 if at_mean else ours.binarize
    model = Call("sklearn.naive_bayes.BernoulliNB", alpha=ours.alpha, binarize=cut, class_prior=_priors(ours))
    centring = Call("sklearn.preprocessing.StandardScaler", with_std=False)
    return Equivalent(model, preparation=(centring,) if at_mean else ())


def multinomial_nb(ours: Any) -> Equivalent:
    return Equivalent(Call("sklearn.naive_bayes.MultinomialNB", alpha=ours.alpha, class_prior=_priors(ours)))


def lda(ours: Any) -> Equivalent:
    # The other solvers would weight each class's covariance by its prior.
    model = Call("sklearn.discriminant_analysis.LinearDiscriminantAnalysis", priors=_priors(ours), tol=1e-9)
    return Equivalent(model, _when(_unbiased(ours)))


def qda(ours: Any) -> Equivalent:
    model = Call("sklearn.discriminant_analysis.QuadraticDiscriminantAnalysis", priors=_priors(ours), tol=1e-15)
    return Equivalent(model, _when(_unbiased(ours)))


def knn(ours: Any) -> Equivalent:
    model = Call(
        "sklearn.neighbors.KNeighborsClassifier", n_neighbors=ours.k_, metric=ours.metric, weights=ours.weights
    )
    ties = (
        "Ties may go either way. We give a tied vote to the nearest neighbour's class, and scikit-learn to the first "
        "class; of points equally far away, each may count another."
    )
    return Equivalent(model, (ties,))

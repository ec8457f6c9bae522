"""Linear classification in NumPy alone: one method a module, with scikit-learn's conventions."""

from linclass_core.adaline import Adaline
from linclass_core.bag_of_words import BagOfWords
from linclass_core.bases.gaussian import GaussianBasis
from linclass_core.bases.polynomial import PolynomialBasis
from linclass_core.bases.with_basis import WithBasis
from linclass_core.bernoulli_nb import BernoulliNB
from linclass_core.fisher import FisherDiscriminant
from linclass_core.gaussian_nb import GaussianNB
from linclass_core.kernel_svm import KernelSVM
from linclass_core.lda import LinearDiscriminant
from linclass_core.least_squares import LeastSquares
from linclass_core.logistic import LogisticRegression
from linclass_core.multiclass.one_vs_one import OneVsOne
from linclass_core.multiclass.one_vs_rest import OneVsRest
from linclass_core.multinomial_nb import MultinomialNB
from linclass_core.neighbors import KNearestNeighbors
from linclass_core.perceptron import Perceptron
from linclass_core.qda import QuadraticDiscriminant
from linclass_core.regions import decision_regions
from linclass_core.softmax_squared_error import SoftmaxSquaredError
from linclass_core.svm import LinearSVM

__all__ = [
    "Adaline",
    "BagOfWords",
    "BernoulliNB",
    "FisherDiscriminant",
    "GaussianBasis",
    "GaussianNB",
    "KNearestNeighbors",
    "KernelSVM",
    "LeastSquares",
    "LinearDiscriminant",
    "LinearSVM",
    "LogisticRegression",
    "MultinomialNB",
    "OneVsOne",
    "OneVsRest",
    "Perceptron",
    "PolynomialBasis",
    "QuadraticDiscriminant",
    "SoftmaxSquaredError",
    "WithBasis",
    "decision_regions",
]

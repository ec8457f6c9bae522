"""What a classifier is, and how its estimator is built."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from linclass_app.settings import Number, Setting, Values
from linclass_core.arrays import Flags, Floats
from linclass_core.estimator import Classifier
from linclass_core.shared.iterative import IterativeClassifier
from linclass_core.shared.lazy import lazy
from linclass_core.shared.status import Status

if TYPE_CHECKING:
    from linclass_app.scene.method import Method
    from linclass_app.scene.model import Points


class Definition(ABC):
    """The part of an entry that scenes and fits need. `Entry` in methods/entry/ adds the other parts."""

    name: str
    estimator: type[Classifier]
    other_names: tuple[str, ...] = ()  # by which the menu finds it too
    family = "Classifier"
    summary = "Learns from the training points to predict a class."
    formula = ""  # in TeX: what the method minimises, or the rule that it follows
    loss = ""  # what it minimises on two classes, if that is the "perceptron", "hinge" or "squared" loss of the score
    learns = True  # if not, its numbers are typed, and `make` returns the whole model, with any basis
    wants_counts = False  # whether it refuses only points that are not counts
    arguments: tuple[Setting, ...] = ()  # its own settings, each passed to `make` under its key
    carried: tuple[Setting, ...]  # the shared settings that it uses, and that survive a switch
    textbook: Values = MappingProxyType({})  # where a textbook's settings differ from the defaults

    @classmethod
    def of(cls, method: "Method") -> Self:
        """Return a method's entry with the type of this class, as in `Entry.of(fit.method).title(fit)`."""
        if not isinstance(method.entry, cls):
            raise TypeError(f"The entry of {method.name} does not inherit from {cls.__name__}.")
        return method.entry

    @lazy
    def settings(self) -> tuple[Setting, ...]:
        return (*self.arguments, *self._shared_settings())

    def variant(self, values: Values) -> "Definition":
        """The entry to ask, for a method with a setting that changes what kind of model it is."""
        return self

    @property
    def probabilistic(self) -> bool:
        return hasattr(self.estimator, "predict_proba")

    @property
    def scoring(self) -> bool:
        """Whether it gives a probability or a score, and not only a class."""
        return self.probabilistic or self.has_raw_scores

    @property
    def takes_texts(self) -> bool:
        """Whether its estimator takes sparse counts, at least with some settings."""
        return bool(getattr(self.estimator, "takes_sparse", False))

    @property
    def iterative(self) -> bool:
        return issubclass(self.estimator, IterativeClassifier)

    def classes(self, points: "Points") -> tuple[int, ...]:
        """Those that it can predict."""
        return points.training_classes if self.learns else tuple(range(points.class_count))

    def why_not_on_texts(self, method: "Method", points: "Points") -> str:
        """A sentence, if it cannot be fitted to these texts with these settings."""
        if self.takes_texts:
            return ""
        return f"{self.name} cannot take the sparse counts of texts, so choose another, such as logistic regression."

    def make(self, arguments: dict[str, Any], method: "Method", points: "Points") -> Classifier:
        """Return the estimator, not yet fitted, from the values of `self.arguments`."""
        return self.estimator(**arguments)

    def arguments_of(self, model: Any) -> dict[str, Any]:
        """Undo `make`, for an estimator that someone has made in a notebook."""
        given = model.get_params()
        return {each.key: given[each.key] for each in self.arguments if each.key in given}

    def with_features_moved(
        self, method: "Method", before: "Points", after: "Points", origins: Sequence[int | None]
    ) -> "Method":
        """Its settings for other features, each with the numbers that were typed for it.

        `origins` has the position in `before` of each feature of `after`, or None for a new one.
        """
        return method

    def weights(self, model: Any) -> NDArray[np.float64] | None:
        """A fitted estimator's weights on (1, φ), if its scores are linear in φ."""
        return weights_of(model)

    def own_threshold(self, model: Any) -> float:
        """The score, by its `weights`, above which a fitted two-class estimator predicts the second class."""
        return 0.0

    def status(self, model: Any) -> Status | None:
        """How a fitted estimator's solver ended, if it has one."""
        return getattr(model, "status_", None)

    def undefined(self, model: Any, inputs: Floats) -> Flags | None:
        """The inputs at which a fitted model cannot predict, or None if it can at all of them."""
        return None

    # The parts in methods/entry/ supply these, because they know the estimators and the settings that methods share.

    @property
    @abstractmethod
    def has_raw_scores(self) -> bool:
        """Whether it has scores from before any sigmoid or softmax."""

    @abstractmethod
    def _shared_settings(self) -> tuple[Setting, ...]:
        """The settings that follow its own."""

    @property
    @abstractmethod
    def threshold(self) -> Number:
        """The setting that decides between two classes."""

    @abstractmethod
    def rearranged(self, method: "Method", order: Sequence[int], points: "Points") -> "Method":
        """Its settings once the classes of these points are in another order. Each keeps its typed numbers."""


def weights_of(estimator: Any) -> NDArray[np.float64] | None:
    """The weights, bias first, of an estimator that has scikit-learn's `coef_` and `intercept_`."""
    if not hasattr(estimator, "coef_"):
        return None
    return np.column_stack([estimator.intercept_, estimator.coef_])

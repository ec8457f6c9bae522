"""Any classifier, as a scene's method. Ours become their own entries, with all their controls and marks."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from linclass_app.catalogue import CATALOGUE
from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.notebook.domain import predicted_where_defined
from linclass_app.notebook.faults import guarded
from linclass_app.notebook.recognising import in_catalogue
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.stage.markup import tex_text
from linclass_core.arrays import Flags, Floats, Indices
from linclass_core.estimator import Classifier, Predictions
from linclass_core.shared.adopted import Adopted, as_given, as_ours, is_classifier, is_scikit_learns

# The label of each class on the board, and the names of the columns if X was a data frame.
Naming = Callable[[], tuple[NDArray[Any], Sequence[str]]]

_numbers = count(1)


def checked(model: Any) -> Any:
    if isinstance(model, type):
        raise TypeError(f"Give a model, not its class: {model.__name__}(), with the brackets.")
    if not is_classifier(model):
        raise TypeError(f"A model needs the methods fit(X, y) and predict(X), and {type(model).__name__} lacks one.")
    return model


class _Framed(Adopted):
    """A pipeline may choose its columns by name."""

    def __init__(self, model: Any, columns: Sequence[str]) -> None:
        super().__init__(model)
        self.columns = columns

    def _inputs(self, X: Floats) -> pd.DataFrame:
        return pd.DataFrame(X, columns=self.columns)


class Guest(Classifier):
    """A model that is fitted on the notebook's own labels, while the board speaks of its classes by number."""

    def __init__(self, entry: "OwnEntry") -> None:
        self.entry = entry

    def _fit(self, X: Floats, codes: Indices) -> None:
        labels, columns = self.entry.naming()
        model, labels = self.entry.model, labels[self.classes_]
        takes_frames = len(columns) == X.shape[1] and is_scikit_learns(model)
        with guarded(self.entry):
            self._inner = (_Framed(model, columns) if takes_frames else as_ours(model)).fit(X, labels[codes])
        self._known_place = X[0]
        # It has them in sorted order.
        self._places = np.argsort(labels)
        self.notes_ += self._inner.notes_

    @property
    def fitted(self) -> Any:
        return as_given(self._inner)

    def predict_proba(self, X: Floats) -> Floats:
        inputs = self._inner._inputs(X) if isinstance(self._inner, Adopted) else X
        with guarded(self.entry):
            return np.asarray(self.fitted.predict_proba(inputs))[:, np.argsort(self._places)]

    def _winners(self, X: Floats) -> Indices:
        with guarded(self.entry):
            return self._places[self._inner._winners(X)]

    def undefined(self, X: Floats) -> Flags | None:
        with guarded(self.entry):
            _, defined = predicted_where_defined(self._inner._winners, X, self._known_place)
        return None if defined.all() else ~defined

    def _predictions(self, X: Floats) -> Predictions:
        with guarded(self.entry):
            (winner, confidence, ambiguous), defined = predicted_where_defined(
                self._inner._predictions, X, self._known_place
            )
        if isinstance(self._inner, Adopted) and self.entry.probabilistic:
            confidence = self.predict_proba(np.where(defined[:, None], X, self._known_place)).max(axis=1)
        if not defined.all():
            ambiguous = ~defined
        return Predictions(self._places[winner], confidence, ambiguous)


class OwnEntry(Entry):
    """What is drawn is what its `predict` says, since that is what a student has to get right."""

    estimator = Guest
    family = "From your notebook"
    summary = "A copy of it is fitted again at every change."
    carried = (hp.TEXTBOOK,)

    def __init__(self, model: Any, naming: Naming) -> None:
        self.model, self.naming = copy.deepcopy(model), naming
        self.name = f"Your {type(model).__name__}"
        # Points on which it has failed after its fit, and why.
        self.failure: tuple[Points, str] | None = None

    @property
    def probabilistic(self) -> bool:
        """Only ours and scikit-learn's say what the columns of `predict_proba` are."""
        is_known = isinstance(self.model, Classifier) or is_scikit_learns(self.model)
        return is_known and hasattr(self.model, "predict_proba")

    def make(self, arguments: dict[str, Any], method: Method, points: Points) -> Classifier:
        if self.failure and self.failure[0] is points:
            raise ValueError(self.failure[1])
        return Guest(self)

    def undefined(self, model: Any, inputs: Floats) -> Flags | None:
        return model.undefined(inputs) if isinstance(model, Guest) else None

    def formula_lines(self, scene: Scene, fit: Fit) -> list[str]:
        return [rf"\hat y = {tex_text('predict')}(x)"]


def as_methods(models: Sequence[Any], naming: Naming) -> tuple[list[Method], Callable[[Method], Method]]:
    """The models as methods of one catalogue, and what brings another of our methods into it."""
    catalogue, keyed = dict(CATALOGUE), []
    for model in map(checked, models):
        if ours := in_catalogue(model):
            keyed.append((ours.key, ours.values))
        else:
            # Controls are remembered by these keys, for all boards together.
            catalogue[key := f"yours_{next(_numbers)}"] = OwnEntry(model, naming)
            keyed.append((key, {}))

    def moved(old: Method) -> Method:
        return Method.of(catalogue, *((old.key, old.values) if old.key in CATALOGUE else keyed[0]))

    return [Method.of(catalogue, key, values) for key, values in keyed], moved


def with_models(scene: Scene, models: Any, naming: Naming) -> Scene:
    """One model becomes the scene's method, and the first on Compare. A list becomes all of those."""
    is_list = isinstance(models, list | tuple)
    methods, moved = as_methods(models if is_list else [models], naming)
    compared = methods if is_list else [methods[0], *map(moved, scene.compared[1:])]
    return replace(scene, method=methods[0], compared=tuple(compared), knobs={})


def as_model(fit: Fit, labels: NDArray[Any]) -> Any:
    """The fitted model. Ours, which the board fits on class numbers, is given the notebook's labels."""
    if isinstance(fit.model, Guest):
        return fit.model.fitted
    model = copy.copy(fit.model)
    model.classes_ = labels[model.classes_]
    return model

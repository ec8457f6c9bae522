"""Any classifier, fitted if need be, as a function from a figure's places to labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from linclass_app.notebook import models, points
from linclass_app.notebook.fittedness import is_fitted
from linclass_core.arrays import Floats
from linclass_core.estimator import Classifier, clone
from linclass_core.shared.adopted import as_given, as_ours, is_scikit_learns
from linclass_core.shared.validation import check_labels, column_names


@dataclass(frozen=True)
class Predictor:
    model: Any
    columns: Sequence[str] | None  # the name of each axis, if the model takes its columns by name
    is_copy: bool

    @staticmethod
    def of(model: Any, X: Any, y: Any, fit: bool | None) -> "Predictor":
        """`fit` says whether to fit a copy. With None, that is done if the model has not been fitted."""
        is_known = isinstance(models.checked(model), Classifier) or is_scikit_learns(model)
        if fit is None and is_known:
            fit = not hasattr(model, "classes_")
        elif fit is None:
            fit = not is_fitted(model, points.features(X), check_labels(y))
        if fit and is_known:
            model = clone(model).fit(points.table(X), y)
        elif fit:
            model = as_ours(model).fit(points.features(X), y)
        return Predictor(model, _columns(model, X), fit)

    @property
    def title(self) -> str:
        what_was_done = "a copy fitted to these points" if self.is_copy else "as you gave it"
        return f"{type(as_given(self.model)).__name__}, {what_was_done}"

    def inputs(self, places: Floats) -> Any:
        if self.columns is None:
            return places.copy()
        return pd.DataFrame(places, columns=self.columns)[list(self.model.feature_names_in_)]

    def predict(self, places: Floats) -> NDArray[Any]:
        return np.ravel(self.model.predict(self.inputs(places)))


def _columns(model: Any, X: Any) -> list[str] | None:
    if not hasattr(model, "feature_names_in_"):
        return None
    fitted_on = list(model.feature_names_in_)
    given = column_names(X) or fitted_on
    if sorted(given) != sorted(fitted_on):
        raise ValueError(f"X has the columns {given}, but the model was fitted on {fitted_on}.")
    return given

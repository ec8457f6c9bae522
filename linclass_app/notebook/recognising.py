"""Finding the entry and settings that make one of our own models."""

from contextlib import suppress
from typing import Any

import numpy as np

import linclass_core as core
from linclass_app.catalogue import CATALOGUE, method
from linclass_app.fitting import build
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points
from linclass_core.estimator import Classifier


def in_catalogue(model: Any) -> Method | None:
    """The method that builds exactly this model, if there is one."""
    inner, values = model, dict[str, Any]()
    if isinstance(inner, core.WithBasis) and isinstance(basis := inner.basis, core.PolynomialBasis):
        inner, values = inner.estimator, {"basis": "polynomial", **basis.get_params()}
    elif isinstance(inner, core.WithBasis) and isinstance(basis, core.GaussianBasis):
        inner, values = inner.estimator, {"basis": "gaussian", "bumps": basis.count, "width": basis.width}
    if isinstance(inner, core.OneVsOne | core.OneVsRest):
        way = "one_vs_one" if isinstance(inner, core.OneVsOne) else "one_vs_rest" + "_but_last" * inner.drop_last
        inner, values["multiclass"] = inner.estimator, way
    key = next((key for key, entry in CATALOGUE.items() if entry.learns and entry.estimator is type(inner)), None)
    if key is None:
        return None
    size = 3 if "multiclass" in values else 2  # a multiclass scheme is built only for more than two classes
    points = Points.of(np.ones((size, 2)), range(size), np.zeros(size), range(size))
    with suppress(ValueError):
        found = method(key, **CATALOGUE[key].arguments_of(inner), **values)
        if _settings(build(found, points)) == _settings(model):
            return found
    return None


def _settings(model: Classifier) -> dict[str, Any]:
    """Inner models by their kind, as their settings are listed too. `on_paper` only forgives rounding."""

    def plainly(key: str, value: Any) -> Any:
        if key.endswith("initial_weights") and value is not None:
            return np.ravel(value).tolist()
        return type(value) if hasattr(value, "get_params") else np.asarray(value).tolist()

    listed = {"": model, **model.get_params()}
    return {key: plainly(key, value) for key, value in listed.items() if not key.endswith("on_paper")}

"""Whether a hand-written classifier has been fitted. Unlike ours and scikit-learn's, it has no sign that says so."""

import copy
import inspect
import io
import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_core.arrays import Floats
from linclass_core.shared.adopted import Adopted, as_labels

# Random weights are seldom this close in accuracy to fitted ones.
CLOSE_ACCURACY = 0.15
DEEPEST = 5


def is_fitted(model: Any, X: Floats, y: NDArray[Any]) -> bool:
    """It is, if what `fit` changes is no longer as `__init__` sets it."""
    with _unnoticed():
        try:
            predicted = model.predict(X.copy())
        except Exception:
            return False
        try:
            trial = Adopted(model).fit(X, y)
        except Exception:  # these points cannot be what it was meant to be fitted on
            return True
        now, after = _state(model), _state(trial.model_)
        learnt = {name for name in after if name not in now or now[name] != after[name]}
        if not learnt:
            return True
        first, second = (_new_state(model, learnt, X.shape[1]) for _ in range(2))
        if first is not None and second is not None:
            fixed = {name for name in learnt if first.get(name) == second.get(name)}
            if any(now.get(name) != first.get(name) for name in fixed):
                return True
            if fixed == learnt:
                return False
        if learnt - now.keys():
            return False
        # It starts from random weights, or another like it cannot be made.
        accuracy = np.mean(as_labels(np.ravel(predicted), trial.classes_) == y)
        return bool(accuracy >= trial.score(X, y) - CLOSE_ACCURACY)


@contextmanager
def _unnoticed() -> Iterator[None]:
    """Trials print nothing, and leave the notebook's random numbers as they were."""
    numpys, pythons = np.random.get_state(), random.getstate()
    try:
        with redirect_stdout(io.StringIO()):
            yield
    finally:
        np.random.set_state(numpys)
        random.setstate(pythons)


def _new_state(model: Any, learnt: set[str], width: int) -> dict[str, Any] | None:
    """Of another made with the same settings, if that can be done."""
    arguments = {}
    try:
        for name, parameter in inspect.signature(type(model)).parameters.items():
            if hasattr(model, name) and name not in learnt:
                arguments[name] = copy.deepcopy(getattr(model, name))
            elif parameter.default is parameter.empty and parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
                arguments[name] = width  # the usual setting that a class does not store
        state = _state(type(model)(**arguments))
    except Exception:
        return None
    # Weights that were passed in are not told apart from fitted ones by looking at a new model.
    was_passed_weights = learnt & inspect.signature(type(model)).parameters.keys()
    return None if was_passed_weights else state


def _state(model: Any) -> dict[str, Any]:
    return {name: _plain(value, DEEPEST) for name, value in getattr(model, "__dict__", {}).items()}


def _plain(value: Any, depth: int) -> Any:
    """Something that can be compared with ==."""
    if depth == 0 or inspect.isroutine(value) or isinstance(value, np.random.RandomState | np.random.Generator):
        return None
    if hasattr(value, "tolist"):
        return repr(value.tolist())
    if isinstance(value, list | tuple):
        return [_plain(each, depth - 1) for each in value]
    if isinstance(value, Mapping):
        return {repr(key): _plain(each, depth - 1) for key, each in value.items()}
    return _plain(vars(value), depth - 1) if hasattr(value, "__dict__") else repr(value)

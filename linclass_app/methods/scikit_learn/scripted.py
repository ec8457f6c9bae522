"""What scikit-learn needs to be given typed numbers and chosen terms. A script carries a copy of any that it uses."""

from typing import Any

import numpy as np


def preset(model: Any, **numbers: Any) -> Any:
    """Give a model its numbers, and keep `fit` from changing them."""
    from sklearn.frozen import FrozenEstimator

    vars(model).update({name: np.array(value) for name, value in numbers.items()})
    return FrozenEstimator(model)


def chosen_terms(*terms: Any) -> Any:
    """Each term is the name of a NumPy function, and then the columns that it is given."""
    from sklearn.preprocessing import FunctionTransformer

    def expand(X: Any) -> Any:
        return np.column_stack([getattr(np, name)(*X.T[columns]) for name, *columns in terms])

    return FunctionTransformer(expand)

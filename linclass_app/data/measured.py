"""The real data sets that scikit-learn ships."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from linclass_app.data.on_demand import installed


@dataclass(frozen=True)
class Measurements:
    file: str
    columns: tuple[str, ...]
    class_names: tuple[str, ...]

    def table(self) -> NDArray[np.float64]:
        """Return a row for each specimen: the columns, then the class."""
        return _read(self.file)


@cache
def _read(file: str) -> NDArray[np.float64]:
    return np.loadtxt(installed(f"sklearn/datasets/data/{file}"), delimiter=",", skiprows=1)


IRIS = Measurements(
    "iris.csv",
    tuple(f"{part} {side} (cm)" for part in ("sepal", "petal") for side in ("length", "width")),
    ("setosa", "versicolor", "virginica"),
)

WINE = Measurements(
    "wine_data.csv",
    (
        *("alcohol", "malic acid", "ash", "alcalinity of ash", "magnesium", "total phenols", "flavanoids"),
        *("nonflavanoid phenols", "proanthocyanins", "colour intensity", "hue", "OD280/OD315", "proline"),
    ),
    ("cultivar 1", "cultivar 2", "cultivar 3"),
)

_NUCLEUS = (
    *("radius", "texture", "perimeter", "area", "smoothness", "compactness", "concavity", "concave points"),
    *("symmetry", "fractal dimension"),
)
BREAST_CANCER = Measurements(
    "breast_cancer.csv",
    tuple(form.format(feature) for form in ("mean {}", "{} error", "worst {}") for feature in _NUCLEUS),
    ("malignant", "benign"),
)

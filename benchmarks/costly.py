"""The costliest scenes that the limits allow, as a browser would have saved them."""

from dataclasses import replace
from typing import Any

from linclass_app.catalogue import method
from linclass_app.data.sources import recipe
from linclass_app.limits import MAX_CLASSES, MAX_POINTS
from linclass_app.opening import new_scene
from linclass_app.scene.method import Method
from linclass_app.sharing.document import to_document

POLYNOMIAL = {"basis": "polynomial", "degree": 6, "standardize": True}

# Each runs until it is stopped, in its fit and again in cross-validation.
SLOWEST_SOLVERS = (
    method("perceptron", variant="pocket", max_epochs=5000, **POLYNOMIAL),
    method("adaline", max_epochs=5000, **POLYNOMIAL),
    method("logistic", l2=0.0, solver="stochastic", max_epochs=5000, **POLYNOMIAL),
    method("softmax_squared", max_epochs=5000, **POLYNOMIAL),
    method("svm", C=1000.0, multiclass="one_vs_one", **POLYNOMIAL),
    method("knn", k="cv", **POLYNOMIAL),
)
# Costlier still: every place on six boards asks 45 models for their neighbours among 27 features.
SLOWEST_TO_DRAW = tuple(
    method("knn", k=k, metric=metric, weights="distance", multiclass="one_vs_one", **POLYNOMIAL)
    for k in (101, 75)
    for metric in ("manhattan", "chebyshev", "euclidean")
)


def costly_document(compared: tuple[Method, ...] = SLOWEST_TO_DRAW) -> dict[str, Any]:
    """Return the most points and classes, thoroughly mixed and none held out, for the Compare page."""
    mixed = recipe("blobs", {"size": MAX_POINTS, "classes": MAX_CLASSES, "label_noise": 0.5, "separation": 1.0})
    return to_document(replace(new_scene(mixed), method=compared[0], compared=compared, knobs={"disagreement": True}))

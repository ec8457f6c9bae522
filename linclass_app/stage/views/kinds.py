"""How each kind of view finds its plane. One that does not exist for these points gives way to a simpler one."""

from dataclasses import replace

import numpy as np

from linclass_app.fitting import Fit, NoFit
from linclass_app.scene.model import Scene
from linclass_app.scene.plane import Plane
from linclass_app.stage.markup import percent, plain
from linclass_app.stage.method_drawing import Drawing
from linclass_app.stage.views import solid
from linclass_app.stage.views.choice import (
    COMPONENTS,
    FEATURES,
    FISHER,
    OWN,
    SOLID,
    ViewChoice,
    in_place_of_own,
    shown_classes,
)
from linclass_app.stage.views.clouds import ROUNDING, Cloud
from linclass_app.stage.views.view import Floats, View, feature_weights
from linclass_core.theory.directions import fisher_directions, principal_components

# In spreads of the points. Measured from a boundary farther off, their places would lose too many digits.
FARTHEST_ORIGIN = 1e6
FAR_AWAY = "The boundary is very far away."
LARGEST_LEFT = "largest remaining spread"


def find_view(scene: Scene, fit: Fit | NoFit | None, choice: ViewChoice) -> View:
    kind = choice.kind
    if scene.points.has_texts and scene.points.width < 2:
        return _too_few_words(scene)
    if kind == OWN and isinstance(fit, Fit):
        return _own(scene, Cloud.of(scene.points), fit, choice)
    if kind == OWN:
        kind = in_place_of_own(scene)
    if kind == FEATURES:
        return _two_features(scene, choice.features)
    if kind == SOLID:
        return solid.turned(scene.points, choice.angles)
    if kind == COMPONENTS:
        return _components(scene, Cloud.of(scene.points))
    return _fisher(scene, Cloud.of(scene.points))


def _too_few_words(scene: Scene) -> View:
    width = scene.points.width
    axes = np.eye(2, width)
    return View(Plane(np.zeros(width), axes, axes), FEATURES, ("".join(scene.feature_names), ""), np.ones(width))


def _two_features(scene: Scene, features: tuple[int, int]) -> View:
    width = scene.points.width
    axes = np.zeros((2, width))
    axes[(0, 1), features] = 1.0
    across, up = (scene.feature_names[feature] for feature in features)
    return View(Plane(np.zeros(width), axes, axes), FEATURES, (across, up), np.ones(width))


def _components(scene: Scene, cloud: Cloud) -> View:
    if not cloud.scatter:
        return replace(_two_features(scene, (0, 1)), remark="Principal components need points that differ.")
    variances, directions = principal_components(cloud.centred, 2)
    share = variances.sum() * len(cloud.centred) / cloud.scatter
    axes = cloud.named("principal component 1"), cloud.named("principal component 2")
    remark = f"The axes show {percent(min(1.0, share))} of the variance."
    return View(cloud.plane(directions, directions), COMPONENTS, axes, cloud.units, remark=remark)


def _fisher(scene: Scene, cloud: Cloud) -> View:
    if scene.points.has_texts:  # Fisher's directions need the covariance of every pair of words
        return _components(scene, cloud)
    if len(scene.points.training_classes) < 2:
        return replace(_components(scene, cloud), remark="Fisher's directions need two classes.")
    labels = scene.points.labels[~scene.points.held_out].astype(np.intp)
    readers, directions = fisher_directions(cloud.centred, labels, 2)
    if not len(readers):
        return replace(_components(scene, cloud), remark="The classes have the same mean, so Fisher has no direction.")
    axes = "Fisher's direction 1", "Fisher's direction 2"
    if len(readers) == 1:
        axes = "Fisher's direction", cloud.named(LARGEST_LEFT)
    return View(cloud.plane(readers, directions), FISHER, axes, cloud.units)


def _own(scene: Scene, cloud: Cloud, fit: Fit, choice: ViewChoice) -> View:
    weights = feature_weights(fit)
    if weights is None:
        return replace(_fisher(scene, cloud), remark="This classifier has no plane of its own.")
    classes = shown_classes(choice, fit.classes)
    if len(weights) == 1:
        leads = weights - np.eye(1, weights.shape[1]) * Drawing.of(fit.method).cut(fit)
    else:
        first, *others = (weights[fit.classes.index(label)] for label in classes)
        leads = np.array(others) - first
    among = tuple(sorted(classes)) if len(classes) < len(fit.classes) else ()
    names = [scene.class_names[label] for label in classes]
    normals = leads[:, 1:] * cloud.units
    if not normals.any():
        remark = "All weights are 0, so there is no boundary to show."
        if len(weights) > 1:
            remark = f"{plain(' and '.join(names))} have the same weights, so no boundary lies between them."
        return replace(_fisher(scene, cloud), remark=remark)

    # The first axis faces the boundary of the first two classes, unless they have none.
    order = [0, 1][: len(leads)] if normals[0].any() else [1]
    directions = _orthonormal(normals[order])
    plane = cloud.plane(directions, directions)
    lead = leads[order[0]]
    distance = (lead[0] + lead[1:] @ cloud.mean) / np.linalg.norm(normals[order[0]])
    across, up = "signed distance to the boundary", LARGEST_LEFT
    if len(fit.classes) > 2:
        across = f"from {names[0]} towards {names[order[0] + 1]}"
    if len(directions) == 2:
        up = f"towards {names[2]}"
    view = View(plane, OWN, (cloud.named(across), cloud.named(up)), cloud.units, among, len(directions))
    if abs(distance) > FARTHEST_ORIGIN * (cloud.reach or 1.0):
        return replace(view, axes=(cloud.named("along ‹w›"), cloud.named(up)), remark=FAR_AWAY)
    view = replace(view, plane=replace(plane, origin=plane.rows([-distance, 0.0])))
    if len(fit.classes) > 2:
        return view
    return replace(view, held_axes=(cloud.named("signed distance to the old boundary"), cloud.named(up)))


def _orthonormal(vectors: Floats) -> Floats:
    """Gram–Schmidt on one or two vectors. A second that lies along the first is left out."""
    first = vectors[0] / np.linalg.norm(vectors[0])
    second = vectors[-1] - (vectors[-1] @ first) * first
    if np.linalg.norm(second) <= ROUNDING * np.linalg.norm(vectors[-1]):
        return first[None]
    second -= (second @ first) * first  # again, for what rounding has left of nearly parallel vectors
    return np.array([first, second / np.linalg.norm(second)])

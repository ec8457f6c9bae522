"""A scene's rows and a model's numbers as tiles, each with its text alternative."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from linclass_app.data.images import ImageFormat
from linclass_app.fitting import Fit
from linclass_app.panels.why.scores import Score, scores_of
from linclass_app.scene.example import EXAMPLE, chosen_row
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Spec
from linclass_app.stage.images import region, tile
from linclass_app.stage.markup import chip
from linclass_app.stage.views.view import feature_weights

Floats = NDArray[np.float64]
# This share of the pixels may pass the fullest colour, so that a few huge weights do not leave the rest blank.
SATURATED_SHARE = 0.02
# Of one class among many. Its own colour will not do, since that may be grey.
FOR_AND_AGAINST = "accent", "muted"


def format_of(scene: Scene) -> ImageFormat:
    assert scene.image
    return scene.image


def on_all_pixels(scene: Scene, values: Floats) -> Floats:
    """From a value for each feature. A pixel that is not in use gets 0."""
    pixels = np.zeros(format_of(scene).size)
    pixels[list(scene.features[: len(values)])] = values
    return pixels


def pixel_scores(fit: Fit) -> list[Score]:
    """With weights on the pixels as they are, not standardised. None if the model is not linear in them."""
    scores = []
    for score in scores_of(fit):
        weights = feature_weights(fit, score.weights[None])
        if weights is not None:
            scores.append(replace(score, weights=weights[0]))
    return scores


def ink_tile(scene: Scene, pixels: Floats, name: str, caption: str = "") -> Spec:
    image = format_of(scene)
    shares = (pixels / image.ink).clip(0, 1)
    return tile(shares, f"{name}. Ink fills {shares.mean():.0%} of it.", caption)


def example_tile(scene: Scene, row: int, caption: str, fact: str = "") -> Spec:
    """A point of the scene. A click asks why it gets its class."""
    points = scene.points
    name = f"Example {row + 1}, a picture of {scene.class_names[points.labels[row]]}{fact}"
    action = EXAMPLE.key, int(points.ids[row])
    return ink_tile(scene, points.values[row], name, caption) | {"action": action, "chosen": row == chosen_row(scene)}


def signed_tile(scene: Scene, score: Score, values: Floats, name: str, caption: str, sign: str = "") -> Spec:
    """Weights or contributions, a value for each feature."""
    pixels, image = on_all_pixels(scene, values), format_of(scene)
    sizes = np.sort(np.abs(values[values != 0]))
    fullest = sizes[-1 - int(SATURATED_SHARE * len(sizes))] if len(sizes) else 1.0
    high = scene.class_names[score.high]
    low = f"against {high}" if score.low is None else f"for {scene.class_names[score.low]}"
    facts = [f"{name}." if pixels.any() else f"{name}: all are 0."]
    if pixels.max() > 0:
        facts.append(f"The strongest for {high} is {region(image, int(pixels.argmax()))}.")
    if pixels.min() < 0:
        facts.append(f"The strongest {low} is {region(image, int(pixels.argmin()))}.")
    colours = FOR_AND_AGAINST if score.low is None else (scene.colours[score.high], scene.colours[score.low])
    return tile(pixels / fullest, " ".join(facts), caption, colours=colours, sign=sign)


def colour_key(scores: list[Score]) -> str:
    """What the colours of `signed_tile` mean, for one score or for all."""
    first = scores[0]
    if first.low is None:
        return "Ink on a purple pixel raises the class's score. Ink on a grey pixel lowers it."
    if len(scores) > 1:
        return "Ink on a pixel speaks for the class that has the pixel's colour."
    return f"Ink on a pixel speaks for the class of its colour: {chip(first.high)} or {chip(first.low)}."

"""Why one image gets its class: picture × weights = contributions, or else its neighbours or its working."""

import numpy as np

from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.panels.why import contributions
from linclass_app.panels.why.displays import Blocks
from linclass_app.panels.why.images import tiles
from linclass_app.panels.why.images.tiles import Floats
from linclass_app.panels.why.scores import Score
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, text
from linclass_app.stage.images import images
from linclass_app.stage.markup import chip, figure, fixed
from linclass_app.stage.shot import Shot

MOST_NEIGHBOURS = 15


def why(shot: Shot, fit: Fit, row: int) -> Blocks:
    label = shot.scene.class_names[fit.points.labels[row]]
    name = f"Example {row + 1}, a picture of {label}"
    pixels, predicted = fit.points.values[row], int(fit.predicted[row])
    return [*contributions.chosen_example(fit, row), *reasons(shot, fit, pixels, predicted, name)]


def reasons(shot: Shot, fit: Fit, pixels: Floats, predicted: int, name: str, *, all_scores: bool = True) -> Blocks:
    """`name` starts the image's text alternative."""
    scene, scores = shot.scene, tiles.pixel_scores(fit)
    x = pixels.take(scene.features)
    if not scores:
        alone = images(tiles.format_of(scene), [tiles.ink_tile(scene, pixels, name)], style="large")
        return [alone, _neighbours(scene, fit, x), *contributions.working(shot, fit, x[None], predicted)]
    chosen, totals = contributions.chosen_score(shot, scores, predicted), totals_of(scores, x)
    after: Block | None
    if len(scores) == 1:
        after = text(f"{contributions.rule(fit, scores[0])} {tiles.colour_key(scores)}", "hint")
    else:
        after = contributions.all_scores(fit, scores, totals, chosen, 2) if all_scores else None
    return [*product(scene, scores[chosen], pixels, name), after]


def totals_of(scores: list[Score], x: Floats) -> Floats:
    return np.array([score.weights for score in scores]) @ np.r_[1.0, x]


def product(scene: Scene, score: Score, pixels: Floats, name: str) -> Blocks:
    """Picture × weights = contributions, and how those add up to the score."""
    bias, weights = score.weights[0], score.weights[1:]
    parts = pixels.take(scene.features) * weights
    whose = f" of {chip(score.high)}" if score.low is None else ""
    shown = [
        tiles.ink_tile(scene, pixels, name, "picture"),
        tiles.signed_tile(scene, score, weights, "The weights", f"weights{whose}", "×"),
        tiles.signed_tile(scene, score, parts, "The contributions", "contributions", "="),
    ]
    total = parts.sum() + bias
    decimals = contributions.decimals_for(max(abs(parts.sum()), abs(bias)), total)
    added, offset, result = (fixed(value, decimals) for value in (parts.sum(), bias, total))
    return [
        images(tiles.format_of(scene), shown, style="large"),
        text(f"Contributions {added} + bias {offset} = **score {result}**"),
    ]


def _neighbours(scene: Scene, fit: Fit, x: Floats) -> Block | None:
    found = None if fit.has_two_class_models else Entry.of(fit.method).neighbours(fit, x[None])
    if found is None:
        return None
    rows = np.flatnonzero(~fit.points.held_out)[found.rows].tolist()
    shown = [
        tiles.example_tile(scene, row, chip(int(fit.points.labels[row])), f", at a distance of {figure(distance)}")
        for row, distance in zip(rows[:MOST_NEIGHBOURS], found.distances.tolist(), strict=False)
    ]
    caption = "The neighbours that vote, the nearest first"
    if len(shown) < len(rows):
        caption = f"The nearest {len(shown)} of the {len(rows)} neighbours that vote"
    return images(tiles.format_of(scene), shown, caption)

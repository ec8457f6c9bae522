"""What a model has learned, as images: its weights, its classes' means, or its support vectors."""

import numpy as np

from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.entry.structure import ClassMeans, Supports
from linclass_app.panels.why import weights
from linclass_app.panels.why.displays import Blocks
from linclass_app.panels.why.images import tiles
from linclass_app.panels.why.scores import Score, is_standardised, scores_of
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, text
from linclass_app.stage.images import images, tile
from linclass_app.stage.markup import chip, count, figure
from linclass_app.stage.shot import Shot

MOST_SUPPORTS = 18
# Up to this many images stand in one line, at a large size.
MOST_LARGE = 3


def label(fit: Fit) -> str:
    """That of the section, or nothing if the model has nothing to show."""
    if scores_of(fit):
        return weights.LABEL
    if _means(fit):
        return "Means"
    return "Vectors" if _supports(fit) else ""


def learned(shot: Shot, fit: Fit) -> Blocks:
    scene, scores, means, supports = shot.scene, tiles.pixel_scores(fit), _means(fit), _supports(fit)
    blocks: Blocks = []
    if scores:
        blocks += weight_images(scene, fit, scores)
    elif scores_of(fit):
        blocks += weights.ranked_weights(shot, fit)
    if means:
        blocks.append(_mean_images(scene, fit, means))
    if supports:
        blocks.append(_support_images(scene, fit, supports))
    return blocks


def weight_images(scene: Scene, fit: Fit, scores: list[Score]) -> Blocks:
    shown = []
    for score in scores:
        caption = chip(score.high) if score.low is None else f"{chip(score.high)} against {chip(score.low)}"
        name = f"The weights of {scene.class_names[score.high]}"
        shown.append(tiles.signed_tile(scene, score, score.weights[1:], name, caption))
    facts = ["Each pixel has a [[?weight]].", tiles.colour_key(scores)]
    if len(scores) == 1:
        facts += [f"The [[?bias]] is {figure(scores[0].weights[0])}.", weights.zero_weights(scores[0])]
    if is_standardised(fit):
        facts.append("These weights apply to the pixels before they are standardised.")
    style = "large" if len(shown) <= MOST_LARGE else ""
    return [images(tiles.format_of(scene), shown, style=style), text(" ".join(filter(None, facts)), "hint")]


def _means(fit: Fit) -> ClassMeans | None:
    if fit.has_two_class_models or not fit.is_flat:
        return None
    return Entry.of(fit.method).class_means(fit)


def _supports(fit: Fit) -> Supports | None:
    return None if fit.has_two_class_models else Entry.of(fit.method).supports(fit)


def _mean_images(scene: Scene, fit: Fit, means: ClassMeans) -> Block:
    fullest = max(float(means.rows.max()), 1e-300)
    shown = [
        tile(
            tiles.on_all_pixels(scene, row).clip(0) / fullest,
            f"{means.meaning}, at each pixel of the class {scene.class_names[label]}.",
            chip(label),
        )
        for label, row in zip(fit.classes, means.rows, strict=True)
    ]
    return images(
        tiles.format_of(scene), shown, f"{means.meaning}, at each pixel", "large" if len(shown) <= MOST_LARGE else ""
    )


def _support_images(scene: Scene, fit: Fit, supports: Supports) -> Block:
    rows = np.flatnonzero(~fit.points.held_out)[supports.rows]
    sizes = np.abs(np.atleast_2d(supports.multipliers)).sum(axis=0)
    strongest = rows[np.argsort(-sizes, kind="stable")[:MOST_SUPPORTS]].tolist()
    caption = f"The {count(len(rows), '[[?support vector]]', '[[?support vectors]]')}"
    if len(strongest) < len(rows):
        caption = f"The {len(strongest)} strongest of {len(rows):,} [[?support vectors]]"
    shown = (tiles.example_tile(scene, row, chip(int(fit.points.labels[row]))) for row in strongest)
    return images(tiles.format_of(scene), shown, caption)

"""Lists of examples as images: those in a cell of the confusion matrix, and all the mistakes."""

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.panels.why.displays import Blocks
from linclass_app.panels.why.images import tiles
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.images import images
from linclass_app.stage.markup import chip, count, plain
from linclass_app.stage.shot import Shot

MOST_MISTAKES = 20


def listed(shot: Shot, fit: Fit, rows: NDArray[np.intp], predicted: int, caption: str) -> Block:
    shown = (tiles.example_tile(shot.scene, row, str(row + 1)) for row in rows.tolist())
    return images(tiles.format_of(shot.scene), shown, caption)


def mistakes(shot: Shot, fit: Fit) -> Blocks:
    return [mistakes_in(shot.scene, fit, held_out) for held_out in (True, False)]


def mistakes_in(scene: Scene, fit: Fit, held_out: bool, most: int = MOST_MISTAKES) -> Block | None:
    rows = np.flatnonzero((fit.points.held_out == held_out) & (fit.predicted != fit.points.labels)).tolist()
    if not rows:
        return None
    caption = f"{count(len(rows), 'mistake')} on the {'test' if held_out else 'training'} set"
    if len(rows) > most:
        caption = f"The first {most} of {caption}"
    shown = (_mistake(scene, fit, row) for row in rows[:most])
    return images(tiles.format_of(scene), shown, f"{caption}: class → prediction")


def _mistake(scene: Scene, fit: Fit, row: int) -> Spec:
    label, predicted = int(fit.points.labels[row]), int(fit.predicted[row])
    caption = f"{plain(scene.class_names[label])} → {chip(predicted)}"
    return tiles.example_tile(scene, row, caption, f", predicted to be {scene.class_names[predicted]}")

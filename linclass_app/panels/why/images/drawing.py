"""One's own example: a drawing on a pad, with its scores."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linclass_app import checks
from linclass_app.data.handwriting import Preparation
from linclass_app.fitting import Fit
from linclass_app.limits import MAX_KNOB_NUMBERS
from linclass_app.panels.why import contributions
from linclass_app.panels.why.adding import adding
from linclass_app.panels.why.displays import Blocks
from linclass_app.panels.why.images import reasons, tiles
from linclass_app.panels.why.images.tiles import Floats
from linclass_app.scene import edits
from linclass_app.scene.model import Scene
from linclass_app.settings import Setting
from linclass_app.stage.block_types import PAD, Control
from linclass_app.stage.blocks import Block, Cell, Spec, button, cell, column, instruction, row, table, text
from linclass_app.stage.images import thumbnail
from linclass_app.stage.markup import chip, fixed, probability
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.view import View

# As in static/js/images/pad.js.
PAD_SIDE, PEN_UP = 100, -1
ADD = "add_drawing"
NAME = "Your drawing"


@dataclass(frozen=True, eq=False)
class Strokes(Setting):
    """The places of the pen, each as across × `PAD_SIDE` + down. `PEN_UP` stands between two strokes."""

    def check(self, value: Any) -> tuple[int, ...]:
        listed = checks.sequence(value, self.label, 0, MAX_KNOB_NUMBERS)
        return tuple(checks.wholes(listed, "A place on the pad", PEN_UP, PAD_SIDE**2 - 1).tolist())


DRAWING = Strokes(
    "drawing",
    "Drawing pad",
    "Draw with the mouse or a finger. With the keyboard, arrow keys move the pen, and Space puts it down or lifts it. "
    "Delete clears the pad.",
    (),
)


def drawn_pixels(shot: Shot) -> Floats | None:
    """The drawing as a row of the scene's table. None while the pad is blank."""
    scene, places = shot.scene, np.array(shot.knob(DRAWING), int)
    parts = (each[each != PEN_UP] for each in np.split(places, np.flatnonzero(places == PEN_UP)))
    strokes = [np.column_stack(np.divmod(each, PAD_SIDE)).astype(float) for each in parts if len(each)]
    if not strokes:
        return None
    # From the data set's own images, so that a drawing stays the same when it joins them.
    preparation = shot.remember("preparation", lambda: Preparation.of(tiles.format_of(scene), _measured_rows(scene)))
    return shot.remember(("drawing", places.tobytes()), lambda: preparation.row_for(strokes))


def _measured_rows(scene: Scene) -> Floats:
    is_given = scene.points.ids >= 0
    return scene.points.values[is_given] if is_given.any() else scene.points.values


def pad(shot: Shot, outcome: str = "") -> Block:
    """`outcome` is read out after each stroke."""
    common: Control = {"name": DRAWING.key, "label": DRAWING.label, "help": DRAWING.help, "value": shot.knob(DRAWING)}
    return PAD.make({**common, "most": MAX_KNOB_NUMBERS, "outcome": outcome})


def clear_button(shot: Shot) -> Block:
    return button("Clear the pad", DRAWING.key, [], icon="close", disabled=not shot.knob(DRAWING))


def section(shot: Shot, fit: Fit) -> Blocks:
    scene, pixels = shot.scene, drawn_pixels(shot)
    clear = row(clear_button(shot), style="inline")
    if pixels is None:
        known = ", ".join(map(chip, fit.classes))
        words = instruction(f"**Draw** on the pad. The classifier knows these classes: {known}.", "hint")
        return [row(column(pad(shot), clear), column(words), style="inline drawing")]
    x = pixels.take(scene.features)
    predicted = int(fit.predict(x[None])[0])
    outcome = f"The prediction is {scene.class_names[predicted]}."
    scores = column(*live(text(f"Prediction: **{chip(predicted)}**"), class_table(shot, fit, x, predicted)))
    return [
        row(column(pad(shot, outcome), clear), scores, style="inline drawing"),
        column(*live(*reasons.reasons(shot, fit, pixels, predicted, NAME, all_scores=False))),
        adding(scene, ADD, "drawing", pixels),
    ]


def live(*blocks: Block | None) -> Blocks:
    """These follow every move of the pen."""
    return [block and block | {"live": True} for block in blocks]


def class_table(shot: Shot, fit: Fit, x: Floats, predicted: int) -> Block | None:
    """Each class's score and probability, as far as the model has them."""
    scores = tiles.pixel_scores(fit)
    columns: dict[str, list[Cell]] = {}
    if len(scores) == len(fit.classes) and scores[0].low is None:
        chosen = contributions.chosen_score(shot, scores, predicted)
        columns["score"] = [
            cell(fixed(total), action=(contributions.SCORE.key, k), chosen=k == chosen)
            for k, total in enumerate(reasons.totals_of(scores, x).tolist())
        ]
    if fit.has_probabilities:
        shares = zip(fit.classes, fit.probabilities(x[None])[0].tolist(), strict=True)
        columns["probability"] = [cell(probability(p), (str(shot.scene.colours[k]), p)) for k, p in shares]
    if not columns:
        return None
    return table(["class", *columns], zip(map(chip, fit.classes), *columns.values(), strict=True), style="scores")


def on_board(shot: Shot, view: View) -> list[Spec]:
    scene, pixels = shot.scene, drawn_pixels(shot)
    if pixels is None:
        return []
    return [thumbnail(view.plane.places(pixels.take(scene.features)[None]), pixels, tiles.format_of(scene), NAME)]


def change_drawing(scene: Scene, name: str, value: Any) -> Scene | None:
    if name == DRAWING.key:
        # The parts that are shown are again those of the predicted class.
        return edits.with_knobs(scene, **{name: DRAWING.check(value), contributions.SCORE.key: None})
    if name != ADD:
        return None
    pixels = drawn_pixels(Shot(scene)) if scene.image else None
    if pixels is None:
        raise checks.Refused("There is no drawing to add.")
    return edits.add(scene, pixels, checks.whole(value, "The class", 0, len(scene.class_names) - 1))

"""A picture of four pixels, whose score can be summed by hand."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.catalogue import method
from linclass_app.course.kit import fit_two_classes, task
from linclass_app.course.lesson import Check, Goal, Guess, Slide, Step, result
from linclass_app.data.images import ImageFormat
from linclass_app.data.sources import Dataset
from linclass_app.fitting import NoFit
from linclass_app.opening import new_scene
from linclass_app.panels.why.images import tiles
from linclass_app.scene.model import Scene
from linclass_app.settings import Flag
from linclass_app.stage.blocks import Spec, column, control, formula, grid, text
from linclass_app.stage.images import images, thumbnail
from linclass_app.stage.markup import chip, figure
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.planes import plane_of
from pages.steps.your_turn import choice

FORMAT = ImageFormat(2, 2, 1.0)
WEIGHTS = np.array([2, 1, -1, -2])
TYPED = method("own_weights", line=((0, *WEIGHTS.tolist()),), reading="sign")
PLACES = "top left", "top right", "bottom left", "bottom right"
INKED = [
    Flag(f"pixel_{j}", f"Ink {place}", f"Its weight is {figure(weight)}.", "left" in place)
    for j, (place, weight) in enumerate(zip(PLACES, WEIGHTS.tolist(), strict=True))
]
NOT_FOUR = NoFit("This step needs pictures of four pixels. Press Reset.")


def small_pictures() -> Scene:
    low, high = [(0, 0, 1, 1), (0, 0, 1, 0), (0, 1, 1, 1)], [(1, 1, 0, 0), (0, 1, 0, 0), (1, 1, 1, 0)]
    return new_scene(Dataset([*low, *high], [0, 0, 0, 1, 1, 1], ("low", "high"), PLACES, image=FORMAT), TYPED)


def summed(shot: Shot) -> Slide | NoFit:
    scene = shot.scene
    if scene.image != FORMAT or scene.features != (0, 1, 2, 3) or len(scene.class_names) != 2:
        return NOT_FOUR
    if isinstance(fit := fit_two_classes(shot, TYPED), NoFit):
        return fit
    pixels = np.array([shot.knob(flag) for flag in INKED], float)
    [score], total = tiles.pixel_scores(fit), int(pixels @ WEIGHTS)
    products = pixels * WEIGHTS
    shown = [
        _numbered(tiles.ink_tile(scene, pixels, "Your picture", "your picture"), pixels),
        _numbered(tiles.signed_tile(scene, score, WEIGHTS, "The weights", "weights", "×"), WEIGHTS),
        _numbered(tiles.signed_tile(scene, score, products, "The contributions", "contributions", "="), products),
    ]
    own = thumbnail(plane_of(shot, fit).places(pixels[None]), pixels, FORMAT, "Your picture")
    terms = " + ".join(f"{ink:.0f} \\cdot ({weight})" for ink, weight in zip(pixels, WEIGHTS, strict=True))
    return Slide(
        column(images(FORMAT, shown, style="large"), board(shot, fit, marks=[own])),
        [
            text("To a computer, a picture is numbers. Here each [[?pixel]] is 1 with ink and 0 without."),
            text("Multiply each pixel by its [[?weight]], and add. The sum is the picture's [[?score]]."),
            task("**Tick pixels** to get the highest score."),
            grid(*(control(flag, shot.knob(flag)) for flag in INKED), columns=2, grow=0),
            formula(f"{terms} = {total}"),
            result(text(f"A score above 0 predicts {chip(1)}. The best picture has ink only on positive weights.")),
        ],
        is_met=total == WEIGHTS.clip(0).sum(),
    )


def _numbered(tile: Spec, values: NDArray[Any]) -> Spec:
    numbers = [figure(value + 0.0) for value in values.tolist()]
    return tile | {"numbers": numbers, "description": f"{tile['description']} Row by row: {', '.join(numbers)}."}


STEP = Step(
    "Four pixels",
    small_pictures,
    summed,
    TYPED,
    takes_many_features=True,
    guess=Guess(
        "Which picture will get the highest score?",
        {
            "Ink in all four pixels": "Ink on a negative weight lowers the score.",
            "Ink in the top two": "",
            "Ink in the top left only": "The top right also has a positive weight.",
        },
        right="Ink in the top two",
    ),
    goal=Goal("Keep ink only where the weight is above 0.", {INKED[1].key: True, INKED[2].key: False}),
    tools=(),
)
CHECK = Check(
    small_pictures,
    choice(
        {
            "3": "That counts the pixels with ink. Multiply each by its weight first.",
            "0": "That adds all four weights. The first pixel has no ink, so its weight adds nothing.",
            "−2": "",
            "2": "Look at the signs. The two bottom weights are negative.",
        }
    ),
    "Four pixels have the weights 2, 1, −1 and −2, and the bias is 0. A picture has the pixels 0, 1, 1 and 1. "
    "What is its score?",
    "0 × 2 + 1 × 1 + 1 × (−1) + 1 × (−2) = −2.",
)

"""With many features the panel beside the board has several sections, of which one is shown."""

from dataclasses import replace
from typing import Any

from linclass_app import checks
from linclass_app.fitting import Fit
from linclass_app.panels.why import contributions, examples, weights
from linclass_app.panels.why.displays import Blocks, Display
from linclass_app.panels.why.images.display import IMAGES
from linclass_app.panels.why.texts.display import TEXTS
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.example import EXAMPLE, chosen_row
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice
from linclass_app.stage.blocks import Block, Spec, column, control, instruction
from linclass_app.stage.hints import CLICK
from linclass_app.stage.page import first_of
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.choice import CLASSES, NO_CLASS
from linclass_app.stage.views.view import View

TABLE = Display(lambda shot, fit: True, weights.ranked_weights, contributions.why, examples.as_table)
# The first that suits is used.
DISPLAYS = (
    IMAGES,
    TEXTS,
    TABLE,
)

WEIGHTS, WHY, OWN, RESULTS = "weights", "why", "own", "results"
SECTION = Choice(
    "section",
    "Section",
    "What the model has learned, how it classifies one example, or how well it does.",
    WEIGHTS,
    {WEIGHTS: weights.LABEL, WHY: "Why this answer", RESULTS: "Results"},
)
KNOBS = (
    *(SECTION, EXAMPLE, weights.SCORE, weights.LONG_LIST),
    *(contributions.NUMBER, contributions.SCORE, contributions.CHANGED, examples.CELL, examples.PAGE),
    *(knob for display in DISPLAYS for knob in display.knobs),
)


def display_of(shot: Shot, fit: Fit) -> Display:
    return next(display for display in DISPLAYS if display.suits(shot, fit))


def _choice(shot: Shot, fit: Fit) -> Choice:
    options, display = dict(SECTION.options), display_of(shot, fit)
    if display.own_example:
        options[OWN] = display.own_example.label
    if label := display.weights_label(fit):
        return replace(SECTION, options=options | {WEIGHTS: label})
    del options[WEIGHTS]
    return replace(SECTION, default=RESULTS, options=options)


def shows_results(shot: Shot, fit: Fit) -> bool:
    """A scene of one or two features has no other section."""
    return not fit.points.has_many_features or shot.knob(_choice(shot, fit)) == RESULTS


def section_control(shot: Shot, fit: Fit) -> Block | None:
    if not fit.points.has_many_features:
        return None
    choice = _choice(shot, fit)
    return column(control(choice, shot.knob(choice)), style="secondary")


def explanation(shot: Shot, fit: Fit) -> Block:
    """The section that is shown, if it is not the results."""
    section, display = shot.knob(_choice(shot, fit)), display_of(shot, fit)
    if section == WEIGHTS:
        return column(*display.weights(shot, fit)) | {"tag": WEIGHTS}
    if section == OWN and display.own_example:
        return column(*display.own_example.draw(shot, fit)) | {"tag": OWN}
    row = chosen_row(shot.scene)
    if row is None:
        return instruction(f"{CLICK} a point to see why it gets its class.", "hint")
    return column(*display.why(shot, fit, row)) | {"tag": WHY}


def own_marks(shot: Shot, fit: Fit, view: View | None) -> list[Spec]:
    """The visitor's own example on the board, while its section is open."""
    own = display_of(shot, fit).own_example
    if own is None or view is None or shot.knob(_choice(shot, fit)) != OWN:
        return []
    return own.marks(shot, view)


def cell_examples(shot: Shot, fit: Fit, held_out: bool) -> Blocks:
    """Those in the chosen cell of the confusion matrix."""
    return examples.examples(shot, fit, held_out, display_of(shot, fit))


def change_section(scene: Scene, name: str, value: Any) -> Scene | None:
    """Choosing an example opens its explanation, and opening the explanation chooses an example."""
    ids = scene.points.ids
    if name == contributions.NUMBER.key:
        return _explaining(scene, int(ids[checks.whole(value, "The example", 1, len(ids)) - 1]))
    if name == EXAMPLE.key and value is not None:
        return _explaining(scene, EXAMPLE.check(value))
    if name == SECTION.key and value == WHY and chosen_row(scene) is None and len(ids):
        return _explaining(scene, int(ids[0]))
    if name == examples.CELL.key:
        true, predicted = examples.CELL.check(value)
        if true != predicted:
            # With more than three classes, the classifier's own view turns to the two that were confused.
            scene = with_knobs(scene, **{CLASSES.key: (true, predicted, NO_CLASS)})
        return with_knobs(scene, **{name: (true, predicted), examples.PAGE.key: None})
    return first_of(*(display.act for display in DISPLAYS if display.act))(scene, name, value)


def _explaining(scene: Scene, point_id: int) -> Scene:
    return with_knobs(scene, **{EXAMPLE.key: point_id, SECTION.key: WHY, contributions.SCORE.key: None})

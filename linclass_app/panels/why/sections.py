"""With many features the panel beside the board has three sections, of which one is shown."""

from dataclasses import replace
from typing import Any

from linclass_app import checks
from linclass_app.fitting import Fit
from linclass_app.panels.why import contributions, examples, weights
from linclass_app.panels.why.scores import scores_of
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.example import EXAMPLE, chosen_row
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice
from linclass_app.stage.blocks import Block, column, control, instruction
from linclass_app.stage.hints import CLICK
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.choice import CLASSES, NO_CLASS

WEIGHTS, WHY, RESULTS = "weights", "why", "results"
SECTION = Choice(
    "section",
    "Section",
    "What the model has learned, how it classifies one example, or how well it does.",
    WEIGHTS,
    {WEIGHTS: "Weights", WHY: "Why this answer", RESULTS: "Results"},
)
WITHOUT_WEIGHTS = replace(SECTION, default=RESULTS, options={key: SECTION.options[key] for key in (WHY, RESULTS)})
KNOBS = (
    *(SECTION, EXAMPLE, weights.SCORE, weights.LONG_LIST),
    *(contributions.NUMBER, contributions.SCORE, contributions.CHANGED, examples.CELL, examples.PAGE),
)


def _choice(fit: Fit) -> Choice:
    return SECTION if scores_of(fit) else WITHOUT_WEIGHTS


def shows_results(shot: Shot, fit: Fit) -> bool:
    """A scene of one or two features has no other section."""
    return not fit.points.has_many_features or shot.knob(_choice(fit)) == RESULTS


def section_control(shot: Shot, fit: Fit) -> Block | None:
    if not fit.points.has_many_features:
        return None
    return column(control(_choice(fit), shot.knob(_choice(fit))), style="secondary")


def explanation(shot: Shot, fit: Fit) -> Block:
    """The section that is shown, if it is not the results."""
    if shot.knob(_choice(fit)) == WEIGHTS:
        return column(*weights.ranked_weights(shot, fit)) | {"tag": WEIGHTS}
    row = chosen_row(shot.scene)
    if row is None:
        return instruction(f"{CLICK} a point to see why it gets its class.", "hint")
    return column(*contributions.why(shot, fit, row)) | {"tag": WHY}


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
    return None


def _explaining(scene: Scene, point_id: int) -> Scene:
    return with_knobs(scene, **{EXAMPLE.key: point_id, SECTION.key: WHY, contributions.SCORE.key: None})

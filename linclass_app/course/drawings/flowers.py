"""Two kinds of iris, by the length and width of their sepals, and a board with a line between them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.lesson import ALL_TOOLS
from linclass_app.data.measured import IRIS
from linclass_app.data.sources import Dataset
from linclass_app.opening import new_scene
from linclass_app.scene import edits
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.fields import weights_field
from linclass_app.stage.markup import count
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Flags, Floats
from linclass_core.theory.hyperplane import score

LEARNER = method("perceptron", standardize=True, max_epochs=20, random_state=2)
# Rows of the data set: the first fifteen of each kind, and the last ten.
KNOWN_FLOWERS = (*range(15), *range(50, 65))
NEW_FLOWERS = (*range(40, 50), *range(90, 100))


def flowers(rows: Sequence[int] = KNOWN_FLOWERS) -> Scene:
    measured = IRIS.table()[list(rows)]
    data = Dataset(measured[:, :2], measured[:, -1], IRIS.class_names[:2], ("length (cm)", "width (cm)"))
    return replace(new_scene(data, LEARNER), frame=(4.0, 7.3, 1.7, 4.5), equal_axes=True)


def with_new_flowers(scene: Scene) -> Scene:
    """Add them as the test set, unless the scene has one, or is no table of two measurements."""
    if scene.points.held_out.any() or len(scene.column_names) != 2 or len(scene.class_names) < 2:
        return scene
    measured = IRIS.table()[list(NEW_FLOWERS)]
    more = edits.add(scene, measured[:, :2], measured[:, -1].astype(int))
    return edits.hold_out(more, more.points.ids[len(scene.points) :], True)


def _sides(scene: Scene) -> tuple[int, ...]:
    return scene.points.training_classes if len(scene.points.training_classes) == 2 else (0, 1)


def mistakes_of(scene: Scene, line: Floats) -> Flags:
    return np.array(_sides(scene))[(score(line, scene.points.X) > 0).astype(int)] != scene.points.labels


def flower_board(shot: Shot, line: Floats | None, drawn: list[Spec], description: str, note: str = "") -> Block:
    scene, field, wrong, title = shot.scene, None, None, ""
    if line is not None:
        field, wrong = weights_field(line, _sides(scene)), mistakes_of(scene, line)
        title = f"The line makes {count(int(wrong.sum()), 'mistake')}."
    # They are real measurements, so a finger that misses a handle must not move one. A deck has its own lock.
    is_locked = not shot.knob(ALL_TOOLS) and scene.open_deck is None
    whole = board(
        shot, None, title=f"{title} {note}".strip(), field=field, marks=drawn, wrong=wrong, description=description
    )
    return whole | {"locked": is_locked}

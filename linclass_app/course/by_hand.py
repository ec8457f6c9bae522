"""A classifier whose numbers the visitor sets within a step. The scene's method holds them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from linclass_app.course.kit import ONE_FEATURE
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.entry import Entry
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Matrix
from linclass_app.stage.blocks import Block, control
from linclass_app.stage.shot import Shot

HANDLES = "own"


@dataclass(frozen=True)
class ByHand:
    prepared: Method
    typed: Sequence[Matrix]  # the settings that the step offers
    class_count: int

    def method(self, scene: Scene) -> Method:
        """Only what the step offers is taken from the scene, since a link can bring any method and settings."""
        if scene.method.key != self.prepared.key:
            return self.prepared
        return self.prepared.changed(**{each.key: scene.method.values[each.key] for each in self.typed})

    def shows(self, shot: Shot) -> Method:
        return self.method(shot.scene)

    def fit(self, shot: Shot) -> Fit | NoFit:
        present = shot.scene.points.class_count
        if present != self.class_count:
            return NoFit(f"This step is about {self.class_count} classes, not {present}. Undo, or press Reset.")
        return ONE_FEATURE if shot.scene.one_feature else shot.fit(self.shows(shot))

    def act(self, scene: Scene, name: str, value: Any) -> Scene | None:
        setting = name.removeprefix(f"{HANDLES}.")
        if setting == name and all(name != each.key for each in self.typed):
            return None
        return replace(scene, method=Entry.of(self.prepared).adjusted(self.method(scene), scene, setting, value))


def matrix_control(fit: Fit, setting: Matrix) -> Block:
    """The boxes for one setting, with a row for each class."""
    [shaped] = (each for each in Entry.of(fit.method).in_force(fit.method, fit.points) if each.key == setting.key)
    return control(shaped, shaped.read(fit.method.values))

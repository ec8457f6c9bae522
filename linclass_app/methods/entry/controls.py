"""Which of a classifier's settings get a control, and what changing one does."""

from collections.abc import Sequence
from typing import Any

from linclass_app.checks import Refused
from linclass_app.features import why_undefined
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.scene.definition import Definition
from linclass_app.scene.method import ON_TEXTS, Method
from linclass_app.scene.model import Points, Scene
from linclass_app.settings import Fixed, Matrix, Number, Quantity, Setting

SHARED: tuple[Setting, ...] = (*hp.FEATURES, hp.MULTICLASS, hp.TEXTBOOK)


class Controls(Definition):
    """The part of an entry that its controls need."""

    carried: tuple[Setting, ...] = SHARED
    advanced: tuple[Setting, ...] = ()  # those of its `arguments` that wait behind the fold "More settings"
    folded: tuple[Setting, ...] = ()  # those of its `arguments` that wait behind the fold "Conventions"

    def _shared_settings(self) -> tuple[Setting, ...]:
        shared = (each if each in self.carried else Fixed(each.key, each.label, "", each.default) for each in SHARED)
        return (*shared, self.threshold)

    @property
    def threshold(self) -> Number:
        if self.probabilistic:
            return hp.PROBABILITY_THRESHOLD
        return hp.SCORE_THRESHOLD if self.scoring else hp.NO_THRESHOLD

    def in_force(self, method: Method, points: Points) -> list[Setting]:
        """The settings that have an effect on points of these classes and this width, wherever they lie.

        Each `read`s the value in force from the method's.
        """
        deciding = hp.MULTICLASS if len(self.classes(points)) > 2 else self.threshold
        idle: list[Setting] = (
            [hp.STANDARDIZE] if method.values["basis"] == "identity" and self.ignores_units(method) else []
        )
        settings = (*self.arguments, *(hp.FEATURES_OF_ONE if points.one_feature else hp.FEATURES), deciding)
        idle += [each for each in SHARED if each not in self.carried or (points.has_texts and each.key in ON_TEXTS)]
        return [setting for setting in settings if setting.applies(method.values) and setting not in idle]

    def ignores_units(self, method: Method) -> bool:
        """Whether shifting and scaling the axes only shifts and scales the fit."""
        return False

    def worth_trying(self, setting: Quantity, size: int) -> Sequence[float]:
        """The values of one of its settings that an experiment with samples of this size picks from."""
        return setting.notches

    def adjusted(self, method: Method, scene: Scene, name: str, value: Any) -> Method:
        """Answer one of its controls or handles. Raises `Refused` for a value that makes no sense on these points."""
        changed = method.changed(**{name: value})
        ticked = set(changed.values[name]) - set(method.values[name]) if name == hp.TERMS.key else ()
        if ticked and (reason := why_undefined(changed.changed(terms=tuple(ticked)), scene.points)):
            raise Refused(reason)
        return changed

    def rearranged(self, method: Method, order: Sequence[int], points: Points) -> Method:
        typed = [each for each in self.in_force(method, points) if isinstance(each, Matrix) and each.classes]
        moved = {each.key: each.in_order(method.values, order) for each in typed}
        return method.changed(**{key: rows if any(rows) else () for key, rows in moved.items()})

    def entered(self, method: Method, scene: Scene, before: Method) -> Method:
        """Its settings when it is first chosen, in place of the method `before`."""
        return method

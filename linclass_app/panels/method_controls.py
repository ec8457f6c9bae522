"""Choosing a classifier and its settings: the scene's own, or one of those that Compare sets against each other."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app import checks
from linclass_app.data.texts import text_column
from linclass_app.features import with_own_names
from linclass_app.fitting import Fit, NoFit
from linclass_app.limits import MAX_COMPARED
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.notation import Notation
from linclass_app.opening import as_chosen
from linclass_app.panels.comparison import board_name
from linclass_app.panels.notation_control import notation_control
from linclass_app.scene.method import ON_TEXTS, Method
from linclass_app.scene.model import Points, Scene
from linclass_app.settings import Choice, Matrix, Setting
from linclass_app.stage.blocks import (
    Block,
    Spec,
    button,
    column,
    dialog_button,
    fold,
    heading,
    menu,
    row,
    settings_controls,
    text,
)

FEWEST_COMPARED = 2
SUGGESTIONS = ("logistic", "svm", "knn", "qda", "perceptron", "least_squares")
NOTCHES_EACH_SIDE = 100
NO_BASIS = "Texts take no basis and no standardising, because these would fill in the zeros of the counts."
SOURCE = "Read the code that fits this method."
CROSS_CHECK = "Check these results: train the same method with the library scikit-learn, and compare."


def method_controls(scene: Scene, keys: Iterable[str] = (), *, replayed: bool = False, reads_out: bool = True) -> Block:
    """A `replayed` method is always one model at its usual threshold, so it has no control for either.

    reads_out: whether the page's board shows a method's `read_out`.
    """
    offered = tuple(keys or scene.method.catalogue)
    return _method_controls(scene.method, _Shape.of(scene), offered, replayed, reads_out, scene.notation)


@dataclass(frozen=True)
class _Shape:
    """All of the points that decides which settings are in force, so that a drag need not build its controls again."""

    classes: tuple[int, ...]
    class_count: int
    width: int
    names: tuple[str, ...]  # of many features, whose typed numbers would be hard to tell apart without them
    has_texts: bool = False

    @staticmethod
    def of(scene: Scene) -> "_Shape":
        points = scene.points
        if points.has_texts:
            return _Shape(points.training_classes, points.class_count, 0, (), has_texts=True)
        names = scene.feature_names if points.has_many_features else ()
        return _Shape(points.training_classes, points.class_count, points.width, names)

    @property
    def points(self) -> Points:
        size = len(self.classes)
        values = text_column([""] * size) if self.has_texts else np.ones((size, max(2, self.width)))
        few = Points.of(values, self.classes, np.zeros(size), range(size))
        return replace(few, class_count=self.class_count, one_feature=self.width == 1)


@lru_cache(maxsize=64)
def _method_controls(
    current: Method, shape: _Shape, keys: tuple[str, ...], replayed: bool, reads_out: bool, notation: Notation
) -> Block:
    main, more, is_changed = _settings(shape, current, "method", replayed, reads_out, notation)
    code = row(
        dialog_button("Source", "source", icon="code", help=SOURCE),
        dialog_button("Cross-check", "cross_check", icon="fact_check", help=CROSS_CHECK),
        style="inline",
    )
    return column(
        heading("Classifier"),
        _picker(current, "method", "Classifier", keys),
        main,
        column(fold("More settings", more, code, remembered=True, in_use=is_changed), style="plain"),
    )


def change_method(scene: Scene, name: str, value: Any) -> Scene | None:
    slot, *path = name.split(".")
    scene = scene if path else as_chosen(scene)
    return replace(scene, method=_changed(scene, scene.method, path, value)) if slot == "method" else None


def compared_controls(scene: Scene) -> Block:
    count = len(scene.compared)
    compared = (
        fold(
            f"Settings {index + 1}",
            *_settings(_Shape.of(scene), each, f"rival.{index}")[:2],
            button("Remove", "remove_rival", index, disabled=count == FEWEST_COMPARED),
            beside=_picker(each, f"rival.{index}", f"Classifier {index + 1}"),
            plot=board_name(index),
        )
        # Another count rebuilds them closed, so that a second press of Remove finds no next classifier.
        | {"tag": count}
        for index, each in enumerate(scene.compared)
    )
    hint = f"Up to {MAX_COMPARED}. You can add a method twice, with different settings."
    adding = button("Add a classifier", "add_rival", icon="add", help=hint, disabled=count == MAX_COMPARED)
    return column(heading("Classifiers"), column(*compared), row(adding, style="inline"))


def change_compared(scene: Scene, name: str, value: Any) -> Scene | None:
    compared = list(scene.compared)
    match name.split("."):
        case ["add_rival"]:
            unused = [key for key in SUGGESTIONS if all(each.key != key for each in compared)]
            compared += [compared[-1].switched(unused[0])] if len(compared) < MAX_COMPARED else []
        case ["remove_rival"]:
            index = checks.whole(value, "The classifier's place", 0, MAX_COMPARED - 1)
            compared[index : index + (len(compared) > FEWEST_COMPARED)] = []
        case ["rival", place, *path]:
            compared = [
                _changed(scene, each, path, value) if str(i) == place else each for i, each in enumerate(compared)
            ]
        case _:
            return None
    return replace(scene, compared=tuple(compared))


def _picker(current: Method, slot: str, label: str, keys: Iterable[str] = ()) -> Block:
    names = {key: current.catalogue[key].name for key in keys or current.catalogue}
    choice = Choice(slot, label, "The method that is fitted to the points.", current.key, names)
    others = [(key, f"{other} → {name}") for key, name in names.items() for other in current.catalogue[key].other_names]
    others.sort(key=lambda option: option[1].casefold())
    return menu(choice, current.key, labelled=False) | {"otherNames": others}


@lru_cache(maxsize=128)
def _settings(
    shape: _Shape,
    current: Method,
    slot: str,
    replayed: bool = False,
    reads_out: bool = False,
    notation: Notation | None = None,
) -> tuple[Block, Block, bool]:
    """Return the main settings, the others, and whether any of those others has been changed."""
    entry = Entry.of(current)
    current = current.changed(multiclass="native") if replayed else current
    in_force = entry.in_force(current, shape.points) if entry.takes_texts or not shape.has_texts else []
    live = {setting.key: _named(setting, shape.names) for setting in in_force}
    fixed: list[Setting] = [hp.MULTICLASS, entry.threshold] if replayed else []
    if not reads_out or shape.has_texts:
        fixed += entry.only_read_out
    values = {key: setting.read(current.values) for key, setting in live.items()}

    def controls(settings: Iterable[Setting]) -> Block:
        # One that is not in force keeps its place, so that a slider beneath it is not rebuilt under the hand.
        shown = [None if setting in fixed else live.get(setting.key) for setting in settings]
        return settings_controls(shown, values, f"{slot}.{current.key}")

    symbols = notation_control(notation) if notation else None
    has_folded = symbols is not None or any(setting.key in live for setting in entry.folded)
    main = [setting for setting in entry.arguments if setting not in (*entry.advanced, *entry.folded)]
    more = [setting for setting in entry.settings if setting not in (*main, *entry.folded)]
    shown = [live[setting.key] for setting in more if setting.key in live and setting not in fixed]
    conventions = fold("Conventions", controls(entry.folded), symbols, remembered=True) if has_folded else None
    return (
        column(text(entry.summary, "hint"), controls(main)),
        column(controls(more), conventions, text(NO_BASIS, "hint") if shape.has_texts else None),
        any(values[setting.key] != setting.default for setting in shown),
    )


def _named(setting: Setting, names: tuple[str, ...]) -> Setting:
    if not isinstance(setting, Matrix):
        return setting
    return replace(setting, columns=tuple(with_own_names(setting.columns, names)))


def threshold_scales(fits: Mapping[str, Fit | NoFit]) -> dict[str, Spec]:
    """A picture's `scales`: by the name of each slot's slider for a score threshold, notches that span its scores."""
    return {
        f"{slot}.{fit.method.key}.threshold": _notches(_reach(fit.scores(fit.points.X)))
        for slot, fit in fits.items()
        if isinstance(fit, Fit) and len(fit.classes) == 2 and fit.method.entry.threshold is hp.SCORE_THRESHOLD
        if len(fit.points)
    }


def _reach(scores: NDArray[np.float64]) -> float:
    """A round number beyond the scores, though not beyond a few that dwarf the rest. It seldom changes in a drag."""
    sizes = np.abs(scores)
    needed = np.clip(min(sizes.max(), 5 * np.median(sizes)) or sizes.max() or 1.0, 1e-100, 1e100)
    power = 10.0 ** np.floor(np.log10(needed))
    return next(float(multiple * power) for multiple in (1, 2, 3, 4, 6, 8, 10, 20) if multiple * power > needed)


@lru_cache(maxsize=64)
def _notches(reach: float) -> Spec:
    notches = (
        f"{notch:.3g}" for notch in np.arange(-NOTCHES_EACH_SIDE, NOTCHES_EACH_SIDE + 1) / NOTCHES_EACH_SIDE * reach
    )
    return {"stops": [(float(notch), notch) for notch in notches]}


def _changed(scene: Scene, current: Method, path: list[str], value: Any) -> Method:
    match path:
        case []:
            other = current.switched(checks.name(value, "The classifier"))
            if scene.points.has_texts:
                # Its earlier settings may be for numbers, and texts have no weights or Gaussians to type.
                return other.changed(**ON_TEXTS)
            is_new = other.key != current.key and other.key not in current.earlier
            return Entry.of(other).entered(other, scene, current) if is_new else other
        case [current.key, setting]:
            return Entry.of(current).adjusted(current, scene, setting, value)
    return current  # from a control of the classifier before this one

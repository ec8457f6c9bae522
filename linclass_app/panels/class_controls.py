"""Naming the classes and axes, colouring the classes, and choosing which take part."""

from dataclasses import replace
from typing import Any

import numpy as np

from linclass_app import checks
from linclass_app.data.sources import PLAIN_AXES
from linclass_app.scene import classes, colours
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Name
from linclass_app.stage.blocks import Block, button, control, menu, row, text
from linclass_app.stage.markup import chip, count, plain

CLASS_NAME = Name("name", "A class's name", "", "")
AXIS_NAME = Name("name", "An axis's name", "", "")
COLOUR = Choice(
    "colour",
    "A class's colour",
    "A class that has this colour already gets the old one in exchange.",
    "blue",
    {name: name.capitalize() for name in colours.NAMES},
)
POSITIVE = "The class with target +1, whose probability and ROC curve are shown."
AGAINST_REST = "Merge all the other classes into one."


def class_controls(scene: Scene) -> list[Block]:
    sizes = np.bincount(scene.points.labels, minlength=len(scene.class_names)).tolist()
    axes = zip(PLAIN_AXES[: scene.points.width], scene.feature_names, strict=False)
    return [
        text("**Classes**"),
        *(_class_row(scene, label, size) for label, size in enumerate(sizes)),
        text("**Axes**"),
        *(
            row(text(letter), _field(f"data.axis.{axis}", f"Name of the axis {letter}", name), style="inline naming")
            for axis, (letter, name) in enumerate(axes)
        ),
    ]


def _field(key: str, label: str, name: str) -> Block:
    return control(Name(key, label, "Type another name.", name), name)


def _colour_menu(scene: Scene, label: int) -> Block:
    setting = replace(COLOUR, key=f"data.colour.{label}", label=f"Colour of class {label + 1}")
    return menu(setting, colours.NAMES[scene.colours[label]], labelled=False)


def _class_row(scene: Scene, label: int, size: int) -> Block:
    name, pair, many = plain(scene.class_names[label]), classes.pair_of(scene), len(scene.class_names) > 2
    is_positive = pair[1:] == (label,)
    positive = button("Positive", "data.positive", label, help=POSITIVE, chosen=is_positive) if label in pair else None
    return row(
        text(chip(label, named=False)),
        _field(f"data.class.{label}", f"Name of class {label + 1}", scene.class_names[label]),
        _colour_menu(scene, label),
        text(count(size, "point"), "muted"),
        positive or (None if pair or not many else button("Against the rest", "data.versus", label, help=AGAINST_REST)),
        button("Remove", "data.remove", label, help=f"Remove {name} and its points.") if many else None,
        style="inline naming wrapping",
    ) | {"tag": len(scene.class_names)}  # so that a second press of Remove finds no next class


def change_classes(scene: Scene, name: str, value: Any) -> Scene | None:
    def label(given: Any) -> int:
        return checks.whole(given, "The class", 0, len(scene.class_names) - 1)

    match name.split("."):
        case ["data", "class", place] if place.isdecimal():
            return classes.renamed(scene, label(int(place)), CLASS_NAME.check(value))
        case ["data", "colour", place] if place.isdecimal():
            return colours.with_colour(scene, label(int(place)), colours.NAMES.index(COLOUR.check(value)))
        case ["data", "axis", place] if place.isdecimal():
            names = list(scene.column_names)
            axis = checks.whole(int(place), "The feature", 0, len(scene.features) - 1)
            names[scene.features[axis]] = AXIS_NAME.check(value)
            return replace(scene, column_names=tuple(names))
        case ["data", "positive"]:
            return classes.with_positive(scene, label(value))
        case ["data", "versus"]:
            return classes.against_rest(scene, label(value))
        case ["data", "remove"]:
            return classes.without_class(scene, label(value))
    return None

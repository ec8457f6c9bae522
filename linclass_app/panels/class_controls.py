"""Naming the classes and features, colouring the classes, and choosing which take part."""

from dataclasses import replace
from typing import Any

import numpy as np

from linclass_app import checks
from linclass_app.data.sources import plain_names
from linclass_app.scene import classes, colours, columns
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Name
from linclass_app.stage.blocks import Block, button, control, menu, row, text
from linclass_app.stage.markup import chip, count, plain

CLASS_NAME = Name("name", "A class's name", "", "")
AXIS_NAME = Name("name", "An axis's name", "", "")
COLOUR = Choice(
    "colour",
    "A class's colour",
    "If another class has this colour, the two classes exchange colours.",
    "blue",
    {name: name.capitalize() for name in colours.NAMES},
)
POSITIVE = "The class with target +1, whose probability and ROC curve are shown."
NAMED = Choice("named_feature", "Feature to rename", "The feature whose name is in the box.", 0, {})
LOOKS = (NAMED,)
# With more features, one box serves them all.
MOST_BOXES = 16
AGAINST_REST = "Merge all the other classes into one."


def class_controls(scene: Scene) -> list[Block]:
    sizes = np.bincount(scene.points.labels, minlength=len(scene.class_names)).tolist()
    rows = [text("**Classes**"), *(_class_row(scene, label, size) for label, size in enumerate(sizes))]
    if scene.points.has_texts:
        return rows
    return [
        *rows,
        text("**Features**" if scene.points.has_many_features else "**Axes**"),
        *_feature_rows(scene),
    ]


def _feature_rows(scene: Scene) -> list[Block]:
    letters, names = plain_names(scene.points.width), scene.feature_names
    kind = "feature" if scene.points.has_many_features else "axis"

    def box(j: int) -> Block:
        return _field(f"data.axis.{j}", f"Name of the {kind} {letters[j]}", names[j]) | {"tag": j}

    if len(letters) <= MOST_BOXES:
        return [row(text(letter), box(j), style="inline naming") for j, letter in enumerate(letters)]
    choice = replace(NAMED, options=dict(enumerate(names)))
    chosen = choice.read(scene.knobs)
    return [row(menu(choice, chosen, labelled=False), box(chosen), style="inline naming wrapping")]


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


def _with_name(scene: Scene, column: int, name: str) -> Scene:
    names = list(scene.column_names)
    if len(names) > 2 and name in names and name != names[column]:
        raise checks.Refused(f"Another column is called “{name}” already.")
    names[column] = name
    return replace(scene, column_names=tuple(names))


def change_classes(scene: Scene, name: str, value: Any) -> Scene | None:
    def label(given: Any) -> int:
        return checks.whole(given, "The class", 0, len(scene.class_names) - 1)

    match name.split("."):
        case ["data", "class", place] if place.isdecimal():
            return classes.renamed(scene, label(int(place)), CLASS_NAME.check(value))
        case ["data", "colour", place] if place.isdecimal():
            return colours.with_colour(scene, label(int(place)), colours.NAMES.index(COLOUR.check(value)))
        case ["data", "axis", place] if place.isdecimal():
            feature = checks.whole(int(place), "The feature", 0, len(scene.features) - 1)
            return _with_name(scene, scene.features[feature], AXIS_NAME.check(value))
        case ["data", "add_column"]:
            return columns.add_column(scene)
        case ["data", "remove_column"]:
            return columns.remove_column(scene, checks.whole(value, "The column", 0, len(scene.column_names) - 1))
        case ["data", "positive"]:
            return classes.with_positive(scene, label(value))
        case ["data", "versus"]:
            return classes.against_rest(scene, label(value))
        case ["data", "remove"]:
            return classes.without_class(scene, label(value))
    return None

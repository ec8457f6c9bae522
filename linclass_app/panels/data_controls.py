"""Choosing a data set by its thumbnail, and adjusting it."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np

from linclass_app.data.sources import SOURCES, Recipe, recipe
from linclass_app.panels.class_controls import change_classes
from linclass_app.panels.feature_controls import FeatureList, change_features, feature_controls
from linclass_app.panels.queries import change_queries
from linclass_app.panels.text_controls import TextFacts, change_counting, text_controls
from linclass_app.scene.colours import with_colours_of
from linclass_app.scene.layout import (
    HELD_OUT_SHARE,
    frame_around,
    share_in_force,
    with_drawings_of,
    with_held_out_share,
    with_recipe,
)
from linclass_app.scene.model import Scene
from linclass_app.settings import Flag, Ticks
from linclass_app.stage import palette
from linclass_app.stage.blocks import (
    Block,
    column,
    dialog_button,
    edit_button,
    fold,
    heading,
    part,
    row,
    settings_controls,
    text,
)
from linclass_app.stage.page import first_of
from linclass_app.stage.parts import DATA_SETS, NEVER

THUMBNAIL_POINTS = 110
# The other data sets wait behind a fold.
FIRST_SOURCES = ("blobs", "moons", "iris", "digits", "messages")
EQUAL_AXES = Flag("equal_axes", "Equal scales", "One unit is as long on both axes, so that angles look correct.", True)
ONE_FEATURE = Flag(
    "one_feature", "One feature only", "Use the horizontal axis alone, and draw the fitted curve over it.", False
)
REPLACES = "A change here can replace the points. Points that you edited stay in My scenes."
MY_SCENES = "Every scene that you have worked on in this browser."
YOUR_OWN = "Upload or paste a table of points, or open a scene file."


def data_controls(scene: Scene, *, holds_out: bool = True) -> Block:
    share = share_in_force(scene) if holds_out else None
    offer, columns = FeatureList.of(scene), len(scene.column_names)
    return _data_controls(scene.recipe, share, scene.equal_axes, offer, columns, TextFacts.of(scene))


@lru_cache(maxsize=16)
def _data_controls(
    current: Recipe | None,
    held_out_share: float | None,
    equal_axes: bool,
    offer: FeatureList,
    columns: int,
    texts: TextFacts | None,
) -> Block:
    chosen = current.key if current else None
    first = [key for key in SOURCES if key in FIRST_SOURCES]
    others = [key for key in SOURCES if key not in FIRST_SOURCES]
    one_feature = len(offer.ticked) == 1
    # A real data set's settings choose its two columns. Once the scene has more, the ticks do that.
    settings = current.source.settings if current and (columns == 2 or not current.source.measurements) else ()
    # Those that choose the classes stay in view.
    classes = [each for each in settings if isinstance(each, Ticks)]
    shape = [None if one_feature and each.key == "y" else each for each in settings if each not in classes]
    layout = {HELD_OUT_SHARE.key: held_out_share, EQUAL_AXES.key: equal_axes, ONE_FEATURE.key: one_feature}
    arrangement = (
        None if held_out_share is None else HELD_OUT_SHARE,
        EQUAL_AXES if len(offer.ticked) == 2 else None,
        ONE_FEATURE if columns == 2 else None,
    )
    adjusting = fold(
        "Data settings",
        part(NEVER, text(REPLACES, "hint")),
        settings_controls(shape, current.values, f"data.{current.key}") if current else None,
        settings_controls(arrangement, layout, "data"),
        remembered=True,
    )
    more = fold("More data", _thumbnails(others, chosen), adjusting, remembered=True, in_use=chosen in others)
    return column(
        row(
            heading("Data"),
            dialog_button("My scenes", "scenes", icon="folder_open", help=MY_SCENES),
            dialog_button("Save", "save", icon="download", help="A scene file, a CSV file and a Python script."),
            dialog_button("Your own", "upload", icon="upload", help=YOUR_OWN),
            style="inline spread",
        ),
        _thumbnails(first, chosen),
        column(more, style="plain"),
        settings_controls(classes, current.values, f"data.{current.key}") if current and classes else None,
        text_controls(texts, current) if texts else feature_controls(offer),
    )


def _thumbnails(keys: list[str], chosen: str | None) -> Block:
    return part(DATA_SETS, row(*(_choice(key, key == chosen) for key in keys), style="inline thumbnails"))


def change_data(scene: Scene, name: str, value: Any) -> Scene | None:
    """Answer every control of the data, those of the worksheet too."""
    if changed := first_of(change_classes, change_counting, change_features, change_queries)(scene, name, value):
        return changed
    match name.split("."):
        case ["data", ONE_FEATURE.key] if not scene.points.has_many_features:
            return replace(scene, one_feature=ONE_FEATURE.check(value))
        case ["data", HELD_OUT_SHARE.key]:
            return with_held_out_share(scene, value)
        case ["data", EQUAL_AXES.key]:
            return replace(scene, equal_axes=EQUAL_AXES.check(value))
        case ["data", source, setting] if scene.recipe and scene.recipe.key == source:
            wanted = scene.recipe.changed(**{setting: value})
            if wanted == scene.recipe:
                return scene
            changed = with_drawings_of(with_recipe(scene, wanted), scene)
            return with_colours_of(replace(changed, one_feature=scene.one_feature), scene)
        case ["data", _, _] | ["data", ONE_FEATURE.key]:
            return scene  # from a control of the data set before this one
    return None


@cache
def _choice(key: str, chosen: bool) -> Block:
    source = SOURCES[key]
    load = {"kind": "load", "name": key}
    thumbnail = source.thumbnail or _thumbnail(key)
    return edit_button(source.name, load, help=source.help, svg=thumbnail, chosen=chosen) | {"reframes": True}


@cache
def _thumbnail(key: str) -> str:
    wanted = recipe(key)
    data = wanted.source.make(wanted.values)
    step = 1 + np.size(data.labels) // THUMBNAIL_POINTS
    X, labels = np.asarray(data.X)[::step], np.asarray(data.labels, int)[::step]
    left, right, bottom, top = frame_around(X, 0.06)
    pixels = (99 * (X - [left, top]) / [right - left, bottom - top]).astype(int)
    # A stroke of no length with round caps is a dot.
    paths = "".join(
        f"<path stroke='{colour}' d='{''.join(f'M{x} {y}h0' for x, y in pixels[labels == label])}'/>"
        for label, colour in enumerate(palette.LIGHT[: labels.max(initial=0) + 1])
    )
    pen = "stroke-width='7' stroke-linecap='round'"
    return f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 99 99' {pen}>{paths}</svg>"

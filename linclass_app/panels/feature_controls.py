"""Ticking the features that the classifier uses."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from linclass_app import checks
from linclass_app.scene import edits, features
from linclass_app.scene.model import Scene
from linclass_app.settings import Ticks
from linclass_app.stage.blocks import Block, button, column, control, fold, row, text
from linclass_app.stage.markup import plain

NAME = "data.features"
USE_ALL = "data.all_features"
# Followed by the id of a point and a column.
VALUE = "data.value"
HELP = "The columns that the classifier learns from."
MOST_NOTES_SHOWN = 8


@dataclass(frozen=True)
class FeatureList:
    """All of a scene that the controls depend on, so that a drag need not build them again."""

    names: tuple[str, ...]
    ticked: tuple[int, ...]
    notes: tuple[tuple[int, str], ...]

    @staticmethod
    def of(scene: Scene) -> "FeatureList":
        return FeatureList(
            features.offered_columns(scene), features.offered_ticked(scene), (*scene.column_notes.items(),)
        )

    @property
    def sensible(self) -> set[int]:
        """The columns against which nothing has been noted, and any others that the visitor has ticked."""
        return set(range(len(self.names))) - {column for column, _ in self.notes} | set(self.ticked)

    @property
    def setting(self) -> Ticks:
        return Ticks(NAME, "Features in use", HELP, (), {str(k): name for k, name in enumerate(self.names)})


@lru_cache(maxsize=16)
def feature_controls(offer: FeatureList) -> Block | None:
    """Two columns leave nothing to choose that the data's settings do not offer."""
    if len(offer.names) == 2 and not offer.notes:
        return None
    used, sensible = len(set(offer.ticked)), len(offer.sensible)
    label = f"Use all {sensible:,}" if sensible == len(offer.names) else f"Use {sensible:,}"
    use_all = button(label, USE_ALL, help="Tick every feature, except those that are unticked for a reason.")
    reasons = [text(f"**{plain(offer.names[k])}**: {plain(note)}", "hint") for k, note in offer.notes]
    if len(reasons) > MOST_NOTES_SHOWN:
        reasons[MOST_NOTES_SHOWN:] = [fold("More reasons", *reasons[MOST_NOTES_SHOWN:])]
    return column(
        row(
            text(f"{used:,} of {len(offer.names):,} features in use", "hint"),
            use_all if used < sensible else None,
            style="inline spread",
        ),
        fold("Features", control(offer.setting, [str(k) for k in offer.ticked]), *reasons, plot="board"),
        style="features",
    )


def change_features(scene: Scene, name: str, value: Any) -> Scene | None:
    if name.startswith(f"{VALUE}."):
        return _with_value(scene, name, value)
    if name not in (NAME, USE_ALL):
        return None
    offer = FeatureList.of(scene)
    wanted = offer.sensible if name == USE_ALL else {int(key) for key in offer.setting.check(value)}
    if wanted == set(offer.ticked):
        return scene
    return features.with_features(features.with_offered_columns(scene), list(wanted))


def _with_value(scene: Scene, name: str, value: Any) -> Scene:
    address = re.fullmatch(rf"{VALUE}\.(-?[0-9]+)\.([0-9]+)", name)
    if address is None or int(address[2]) >= len(scene.column_names):
        raise checks.Refused("The table has no such column.")
    return edits.set_values(scene, int(address[1]), [int(address[2])], checks.number(value, "The value"))

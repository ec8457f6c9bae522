"""The sentence that tells a new visitor what this is, and where to start."""

from typing import Literal

from linclass_app.opening import is_unchosen
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, column, link, part, text
from linclass_app.stage.parts import NEVER

WHAT_THIS_IS = "See how a computer learns from examples to sort things into classes."


def welcome(scene: Scene, place: Literal["above", "beside"]) -> Block | None:
    """It stays until the visitor chooses a classifier. A phone shows it above the board, and a wider screen beside."""
    if not is_unchosen(scene) or scene.points.has_many_features:
        return None
    words = column(text(WHAT_THIS_IS), link("start", text("Start here")), style=f"welcome {place} secondary")
    return part(NEVER, words) | {"private": True}

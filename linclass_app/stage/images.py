"""Blocks and marks that show images. static/js/images/ draws them."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass_app.data.images import ImageFormat
from linclass_app.stage.block_types import IMAGES, WEIGHT_STEPS
from linclass_app.stage.blocks import Block, Spec

# As in static/js/images/tile.js.
SHADES = 16


def tile(
    shares: ArrayLike,
    description: str,
    caption: str = "",
    *,
    colours: tuple[int | str, int | str] = ("ink", "muted"),
    sign: str = "",
    action: tuple[str, Any] | None = None,
    chosen: bool = False,
) -> Spec:
    """One image, with a share from −1 to 1 for each pixel, and its text alternative.

    `colours` are those of the palette for positive and for negative shares. A `sign` such as × stands before it.
    A click sends the (name, value) of `action`.
    """
    shades = np.round(np.clip(shares, -1, 1) * SHADES).astype(np.int8)
    return {
        "shades": b64encode(shades.tobytes()).decode(),
        "description": description,
        "caption": caption,
        "colours": colours,
        "sign": sign,
        "action": action,
        "chosen": chosen,
    }


def images(image: ImageFormat, tiles: Iterable[Spec], caption: str = "", style: str = "") -> Block:
    """Small tiles in as many lines as they need. With the style "large", they share one line."""
    shape = image.height, image.width
    return IMAGES.make({"shape": shape, "tiles": list(tiles), "caption": caption, "style": style})


def weight_steps(image: ImageFormat, features: Sequence[int]) -> Block:
    """The weights of the step that the player is on. Its model must be linear in these pixels."""
    return WEIGHT_STEPS.make({"shape": (image.height, image.width), "features": features})


def thumbnail(place: ArrayLike, row: NDArray[np.float64], image: ImageFormat, words: str) -> Spec:
    """A mark for an image that is no point of the scene. Beyond the window, it waits at the edge."""
    shown = asdict(image)
    return {"type": "thumbnail", "place": np.ravel(place), "row": row, "image": shown, "text": words, "above": True}


def region(image: ImageFormat, pixel: int) -> str:
    """In which ninth of the image a pixel lies, such as "at the top left"."""
    row, column = divmod(pixel, image.width)
    down = ("top", "middle", "bottom")[int(3 * (row + 0.5) / image.height)]
    across = (" left", "", " right")[int(3 * (column + 0.5) / image.width)]
    return f"at the {down}{across}"

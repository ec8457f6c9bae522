"""How each kind of data shows its rows and its weights, and how one's own example is made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.settings import Setting
from linclass_app.stage.blocks import Block
from linclass_app.stage.page import Act
from linclass_app.stage.shot import Shot

Blocks = list[Block | None]


@dataclass(frozen=True)
class OwnExample:
    """A further section, in which the visitor makes an input and sees its prediction."""

    label: str
    draw: Callable[[Shot, Fit], Blocks]


@dataclass(frozen=True)
class Display:
    suits: Callable[[Shot, Fit], bool]
    # Asked only of a model that has weights.
    weights: Callable[[Shot, Fit], Blocks]
    # Why the point in this row gets its class.
    why: Callable[[Shot, Fit, int], Blocks]
    # These rows, which are all predicted to be of this class, under this caption.
    rows: Callable[[Shot, Fit, NDArray[np.intp], int, str], Block]
    own_example: OwnExample | None = None
    knobs: Sequence[Setting] = ()  # its own, which are no step of undo
    act: Act | None = None  # answers its own controls

"""How each kind of data shows its rows and its weights, and how one's own example is made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.panels.why.scores import scores_of
from linclass_app.panels.why.weights import LABEL
from linclass_app.settings import Setting
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.page import Act
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.view import View

Blocks = list[Block | None]


@dataclass(frozen=True)
class OwnExample:
    """A further section, in which the visitor makes an input and sees its prediction."""

    label: str
    draw: Callable[[Shot, Fit], Blocks]
    # What it adds to the board while the section is open.
    marks: Callable[[Shot, View], list[Spec]] = lambda shot, view: []


@dataclass(frozen=True)
class Display:
    suits: Callable[[Shot, Fit], bool]
    # What the model has learned. It is asked only if `weights_label` gives a label.
    weights: Callable[[Shot, Fit], Blocks]
    # Why the point in this row gets its class.
    why: Callable[[Shot, Fit, int], Blocks]
    # These rows, which are all predicted to be of this class, under this caption.
    rows: Callable[[Shot, Fit, NDArray[np.intp], int, str], Block]
    own_example: OwnExample | None = None
    knobs: Sequence[Setting] = ()  # its own, which are no step of undo
    act: Act | None = None  # answers its own controls
    weights_label: Callable[[Fit], str] = lambda fit: LABEL if scores_of(fit) else ""
    # Beneath the confusion matrix, while none of its cells is chosen.
    overview: Callable[[Shot, Fit], Blocks] = lambda shot, fit: []

"""The scores of every class, at one place as bars or along a segment as lines."""

from collections.abc import Iterable, Sequence

import numpy as np

from linclass_app.scene.layout import frame_around
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.markup import distribution, fixed, probability
from linclass_app.stage.plots import plot
from linclass_core.arrays import Floats

SAMPLES = 201
MOST_LABELLED_BARS = 5


def score_profile(ends: Floats, classes: Sequence[int], title: str, quantity: str) -> Block:
    """Linear scores from one end of a segment to the other, shape (2, K). Each is thick where it is the largest."""
    along = np.linspace(0, 1, SAMPLES)
    scores = ends[0] + np.outer(along, ends[1] - ends[0])
    winner, drawn = scores.argmax(axis=1), []
    for k, label in enumerate(classes):
        places = np.column_stack([along, scores[:, k]])
        drawn += [marks.path(places[[0, -1]], colour=label, width=2), marks.markers(places[[0, -1]], [label] * 2)]
        if len(leading := places[winner == k]):
            drawn.append(marks.path(leading[[0, -1]], colour=label, width=6))
    frame = (-0.03, 1.03, *frame_around(ends.reshape(-1, 1).repeat(2, axis=1))[2:])
    words = f"{title}: {len(classes)} straight lines. The largest comes from {len(set(winner.tolist()))} of them."
    return plot("profile", frame, words, title=title, axes=("share of the way", quantity), marks=drawn)


def bar(position: float, height: float) -> Spec:
    left, right = position - 0.36, position + 0.36
    return marks.path([(left, 0), (left, height), (right, height), (right, 0)], closed=True)


def score_bars(
    name: str,
    title: str,
    scores: Floats,
    classes: Sequence[int],
    span: tuple[float, float],
    over: Iterable[Spec] = (),
    clearance: float = 12,
    are_shares: bool = False,
) -> Block:
    """A bar for each class at 0, 1, …, the largest one solid, with its value `clearance` pixels beyond its end."""
    low, high = span
    drawn = [marks.line((0, 0, 1), colour="muted")]
    written = distribution(scores.tolist(), probability) if are_shares else [fixed(value) for value in scores]
    if defined := bool(np.isfinite(scores).all()):
        for k, (label, value) in enumerate(zip(classes, scores, strict=True)):
            drawn.append(bar(k, value) | {"colour": label, "fill": 0.8 if value == scores.max() else 0.2})
            if len(classes) <= MOST_LABELLED_BARS:
                drawn.append(marks.label((k, value), written[k], offset=(0, -clearance if value >= 0 else clearance)))
    else:
        drawn.append(marks.label(((len(classes) - 1) / 2, 0), "undefined"))
    drawn.append(marks.markers([(k, low + 0.06 * (high - low)) for k in range(len(classes))], classes))
    words = f"{name}: {', '.join(written) if defined else 'undefined'}."
    return plot(name, (-0.6, len(classes) - 0.4, low, high), words, title=title, axes=None, marks=[*drawn, *over])

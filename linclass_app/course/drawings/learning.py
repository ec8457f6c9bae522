"""Pictures of how long a two-class perceptron takes."""

from collections.abc import Iterable, Sequence

import numpy as np

from linclass_app.course.drawings.gap import Effort
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.markup import count, figure
from linclass_app.stage.plots import plot
from linclass_core.arrays import Indices


def mistakes_plot(name: str, steps: Indices, mistakes: Indices, over: Iterable[Spec] = (), title: str = "") -> Block:
    """The training mistakes after each update."""
    last, most = max(5, int(steps[-1])), max(4, int(mistakes.max()))
    curve = marks.path(np.column_stack([steps, mistakes]), colour="series1", width=2 if len(steps) < 150 else 1)
    words = f"Mistakes over {count(int(steps[-1]), 'update')}: at best {mistakes.min()}, and {mistakes[-1]} at the end."
    frame = (-0.02 * last, 1.03 * last, -0.1 * most, 1.2 * most)
    return plot(name, frame, words, title=title, axes=("updates", "mistakes"), marks=[curve, *over])


def bound_plot(now: Effort | None, others: Sequence[Effort]) -> Block:
    """Updates against R/γ under the bound (R/γ)², on logarithmic axes that carry their own labels."""
    places = np.log10(np.maximum(np.reshape([*others, now] if now else others, (-1, 2)), 1))
    right = max(3.0, float(places[:, 0].max(initial=0)) + 0.3)
    left, bottom, top, stride = -0.2 * right, -0.34 * right, 2.15 * right, int(np.ceil(right / 4))
    across, up = np.arange(0, right, stride), np.arange(0, top - 0.3, 2 * stride)
    drawn = [
        marks.segments([(at, 0) for at in across], [(at, top) for at in across], colour="muted", opacity=0.25, width=1),
        marks.segments([(0, at) for at in up], [(right, at) for at in up], colour="muted", opacity=0.25, width=1),
        marks.path([(0, 0), (top / 2, top), (0, top)], colour="bad", fill=0.1, width=0),
        marks.path([(0, 0), (top / 2, top)], colour="bad", width=2.5),
        marks.dots(places[: len(others)], 4, colour="muted", opacity=0.6),
        marks.label((0.3 * right, 0.86 * top), "impossible:", offset=(0, 0), colour="bad"),
        marks.label((0.3 * right, 0.86 * top), "over (R/γ)²", offset=(0, 18), colour="bad"),
        *(marks.label((at, 0), _power(at), offset=(0, 13), colour="muted") for at in across),
        *(marks.label((0, at), _power(at), offset=(-20, 0), colour="muted") for at in up[1:]),
        marks.label((right / 2, bottom), "R/γ", offset=(0, -12)),
    ]
    words = "The bound, on logarithmic axes."
    if now:
        x, y = places[-1]
        words += f" It is {figure(now[0] ** 2)} for these points, which took {count(now[1], 'update')}."
        drawn += [
            marks.path([(x, y), (x, 2 * x)], colour="accent", dashed=True),
            marks.dots((x, 2 * x), 5, colour="bad"),
            marks.dots((x, y), 8, colour="accent"),
            marks.label((x, y), count(now[1], "update"), offset=(52, 6) if x < right / 2 else (0, 22), colour="accent"),
        ]
    return plot("bound", (left, right, bottom, top), words, title="Updates against R/γ", axes=None, marks=drawn)


def _power(exponent: float) -> str:
    raised = f"{exponent:.0f}".translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{10**exponent:.0f}" if exponent < 3 else f"10{raised}"

"""Three-dimensional charts, which the visitor can turn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.scene.model import Box
from linclass_app.stage.blocks import Block, Spec, chart

# The nearest that Plotly's 3-D markers come to the board's.
SYMBOLS = ("circle", "diamond", "square")


def raised_points(X: NDArray[np.float64], heights: NDArray[np.float64], labels: NDArray[Any]) -> list[Spec]:
    return [
        {
            "type": "scatter3d",
            "mode": "markers",
            **dict(zip("xyz", np.column_stack([X, heights])[labels == label].T, strict=True)),
            "marker": {"color": f"@{label}", "symbol": SYMBOLS[label % len(SYMBOLS)]},
        }
        for label in np.unique(labels)
    ]


def wire(X: NDArray[np.float64], heights: NDArray[np.float64]) -> Spec:
    x, y = X.T
    return {"type": "scatter3d", "mode": "lines", "x": x, "y": y, "z": heights, "line": {"color": "@ink"}}


def sheet(nodes: NDArray[np.float64], heights: NDArray[np.float64], colours: Sequence[str], opacity: float) -> Spec:
    """A surface over the nodes of a grid, shape (rows, columns, 2), that runs through `colours` as it rises."""
    return {
        "type": "surface",
        "x": nodes[..., 0].astype(np.float32),
        "y": nodes[..., 1].astype(np.float32),
        "z": heights.astype(np.float32),
        "colorscale": list(zip(np.linspace(0, 1, len(colours)).tolist(), colours, strict=True)),
        "opacity": opacity,
    }


def solid(
    name: str,
    traces: list[Spec] | None,
    description: str,
    floor: Box,
    heights: tuple[float, float],
    height_name: str,
    eye: tuple[float, float, float],
) -> Block:
    """Traces over the board's plane, seen from `eye`. `traces=None` leaves the chart as it is."""
    ranges = zip("xyz", (floor[:2], floor[2:], heights), ("x₁", "x₂", height_name), strict=True)
    axes = {f"{axis}axis": {"range": span, "title": {"text": title}, "nticks": 4} for axis, span, title in ranges}
    camera = {"eye": dict(zip("xyz", eye, strict=True)), "center": {"x": 0, "y": 0, "z": -0.08}}
    space = {**axes, "camera": camera, "aspectratio": {"x": 1.05, "y": 1.05, "z": 0.95}, "hovermode": False}
    return chart(name, traces, description, grow=1.15, scene=space, showlegend=False, margin=dict.fromkeys("lrtb", 0))

"""An experiment's charts: histograms of its runs, and curves of their errors."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass_app.experiments.series import Series
from linclass_app.methods.entry import Entry
from linclass_app.panels.experiments.spread import BAYES
from linclass_app.stage.blocks import Block, Spec, chart
from linclass_app.stage.markup import figure, percent

BINS = 30
# A heavy tail would leave all the other runs in one bar.
SHARE_BEFORE_THE_TAIL = 0.98
BAND = (25, 75)
BAYES_COLOUR = f"@series{BAYES}"


class Axis(NamedTuple):
    """What a curve runs through. Its values stand evenly, as on their slider."""

    title: str
    values: Sequence[float]
    chosen: Any  # the value whose boundaries are on the board
    click: str


def error_histogram(series: Series, figure_name: str) -> Block:
    floor = series.world.floor
    title, errors = f"{figure_name.replace('_', ' ')} (%)", 100 * series.values(figure_name)
    return _histogram("errors", title, errors, floor and 100 * floor, least_width=0.05)


def steps_histogram(series: Series) -> Block | None:
    """None unless the runs differ in their steps."""
    steps = series.values("steps")
    title = f"{Entry.of(series.case.method).step_name}s"
    return _histogram("steps", title, steps, None, least_width=1) if len(steps) and np.ptp(steps) else None


def _histogram(name: str, title: str, values: NDArray[np.float64], floor: float | None, least_width: float) -> Block:
    if not len(values):
        return chart(name, [], f"No run has a {title}.", xaxis={"title": {"text": title}})
    low, high = values.min(), np.quantile(values, SHARE_BEFORE_THE_TAIL)
    width = _round_up(max((high - low) / BINS, least_width))
    # Whole numbers in bars of 1 stand over their own tick, and no bar reaches across the floor.
    is_counted = width == least_width == 1
    origin = -0.5 if is_counted else floor or 0.0
    bars = np.floor((values - origin) / width + 1e-9).astype(int)
    first, last = int(bars.min()), int(np.floor((high - origin) / width + 1e-9))
    trace = {
        "type": "bar",
        "x": (origin + (np.arange(first, last + 1) + 0.5) * width).round(6),
        "y": np.bincount(np.minimum(bars, last) - first, minlength=last + 1 - first),
        "width": 0.92 * width,
        "marker": {"color": "@accent", "opacity": 0.55},
        "hovertemplate": "%{y} runs<extra></extra>",
    }
    tail = f"; the last bar reaches to {figure(values.max())}" if bars.max() > last else ""
    return chart(
        name,
        [trace],
        f"A histogram of the runs' {title}, from {figure(low)} to {figure(values.max())}.",
        margin={"t": 22},
        xaxis={"title": {"text": title + tail}, **({"dtick": 1} if is_counted and last - first < 8 else {})},
        yaxis={"title": {"text": "runs"}},
        shapes=[] if floor is None else [_upright(floor, "Bayes", color=BAYES_COLOUR, width=2, dash="dash")],
    )


def _round_up(width: float) -> float:
    power = 10.0 ** np.floor(np.log10(width))
    return next(float(multiple * power) for multiple in (1, 2, 5, 10) if multiple * power >= width * (1 - 1e-9))


def _upright(x: float, words: str, opacity: float = 1, **line: Any) -> Spec:
    label = {"text": words, "textposition": "end", "textangle": 0, "xanchor": "left", "yanchor": "bottom"}
    ends = {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper"}
    return {"type": "line", **ends, "opacity": opacity, "line": line, "label": label}


def error_curves(
    curves: Mapping[str, Sequence[Series]], axis: Axis, floor: float | None, *, split: bool = False
) -> Block:
    """For each named curve the mean test error, and dotted the training error, in bands that hold half the runs."""
    traces = []
    for index, (name, curve) in enumerate(curves.items()):
        colour, is_alone = f"@series{index}", len(curves) == 1
        traces += _banded(curve, "test_error", "test" if is_alone else name, axis, colour, "solid")
        traces += _banded(curve, "training_error", "training" if is_alone else "", axis, colour, "dot")
        splits = [series.split for series in curve] if split else []
        if any(splits):
            bias = [np.nan if each is None else each.bias + (each.noise if floor is None else 0) for each in splits]
            variance = [np.nan if each is None else each.variance for each in splits]
            traces += [_line(bias_name(floor), axis, bias, "@series1"), _line("variance", axis, variance, "@series2")]
    if floor is not None:
        flat = _line(f"Bayes {percent(floor, 1)}", axis, [floor] * len(axis.values), BAYES_COLOUR, "dash")
        traces.append(flat | {"mode": "lines"})
    description = f"Error against {axis.title}, for {'; '.join(curves)}."
    return along("curves", traces, description, axis, {"title": {"text": "error (%)"}, "rangemode": "tozero"})


def along(name: str, traces: list[Spec], description: str, axis: Axis, vertical: Spec) -> Block:
    """Traces whose x is a position among the values of the axis. The chosen value is marked."""
    places = range(len(axis.values))
    is_between = isinstance(axis.chosen, int | float) and axis.values[0] <= axis.chosen <= axis.values[-1]
    return chart(
        name,
        traces,
        description,
        click=axis.click,
        hovermode="x",
        hoverdistance=-1,
        legend={"itemclick": False, "itemdoubleclick": False},
        xaxis={
            "title": {"text": axis.title},
            "tickvals": list(places),
            "ticktext": [figure(value) for value in axis.values],
            "range": [-0.3, len(places) - 0.7],
            "zeroline": False,
        },
        yaxis=vertical,
        shapes=[_upright(float(np.interp(axis.chosen, axis.values, places)), "", 0.2, color="@accent", width=12)]
        if is_between
        else [],
    )


def bias_name(floor: float | None) -> str:
    """Without the truth, the two cannot be told apart."""
    return "bias and noise" if floor is None else "bias"


def _line(name: str, axis: Axis, shares: ArrayLike, colour: str, dash: str = "solid") -> Spec:
    return {
        "name": name,
        "showlegend": bool(name),
        "x": list(range(len(axis.values))),
        "y": (100 * np.asarray(shares, float)).round(2),
        "customdata": list(axis.values),
        "text": [
            f"{percent(share, 1)}{' training' * (not name)} at {figure(value)}"
            for share, value in zip(np.asarray(shares, float).round(9), axis.values, strict=True)
        ],
        "mode": "lines+markers" if dash == "solid" else "lines",
        "marker": {"size": 6},
        "line": {"color": colour, "dash": dash},
        "hovertemplate": "%{text}<extra></extra>",
    }


def _banded(curve: Sequence[Series], figure_name: str, name: str, axis: Axis, colour: str, dash: str) -> list[Spec]:
    groups = [series.values(figure_name) for series in curve]
    if not (places := [place for place, each in enumerate(groups) if len(each)]):
        return []
    lower, upper = (100 * np.array([np.percentile(groups[place], BAND) for place in places])).round(2).T
    band = {
        "x": [*places, *places[::-1]],
        "y": np.r_[lower, upper[::-1]],
        "mode": "none",
        "fill": "toself",
        "fillcolor": colour,
        "opacity": 0.2 if dash == "solid" else 0.1,
        "hoverinfo": "skip",
        "showlegend": False,
    }
    return [band, _line(name, axis, [each.mean() if len(each) else np.nan for each in groups], colour, dash)]

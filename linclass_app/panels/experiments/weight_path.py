"""A linear model's weights against one of its settings, such as the penalty."""

import time
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linclass_app.experiments import sweeps
from linclass_app.experiments.world import World
from linclass_app.fitting import Fit, fit_points
from linclass_app.limits import FIT_SECONDS
from linclass_app.panels.experiments import charts
from linclass_app.panels.why.scores import Score, input_name, is_standardised, scores_of
from linclass_app.panels.why.weights import SCORE, effects, zero_weights
from linclass_app.settings import Quantity
from linclass_app.stage.blocks import Block, Spec, menu, text
from linclass_app.stage.markup import figure, unmarked
from linclass_app.stage.shot import Shot
from linclass_core.budget import within

NAMED, MOST_DRAWN = 6, 60
NO_WEIGHTS = "These settings give no weights to draw."


def has_path(shot: Shot, setting: Quantity) -> bool:
    """The inputs must be the same at every value, which they are not along a setting of the basis."""
    fit = shot.fit()
    return setting.key in {each.key for each in shot.scene.method.entry.arguments} and (
        isinstance(fit, Fit) and bool(scores_of(fit))
    )


def weight_path(shot: Shot, world: World, setting: Quantity, axis: charts.Axis) -> list[Block | None]:
    scene, fit = shot.scene, shot.fit()
    assert isinstance(fit, Fit)
    choice = replace(SCORE, options={k: score.name(scene) for k, score in enumerate(scores_of(fit))})
    found = _scores_along(shot, world, setting, axis.values)
    fitted = {place: scores[shot.knob(choice)] for place, scores in enumerate(found) if scores}
    if not fitted:
        return [text(NO_WEIGHTS, "warning")]
    weights = np.array([score.weights[1:] for score in fitted.values()])
    # Those that still count where the others have shrunk come first.
    sizes = np.abs([effects(fit, score) for score in fitted.values()])
    order = np.argsort(-(sizes / np.maximum(sizes.max(axis=1, keepdims=True), 1e-300)).sum(axis=0))[:MOST_DRAWN]
    traces = [
        _trace(unmarked(input_name(scene, fit, j)), rank, list(fitted), weights[:, j].tolist(), axis)
        for rank, j in enumerate(order.tolist())
    ]
    words = "Each line is one weight, fitted to all the training points."
    if len(order) > NAMED:
        words += f" The {NAMED} strongest are named."
    if len(order) < weights.shape[1]:
        words += f" {len(order)} of the {weights.shape[1]:,} are drawn."
    if not is_standardised(fit):
        words += " Their sizes depend on the features' units."
    zeros = zero_weights(scores_of(fit)[shot.knob(choice)])
    return [
        menu(choice, shot.knob(choice)) if len(choice.options) > 1 else None,
        charts.along(
            "weights", traces[::-1], f"The weights against {axis.title}.", axis, {"title": {"text": "weight"}}
        ),
        text(f"**At the chosen value.** {zeros}") if zeros else None,
        text(words, "hint"),
    ]


def _scores_along(shot: Shot, world: World, setting: Quantity, values: Sequence[float]) -> list[list[Score]]:
    """As many as there has been time for. A value that gives no finished fit has none."""
    scene = shot.scene
    methods = tuple(sweeps.with_value(scene.method, setting, value) for value in values)
    found: list[list[Score]] = shot.ongoing("weight path", (world, scene.points.held_out.tobytes(), methods), list)
    began = time.thread_time()
    while len(found) < len(methods) and (not found or time.thread_time() - began < shot.time_slice):
        with within(FIT_SECONDS):
            fit = fit_points(scene.points, methods[len(found)])
        found.append(scores_of(fit) if isinstance(fit, Fit) and not fit.cut_short else [])
    shot.unfinished |= len(found) < len(methods)
    return found


def _trace(name: str, rank: int, places: list[int], weights: list[float], axis: charts.Axis) -> Spec:
    is_named = rank < NAMED
    # Plotly reads tags in any text.
    name = name.replace("&", "&amp;").replace("<", "&lt;")
    return {
        "name": name,
        "showlegend": is_named,
        "legendrank": rank,
        "x": places,
        "y": weights,
        "customdata": [axis.values[place] for place in places],
        "text": [f"{name}: {figure(weight)}" for weight in weights],
        "mode": "lines+markers" if is_named else "lines",
        "line": {"color": f"@series{rank}" if is_named else "@muted", "width": 2 if is_named else 0.7},
        **({"hovertemplate": "%{text}<extra></extra>"} if is_named else {"hoverinfo": "skip"}),
    }

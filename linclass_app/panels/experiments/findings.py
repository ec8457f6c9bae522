"""An experiment in figures and words: how it was done, and what it found."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from linclass_app.experiments.experiment import Experiment
from linclass_app.experiments.series import Series
from linclass_app.experiments.world import BOOTSTRAP, FRESH, NEW_TRUTH, ORDER, TEST_POINTS, World
from linclass_app.methods.entry import Entry
from linclass_app.panels.experiments.charts import bias_name
from linclass_app.stage.blocks import Block, table, text
from linclass_app.stage.markup import count, figure, percent, plain

SAMPLES = {
    FRESH: "Each run draws a new sample of {}",
    NEW_TRUTH: "Each run draws a new line and {}",
    BOOTSTRAP: "Each run draws {} from the training points, with replacement",
    ORDER: "Each run visits the same {} in another order",
}
BANDS = "The dotted line is the training error, and a band covers the middle half of the runs."


def how_it_runs(world: World, size: int | None) -> str:
    """Without a `size`, it varies."""
    sample = SAMPLES[world.varies].format("N points" if size is None else count(size, "point"))
    if world.generator is None and world.scene.recipe and world.scene.recipe.source.generator:
        sample = f"These points have been edited, so there are no fresh ones. {sample}"
    if world.scene.points.has_texts:
        sample = f"A run's vocabulary comes from its own training texts. {sample}"
    if world.generator:
        return f"{sample}. Its test error is its chance of a mistake at {TEST_POINTS:,} fresh points."
    if world.is_out_of_bag:
        return f"{sample}, and is tested on the points that were not drawn."
    if len(world.places):
        return f"{sample}, and is tested on the test set of {count(len(world.places), 'point')}."
    return f"{sample}. There is no test set, and so no test error."


def cautions(every: Sequence[Series]) -> Block | None:
    refused = sum(len(series.runs) - series.fitted for series in every)
    unsettled, redrawn = (int(sum(series.column(flag).sum() for series in every)) for flag in ("unsettled", "redrawn"))
    reason = plain(next((series.refusal for series in every if series.refusal), ""))
    names = dict.fromkeys(series.case.method.name for series in every if series.column("unsettled").any())
    said = {
        f"{count(refused, 'run')} had no fit. {reason}": refused,
        f"{count(unsettled, 'fit')} of {' and '.join(names)} stopped without converging.": unsettled,
        f"{count(redrawn, 'run')} had only one class, and drew another sample.": redrawn,
    }
    words = " ".join(sentence for sentence, number in said.items() if number)
    return text(words, "warning" if refused else "hint") if words else None


def summary(named: Mapping[str, Series], shown: Series, error: str) -> Block:
    """Mean, median and standard error, of each one's `error`, and of any steps of the one that is `shown`."""
    what, is_alone = error.replace("_", " ").capitalize(), len(named) == 1
    rows = [
        [what if is_alone else name, *(percent(each, 2) for each in _centre(series.values(error)))]
        for name, series in named.items()
    ]
    if len(steps := shown.values("steps")):
        title = f"{Entry.of(shown.case.method).step_name.capitalize()}s{'' if is_alone else ' of the one on the board'}"
        rows.append([title, *map(figure, _centre(steps), (3, 3, 2))])
    return table(["" if is_alone else what, "Mean", "Median", "Standard error"], rows)


def _centre(values: NDArray[np.float64]) -> list[float]:
    if not len(values):
        return [np.nan] * 3
    # Equal values have a deviation of rounding alone.
    error = np.nan if len(values) < 2 else values.std(ddof=1) / np.sqrt(len(values)) if np.ptp(values) else 0.0
    return [float(values.mean()), float(np.median(values)), float(error)]


def mean_errors(curve: Sequence[Series]) -> NDArray[np.float64]:
    """The mean test error of each series, or NaN."""
    return np.array([errors.mean() if len(errors := series.values("test_error")) else np.nan for series in curve])


def lowest(curve: Experiment, values: Sequence[float], name: str) -> str:
    """Nothing is claimed while the runs go on."""
    if curve.is_running or np.isnan(errors := mean_errors(curve.series)).any():
        return ""
    if np.ptp(errors) < 0.0005:
        return "The test error is the same at every value."
    best = int(errors.argmin())
    near = np.count_nonzero(errors - errors[best] <= _centre(curve.series[best].values("test_error"))[2]) - 1
    others = f", and within a standard error of that at {count(int(near), 'other value')}" if near > 0 else ""
    return f"Of the values tried, the test error is lowest at **{name} = {figure(values[best])}**{others}."


def levelling(curves: Mapping[str, Sequence[Series]], sizes: Sequence[int]) -> Block:
    """Each curve's last error, and from where it stays near that, if it does so over a doubling of N."""
    rows = []
    for name, curve in curves.items():
        errors = mean_errors(curve)
        first = sizes[int(np.flatnonzero(~(np.abs(errors[:-1] - errors[-1]) <= 0.01)).max(initial=-1)) + 1]
        level = "–" if np.isnan(errors[-1]) else f"N = {first:,}" if 2 * first <= sizes[-1] else "not level yet"
        rows.append([name, percent(errors[-1], 1), level])
    return table(["Test error", f"At N = {sizes[-1]:,}", "Within ±1% from"], rows)


def split_figures(series: Series) -> dict[str, str]:
    """The test error and its parts, rounded so that they add up as printed."""
    if (split := series.split) is None:
        return {}
    floor = series.world.floor
    parts = {"noise": split.noise, "bias": split.bias, "variance": split.variance}
    if floor is None:
        parts = {bias_name(floor): split.noise + split.bias, "variance": split.variance}
    exact = np.round(list(parts.values()), 9)
    # Each part is the step between two rounded totals. More decimals are taken until none that is there reads 0.
    for decimals in range(1, 8):
        totals = np.cumsum([0, *exact]).round(decimals + 2)
        if np.array_equal(np.diff(totals) == 0, exact == 0):
            break
    shown = zip(["test error", *parts], [totals[-1], *np.diff(totals)], strict=True)
    return {name: percent(share, decimals) for name, share in shown}


def split_defined(world: World) -> str:
    variance = (
        "**[[?Variance|variance of a model]]** is how much more error a single fit has than the vote. "
        "It can be negative."
    )
    if world.floor is None:
        return f"**Bias and noise** is the error of all the fits' majority vote. {variance}"
    noise = "**Noise** is the [[?Bayes error]], the lowest possible."
    return f"{noise} **[[?Bias|bias of a model]]** is how much more error the majority vote of the fits has. {variance}"

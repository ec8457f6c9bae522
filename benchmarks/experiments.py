"""Experiments: repeating against a loop over scikit-learn, the wait for first results, and others' wait meanwhile."""

import asyncio
import warnings
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from itertools import count
from statistics import median
from typing import Any

import numpy as np
from playwright.sync_api import Page, sync_playwright
from sklearn import linear_model
from threadpoolctl import threadpool_limits

import linclass_core as core
from benchmarks.core import median_times
from benchmarks.crowd import Trial, crowd
from benchmarks.interaction import baseline_click
from benchmarks.load import SECONDS, VISITORS
from benchmarks.rows import Row
from benchmarks.sizes import sized
from benchmarks.visiting import visiting
from benchmarks.visitors import BoardVisitor
from linclass_app.data.sources import recipe
from linclass_app.experiments import plan
from linclass_app.experiments.world import FRESH, NEW_TRUTH, World
from linclass_app.opening import new_scene
from linclass_app.sharing.document import to_document
from linclass_core.repeats import Sample, fit_each
from tests.support import chromium
from tests.support.server import Server

SPEED_UP = 5
LEAST_AGREEMENT = 0.999
EXPERIMENTS, HELD_P95_MS = sized(10, tiny=1), 100


def repeating_rows() -> Iterator[Row]:
    """Both sides fit the same samples, and label the same 2,000 test points with every fit."""
    lines, blobs = World(new_scene(recipe("line")), NEW_TRUTH), World(new_scene(recipe("blobs")), FRESH)
    samples = [lines.draw(run, 100).sample for run in range(sized(1000, tiny=5))]
    # scikit-learn cannot tell that it has converged, so it is told how many epochs each sample needs.
    epochs = [getattr(fit, "n_epochs_", 1) for fit in fit_each(core.Perceptron(), samples)]
    theirs = [linear_model.Perceptron(max_iter=each, tol=None, shuffle=False) for each in epochs]
    yield _race("1,000 perceptrons in a fixed order, N = 100", core.Perceptron(), theirs, samples, lines)
    # scikit-learn has no such order, so its side is the same as before and the fits differ.
    at_random = core.Perceptron(shuffle="random_mistake")
    yield _race("The same with random mistakes", at_random, theirs, samples, lines, are_alike=False)
    samples = [blobs.draw(run, 200).sample for run in range(sized(200, tiny=5))]
    theirs = [linear_model.LogisticRegression()] * len(samples)
    yield _race("200 logistic fits, N = 200", core.LogisticRegression(), theirs, samples, blobs)


def _race(
    name: str, model: Any, others: Sequence[Any], samples: Sequence[Sample], world: World, *, are_alike: bool = True
) -> Row:
    def ours() -> list[Any]:
        fits: list[Any] = fit_each(model, samples)
        return [fit.predict(world.places) for fit in fits]

    def theirs() -> list[Any]:
        return [other.fit(X, y).predict(world.places) for other, (X, y, _) in zip(others, samples, strict=True)]

    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        agreement = float(np.mean(np.equal(ours(), theirs())))
        our_time, their_time = median_times(ours, theirs)
    ratio = float(their_time / our_time)
    met = ratio >= SPEED_UP and (agreement >= LEAST_AGREEMENT or not are_alike)
    return Row(
        name,
        f"{our_time:.0f} ms: {ratio:.1f}×, {agreement:.2%} the same",
        f"{their_time:.0f} ms",
        f"≥ {SPEED_UP}×",
        met,
    )


def first_result_rows() -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        baseline = baseline_click(browser)
        with Server() as server, visiting(browser, f"{server.url}/experiments") as page:
            for question, label in plan.QUESTION.options.items():
                page.get_by_role("button", name=label).click()
                page.get_by_role("button", name="Example").click()
                took = median(_waits_for_a_chart(page))
                figure = f"Edit → first chart, example “{question}”"
                yield Row(figure, f"{took:.0f} ms", f"{baseline:.0f} ms a click", "no longer", took <= baseline)


def _waits_for_a_chart(page: Page) -> Iterator[float]:
    """From a change of the number of runs, which starts an ended experiment afresh, to a chart of its first runs."""
    for runs in sized(["500", "1,000"] * 3, tiny=["500"]):
        page.get_by_label("Runs", exact=True).select_option("20")
        page.wait_for_timeout(2500)
        page.evaluate("timeNextChart()")
        page.get_by_label("Runs", exact=True).select_option(runs)
        yield page.evaluate("chartTime")


async def _experiment_for_ever(visitor: BoardVisitor) -> None:
    for turn in count():
        await visitor.ask({"kind": "act", "name": plan.RUNS.key, "value": (500, 1000)[turn % 2]})
        await visitor.finished_picture()


async def beside_experiments(url: str) -> Trial:
    """The three examples, in turn, each started again as soon as it ends."""
    questions = list(plan.QUESTION.options)
    scenes = (
        replace(new_scene(recipe("blobs")), knobs={plan.QUESTION.key: questions[n % 3]}) for n in range(EXPERIMENTS)
    )
    async with crowd(BoardVisitor, url) as hall, AsyncExitStack() as stack:
        await hall.grow(VISITORS)
        documents = (to_document(plan.with_example(scene)) for scene in scenes)
        busy = [
            await stack.enter_async_context(BoardVisitor(url, "experiments", n, each))
            for n, each in enumerate(documents)
        ]
        tasks = [asyncio.create_task(_experiment_for_ever(visitor)) for visitor in busy]
        trial = await hall.edit(VISITORS, SECONDS)
        for task in tasks:
            if not task.cancel():
                task.result()
        return trial


def report() -> Iterator[Row]:
    yield from repeating_rows()
    yield from list(first_result_rows())
    with Server() as server:
        trial = asyncio.run(beside_experiments(server.url))
    result = f"{trial.p95_ms:.0f} ms, {trial.applied:,} of {trial.due:,} applied"
    met = trial.p95_ms < HELD_P95_MS and trial.applied == trial.due
    yield Row(f"{VISITORS} visitors beside {EXPERIMENTS} experiments: p95", result, "", f"< {HELD_P95_MS} ms", met)

"""Nearest neighbours on noisy data: the choice of k, and features that are only noise."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from linclass_app.course.drawings import graphs
from linclass_app.course.kit import task
from linclass_app.course.lesson import Goal, Guess, Slide, Step, result
from linclass_app.data.sources import recipe
from linclass_app.fitting import NoFit
from linclass_app.opening import new_scene
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Ladder
from linclass_app.stage import marks
from linclass_app.stage.blocks import control, formula, stats, text
from linclass_app.stage.markup import count, fixed, percent
from linclass_app.stage.plots import board, plot
from linclass_app.stage.shot import Shot
from linclass_core.neighbors import errors_by_k
from linclass_core.theory.dimensions import distances_with_noise
from pages.steps.voting import KNN, PROBE, UNIT_BALLS, fit_neighbours, poll

ODD_KS = tuple(range(1, 76, 2))

WIDE_K = Ladder("k", "Neighbours k", "How many points vote.", 1, ODD_KS)
DIMENSIONS = Ladder(
    "dimensions",
    "Dimensions",
    "How many features there are: the board's two, and the rest noise.",
    100,
    (2, 3, 4, 6, 10, 20, 50, 100, 300, 1000),
)
LOW_ERROR = 0.08
VOTERS = 5


def noisy_moons() -> Scene:
    scene = new_scene(recipe("moons", {"size": 120, "noise": 0.7, "seed": 15}), KNN.changed(k=1))
    return replace(scene, frame=(-5, 5, -4, 4))


def moons_and_probe() -> Scene:
    return with_knobs(replace(noisy_moons(), method=KNN), probe=(-3.0, 2.0))


def with_k(shot: Shot) -> Method:
    return KNN.changed(k=shot.knob(WIDE_K))


def choosing_k(shot: Shot) -> Slide | NoFit:
    k = shot.knob(WIDE_K)
    if isinstance(fit := fit_neighbours(shot, k), NoFit):
        return fit
    ks = sorted({*ODD_KS, k})
    drawn, top = [marks.line([-k, 1, 0], colour="muted", dashed=True)], 25.0
    figures, lowest, is_low, is_one_best = None, None, False, False
    errors = shot.when_at_rest(tuple(ks), lambda: errors_by_k(*fit.points.training, ks), "Cross-validating")
    if errors is not None:
        training, left_out = errors
        best, here, top = int(left_out.argmin()), ks.index(k), max(top, 115 * left_out.max())
        for values, colour in ((training, "ink"), (left_out, "accent")):
            drawn += [graphs.curve(ks, 100 * values, colour), marks.dots((k, 100 * values[here]), 7, colour=colour)]
        drawn += graphs.legend((24, top), {"left out": "accent", "training": "ink"})
        drawn.append(marks.dots((ks[best], 100 * left_out[best]), 11, hollow=True, colour="accent"))
        figures = stats({"Training error": percent(training[here], 1), "Left-out error": percent(left_out[here], 1)})
        lowest = text(f"The left-out error is least, {percent(left_out[best], 1)}, at **k = {ks[best]}**.")
        is_low, is_one_best = bool(left_out[here] < LOW_ERROR), best == 0
    description = "Training error and leave-one-out error against k."
    graph = plot("errors", (-3, 77, -1, top), description, axes=("k", "error, %"), marks=drawn)
    return Slide(
        graphs.pair(board(shot, fit, shaded=False), result(graph) | {"grow": 0.75}),
        [
            text("To test a $k$, leave each point out in turn, and let the others predict its class."),
            task(f"**Change k** until this left-out [[?error]] is below {percent(LOW_ERROR)}."),
            control(WIDE_K, k),
            figures,
            result(
                text("This is **[[?cross-validation]]**. In the training error, each point also votes for itself."),
                lowest,
            ),
        ],
        is_met=is_low,
        guess_applies=not is_one_best,
    )


def typical_draw(draws: NDArray[np.float64], true: NDArray[np.intp]) -> tuple[NDArray[np.float64], float]:
    """The distances of a middling draw of noise, and how many of the `true` neighbours the draws find on average.

    A single draw can be lucky, and find more of them in 100 dimensions than in 3.
    """
    ordered = np.sort(draws, axis=1)
    kept = (draws[:, true] <= ordered[:, [len(true) - 1]]).sum(axis=1)
    contrast = ordered[:, 0] / np.maximum(ordered[:, -1], 1e-300)
    best = np.lexsort([np.abs(contrast - np.median(contrast)), np.abs(kept - kept.mean())])[0]
    return draws[best], float(kept.mean())


def many_dimensions(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_neighbours(shot, VOTERS), NoFit):
        return fit
    (X, labels), probe, size = fit.points.training, np.array(shot.knob(PROBE)), shot.knob(DIMENSIONS)
    k, true = fit.estimator.k_, fit.estimator.kneighbors([probe])[1][0]
    distances, mean_kept = typical_draw(distances_with_noise(X, probe, size), true)
    voters = distances.argsort(kind="stable")[:k] if size > 2 else true
    kept = np.isin(voters, true).sum()
    relative = distances / distances.max() if distances.max() else np.ones(len(X))
    counts, edges = np.histogram(relative, 25, (0, 1))
    top, nearest = 1.25 * counts.max(), relative.min()
    drawn = [
        marks.hill(edges.repeat(2)[1:-1], counts.repeat(2), "accent"),
        marks.line([-nearest, 1, 0], dashed=True, width=2),
        marks.label((nearest, 0.93 * top), "nearest", offset=(-32 if nearest > 0.4 else 32, 0)),
    ]
    description = f"A histogram of distances from the probe. The nearest is {percent(nearest)} of the farthest."
    graph = plot(
        "distances", (0, 1.03, 0, top), description, axes=("distance ÷ farthest", "points"), marks=drawn, grow=0.75
    )
    spokes = [marks.segments(probe, X[voters[labels[voters] == c]], colour=c, width=3.5) for c in fit.classes]
    radius = poll(fit, shot.knob(PROBE))[1]
    spokes.append(
        marks.path(probe + radius * UNIT_BALLS["euclidean"], closed=True, colour="accent", width=2, fill=0.08)
    )
    spokes.append(marks.handle(PROBE.key, probe, "x"))
    lit = np.isin(fit.points.ids, fit.points.ids[~fit.points.held_out][voters])
    words = f"The probe is joined to its {count(k, 'neighbour')} in {size} dimensions."
    return Slide(
        graphs.pair(board(shot, None, marks=spokes, lit=lit, description=words), graph),
        [
            text(
                "The circle holds the true neighbours of x. Each [[?dimension]] after the second is random [[?noise]]."
            ),
            task("**Move the slider** until all the true neighbours are found."),
            control(DIMENSIONS, size),
            stats({"Nearest ÷ farthest": percent(nearest), "True neighbours found": f"{kept} of {k}"}),
            text(f"This noise is typical. On average, {fixed(mean_kept, 1)} are found.", "muted") if size > 2 else None,
            result(
                text("Much noise makes all distances $d$ similar: the **[[?curse of dimensionality]]**."),
                formula(r"d^2 = \Delta_1^2 + \Delta_2^2" + (rf" + \cdots + \Delta_{{{size}}}^2" if size > 2 else "")),
            ),
        ],
        is_met=bool(kept == k),
        guess_applies=typical_draw(distances_with_noise(X, probe, 3), true)[1] < k - 0.5,
    )


CHOOSING_K = Step(
    "How many neighbours?",
    noisy_moons,
    choosing_k,
    with_k,
    guess=Guess(
        "With $k = 1$, each point is its own nearest neighbour, and so is right. Is that $k$ best for new points?",
        {"Yes": "A single noisy point would decide.", "No": ""},
        right="No",
    ),
    goal=Goal("Raise k one step at a time. A very large k is bad too.", {WIDE_K.key: 21}),
    tools=(),
)
MANY_DIMENSIONS = Step(
    "Useless features",
    moons_and_probe,
    many_dimensions,
    KNN,
    guess=Guess(
        "How many dimensions of noise are enough to lose a true neighbour?",
        {"One": "", "About 10": "", "About 50": ""},
        right="One",
    ),
    goal=Goal("Only the two dimensions of the board say anything about the class.", {DIMENSIONS.key: 2}),
    tools=(),
)

"""k-nearest neighbours: the vote, its ties, the metric, the choice of k, and many dimensions."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from linclass_app.catalogue import method
from linclass_app.course.drawings import graphs
from linclass_app.course.kit import at_top, cloud, fit_classes, prepared, task
from linclass_app.course.lesson import Lesson, Slide, Step
from linclass_app.data.sources import recipe
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.entry import Entry
from linclass_app.methods.knn import METRIC
from linclass_app.opening import new_scene
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Ladder, Number, Setting, Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, control, formula, stats, table, text
from linclass_app.stage.markup import chip, count, fixed, percent, probability, tex_figure
from linclass_app.stage.plots import board, plot
from linclass_app.stage.shot import Shot
from linclass_core.neighbors import errors_by_k
from linclass_core.theory.dimensions import distances_with_noise
from pages.steps import your_turn

KNN = method("knn")
MOST_CLASSES = 5
FRAME = (-4.5, 4.5, -3.3, 3.3)
ODD_KS = tuple(range(1, 76, 2))

PROBE = Vector("probe", "The probe", "", (0.3, 1.5))
K = Number("k", "Neighbours k", "How many points vote.", 5, 1, 15, 1)
WIDE_K = Ladder(K.key, K.label, K.help, 1, ODD_KS)
DIMENSIONS = Ladder(
    "dimensions", "Dimensions", "The board's two, and the rest noise.", 100, (2, 3, 4, 6, 10, 20, 50, 100, 300, 1000)
)
DISTANCES = {
    "euclidean": r"d = \sqrt{\Delta_1^2 + \Delta_2^2}",
    "manhattan": r"d = |\Delta_1| + |\Delta_2|",
    "chebyshev": r"d = \max(|\Delta_1|, |\Delta_2|)",
}
_ANGLES = np.linspace(0, 2 * np.pi, 72, endpoint=False)
UNIT_BALLS = {
    "euclidean": np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]),
    "manhattan": np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]),
    "chebyshev": np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]),
}


def two_clouds() -> Scene:
    return prepared([cloud((-1.4, -0.4), 18, 1.3, seed=2), cloud((1.4, 0.4), 18, 1.3, seed=5)], KNN, FRAME)


def three_clouds() -> Scene:
    first = (-1.1, -0.7), (-3.3, -0.9), (-2.5, -2.3), (-3.9, -2.0), (-3.8, 0.2)
    second = (1.3, -0.8), (3.3, -0.8), (2.3, -2.5), (3.8, -2.1), (4.0, 0.4)
    third = (0.1, 1.0), (-0.9, 2.8), (0.9, 2.7), (0.0, 3.1), (2.0, 3.0)
    return prepared([first, second, third], KNN.changed(k=3), FRAME, k=3, probe=(0.1, -0.1))


def axis_and_diagonal() -> Scene:
    """Around the probe, one class lies along the axes and the other along the diagonals."""
    on_axes = (-1.7, 0.1), (0.1, -1.8), (-3.4, -1.2), (-2.6, -2.5), (-3.3, 1.3)
    on_diagonals = (1.3, 1.25), (1.45, -1.4), (3.4, 0.5), (2.8, 2.3), (0.9, 2.8)
    return prepared([on_axes, on_diagonals], KNN.changed(k=3), FRAME, k=3, probe=(0.0, 0.0))


def noisy_moons() -> Scene:
    scene = new_scene(recipe("moons", {"size": 120, "noise": 0.7, "seed": 15}), KNN.changed(k=1))
    return replace(scene, frame=(-5, 5, -4, 4))


def moons_and_probe() -> Scene:
    return with_knobs(replace(noisy_moons(), method=KNN), probe=(-3.0, 2.0))


def with_k(shot: Shot, slider: Setting = K) -> Method:
    return KNN.changed(k=shot.knob(slider))


def with_metric(shot: Shot) -> Method:
    return with_k(shot).changed(metric=shot.knob(METRIC))


def _fit(shot: Shot, k: int, metric: str = "euclidean") -> Fit | NoFit:
    return fit_classes(shot, KNN.changed(k=k, metric=metric), 2, MOST_CLASSES)


def poll(fit: Fit, probe: tuple[float, float]) -> tuple[NDArray[np.intp], float, int]:
    """The votes for each class at a place, the distance to the farthest voter, and the winning class."""
    distances, nearest = fit.estimator.kneighbors([probe])
    votes = (fit.points.training[1][nearest[0], None] == fit.classes).sum(axis=0)
    return votes, float(distances[0, -1]), int(fit.model.predict([probe])[0])


def _ballot_board(shot: Shot, fit: Fit) -> Block:
    """The probe, joined to its voters inside the smallest ball that holds them."""
    probe = shot.knob(PROBE)
    _, radius, winner = poll(fit, probe)
    ball = probe + radius * UNIT_BALLS[fit.estimator.metric]
    drawn = [
        marks.path(ball, closed=True, colour="accent", width=3, fill=0.08),
        *({**spoke, "width": 3.5} for spoke in Entry.of(KNN).probe_marks(fit, np.array([probe]))[:-1]),
        marks.handle(PROBE.key, probe, "x"),
    ]
    words = f"The probe's {count(fit.estimator.k_, 'neighbour')} choose class {shot.scene.class_names[winner]}."
    # A point is its own neighbour, so its being right or wrong says little; and hovering would add a second probe.
    picture = board(shot, fit, marks=drawn, description=words, shaded=False)
    return picture | {"wrong": None, "probed": False, "probe": None}


def _tally(shot: Shot, fit: Fit) -> list[Block]:
    votes, _, winner = poll(fit, shot.knob(PROBE))
    k, most = fit.estimator.k_, votes.max()
    tied = (votes == most).sum() > 1
    return [
        control(K, shot.knob(K)),
        stats({chip(label): count(n, "vote") for label, n in zip(fit.classes, votes, strict=True)}),
        formula(rf"{chip(winner)} $\ p = k_j / k = {most}/{k} = {probability(most / k)}$"),
        text(f"**A tie.** Of the tied classes, {chip(winner)} has the nearest voter, and wins.", "warning")
        if tied
        else text(f"{chip(winner)} wins the vote at x."),
    ]


def vote(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := _fit(shot, shot.knob(K)), NoFit):
        return fit
    return Slide(
        _ballot_board(shot, fit),
        [
            text(
                "There is no training and no $‹w›$. "
                "Grow a circle around x until it holds $k$ points, and let them vote."
            ),
            *_tally(shot, fit),
            task("**Drag x.** The circle shrinks in a crowd and swells in open space."),
        ],
    )


def ties(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := _fit(shot, shot.knob(K)), NoFit):
        return fit
    return Slide(
        _ballot_board(shot, fit),
        [
            text("An odd $k$ prevents ties between two classes, but not among three. Tied places are hatched."),
            *_tally(shot, fit),
            task("**Try k = 2,** then 4. Which $k$ can never tie?"),
        ],
    )


def nearness(shot: Shot) -> Slide | NoFit:
    chosen, rows = shot.knob(METRIC), []
    if isinstance(fit := _fit(shot, shot.knob(K), chosen), NoFit):
        return fit
    for metric, name in METRIC.options.items():
        if isinstance(other := _fit(shot, shot.knob(K), metric), Fit):
            votes, _, winner = poll(other, shot.knob(PROBE))
            rows.append([f"**{name}**" if metric == chosen else name, " : ".join(map(str, votes)), chip(winner)])
    agree = len({row[-1] for row in rows}) == 1
    return Slide(
        _ballot_board(shot, fit),
        [
            task("**Switch the distance.** The outline joins the places that are as far from x as its last voter."),
            control(METRIC, chosen),
            formula(f"{DISTANCES[chosen]} = {tex_figure(poll(fit, shot.knob(PROBE))[1])}"),
            table(["distance", " : ".join(chip(label, False) for label in fit.classes), "winner"], rows),
            text("Here all three agree. Drag x nearer to a boundary." if agree else "Same points, different answers."),
            text("Units matter too: stretch one axis, and it outvotes the other.", "muted"),
        ],
    )


def choosing_k(shot: Shot) -> Slide | NoFit:
    k = shot.knob(WIDE_K)
    if isinstance(fit := _fit(shot, k), NoFit):
        return fit
    ks = sorted({*ODD_KS, k})
    drawn, top, findings = [marks.line([-k, 1, 0], colour="muted", dashed=True)], 25.0, []
    errors = shot.when_at_rest(tuple(ks), lambda: errors_by_k(*fit.points.training, ks), "Cross-validating")
    if errors is not None:
        training, left_out = errors
        best, here, top = int(left_out.argmin()), ks.index(k), max(top, 115 * left_out.max())
        for values, colour in ((training, "ink"), (left_out, "accent")):
            drawn += [graphs.curve(ks, 100 * values, colour), marks.dots((k, 100 * values[here]), 7, colour=colour)]
        drawn += graphs.legend((24, top), {"left out": "accent", "training": "ink"})
        drawn.append(marks.dots((ks[best], 100 * left_out[best]), 11, hollow=True, colour="accent"))
        findings = [
            stats({"Training error": percent(training[here], 1), "Left-out error": percent(left_out[here], 1)}),
            text(f"The left-out error is least, {percent(left_out[best], 1)}, at **k = {ks[best]}**."),
        ]
    description = "Training error and leave-one-out error against k."
    graph = plot("errors", (-3, 77, -1, top), description, axes=("k", "error, %"), marks=drawn, grow=0.75)
    return Slide(
        graphs.pair(board(shot, fit, shaded=False), graph),
        [
            text(
                "At $k = 1$ each point votes for itself, so the training error flatters. **Cross-validate:** leave "
                "each point out in turn, and let the others classify it."
            ),
            control(WIDE_K, k),
            *findings,
            task(
                "**Lower k.** The boundary regains its shape; then islands appear."
                if at_top(WIDE_K, k)
                else "**Raise k.** The islands go first; then the boundary loses its shape."
            ),
        ],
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
    if isinstance(fit := _fit(shot, K.default), NoFit):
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
    order = "Slide down to 2, and back up" if size > 2 else "Add dimensions"
    words = f"The probe is joined to its {count(k, 'neighbour')} in {size} dimensions."
    return Slide(
        graphs.pair(board(shot, None, marks=spokes, lit=lit, description=words), graph),
        [
            text("The circle holds the true neighbours of x. Add coordinates of pure noise, and search again."),
            formula(r"d^2 = \Delta_1^2 + \Delta_2^2" + (rf" + \cdots + \Delta_{{{size}}}^2" if size > 2 else "")),
            control(DIMENSIONS, size),
            stats({"Nearest ÷ farthest": percent(nearest), "True neighbours found": f"{kept} of {k}"}),
            text(f"This is a typical draw of the noise. On average, {fixed(mean_kept, 1)} are found.", "muted")
            if size > 2
            else None,
            task(f"**{order}.** The distances bunch together, until “nearest” means little."),
        ],
    )


LESSON = Lesson(
    number=10,
    route="neighbors",
    name="Nearest neighbours",
    question="How many neighbours?",
    family="Non-parametric",
    steps=[
        Step("Ask the nearest points", two_clouds, vote, with_k),
        Step("When the vote is tied", three_clouds, ties, with_k),
        Step("What does “near” mean?", axis_and_diagonal, nearness, with_metric),
        Step("Choose k by cross-validation", noisy_moons, choosing_k, partial(with_k, slider=WIDE_K)),
        Step("The curse of dimensionality", moons_and_probe, many_dimensions, KNN),
    ],
    takeaway="A small k follows the noise; a large k blurs the shape. No k helps if distance has lost its meaning.",
    derivation=r"""
Grow a ball around $x$ until it holds $k$ of the $N$ points, and call its volume $V$. If $k_j$ of them are among the
$N_j$ points of class $j$, then $p(x \mid C_j) \approx k_j / (N_j V)$, $p(x) \approx k / (N V)$ and
$p(C_j) \approx N_j / N$. By Bayes' theorem,

$$
p(C_j \mid x) = \frac{p(x \mid C_j)\, p(C_j)}{p(x)} \approx \frac{k_j}{k}.
$$

A squared distance is a sum of $D$ terms. If they are independent and alike, its mean grows as $D$ but its standard
deviation only as $\sqrt{D}$. So the spread of the distances, relative to their size, shrinks as $1 / \sqrt{D}$.
""",
    check=your_turn.NEIGHBORS,
)

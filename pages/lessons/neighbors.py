"""k-nearest neighbours: the vote, its ties, the metric, the choice of k, and many dimensions."""

from linclass_app.course.kit import cloud, prepared, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.knn import METRIC
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Number
from linclass_app.stage.blocks import Block, control, formula, stats, table, text
from linclass_app.stage.markup import chip, count, probability, tex_figure
from linclass_app.stage.shot import Shot
from pages.steps import noisy_moons, your_turn
from pages.steps.voting import KNN, PROBE, fit_neighbours, poll, voting_board

FRAME = (-4.5, 4.5, -3.3, 3.3)
K = Number("k", "Neighbours k", "How many points vote.", 5, 1, 15, 1)
DISTANCES = {
    "euclidean": r"d = \sqrt{\Delta_1^2 + \Delta_2^2}",
    "manhattan": r"d = |\Delta_1| + |\Delta_2|",
    "chebyshev": r"d = \max(|\Delta_1|, |\Delta_2|)",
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


def with_k(shot: Shot) -> Method:
    return KNN.changed(k=shot.knob(K))


def with_metric(shot: Shot) -> Method:
    return with_k(shot).changed(metric=shot.knob(METRIC))


def _tally(shot: Shot, fit: Fit) -> list[Block]:
    votes, _, winner = poll(fit, shot.knob(PROBE))
    verdict = text(f"{chip(winner)} wins the vote at x.")
    if (votes == votes.max()).sum() > 1:
        verdict = text(f"**A tie.** Of the tied classes, {chip(winner)} has the nearest voter, and wins.", "warning")
    return [
        control(K, shot.knob(K)),
        stats({chip(label): count(n, "vote") for label, n in zip(fit.classes, votes, strict=True)}),
        verdict,
    ]


def _share_of_votes(shot: Shot, fit: Fit) -> Block:
    votes, _, winner = poll(fit, shot.knob(PROBE))
    k, most = fit.estimator.k_, votes.max()
    return formula(rf"{chip(winner)} $\ p = \text{{votes}} / k = {most}/{k} = {probability(most / k)}$")


def vote(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_neighbours(shot, shot.knob(K)), NoFit):
        return fit
    votes = poll(fit, shot.knob(PROBE))[0]
    return Slide(
        voting_board(shot, fit),
        [
            text(
                "What kind of fruit is the new one, x? Let the most similar known fruits vote. They are in the circle."
            ),
            task(f"**Drag x** until every vote is for {chip(fit.classes[-1])}."),
            *_tally(shot, fit),
            result(
                text(
                    "The $k$ **[[?nearest neighbours]]** vote, with no training. Their share gives a [[?probability]]:"
                ),
                _share_of_votes(shot, fit),
            ),
        ],
        is_met=bool(votes[-1] == votes.sum()),
    )


def ties(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_neighbours(shot, shot.knob(K)), NoFit):
        return fit
    return Slide(
        voting_board(shot, fit),
        [
            text("In a **tie**, two or more classes share the most votes. Stripes mark those places."),
            task("**Find the k** that can never give a tie."),
            *_tally(shot, fit),
            result(
                text("An odd $k$ prevents ties between two classes. With three, only $k = 1$ does."),
                _share_of_votes(shot, fit),
            ),
        ],
        is_met=fit.estimator.k_ == 1,
        guess_applies=len(fit.classes) > 2,
    )


def nearness(shot: Shot) -> Slide | NoFit:
    chosen, rows, winners = shot.knob(METRIC), [], {}
    if isinstance(fit := fit_neighbours(shot, shot.knob(K), chosen), NoFit):
        return fit
    for metric, name in METRIC.options.items():
        if isinstance(other := fit_neighbours(shot, shot.knob(K), metric), Fit):
            votes, _, winner = poll(other, shot.knob(PROBE))
            winners[metric] = winner
            rows.append([f"**{name}**" if metric == chosen else name, " : ".join(map(str, votes)), chip(winner)])
    agree = len(set(winners.values())) == 1
    return Slide(
        voting_board(shot, fit),
        [
            text("The outline joins the places that are as far from x as its last voter."),
            task("**Find a distance** that changes the winner. Euclidean is the usual one."),
            control(METRIC, chosen),
            text("Here all three agree. Drag x nearer to a boundary.") if agree else None,
            result(
                text(r"With $\Delta$ for the difference in each [[?feature]]:"),
                formula(f"{DISTANCES[chosen]} = {tex_figure(poll(fit, shot.knob(PROBE))[1])}"),
                table(["distance", " : ".join(chip(label, False) for label in fit.classes), "winner"], rows),
                text("Units matter too: a feature with larger numbers counts more.", "muted"),
            ),
        ],
        is_met=winners[chosen] != winners["euclidean"],
        guess_applies=not agree,
    )


LESSON = Lesson(
    number=10,
    route="neighbors",
    name="Nearest neighbours",
    question="Can similar examples tell the class?",
    family="Non-parametric",
    steps=[
        Step(
            "Ask the nearest points",
            two_clouds,
            vote,
            with_k,
            guess=Guess(
                "When x moves, what stays the same?",
                {"The size of the circle": "The circle grows where there are few points.", "The number of votes": ""},
                right="The number of votes",
            ),
            goal=Goal("Put x among the points of that class, far from the others.", {PROBE.key: (3.5, 1.0)}),
            tools=(),
        ),
        Step(
            "When the vote is tied",
            three_clouds,
            ties,
            with_k,
            guess=Guess(
                "Does a larger odd $k$, such as 5, prevent all ties?",
                {"Yes": "Five votes can be 2, 2 and 1.", "No": ""},
                right="No",
            ),
            goal=Goal("How many voters are needed for a tie? Use fewer.", {K.key: 1}),
            tools=(),
        ),
        Step(
            "What does “near” mean?",
            axis_and_diagonal,
            nearness,
            with_metric,
            guess=Guess(
                "No point moves. Can another way to measure distance change the winner?",
                {"Yes": "", "No": "Other points become the nearest."},
                right="Yes",
            ),
            goal=Goal("Try each distance, and watch the colour under x.", {METRIC.key: "chebyshev"}),
            tools=(),
        ),
        noisy_moons.CHOOSING_K,
        noisy_moons.MANY_DIMENSIONS,
    ],
    takeaway="A small k follows the noise, and a large k loses the shape. Useless features harm every k.",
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

"""Lesson 4: committees of two-class lines contradict themselves, and the largest of K scores never does."""

from functools import partial

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.drawings.profiles import score_profile
from linclass_app.course.kit import cloud, fit_classes, prepared, task
from linclass_app.course.lesson import Lesson, Slide, Step
from linclass_app.fitting import Fit, NoFit
from linclass_app.limits import MAX_CLASSES
from linclass_app.panels.structure import member_lines
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, column, control, formula, grid, stats, table, text
from linclass_app.stage.fields import grid_over, window_of
from linclass_app.stage.markup import chip, fixed, percent
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats, with_constant
from linclass_core.theory.hyperplane import nearest_place, score, unit_normal
from pages.steps import weight_matrix, your_turn

STRATEGIES = {
    "one_vs_rest": "One-vs-rest",
    "one_vs_rest_but_last": "One-vs-rest, K − 1",
    "one_vs_one": "One-vs-one",
    "native": "Argmax",
}
METHODS = {strategy: method("logistic", l2=0.01, multiclass=strategy) for strategy in STRATEGIES}
MOST_ROWS = 6

PROBE = Vector("probe", "The probe", "The place that the models are asked about.", (0.0, 0.0))
START = Vector("start", "The start", "One end of the segment.", (-6.2, -1.8))
END = Vector("end", "The end", "The other end of the segment.", (-2.9, 1.0))
MODELS = Choice(
    "models",
    "Models",
    "With K − 1 models, the last class gets whatever none of them claims.",
    "one_vs_rest",
    {"one_vs_rest": "K models", "one_vs_rest_but_last": "K − 1 models"},
)


def on_circle(radius: float, degrees: float) -> Floats:
    return radius * np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def three_clouds() -> Scene:
    clouds = [cloud(on_circle(3.7, 90 + 120 * k), 18, (0.7, 0.35), tilt=120 * k, seed=k) for k in range(3)]
    return prepared(clouds, METHODS["one_vs_rest"], (-5.0, 5.0, -4.8, 5.0))


def pinwheel(strategy: str) -> Scene:
    """Long classes that chase each other round, so that the lines between pairs miss the centre."""
    lengths = np.linspace(-2.6, 4.6, 20)[:, None]
    spines = (on_circle(2.2, 90 + 120 * k) + lengths * on_circle(1, 120 * k) for k in range(3))
    classes = [(spine + cloud((0, 0), 20, 0.2, seed=k)).round(2) for k, spine in enumerate(spines)]
    return prepared(classes, METHODS[strategy], (-5.0, 5.0, -5.7, 3.9))


def five_classes() -> Scene:
    centres = [(-4.6, 1.0), (0, 2.6), (4.6, 1.4), (3.0, -2.2), (-1.0, -1.4)]
    clouds = [cloud(centre, 12, 0.55, seed=k) for k, centre in enumerate(centres)]
    return prepared(clouds, METHODS["native"], (-7.0, 7.0, -3.8, 4.0))


def scheme(shot: Shot, strategy: str) -> Fit | NoFit:
    return fit_classes(shot, METHODS[strategy], 3, MAX_CLASSES)


def ambiguous_share(shot: Shot, fit: Fit, plot: str = "board") -> float:
    """The share of what a board shows in which the models name no single class."""
    window = window_of(shot, plot)

    def measure() -> float:
        ambiguous = fit.predictions(grid_over(window, 60, 40).reshape(-1, 2)).ambiguous
        return 0.0 if ambiguous is None else float(ambiguous.mean())

    return shot.remember(("share", fit, window), measure)


def members(fit: Fit) -> list[Floats]:
    """The weights of each two-class model."""
    return [weights[0] for weights in fit.member_weights]


def opinions(shot: Shot, fit: Fit) -> list[float]:
    return [float(score(weights, shot.knob(PROBE))) for weights in members(fit)]


def claim_lines(fit: Fit) -> list[Spec]:
    """Each class's line, with an arrow to the side that it claims."""
    X, drawn = fit.points.training[0], []
    for label, weights in zip(fit.classes, members(fit), strict=False):
        if (along := unit_normal(weights)) is not None:
            foot = nearest_place(weights, X.mean(axis=0))
            tip = foot + 0.09 * np.ptp(X, axis=0).max() * along
            drawn += [marks.line(weights, colour=label, width=3.5), marks.arrow(foot, tip, "yes", colour=label)]
    return drawn


def scheme_board(shot: Shot, fit: Fit, lines: list[Spec]) -> Block:
    drawn = [*lines, marks.handle(PROBE.key, shot.knob(PROBE), "probe")]
    share = percent(ambiguous_share(shot, fit))
    return board(shot, fit, marks=drawn, description=f"The ambiguous regions are hatched, and cover {share} of it.")


def listed(labels: list[int]) -> str:
    return " and ".join(filter(None, [", ".join(map(chip, labels[:-1])), chip(labels[-1])]))


def one_vs_rest(shot: Shot) -> Slide | NoFit:
    fit = scheme(shot, shot.knob(MODELS))
    if isinstance(fit, NoFit):
        return fit
    answers = list(zip(fit.classes, opinions(shot, fit), strict=False))
    claims = [label for label, y in answers if y > 0]
    if len(claims) > 1:
        verdict = text(f"Ambiguous: {listed(claims)} each claim the probe.", "warning")
    elif claims:
        verdict = text(f"Only {chip(claims[0])} claims the probe.", "good")
    elif fit.estimator.drop_last:
        verdict = text(f"No model claims the probe, so it goes to {chip(fit.classes[-1])}.", "good")
    else:
        verdict = text("Ambiguous: no class claims the probe.", "warning")
    rows = [[f"{chip(label)} or not?", fixed(y), "**yes**" if y > 0 else "no"] for label, y in answers]
    return Slide(
        scheme_board(shot, fit, claim_lines(fit)),
        [
            task(
                "Fit a line for each class against the rest. It says yes on its arrow's side. "
                "**Drag the probe** into any hatched region."
            ),
            control(MODELS, shot.knob(MODELS)),
            table(["At the probe", "Score", "Answer"], rows) if len(rows) <= MOST_ROWS else None,
            verdict,
            stats({"Ambiguous share of the board": percent(ambiguous_share(shot, fit))}),
        ],
    )


def one_vs_one(shot: Shot) -> Slide | NoFit:
    fit = scheme(shot, "one_vs_one")
    if isinstance(fit, NoFit):
        return fit
    pairs = [(fit.classes[first], fit.classes[second]) for first, second in fit.estimator.pairs_]
    votes = [pair[y > 0] for pair, y in zip(pairs, opinions(shot, fit), strict=True)]
    most = max(map(votes.count, fit.classes))
    leaders = [label for label in fit.classes if votes.count(label) == most]
    rows = [
        [f"{chip(first)} or {chip(second)}?", chip(vote)] for (first, second), vote in zip(pairs, votes, strict=True)
    ]
    size = len(fit.classes)
    return Slide(
        scheme_board(shot, fit, member_lines(fit)),
        [
            task("Fit a line for each pair of classes, and let them vote. **Drag the probe** across the lines."),
            formula(rf"K(K-1)/2 = {size} \cdot {size - 1} / 2 = {len(pairs)} \text{{ lines}}"),
            table(["At the probe", "Vote"], rows) if len(rows) <= MOST_ROWS else None,
            text(f"Ambiguous: {listed(leaders)} tie.", "warning")
            if len(leaders) > 1
            else text(f"{chip(leaders[0])} wins, with {most} of the {len(votes)} votes.", "good"),
            stats({"Ambiguous share of the board": percent(ambiguous_share(shot, fit))}),
        ],
    )


def side_by_side(shot: Shot) -> Slide | NoFit:
    boards, rows = [], []
    for strategy, name in STRATEGIES.items():
        fit = scheme(shot, strategy)
        if isinstance(fit, NoFit):
            return fit
        share = percent(ambiguous_share(shot, fit, strategy))
        title = f"{name}: {share}"
        boards.append(
            board(
                shot, fit, strategy, title=title, shaded=False, named_axes=False, description=f"{share} is ambiguous."
            )
        )
        rows.append([name, f"**{share}**"])
    return Slide(
        grid(*boards, columns=2),
        [
            text("Stop asking yes or no. Give each class a linear score, and take the largest."),
            formula(r"‹y›_k = ‹w›_k^\top x + ‹w_{k0}›, \quad \text{class} = \arg\max_k\, ‹y›_k"),
            table(["", "Ambiguous share"], rows),
            task("Some score is always the largest, so argmax leaves nothing to hatch. **Move points** and try."),
        ],
    )


def convex(shot: Shot) -> Slide | NoFit:
    fit = scheme(shot, "native")
    if isinstance(fit, NoFit):
        return fit
    assert fit.weights is not None
    ends = np.array([shot.knob(START), shot.knob(END)])
    scores = (fit.weights @ with_constant(ends)).T
    first, last = (fit.classes[k] for k in scores.argmax(axis=1))
    drawn = [
        marks.path(ends, colour="accent", width=4, above=True),
        marks.handle(START.key, ends[0], "start"),
        marks.handle(END.key, ends[1], "end"),
    ]
    profile = score_profile(scores, fit.classes, "The scores from start to end", "score")
    return Slide(
        column(board(shot, fit, marks=drawn, shaded=False, named_axes=False, grow=1.5), profile),
        [
            task("**Drag both ends** into one region, and try to make the segment leave it."),
            text("Along the segment each score is a straight line:"),
            formula(r"‹y›_k = (1 - \lambda)\, ‹y›_k(\text{start}) + \lambda\, ‹y›_k(\text{end})"),
            text(f"{chip(first)} leads at both ends, so it leads all the way.", "good")
            if first == last
            else text(f"The ends are in different regions: {chip(first)} and {chip(last)}."),
        ],
    )


LESSON = Lesson(
    number=4,
    route="multiclass",
    name="Many classes",
    question="How do two-class lines make K classes?",
    family="Discriminant",
    steps=[
        Step("One against the rest", three_clouds, one_vs_rest, lambda shot: METHODS[shot.knob(MODELS)]),
        Step("One against one", partial(pinwheel, "one_vs_one"), one_vs_one, METHODS["one_vs_one"]),
        Step("The largest score wins", partial(pinwheel, "native"), side_by_side, METHODS["native"]),
        Step("Argmax regions are convex", five_classes, convex, METHODS["native"]),
        weight_matrix.STEP,
    ],
    takeaway="Yes-or-no lines can contradict each other. "
    "The largest of K linear scores cannot, and its regions are always convex.",
    derivation=r"""
**Straight borders.** Classes $j$ and $k$ meet where $‹y›_j = ‹y›_k$, that is, where
$(‹w›_j - ‹w›_k)^\top x + (‹w_{j0}› - ‹w_{k0}›) = 0$: a two-class line. Where $‹y›_i = ‹y›_j$ and $‹y›_j = ‹y›_k$, also
$‹y›_i = ‹y›_k$. So three such lines meet in a point, and leave no triangle between them.

**Convex regions.** Let class $k$ win at $x_a$ and $x_b$, and let $x = (1 - \lambda) x_a + \lambda x_b$ with
$0 \le \lambda \le 1$. For any rival $j$, linearity gives

$$‹y›_k(x) - ‹y›_j(x) = (1 - \lambda) [‹y›_k(x_a) - ‹y›_j(x_a)] + \lambda [‹y›_k(x_b) - ‹y›_j(x_b)] > 0.$$

**Many matrices.** Only the differences $‹y›_j - ‹y›_k$ count. Adding one row to every row of $‹W›$ leaves them alone,
and with them the softmax. Multiplying $‹W›$ by $c > 0$ keeps their signs, and so the boundaries.

The fitted lines in this lesson come from logistic regression, and the fitted argmax scores from softmax regression.
""",
    act=weight_matrix.WEIGHTS.act,
    check=your_turn.MULTICLASS,
)

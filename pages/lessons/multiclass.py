"""Two-class lines can contradict each other, and the largest of K scores never does."""

from functools import partial

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.drawings.profiles import score_profile
from linclass_app.course.drawings.two_class_lines import (
    PROBE,
    ambiguous_share,
    can_both_say_yes,
    claim_lines,
    opinions,
    scheme_board,
)
from linclass_app.course.kit import cloud, fit_classes, prepared, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.fitting import Fit, NoFit
from linclass_app.limits import MAX_CLASSES
from linclass_app.panels.structure import member_lines
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import column, control, formula, grid, stats, table, text
from linclass_app.stage.markup import chip, fixed, percent
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats, with_constant
from pages.steps import weight_matrix, your_turn

STRATEGIES = {
    "one_vs_rest": "One-vs-rest",
    "one_vs_rest_but_last": "One-vs-rest, K − 1",
    "one_vs_one": "One-vs-one",
    "native": "Argmax",
}
METHODS = {strategy: method("logistic", l2=0.01, multiclass=strategy) for strategy in STRATEGIES}
MOST_ROWS = 6

START = Vector("start", "The start", "One end of the path.", (-6.2, -1.8))
END = Vector("end", "The end", "The other end of the path.", (-2.9, 1.0))
MODELS = Choice(
    "models",
    "Models",
    "With K − 1 models, the last class gets every place where all of them say no.",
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


def listed(labels: list[int]) -> str:
    return " and ".join(filter(None, [", ".join(map(chip, labels[:-1])), chip(labels[-1])]))


def one_vs_rest(shot: Shot) -> Slide | NoFit:
    fit = scheme(shot, shot.knob(MODELS))
    if isinstance(fit, NoFit):
        return fit
    answers = list(zip(fit.classes, opinions(shot, fit), strict=False))
    claims = [label for label, y in answers if y > 0]
    if len(claims) > 1:
        verdict = text(f"No clear answer: {listed(claims)} each say yes.", "warning")
    elif claims:
        verdict = text(f"Only {chip(claims[0])} says yes.", "good")
    elif fit.estimator.drop_last:
        verdict = text(f"All say no, so the prediction is {chip(fit.classes[-1])}.", "good")
    else:
        verdict = text("No clear answer: no line says yes.", "warning")
    rows = [[f"{chip(label)} or not?", fixed(y), "**yes**" if y > 0 else "no"] for label, y in answers]
    return Slide(
        scheme_board(shot, fit, claim_lines(fit)),
        [
            text("A photo shows one of $K$ animals. Give each a line that says yes or no: **[[?one-vs-rest]]**."),
            task("The purple probe is a new photo. **Drag it** to where two lines say yes."),
            control(MODELS, shot.knob(MODELS)),
            table(["At the probe", "[[?Score]]", "Answer"], rows) if len(rows) <= MOST_ROWS else None,
            verdict,
            result(stats({"Striped share of the board": percent(ambiguous_share(shot, fit))})),
        ],
        is_met=len(claims) > 1,
        guess_applies=can_both_say_yes(shot, fit),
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
            text("Now each pair of classes gets a line, and the lines vote: **[[?one-vs-one]]**."),
            task(f"**Drag the probe** until {chip(fit.classes[0])} wins the vote."),
            table(["At the probe", "Vote"], rows) if len(rows) <= MOST_ROWS else None,
            text(f"No clear answer: {listed(leaders)} tie.", "warning")
            if len(leaders) > 1
            else text(f"{chip(leaders[0])} wins, with {most} of the {len(votes)} votes.", "good"),
            result(
                formula(rf"K(K-1)/2 = {size} \cdot {size - 1} / 2 = {len(pairs)} \text{{ lines}}"),
                stats({"Striped share of the board": percent(ambiguous_share(shot, fit))}),
            ),
        ],
        is_met=leaders == [fit.classes[0]],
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
                shot,
                fit,
                strategy,
                title=title,
                shaded=False,
                named_axes=False,
                description=f"{share} has no clear answer.",
            )
        )
        rows.append([name, f"**{share}**"])
    return Slide(
        grid(*boards, columns=2),
        [
            text("Give each class $k$ a [[?score]] $‹y›_k$, and choose the largest. That rule is **[[?argmax]]**."),
            task("**Drag points,** and watch the stripes."),
            result(
                formula(r"‹y›_k = ‹w›_k^\top x + ‹w_{k0}›, \quad \text{class} = \arg\max_k\, ‹y›_k"),
                table(["", "Striped share"], rows),
                text("Some score is always the largest, so argmax leaves no [[?ambiguous region]]."),
            ),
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
            text("Each colour is the [[?region]] of one class. The graph shows the scores along the purple path."),
            task(f"**Drag both ends** into the region of {chip(fit.classes[-1])}. Try to make the path leave it."),
            text(f"{chip(first)} is highest at both ends, and all along the path.", "good")
            if first == last
            else text(f"The ends are in different regions: {chip(first)} and {chip(last)}."),
            result(
                text(r"The regions are **[[?convex]]**. Each score is a straight line, as $\lambda$ goes from 0 to 1:"),
                formula(r"‹y›_k = (1 - \lambda)\, ‹y›_k(\text{start}) + \lambda\, ‹y›_k(\text{end})"),
            ),
        ],
        is_met=first == last == fit.classes[-1],
    )


LESSON = Lesson(
    number=4,
    route="multiclass",
    name="Many classes",
    question="How can lines separate many classes?",
    family="Discriminant",
    steps=[
        Step(
            "One against the rest",
            three_clouds,
            one_vs_rest,
            lambda shot: METHODS[shot.knob(MODELS)],
            guess=Guess(
                "Can two lines both say yes to one photo?",
                {"Yes": "", "No": "Each line is trained alone."},
                right="Yes",
            ),
            goal=Goal(
                "Each line says yes on its arrow's side. Try the stripes at the top right.", {PROBE.key: (4.2, 2.5)}
            ),
            tools=(),
        ),
        Step(
            "One against one",
            partial(pinwheel, "one_vs_one"),
            one_vs_one,
            METHODS["one_vs_one"],
            guess=Guess(
                "Can one class get the votes of all the lines?",
                {"Yes": "A line votes only for one of its own two classes.", "No": ""},
                right="No",
            ),
            goal=Goal("Put the probe among the points of that class.", {PROBE.key: (0.0, 2.2)}),
            tools=(),
        ),
        Step(
            "The largest score wins",
            partial(pinwheel, "native"),
            side_by_side,
            METHODS["native"],
            guess=Guess(
                "If the points move, can argmax leave an area with no answer?",
                {"Yes": "", "No": ""},
                right="No",
            ),
            tools=(),
        ),
        Step(
            "The shape of a region",
            five_classes,
            convex,
            METHODS["native"],
            guess=Guess(
                "Both ends of a straight path are in one region. Can the path cross another region?",
                {"Yes": "", "No": ""},
                right="No",
            ),
            goal=Goal(
                "Drag the dot “start” next to the points of that class. Then do the same with “end”.",
                {START.key: (-2.0, -2.5), END.key: (0.0, -1.0)},
            ),
            tools=(),
        ),
        weight_matrix.STEP,
    ],
    takeaway="Lines that say yes or no can disagree. The largest score gives one answer, and convex regions.",
    derivation=r"""
**Straight boundaries.** Classes $j$ and $k$ meet where $‹y›_j = ‹y›_k$, that is, where
$(‹w›_j - ‹w›_k)^\top x + (‹w_{j0}› - ‹w_{k0}›) = 0$: a two-class line. Where $‹y›_i = ‹y›_j$ and $‹y›_j = ‹y›_k$, also
$‹y›_i = ‹y›_k$. So three such lines meet in a point, and leave no triangle between them.

**Convex regions.** Let class $k$ win at $x_a$ and $x_b$, and let $x = (1 - \lambda) x_a + \lambda x_b$ with
$0 \le \lambda \le 1$. For any other class $j$, linearity gives

$$‹y›_k(x) - ‹y›_j(x) = (1 - \lambda) [‹y›_k(x_a) - ‹y›_j(x_a)] + \lambda [‹y›_k(x_b) - ‹y›_j(x_b)] > 0.$$

**Many matrices.** Only the differences $‹y›_j - ‹y›_k$ count. Adding one row to every row of $‹W›$ leaves them alone,
and with them the softmax. Multiplying $‹W›$ by $c > 0$ keeps their signs, and so the boundaries.

The fitted lines in this lesson come from logistic regression, and the fitted argmax scores from softmax regression.
""",
    act=weight_matrix.WEIGHTS.act,
    check=your_turn.MULTICLASS,
)

"""Many features: from two to thirteen, what the weights mean, and what useless features do."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.course.kit import fit_two_classes, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.panels.view_controls import view_controls
from linclass_app.panels.why import weights
from linclass_app.panels.why.scores import input_name, scores_of
from linclass_app.scene import edits
from linclass_app.scene.layout import framed
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice
from linclass_app.stage.blocks import Block, column, control, menu, row, stats, text
from linclass_app.stage.page import first_of
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_app.stage.views import choice as views
from linclass_app.stage.views.planes import plane_of
from pages.steps import useless_features, your_turn
from pages.steps.wines import ALCOHOL, COLOUR, FLAVANOIDS, LOGISTIC, PROLINE, has_wines_of, wines

FEW_MISTAKES = 15
FROM_THE_EDGE = (50.0, 20.0)
EDGE_ON = 0.995  # the correlation of the scores with the places on the screen

PLACES = {"first": "First feature", "second": "Second feature", "third": "Third feature"}
STANDARDISE = replace(hp.STANDARDIZE, label="Standardise the features")


def two() -> Scene:
    return wines(ALCOHOL, FLAVANOIDS)


def three() -> Scene:
    return edits.with_knobs(wines(ALCOHOL, FLAVANOIDS, PROLINE), **{views.KIND.key: views.SOLID})


def thirteen() -> Scene:
    return edits.with_knobs(wines(), **{views.KIND.key: views.FEATURES, views.UP.key: FLAVANOIDS})


def _wrong(fit: Fit) -> int:
    return int((fit.predicted != fit.points.labels).sum())


def _mistakes(fit: Fit) -> Block:
    return stats({"Features": f"{fit.points.width}", "Mistakes": f"{_wrong(fit)} of {len(fit.points)}"})


def _is_seen_from_its_edge(shot: Shot, fit: Fit) -> bool:
    """Then a point's place on the screen gives its score."""
    assert fit.hyperplane is not None
    X = fit.points.X - fit.points.X.mean(axis=0)
    places, scores = plane_of(shot, fit).places(fit.points.X), X @ fit.hyperplane[1:]
    places = places - places.mean(axis=0)
    explained = places @ np.linalg.lstsq(places, scores)[0]
    return bool(np.linalg.norm(explained) > EDGE_ON * np.linalg.norm(scores))


def _feature_choice(scene: Scene, place: int) -> Choice:
    """It offers the columns that the other places do not hold."""
    key = [*PLACES][place]
    others = {*scene.features} - {scene.features[place]}
    offered = {column: name for column, name in enumerate(scene.column_names) if column not in others}
    return Choice(key, PLACES[key], "A measurement that the classifier may use.", None, offered)


def _feature_menus(scene: Scene) -> list[Block]:
    return [menu(_feature_choice(scene, place), column) for place, column in enumerate(scene.features[: len(PLACES)])]


def two_features(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    return Slide(
        board(shot, fit),
        [
            text(
                "Was this wine made from the grape “cultivar 2”? Each point is a wine, and a laboratory measured "
                f"{len(shot.scene.column_names)} [[?features]] of each. The board shows two."
            ),
            task(f"**Find a pair** with fewer than {FEW_MISTAKES} mistakes."),
            *_feature_menus(shot.scene),
            _mistakes(fit),
            result(text("Each pair leaves out what the other features say. So try more of them together.")),
        ],
        is_met=_wrong(fit) < FEW_MISTAKES,
        guess_applies=has_wines_of(wines(), shot.scene),
    )


def three_features(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    return Slide(
        column(row(*_feature_menus(shot.scene), style="inline options view"), board(shot, fit)),
        [
            text("With three features, each wine is a point in space. The [[?boundary]] is a flat plane."),
            task("**Drag the background** to turn the box, until you see the plane from its edge."),
            _mistakes(fit),
            result(text("From its edge the plane is a line, with one prediction on each side.")),
        ],
        is_met=_is_seen_from_its_edge(shot, fit),
    )


def all_features(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    is_own = views.chosen_view(shot.scene).kind == views.OWN
    return Slide(
        column(view_controls(shot.scene), board(shot, fit)),
        [
            text(
                "Nobody can draw so many axes. The classifier uses them all, and the board shows only two directions."
            ),
            task("Now **compare other views**." if is_own else "Set **View** to **The classifier's own**."),
            _mistakes(fit),
            result(
                text(
                    "In the classifier's own view, left to right is the direction of the [[?weights]] $‹w›$. "
                    "It mixes all the features, and it alone decides the class."
                ),
                text("A flat boundary in any number of features is a **[[?hyperplane]]**."),
            ),
        ],
        is_met=is_own,
        guess_applies=_wrong(fit) == 0,
    )


def with_units(shot: Shot) -> Method:
    return LOGISTIC.changed(l2=1.0, standardize=shot.knob(STANDARDISE))


def _rank(values: NDArray[np.float64], place: int) -> int:
    return 1 + int((np.abs(values) > abs(values[place])).sum())


def weights_and_units(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, with_units(shot)), NoFit):
        return fit
    [score] = scores_of(fit)
    widest = int(fit.points.X.std(axis=0).argmax())
    by_weight, by_effect = (_rank(sizes, widest) for sizes in (score.weights[1:], weights.effects(fit, score)))
    words = (
        f"The numbers of **{input_name(shot.scene, fit, widest)}** vary most. "
        f"Of {fit.points.width} features, it is number {by_weight} by weight, and number {by_effect} by effect."
    )
    *bars, how_to_read = weights.ranked_weights(shot, fit)
    return Slide(
        column(board(shot, fit), how_to_read),
        [
            text("A weight is the [[?score]] for one unit of a feature."),
            task("**[[?Standardise]]** the features."),
            control(STANDARDISE, shot.knob(STANDARDISE)),
            text(words),
            *bars,
            result(text("Weights depend on units. Compare effects.")),
        ],
        is_met=shot.knob(STANDARDISE),
    )


def set_feature(scene: Scene, name: str, value: Any) -> Scene | None:
    if name not in PLACES or (place := [*PLACES].index(name)) >= len(scene.features):
        return None
    features = list(scene.features)
    features[place] = _feature_choice(scene, place).check(value)
    return framed(replace(scene, features=tuple(features)))


LESSON = Lesson(
    number=15,
    route="many-features",
    name="Many features",
    question="What if two features are not enough?",
    family="Discriminative",
    steps=[
        Step(
            "Two features",
            two,
            two_features,
            LOGISTIC,
            takes_many_features=True,
            guess=Guess(
                "Is there a pair of features for which a line gets every wine right?",
                {"Yes": "The classes overlap in every pair.", "No": ""},
                right="No",
            ),
            goal=Goal("Keep alcohol first, and try others second. Does colour help?", {"second": COLOUR}),
            tools=(),
        ),
        Step(
            "Three features",
            three,
            three_features,
            LOGISTIC,
            takes_many_features=True,
            goal=Goal(
                "Drag slowly to one side, from a place with no point. Keep the direction that makes the plane thinner.",
                lambda scene: edits.with_knobs(scene, **{views.ANGLES.key: FROM_THE_EDGE}),
            ),
            tools=(),
        ),
        Step(
            "All thirteen",
            thirteen,
            all_features,
            LOGISTIC,
            takes_many_features=True,
            guess=Guess(
                "The classes overlap in this picture. With all the features, can a flat boundary separate them?",
                {"Yes": "", "No": "Points that overlap here differ in other features."},
                right="Yes",
            ),
            goal=Goal("The menu View is above the board.", {views.KIND.key: views.OWN}),
            tools=(),
        ),
        Step(
            "Weights and units",
            wines,
            weights_and_units,
            with_units,
            takes_many_features=True,
            guess=Guess(
                "You measure a feature in grams instead of kilograms. For the same scores, what must its weight do?",
                {"Grow": "", "Shrink": ""},
                right="Shrink",
            ),
            goal=Goal("Tick the box, and watch the weights.", {STANDARDISE.key: True}),
            tools=(),
        ),
        useless_features.STEP,
    ],
    takeaway="More features make classes easier to separate, even by chance. Only test points show what was learned.",
    derivation=r"""
With $D$ features the score is $‹y› = ‹w_0› + \sum_j ‹w›_j x_j$, and the boundary $‹y› = 0$ is a hyperplane. A point
lies $‹y› / \lVert ‹w› \rVert$ from it, so its position along $‹w›$ alone decides its class.

If $x_j$ is measured in a unit that is $c$ times smaller, the weight $‹w›_j / c$ gives the same scores. The product
$‹w›_j \sigma_j$, with the standard deviation $\sigma_j$, does not change. A penalty on $‹w›$ does notice the unit,
which is why features are standardised first.

$N \le D + 1$ points in general position can be separated whatever their labels are. So with more features than points,
a perfect training accuracy shows nothing.

The penalty $\lambda \sum_j \lvert ‹w›_j \rvert$ has the slope $\lambda$ on each side of $‹w›_j = 0$. So $‹w›_j$ stays
at exactly 0 while the slope of the loss along it is no steeper than $\lambda$.
""",
    act=first_of(set_feature, useless_features.set_useless),
    looks=[weights.LONG_LIST],
    check=your_turn.MANY_FEATURES,
)

"""Many features: from two to thirteen, what the weights mean, and what useless features do."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.catalogue import method
from linclass_app.course.kit import at_top, fit_two_classes, task
from linclass_app.course.lesson import Lesson, Slide, Step
from linclass_app.data.measured import WINE
from linclass_app.data.sources import Dataset
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.logistic import L1
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.opening import new_scene
from linclass_app.panels.scorecard import accuracies
from linclass_app.panels.view_controls import view_controls
from linclass_app.panels.why import weights
from linclass_app.panels.why.scores import input_name, scores_of
from linclass_app.scene import edits
from linclass_app.scene.layout import check_size, framed
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.settings import Choice, Ladder
from linclass_app.stage.blocks import Block, column, control, menu, stats, text
from linclass_app.stage.markup import count, percent
from linclass_app.stage.page import first_of
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_app.stage.views import choice as views
from pages.steps import your_turn

CLASSES = ("other wines", "cultivar 2")
ALCOHOL, FLAVANOIDS, COLOUR, PROLINE = 0, 6, 9, 12
TRAINING_WINES, ALL_WINES = 24, 120
LOGISTIC = method("logistic", l2=0.1, standardize=True)

PLACES = {"first": "First feature", "second": "Second feature", "third": "Third feature"}
STANDARDISE = replace(hp.STANDARDIZE, label="Standardise the features")
USELESS = Ladder("useless", "Useless features", "Columns of random numbers.", 0, (0, 3, 10, 30, 100, 300))
PENALTY = replace(L1, stops=(0.0, 0.3, 1.0, 2.0, 3.0, 5.0), valid=(0.0, 100.0), applies=lambda _: True)


def wines(*features: int) -> Scene:
    table = WINE.table()
    return new_scene(Dataset(table[:, :-1], table[:, -1] == 1, CLASSES, WINE.columns, features or None), LOGISTIC)


def two() -> Scene:
    return wines(ALCOHOL, FLAVANOIDS)


def three() -> Scene:
    return edits.with_knobs(wines(ALCOHOL, FLAVANOIDS, PROLINE), **{views.KIND.key: views.SOLID})


def thirteen() -> Scene:
    return edits.with_knobs(wines(), **{views.KIND.key: views.FEATURES, views.UP.key: FLAVANOIDS})


def few_wines() -> Scene:
    table = WINE.table()[np.random.RandomState(4).permutation(len(WINE.table()))[:ALL_WINES]]
    names = WINE.columns[ALCOHOL], WINE.columns[COLOUR]
    scene = new_scene(Dataset(table[:, [ALCOHOL, COLOUR]], table[:, -1] == 1, CLASSES, names), LOGISTIC)
    return edits.hold_out(scene, scene.points.ids[TRAINING_WINES:], True)


def _mistakes(fit: Fit) -> Block:
    wrong = int((fit.predicted != fit.points.labels).sum())
    return stats({"Features": f"{fit.points.width}", "Mistakes": f"{wrong} of {len(fit.points)}"})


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
            text(f"Each point is a wine. A laboratory made {len(shot.scene.column_names)} measurements of each."),
            task("Can a line tell cultivar 2 from the other wines? **Try other pairs of features.**"),
            *_feature_menus(shot.scene),
            _mistakes(fit),
        ],
    )


def three_features(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    return Slide(
        board(shot, fit),
        [
            text("With three features, each wine is a point in space. The boundary is a flat plane."),
            task("**Drag the background** to turn the box, until you see the plane from its edge."),
            *_feature_menus(shot.scene),
            _mistakes(fit),
        ],
    )


def all_features(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    is_own = views.chosen_view(shot.scene).kind == views.OWN
    along_w = (
        "Across is now the direction of the weights $‹w›$. It mixes all the features, and it alone decides the class."
    )
    return Slide(
        column(view_controls(shot.scene), board(shot, fit)),
        [
            text(
                "Nobody can draw so many axes. The classifier uses them all, and the board shows only two directions."
            ),
            _mistakes(fit),
            text(along_w)
            if is_own
            else task("Do the classes overlap in every pair? Then set **View** to **The classifier's own**."),
        ],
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
    return Slide(
        board(shot, fit),
        [
            text(
                "A weight is the score for one unit of a feature. A feature with large numbers needs only a small one."
            ),
            control(STANDARDISE, shot.knob(STANDARDISE)),
            text(words),
            *weights.ranked_weights(shot, fit),
        ],
    )


def with_penalty(shot: Shot) -> Method:
    return LOGISTIC.changed(l2=1.0, l1=shot.knob(PENALTY))


def useless_features(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, with_penalty(shot)), NoFit):
        return fit
    points, useless = fit.points, len(shot.scene.column_names) - 2
    guess = np.bincount(points.training[1]).argmax()
    chance = (
        f"Always guessing the larger class gets {percent((points.labels[points.held_out] == guess).mean(), 1)}."
        if points.held_out.any()
        else ""
    )
    if not at_top(USELESS, useless):
        order = task("**Add useless features**, which are only random numbers. What will the two accuracies do?")
    elif shot.knob(PENALTY) == 0:
        order = task("Now use the **l1 penalty**. It sets weak weights to exactly 0.")
    else:
        order = None
    return Slide(
        board(shot, fit),
        [
            text(f"The classifier learns from {count(len(points.training[1]), 'wine')}. The hollow ones test it."),
            order,
            control(USELESS, useless),
            control(PENALTY, shot.knob(PENALTY)),
            accuracies(fit),
            text(f"{chance} {weights.zero_weights(scores_of(fit)[0])}"),
        ],
    )


@lru_cache(maxsize=1_000)
def _random_row(point_id: int) -> NDArray[np.float64]:
    return np.random.RandomState(point_id % 2**32).normal(size=int(USELESS.stops[-1])).round(1)


def set_useless(scene: Scene, name: str, value: Any) -> Scene | None:
    """A point's random numbers follow from its id, so they are the same whenever a column comes back."""
    if name != USELESS.key:
        return None
    useless = USELESS.check(value)
    values, labels, held_out, ids = scene.points.columns
    check_size(len(ids), 2 + useless)
    noise = np.reshape([_random_row(point_id)[:useless] for point_id in ids.tolist()], (len(ids), useless))
    return replace(
        scene,
        points=Points.of(np.hstack([values[:, :2], noise]), labels, held_out, ids),
        column_names=(*scene.column_names[:2], *(f"random {number + 1}" for number in range(useless))),
        features=tuple(range(2 + useless)),
        one_feature=False,
        column_notes={},
        queries=(),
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
        Step("Two features", two, two_features, LOGISTIC, takes_many_features=True),
        Step("Three features", three, three_features, LOGISTIC, takes_many_features=True),
        Step("All thirteen", thirteen, all_features, LOGISTIC, takes_many_features=True),
        Step("Weights and units", wines, weights_and_units, with_units, takes_many_features=True),
        Step("Useless features", few_wines, useless_features, with_penalty, takes_many_features=True),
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
    act=first_of(set_feature, set_useless),
    looks=[weights.LONG_LIST],
    check=your_turn.MANY_FEATURES,
)

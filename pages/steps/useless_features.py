"""Random features make training perfect and testing poor, and the l1 penalty removes them."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.course.kit import at_top, fit_two_classes, task
from linclass_app.course.lesson import Goal, Guess, Slide, Step, result
from linclass_app.fitting import NoFit
from linclass_app.methods.logistic import L1
from linclass_app.panels.scorecard import accuracies
from linclass_app.panels.why import weights
from linclass_app.panels.why.scores import scores_of
from linclass_app.scene.layout import check_size
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.settings import Ladder
from linclass_app.stage.blocks import control, text
from linclass_app.stage.markup import count, percent
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from pages.steps.wines import LOGISTIC, few_wines, has_wines_of

USELESS = Ladder("useless", "Useless features", "Columns of random numbers.", 0, (0, 3, 10, 30, 100, 300))
PENALTY = replace(L1, stops=(0.0, 0.3, 1.0, 2.0, 3.0, 5.0), valid=(0.0, 100.0), applies=lambda _: True)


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
    is_most = at_top(USELESS, useless)
    if not is_most:
        order = f"**Add {USELESS.notches[-1]} useless features**, which are only random numbers."
    elif shot.knob(PENALTY) == 0:
        order = "Now **raise the l1 [[?penalty]]**. It sets weak weights to exactly 0."
    else:
        order = "**Try other penalties.** Which is best on the test set?"
    return Slide(
        board(shot, fit),
        [
            text(
                f"The classifier learns from {count(len(points.training[1]), 'wine')}. "
                "The hollow ones are the [[?test set]]."
            ),
            task(order),
            control(USELESS, useless),
            control(PENALTY, shot.knob(PENALTY)),
            accuracies(fit),
            result(text(f"{chance} {weights.zero_weights(scores_of(fit)[0])}")),
        ],
        is_met=is_most,
        guess_applies=shot.knob(PENALTY) == 0 and has_wines_of(few_wines(), shot.scene),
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


STEP = Step(
    "Useless features",
    few_wines,
    useless_features,
    with_penalty,
    takes_many_features=True,
    guess=Guess(
        "What will many features of random numbers do to the [[?accuracy]]?",
        {"Nothing": "", "Lower it on all wines": "", "Lower it only on the test set": ""},
        right="Lower it only on the test set",
    ),
    goal=Goal("Move the first slider to its right end.", {USELESS.key: USELESS.notches[-1]}),
    tools=(),
)

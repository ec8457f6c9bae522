"""Two Gaussians set by hand: their boundary curves until their covariances are equal."""

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.by_hand import HANDLES, ByHand, matrix_control
from linclass_app.course.kit import prepared, task
from linclass_app.course.lesson import Goal, Guess, Slide, Step, result
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.entry import Entry
from linclass_app.methods.own_gaussians import COVARIANCES, MEANS, log_odds
from linclass_app.methods.shared.digits import as_printed
from linclass_app.methods.shared.formulas import weighted_sum
from linclass_app.methods.shared.generative import ellipses
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import button, column, text
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core.given import GivenGaussians

CENTRES = ((-1.5, 0.0), (1.5, 0.0))
SPREADS = np.array([(0.4, 0.1, 0.4), (1.6, 0.7, 1.6)])
GAUSSIANS = ByHand(method("own_gaussians", means=CENTRES, covariances=SPREADS.tolist()), (MEANS, COVARIANCES), 2)


def sampled() -> Scene:
    X, labels = GivenGaussians(CENTRES, SPREADS[:, [[0, 1], [1, 2]]]).fit(np.zeros((0, 2))).sample(40, 3)
    return prepared([X[labels == k].round(2) for k in (0, 1)], GAUSSIANS.prepared, (-4.5, 4.5, -3.8, 3.8))


def quadratic_part(fit: Fit) -> str:
    terms = weighted_sum([0.0, *log_odds(fit.model)[3:]], ["x_1^2", "x_1 x_2", "x_2^2"], 2)
    return terms.removesuffix(" + 0")


def straightening(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := GAUSSIANS.fit(shot), NoFit):
        return fit
    means, covariances = matrix_control(fit, MEANS), matrix_control(fit, COVARIANCES)
    equal = covariances["value"][0] == covariances["value"][1]
    is_one_mean = means["value"][0] == means["value"][1]
    if not equal:
        verdict = text(f"The score has a curved part: ${quadratic_part(fit)}$.")
    elif is_one_mean:
        verdict = text("The two Gaussians are the same, so there is no boundary.", "warning")
    else:
        verdict = text(r"A **line,** by Fisher's formula: $‹w› = \Sigma^{-1} \Delta\mu$.", "good")
    average = as_printed(np.mean(covariances["value"], axis=0), 12).tolist()
    drawn = [*ellipses(fit), *Entry.of(fit.method).handles(shot.scene, fit, HANDLES)]
    return Slide(
        column(
            text("Each class is a [[?Gaussian]]. Its [[?mean]] μ sets its place, and its [[?covariance]] Σ its shape."),
            board(shot, fit, marks=drawn, description="Each class's Gaussian is drawn as ellipses."),
        ),
        [
            task("**Make the boundary straight.**"),
            means,
            covariances,
            button("Give both their average", COVARIANCES.key, [average] * 2, disabled=equal),
            result(verdict),
        ],
        is_met=equal and not is_one_mean,
    )


STEP = Step(
    "When a line is best",
    sampled,
    straightening,
    GAUSSIANS.shows,
    guess=Guess(
        "For a straight boundary, what must the two classes share?",
        {"Place": "", "Shape": ""},
        right="Shape",
    ),
    goal=Goal(
        "Make the two rows of covariances equal.",
        {COVARIANCES.key: [[1.0, 0.4, 1.0]] * 2},
    ),
    tools=(),
)

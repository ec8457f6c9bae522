"""Many classes from two-class lines: what each line says, and where they give no clear answer."""

import numpy as np

from linclass_app.fitting import Fit
from linclass_app.settings import Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.fields import grid_over, window_of
from linclass_app.stage.markup import percent
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats
from linclass_core.theory.hyperplane import nearest_place, score, unit_normal

PROBE = Vector("probe", "The probe", "The place that the models are asked about.", (0.0, 0.0))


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
    """Each class's line, with an arrow to the side where it says yes."""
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
    return board(
        shot, fit, marks=drawn, description=f"Stripes mark the places with no clear answer, and cover {share} of it."
    )


def can_both_say_yes(shot: Shot, fit: Fit) -> bool:
    places = grid_over(shot.scene.frame, 20, 20).reshape(-1, 2)
    return bool(np.sum([score(weights, places) > 0 for weights in members(fit)], axis=0).max() > 1)

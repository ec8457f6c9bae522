"""A line through the origin, set by hand: its board, and each loss over the plane of its weights."""

from dataclasses import dataclass

import numpy as np

from linclass_app.settings import Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.fields import grid_over, levels_field, weights_field
from linclass_app.stage.markup import count, figure
from linclass_app.stage.plots import board, plot
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats
from linclass_core.theory import losses
from linclass_core.theory.landscape import Loss, jump_angles, mean_loss
from linclass_core.theory.projection import directions

LOSSES: dict[str, tuple[Loss, str]] = {
    "0–1": (losses.zero_one, r"[m \le 0]"),
    "Perceptron": (losses.perceptron, r"\max(0, -m)"),
    "Squared": (losses.squared, "(1 - m)^2"),
    "Hinge": (losses.hinge, r"\max(0, 1 - m)"),
    "Log": (losses.log, r"\ln(1 + e^{-m})"),
}
WEIGHT_FRAME = (-3.0, 3.0, -3.0, 3.0)
# Wider than the frame, because a plot with equal axes shows more in one direction.
LANDSCAPE = (-6.0, 6.0, -6.0, 6.0)
MOST_WEDGES = 240

W = Vector("w", "The arrow ‹w›", "The weights on x₁ and x₂.", (1.5, -0.7))


@dataclass(frozen=True)
class Problem:
    """The training points, each times its target, and the weights that the visitor has chosen."""

    shot: Shot
    signed: Floats
    w: Floats

    @property
    def margins(self) -> Floats:
        return self.signed @ self.w

    def mistakes(self, w: Floats) -> int:
        return int(losses.zero_one(self.signed @ w).sum())


def points_board(problem: Problem, named_axes: bool = True) -> Block:
    points, w = problem.shot.scene.points, problem.w
    targets = np.where(points.labels == points.training_classes[1], 1, -1)
    return board(
        problem.shot,
        None,
        title="The points",
        field=weights_field([0, *w], points.training_classes),
        marks=[
            marks.handle(W.key, w, "‹w›", hollow=True, body=[marks.path([np.zeros(2), w])]),
            marks.arrow((0, 0), w, colour="accent", width=3),
        ],
        wrong=targets * (points.X @ w) <= 0,
        named_axes=named_axes,
        description=f"A line through the origin makes {count(problem.mistakes(w), 'mistake')}.",
    )


def jumps_of(problem: Problem) -> Floats:
    jumps = jump_angles(problem.signed)
    return jumps[:: 1 + len(jumps) // MOST_WEDGES]


def plateaus(problem: Problem) -> tuple[Floats, Floats]:
    """Angles of w from 0 to 2π between which the count is constant, and the share of mistakes between each pair."""

    def find() -> tuple[Floats, Floats]:
        edges = np.unique([*jumps_of(problem), *np.linspace(0, 2 * np.pi, 5)])
        return edges, mean_loss(losses.zero_one, problem.signed, directions((edges[:-1] + edges[1:]) / 2))

    return problem.shot.remember("plateaus", find)


def landscape(problem: Problem, name: str, title: str, over: list[Spec], axes: tuple[str, str]) -> Block:
    """A loss over the plane of weights, more purple where it is lower."""
    loss, field, wedges = LOSSES[name][0], None, []
    if loss is losses.zero_one:
        edges, shares = plateaus(problem)
        rim = 30 * directions(edges)
        wedges = [
            marks.path([(0, 0), rim[i], rim[i + 1]], colour="accent", fill=0.5 * (1 - share) ** 2, width=0)
            for i, share in enumerate(shares)
        ]
        wedges.append(
            marks.segments(
                (0, 0),
                30 * directions(jumps_of(problem)),
                colour="accent",
                width=0.8,
                opacity=0.45,
            )
        )
    else:
        values = problem.shot.remember(name, lambda: mean_loss(loss, problem.signed, grid_over(LANDSCAPE, 49, 49)))
        field = levels_field(LANDSCAPE, values, np.quantile(values, np.linspace(0.08, 0.8, 8) ** 2))
    drawn = [*wedges, *over, marks.handle(W.key, problem.w, "‹w›", colour="ink")]
    words = f"The mean {name} loss for every ‹w›. At the chosen ‹w› it is {figure(loss(problem.margins).mean())}."
    return plot(f"{name} landscape", WEIGHT_FRAME, words, title=title, axes=axes, equal=True, field=field, marks=drawn)


def turning_plot(problem: Problem) -> Block:
    """The count of mistakes as w turns through a full circle."""
    edges, shares = plateaus(problem)
    size, angle = len(problem.signed), np.degrees(np.arctan2(problem.w[1], problem.w[0])) % 360
    stairs = np.column_stack([np.degrees(edges).repeat(2)[1:-1], size * shares.repeat(2)])
    here = angle, problem.mistakes(problem.w)
    drawn = [
        marks.path(stairs, colour="accent", width=2.5),
        marks.dots(here, 6),
        marks.label(here, "‹w›", offset=(0, -16)),
    ]
    words = "The count of mistakes against the direction of ‹w›: a staircase."
    return plot(
        "stairs",
        (0, 360, -0.08 * size, 1.2 * size),
        words,
        axes=("direction of ‹w›, in degrees", "mistakes"),
        marks=drawn,
    )

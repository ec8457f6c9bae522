"""Two classes projected on one direction: the board, the histograms, and curves over every direction."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from linclass_app.course.drawings.graphs import curve, histogram
from linclass_app.fitting import Fit
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.fields import weights_field
from linclass_app.stage.markup import count, figure
from linclass_app.stage.plots import board, plot
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Flags, Floats
from linclass_core.theory.hyperplane import score
from linclass_core.theory.projection import between_and_within, directions

BINS = 24
MOST_SHADOWS = 200


def angle_of(w: Floats) -> float:
    return float(np.degrees(np.arctan2(w[1], w[0])))


@dataclass(frozen=True)
class Projection:
    fisher: Fit
    means: Floats
    within_scatter: Floats
    angle: float  # of w, in degrees

    @property
    def w(self) -> Floats:
        return directions(np.radians(self.angle))

    @property
    def centre(self) -> Floats:
        return self.means.mean(axis=0)

    @property
    def line(self) -> Floats:
        """The cut halfway between the projected means. Each class keeps the side of its own mean."""
        towards_second = self.w if self.w @ (self.means[1] - self.means[0]) >= 0 else -self.w
        return np.r_[-towards_second @ self.centre, towards_second]

    @property
    def wrong(self) -> Flags:
        points = self.fisher.points
        return np.take(self.fisher.classes, score(self.line, points.X) > 0) != points.labels

    @property
    def mistakes(self) -> int:
        return int(self.wrong[~self.fisher.points.held_out].sum())

    def parts(self, angles: float | Floats) -> tuple[Floats, Floats]:
        return between_and_within(self.means, self.within_scatter, directions(np.radians(angles)))

    def ratio(self, angles: float | Floats) -> Floats:
        between, within = self.parts(angles)
        return between / within


def projection_board(shot: Shot, seen: Projection, handle: str) -> Block:
    """The points, their shadows on the line along w, and a handle that turns it about the middle of the means."""
    (X, labels), centre, w = seen.fisher.points.training, seen.centre, seen.w
    stride = 1 + len(X) // MOST_SHADOWS
    X, labels = X[::stride], labels[::stride]
    shadows = centre + np.outer((X - centre) @ w, w)
    tip = centre + 0.4 * np.ptp(np.reshape(shot.scene.frame, (2, 2)), axis=1).min() * w
    across = np.array([-w[1], w[0]])
    drawn = [
        marks.line([-across @ centre, *across], colour="accent", width=1.5),
        *(
            marks.segments(X[labels == k], shadows[labels == k], colour=k, width=1, opacity=0.35)
            for k in seen.fisher.classes
        ),
        marks.arrow(centre, tip, colour="accent", width=3),
        marks.handle(handle, tip, "‹w›", hollow=True, body=[marks.path([centre, tip])]),
    ]
    mistakes = count(seen.mistakes, "mistake")
    words = f"Projected on ‹w› at {figure(seen.angle)}°, a cut between the means makes {mistakes}."
    field = weights_field(seen.line, seen.fisher.classes)
    return board(shot, None, field=field, marks=drawn, wrong=seen.wrong, description=words, named_axes=False, grow=1.6)


def histograms(seen: Projection) -> Block:
    """Each class along w. The bins are the same for every direction, so that widths can be compared."""
    X, labels = seen.fisher.points.training
    reach = 1.02 * float(np.linalg.norm(X - seen.centre, axis=1).max())
    edges, along = np.linspace(-reach, reach, BINS + 1), (X - seen.centre) @ seen.w
    counts = [np.histogram(along[labels == k], edges)[0] for k in seen.fisher.classes]
    top, means = 1.2 * max(len(X) / 6, np.max(counts)), (seen.means - seen.centre) @ seen.w
    drawn = [marks.line((0, 1, 0), width=2)]
    for label, heights, mean, name in zip(seen.fisher.classes, counts, means, ("m₁", "m₂"), strict=True):
        drawn += [
            histogram(edges, heights, label),
            marks.segments((mean, 0), (mean, top), colour=label, dashed=True, width=2),
            marks.label((mean, top), name, offset=(14 if mean > 0 else -14, 10), colour=label),
        ]
    words = f"A histogram of each class along ‹w›. Their means lie {figure(abs(means[1] - means[0]))} apart."
    return plot("histograms", (-reach, reach, 0, top), words, axes=("position along ‹w›", "points"), marks=drawn)


def over_directions(name: str, angles: Floats, values: Floats, now: tuple[float, float], over: Iterable[Spec]) -> Block:
    """A quantity against the direction of w, with a dot at the present one."""
    drawn = [curve(angles, values, "accent"), *over, marks.dots(now, 6)]
    words = f"{name} for every direction of ‹w›. It is {figure(now[1])} now, and at most {figure(values.max())}."
    frame = (-185, 185, -0.08 * values.max(), 1.3 * values.max())
    return plot(name, frame, words, axes=("direction of ‹w›, in degrees", name), marks=drawn)

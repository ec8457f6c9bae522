"""An experiment goes on from picture to picture, a time slice at a time, so that its results fill in."""

import time
from collections.abc import Callable, Sequence

from linclass_app.experiments.series import Case, Series
from linclass_app.experiments.world import World
from linclass_app.limits import EXPERIMENT_SECONDS
from linclass_app.scene.model import Scene
from linclass_app.settings import Number
from linclass_app.stage.allowance import Overrun
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.planes import view_of

PRESSES = Number("experiment_presses", "Stop", "How often Stop and Continue have been pressed.", 0, 0, 10**9, 1)
# Runs are made together, which is quicker, but only so many as take about this long.
BATCH_SECONDS = 0.04
MOST_IN_A_BATCH = 250


# From the finished series, the cases to run next, each with the position that it takes among them.
Refinement = Callable[[Sequence[Series]], dict[int, Case]]


class Experiment:
    def __init__(
        self, world: World, cases: Sequence[Case], runs: int, presses: int = 0, refine: Refinement | None = None
    ) -> None:
        self.world, self.runs, self._refine = world, runs, refine
        self.series = [Series(world, case) for case in cases]
        self.is_stopped = self.is_out_of_time = False
        self.earlier_presses = presses
        self._seconds = dict.fromkeys(self.series, 0.0)

    @property
    def done(self) -> int:
        return sum(len(series.runs) for series in self.series)

    @property
    def total(self) -> int:
        return self.runs * len(self.series)

    @property
    def is_running(self) -> bool:
        return self.done < self.total and not self.is_stopped and not self.is_out_of_time

    def advance(self, seconds: float) -> None:
        """Add runs to whichever series has the fewest, for about so much processor time."""
        began = time.thread_time()
        while self.is_running and (started := time.thread_time()) - began < seconds:
            series = min(self.series, key=lambda each: len(each.runs))
            made, spent = len(series.runs), self._seconds[series]
            affordable = int(BATCH_SECONDS * made / max(spent, 1e-9))
            try:
                series.extend(max(1, min(affordable, 3 * made, MOST_IN_A_BATCH, self.runs - made)))
            except Overrun:
                self.is_out_of_time = True
                raise
            finally:
                self._seconds[series] += time.thread_time() - started
            has_time = sum(self._seconds.values()) <= EXPERIMENT_SECONDS
            if self.done == self.total and has_time and self._refine:
                self._insert(self._refine(self.series))
            self.is_out_of_time = self.done < self.total and not has_time

    def _insert(self, cases: dict[int, Case]) -> None:
        for position in sorted(cases, reverse=True):
            self.series.insert(position, Series(self.world, cases[position]))
            self._seconds[self.series[position]] = 0.0


def world_of(shot: Shot, varies: str, scene: Scene | None = None) -> World:
    """The same one from picture to picture, as its test points take a while to work out."""
    world = World(scene, varies) if scene else World(shot.scene, varies, view_of(shot, None))
    return shot.ongoing("world", world.key, lambda: world)


def carried_on(
    shot: Shot,
    name: str,
    world: World,
    cases: Sequence[Case],
    runs: int,
    beside: Experiment | None = None,
    refine: Refinement | None = None,
) -> Experiment:
    """The experiment of this name, a time slice further on. It starts again when anything that it depends on changes.

    One that runs `beside` another stops and continues with it.
    """
    presses = shot.knob(PRESSES)
    key = world, tuple(cases), runs
    experiment = shot.ongoing(name, key, lambda: Experiment(world, cases, runs, presses, refine))
    # Only presses since it began count, so an edit, a reload or a link always runs.
    since = presses - experiment.earlier_presses
    experiment.is_stopped = beside.is_stopped and since != 0 if beside else since % 2 == 1
    experiment.advance(shot.time_slice)
    shot.unfinished |= experiment.is_running
    return experiment

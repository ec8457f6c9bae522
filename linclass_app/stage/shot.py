"""What a page is given to draw one picture from."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from linclass_app.fitting import Fit, NoFit, fit_points
from linclass_app.limits import FIT_SECONDS
from linclass_app.scene.method import Method
from linclass_app.scene.model import Box, Scene
from linclass_app.settings import Setting
from linclass_app.stage.allowance import Allowance

T = TypeVar("T")
MAX_REMEMBERED = 32
QUICK_SLICE_SECONDS = 0.015


@dataclass(frozen=True)
class Probe:
    """The place that the visitor is pointing at."""

    plot: str
    place: tuple[float, float]
    point: int | None = None  # on a board of many features, the id of the point there


@dataclass(frozen=True)
class Viewing:
    """What the visitor is looking at: the window of each plot, by name, and the hovered place."""

    windows: Mapping[str, Box] = field(default_factory=dict)
    probe: Probe | None = None
    held: Mapping[str, str] = field(default_factory=dict)  # during a gesture, the id of each board's view


@dataclass
class Memory:
    """Results kept from one visitor's picture to the next, so that zooming or hovering refits nothing."""

    scene: Scene | None = None
    results: dict[Hashable, Any] = field(default_factory=dict)
    # Those of the scene before, if it had the same points. What this one does not ask for is then let go.
    inherited: dict[Hashable, Any] = field(default_factory=dict)
    latest: dict[Hashable, Any] = field(default_factory=dict)
    # By name, work that takes many pictures, with what it depends on.
    ongoing: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)

    def turn_to(self, scene: Scene) -> None:
        if self.scene is not scene:
            self.inherited = self.results if self.scene and self.scene.points is scene.points else {}
            self.scene, self.results = scene, {}

    def recall(self, key: Hashable) -> bool:
        """Return whether `results` now has this one."""
        if key in self.inherited:
            _keep(self.results, key, self.inherited.pop(key))
        return key in self.results


def _keep(store: dict[Hashable, Any], key: Hashable, value: T) -> T:
    store.pop(key, None)
    store[key] = value
    if len(store) > MAX_REMEMBERED:
        del store[next(iter(store))]
    return value


class Shot:
    """A scene, and the means to compute from it within the host's limits. `Shot(scene)` serves in a test."""

    def __init__(
        self,
        scene: Scene,
        viewing: Viewing | None = None,
        memory: Memory | None = None,
        allowance: Allowance | None = None,
        at_rest: bool = True,
    ) -> None:
        self.scene = scene
        self.viewing = viewing or Viewing()
        self.unfinished = False
        self._memory = memory or Memory()
        self._allowance = allowance or Allowance()
        self._at_rest = at_rest
        self._memory.turn_to(scene)

    def knob(self, setting: Setting) -> Any:
        return setting.read(self.scene.knobs)

    def at_rest(self) -> bool:
        """Whether the visitor has paused. If not, asking books another picture for when they do."""
        self.unfinished |= not self._at_rest
        return self._at_rest

    def fit(self, method: Method | None = None, **arguments: Any) -> Fit | NoFit:
        """Fit the scene's method, or another. `arguments` go to the estimator and must be hashable."""
        chosen = method or self.scene.method
        key = chosen, tuple(arguments.items())
        return self.remember(key, lambda: fit_points(self.scene.points, chosen, **arguments), f"Fitting {chosen.name}")

    def remember(self, key: Hashable, compute: Callable[[], T], progress: str = "Working") -> T:
        """Compute something once for the present points, within the time allowed for one fit."""
        results = self._memory.results
        if self._memory.recall(key):
            return _keep(results, key, results[key])
        with self._allowance.limited(FIT_SECONDS, progress):
            return _keep(results, key, compute())

    def ongoing(self, name: str, key: Hashable, begin: Callable[[], T]) -> T:
        """Work that outlasts a picture, begun again when its `key` changes. Set `unfinished` to be drawn once more."""
        known = self._memory.ongoing.get(name)
        if known is None or known[0] != key:
            known = self._memory.ongoing[name] = key, begin()
        return known[1]

    @property
    def time_slice(self) -> float:
        """How many seconds this picture may give to such work."""
        return self._allowance.time_slice if self._at_rest else QUICK_SLICE_SECONDS

    def refined(self, key: Hashable, compute: Callable[[bool], T]) -> T:
        """Like `remember`, for what has a quick form and a full one. A zoom does not take the full one away again."""
        full = self._memory.recall((key, True)) or self.at_rest()
        return self.remember((key, full), lambda: compute(full))

    def when_at_rest(self, key: Hashable, compute: Callable[[], T], progress: str = "Working") -> T | None:
        """Like `remember`, for slow things: until the visitor pauses, return the last result for `key`, if any."""
        if self._memory.recall(key) or self.at_rest():
            return _keep(self._memory.latest, key, self.remember(key, compute, progress))
        return self._memory.latest.get(key)

"""Drawing one visitor's pictures within the time allowed, and saying so when that was not enough."""

import logging
from dataclasses import dataclass
from typing import Any

from linclass_app.fitting import NoFit
from linclass_app.limits import PICTURE_SECONDS
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.stage.allowance import Allowance, Overrun
from linclass_app.stage.blocks import Block
from linclass_app.stage.page import Page
from linclass_app.stage.shot import Memory, Shot, Viewing

FAILURE = "Something went wrong while drawing this. Your points are safe; undo, or choose other settings."
TOO_COSTLY = (
    f"Not finished: one picture may take {PICTURE_SECONDS:g} s, and this needs more. "
    "Fewer points, features or models would finish."
)
LEFT_COARSE = f"{TOO_COSTLY} The regions stay coarse."

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Drawn:
    """A picture, or a sentence on why there is no new one."""

    picture: Block | None = None
    unfinished: bool = False  # whether a fuller one follows, once and while the visitor pauses
    notice: str | None = None


class _Unfitted(Shot):
    """Shows the points alone, so that a scene that is too costly to fit can still be edited."""

    def fit(self, method: Method | None = None, **arguments: Any) -> NoFit:
        return NoFit(TOO_COSTLY)


class Drawer:
    """Draws quick and finished pictures. What has overrun once is not tried again until the scene changes."""

    def __init__(self, ongoing: dict[str, Any] | None = None) -> None:
        """`ongoing` is long work that an earlier connection began."""
        self._memory = Memory(ongoing={} if ongoing is None else ongoing)
        self._subject: tuple[Page, Scene] | None = None
        self._finished_for: object = None
        self._coarse_only = self._points_only = False

    def forget(self) -> None:
        """Ongoing work is small, and would never end if it had to start again."""
        self._memory = Memory(ongoing=self._memory.ongoing)

    def expect(self, scene: Scene) -> None:
        """Let go of the fits of other points now, since the next picture may have to wait its turn."""
        if self._memory.scene and self._memory.scene.points is not scene.points:
            self._memory.turn_to(scene)

    def draw(self, page: Page, scene: Scene, viewing: Viewing, paused: bool, allowance: Allowance) -> Drawn:
        if self._subject is None or self._subject[0] is not page or self._subject[1] is not scene:
            self._subject, self._finished_for = (page, scene), None
            self._coarse_only = self._points_only = False
        # Hovering changes nothing, so it must not swap a finished picture for a quick one.
        at_rest = (paused or self._finished_for == viewing.windows) and not self._coarse_only
        shot = (_Unfitted if self._points_only else Shot)(scene, viewing, self._memory, allowance, at_rest)
        try:
            picture = scene.written(page.draw(shot))
        except Overrun:
            self._coarse_only = True
            if at_rest:
                return Drawn(notice=LEFT_COARSE)
            if self._points_only:
                return Drawn(notice=TOO_COSTLY)
            self._points_only = True
            self.forget()
            allowance.extend()
            return self.draw(page, scene, viewing, paused, allowance)
        except Exception:
            _log.exception("A picture could not be drawn")
            return Drawn(notice=FAILURE)
        self._finished_for = viewing.windows if at_rest else None
        return Drawn(picture, shot.unfinished and not self._coarse_only)

"""What every dialog is given, and what it must do."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar

from linclass_app.dialogs.held_files import HeldFiles
from linclass_app.engine.workspace import Workspace
from linclass_app.fitting import Fit, NoFit, fit_points
from linclass_app.limits import FIT_SECONDS
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block
from linclass_app.stage.page import Page
from linclass_app.stage.view_state import ViewState
from linclass_core.budget import within

T = TypeVar("T")


class Host:
    """What a host can do for a dialog. This one has no addresses and no other process, and serves one visitor."""

    has_links = False
    has_processes = False
    route_ending = ""
    local_advice = ""  # what to do about a link that only this computer can open

    def limited(self, seconds: float) -> AbstractContextManager[object]:
        """Tell solvers in the block to stop after `seconds`."""
        return within(seconds)

    def heavy_work(self, size: int) -> AbstractContextManager[object]:
        """Around the reading of files of this many bytes, which takes much memory."""
        return nullcontext()

    def run_apart(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call a function in another process, if the host `has_processes`. Raises `Refused` with the reason."""
        raise NotImplementedError


@dataclass(frozen=True)
class Situation:
    host: Host
    workspace: Workspace
    page: Page
    scene: Scene
    site: str  # the app's address, ending in a slash
    view_state: ViewState
    language: str  # the browser's
    files: HeldFiles
    cache: dict[str, Any]  # spares work while the dialog is open, and may be lost at any time

    def address_of(self, page: Page) -> str:
        return f"{self.site}{page.route}{self.host.route_ending}" if page.route else self.site

    def fit(self, scene: Scene, method: Method) -> Fit | NoFit:
        asked, fit = self.cache.get("fit", (None, None))
        if asked != (method, scene.points):
            with self.host.limited(FIT_SECONDS):
                fit = fit_points(scene.points, method)
            self.cache["fit"] = (method, scene.points), fit
        return fit


class Dialog:
    """It is made anew for each call. All its state is `chosen`: JSON that the browser holds, and nobody has checked."""

    title: str
    is_done = False  # then it closes, and opens next time with what is left in `chosen`
    wanted_file = ""  # the name of a large file whose button was pressed in this call
    edit: dict[str, Any] | None = None  # for the stage to send, as if the visitor had made it on the page

    def __init__(self, situation: Situation, chosen: dict[str, Any]) -> None:
        self.situation = situation
        self.chosen = chosen

    @staticmethod
    def is_offered(host: type[Host]) -> bool:
        return True

    def act(self, name: str, value: Any) -> None:
        """Answer one of its controls."""
        if name == "save":
            self.wanted_file = value
        else:
            self.chosen[name] = value

    def draw(self) -> Block:
        raise NotImplementedError

"""What the site's page asks of Python beside pictures: links, a lesson's way to the Playground, and dialogs."""

import logging
from collections.abc import Callable, Mapping
from typing import Any

from linclass_app.checks import Refused
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts import links
from linclass_app.hosts.worker import contents
from linclass_app.hosts.worker.dialogs.base import Dialog, Situation, refusal
from linclass_app.stage.blocks import Block, column
from linclass_app.stage.vantage import Vantage

FAILURE = "Something went wrong in this dialog. Your points are safe; close it and try again."

_log = logging.getLogger(__name__)


class Errands:
    """static/hosts/site calls the public methods by name."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._dialog: Dialog | None = None
        self._memory: dict[str, Any] = {}

    def follow_link(self, route: str, parameters: Mapping[str, str]) -> dict[str, Any]:
        """Return the link's `vantage`, or the sentences of its `refusal`."""
        page = self._workspace.page(route)
        try:
            vantage = links.follow(self._workspace, page, parameters, contents.routes_of_steps())
        except Refused as reason:
            return {"refusal": [str(reason), links.reassurance(page)]}
        return {"vantage": vantage and vantage.document}

    def take_along(self, route: str) -> None:
        """Bring a lesson's points to the Playground."""
        lesson = contents.lessons()[route]
        taken, title, edited = lesson.taken_along(self._workspace.scene_on(lesson.page))
        self._workspace.post(lambda _: taken, title, edited=edited)

    def open_dialog(self, name: str, route: str, site: str, vantage: Any, language: str) -> Block | None:
        # Their libraries arrive after the engine has started.
        from linclass_app.hosts.worker.dialogs.by_name import DIALOGS

        def first() -> None:
            page = self._workspace.page(route)
            scene = self._workspace.scene_on(page)
            self._dialog = DIALOGS[name](
                Situation(self._workspace, page, scene, site, Vantage.read(vantage), self._memory, language)
            )

        return self._drawn_after(first)

    def use_dialog(self, name: str, value: Any) -> Block | None:
        return self._drawn_after(lambda: self._dialog.act(name, value) if self._dialog else None)

    def close_dialog(self) -> None:
        self._dialog = None

    def _drawn_after(self, change: Callable[[], object]) -> Block | None:
        """None once the dialog has done its job."""
        try:
            change()
            return self._dialog.draw() if self._dialog and not self._dialog.is_done else None
        except Exception:
            _log.exception("A dialog failed")
            return column(refusal(FAILURE))

"""What the site's page asks of Python beside pictures: links, a lesson's way to the Playground, and dialogs."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from linclass_app.checks import Refused
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts import links
from linclass_app.hosts.worker import contents

if TYPE_CHECKING:
    from linclass_app.dialogs.calls import Dialogs


class Calls:
    """static/hosts/site calls the public methods by name."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._dialogs: Dialogs | None = None

    def follow_link(self, route: str, parameters: Mapping[str, str]) -> dict[str, Any]:
        """Return the link's `viewState`, or the sentences of its `refusal`."""
        page = self._workspace.page(route)
        try:
            view_state = links.follow(self._workspace, page, parameters, contents.routes_of_steps())
        except Refused as reason:
            return {"refusal": [str(reason), links.reassurance(page)]}
        return {"viewState": view_state and view_state.document}

    def take_along(self, route: str) -> None:
        """Bring a lesson's points to the Playground."""
        lesson = contents.lessons()[route]
        taken, title, edited = lesson.taken_along(self._workspace.scene_on(lesson.page))
        self._workspace.post(lambda _: taken, title, edited=edited)

    def call_dialog(self, call: Mapping[str, Any]) -> dict[str, Any]:
        # Their libraries arrive after the engine has started.
        from linclass_app.dialogs.calls import Dialogs
        from linclass_app.hosts.worker.dialogs import SiteHost

        self._dialogs = self._dialogs or Dialogs(self._workspace)
        return self._dialogs.answer(call, SiteHost())

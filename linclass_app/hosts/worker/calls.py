"""What the site's page asks of Python beside pictures: links, dialogs, a lesson's points, and a platform's data."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from linclass_app.checks import Refused
from linclass_app.course.decks.saved import read_deck
from linclass_app.course.decks.session import DeckSession, session_of
from linclass_app.course.scorm import attempt
from linclass_app.course.scorm.player import ROUTE
from linclass_app.engine.workspace import Workspace
from linclass_app.hosts import links
from linclass_app.hosts.worker import contents

if TYPE_CHECKING:
    from linclass_app.dialogs.calls import Dialogs


class Calls:
    """static/hosts/site and static/hosts/scorm call the public methods by name."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._dialogs: Dialogs | None = None
        # A package's, until the stage has asked for its first picture.
        self._launched: DeckSession | None = None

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

    def open_package(self, deck: Any, launch: Mapping[str, Any]) -> dict[str, Any]:
        """Open a SCORM package's deck. Return the student's `sheets`, or the sentence of a `refusal`."""
        try:
            scene = attempt.resumed(read_deck(deck), launch)
        except Refused as reason:
            return {"refusal": str(reason)}
        session = session_of(scene)
        assert session is not None
        self._workspace.post(lambda _: scene, session.deck.title, self._workspace.page(ROUTE).scene)
        self._launched = session
        return {"sheets": session.document["sheets"]}

    def report_to_platform(self) -> dict[str, Any] | None:
        """None if Python has started again, and the page has yet to give it the answers."""
        session = session_of(self._workspace.scene_on(self._workspace.page(ROUTE))) or self._launched
        if session is None:
            return None
        return attempt.report(session.deck, session.sheet)

    def call_dialog(self, call: Mapping[str, Any]) -> dict[str, Any]:
        # Their libraries arrive after the engine has started.
        from linclass_app.dialogs.calls import Dialogs
        from linclass_app.hosts.worker.dialogs import SiteHost

        self._dialogs = self._dialogs or Dialogs(self._workspace)
        return self._dialogs.answer(call, SiteHost())

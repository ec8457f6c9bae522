"""Opening the scene or the deck in a page's address."""

from collections.abc import Collection, Mapping

from linclass_app.course.decks import saved
from linclass_app.course.decks.deck import shown_on
from linclass_app.course.decks.reader import SCENE, received
from linclass_app.course.decks.session import is_of_decks
from linclass_app.engine.workspace import Workspace
from linclass_app.sharing import link
from linclass_app.stage.page import Page
from linclass_app.stage.view_state import ViewState

PARAMETERS = link.PARAMETER, saved.PARAMETER
TITLE = "From a link"


def follow(
    workspace: Workspace, page: Page, parameters: Mapping[str, str], routes: Collection[str]
) -> ViewState | None:
    """Return how a scene is to be looked at. A deck's steps must be on `routes`. Raises `Refused` with the reason."""
    if page.scene == SCENE and saved.PARAMETER in parameters:
        deck = shown_on(routes, saved.decode(parameters[saved.PARAMETER]))
        workspace.post(lambda scene: received(scene, deck), TITLE, SCENE)
    elif not is_of_decks(page) and link.PARAMETER in parameters:
        linked = link.decode(parameters[link.PARAMETER])
        workspace.post(lambda _: linked, TITLE, page.scene)
        return ViewState.in_address(parameters)
    return None


def reassurance(page: Page) -> str:
    """What follows a refusal."""
    return "Your own decks are unchanged." if page.scene == SCENE else "Your own scene is unchanged."

"""The picture that a page opens with. It is the same for every new visitor, so a host can draw it ahead."""

from typing import Any

from linclass_app.engine.conversation import Conversation
from linclass_app.engine.keeping import kept_document
from linclass_app.engine.workspace import Workspace
from linclass_app.opening import first_scenes
from linclass_app.stage.allowance import Allowance
from linclass_app.stage.page import MAIN, Page


def opening(page: Page, allowance: Allowance, *, in_full: bool) -> Any:
    """Return the `changes` of a first answer, which static/js/connection/stand_in.js gives to the stage.

    They come with the documents that the picture `replaces`, as `Workspace.arrive` does.
    """
    conversation = Conversation(Workspace([page]), "tab")
    conversation.receive({"request": 1, "page": page.route})
    conversation.apply()
    drawn = conversation.draw(allowance, paused=in_full)
    if drawn.picture is None:
        raise RuntimeError(f"{page.title} could not be drawn. {drawn.notice}")
    others = [scene for scene in first_scenes() if page.scene == MAIN and scene != page.opening()]
    return conversation.answer(drawn)["changes"] | {"replaces": [kept_document(scene) for scene in others]}

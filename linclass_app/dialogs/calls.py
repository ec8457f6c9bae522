"""Answering the calls of an open dialog. docs/architecture.md describes them."""

import logging
from collections.abc import Mapping
from typing import Any

from linclass_app import checks
from linclass_app.course.decks.session import session_of
from linclass_app.dialogs.base import Dialog, Host, Situation
from linclass_app.dialogs.cross_check import CrossCheck
from linclass_app.dialogs.held_files import HeldFiles, Missing
from linclass_app.dialogs.parts import refusal
from linclass_app.dialogs.predictions import Predictions
from linclass_app.dialogs.save import Save
from linclass_app.dialogs.share import HandOut, Share
from linclass_app.dialogs.source import SourceCode
from linclass_app.dialogs.upload import Upload
from linclass_app.engine.workspace import Workspace
from linclass_app.stage.blocks import column
from linclass_app.stage.view_state import ViewState

# By the names that `dialog_button` gives.
DIALOGS: dict[str, type[Dialog]] = {
    "cross_check": CrossCheck,
    "hand_out": HandOut,
    "predictions": Predictions,
    "save": Save,
    "share": Share,
    "source": SourceCode,
    "upload": Upload,
}
FAILURE = "Something went wrong in this dialog. Your points are safe; close it and try again."
MAX_ADDRESS_LENGTH = 1000

_log = logging.getLogger(__name__)


def titles(host: type[Host]) -> dict[str, str]:
    """Of the dialogs that a host has, by name. Its stage leaves out the buttons of the others."""
    return {name: dialog.title for name, dialog in DIALOGS.items() if dialog.is_offered(host)}


class Dialogs:
    """Those of one workspace. It holds only what spares work, so a new one can carry on from any call."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._files = HeldFiles()
        self._cache: dict[str, Any] = {}

    def answer(self, call: Mapping[str, Any], host: Host) -> dict[str, Any]:
        """For one thread at a time."""
        try:
            return self._answer(call, host)
        except Missing as missing:
            return {"missing": str(missing)}
        except checks.Refused as reason:
            return {"blocks": column(refusal(str(reason)))}
        except Exception:
            _log.exception("A dialog failed")
            return {"blocks": column(refusal(FAILURE))}

    def forget(self) -> None:
        self._files, self._cache = HeldFiles(), {}

    def _answer(self, call: Mapping[str, Any], host: Host) -> dict[str, Any]:
        if "piece" in call:
            self._files.receive(checks.mapping(call["piece"], "A piece of a file"))
            return {}
        if call.get("isClosed"):
            self.forget()
            return {}
        name = checks.name(call.get("name"), "A dialog's name")
        if name not in titles(type(host)):
            raise checks.Refused(f"There is no dialog called {checks.quoted(name)}.")
        situation = self._situation(call, host)
        if situation is None:
            return {"callAgain": True}
        session = session_of(situation.scene)
        if session and session.hides_answers and not session.is_own and name != "share":
            raise checks.Refused("This is not offered in a deck for marks.")
        dialog = DIALOGS[name](situation, dict(checks.mapping(call.get("chosen", {}), "The choices")))
        if call.get("action"):
            control, value = checks.sequence(call["action"], "An action", 2, 2)
            dialog.act(checks.name(control, "A control's name"), value)
        if dialog.is_done:
            self.forget()
            return {"isDone": True, "chosen": dialog.chosen}
        blocks = situation.scene.written(dialog.draw())
        reply = {"blocks": blocks, "chosen": dialog.chosen}
        if dialog.edit:
            reply["edit"] = dialog.edit
        return reply

    def _situation(self, call: Mapping[str, Any], host: Host) -> Situation | None:
        """None while the visitor's scene is still in their browser alone."""
        page = self._workspace.page(call.get("page"))
        scene = self._workspace.scene(page.scene)
        if scene is None:
            return None
        return Situation(
            host=host,
            workspace=self._workspace,
            page=page,
            scene=scene,
            site=checks.words(call.get("site", ""), "The address", MAX_ADDRESS_LENGTH),
            view_state=ViewState.read(call.get("viewState", {})),
            language=checks.words(call.get("language", ""), "The language", 100),
            files=self._files,
            cache=self._cache,
        )

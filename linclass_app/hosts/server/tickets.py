"""The secret by which a page claims its workspace on the stage's socket."""

import secrets
from weakref import WeakValueDictionary

from linclass_app.engine.workspace import Workspace
from linclass_app.hosts.server.dialogs import DialogCalls


class Ticket:
    """Good for as long as whoever made it keeps it, such as a Streamlit session."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.dialog_calls = DialogCalls(workspace)
        self.token = secrets.token_urlsafe(24)
        _issued[self.token] = self


_issued: WeakValueDictionary[str, Ticket] = WeakValueDictionary()


def count() -> int:
    return len(_issued)


def find(token: object) -> Ticket | None:
    return _issued.get(token) if isinstance(token, str) else None

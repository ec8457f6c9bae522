"""Keeping a drag from flashing the notebook's busy sign.

ipykernel says "busy" and then "idle" for each message to a widget. JupyterLab then changes its tab's icon, its toolbar
and its status bar twice for every move of the hand, which halves the refits. A board only hands a message to its own
thread, so "busy" is left out for those. There is no public way to ask for that; on any other kernel nothing changes.
"""

from functools import cache
from typing import Any

from IPython import get_ipython

# Of the boards' channels.
comm_ids: set[str] = set()


@cache
def skip_busy_for_boards() -> None:
    kernel = getattr(get_ipython(), "kernel", None)
    if kernel is None or not hasattr(kernel, "_publish_status"):
        return
    publish = kernel._publish_status

    def unless_for_a_board(status: str, *arguments: Any, **keywords: Any) -> None:
        if status != "busy" or arguments != ("shell",) or keywords or not _is_for_a_board(kernel.get_parent("shell")):
            publish(status, *arguments, **keywords)

    kernel._publish_status = unless_for_a_board


def _is_for_a_board(message: dict[str, Any]) -> bool:
    return message.get("content", {}).get("comm_id") in comm_ids

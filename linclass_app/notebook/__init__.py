"""LinClass in a notebook: a live board, figures, and a check of one's own run against ours."""

from typing import TYPE_CHECKING, Any

from linclass_app.notebook.figures import animate, plot
from linclass_app.notebook.tracing import first_difference, steps

if TYPE_CHECKING:
    from linclass_app.notebook.board import Board

__all__ = ["Board", "animate", "first_difference", "plot", "steps"]


def __getattr__(name: str) -> Any:
    """Only the board needs the extra."""
    if name != "Board":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        from linclass_app.notebook.board import Board
    except ModuleNotFoundError as missing:
        advice = 'Board needs anywidget. Install LinClass with its extra: pip install "linclass[notebook]"'
        raise ImportError(advice) from missing
    return Board

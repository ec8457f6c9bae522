"""Markup for words that depend on the visitor's device or tool, which only the browser knows.

Text that is not markup, such as a refusal or a control's help, names no gesture of the mouse.
"""


def by_device(mouse: str, touch: str) -> str:
    """Plain words for a mouse, and those that take their place on a touch screen."""
    return f"[[{mouse}|{touch}]]"


def with_tools(markup: str, *tools: str) -> str:
    """Words that hold while one of these tools is chosen. Any other tool says what it does instead."""
    return f"[[{' '.join(tools)}:{markup}:]]"


CLICK, CLICK_LOWER = by_device("Click", "Tap"), by_device("click", "tap")
# Nothing with the Add tool, for which tasks are written.
OTHER_TOOL = with_tools("", "add")

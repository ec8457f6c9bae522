"""Which picture a host draws next, and when. The host does the drawing and the waiting.

A request is answered with a quick picture. When the visitor pauses, a fuller one follows if the page has more to
show, such as finer regions or cross-validation, and then more for as long as an experiment runs.
"""

from linclass_app.hosts.timing import PAUSE_SECONDS


class Schedule:
    """The pictures that are due for one batch of requests. Newer requests get a new schedule.

    `was_dragging` says whether a drag was under way before these requests. With `is_fuller` the quick picture is
    left out.
    """

    def __init__(self, *, was_dragging: bool = False, is_fuller: bool = False) -> None:
        self.is_fuller = is_fuller
        # How long no request must come before the next picture is drawn, or None once no picture is due.
        self.delay: float | None = 0
        self._was_dragging = was_dragging

    def sent(self, *, unfinished: bool, is_dragging: bool) -> None:
        """A picture has been sent. It is `unfinished` if the page has more to show."""
        if is_dragging or not unfinished:
            self.delay = None
        elif self.is_fuller or self._was_dragging:
            # The visitor has paused already, or has just ended a drag, which is a pause for certain.
            self.delay = 0
        else:
            self.delay = PAUSE_SECONDS
        self.is_fuller = True

    def interrupted(self) -> None:
        """A picture gave way to a message. It is still due, unless that message is a request."""
        self.delay = PAUSE_SECONDS

"""How a host limits the work that goes into a picture."""

import math
from collections.abc import Iterator
from contextlib import contextmanager


class Overrun(BaseException):
    """The picture has had all its time, in work that could not be asked to stop."""


class Allowance:
    """This one sets no limit. A host that shares its processor gives a stricter one, which may raise `Overrun`."""

    time_slice = math.inf  # the seconds that one picture gives to work which goes on in the next

    @contextmanager
    def limited(self, seconds: float, progress: str) -> Iterator[None]:
        """Tell solvers in the block to stop after `seconds`. `progress` says what the visitor is waiting for."""
        yield

    def extend(self) -> None:
        """After an overrun, allow a moment to show something simpler."""

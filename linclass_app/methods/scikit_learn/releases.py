"""What changes between scikit-learn's releases. A script runs on its reader's own, which may not be the server's."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version

Release = tuple[int, ...]

# As in requirements.txt. Before it, the solver that we name for logistic regression had no softmax.
OLDEST = "1.6"
# How a script finds the same as `installed`.
IN_SCRIPT = 'VERSION = tuple(map(int, re.findall(r"\\d+", sklearn.__version__)))'


@cache
def installed() -> Release:
    return tuple(map(int, re.findall(r"\d+", version("scikit-learn"))))


@dataclass(frozen=True)
class Caveat:
    """A difference from our model that scikit-learn has only before a release, or only from that release on."""

    words: str
    release: Release
    before: bool

    def applies_to(self, release: Release) -> bool:
        return (release < self.release) == self.before

    @property
    def condition(self) -> str:
        return f"VERSION {'<' if self.before else '>='} {self.release}"

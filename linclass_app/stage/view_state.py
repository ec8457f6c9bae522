"""How a scene is being looked at: the zoom, and where its replay stands. static/js/view-state.js follows it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from linclass_app import checks
from linclass_app.scene.model import Box

# Beyond the end of any run.
LAST_STEP = 10**9


@dataclass(frozen=True)
class ViewState:
    view: Box | None = None
    step: int | None = None
    visit: int | None = None  # in place of `step`, for a perceptron that stops at every point

    @staticmethod
    def read(raw: Any) -> "ViewState":
        """Raises `Refused` with the reason."""
        given = checks.mapping(raw, "The view")
        view, *counts = (given.get(key) for key in ("view", "step", "visit"))
        step, visit = (None if n is None else checks.whole(n, "A replay's step", 0, LAST_STEP) for n in counts)
        return ViewState(None if view is None else checks.box(view, "The view"), step, visit)

    @staticmethod
    def in_address(parameters: Mapping[str, str]) -> "ViewState":
        """A damaged one costs only the zoom and the step, so it is no reason to refuse a link."""
        try:
            numbers = {key: [float(part) for part in parameters[key].split(",")] for key in KEYS if key in parameters}
            return ViewState.read({key: parts if key == "view" else parts[0] for key, parts in numbers.items()})
        except ValueError:
            return ViewState()

    @property
    def document(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value is not None}

    @property
    def query(self) -> str:
        """What follows a link's scene. The view has the fewest digits that place it to a pixel."""
        written = self.document
        if self.view:
            left, right, bottom, top = self.view
            remoteness = max(max(abs(left), abs(right)) / (right - left), max(abs(bottom), abs(top)) / (top - bottom))
            digits = 3 + len(str(int(remoteness)))
            written["view"] = ",".join(f"{edge:.{digits}g}".replace("+", "") for edge in self.view)
        return "".join(f"&{key}={value}" for key, value in written.items())


KEYS = tuple(vars(ViewState()))

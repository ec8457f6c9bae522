"""The students' points on each board of a room: the visitor's own, and each step of a lesson or a deck."""

from dataclasses import dataclass, replace
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.decks.desk import desk_of
from linclass_app.course.frame import GO
from linclass_app.scene import edits
from linclass_app.scene.guests import among
from linclass_app.scene.model import Scene
from linclass_app.sharing.document import document_of_arrays, from_document
from linclass_app.stage.page import MAIN, Page
from linclass_core.shared.lazy import lazy

MOST_BOARDS = 2_000


@dataclass(frozen=True, eq=False)
class Board:
    scene: Scene  # with the students' points alone

    @staticmethod
    def of(scene: Scene, ids: range) -> "Board":
        return Board(replace(scene, points=scene.points.where(among(scene.points, ids)), papers=None, knobs={}))

    @lazy
    def document(self) -> dict[str, Any]:
        return document_of_arrays(self.scene)


def board_name(page: Page, scene: Scene) -> str:
    """The name of the page's scene, and then what tells its steps apart."""
    if page.scene == MAIN:
        return MAIN
    if desk := desk_of(scene):
        return f"{page.scene} {desk.step and desk.step.id}"
    return f"{page.scene} {scene.knobs.get(GO)}"


def takes_points(page: Page, scene: Scene) -> bool:
    """Whether students may add to this board. A question's points, and a locked step's, are fixed."""
    try:
        page.vet(scene, edits.clear(scene))
    except Refused:
        return False
    return page.question(scene) is None


def read_boards(raw: Any) -> dict[str, Board]:
    given = checks.mapping(raw, "The boards")
    names = checks.sequence(list(given), "The boards", 0, MOST_BOARDS)
    return {name: Board(from_document(given[name])) for name in names}

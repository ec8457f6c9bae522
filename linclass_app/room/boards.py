"""The students' points on each board of a room: the visitor's own, and each step of a lesson or a deck."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.course.decks.session import session_of
from linclass_app.course.frame import GO
from linclass_app.course.question_page import question_on
from linclass_app.limits import MAX_ROOM_POINTS
from linclass_app.scene import edits
from linclass_app.scene.guests import among
from linclass_app.scene.model import Scene
from linclass_app.sharing.document import document_of_arrays, from_document
from linclass_app.stage.page import MAIN, Page
from linclass_core.shared.lazy import lazy

# A board without points is kept for a while, as a phone's point may come late.
MOST_EMPTY_BOARDS = 30
MOST_BOARDS = MAX_ROOM_POINTS + MOST_EMPTY_BOARDS
TAKES_NO_POINTS = "No points can be added to this step."


@dataclass(frozen=True, eq=False)
class Board:
    scene: Scene  # with the students' points alone

    @staticmethod
    def of(scene: Scene, ids: range) -> "Board":
        return Board(replace(scene, points=scene.points.where(among(scene.points, ids)), open_deck=None, knobs={}))

    def is_of(self, scene: Scene, ids: range) -> bool:
        """Whether `scene` differs only in what the students' edits do not depend on, such as the classifier."""
        points = scene.points.where(among(scene.points, ids))
        return points == self.scene.points and _layout(scene) == _layout(self.scene)

    @lazy
    def document(self) -> dict[str, Any]:
        return document_of_arrays(self.scene)


def _layout(scene: Scene) -> tuple[object, ...]:
    return scene.class_names, scene.feature_names, scene.frame, scene.one_feature, scene.recipe


def with_board(boards: Mapping[str, Board], name: str, board: Board) -> dict[str, Board]:
    """It comes last, and the empty boards that were shown longest ago go."""
    kept = {other: each for other, each in boards.items() if other != name} | {name: board}
    empty = [other for other, each in kept.items() if not len(each.scene.points)]
    for other in empty[:-MOST_EMPTY_BOARDS]:
        del kept[other]
    return kept


def board_name(page: Page, scene: Scene) -> str:
    """The name of the page's scene, and then what tells its steps apart."""
    if page.scene == MAIN:
        return MAIN
    if session := session_of(scene):
        return f"{page.scene} {session.deck.id} {session.step and session.step.id}"
    return f"{page.scene} {scene.knobs.get(GO)}"


def is_being_printed(scene: Scene) -> bool:
    """The print view goes through a deck's steps, perhaps with their answers. A room waits until it has finished."""
    session = session_of(scene)
    return bool(session and session.before_printing)


def why_no_points(page: Page, scene: Scene) -> str:
    """Why students may not add to this board, if so.

    A question's points, and a locked step's, are fixed. A tap on a phone gives the values of only two features.
    """
    if question_on(page, scene) is not None or scene.points.has_many_features or scene.points.has_large_table:
        return TAKES_NO_POINTS
    try:
        page.vet(scene, edits.clear(scene))
    except Refused as refusal:
        return str(refusal)
    return ""


def takes_points(page: Page, scene: Scene) -> bool:
    return not why_no_points(page, scene)


def read_boards(raw: Any) -> dict[str, Board]:
    given = checks.mapping(raw, "The boards")
    names = checks.sequence(list(given), "The boards", 0, MOST_BOARDS)
    return {name: Board(from_document(given[name])) for name in names}

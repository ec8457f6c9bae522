"""A page that can show a question: a lesson or a deck."""

from collections.abc import Callable
from dataclasses import dataclass

from linclass_app.course.decks.deck import DeckStep
from linclass_app.scene.model import Scene
from linclass_app.stage.page import Page


@dataclass(frozen=True, eq=False, kw_only=True)
class QuestionPage(Page):
    question: Callable[[Scene], DeckStep | None]


def question_on(page: Page, scene: Scene) -> DeckStep | None:
    """The question that a page is showing, if any, as a step that a deck can take or a room be asked."""
    if isinstance(page, QuestionPage):
        return page.question(scene)
    return None

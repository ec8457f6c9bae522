"""The pages of a static site: the app's own, without the room and the deck editor."""

from importlib import import_module
from typing import Any

from linclass_app.course.decks.reader import Reader
from linclass_app.course.lesson import Lesson
from linclass_app.course.scorm.player import PackagePlayer
from linclass_app.hosts.sections import sections_of
from linclass_app.stage.page import Page

TOOLS = ("playground", "training", "compare", "experiments")


def _of_the_app(module: str) -> Any:
    """The pages lie above the package, which cannot name them in an import."""
    return import_module(f"pages.{module}")


def lessons() -> dict[str, Lesson]:
    return {lesson.route: lesson for lesson in _of_the_app("lessons").LESSONS}


def sections() -> dict[str, list[Page]]:
    decks = _of_the_app("decks")
    reader = Reader(decks.PLAYER).page(decks.PAGE.route, "Open a deck")
    tools = [_of_the_app(name).PAGE for name in TOOLS]
    return sections_of(tools, _of_the_app("lesson_map").PAGE, list(lessons().values()), [*decks.HOSTED, reader])


def pages() -> list[Page]:
    return [page for section in sections().values() for page in section]


def package_page() -> Page:
    """The one that a SCORM package shows. A site has no address for it."""
    return PackagePlayer(_of_the_app("decks").PLAYER.pages).package_page()


def routes_of_steps() -> list[str]:
    """The pages that a deck's steps can be shown on."""
    return list(_of_the_app("decks").PLAYER.pages)

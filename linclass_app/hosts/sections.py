"""The pages of the menu, under its headings."""

from collections.abc import Iterable, Sequence

from linclass_app.course.lesson import Lesson
from linclass_app.stage.page import Page

Sections = dict[str, list[Page]]
JOIN_ROUTE = "join"
# Routes that the server answers without a page of that route.
RESERVED = {
    JOIN_ROUTE: "the page at which students join a room",
    "playground": "the Playground",
    "linclass": "LinClass's own files",
}


def sections_of(
    tools: Sequence[Page], course_map: Page, lessons: Sequence[Lesson], teaching: Sequence[Page]
) -> Sections:
    """Stops the program with a message if two pages have one route."""
    sections = {
        "": list(tools),
        "Lessons": [course_map, *(lesson.page for lesson in lessons)],
        "Teaching": list(teaching),
    }
    _check_routes(page for section in sections.values() for page in section)
    return sections


def by_route(sections: Sections) -> dict[str, Page]:
    return {page.route: page for section in sections.values() for page in section}


def _check_routes(pages: Iterable[Page]) -> None:
    owners = dict(RESERVED)
    for page in pages:
        if page.route in owners:
            raise SystemExit(
                f"LinClass cannot start: {owners[page.route]} and “{page.title}” both have the address /{page.route}. "
                "Give the lesson that you added another route."
            )
        owners[page.route] = f"“{page.title}”"

"""The pages of the menu, under its headings."""

from collections.abc import Sequence
from dataclasses import replace

from linclass_app.course.lesson import Lesson
from linclass_app.stage.page import Page


def sections_of(
    tools: Sequence[Page], course_map: Page, lessons: Sequence[Lesson], decks: Sequence[Page]
) -> dict[str, list[Page]]:
    """A teacher's lesson keeps its route, even if a tool has since been given the same."""
    taken = {lesson.route for lesson in lessons}

    def beside_the_lessons(pages: Sequence[Page]) -> list[Page]:
        return [replace(page, route=f"{page.route}-2") if page.route in taken else page for page in pages]

    return {
        "": beside_the_lessons(tools),
        "Lessons": [course_map, *(lesson.page for lesson in lessons)],
        "Decks": beside_the_lessons(decks),
    }

"""The map of the course: where to start, the lessons in order, and the four families of methods."""

from functools import cache
from importlib.resources import files

from linclass_app.catalogue import CATALOGUE
from linclass_app.course.frame import OPEN
from linclass_app.course.lesson import MAP_ROUTE, Lesson
from linclass_app.opening import opening_scene
from linclass_app.stage.block_types import NEXT_LESSON, STEPS_DONE
from linclass_app.stage.blocks import Block, column, heading, link, row, text
from linclass_app.stage.page import Page
from pages.lessons import LESSONS

FAMILIES = {
    "Discriminant": (r"x \mapsto C_k", "Learn the boundary itself."),
    "Discriminative": (r"p(C_k \mid x)", "Learn each class's probability."),
    "Generative": (r"p(x \mid C_k)\, p(C_k)", "Learn what each class looks like."),
    "Non-parametric": (r"\{x_n, ‹t›_n\}", "Keep the examples, and compare with them."),
}
WELCOME = "The first lesson takes ten minutes, and you need to know nothing before it."


@cache
def course_map() -> Block:
    lessons = [{"route": each.route, "title": each.page.title, "steps": len(each.titles)} for each in LESSONS]
    onward = NEXT_LESSON.make({"lessons": lessons, "welcome": WELCOME, "opensStep": OPEN})
    return column(
        row(heading("The lessons, in order", 1), row(onward, style="inline secondary"), style="inline"),
        row(*map(_card, LESSONS), style="inline cards"),
        heading("In summary: four ways to classify"),
        row(*map(_family, FAMILIES), style="inline cards"),
        style="map",
    )


def _family(family: str) -> Block:
    formula, idea = FAMILIES[family]
    methods = " · ".join(entry.name for entry in CATALOGUE.values() if entry.family == family)
    return column(row(_badge(family), text(f"${formula}$"), style="inline"), text(idea), text(methods, "hint"))


def _badge(family: str) -> Block:
    if family not in FAMILIES:
        return row(text("Any method"), style="inline badge")
    return row(text(family), style=f"inline badge family{list(FAMILIES).index(family)}")


def _card(lesson: Lesson) -> Block:
    emblem = files("linclass_app") / "static" / "emblems" / f"{lesson.route}.svg"
    words = text(f"**{lesson.number}. {lesson.name}**"), text(lesson.question)
    done = STEPS_DONE.make({"name": lesson.route, "steps": len(lesson.titles)})
    body = *words, row(_badge(lesson.family), done, style="inline")
    return link(lesson.route, *body, svg=emblem.read_text(encoding="utf-8") if emblem.is_file() else "")


PAGE = Page(MAP_ROUTE, "Map of the course", opening_scene, lambda _: course_map())

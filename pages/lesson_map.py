"""The map of the course: the four families of methods, and the lessons in order."""

from functools import cache
from importlib.resources import files

from linclass_app.catalogue import CATALOGUE
from linclass_app.course.lesson import Lesson
from linclass_app.opening import opening_scene
from linclass_app.stage.blocks import Block, column, heading, link, row, text
from linclass_app.stage.page import Page
from pages.lessons import LESSONS

FAMILIES = {
    "Discriminant": (r"x \mapsto C_k", "Learn the boundary itself."),
    "Discriminative": (r"p(C_k \mid x)", "Learn each class's probability."),
    "Generative": (r"p(x \mid C_k)\, p(C_k)", "Learn what each class looks like."),
    "Non-parametric": (r"\{x_n, ‹t›_n\}", "Keep the data, and ask it."),
}


@cache
def course_map() -> Block:
    return column(
        heading("Four ways to classify", 1),
        row(*map(_family, FAMILIES), style="inline cards"),
        heading("The lessons, in order", 1),
        row(*map(_card, LESSONS), style="inline cards"),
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
    words = text(f"**{lesson.number}. {lesson.name}**"), text(lesson.question), _badge(lesson.family)
    return link(lesson.route, *words, svg=emblem.read_text(encoding="utf-8") if emblem.is_file() else "")


PAGE = Page("lessons", "Map of the course", opening_scene, lambda _: course_map())

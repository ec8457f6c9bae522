"""Finding the lessons, and putting them in order."""

from collections.abc import Iterable
from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules

from linclass_app.course.lesson import Lesson


def lessons_in(package: str) -> list[Lesson]:
    modules = iter_modules(import_module(package).__path__)
    return in_order(import_module(f"{package}.{module.name}").LESSON for module in modules)


def in_order(lessons: Iterable[Lesson]) -> list[Lesson]:
    """The lessons sorted by their numbers and then numbered from 1, each leading to the next."""
    ordered = sorted(lessons, key=lambda lesson: (lesson.number, lesson.route))
    course: list[Lesson] = []
    following = None
    for number in range(len(ordered), 0, -1):
        following = replace(ordered[number - 1], number=number, following=following)
        course.insert(0, following)
    return course

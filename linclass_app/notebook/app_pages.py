"""The app's pages, which lie beside the package and not in it."""

import sys
from importlib import import_module
from types import ModuleType

from linclass_app.hosts.command import SITE
from linclass_app.stage.page import Page

PACKAGE = "pages"
MODULES = {"": "playground", "playground": "playground", "training": "training", "compare": "compare"}
_ours: dict[str, ModuleType] = {}


def _taken_out() -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == PACKAGE}


def _imported(name: str) -> ModuleType:
    """The notebook may have a package of the same name, which stays its own."""
    theirs = _taken_out()
    sys.modules.update(_ours)
    sys.path.insert(0, str(SITE))
    try:
        return import_module(f"{PACKAGE}.{name}")
    finally:
        sys.path.remove(str(SITE))
        _ours.update(_taken_out())
        sys.modules.update(theirs)


def page_at(route: str) -> Page:
    """Raises a `ValueError` that lists the routes."""
    if (route := route.strip("/").lower()) in MODULES:
        return _imported(MODULES[route]).PAGE
    lessons = {lesson.route: lesson for lesson in _imported("lessons").LESSONS}
    if route not in lessons:
        raise ValueError(f"There is no page {route!r}. There are: {', '.join(filter(None, [*MODULES, *lessons]))}.")
    return lessons[route].page

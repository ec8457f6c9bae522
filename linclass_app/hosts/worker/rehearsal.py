"""The part of `linclass build` that needs Pyodide: drawing each page's opening picture, and compiling."""

import json
import sys
from importlib import import_module
from pathlib import Path
from py_compile import PycInvalidationMode
from py_compile import compile as compile_file
from typing import Any

from linclass_app.course.lesson import TAKE_ALONG, Lesson
from linclass_app.course.prose import as_written
from linclass_app.data import on_demand
from linclass_app.dialogs.calls import titles
from linclass_app.hosts.openings import opening
from linclass_app.hosts.timing import Timed
from linclass_app.hosts.worker import contents
from linclass_app.hosts.worker.dialogs import SiteHost
from linclass_app.hosts.worker.plain_json import as_text
from linclass_app.notation import NOTATIONS

ON_DEMAND = ("linclass_app.files.sheets", "chardet")
# By the Source dialog, and in exported scripts.
SHOWN_AS_SOURCE = ("app/linclass_core/", "app/linclass_app/methods/scikit_learn/scripted.py")
# Pyodide reads its own as it starts.
WITH_DOCSTRINGS = ("app/", "stdlib/_pyodide/", "stdlib/pyodide/")


def rehearse(work: str) -> None:
    """`work` is the folder that hosts/site/bundles.py has laid out."""
    on_demand.read_with(lambda file: Path(work, "on_demand", file).read_bytes())
    lessons = contents.lessons()
    menu = {
        heading: [{"page": page.route, "scene": page.scene, "title": page.title} for page in pages]
        for heading, pages in contents.sections().items()
    }
    openings = {
        page.route: {"changes": opening(page, Timed(), in_full=True), "footer": _footer(lessons.get(page.route))}
        for page in contents.pages()
    }
    for module in ON_DEMAND:
        import_module(module)
    pyodide = json.loads(Path(work, "pyodide/pyodide-lock.json").read_bytes())["info"]
    rehearsed = {"menu": menu, "dialogs": titles(SiteHost), "openings": openings, "pyodide": pyodide}
    Path(work, "rehearsed.json").write_text(as_text(rehearsed), "utf-8")
    _compile(Path(work))


def _footer(lesson: Lesson | None) -> dict[str, Any] | None:
    if lesson is None:
        return None
    following = lesson.following and {"page": lesson.following.route, "title": f"Next lesson: {lesson.following.name}"}
    derivations = {key: as_written(notation.write(lesson.derivation)) for key, notation in NOTATIONS.items()}
    return {"derivations": derivations, "takeAlong": TAKE_ALONG, "following": following}


def _compile(work: Path) -> None:
    """All that was used gives way to its bytecode, which spares each visit the compiling."""
    standard_library = next(entry for entry in sys.path if entry.endswith(".zip"))
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    used = {Path(file.replace(standard_library, f"{work}/stdlib")) for file in files if file.endswith(".py")}
    for source in filter(Path.is_file, used | set((work / "app").rglob("*.py"))):
        name = source.relative_to(work).as_posix()
        is_shown = name.startswith(SHOWN_AS_SOURCE)
        compile_file(
            str(source),
            None if is_shown else f"{source}c",
            doraise=True,
            optimize=0 if name.startswith(WITH_DOCSTRINGS) else 2,
            invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
        )
        if not is_shown:
            source.unlink()

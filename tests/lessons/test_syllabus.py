"""A lesson's number only orders it, and its route is its own."""

import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from linclass_app.course.syllabus import in_order
from linclass_app.hosts.sections import sections_of
from pages import compare, lesson_map
from pages.lessons import LESSONS
from tests.support.server import ROOT, free_port


def lesson(number, route):
    return replace(LESSONS[0], name="Trees", number=number, route=route, following=None)


def test_lessons_are_numbered_by_their_place_whatever_numbers_they_ask_for():
    course = in_order([lesson(20, "d"), lesson(3, "c"), lesson(0, "a"), lesson(3, "b")])
    assert [(each.number, each.route) for each in course] == [(1, "a"), (2, "b"), (3, "c"), (4, "d")]
    assert [each.following for each in course] == [*course[1:], None]


@pytest.mark.parametrize("route", ["fisher", "compare", "lessons", "join", "playground"])
def test_a_route_that_is_in_use_is_refused_with_the_address_and_the_lesson(route):
    with pytest.raises(SystemExit, match=f"“{len(LESSONS) + 1}. Trees” both have the address /{route}"):
        sections_of([compare.PAGE], lesson_map.PAGE, [*LESSONS, lesson(len(LESSONS) + 1, route)], [])


def test_a_clash_of_routes_stops_the_server_with_one_message(tmp_path):
    shutil.copytree(ROOT / "pages", tmp_path / "pages")
    shutil.copytree(ROOT / ".streamlit", tmp_path / ".streamlit")
    shutil.copy(ROOT / "app.py", tmp_path)
    shutil.copy(ROOT / "pages" / "lessons" / "fisher.py", tmp_path / "pages" / "lessons" / "mine.py")
    for package in ("linclass_app", "linclass_core"):
        (tmp_path / package).symlink_to(ROOT / package)
    flags = [f"--server.port={free_port()}", "--server.headless=true"]
    command = [sys.executable, "-m", "streamlit", "run", "app.py", *flags]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert result.returncode == 1
    assert "both have the address /fisher" in result.stderr
    assert "Traceback" not in result.stderr

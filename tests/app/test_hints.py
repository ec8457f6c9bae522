"""No page names a gesture of the mouse without its words for a touch screen."""

import re
from dataclasses import replace

import pytest

from linclass_app.catalogue import method
from linclass_app.opening import opening_scene
from linclass_app.scene import edits
from linclass_app.stage.hints import by_device, with_tools
from linclass_app.stage.markup import plain
from linclass_app.stage.shot import Shot
from pages import playground, training
from pages.lessons import LESSONS
from tests.support.pictures import words_of


def mouse_words_on_a_phone(picture):
    on_a_phone = re.sub(r"\[\[[\w .]+\|([\w .]*)\]\]", r"\1", words_of(picture))
    return re.findall(r"(?i)\b(?:click|hover).*", on_a_phone)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.route)
def test_no_step_of_a_lesson_tells_a_phone_to_click_or_hover(lesson):
    for step in range(len(lesson.titles)):
        assert mouse_words_on_a_phone(lesson.draw(Shot(lesson.scene(step)))) == []


@pytest.mark.parametrize("page", [playground.PAGE, training.PAGE], ids=lambda page: page.title)
def test_no_page_tells_a_phone_to_click_or_hover(page):
    scene = opening_scene()
    with_queries = edits.with_knobs(scene, worksheet=True, sheet="queries")
    for each in scene, replace(scene, method=method("knn")), edits.clear(scene), with_queries:
        assert mouse_words_on_a_phone(page.draw(Shot(each))) == []


def test_a_users_words_are_never_read_as_a_hint():
    assert "[[" not in plain(by_device("click", "no click") + with_tools("words", "add"))

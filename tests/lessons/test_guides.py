"""Guesses, goals and hints, in every step that has them."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from linclass_app.course.decks.deck import DeckStep
from linclass_app.course.decks.parts import parts_in
from linclass_app.course.lesson import Guess
from linclass_app.engine.workspace import Workspace
from linclass_app.room.phones import following
from linclass_app.stage.shot import Shot
from linclass_app.stage.view_state import ViewState
from pages.lessons import LESSONS
from pages.lessons.perceptron import LESSON
from tests.decks.test_playing import playing
from tests.lessons.test_every_lesson import EDITS, drawn, inputs_of
from tests.lessons.visiting import after, buttons, every_step, guide_of, pressed, solved, steps_with, words
from tests.support.pictures import blocks_of, words_of
from tests.support.stage_client import DirectClient

# A key moves a handle by 10 pixels, so it can come within 5 of any place. A small board is about 500 wide.
KEY_SHARE = 0.01
TOOLS = {"classes", "add", "brush", "outlier", "relabel", "erase"}
every_goal, every_guess = steps_with(lambda step: step.goal), steps_with(lambda step: step.guess)


def slide_of(lesson, scene):
    return lesson.steps[lesson.step_of(scene)].draw(Shot(scene))


def waiting(lesson, scene):
    return words_of(guide_of(lesson, scene)["head"])


def finished(lesson, scene):
    guide = guide_of(lesson, scene)
    assert guide["isFinished"]
    return words_of(guide["body"])


@every_goal
def test_a_goal_starts_unmet_has_a_task_and_is_met_by_its_solution(lesson, step):
    scene = lesson.scene(step)
    assert not slide_of(lesson, scene).is_met
    assert not guide_of(lesson, scene)["isFinished"]
    assert any(each and each.get("style") == "task" for each in slide_of(lesson, scene).words)
    assert slide_of(lesson, solved(lesson, step)).is_met


@every_goal
def test_a_goal_can_be_met_with_what_the_step_offers_and_with_the_keyboards_steps(lesson, step):
    scene, solution = lesson.scene(step), lesson.steps[step].goal.solution
    if callable(solution):
        tools, points = lesson.steps[step].tools, solution(scene).points
        assert not all(plot.get("locked") for plot in blocks_of(drawn(lesson, scene), "plot") if plot.get("editable"))
        if tools is not None and len(points) != len(scene.points):
            assert set(tools) & ({"add", "brush", "outlier"} if len(points) > len(scene.points) else {"erase"})
        return
    for misses in product((-KEY_SHARE, KEY_SHARE), repeat=2):
        tried = scene
        for name, value in solution.items():
            picture = drawn(lesson, tried, at_rest=False)
            assert name in inputs_of(picture)
            frames = (plot["frame"] for plot in blocks_of(picture, "plot") if name in inputs_of(plot))
            if frame := next(frames, None):
                value = (value + np.diff(frame)[::2] * misses).tolist()
            tried = after(lesson, tried, **{name: value})
        assert slide_of(lesson, tried).is_met, misses


@every_guess
def test_a_guess_applies_as_prepared_and_as_solved_and_each_option_gets_its_verdict(lesson, step):
    guess, scene = lesson.steps[step].guess, lesson.scene(step)
    assert 2 <= len(guess.options) <= 4
    assert guide_of(lesson, scene)["isGuessing"]
    for number, option in enumerate(guess.options, 1):
        guessed = after(lesson, scene, **{f"guide.guess.{step}": number})
        if lesson.steps[step].goal:
            assert not guide_of(lesson, guessed)["isFinished"]
            guessed = pressed(lesson, pressed(lesson, guessed, "Hint"), "Show me")
        assert ("Your guess was right" in finished(lesson, guessed)) == (option == guess.right)


@steps_with(lambda step: step.goal and callable(step.goal.hint))
@pytest.mark.slow
def test_a_hint_that_reads_the_scene_is_given_on_any_board(lesson, step):
    for edit in EDITS.values():
        drawn(lesson, edit(after(lesson, lesson.scene(step), **{f"guide.help.{step}": "hinted"})), at_rest=False)


def test_steps_name_only_tools_that_exist():
    assert {tool for lesson in LESSONS for step in lesson.steps for tool in step.tools or ()} <= TOOLS


def test_the_hint_comes_before_the_solution():
    scene = pressed(LESSON, LESSON.scene(2), "About the same number")
    assert "Show me" not in buttons(LESSON, scene)
    assert "**Hint.**" not in waiting(LESSON, scene)
    hinted = pressed(LESSON, scene, "Hint")
    assert "**Hint.**" in waiting(LESSON, hinted)
    said = finished(LESSON, pressed(LESSON, hinted, "Show me"))
    assert "one way to reach the goal" in said
    assert "You guessed “About the same number”. The answer is “Many more”." in said


def test_only_the_visitors_own_edits_are_said_to_reach_the_goal():
    scene = LESSON.scene(2)
    assert guide_of(LESSON, after(LESSON, scene, gap=0.05))["news"] == "You reached the goal."
    assert finished(LESSON, pressed(LESSON, scene, "Skip to the result")) == ""
    assert guide_of(LESSON, solved(LESSON, 2))["news"] == ""
    assert finished(LESSON, after(LESSON, solved(LESSON, 2), gap=1.0)) == ""


def test_a_guess_that_edits_have_made_untrue_gets_no_verdict():
    guessed = pressed(LESSON, pressed(LESSON, LESSON.scene(1), "Yes"), "Skip to the result")
    assert "Your guess was right" in finished(LESSON, guessed)
    assert "guess" not in finished(LESSON, EDITS["xor"](guessed))


def test_a_guess_is_no_edit_to_keep_or_undo_and_reset_asks_it_again():
    client = DirectClient(Workspace([LESSON.page]), page=LESSON.route)
    client.ask({"kind": "act", "name": "guide.guess.0", "value": 1})
    assert client.document["knobs"]["guide.guess.0"] == 1
    history = client.state["histories"][LESSON.route]
    assert not history["present"]["edited"]
    assert not history["past"]
    client.ask({"kind": "act", "name": "step", "value": 0})
    assert "guide.guess.0" not in client.document["knobs"]


def test_a_deck_and_the_phones_in_a_room_have_the_result_and_no_guide_to_hold_it_back():
    scene = LESSON.scene(2)
    viewer = playing(DeckStep(LESSON.route, scene))
    watched = following(LESSON.page, scene, LESSON.draw(Shot(scene)), ViewState()).shared["picture"]
    assert viewer.blocks("guide") == blocks_of(watched, "guide") == []
    assert "The bound" in viewer.words
    assert "The bound" in words_of(watched)
    assert ["only" in each for each in viewer.blocks("toolbar")] == [False]


@every_step
def test_the_guide_offers_a_deck_no_part_to_tick(lesson, step):
    picture = lesson.draw(Shot(lesson.scene(step), at_rest=False))
    assert not [part for part, _ in parts_in(picture) if part.id.startswith("guide")]


def test_a_step_offers_only_its_own_tools_until_more_are_asked_for_or_the_board_needs_mending():
    def offered(scene):
        return blocks_of(LESSON.draw(Shot(scene)), "toolbar")[0].get("only")

    scene = LESSON.scene(0)
    assert offered(scene) == ()
    assert offered(pressed(LESSON, scene, "More tools")) is None
    assert offered(EDITS["cleared"](scene)) is None


def test_a_step_without_guess_goal_or_tools_holds_nothing_back():
    lesson = replace(LESSON, steps=[replace(LESSON.steps[0], guess=None, goal=None, tools=None)])
    assert finished(lesson, lesson.scene(0)) == ""
    assert "More tools" not in buttons(lesson, lesson.scene(0))
    assert lesson.takeaway[:20] in words(lesson, lesson.scene(0))


def test_a_guess_must_offer_its_right_option():
    with pytest.raises(ValueError, match="“Maybe”, is not one of the options"):
        Guess("Will it?", {"Yes": "", "No": ""}, "Maybe")


def test_an_answered_question_leads_to_the_next_lesson_and_the_last_to_the_map():
    for lesson, route in (LESSONS[0], LESSONS[1].route), (LESSONS[-1], "lessons"):
        scene = lesson.scene(len(lesson.steps))
        assert not guide_of(lesson, scene)["isFinished"]
        closed = after(lesson, scene, **{"question.give_up": None})
        assert guide_of(lesson, closed)["isFinished"]
        assert list(buttons(lesson, closed).values())[-1]["route"] == route

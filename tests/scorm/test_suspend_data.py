"""Answers within the characters that a platform keeps, and the decks that the command refuses."""

import re
import sys
from dataclasses import replace

import numpy as np
import pytest

from linclass_app.checks import Refused
from linclass_app.course.decks import copies, grading
from linclass_app.course.decks.deck import Deck
from linclass_app.course.decks.saved import write_deck_file
from linclass_app.course.decks.sheet import AnswerSheet, Try
from linclass_app.course.questions.kinds import question
from linclass_app.course.scorm import suspend_data
from linclass_app.hosts.scorm import command
from pages.decks import SHIPPED
from tests.decks.visitors import for_marks, quiz
from tests.support.server import ROOT

QUIZ = quiz(own_numbers=True)
FROZEN = (ROOT / "tests/fixtures/suspend-data-v1.txt").read_text().splitlines()


def long_answers(steps):
    """Its answers are the longest that there are: ten points, each with a place."""
    step = replace(QUIZ.steps[3], question=question("goal", edit="add", most=10))
    return Deck("Long", tuple(replace(step, id=f"step-number{n}") for n in range(steps)), id="d" * 27)


def test_version_1_opens_with_its_answers_and_marks():
    practice, marks = suspend_data.read(QUIZ, FROZEN[0]), suspend_data.read(for_marks(QUIZ), FROZEN[1])
    assert (practice.dealt_to, practice.restarts, marks.is_handed_in) == ("s1042@school.example", 1, True)
    assert [each.response for each in practice.tries(QUIZ, QUIZ.steps[1])][:2] == [(99,), ()]
    assert [each.response for each in marks.answers["spoil"].tries] == [(1 / 3, -2.5, 1)]
    assert grading.mark(QUIZ, "", replace(practice, student="A")).earned == [3, 0, None]
    assert grading.mark(for_marks(QUIZ), "", replace(marks, student="A")).earned[:2] == [1, 0]


def test_any_numbers_come_back_exactly_and_fit_wherever_the_deck_is_accepted():
    random, deck = np.random.RandomState(0), long_answers(2)
    suspend_data.check_fits(deck)
    for _ in range(20):
        sheet = replace(AnswerSheet.blank(deck), dealt_to='a|:;,"' * 10, restarts=random.randint(1000))
        for step in deck.steps * 5:
            numbers = random.randn(30) * 10.0 ** random.randint(-20, 9, 30)
            sheet = sheet.with_try(deck, step, Try(tuple(numbers.tolist())))
        data = suspend_data.write(deck, sheet)
        assert suspend_data.read(deck, data) == sheet
        assert 3900 < len(data) <= 4096
        assert re.fullmatch(r"[\w|:;,.+-]+", data, re.ASCII)


def test_the_shipped_decks_fit_for_practice_and_for_marks():
    for deck in SHIPPED.values():
        suspend_data.check_fits(deck)
        suspend_data.check_fits(for_marks(deck))


def test_answers_that_are_cut_short_newer_or_to_another_deck_are_refused():
    for length in range(len(FROZEN[0])):
        with pytest.raises(Refused, match="damaged or cut short"):
            suspend_data.read(QUIZ, FROZEN[0][:length])
    with pytest.raises(Refused, match="newer LinClass"):
        suspend_data.read(QUIZ, "linclass|2|more|0")
    for other in replace(QUIZ, id="other"), for_marks(QUIZ):
        with pytest.raises(Refused, match="another deck"):
            suspend_data.read(other, FROZEN[0])


@pytest.mark.parametrize(
    ("deck", "target", "reason"),
    [
        (
            long_answers(3),
            "a.zip",
            r"could need [\d,]+ characters, and a platform keeps only 4,096. Step 1 needs the most",
        ),
        (copies.for_students(for_marks(QUIZ)), "a.zip", "students' copy"),
        (copies.released(QUIZ), "a.zip", "released answers"),
        (replace(QUIZ, steps=QUIZ.steps[:1]), "a.zip", "no question"),
        (QUIZ, "deck.json", "does not end in .zip"),
        (QUIZ, "mine.zip", "did not make it"),
        (QUIZ, "missing/a.zip", "no folder"),
    ],
)
def test_the_command_names_the_cause_of_a_refusal_and_writes_nothing(
    deck, target, reason, tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr(sys, "path", list(sys.path))
    files = {tmp_path / "deck.json": write_deck_file(deck), tmp_path / "mine.zip": b"mine"}
    for path, data in files.items():
        path.write_bytes(data)
    assert command.main([str(tmp_path / "deck.json"), str(tmp_path / target)], ROOT) == 1
    assert re.search(reason, capsys.readouterr().err)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files

"""Pyodide has another NumPy, no BLAS and 32-bit integers. What a visitor reads there must be what the server shows."""

from dataclasses import replace

import pytest

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.course.decks.sheet import AnswerSheet
from linclass_app.data.sources import recipe
from linclass_app.opening import new_scene
from linclass_app.sharing.document import to_document
from pages.decks import SHIPPED
from tests.support.board import Board
from tests.support.pictures import blocks_of, words_of

pytestmark = pytest.mark.slow

# The finished picture after these edits, and its scene.
AFTER = """async ({stage: {session}}, edits) => {
    let picture;
    const listening = new AbortController();
    session.on("picture", (shown) => (picture = shown), listening.signal);
    for (const edit of edits) session.edit(edit);
    do await new Promise((resolve) => setTimeout(resolve, 5));
    while (!session.isFinished);
    listening.abort();
    return JSON.parse(JSON.stringify([picture, session.document]));
}"""
DATA = [
    ("blobs", {"size": 60, "seed": 1}),
    ("blobs", {"size": 60, "seed": 2, "classes": 3}),
    ("moons", {"size": 60, "seed": 3}),
    ("counts", {"size": 60, "seed": 4}),
    ("iris", {}),
]


def after(board, *edits):
    return board.stage.evaluate(AFTER, edits)


def what_is_read(board, scene):
    """The panel's words and figures, the ringed points, and each point's predicted class."""
    snapshot = {"id": "a", "entry": "a", "title": "Seeded", "edited": False}
    pictures = [
        after(board, {"kind": "open", "moment": snapshot | {"document": to_document(replace(scene, knobs=knobs))}})[0]
        for knobs in ({}, {"worksheet": True})
    ]
    (table,) = blocks_of(pictures[1], "point_table")
    predicted = [column["values"] for column in table["columns"] if column["isClass"]]
    return words_of(pictures[0]).splitlines(), blocks_of(pictures[0], "plot")[0]["wrong"], predicted


def test_every_classifier_gives_the_same_predictions_and_figures(visit, site):
    here, there = Board(visit("/", at=site.url)).wait(), Board(visit()).wait()
    fitted = set()
    for key in CATALOGUE:
        for source, values in DATA:
            scene = new_scene(recipe(source, values), method(key), 0.25)
            found = what_is_read(here, scene)
            assert found == what_is_read(there, scene), (key, source, values)
            fitted |= {key} if found[2] else set()
    assert fitted == set(CATALOGUE)


@pytest.mark.parametrize("student", ["s1", "Zoë B", "学生 7"])
def test_a_students_own_numbers_are_the_same(visit, site, student):
    deck, board = SHIPPED["deck-problem-set"], Board(visit("/deck-problem-set/", at=site.url))
    board.scene()
    after(board, {"kind": "act", "name": "deck.student", "value": student})
    for position, step in enumerate(deck.steps):
        _, scene = after(board, {"kind": "act", "name": "step", "value": position})
        variant = to_document(AnswerSheet(deck.id, student).problem(deck, step, 0).scene)
        assert (scene["points"], scene.get("queries")) == (variant["points"], variant.get("queries"))

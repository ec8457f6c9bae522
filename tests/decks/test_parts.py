"""Saved decks name the parts of a step by ids, which never change."""

from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.decks.parts import part_of
from linclass_app.settings import Flag
from linclass_app.stage import block_types, parts
from linclass_app.stage.block import BLOCK_TYPES
from linclass_app.stage.blocks import control, formula, instruction, part, text
from tests.decks.visitors import Visitor, six

STORED_BY_TYPE = {
    "toolbar": "Drawing tools",
    "player": "Replay",
    "worked_step": "Worked step",
    "formula": "Formula",
    "stats": "Large figures",
    "table": "Tables",
    "text": "The page's own words",
    "plot": "Other plots",
    "chart": "Other plots",
    "images": "Pictures",
    "weight_steps": "Pictures",
    **dict.fromkeys(["prose", "copyable", "point_table", "answer_key", "progress", "download", "link"], "Other panels"),
}


def test_each_type_of_block_keeps_the_part_that_saved_decks_name():
    assert {name: BLOCK_TYPES[name].part.id for name in STORED_BY_TYPE} == STORED_BY_TYPE


def test_the_parts_that_pages_name_keep_their_ids():
    named = [parts.DATA_SETS, parts.WORKSHEET, parts.LISTING, parts.NEVER]
    stored = ["Data sets", "Worksheet", "Table of points", ""]
    assert [part_of(part(each, formula("w"))).id for each in named] == stored
    assert set(parts.PARTS) == {*stored, *STORED_BY_TYPE.values()}


def test_a_control_is_stored_by_its_name_and_not_by_its_label():
    switch = control(Flag("rival.1.svm.hard", "Any words", "", False), True)
    assert part_of(switch) == ("rival.1.hard", "Classifier 2: Any words", True)


def test_a_hidden_formula_stays_hidden_when_its_label_is_reworded(monkeypatch):
    monkeypatch.setattr(block_types.FORMULA, "part", parts.FORMULA._replace(label="The equation"))
    shown, hidden = (Deck("Talk", (DeckStep("", six(), shows=shows),)) for shows in ({}, {"Formula": False}))
    assert Visitor().opens(shown).blocks("formula")
    assert not Visitor().opens(hidden).blocks("formula")


def test_bold_type_does_not_decide_a_texts_part():
    texts = [text("**Drag** it."), text("Drag it."), instruction("**Drag** it."), instruction("Drag it.")]
    assert {part_of(each) for each in texts} == {parts.WORDS}

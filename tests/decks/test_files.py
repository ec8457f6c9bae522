"""A deck's file, link and folder. Any of them may come from a stranger."""

import json
import logging

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linclass_app.checks import Refused
from linclass_app.course.decks import grading
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.decks.folder import decks_in
from linclass_app.course.decks.saved import decode, encode, read_deck, read_deck_file, write_deck_file
from linclass_app.course.decks.sheet import read_sheet
from linclass_app.data.sources import recipe
from linclass_app.opening import new_scene
from linclass_app.sharing import link
from linclass_app.sharing.scene_file import write_scene
from pages.decks import PLAYER, SHIPPED
from tests.decks.visitors import Visitor, as_sent, quiz, six
from tests.sharing.scenes import FIXTURES

FILE = write_deck_file(quiz())


def changed(path, value):
    document = part = orjson.loads(FILE)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    return json.dumps(document).encode()


@pytest.mark.parametrize("deck", [quiz(), Deck(), *SHIPPED.values()], ids=lambda deck: deck.title)
def test_a_deck_comes_back_whole_from_its_file_and_its_link(deck):
    assert read_deck_file(write_deck_file(deck)) == deck
    assert decode(encode(deck)) == deck
    assert len(encode(deck)) < link.MAX_LINK_LENGTH


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_opens_the_same(encoding):
    text = json.dumps(orjson.loads(FILE), indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert read_deck_file(text.encode(encoding)) == quiz()


def test_version_1_of_a_deck_its_link_and_its_answers_still_give_the_same_marks():
    deck = read_deck_file((FIXTURES / "deck-v1.json").read_bytes())
    assert decode((FIXTURES / "deck-link-v1.txt").read_text().strip()) == deck
    marked = grading.mark(deck, "", grading.read_hand_in((FIXTURES / "answers-v1.json").read_bytes()))
    assert (marked.earned, marked.remarks) == ([1, 1, 0, 1, 1, 1, 0, 1, 1, 1], [])


def test_version_1_answers_with_several_tries_keep_their_marks_and_are_written_as_they_were():
    deck = read_deck_file((FIXTURES / "deck-v1.json").read_bytes())
    documents = orjson.loads((FIXTURES / "answers-v1-several-tries.json").read_bytes())
    sheets = [read_sheet(each) for each in documents]
    assert [grading.mark(deck, "", sheet).earned for sheet in sheets] == [
        [1, 1, 2, 1, 1, 1, 1, 1, None, None],
        [1, 1, 2, 1, 1, 1, 1, 1, 0, 1],
        [None, 1, 1, 2, 1, 1, None, 1, 1, 1],
    ]
    assert [sheet.document for sheet in sheets] == documents


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (FILE[:900], "damaged, cut short or not JSON"),
        (b"", "damaged, cut short or not JSON"),
        (b"\xff\xd8\xff\xe0 a photograph", "not JSON text"),
        (b"PK\x03\x04", "unpack it first"),
        (b"[" * 200_000, "not JSON text"),
        (write_scene(six()), "This is a scene, not a deck."),
        (changed(["version"], 3), "format version 3; this LinClass reads up to 2"),
        (changed(["steps"], [{}] * 61), "0 to 60 values"),
        (changed(["steps", 1, "id"], "look"), "Step 2 is damaged. An earlier step has the same id."),
        (changed(["steps", 0, "words"], "x" * 4001), "at most 4,000 characters"),
        (changed(["steps", 2, "question", "kind"], "essay"), "Step 3 is damaged. There is no kind of question"),
        (changed(["steps", 0, "scene", "points", "x", 0], float("nan")), "A point's x must be a number"),
        (changed(["steps", 3, "page"], "elsewhere"), "Step 4 is shown on the page “/elsewhere”"),
    ],
    ids=range(13),
)
def test_a_damaged_or_newer_deck_is_refused_with_the_reason_and_leaves_the_open_one(data, reason):
    teacher = Visitor().editing(quiz())
    before = teacher.document
    assert reason in teacher.act("deck.file", [as_sent("deck.json", data)])["notice"]
    assert teacher.document == before


def test_a_short_link_that_unpacks_to_a_huge_deck_is_refused():
    step = DeckStep("", new_scene(recipe("blobs", {"size": 5000})))
    brief = link.unpack(encode(Deck(steps=(step,))))
    code = link.pack(brief | {"steps": [brief["steps"][0] | {"id": f"s{i}"} for i in range(60)]})
    with pytest.raises(Refused, match="at most 1 MB"):
        decode(code)


def paths(part, path=()):
    yield path
    if isinstance(part, dict | list) and path[-1:] not in (("points",), ("rivals",)):
        for key in part if isinstance(part, dict) else range(len(part)):
            yield from paths(part[key], (*path, key))


JUNK = st.sampled_from([None, True, "", "x", -1, 0, 3, 1e300, 0.5, [], [0], {}, {"kind": "pick", "settings": {}}])


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(list(paths(orjson.loads(FILE)))[1:]), JUNK)
def test_whatever_one_value_is_changed_to_a_deck_is_refused_or_plays(path, junk):
    try:
        deck = read_deck(json.loads(changed(path, junk)))
    except Refused:
        return
    student = Visitor().opens(deck)
    for position in range(len(deck.steps) * ("papers" in student.document)):
        assert "notice" not in student.act("step", position)


def test_a_folders_decks_get_addresses_from_their_names_and_a_bad_one_is_logged(tmp_path, caplog):
    for name, data in {"Week 3 – Élan.deck.json": FILE, "b.JSON": FILE, "bad.json": b"{", "notes.txt": b""}.items():
        (tmp_path / name).write_bytes(data)
    with caplog.at_level(logging.WARNING):
        assert decks_in(tmp_path, PLAYER.pages) == {"deck-week-3-elan": quiz(), "deck-b": quiz()}
    [warning] = caplog.messages
    assert "bad.json was left out. The file is damaged" in warning

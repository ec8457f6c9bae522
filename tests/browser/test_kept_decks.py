"""Decks, answers and hand-in files, when a server or a browser forgets them."""

import json

import pytest
from playwright.sync_api import expect

from linclass_app.course.decks.saved import read_deck_file
from linclass_app.hosts.server import assets
from tests.browser.test_decks import DROP, editing, linked, listed, title
from tests.browser.test_lessons import course_site
from tests.decks.test_grading import sat
from tests.decks.visitors import quiz
from tests.sharing.scenes import FIXTURES
from tests.support import decks
from tests.support.decks import press
from tests.support.server import Server

COUNT_REQUESTS = "() => { window.asked = 0; navigator.storage.persist = async () => Boolean(++window.asked) }"
MERGE = "async ([address, ours, stored]) => (await import(address)).mergedSheets(ours, stored)"


@pytest.mark.slow
def test_300_hand_ins_are_graded_after_a_restart_and_missed_aloud_after_a_reload(visit):
    sheet = json.loads(sat("one", 5, 2))
    files = {f"{i}.json": json.dumps(sheet | {"student": f"s{i}"}) for i in range(300)}
    with Server() as server:
        page = editing(visit, quiz(), at=server.url)
        stage = page.get_by_test_id("stage")
        stage.evaluate(DROP, files)
        expect(stage).to_contain_text("300 files")
        server.kill()
        expect(stage).to_contain_text("Reconnecting")
        server.start()
        decks.write(page, "Deck's title", "After the restart")
        expect(stage).to_contain_text("300 students, from 300 files.")
        page.reload()
        expect(stage).to_contain_text("The reload cleared 300 files.")
        assert "Traceback" not in server.log


def test_the_editor_asks_for_a_copy_until_the_deck_is_saved_as_it_is(visit):
    page = editing(visit, quiz())
    prompt = page.get_by_text("A browser may clear its decks.")
    expect(prompt).to_be_visible()
    assert read_deck_file(decks.saved(page, "Save a copy")) == quiz()
    expect(prompt).to_be_hidden()
    decks.write(page, "Title", "Changed")
    expect(prompt).to_be_visible()


@pytest.mark.slow
def test_a_frame_offers_a_tab_of_its_own_where_the_first_answer_asks_for_lasting_storage(visit, server, tmp_path):
    address = f"{server.url}{linked(quiz())}&embed=true"
    (tmp_path / "index.html").write_text(f'<iframe src="{address}" width="1100" height="720"></iframe>')
    with course_site(tmp_path) as site:
        page = visit("/", at=site, size=(1280, 800))
        offer = page.frame_locator("iframe").get_by_role("link", name="Answer in a tab of its own")
        with page.context.expect_page() as opened:
            offer.click()
        tab = opened.value
        press(tab, "2")
        expect(title(tab)).to_have_text("Count")
        expect(tab.get_by_text("a tab of its own")).to_be_hidden()
        tab.evaluate(COUNT_REQUESTS)
        decks.type_answer(tab, 5)
        decks.check(tab)
        assert tab.evaluate("asked") == 1


def test_two_tabs_answers_are_put_together_by_name_before_a_sheet_without_one_is_matched(visit):
    def sheet(student, *steps):
        return {"student": student, "answers": {step: {"edition": "1", "tries": [{}]} for step in steps}}

    def merged(ours, stored):
        return page.evaluate(MERGE, [f"/{assets.address('js/decks/merging.js')}", ours, stored])

    page = visit("/_stcore/health")
    ann, nameless = sheet("Ann", "a", "b"), sheet("", "c")
    assert merged([sheet("Ann", "a")], [nameless, sheet("ann", "b")]) == [ann, nameless]
    assert merged([nameless, sheet("Ann", "a")], [sheet("Ann", "b")]) == [nameless, ann]
    assert merged([sheet("", "a")], [sheet("Ann", "b")]) == [ann]
    # Sheets stay apart if their secret words or their numbers differ, and one that was handed in stays as it is.
    locked, namesake, finished = ann | {"lock": "1"}, sheet("Ann", "c") | {"lock": "2"}, ann | {"handed_in": True}
    assert merged([sheet(""), locked], [namesake]) == [sheet(""), locked, namesake]
    assert merged([sheet("Ann", "c")], [finished]) == [finished]
    assert merged([ann], [sheet("Ann") | {"restarts": 1}]) == [sheet("Ann") | {"restarts": 1}]


def test_the_unsent_edits_that_version_3_kept_are_made(visit, server):
    page = visit("/_stcore/health")
    kept = json.loads((FIXTURES / "deck-storage-v3.json").read_text(encoding="utf-8"))["localStorage"]
    page.evaluate("kept => void Object.assign(localStorage, kept)", kept)
    page.goto(f"{server.url}/deck")
    expect(listed(page)).to_contain_text("Typed offline")
    page.wait_for_function("localStorage['linclass:/:v2/deck/mine'].includes('Typed offline')")

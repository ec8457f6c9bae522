"""A SCORM package, made from the suite's site, in a frame under scorm-again."""

import io
import sys
from dataclasses import replace
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from linclass_app.course.decks.saved import write_deck_file
from linclass_app.course.decks.sheet import AnswerSheet
from linclass_app.hosts.scorm import command, package
from linclass_app.hosts.site import build
from tests.browser.test_decks import title
from tests.decks.visitors import for_marks, quiz
from tests.support import decks
from tests.support.board import PATIENCE_MS, Board
from tests.support.decks import press
from tests.support.learning_platform import Platform
from tests.support.server import ROOT

pytestmark = pytest.mark.slow
PRACTICE = replace(quiz(own_numbers=True), title="Week <1> & “more”")
MARKS = for_marks(quiz())
START_MS = 4 * PATIENCE_MS


@pytest.fixture(scope="module")
def site_files(site):
    paths = (path for path in site.folder.rglob("*") if path.is_file())
    return {path.relative_to(site.folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def packages(site_files):
    return {"practice": package.zipped(PRACTICE, site_files), "marks": package.zipped(MARKS, site_files)}


@pytest.fixture
def platform(packages):
    with Platform(packages) as running:
        yield running
    assert not running.not_found
    assert all(len(record["suspend_data"]) <= 4096 for record in running.commits)


@pytest.fixture
def new_browser(browser):
    contexts, faults = [], []

    def open_browser(width=1100):
        contexts.append(browser.new_context(viewport={"width": width, "height": 700}))
        contexts[-1].on("weberror", lambda report: faults.append(report.error.stack or report.error.message))
        return contexts[-1].new_page()

    yield open_browser
    for context in contexts:
        context.close()
    assert not faults


def launch(page, platform, name, student, mode="normal"):
    """Return the package's frame, once it shows the deck."""
    page.goto(f"{platform.url}/course?package={name}&student={student}&mode={mode}")
    page.frame_locator("iframe").locator(".lc-deck").wait_for(timeout=START_MS)
    return page.frames[1]


def status(frame):
    return frame.locator(".lc-platform")


def updates_of(deck, student, attempt=0):
    return int(AnswerSheet.blank(deck, student).problem(deck, deck.steps[1], attempt).key[0])


def points_on_board(frame):
    return Board(frame).scene()["points"]["x"]


def dealt(deck, student):
    return AnswerSheet.blank(deck, student).problem(deck, deck.steps[1], 0).scene.points.X[:, 0].tolist()


def interactions(record):
    return [(each["id"], each["student_response"], each["result"]) for each in record["interactions"].values()]


def check_is_closed_in(page, frame):
    """Nothing leads away, the address is as it was, and the browser holds nothing of the student."""
    assert frame.locator("a[href]").evaluate_all("links => links.map(link => link.text)") == ["Skip to the board"]
    for label in "Print", "My decks", "Edit", "Share", "Save my answers", "Another student":
        expect(frame.get_by_role("button", name=label, exact=True)).to_have_count(0)
    assert frame.url.endswith("/index.html")
    assert frame.evaluate("async () => [localStorage.length, sessionStorage.length, await indexedDB.databases()]") == [
        0,
        0,
        [],
    ]
    assert all(call[-1] == "true" for call in page.evaluate("calls"))


def test_the_manifest_lists_every_file_of_one_page(packages):
    with ZipFile(io.BytesIO(packages["practice"])) as zipped:
        names, manifest = zipped.namelist(), ElementTree.fromstring(zipped.read("imsmanifest.xml"))
    spaces = {"": "http://www.imsproject.org/xsd/imscp_rootv1p1p2"}
    assert [part.tag for part in manifest] == [
        f"{{{spaces['']}}}{name}" for name in ("metadata", "organizations", "resources")
    ]
    assert [part.text for part in manifest[0]] == ["ADL SCORM", "1.2"]
    [organization], [resource] = manifest[1], manifest[2]
    title, item = organization
    assert manifest[1].get("default") == organization.get("identifier")
    assert title.text == item.findtext("title", namespaces=spaces) == PRACTICE.title
    assert item.get("identifierref") == resource.get("identifier")
    assert len({each.get("identifier") for each in (manifest, organization, item, resource)}) == 4
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert resource.get("type") == "webcontent"
    assert [name for name in names if name.endswith(".html")] == [resource.get("href")]
    assert sorted(file.get("href") for file in resource) == sorted(set(names) - {"imsmanifest.xml"})


def test_with_no_platform_it_says_so_and_takes_no_answers(platform, new_browser):
    page = new_browser()
    page.goto(f"{platform.url}/content/marks/index.html")
    expect(page.get_by_role("alert")).to_contain_text("No learning platform is connected")
    expect(page.get_by_test_id("stage")).to_have_count(0)


def test_a_deck_for_marks_resumes_in_another_browser_and_is_scored_once(platform, new_browser):
    first = new_browser()
    frame = launch(first, platform, "marks", "s1042")
    press(frame, "2")
    expect(title(frame)).to_have_text("Count")
    assert points_on_board(frame) == dealt(MARKS, "s1042")
    decks.type_answer(frame, updates_of(MARKS, "s1042"))
    press(frame, "Save and go on")
    expect(status(frame)).to_have_text("Your answers are saved on the platform.")
    check_is_closed_in(first, frame)
    first.close()

    page = new_browser(width=390)
    frame = launch(page, platform, "marks", "s1042")
    expect(title(frame)).to_have_text("Choose")
    platform.is_down = True
    press(frame, "No")
    expect(status(frame).get_by_role("alert")).to_contain_text("The platform has not saved your latest work.")
    platform.is_down = False
    press(frame, "Save again")
    expect(status(frame)).to_have_text("Your answers are saved on the platform.")
    press(frame, "Hand in")
    expect(frame.get_by_role("heading", name="2 of 3 questions answered")).to_be_visible()
    for record in platform.commits:
        assert (record["core"]["lesson_status"], record["core"]["score"]["raw"]) == ("incomplete", "")
        assert not record["interactions"]

    press(frame, "Submit with 1 question not answered")
    press(frame, "Submit")
    expect(status(frame)).to_contain_text("Submitted.")
    assert page.evaluate("calls")[-1] == ["LMSFinish", "", "true"]
    record = platform.records["marks/s1042"]
    assert record["core"]["score"] == {"raw": "33.33", "min": "0", "max": "100"}
    assert (record["core"]["lesson_status"], record["core"]["exit"]) == ("completed", "suspend")
    assert interactions(record) == [
        ("step-2", str(updates_of(MARKS, "s1042")), "correct"),
        ("step-3", "No", "wrong"),
        ("step-4", "", "wrong"),
    ]
    check_is_closed_in(page, frame)

    frame = launch(page, platform, "marks", "s1042", "review")
    expect(frame.get_by_role("heading", name="Your answers are final")).to_be_visible()
    expect(status(frame)).to_contain_text("Submitted.")
    press(frame, "3•")
    expect(frame.locator(".lc-deck")).to_contain_text("Your answer: No")
    expect(frame.get_by_role("button", name="Reset")).to_be_disabled()
    assert page.evaluate("calls") == []


def test_two_students_practise_in_one_browser_and_each_try_is_reported(platform, new_browser):
    page = new_browser()
    frame = launch(page, platform, "practice", "s1")
    press(frame, "2")
    decks.type_answer(frame, 99)
    expect(decks.check(frame)).to_contain_text("Not right")
    expect(status(frame)).to_have_text("Your answers are saved on the platform.")
    assert platform.records["practice/s1"]["core"]["score"]["raw"] == "0"
    check_is_closed_in(page, frame)

    frame = launch(page, platform, "practice", "s2")
    expect(frame.locator(".lc-deck")).to_contain_text("Student, s2")
    press(frame, "2")
    expect(title(frame)).to_have_text("Count")
    expect(frame.locator(".lc-inputs input")).to_have_value("")
    assert points_on_board(frame) == dealt(PRACTICE, "s2") != dealt(PRACTICE, "s1")

    frame = launch(page, platform, "practice", "s1")
    expect(title(frame)).to_have_text("Choose")
    press(frame, "2✗")
    press(frame, "Try again")
    expect(frame.locator(".lc-inputs input")).to_have_value("")
    decks.type_answer(frame, right := updates_of(PRACTICE, "s1", attempt=1))
    with page.expect_response(lambda response: "correct" in (response.request.post_data or "").split('"')):
        expect(decks.check(frame)).to_contain_text("Right")
    record = platform.records["practice/s1"]
    assert (record["core"]["score"]["raw"], record["core"]["lesson_status"]) == ("33.33", "incomplete")
    assert interactions(record) == [
        ("step-2-round-1-try-1", "99", "wrong"),
        ("step-2-round-1-try-2", str(right), "correct"),
    ]
    assert not platform.records["practice/s2"]["interactions"]


def test_the_command_writes_the_package_again_and_says_that_it_holds_the_key(site_files, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(build, "site_with", lambda *_: site_files)
    deck, target = tmp_path / "deck.json", tmp_path / "week.zip"
    deck.write_bytes(write_deck_file(MARKS))
    target.write_bytes(package.zipped(PRACTICE, site_files))
    assert command.main([str(deck), str(target)], ROOT) == 0
    assert "It suits coursework, and not examinations." in capsys.readouterr().err
    assert target.read_bytes() == package.zipped(MARKS, site_files)

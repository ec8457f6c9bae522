"""Decks, as a teacher, a student and a course page meet them."""

import csv
import io
import json
import re
import subprocess
import sys
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.decks.saved import encode, write_deck_file
from linclass_app.course.questions.kinds import question
from linclass_app.data.sources import recipe
from linclass_app.opening import new_scene
from pages.decks import SHIPPED
from pages.lessons import LESSONS
from tests.browser.test_lessons import OVERFLOWING, assert_accessible_in_both_themes, course_site
from tests.decks.visitors import quiz, six
from tests.sharing.scenes import FIXTURES
from tests.support import decks
from tests.support.board import Board
from tests.support.decks import check, onward, press, settle
from tests.support.dialogs import code_box, open_dialog
from tests.support.server import ROOT, Server

DROP = """(stage, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    stage.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def linked(deck):
    return f"/deck?deck={encode(deck)}"


def title(page):
    return page.locator(":is(.lc-panel, .lc-words-above) h2").first


def listed(page):
    return page.locator(".lc-step-list button")


def editing(visit, deck, **options):
    """The editor, on a deck that came as a file."""
    page = visit("/deck", **options)
    decks.choose_files(page, {"deck.json": write_deck_file(deck)})
    expect(page.get_by_role("heading", name=deck.title, level=1)).to_be_visible()
    open_dialog(page, "My decks").get_by_role("button", name="Edit").click()
    expect(listed(page)).to_have_count(len(deck.steps))
    settle(page)
    return page


def another_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    return tab


@pytest.mark.slow
def test_a_deck_of_every_kind_of_question_is_made_answered_elsewhere_and_graded(visit, server, tmp_path):
    teacher = visit()
    for name, scene in {"Count": six(), "Part": six(), "Pick": six(), "Spoil": six("lda"), "Choose": six()}.items():
        decks.show_scene(teacher, server.url, "", scene)
        decks.add_to_deck(teacher, name)
    decks.go(teacher, "Teaching", "My deck")
    questions = {
        "A number or vector": {"Ask for": "Weights after a step", "After step": 2},
        "Draw the line": {"Ask for": "A line that separates", "Least margin": 0.2},
        "Pick points": {"Ask for": "The point corrected next", "After update": 1},
        "Reach a goal by editing": {},
        "A choice": {"Options, one on each line": "$w = 0$\nIt converges", "The right one": "It converges"},
    }
    for number, (kind, settings) in enumerate(questions.items(), 1):
        decks.edit_step(teacher, number)
        decks.ask(teacher, kind, settings)
    address, deck_file = decks.handed_out(teacher)

    student = visit("", at=address)
    board = Board(student).wait()
    # From w = 0, (4, −3) gives (−1, −4, 3). That scores (0, 4) at 11, which is the second mistake.
    decks.type_answer(student, "−2", "-4,0", "-2/2")
    expect(check(student)).to_have_text("Right.")
    onward(student)
    board.drag((-4, 4), (4, 4))
    expect(check(student)).to_contain_text("Not right.")
    onward(student)
    board.click(2, 0)
    expect(check(student)).to_contain_text("Not right.")
    student.reload()
    expect(student.locator(".lc-worked")).to_contain_text("Hint.")
    press(student, "Show the answer")
    expect(student.locator(".lc-worked")).to_contain_text("The answer is point 2")
    onward(student)
    board.click(-1, -3.3)
    board.expect_points(7)
    expect(check(student)).to_contain_text("Right. No line separates")
    onward(student)
    press(student, "It converges")
    expect(check(student)).to_have_text("Right.")
    onward(student)
    expect(student.get_by_role("heading", name="3 of 5 questions right")).to_be_visible()
    decks.sign(student, "=code 17")
    honest = decks.saved(student, "Save my answers").decode()

    forged = honest.replace("false", "true").replace("=code 17", "code 18")
    files = {"honest.json": honest, "forged.json": forged, "cut.json": honest[:60]}
    teacher.get_by_test_id("stage").evaluate(DROP, files)
    expect(teacher.locator(".lc-marks")).to_contain_text("2 students, from 3 files.")
    expect(teacher.locator(".lc-marks .lc-warning")).to_contain_text("cut.json was not graded. The file is damaged")
    marks = decks.saved(teacher, "Marks as CSV")
    columns = ["Step 1: Count", "Step 2: Part", "Step 3: Pick", "Step 4: Spoil", "Step 5: Choose"]
    assert list(csv.reader(io.StringIO(marks.decode("utf-8-sig")))) == [
        ["student", *columns, "total", "out of", "right first time", "file", "remarks"],
        ["'=code 17'", "1", "0", "0", "1", "1", "3", "5", "3", "honest.json", "Practice."],
        ["code 18", "1", "0", "0", "1", "1", "3", "5", "3", "forged.json", "Practice."],
    ]

    for name, text in {**files, "deck.json": deck_file.decode()}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    command = [sys.executable, ROOT / "linclass_app/hosts/command.py", "grade", "deck.json", *files]
    graded = subprocess.run(command, cwd=tmp_path, env={"PYTHONPATH": str(ROOT)}, capture_output=True, check=False)
    assert graded.stdout == marks


def test_a_capture_keeps_the_zoom_and_the_replays_step_and_reset_returns_to_them(visit):
    board = Board(page := visit("/training")).wait()
    for label in "Zoom in", "Zoom in", "Next step", "Next step":
        press(page, label)
    expect(board.area).to_have_attribute("data-step", "2")
    heights = board.view[2:]
    decks.add_to_deck(page, "Two steps in")
    decks.go(page, "Teaching", "My deck")
    press(page, "Play deck")
    expect(page.get_by_role("button", name="Edit", exact=True)).to_be_visible()
    expect(board.area).to_have_attribute("data-step", "2")
    view = board.area.get_attribute("data-view")
    assert board.view[2:] == pytest.approx(heights)

    press(page, "Zoom out")
    board.click(1, 1)
    expect(board.area).not_to_have_attribute("data-step", "2")
    press(page, "Reset")
    expect(board.area).to_have_attribute("data-step", "2")
    expect(board.area).to_have_attribute("data-view", view)


@pytest.mark.slow
def test_a_step_is_retaken_on_its_own_page_and_the_visitors_scene_is_kept(visit):
    page = editing(visit, quiz())
    decks.write(page, "Words", "Mine")
    press(page, "Open page")
    expect(page.get_by_role("button", name="Worksheet")).to_be_visible()
    Board(page).expect_points(6)
    Board(page).click(1, 1)
    open_dialog(page, "Add to deck").get_by_role("button", name="Add", exact=True).click()
    expect(page.locator(".lc-banner")).to_contain_text("step 1 of “Quiz”")
    page.go_back()
    expect(listed(page)).to_have_count(4)
    expect(page.locator(".lc-prose")).to_have_text("Mine")
    Board(page).expect_points(7)


@pytest.mark.slow
def test_two_tabs_add_to_and_edit_one_deck_and_lose_nothing(visit, server):
    editor = editing(visit, quiz())
    other = another_tab(editor, f"{server.url}/margin")
    Board(other).wait()
    decks.write(editor, "Title", "Typed meanwhile")
    decks.add_to_deck(other, "From a lesson")
    expect(listed(editor).last).to_contain_text("From a lesson")
    decks.write(editor, "Deck's title", "Renamed")
    decks.add_to_deck(other, "And again")

    for page in editor, another_tab(editor, f"{server.url}/deck"):
        expect(listed(page)).to_have_count(6)
        expect(listed(page).first).to_contain_text("Typed meanwhile")
        expect(page.get_by_role("textbox", name="Deck's title")).to_have_value("Renamed")


@pytest.mark.slow
def test_typing_is_kept_key_by_key_and_a_deleted_step_comes_back_after_a_reload(visit):
    page = editing(visit, quiz())
    words = page.get_by_role("textbox", name="Words", exact=True)
    words.press_sequentially("It takes  updates.")
    for _ in " updates.":
        words.press("ArrowLeft")
    page.get_by_role("combobox", name="Quote a figure").select_option(label="Updates")
    expect(page.locator(".lc-prose")).to_have_text("It takes 5 updates.")
    press(page, "Delete step")
    expect(listed(page)).to_have_count(3)
    page.reload()
    page.locator(".lc-deck-bar").get_by_role("button", name="Undo").click()
    expect(words).to_have_value("It takes {{updates}} updates.")


@pytest.mark.slow
def test_a_step_is_added_to_the_largest_deck_from_a_page_that_has_just_been_loaded(visit, server):
    large = DeckStep("", new_scene(recipe("blobs", {"size": 5000})))
    page = editing(visit, Deck("Large", tuple(replace(large, id=f"s{i}") for i in range(970_000 // large.size))))
    before = listed(page).count()
    decks.show_scene(page, server.url, "", six())
    decks.add_to_deck(page, "One more")
    expect(page.locator(".lc-banner")).to_contain_text(f"step {before + 1} of")


@pytest.mark.slow
def test_a_deleted_deck_can_be_brought_back(visit):
    page = editing(visit, quiz())
    dialog = open_dialog(page, "My decks")
    dialog.locator("li[aria-current=true]").get_by_role("button", name="Delete").click()
    dialog.get_by_role("button", name="Bring it back").click()
    dialog.get_by_role("listitem").filter(has_text="yours").get_by_role("button", name="Open Quiz").click()
    expect(listed(page)).to_have_count(4)


@pytest.mark.slow
def test_a_damaged_file_or_link_is_refused_with_the_reason_and_the_open_deck_stays(visit, server):
    page = editing(visit, quiz())
    dialog = open_dialog(page, "My decks")
    decks.choose_files(dialog, {"new.json": write_deck_file(quiz()).replace(b'"version": 1', b'"version": 7')})
    expect(dialog.get_by_role("alert")).to_contain_text("format version 7")
    page.goto(server.url + linked(quiz())[:-30])
    expect(page.get_by_role("dialog")).to_contain_text("damaged or cut short")
    expect(listed(page)).to_have_count(4)


@pytest.mark.slow
def test_answers_outlast_the_tab_and_follow_each_other_between_tabs(visit, server):
    first = visit(linked(quiz()))
    press(first, "2")
    expect(title(first)).to_have_text("Count")
    decks.type_answer(first, 5)
    check(first)
    second = another_tab(first, server.url + linked(quiz()))
    expect(title(second)).to_have_text("Choose")
    press(second, "Yes")
    check(second)
    expect(first.get_by_role("button", name="3✓")).to_be_visible()
    third = another_tab(first, f"{server.url}/deck")
    expect(third.get_by_role("button", name=re.compile("✓"))).to_have_count(2)


def test_version_1_of_the_browsers_storage_opens_whole(visit, server):
    page = visit("/_stcore/health")
    kept = json.loads((FIXTURES / "deck-storage-v1.json").read_text(encoding="utf-8"))
    page.evaluate("kept => Object.entries(kept).forEach(([store, all]) => Object.assign(window[store], all))", kept)
    for tab in page, page.context.new_page():
        tab.goto(f"{server.url}/deck")
        expect(tab.get_by_role("button", name="2✓")).to_be_visible()
    expect(page.locator(".lc-worked")).to_contain_text("The answer is 5")


@pytest.mark.slow
def test_a_typing_slip_is_not_checked_as_the_number_before_it(visit):
    page = visit(linked(quiz()))
    press(page, "2")
    expect(title(page)).to_have_text("Count")
    decks.type_answer(page, 4)
    page.keyboard.press("Tab")
    settle(page)
    decks.type_answer(page, "5x")
    press(page, "Check")
    expect(page.locator(".lc-inputs")).to_contain_text("is not a number")
    assert settle(page)["papers"]["sheets"] == []


@pytest.mark.slow
def test_a_deck_and_its_answers_outlast_the_server(visit):
    with Server() as own:
        page = visit(linked(quiz(own_numbers=True)), at=own.url)
        press(page, "4")
        decks.sign(page, "code 17")
        before = settle(page)["points"]
        own.kill()
        Board(page).click(4.5, 4.5)
        own.start()
        Board(page).expect_points(7)
        assert settle(page)["points"]["x"][:6] == before["x"]
        expect(check(page)).to_be_visible()


def test_a_strangers_words_run_nothing_and_load_nothing(visit, tmp_path, monkeypatch):
    attack = "<img src=x onerror=window.ran=1> ![i](https://other.example/i.png)"
    tex = r"$\href{javascript:window.ran=1}{a} \includegraphics{https://other.example/j.png} \rule{900em}{900em}$"
    asked = question("choice", options=f"{attack}\n{tex}", right=1)
    step = DeckStep("", six(), title=attack, words=f"{attack} <script>window.ran=1</script> {tex}", question=asked)
    (tmp_path / "Week 1.json").write_bytes(write_deck_file(Deck(attack, (step,))))
    monkeypatch.setenv("LINCLASS_DECKS", str(tmp_path))
    with Server() as own:
        page = visit("/deck-week-1", at=own.url)
        expect(title(page)).to_have_text(attack)
        expect(page.locator(".lc-prose")).to_contain_text("<script>window.ran=1</script>")
        assert page.locator(".lc-stage :is(img, script, a[href^=javascript])").count() == 0
        press(page, "Teaching")
        expect(page.get_by_text(attack).filter(visible=True)).to_have_count(4)
        assert page.evaluate("window.ran") is None


@pytest.mark.slow
def test_a_course_page_embeds_a_board_and_one_slider(visit, tmp_path):
    teacher = editing(visit, Deck("Talk", (DeckStep("", six("svm")), DeckStep("", six()))))
    decks.tab(teacher, "Show")
    for label in "Drawing tools", "Formula", "Large figures", "Tables", "The page's own words":
        decks.tick(teacher, label, False)
    decks.tick(teacher, "Cost C")
    dialog = open_dialog(teacher, "Hand out")
    expect(dialog).to_have_accessible_name("Hand out")
    whole = code_box(dialog, "embedding").inner_text()
    dialog.get_by_text("This step alone").click()
    expect(code_box(dialog, "embedding")).not_to_have_text(whole)
    (tmp_path / "index.html").write_text(code_box(dialog, "embedding").inner_text())

    with course_site(tmp_path) as site:
        inside = visit("/", at=site, size=(1280, 800)).frames[1]
        board = Board(inside).wait()
        expect(inside.get_by_test_id("stHeader")).to_be_hidden()
        expect(inside.locator(".lc-panel, .lc-toolbar")).to_have_count(0)
        before = board.spec()["field"]["weights"]
        inside.get_by_role("slider", name="Cost C").press("Home")
        board.wait_until("scene => scene.method.settings.C < 0.1")
        assert board.spec()["field"]["weights"] != before


def test_the_remote_plays_the_lecture_and_the_arrows_its_replay(visit):
    page = visit("/deck-lecture?projector=true")
    board = Board(page).wait()
    assert board.spec()["field"] is None
    page.keyboard.press("PageDown")
    expect(page.get_by_test_id("formula")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(title(page)).to_have_text("The perceptron finds one")
    expect(board.area).to_have_attribute("data-step", "2")
    page.keyboard.press("ArrowRight")
    expect(board.area).to_have_attribute("data-step", "3")
    page.keyboard.press("PageDown")
    expect(title(page)).to_have_text("The widest margin")


@pytest.mark.parametrize("route", SHIPPED)
@pytest.mark.slow
def test_every_step_of_a_shipped_deck_fits_is_accessible_and_stays_within_a_phone(visit, route):
    page = Board(visit(f"/{route}")).wait().page
    if SHIPPED[route].own_numbers:
        decks.sign(page, "code 17")
    for number, step in enumerate(SHIPPED[route].steps, 1):
        press(page, str(number))
        expect(title(page)).to_have_text(step.title)
        settle(page)
        assert page.evaluate(OVERFLOWING) == [], step.title
        if step.question or step.hidden:
            press(page, "Show the answer" if step.question else "Reveal")
            settle(page)
        assert page.locator(".katex-error, .lc-banner.lc-warning").count() == 0
        assert_accessible_in_both_themes(page)
    page.set_viewport_size({"width": 390, "height": 800})
    for _ in SHIPPED[route].steps:
        page.keyboard.press("PageUp")
        settle(page)
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


@pytest.mark.slow
def test_the_editor_is_accessible_and_fits(visit):
    page = editing(visit, quiz())
    decks.edit_step(page, 2)
    for name in "Words", "Show", "Question":
        decks.tab(page, name)
        assert_accessible_in_both_themes(page)
        assert page.evaluate(OVERFLOWING) == []


@pytest.mark.slow
def test_a_finger_draws_a_line_and_picks_a_point(visit):
    steps = (
        DeckStep("", six(), question=question("line", task="separate"), hidden=True),
        DeckStep("", six(), question=question("pick", which="next"), hidden=True),
    )
    page = visit(linked(Deck("Phone", steps)), size=(390, 800), has_touch=True, is_mobile=True)
    board, touch = Board(page).wait(), page.context.new_cdp_session(page)
    for kind, place in ("touchStart", (-4, 0)), ("touchMove", (0, -2)), ("touchMove", (4, -4)), ("touchEnd", None):
        fingers = [dict(zip("xy", board.pixel(*place), strict=True))] if place else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(check(page)).to_contain_text("Right.")
    onward(page)
    board.area.scroll_into_view_if_needed()
    page.touchscreen.tap(*board.pixel(0.3, 4))
    expect(check(page)).to_have_text("Right.")


@pytest.mark.slow
def test_the_print_view_has_every_step_in_light_with_or_without_answers_and_leaves_the_editor(visit):
    page = editing(visit, quiz(own_numbers=True), color_scheme="dark")
    Board(page).click(1, 1)
    before = Board(page).wait_until("scene => scene.points.x.length === 7")
    view = open_dialog(page, "Print")
    for answers in False, True:
        view.get_by_label("With answers").set_checked(answers)
        expect(view.get_by_role("button", name="Print")).to_be_enabled()
        expect(view.locator(".lc-panel > h2:first-child")).to_have_text([step.title for step in quiz().steps])
        expect(view.locator("section:has(.lc-plot > img)")).to_have_count(4)
        expect(view.locator(".lc-worked")).to_have_count(3 * answers)
        expect(view.locator("section h2").first).to_have_css("color", "rgb(28, 34, 48)")
    assert 2 <= len(re.findall(rb"/Type\s*/Page\b", page.pdf())) <= 4
    view.get_by_role("button", name="Close").click()
    assert settle(page) == before
    assert page.evaluate("document.querySelector('.lc-stage').stage.theme.dark")


@pytest.mark.slow
def test_every_lesson_ends_on_a_question_that_fits_and_is_worked(visit):
    page = visit("/lessons")
    for lesson in LESSONS:
        page.get_by_role("link", name=lesson.question).click()
        press(page, "?")
        expect(title(page)).to_have_text("Your turn")
        settle(page)
        assert page.evaluate(OVERFLOWING) == [], lesson.route
        press(page, "Show the answer")
        expect(page.get_by_role("button", name="Try again")).to_be_visible()
        assert page.locator(".katex-error, .lc-banner.lc-warning").count() == 0
        page.go_back()


def test_enter_checks_and_one_press_saves_under_the_name_on_screen(visit):
    page = Board(visit(linked(quiz()))).wait().page
    press(page, "2")
    decks.type_answer(page, 5)
    page.keyboard.press("Enter")
    expect(page.locator(".lc-worked")).to_contain_text("Right.")
    press(page, "Hand in")
    press(page, "Save my answers")
    expect(page.locator(".lc-banner")).to_contain_text("Type your name")
    for name in "code 1", "code 17":
        page.get_by_role("textbox", name="Your name or code").fill(name)
        assert json.loads(decks.saved(page, "Save my answers"))["student"] == name


@pytest.mark.slow
def test_an_unchecked_answer_waits_while_the_student_looks_at_another_step(visit):
    page = Board(visit(linked(quiz()))).wait().page
    press(page, "2")
    decks.type_answer(page, 7)
    press(page, "3")
    expect(title(page)).to_have_text("Choose")
    press(page, "2")
    expect(page.locator(".lc-inputs input")).to_have_value("7")


@pytest.mark.slow
def test_a_phone_shows_the_verdict_without_being_scrolled(visit):
    page = Board(visit(linked(quiz()), size=(390, 700))).wait().page
    press(page, "2")
    decks.type_answer(page, 7)
    expect(check(page)).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_on_a_projector_the_remote_shows_the_answer_before_it_goes_on(visit):
    page = Board(visit(f"{linked(quiz())}&projector=true")).wait().page
    for shown in "How many updates", "The answer is 5", "Choose":
        page.keyboard.press("PageDown")
        expect(page.locator(".lc-panel")).to_contain_text(shown)
    assert page.locator(".lc-worked").count() == 0

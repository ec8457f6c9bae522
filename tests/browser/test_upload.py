from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from linclass_app.data.sources import recipe
from linclass_app.dialogs.reading import SMALL_FILE_BYTES
from linclass_app.files import read_points
from linclass_app.files.export import write_points_csv
from linclass_app.files.limits import MAX_FILE_BYTES
from linclass_app.opening import new_scene
from tests.sharing.scenes import FIXTURES, HOSTILE_AXES, HOSTILE_CLASSES
from tests.support.board import Board, choose
from tests.support.dialogs import accept, choose_column, close_dialog, download, open_dialog, tick_feature, upload
from tests.support.saved_scene import open_scene
from tests.support.server import Server

PETS = "height;mass;age;pet\n1,5;2;7;cat\n2;3,5;9;cat\n?;1;2;cat\n6;7;3;dog\n7,5;6;1;dog\n".encode("utf-16")
TWO_FEATURES = "height;mass;pet\n1,5;2;cat\n2;3,5;cat\n?;1;cat\n6;7;dog\n7,5;6;dog\n".encode("utf-16")


def test_uploaded_points_and_their_edits_survive_a_control_and_a_reload(board):
    page = board.page
    dialog = upload(page, TWO_FEATURES)
    expect(dialog).to_contain_text("4 points: cat (2), dog (2).")
    expect(dialog).to_contain_text("Skipped 1 row where “height” is missing")
    accept(page)
    board.expect_points(4)
    board.click(4, 4)
    board.expect_points(5)
    choose(page, "Classifier", "Linear SVM")
    before = board.wait_until("scene => scene.method.name === 'svm'")
    assert (before["axes"], before["classes"]) == (["height", "mass"], ["cat", "dog"])
    assert before["points"]["x"][:4] == [1.5, 2, 6, 7.5]
    assert len(before["points"]["x"]) == 5
    page.reload()
    assert Board(page).wait().scene() == before
    expect(page.get_by_role("region", name="Data and classifier")).to_contain_text("Cost C")


def test_a_pasted_table_opens_with_the_columns_chosen(board):
    dialog = open_dialog(board.page, "Your own")
    dialog.get_by_role("textbox").fill(PETS.decode("utf-16").replace(";", "\t"))
    dialog.get_by_role("button", name="Read the pasted table").click()
    for name in "height", "mass", "age":
        tick_feature(board.page, name, False)
    expect(dialog.get_by_role("alert")).to_contain_text("at least one feature")
    expect(dialog.get_by_role("button", name="Use these points")).to_be_disabled()
    for name in "mass", "age":
        tick_feature(board.page, name)
    expect(dialog).to_contain_text("5 points: cat (3), dog (2). 2 features.")
    accept(board.page)
    assert board.wait_until("scene => scene.axes[1] === 'age'")["points"]["y"] == [7, 9, 2, 3, 1]


def test_a_refused_paste_keeps_its_text(board):
    dialog = open_dialog(board.page, "Your own")
    box = dialog.get_by_role("textbox")
    for text, cause in [
        ("x,y,class", "no rows of data"),
        ("+1 1:2 2:3", "LIBSVM"),
        ("żółć 1 2\n1 2\n3 4\n5 6", "no class"),
    ]:
        box.fill(text)
        dialog.get_by_role("button", name="Read the pasted table").click()
        expect(dialog.get_by_role("alert")).to_contain_text(cause)
        if cause == "no class":
            dialog.get_by_role("button", name="Choose other data").click()
        expect(box).to_have_value(text)


@pytest.mark.slow
def test_the_decimal_mark_can_be_chosen(board):
    dialog = upload(board.page, b"pay;age;kind\n12.500;30;a\n7.250;41;b\n")
    expect(dialog).to_contain_text("“12.500” was read as 12500")
    choose_column(board.page, "Decimal mark", "Point")
    expect(dialog).not_to_contain_text("was read as")
    accept(board.page)
    assert board.wait_until("scene => scene.axes[0] === 'pay'")["points"]["x"] == [12.5, 7.25]


@pytest.mark.slow
def test_the_encoding_and_another_label_are_named_and_can_be_changed(visit):
    board = Board(visit(locale="pl-PL")).wait()
    page = board.page
    rows = "".join(f"{n}.5,{n % 3}.5,{n % 2},{'żółty' if n < 3 else 'różowy'}\n" for n in range(6))
    dialog = upload(page, f"długość,wysokość,survived,class\n{rows}".encode("cp1250"))
    for words in ("read as cp1250", "różowy (3), żółty (3)", "could also come from “survived”"):
        expect(dialog).to_contain_text(words)
    choose_column(page, "Encoding", "utf-8")
    expect(dialog.get_by_role("alert")).to_contain_text("read as UTF-8 text but")
    choose_column(page, "Encoding", "cp1252")
    expect(dialog.locator("thead th").nth(1)).to_have_text("d³ugoœæ")
    choose_column(page, "Class", "survived")
    expect(dialog).to_contain_text("0 (3), 1 (3)")
    expect(dialog).not_to_contain_text("could also")
    accept(page)
    assert board.wait_until("scene => scene.classes[0] === '0'")["axes"][:2] == ["d³ugoœæ", "wysokoœæ"]


@pytest.mark.slow
def test_the_csv_of_cancer_reopens_as_it_was(visit, server):
    page = visit("/_stcore/health")
    open_scene(page, server.url, new_scene(recipe("cancer", {})))
    before = Board(page).wait().scene()
    open_dialog(page, "Share")
    table = download(page, "CSV")
    close_dialog(page)
    upload(page, table)
    accept(page)
    after = Board(page).wait_until("scene => !scene.recipe")
    assert after["classes"] == ["malignant", "benign"]
    assert (after["axes"], after["points"]) == (before["axes"], before["points"])


@pytest.mark.slow
def test_another_sites_frame_takes_pasted_text_and_the_largest_file(browser, server, tmp_path):
    with browser.new_context() as context:
        page = context.new_page()
        # To a browser, localhost is another site than 127.0.0.1.
        page.goto(f"{server.url.replace('127.0.0.1', 'localhost')}/_stcore/health")
        page.set_content(f'<iframe src="{server.url}/" width="1240" height="690"></iframe>')
        frame = page.frame_locator("iframe")
        board = Board(frame).wait()
        dialog = open_dialog(frame, "Your own")
        dialog.get_by_role("textbox").fill(PETS.decode("utf-16"))
        dialog.get_by_role("button", name="Read the pasted table").click()
        accept(frame)
        board.expect_points(4)
        rows = b"".join(b"%d.5,%d.5,%c,%s\n" % (i, i % 7, b"ab"[i % 2], b"n" * 52_000) for i in range(1000))
        (path := tmp_path / "largest.csv").write_bytes((b"x,y,class,note\n" + rows).ljust(MAX_FILE_BYTES, b"\n"))
        upload(frame, path)
        accept(frame)
        board.expect_points(1000)


@pytest.mark.slow
def test_the_preview_of_a_wide_table_starts_with_the_chosen_columns(board):
    rows = [[*(f"measure {k}" for k in range(40)), "class"]]
    rows += [[*(f"{i * i}.{k}" for k in range(40)), "ab"[i % 2]] for i in range(6)]
    dialog = upload(board.page, "\n".join(map(",".join, rows)).encode())
    expect(dialog.locator("thead th:nth-child(-n+4)")).to_have_text(["class", "measure 0", "measure 1", "measure 2"])
    expect(dialog.locator("tbody tr > :first-child")).to_have_text(list("ababa"))
    expect(dialog.locator("thead th:nth-child(3)")).to_be_in_viewport(ratio=0.9)


@pytest.mark.slow
def test_the_last_table_is_offered_again_with_its_columns(board):
    page = board.page
    dialog = upload(page, PETS, "pets.csv")
    tick_feature(page, "height", False)
    expect(dialog).to_contain_text("5 points")
    accept(page)
    expect(open_dialog(page, "Your own")).to_contain_text("Last used: pets.csv")
    dialog.get_by_role("button", name="Change its columns").click()
    expect(dialog.locator("thead th")).to_have_text(["pet", "mass", "age", "height"])
    tick_feature(page, "height")
    expect(dialog).to_contain_text("4 points")
    accept(page)
    assert board.wait_until("scene => scene.axes[0] === 'height'")["features"] == [0, 1, 2]
    board.expect_points(4)


@pytest.mark.slow
def test_a_table_over_the_bound_is_not_kept_and_displaces_the_last(board):
    for size, offers in [(SMALL_FILE_BYTES, 1), (SMALL_FILE_BYTES + 1, 0)]:
        upload(board.page, b"x,y,class\n1,2,a\n3,5,b\n".ljust(size, b"\n"))
        accept(board.page)
        dialog = open_dialog(board.page, "Your own")
        expect(dialog).to_contain_text("Read the pasted table")
        expect(dialog.get_by_role("button", name="Change its columns")).to_have_count(offers)
        close_dialog(board.page)


@pytest.mark.slow
def test_an_open_dialog_keeps_its_file_and_choices_through_a_restart(visit):
    with Server() as server:
        board = Board(visit(at=server.url)).wait()
        dialog = upload(board.page, PETS)
        tick_feature(board.page, "height", False)
        expect(dialog).to_contain_text("5 points")
        server.kill()
        tick_feature(board.page, "height")
        expect(dialog.get_by_role("status")).to_have_text("Waiting for the server…")
        server.start()
        expect(dialog).to_contain_text("4 points")
        assert dialog.evaluate("dialog => dialog.matches(':modal')")
        accept(board.page)
        assert board.wait_until("scene => scene.axes[0] === 'height'")["points"]["label"] == [0, 0, 1, 1]


@pytest.mark.slow
def test_a_file_can_be_dropped_on_the_dialog(board):
    dialog = open_dialog(board.page, "Your own")
    expect(dialog).to_contain_text("Or drop one here")
    dragged = board.page.evaluate_handle("new DataTransfer()")
    dragged.evaluate("(dragged, text) => dragged.items.add(new File([text], 'pets.csv'))", PETS.decode("utf-16"))
    dialog.dispatch_event("drop", {"dataTransfer": dragged})
    expect(dialog).to_contain_text("4 points")


@pytest.mark.slow
def test_a_refused_file_says_why_and_leaves_the_scene(board, tmp_path):
    before = board.scene()
    scene_file = (FIXTURES / "scene-v1.json").read_bytes()
    for data, cause in [
        (b"%PDF-1.7", "a PDF"),
        ("".join(f"{i}.5,2,kind {i}\n" for i in range(30)).encode(), "at most 10 classes"),
        (scene_file.replace(b'"version": 1', b'"version": 99'), "format version 99"),
    ]:
        expect(upload(board.page, data)).to_contain_text(cause)
        close_dialog(board.page)
    (path := tmp_path / "large.csv").write_bytes(b"1,2,a\n" * 9_000_000)
    expect(upload(board.page, path)).to_contain_text("larger than 50 MB")
    assert board.scene() == before


@pytest.mark.slow
def test_names_stay_text_everywhere(board):
    page, (first, second, _) = board.page, HOSTILE_CLASSES
    X = [[i % 3 + i / 20, i % 2] for i in range(12)] + [[0, 0]]
    table = write_points_csv(X, [*HOSTILE_CLASSES * 4, "gap"], HOSTILE_AXES).replace(b'0.0,0.0,"gap"', b'?,0,"gap"')
    dialog = upload(page, table, name=f"{first}.csv")
    for words in (*HOSTILE_CLASSES, *HOSTILE_AXES, f"{first}.csv", f"where “{HOSTILE_AXES[0]}” is missing"):
        expect(dialog).to_contain_text(words)
    expect(dialog.locator("img, b, strong, a, code, .katex")).to_have_count(0)
    accept(page)
    board.expect_points(12)

    stage = page.get_by_test_id("stage")
    for words in HOSTILE_CLASSES:
        expect(stage).to_contain_text(words)
    for words in HOSTILE_AXES:
        # TeX sets this character as an opening quote.
        expect(stage.locator(".katex-html").last).to_contain_text(words.replace("`", "‘"))
    expect(stage.locator("img:not(.lc-thumbnails *), b, a:not(.lc-welcome *), .katex-error")).to_have_count(0)

    open_dialog(page, "Share")
    texts = ElementTree.fromstring(download(page, "SVG")).iterfind(".//{*}text")
    assert {*HOSTILE_CLASSES, *HOSTILE_AXES} <= {text.text for text in texts}
    points = read_points(download(page, "CSV"))
    assert (set(points.class_names), points.axis_names) == (set(HOSTILE_CLASSES), HOSTILE_AXES)
    close_dialog(page)

    # With two classes, the formula names one of them too.
    upload(page, write_points_csv(X[:4], [first, second] * 2, HOSTILE_AXES))
    accept(page)
    board.expect_points(4)
    expect(stage.locator(".katex-html").first).to_contain_text(second[:20])
    expect(stage.locator("img:not(.lc-thumbnails *), b, a:not(.lc-welcome *), .katex-error")).to_have_count(0)


def test_predictions_for_another_table_are_saved_after_a_reload(board):
    page, towns = board.page, ("Ulm", "Bonn", "Jena")
    rows = "".join(f"{n},{n % 9}.5,{towns[n % 3]},{'ab'[n % 9 > 4]}\n" for n in range(1, 61))
    expect(upload(page, f"id,size,town,class\n{rows}".encode())).to_contain_text("4 features")
    accept(page)
    board.expect_points(60)
    page.reload()
    Board(page).wait()
    open_dialog(page, "Share").get_by_role("button", name="Predictions").click()
    assert download(page, "Save for the scene's 60 points").count(b"\n") == 61
    # A file of this size is sent only when its button is pressed.
    table = b"town,size\nKiel,1\n" + b"Ulm,0.5\nJena,8.5\n" * 3000
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Another table")
    dialog.locator("input[type=file]").set_input_files({"name": "new.csv", "mimeType": "text/csv", "buffer": table})
    expect(dialog).to_contain_text("6,000 rows classified: a (3,000), b (3,000).")
    lines = download(page, "Save for the table's 6,001 rows").decode().splitlines()
    assert lines[1] == '2,"Kiel",1.0,"","","","“town” has an unknown category"'
    assert lines[-1].startswith('6002,"Jena",8.5,"b",')

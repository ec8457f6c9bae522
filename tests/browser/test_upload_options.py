"""One feature, chosen classes, a test set and the textbook start, in the upload dialog."""

import pytest
from playwright.sync_api import expect

from tests.support.dialogs import accept, choose_column, chosen_option, open_dialog, tick_feature, upload

TEXTBOOK = "Start as a textbook would"


def vowels(rows, header="y,a,b,c"):
    return "\n".join([header, *(f"{n % 11 + 1},{n}.5,{n * 7 % 13}.5,0.{n}" for n in range(rows))]).encode()


def paste(dialog, text, what="table"):
    dialog.get_by_role("textbox", name=f"paste a {what}").fill(text)
    dialog.get_by_role("button", name=f"Read the pasted {what}").click()


def keep(page, *names):
    for name in names:
        page.get_by_role("checkbox", name=name, exact=True).check()


@pytest.mark.slow
def test_one_column_of_numbers_is_one_feature_and_any_table_can_be(board):
    page = board.page
    dialog = upload(page, b"hours,passed\n0.5,0\n1,0\n2.5,1\n4,1\n")
    expect(dialog).to_contain_text("1 feature.")
    accept(page)
    scene = board.wait_until("scene => scene.axes[0] === 'hours'")
    assert (scene["one_feature"], scene["axes"], scene["points"]["x"]) == (True, ["hours", "x₂"], [0.5, 1, 2.5, 4])
    upload(page, b"a,b,class\n1,?,p\n2,3,q\n4,5,q\n")
    expect(dialog).to_contain_text("2 points")
    tick_feature(page, "b", False)
    expect(dialog).to_contain_text("3 points")
    accept(page)
    assert board.wait_until("scene => scene.axes[0] === 'a'")["one_feature"]


@pytest.mark.slow
def test_eleven_classes_are_rescued_and_joined_by_a_test_set(board):
    page = board.page
    dialog = upload(page, vowels(110))
    expect(dialog.get_by_role("alert")).to_contain_text("11 different values")
    keep(page, "2", "3", "4")
    expect(dialog).to_contain_text("30 points: 2 (10), 3 (10), 4 (10).")
    expect(dialog).to_contain_text("3 features.")
    choose_column(page, "One against the rest", "3")
    expect(dialog).to_contain_text("30 points: not 3 (20), 3 (10).")

    dialog.get_by_text("More options").click()

    def add_test_set(data):
        dialog.locator("input[type=file]").set_input_files({"name": "t.csv", "mimeType": "text/csv", "buffer": data})

    add_test_set(vowels(22, "y,a,other,c"))
    expect(dialog.get_by_role("alert")).to_contain_text("The test set has no column “b”")
    expect(dialog.get_by_role("button", name="Use these points")).to_be_disabled()
    dialog.get_by_role("button", name="Remove the test set").click()
    expect(dialog).to_contain_text("30 points")
    add_test_set(vowels(22))
    expect(dialog).to_contain_text("30 for training, and 6 from the test set.")
    accept(page)
    scene = board.wait_until("scene => scene.classes[0] === 'not 3'")
    assert list(map(bool, scene["points"]["held_out"])) == [False] * 30 + [True] * 6

    open_dialog(page, "Your own").get_by_role("button", name="Change its columns").click()
    expect(dialog).to_contain_text("36 points: not 3 (24), 3 (12).")
    expect(chosen_option(dialog, "One against the rest")).to_have_text("3")


def test_another_class_column_starts_with_all_its_classes(board):
    page = board.page
    dialog = upload(page, b"a,b,size,class\n1,2,s,p\n2,3,m,q\n4,5,l,rook\n5,1,l,rook\n")
    expect(dialog).to_contain_text("4 points")
    expect(dialog.get_by_text("Keep only these classes")).to_be_hidden()
    dialog.get_by_text("More options").click()
    choose_column(page, "One against the rest", "rook")
    expect(dialog).to_contain_text("not rook (2), rook (2)")
    choose_column(page, "Class", "size")
    expect(dialog).to_contain_text("l (2), m (1), s (1)")


@pytest.mark.slow
def test_a_pasted_exercise_starts_as_a_textbook_and_larger_data_as_usual(board):
    page = board.page
    dialog = open_dialog(page, "Your own")
    paste(dialog, "(3,2)+ (0,0)− (2,0)+ (0,2)− (4,4)+ (5,1)+")
    expect(dialog.get_by_role("checkbox", name=TEXTBOOK)).to_be_checked()
    accept(page)
    scene = board.wait_until("scene => scene.classes[1] === '+'")
    assert (scene["points"]["x"], any(scene["points"]["held_out"])) == ([3, 0, 2, 0, 4, 5], False)
    assert scene["method"]["settings"]["textbook"]

    upload(page, "".join(f"{n}.5,{n % 7},{'ab'[n % 2]}\n" for n in range(51)).encode())
    expect(dialog).to_contain_text("51 points")
    expect(dialog.get_by_text(TEXTBOOK)).to_be_hidden()
    accept(page)
    scene = board.wait_until("scene => scene.classes[1] === 'b'")
    assert sum(scene["points"]["held_out"]) == 12
    assert not scene["method"]["settings"].get("textbook")


@pytest.mark.slow
def test_the_tick_can_be_taken_away_and_a_test_set_pasted(board):
    page = board.page
    dialog = open_dialog(page, "Your own")
    paste(dialog, "1 2 no\n3 4 yes")
    dialog.get_by_text(TEXTBOOK).click()
    dialog.get_by_text("More options").click()
    paste(dialog, "5 6 yes", "test set")
    expect(dialog).to_contain_text("2 for training, and 1 from the test set.")
    expect(dialog.get_by_role("checkbox", name=TEXTBOOK)).not_to_be_checked()
    accept(page)
    scene = board.wait_until("scene => scene.classes[1] === 'yes'")
    assert list(map(bool, scene["points"]["held_out"])) == [False, False, True]
    assert not scene["method"]["settings"].get("textbook")

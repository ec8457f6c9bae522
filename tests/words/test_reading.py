"""Tables with a column of texts, as the upload dialog reads them."""

import csv
import io
import os
from pathlib import Path

import pytest

from linclass_app.files.export import write_scene_csv
from linclass_app.files.predictions import predict_table, write_own_predictions
from linclass_app.files.table import read_table
from linclass_app.fitting import fit_points
from linclass_app.limits import MAX_POINTS, MAX_TEXT_LENGTH
from tests.support.dialog_client import DirectDialog, answering, workspace_with
from tests.support.stage_client import DirectClient
from tests.words.texts import AWKWARD, SPAM, WANTED, few, of_texts

ROWS = [
    ("Hello, how are you?", "ham"),
    ('"Free" prize; call 555 now', "spam"),
    ("#1 offer | today only", "spam"),
    ("@friend see you at 8", "ham"),
    ("645", "ham"),
    ('It ends with a quote."', "spam"),
    ("Total", "ham"),
    ("win money, win more, win today", "spam"),
    ("see you at lunch tomorrow", "ham"),
]


def uploaded(data, **choices):
    """The scene, and all that the dialog said."""
    workspace = workspace_with()
    dialog = DirectDialog(answering(workspace), "upload")
    blocks = dialog.use("table", dialog.file(data if isinstance(data, bytes) else data.encode()))
    for name, value in {"textbook": False, **choices}.items():
        blocks = dialog.use(name, dialog.file(value) if isinstance(value, bytes) else value)
    assert dialog.use("accept") is None
    DirectClient(workspace).ask()
    return workspace.history("main").scene, str(blocks)


def rows_of(scene):
    return list(zip(scene.points.values[:, 0], (scene.class_names[k] for k in scene.points.labels), strict=True))


def as_csv(rows, mark=","):
    file = io.StringIO()
    csv.writer(file, delimiter=mark).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize("mark", ",;\t")
@pytest.mark.parametrize("header", [[], [("message", "label")], [("v2", "v1")]])
@pytest.mark.parametrize("order", [1, -1])
def test_every_text_of_a_csv_file_is_read_whole(mark, header, order):
    assert rows_of(uploaded(as_csv([row[::order] for row in header + ROWS], mark))[0]) == ROWS


@pytest.mark.parametrize("mark", ",\t")
@pytest.mark.parametrize("order", [1, -1])
def test_in_a_file_that_protects_nothing_quotation_marks_and_separators_are_part_of_the_text(mark, order):
    assert rows_of(uploaded("\n".join(mark.join(row[::order]) for row in ROWS))[0]) == ROWS


@pytest.mark.parametrize("above", ["sep=,\n", "Our messages\n\n", "Our messages,\n", "Made by,the class\nYear,2024\n"])
def test_lines_above_the_header_are_no_texts(above):
    rows = [*ROWS, *((f"one more text, called {letter}", "ham") for letter in "abcdefghijklmnop")]
    scene, said = uploaded(above + as_csv([("message", "label"), *rows]))
    assert rows_of(scene) == rows
    assert "above the table" in said


@pytest.mark.parametrize("mark", ",\t")
@pytest.mark.parametrize("form", ["call me about {word} at {hour}", "{hour} is the time for {word}"])
def test_sentences_may_start_or_end_with_a_number(mark, form):
    words = ["lunch", "prizes", "work", "money", "school", "offers"]
    rows = [(form.format(word=word, hour=hour), "ab"[hour % 2]) for hour, word in enumerate(words)]
    assert rows_of(uploaded(as_csv(rows, mark))[0]) == rows


def test_single_quotes_round_a_text_are_part_of_it_also_after_saving():
    rows = [*ROWS, ("'free money'", "spam"), ("'Tis for the boys'", "ham")]
    scene, _ = uploaded(as_csv(rows))
    assert rows_of(scene) == rows_of(uploaded(write_scene_csv(scene))[0]) == rows


def test_a_text_may_run_over_several_lines():
    assert rows_of(uploaded(as_csv([*ROWS, ("one, two\nthree, four", "ham")]))[0])[-1] == (
        "one, two three, four",
        "ham",
    )


def test_texts_beside_other_columns_are_used_if_their_heading_says_so_and_can_be_declined():
    rows = [(i, len(text), i % 3, text, label) for i, (text, label) in enumerate(ROWS[:3] + ROWS[7:])]
    data = as_csv([("id", "length", "links", "text", "label"), *rows])
    assert rows_of(uploaded(data)[0]) == ROWS[:3] + ROWS[7:]
    assert uploaded(data, texts=-1)[0].feature_names == ("length", "links")


def test_remarks_beside_measurements_become_the_features_only_when_chosen():
    rows = [(i % 4, i % 3, label, text) for i, (text, label) in enumerate(ROWS[:3] + ROWS[7:])]
    data = as_csv([("x", "y", "class", "notes"), *rows])
    assert uploaded(data)[0].feature_names == ("x", "y")
    assert uploaded(data, texts=3)[0].points.has_texts


@pytest.mark.parametrize(
    ("texts", "unit", "feature"),
    [
        (["привет мой друг", "как твои дела", "купите наш товар", "скидка только сегодня"], "words", "друг"),
        (["नमस्ते मेरे दोस्त", "आप कैसे हैं", "इनाम अभी जीतें", "मुफ्त पैसा पाएं"], "words", "दोस्त"),
        (["我们明天见面", "晚上一起吃饭", "免费领取大奖", "点击赢取现金"], "characters", "免费"),
        (["Tamori", "Kimura", "Velasco", "Ferrando"], "characters", "ra_"),
    ],
)
def test_texts_without_spaces_start_on_character_groups(texts, unit, feature):
    scene, _ = uploaded(as_csv(zip(texts, "aabb", strict=True)))
    assert (len(scene.points), scene.counting.unit) == (4, unit)
    assert feature in scene.feature_names


def test_a_second_table_is_the_test_set():
    scene, _ = uploaded(as_csv(ROWS), test=as_csv([(text, "ham") for text in WANTED]).encode())
    assert scene.points.values[scene.points.held_out, 0].tolist() == WANTED


def test_too_many_texts_are_sampled_and_a_long_one_is_cut_and_it_says_so():
    rows = [(f"text number {i} here", "ab"[i % 4 == 0]) for i in range(MAX_POINTS + 2000)]
    scene, said = uploaded(as_csv([("word " * MAX_TEXT_LENGTH, "a"), *rows]))
    assert (len(scene.points), scene.points.labels.sum()) == (MAX_POINTS, MAX_POINTS / 4)
    assert "10,000 of the 12,001 rows" in said
    assert "first 5,000 characters" in said


def test_a_saved_csv_file_runs_no_formula_and_reads_back():
    scene = of_texts(WANTED, SPAM + AWKWARD, share=0.25)
    data = write_scene_csv(scene)
    again, _ = uploaded(data)
    assert (again.points, again.class_names) == (scene.points, scene.class_names)
    for saved in data, write_own_predictions(scene, fit_points(scene.points, scene.method)):
        assert not any(row[0].startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(saved.decode())))


@pytest.mark.parametrize(
    "data", ["free prize, now\nlunch at home\n", "id,text\n1,free prize now now now\n2,lunch at home with you\n"]
)
def test_other_texts_get_predictions(data):
    scene = few()
    predicted = predict_table(read_table(data.encode(), has_texts=True), scene, fit_points(scene.points, scene.method))
    assert [row["predicted class"] for row in csv.DictReader(io.StringIO(predicted.data.decode()))] == ["B", "A"]


def real_sentences():
    root = os.environ.get("LINCLASS_REFERENCE_DATA")
    if not root:
        pytest.skip("LINCLASS_REFERENCE_DATA is not set")
    return [Path(root, "files", f"{name}_labelled.txt").read_bytes() for name in ("amazon_cells", "yelp")]


def test_the_real_files_give_every_row_with_its_quotation_marks():
    for data in real_sentences():
        expected = [line.split("\t") for line in data.decode().splitlines()]
        assert len(expected) == 1000
        assert rows_of(uploaded(data)[0]) == [(" ".join(text.split()), label) for text, label in expected]

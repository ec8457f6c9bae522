"""What the pages show of texts."""

import json
import re
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.course.decks import grading, saved
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.figures import FIGURES
from linclass_app.course.gradebook.rows import write_marks
from linclass_app.course.questions.kinds import question
from linclass_app.course.questions.variants import posed
from linclass_app.fitting import fit_points
from linclass_app.panels.why.texts.message import with_message
from linclass_app.scene import edits
from linclass_app.scene.edits import with_knobs
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.choice import COMPONENTS, ViewChoice
from linclass_app.stage.views.planes import view_of
from tests.decks.visitors import Visitor
from tests.rooms.hall import Hall, asked
from tests.support.pictures import blocks_of, words_of
from tests.words.texts import AWKWARD, SPAM, WANTED, few, messages, of_texts, stage

TAKE_TEXTS = [key for key, entry in CATALOGUE.items() if entry.takes_texts]


def board_of(client):
    return next(plot for plot in blocks_of(client.state["picture"], "plot") if plot.get("editable"))


def typing(scene, message):
    client = stage(with_knobs(scene, section="own"))
    client.act("message", message)
    [tinted] = blocks_of(client.state["picture"], "tinted_text")
    return client, tinted["pieces"]


def number(written):
    return float(written.replace("−", "-"))


def test_on_the_classifiers_own_view_every_text_lies_in_its_predicted_region():
    scene = messages()
    board = board_of(stage(scene))
    places = np.frombuffer(b64decode(board["view"]["places"]), "<f4").reshape(-1, 2)
    [[bias, *slopes]] = board["field"]["weights"]
    assert np.array_equal(places @ slopes + bias > 0, fit_points(scene.points, scene.method).predicted)
    assert "plane" not in board["view"]


def test_the_principal_components_are_those_of_the_dense_counts():
    scene = messages()
    dense = scene.points.training[0].toarray()
    expected = np.linalg.svd(dense - dense.mean(axis=0), full_matrices=False).Vh[:2]
    found = view_of(Shot(scene), None, choice=ViewChoice(COMPONENTS)).plane.directions
    assert np.abs(np.vecdot(found, expected)) == pytest.approx(1, abs=1e-3)


def test_the_view_holds_still_while_erasing_changes_the_vocabulary():
    client = stage(few())
    before = board_of(client)
    answer = client.ask({"kind": "erase", "ids": [3]}, holding=True, held={"board": before["view"]["id"]})
    assert answer.get("notice") is None
    assert (board_of(client)["view"]["id"], board_of(client)["features"]) == (before["view"]["id"], 14)


@pytest.mark.parametrize("counting", [{}, {"repeats": True}, {"unit": "characters"}])
@pytest.mark.parametrize("classifier", ["logistic", "multinomial_nb", "perceptron"])
def test_the_words_and_the_bias_add_up_to_the_score(classifier, counting):
    scene, message = few(classifier=classifier, **counting), "Free, FREE lunch qq now!"
    client, pieces = typing(scene, message)
    fit = fit_points(scene.points, scene.method)
    notes = {piece["text"]: piece["note"] for piece in pieces if "note" in piece}
    assert notes.pop("qq") == "?"
    assert (notes["FREE"] == "again") != ("repeats" in counting)
    total = sum(number(note) for note in notes.values() if note != "again") + fit.weights[0, 0]
    score = fit.decisions(scene.points.counted.counts_of([message]))[0]
    assert total == pytest.approx(score, abs=0.021)
    assert number(re.search(r"score \*\*(.+?)\*\*", words_of(client.state["picture"]))[1]) == pytest.approx(
        score, abs=0.005
    )


@pytest.mark.parametrize("message", AWKWARD)
def test_a_typed_message_stays_as_it_was_typed(message):
    _, pieces = typing(of_texts(WANTED, SPAM, AWKWARD), message)
    assert "".join(piece["text"] for piece in pieces) == message


@pytest.mark.parametrize(
    ("classifier", "chances", "adds"),
    [
        ("multinomial_nb", ["(3 + 1) / 30", "(1 + 1) / 31"], np.log((4 / 30) / (2 / 31))),
        ("bernoulli_nb", ["(3 + 1) / 6", "(1 + 1) / 6"], np.log((4 / 2) / (2 / 4))),
    ],
)
def test_naive_bayes_shows_each_words_smoothed_chances(classifier, chances, adds):
    client, _ = typing(few(classifier=classifier), "free")
    assert blocks_of(client.state["picture"], "table")[0]["rows"] == [["free", *chances, f"+{adds:.2f}"]]


def test_a_message_joins_the_training_set_and_undo_takes_it_out():
    client, _ = typing(few(), "zebra")
    client.act("message.add", 1)
    [word] = (piece for piece in blocks_of(client.state["picture"], "tinted_text")[0]["pieces"] if "note" in piece)
    assert (board_of(client)["points"], word["note"][0]) == (9, "+")
    client.ask({"kind": "undo"})
    assert board_of(client)["points"] == 8


def test_each_class_lists_the_words_that_speak_for_it():
    scene = of_texts(["red x", "red y"], ["green x", "green y"], ["blue x", "blue y"], classifier="multinomial_nb")
    for each, expected in (scene, ["red", "green", "blue"]), (edits.erase(scene, [4, 5]), ["red", "green"]):
        assert [table["rows"][0][0] for table in blocks_of(stage(each).state["picture"], "table")] == expected


@pytest.mark.parametrize("key", [key for key in CATALOGUE if key not in TAKE_TEXTS])
def test_a_classifier_that_cannot_take_texts_says_so(key):
    assert "cannot take the sparse counts" in words_of(stage(replace(few(), method=method(key))).state["picture"])


@pytest.mark.parametrize("key", TAKE_TEXTS)
def test_every_section_is_drawn_for_every_classifier_that_takes_texts(key):
    client = stage(with_message(replace(few(share=0.25), method=method(key)), "free lunch"))
    looks = [("section", "why"), ("section", "own"), ("section", "results"), ("cell", [0, 0]), ("report", "more")]
    for name, value in [*looks, ("view_kind", "components"), ("worksheet", True), ("sheet", "numbers")]:
        assert client.act(name, value).get("notice") is None, name
        assert board_of(client)["wrong"] is not None
    client.ask(probe={"plot": "board", "place": [0, 0], "point": 0})
    assert board_of(client)["probe"]["point"] == 0


@pytest.mark.parametrize("classes", [[["a"], ["!"]], [["?"], ["!"]], [SPAM], [[], []]])
@pytest.mark.parametrize("page", ["", "training", "compare", "experiments"])
def test_texts_with_hardly_any_words_are_still_drawn(classes, page):
    client = stage(with_knobs(of_texts(*classes), runs=20), page)
    assert board_of(client)["points"] == sum(map(len, classes))


def test_the_perceptrons_first_update_adds_or_subtracts_the_words_of_its_mistake():
    client = stage(replace(few(), method=method("perceptron", shuffle=False)), "training")
    client.act("text_step", 1)
    [tinted] = blocks_of(client.state["picture"], "tinted_text")
    assert {piece["text"]: piece["note"] for piece in tinted["pieces"] if "note" in piece} == dict.fromkeys(
        WANTED[0].split(), "−1.00"
    )
    assert (board_of(client)["step"], board_of(client)["wrong"]) == (1, [4, 5, 6, 7])


def test_compare_scores_each_classifier_and_experiments_repeat_the_fit():
    scene = replace(few(share=0.25), compared=(method("multinomial_nb"), method("knn", k=1)))
    assert words_of(stage(scene, "compare").state["picture"]).count("**100.0%**") >= 2
    client = stage(with_knobs(scene, runs=20), "experiments")
    while client.ask()["unfinished"]:
        pass
    assert "20\N{NO-BREAK SPACE}fits" in words_of(client.state["picture"])


@pytest.mark.parametrize("name", FIGURES)
def test_a_figure_can_be_asked_and_graded_or_says_that_it_is_not_for_texts(name):
    scene = with_message(few(share=0.25), "free lunch")
    asking = question("number", figure=name)
    if not FIGURES[name].is_of_texts:
        assert "not offered for texts" in posed(asking, scene).trouble
        return
    deck = Deck("Quiz", (DeckStep("", scene, hidden=True, question=asking, id="only"),), True, id="quiz")
    problem, visitor = posed(asking, scene), Visitor().opens(deck)
    visitor.act("deck.student", "first")
    assert "lunch at home" in visitor.words
    assert problem.hint((0.123,))
    visitor.answers([list(problem.key)])
    assert "The answer is" in visitor.words
    marks = write_marks(deck, [grading.mark(deck, "file", grading.read_hand_in(visitor.hand_in()))])
    assert marks.splitlines()[1].startswith("first,1,1,1")


def test_a_deck_with_messages_comes_back_from_its_file_and_link_and_takes_a_typed_message():
    deck = Deck("Talk", (DeckStep("", with_knobs(edits.add(messages(), AWKWARD, 1), section="own")),))
    for again in saved.read_deck_file(saved.write_deck_file(deck)), saved.decode(saved.encode(deck)):
        assert again.steps[0].scene == deck.steps[0].scene
    visitor = Visitor().opens(deck)
    visitor.act("message", "free prize")
    assert visitor.blocks("tinted_text")


def test_phones_follow_a_typed_message():
    hall = Hall("")
    hall.ask({"kind": "load", "name": "messages"})
    hall.act("section", "own")
    hall.act("message", "free prize")
    hall.command("begin")
    shared, _ = json.loads(hall.sent_to(0))
    assert shared["document"]["texts"]
    assert shared["document"]["points"]["table"]
    assert blocks_of(shared["picture"], "plot")[0]["view"]["places"]
    assert blocks_of(shared["picture"], "tinted_text")


def test_a_room_answers_a_question_about_texts():
    hall = asked(DeckStep("", few(), question=question("number", figure="mistakes")))
    assert hall.answers(0, [[0]]) == ""
    assert "notice" not in hall.command("reveal")


@pytest.mark.parametrize("section", ["weights", "own"])
@pytest.mark.parametrize("unit", ["words", "characters"])
def test_the_mark_for_the_edge_of_a_word_is_explained_only_with_character_groups(section, unit):
    scene = with_knobs(with_message(few(unit=unit), "free lunch"), section=section)
    shown = words_of(stage(scene).state["picture"])
    assert ("marks the start or the end of a word" in shown) == (unit == "characters")

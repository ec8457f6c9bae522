"""What a model of pictures has learned, why it answers as it does, and every page that takes pictures."""

import re
import subprocess
import sys

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import NearestNeighbors
from sklearn.svm import SVC

from linclass_app.catalogue import CATALOGUE
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.questions.kinds import question
from linclass_app.data.sources import Dataset
from linclass_app.opening import new_scene
from linclass_app.panels.why import sections
from linclass_app.scene.features import with_features
from linclass_app.sharing.models import in_scikit_learn
from linclass_app.sharing.script import write_script
from linclass_app.stage.markup import percent
from linclass_app.stage.shot import Memory, Shot
from pages import compare, experiments, playground, training
from tests.decks.visitors import Visitor
from tests.pictures.scenes import ALL, LABELS, PIXELS, acted, digits, enlarged, shares, tiles_of
from tests.pictures.strokes import STYLES, on_pad
from tests.rooms.hall import Hall
from tests.support.pictures import blocks_of, words_of
from tests.support.server import ROOT

EIGHT = on_pad(STYLES["school print"][8])


def explanation(scene):
    shot = Shot(scene)
    return sections.explanation(shot, shot.fit())


def looks_like(tile, values):
    return np.corrcoef(shares(tile), values)[0, 1] > 0.98


def rows_shown(tiles):
    return [tile["action"][1] for tile in tiles if tile["action"]]


@pytest.mark.parametrize("which", ["89", "147"])
def test_each_classs_weights_are_a_picture_of_scikit_learns(which):
    scene = digits(which)
    theirs = LogisticRegression(tol=1e-8, max_iter=5000).fit(*scene.points.training).coef_
    tiles = tiles_of(explanation(scene))
    assert len(tiles) == len(theirs)
    assert all(map(looks_like, tiles, theirs))


def test_a_pixel_that_is_not_in_use_is_blank_among_the_weights():
    [tile] = tiles_of(explanation(with_features(digits(), range(32, 64))))
    assert not shares(tile)[:32].any()
    assert shares(tile)[32:].any()


@pytest.mark.parametrize("standardize", [False, True])
def test_naive_bayes_shows_the_mean_of_each_class(standardize):
    scene = digits("89", "gaussian_nb", standardize=standardize)
    X, labels = scene.points.training
    eight, nine = tiles_of(explanation(scene))
    assert looks_like(eight, X[labels == 0].mean(axis=0))
    assert looks_like(nine, X[labels == 1].mean(axis=0))


def test_the_support_vectors_are_among_scikit_learns():
    scene = digits("89", "svm")
    theirs = np.flatnonzero(~scene.points.held_out)[SVC(kernel="linear", tol=1e-6).fit(*scene.points.training).support_]
    shown = rows_shown(tiles_of(explanation(scene)))
    assert len(shown) == min(18, len(theirs))
    assert set(shown) <= set(theirs)


def test_the_neighbours_are_scikit_learns():
    scene = digits("89", "knn")
    row, training_rows = int(scene.points.held_out.argmax()), np.flatnonzero(~scene.points.held_out)
    [nearest] = NearestNeighbors().fit(scene.points.training[0]).kneighbors(scene.points.X[[row]])[1]
    tiles = tiles_of(explanation(acted(scene, example=row)))
    assert rows_shown(tiles) == training_rows[nearest].tolist()
    assert np.array_equal(16 * shares(tiles[1]), scene.points.X[training_rows[nearest[0]]])


@pytest.mark.parametrize(("which", "standardize"), [("89", False), ("89", True), ("147", False)])
def test_picture_times_weights_with_the_bias_is_the_score(which, standardize):
    scene = acted(digits(which, standardize=standardize), example=7)
    shown = explanation(scene)
    found = re.search(r"Contributions (\S+) \+ bias (\S+) = \*\*score (\S+)\*\*", words_of(shown))
    added, bias, score = (float(number.replace("−", "-")) for number in found.groups())
    assert score == pytest.approx(Shot(scene).fit().decisions(scene.points.X[7:8]).max(), abs=0.006)
    assert added + bias == pytest.approx(score, abs=0.011)
    picture, weights, contributions = tiles_of(shown)
    assert np.array_equal(16 * shares(picture), scene.points.X[7])
    assert not shares(contributions)[shares(picture) == 0].any()
    assert (shares(contributions) * shares(weights) >= 0).all()


def test_the_gallery_holds_every_mistake_and_a_cell_holds_its_own():
    scene = acted(digits(), section="results")
    fit = Shot(scene).fit()
    wrong = np.flatnonzero(fit.predicted != scene.points.labels)
    tiles = tiles_of(playground.draw(Shot(scene)))
    assert rows_shown(tiles) == wrong.tolist() != []
    assert re.fullmatch(r"Example \d+, a picture of 9, predicted to be 8\. .*", tiles[0]["description"])
    in_cell = tiles_of(playground.draw(Shot(acted(scene, measured_on="held_out", cell=[1, 0]))))
    assert rows_shown(in_cell) == wrong[scene.points.labels[wrong] == 1].tolist()


def draws_every_section(scene):
    memory = Memory()
    for section in sections.WEIGHTS, sections.WHY, sections.OWN, sections.RESULTS:
        picture = playground.draw(Shot(acted(scene, section=section, drawing=EIGHT), memory=memory, at_rest=False))
        assert all(tile["description"] and len(shares(tile)) == 64 for tile in tiles_of(picture))
        assert tiles_of(picture) or section not in (sections.WHY, sections.OWN)


# Typed Gaussians have two features.
@pytest.mark.parametrize("classifier", [key for key in CATALOGUE if key != "own_gaussians"])
def test_every_classifier_takes_pictures_and_each_has_a_text_alternative(classifier):
    draws_every_section(digits("89", classifier))


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings", [{"multiclass": "one_vs_one"}, {"multiclass": "one_vs_rest_but_last"}, {"basis": "gaussian"}]
)
@pytest.mark.parametrize("classifier", ["svm", "knn", "lda"])
def test_so_does_every_scheme_and_basis(classifier, settings):
    draws_every_section(digits("147", classifier, **settings))


@pytest.mark.parametrize("pixels", [[20, 36, 43], [36, 43]])
def test_a_few_pixels_can_be_used_alone(pixels):
    picture = playground.draw(Shot(acted(with_features(digits(), pixels), section="own", drawing=EIGHT)))
    assert blocks_of(picture, "plot")[0]["image"] == {"height": 8, "width": 8, "ink": 16}
    assert bool(tiles_of(picture)) == (len(pixels) > 2)


@pytest.mark.parametrize("page", [training.PAGE, compare.PAGE, experiments.PAGE], ids=lambda page: page.route)
def test_the_other_pages_take_pictures(page):
    picture = page.draw(Shot(digits(), at_rest=False))
    boards = [plot for plot in blocks_of(picture, "plot") if plot.get("editable")]
    assert boards
    assert all(board["image"] and board["features"] == 64 for board in boards)
    assert bool(blocks_of(picture, "weight_steps")) == (page is training.PAGE)


def test_a_deck_shows_pictures_and_asks_about_them():
    asking = question("number", figure="held-out accuracy")
    steps = DeckStep("", digits(), id="look"), DeckStep("", digits(), question=asking, id="ask")
    visitor = Visitor().opens(Deck("Digits", steps, id="digits"))
    assert len(tiles_of(visitor.state["picture"])) == 1
    visitor.press("Next")
    visitor.answers([[85 / 88]])
    assert "**Right" in visitor.words


def test_phones_that_follow_are_shown_the_drawing_but_no_pad():
    hall = Hall(page="")
    hall.command("mode", "follow")
    hall.conversation.workspace.post(lambda _: acted(digits(), section="own", drawing=EIGHT), "Digits")
    hall.ask()
    picture = hall.frames[-1].view.shared["picture"]
    assert len(tiles_of(picture)) == 3
    assert not blocks_of(picture, "pad")
    hall.act("section", "results")
    mistakes = tiles_of(hall.frames[-1].view.shared["picture"])
    assert [tile["action"] for tile in mistakes] == [None] * 3


def test_the_script_of_ten_digits_prints_what_the_screen_shows():
    scene = digits(ALL)
    fit = Shot(scene).fit()
    run = subprocess.run(
        [sys.executable, "-"], input=write_script(scene, fit), cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert f"Test accuracy: {percent(fit.accuracy(held_out=True), 1)}" in run.stdout


def test_scikit_learn_is_given_a_quick_solver_for_many_classes_of_large_pictures():
    scene = new_scene(Dataset(enlarged(PIXELS[:40]) / 240, LABELS[:40] % 3), held_out_share=0.25)
    fit, ran = Shot(scene).fit(), {}
    script = write_script(scene, fit, in_scikit_learn(fit))
    assert "newton-cg" in script
    exec(script, ran)
    assert ran["model"].predict_proba(scene.points.X) == pytest.approx(fit.probabilities(scene.points.X), abs=1e-3)

"""A class named for a colour has it, any colour can be chosen, and no two classes share one."""

import json
import random

import pytest

from linclass_app.checks import Refused
from linclass_app.course.decks.saved import read_deck
from linclass_app.files import read_points
from linclass_app.files.placing import with_points
from linclass_app.opening import opening_scene
from linclass_app.scene import colours
from linclass_app.sharing import link
from linclass_app.sharing.document import document_of_arrays, from_document, to_document
from linclass_app.stage import palette
from tests.exercises.working import act, edit, empty, typed
from tests.sharing.scenes import FIXTURES


def colours_of(scene):
    return {name: colours.NAMES[colour] for name, colour in zip(scene.class_names, scene.colours, strict=True)}


def uploaded(*names):
    rows = "".join(f"{n}.5,1,{name}\n" for n, name in enumerate(names))
    return with_points(opening_scene(), read_points(f"x,y,class\n{rows}".encode()), textbook=True)


def typed_in(*names):
    return typed(*((n, n, name) for n, name in enumerate(names)))


@pytest.mark.parametrize("entered", [uploaded, typed_in])
@pytest.mark.parametrize(
    "expected",
    [
        {"Red": "red", "Blue": "blue"},
        {"orange": "orange", "RED": "red", "Green": "green", "blue": "blue", "yellow": "yellow"},
        {"red wine": "red", "white wine": "white"},
        {"weiß": "white", "grün": "green"},
        {"Blue": "blue", "Apple": "orange"},
        {"Red": "red", "not red": "blue"},
        {"Redwood": "blue", "root rot": "orange"},
    ],
    ids=" ".join,
)
def test_a_class_named_for_a_colour_has_it(entered, expected):
    assert colours_of(entered(*expected)) == expected


def test_of_two_names_with_one_colour_the_plain_one_has_it():
    assert colours_of(uploaded("dark red", "red")) == {"dark red": "blue", "red": "red"}


def test_a_colour_comes_and_goes_with_its_name_and_the_marker_stays():
    red = act(opening_scene(), "data.class.1", "Red")
    assert (colours_of(red), red.markers) == ({"A": "blue", "Red": "red"}, (0, 1))
    assert act(red, "data.class.1", "B") == opening_scene()


def test_a_chosen_colour_outweighs_the_name_and_follows_its_class():
    scene = act(uploaded("Blue", "Red", "x"), "data.colour.0", "purple")
    scene = act(act(act(scene, "data.remove", 2), "data.positive", 0), "data.class.1", "Sky")
    assert colours_of(link.decode(link.encode(scene))) == {"Red": "red", "Sky": "purple"}
    kept = act(uploaded("Blue", "Red"), "data.colour.0", "orange")
    assert colours_of(from_document(to_document(act(kept, "data.colour.1", "blue")))) == {
        "Blue": "orange",
        "Red": "blue",
    }


def test_choosing_another_classs_colour_exchanges_the_two():
    assert colours_of(act(opening_scene(), "data.colour.0", "orange")) == {"A": "orange", "B": "blue"}


def test_a_chosen_colour_outlasts_a_change_of_the_data_settings():
    scene = act(act(opening_scene(), "data.colour.0", "green"), "data.blobs.classes", 3)
    assert colours_of(scene) == {"A": "green", "B": "orange", "C": "blue"}


def test_another_data_set_has_its_own_colours():
    assert edit(act(opening_scene(), "data.colour.0", "black"), "load", name="blobs") == opening_scene()


def test_no_edits_give_two_classes_one_colour():
    pick, scene = random.Random(0).choice, empty()
    for n in range(300):
        label, colour = pick(range(len(scene.class_names))), pick(colours.NAMES)
        name, value = pick(
            [(f"data.class.{label}", pick([f"{colour} {n}", f"c{n}"])), (f"data.colour.{label}", colour)]
            + [("data.remove", label)] * (len(scene.class_names) > 2 and n % 3 == 0)
        )
        scene = act(scene, name, value)
        if len(scene.class_names) < 10 and n % 4 == 0:
            scene = edit(scene, "add_class")
        assert len(set(scene.colours)) == len(scene.class_names)
        assert from_document(to_document(scene)) == scene


def test_an_earlier_scene_gets_the_colours_that_its_classes_are_named_for():
    document = to_document(opening_scene()) | {"classes": ["Red", "Blue"]}
    assert (document["version"], colours_of(from_document(document))) == (2, {"Red": "red", "Blue": "blue"})


def test_an_earlier_deck_whose_classes_are_named_for_colours_keeps_the_digest_that_browsers_know_it_by():
    document = json.loads((FIXTURES / "deck-v1.json").read_bytes())
    document["steps"][0]["scene"]["classes"][:2] = "Red", "Blue"
    deck = read_deck(document)
    assert deck.digest == "6704b1e53c27"
    assert document_of_arrays(deck.steps[0].scene)["class_colours"][0] == colours.NAMES.index("red")


@pytest.mark.parametrize("listed", [[1, 1], [1], [0, 16], "red"])
def test_damaged_colours_in_a_file_are_refused(listed):
    with pytest.raises(Refused, match="colour"):
        from_document(to_document(opening_scene()) | {"version": 3, "class_colours": listed})


def test_each_colour_is_distinct_in_both_themes():
    assert len(set(palette.LIGHT)) == len(set(palette.DARK)) == len(colours.NAMES)

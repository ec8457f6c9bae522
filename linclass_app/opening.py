"""New scenes, with the classifiers that they start on."""

from dataclasses import replace
from functools import cache

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.data.sources import LETTERS, PLAIN_AXES, Dataset, Recipe, recipe
from linclass_app.scene.layout import HELD_OUT_SHARE, OPEN_FRAME, with_dataset, with_recipe
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene

FIRST_CLASSIFIER = "logistic"
# A knob that a first visit's scene has until the visitor picks a classifier.
UNCHOSEN = "unchosen"
# Ten points that the perceptron separates in ten updates, with a clear gap at the end.
FEW_POINTS = {"size": 10, "spread": 1.5, "separation": 2.0, "correlation": -0.8, "seed": 93}


def new_scene(data: Dataset | Recipe, classifier: Method | None = None, held_out_share: float = 0.0) -> Scene:
    blank = Scene(
        points=Points.of([], [], [], []),
        class_names=LETTERS[:2],
        column_names=PLAIN_AXES,
        frame=OPEN_FRAME,
        equal_axes=True,
        recipe=None,
        held_out_share=held_out_share,
        method=classifier or method(FIRST_CLASSIFIER),
        compared=(method("least_squares"), method("logistic")),
    )
    return with_recipe(blank, data) if isinstance(data, Recipe) else with_dataset(blank, data)


def opening_scene() -> Scene:
    return replace(new_scene(recipe("blobs"), held_out_share=HELD_OUT_SHARE.default), knobs={UNCHOSEN: True})


def training_scene() -> Scene:
    """All of its points are for training, but a data set that is chosen next gets the usual test set."""
    scene = new_scene(recipe("blobs", FEW_POINTS), method("perceptron"))
    return replace(scene, held_out_share=HELD_OUT_SHARE.default, knobs={UNCHOSEN: True})


@cache
def first_scenes() -> tuple[Scene, ...]:
    """Those that the pages which share one scene open on. Until the visitor changes it, each page shows its own."""
    return opening_scene(), training_scene()


def is_unchosen(scene: Scene) -> bool:
    """Whether the classifier is there only because a first visit must have one."""
    return scene.knobs.get(UNCHOSEN) is True and scene.method.as_textbook(False) == method(FIRST_CLASSIFIER)


def as_chosen(scene: Scene) -> Scene:
    return replace(scene, knobs={key: value for key, value in scene.knobs.items() if key != UNCHOSEN})


def portable(scene: Scene) -> Scene:
    """The scene with the first classifier in place of each model that only one notebook has."""
    methods = scene.method, *scene.compared
    first, *compared = (each if each.key in CATALOGUE else method(FIRST_CLASSIFIER) for each in methods)
    return replace(scene, method=first, compared=tuple(compared))

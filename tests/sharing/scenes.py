"""Scenes for the tests of sharing."""

from dataclasses import replace
from pathlib import Path

from hypothesis import strategies as st

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.data.sources import SOURCES, Dataset, recipe
from linclass_app.opening import new_scene
from linclass_app.scene import edits
from linclass_app.scene.layout import with_held_out_share
from linclass_app.scene.model import Points
from linclass_app.scene.textbook import as_textbook
from linclass_app.settings import Choice, Fixed, Flag, Ladder, Matrix, Ticks

FIXTURES = Path(__file__).parents[1] / "fixtures"
HOSTILE_CLASSES = (
    "**bold** [[0]] $x$ :smile:",
    "<img src=x onerror=alert(1)></text>",
    r"=1+1 \frac{a}{ '''" + '"""',
)
HOSTILE_AXES = (r"$\alpha$ {_%#&^~ [[1]]", "<b>up</b> [a](b) `c` }")


def fixture_scene():
    """What the version-1 fixtures hold: a recipe, every kind of edit, and no setting left to a default."""
    shape = {"classes": 3, "spread": 1.1, "separation": 4.0, "correlation": 0.3, "imbalance": 0.2}
    features = {"basis": "polynomial", "degree": 3, "bumps": 9, "width": 1.0, "standardize": True}
    common = {**features, "multiclass": "one_vs_one", "threshold": 0.5}
    svm = method("svm", C=10.0, **common)
    knn = method("knn", k=7, metric="manhattan", weights="distance", **common)
    scene = new_scene(recipe("blobs", {"size": 20, "label_noise": 0.1, "seed": 7, **shape}), svm, 0.25)
    scene = edits.relabel(edits.move(edits.erase(scene, [2, 3]), 5, 0.125, -3.5), [9], 2)
    scene = edits.add(scene, [[1.5, 2.25], [-4.0, 0.1]], 1)
    scene = replace(scene, compared=(svm, knn), class_names=("rosé", "None", "猫"), frame=(-6.0, 6.0, -5.5, 5.5))
    return edits.with_knobs(scene, shading=False, report="more", handle=(1.5, -2.0))


def exercise_scene():
    """What the version-2 scene file holds: all that version 1 could not."""
    hours = Dataset([[0.5], [1.75], [3.25], [5.5]], [0, 1, 0, 1], ("fail", "pass"), ("hours", "x₂"))
    scene = as_textbook(new_scene(hours, method("logistic", basis="terms", terms=("x1", "ln x1"))))
    return replace(scene, queries=((2.0, 0.0),), class_markers=(3, 0))


def typed_scene():
    """What the version-2 link holds: reordered rows, and every kind of typed number."""
    perceptron = method("perceptron", fit_intercept=False, at_zero="positive", update="error", shuffle="every_epoch")
    compared = (
        method("own_weights", reading="sign", line=[[-3, 1, 0.5]], source="svm"),
        method("own_gaussians", shares=[[1], [3]], means=[[0, 0], [2, 1]], covariances=[[1, 0.5, 2], [1, 0, 1]]),
        method("svm", C="hard"),
        method("logistic", solver="gradient", learning_rate=0.1, batch="sum", initial_weights=[[1, 2, 3]]),
    )
    scene = new_scene(Dataset([[1, 1], [-1, 0], [1, -6]], [1, 0, 1], ("−", "+")), perceptron)
    return replace(
        edits.reorder(scene, [2], 0), compared=compared, queries=((2.0, 1.0), (0.0, -1.5)), class_markers=(1, 0)
    )


def coloured_scene():
    """What the version-3 fixtures hold: a colour that follows a name, and one that was chosen against it."""
    data = Dataset([[0, 1], [2, 0], [3, 3]], [0, 1, 2], ("Red", "Blue", "other"))
    return replace(new_scene(data), class_markers=(1, 0, 2), class_colours=(10, 12, 2))


def values_of(setting):
    if isinstance(setting, Flag):
        return st.booleans()
    if isinstance(setting, Choice):
        return st.sampled_from(list(setting.options))
    if isinstance(setting, Ticks):
        return st.lists(st.sampled_from(list(setting.options)), min_size=1, unique=True)
    if isinstance(setting, Matrix | Fixed):
        return st.just(setting.default)
    if isinstance(setting, Ladder):
        return st.sampled_from([*setting.named, *(stop for stop in setting.stops if stop <= 200)])
    return (st.integers if isinstance(setting.step, int) else st.floats)(setting.low, setting.high)


def _settings(table):
    def of(key):
        return st.tuples(st.just(key), st.fixed_dictionaries({s.key: values_of(s) for s in table[key].settings}))

    return st.sampled_from(list(table)).flatmap(of)


methods = _settings(CATALOGUE).map(lambda pair: method(pair[0], **pair[1]))
# Those of two columns, which the edits below need.
NARROW = {key: source for key, source in SOURCES.items() if not source.thumbnail}
recipes = _settings(NARROW).map(lambda pair: recipe(*pair))
names = st.text(st.characters(exclude_categories=("Cc", "Cs")), min_size=1, max_size=12)
coordinates = st.floats(-1e12, 1e12)
places = st.lists(st.tuples(coordinates, coordinates), min_size=1, max_size=6)


@st.composite
def tables(draw):
    X, classes = draw(places), draw(st.lists(names, min_size=1, max_size=4, unique=True))
    labels = [draw(st.integers(0, len(classes) - 1)) for _ in X]
    return Dataset(X, labels, tuple(classes), (draw(names), draw(names)))


@st.composite
def scenes(draw):
    scene = new_scene(draw(recipes | tables()), draw(methods), draw(st.sampled_from([0.0, 0.25, 0.5])))
    for kind in draw(st.lists(st.sampled_from(["add", "move", "erase", "relabel", "split", "shuffle"]), max_size=6)):
        label = draw(st.integers(0, len(scene.class_names) - 1))
        ids = draw(st.lists(st.sampled_from(scene.points.ids.tolist() or [0]), min_size=1, max_size=4))
        if kind == "add":
            scene = edits.add(scene, draw(places), label)
        elif kind == "move":
            scene = edits.move(scene, ids[0], draw(coordinates), draw(coordinates))
        elif kind == "erase":
            scene = edits.erase(scene, ids)
        elif kind == "relabel":
            scene = edits.relabel(scene, ids, label)
        elif kind == "split":
            scene = with_held_out_share(scene, 0.4)
        else:  # as only a file written by hand could have it
            scene = replace(scene, points=Points.of(*(column[::-1] for column in scene.points.columns)))
    knobs = st.dictionaries(names, st.none() | st.booleans() | names | coordinates | st.tuples(coordinates), max_size=3)
    compared = tuple(draw(st.lists(methods, min_size=2, max_size=3)))
    return edits.with_knobs(replace(scene, compared=compared), **draw(knobs))


def wide_scene():
    rows, names = [[1, 0.5, -2, 0], [2, 1.5, 3, 1], [3, 2.5, 4, 1]], ("id", "size", "weight", "ripe = yes")
    data = Dataset(rows, [0, 1, 1], ("pear", "apple"), names, (1, 2, 3), {0: "It numbers the rows."})
    return replace(new_scene(data), queries=((0.0, 1.0, 2.0, 1.0),))

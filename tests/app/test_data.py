import numpy as np
import pytest
from sklearn import datasets

from linclass_app.checks import Refused
from linclass_app.data import measured
from linclass_app.data.sources import SOURCES, recipe
from linclass_app.opening import new_scene
from linclass_app.settings import Choice, Ladder, Ticks
from linclass_app.sharing.document import from_document, to_document
from linclass_core.sparse import as_dense


def blobs(**values):
    return new_scene(recipe("blobs", {"size": 5000, **values})).points


@pytest.mark.parametrize(
    ("ours", "load"),
    [
        (measured.IRIS, datasets.load_iris),
        (measured.WINE, datasets.load_wine),
        (measured.BREAST_CANCER, datasets.load_breast_cancer),
    ],
)
def test_real_data_equal_scikit_learns(ours, load):
    theirs = load()
    np.testing.assert_array_equal(ours.table(), np.column_stack([theirs.data, theirs.target]))
    assert len(ours.class_names) == len(theirs.target_names)
    assert [name.lower()[:4] for name in ours.columns] == [name[:4] for name in theirs.feature_names]


def test_blobs_have_the_shape_asked_for():
    points = blobs(spread=2.0, separation=6.0, correlation=-0.7, imbalance=0.75)
    first, second = (points.X[points.labels == label] for label in (0, 1))
    assert len(second) / len(first) == pytest.approx(0.25, abs=0.001)
    assert first.std(axis=0) == pytest.approx([2, 2], rel=0.05)
    assert np.corrcoef(first.T)[0, 1] == pytest.approx(-0.7, abs=0.03)
    assert np.linalg.norm(first.mean(axis=0) - second.mean(axis=0)) == pytest.approx(6, abs=0.2)


def test_label_noise_changes_that_share_of_labels_and_no_place():
    clean, noisy = blobs(classes=4), blobs(classes=4, label_noise=0.2)
    assert np.mean(clean.labels != noisy.labels) == 0.2
    np.testing.assert_array_equal(clean.X, noisy.X)


def test_the_smallest_sample_still_has_every_class():
    assert blobs(size=10, classes=10, imbalance=0.95).labels.tolist() == list(range(10))


@pytest.mark.parametrize("key", SOURCES)
def test_every_extreme_setting_gives_a_framed_scene_that_saves_and_opens(key):
    def extremes(setting):
        if isinstance(setting, Choice):
            return list(setting.options)
        if isinstance(setting, Ticks):
            return list(setting.options)[:1], list(setting.options)
        return (setting.stops[0], setting.stops[-1]) if isinstance(setting, Ladder) else (setting.low, setting.high)

    for values in [{}, *({s.key: value} for s in SOURCES[key].settings for value in extremes(s))]:
        scene = new_scene(recipe(key, values), held_out_share=0.25)
        left, right, bottom, top = scene.frame
        framed = as_dense(scene.points.X)[:, :2]
        assert (([left, bottom] < framed) & ([right, top] > framed)).all()
        assert from_document(to_document(scene)) == scene


@pytest.mark.parametrize(
    ("values", "cause"),
    [({"size": 10**9}, "Points must be"), ({"spread": float("nan")}, "Spread must be"), ({"hue": 1}, "no setting")],
)
def test_a_bad_setting_is_refused_by_name(values, cause):
    with pytest.raises(Refused, match=cause):
        recipe("blobs", values)

import numpy as np

from tests.lessons.recomputing.screen import shows


def mistakes(screen):
    assert screen.number("Features #") == screen.X.shape[1]
    assert screen.numbers("Mistakes # of #") == [screen.rings(), len(screen.points)]


def weights_and_units(screen):
    by_weight, by_effect = screen.numbers("number # by weight, and number # by effect")
    name, weight, _ = screen.rows[int(by_effect) - 1]
    assert screen.says(f"The numbers of {name} vary most.")
    assert by_weight > sum(abs(each) > abs(weight) for _, each, _ in screen.rows)
    effects = [abs(effect) for _, _, effect in screen.rows]
    assert effects == sorted(effects, reverse=True)


def useless_features(screen):
    points = screen.points
    is_right = ~np.isin(points.ids, screen.plots["board"]["wrong"])
    assert shows(screen.number("Training accuracy #"), is_right[~points.held_out].mean())
    assert shows(screen.number("Test accuracy #"), is_right[points.held_out].mean())
    assert shows(
        screen.number("class gets #"), np.bincount(points.labels[points.held_out]).max() / points.held_out.sum()
    )
    assert screen.X.shape[1] == 2 + screen.control("useless")
    for zeros, features in screen.every("# of the # weights"):
        assert 0 < zeros <= features == screen.X.shape[1]
        assert screen.control("l1") > 0


CHECKS = [mistakes, mistakes, mistakes, weights_and_units, useless_features]

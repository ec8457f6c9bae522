import numpy as np

from tests.lessons.recomputing.screen import follows, score, shows


def rows_as_points(screen):
    for (_, *measured, label), x, true in zip(screen.rows[:4], screen.X, screen.labels, strict=True):
        assert np.allclose(measured, x, atol=0.05)
        assert label == true
    assert np.allclose(screen.numbers("\n5: length #, width #"), screen.handle("place"), atol=0.0501)


def one_feature(screen):
    def mistakes(limit):
        return int(((screen.X[:, 0] > limit) != screen.labels).sum())

    assert screen.number("Mistakes #") == screen.rings() == mistakes(screen.control("limit"))
    assert screen.number("only # mistake") == min(map(mistakes, np.arange(4.25, 7.1, 0.1)))


def two_features(screen):
    assert screen.number("Mistakes #") == screen.rings() == screen.mistakes(screen.line())
    assert np.allclose(score(screen.line(), [screen.handle("low"), screen.handle("high")]), 0)


def training(screen):
    known, size = screen.numbers("known flowers # of #")
    assert (known, size) == (screen.mistakes(screen.line()), len(screen.X))
    [(new, tested)] = screen.every("(hollow) # of #") or [(0, 0)]
    assert (known + new, size + tested) == (screen.rings(), len(screen.points))
    assert not (screen.says("Every known flower is right") and known)


def weighted(screen):
    w0, w1, w2 = screen.equation("y = ")
    length, width, bias, total = screen.rows
    assert (length[2], width[2], bias[3]) == (w1, w2, w0)
    assert all(map(shows, (length[1], width[1]), screen.handle("probe")))
    assert all(follows(product, np.multiply, value, weight) for _, value, weight, product in (length, width))
    assert follows(total[3], lambda *parts: sum(parts), length[3], width[3], bias[3])


CHECKS = [rows_as_points, one_feature, two_features, training, weighted]

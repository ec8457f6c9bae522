import numpy as np

from tests.lessons.recomputing.screen import follows, score, shows


def regression(screen):
    screen.equation("y = ")
    assert screen.number("Mistakes #") == screen.mistakes(screen.line()) == screen.rings()


def swings(screen):
    angles = screen.number("Least squares turns #"), screen.number("Logistic turns #")
    names = {"least_squares": "Least squares", "logistic": "Logistic regression"}
    for (plot, name), angle in zip(names.items(), angles, strict=True):
        before, now = screen.marks("line", plot)[0]["weights"], screen.line(plot)
        turn = np.degrees(abs(np.angle(complex(*now[1:]) / complex(*before[1:]))))
        assert abs(angle - turn) <= 0.5
        assert (angle == 0) == (turn < 5e-5)
        assert screen.number(f"{name}: # wrong") == screen.rings(plot)
    clump = screen.marks("handle", "logistic")[0]["body"][0]["places"]
    is_astray = score(screen.marks("line", "least_squares")[0]["weights"], clump).min() <= 0
    assert screen.says("on the wrong side") == is_astray
    if screen.says("too correct"):
        assert angles[0] > angles[1]
    if screen.says("hardly more"):
        assert 0 <= angles[0] - angles[1] <= 6


def residuals(screen):
    before = score(screen.marks("line")[0]["weights"], screen.X)
    y, target, cost = screen.numbers("= (# #)^2 = #")
    assert follows(cost, lambda y: (y + target) ** 2, y)
    assert shows(cost, ((before - screen.t) ** 2).max())
    assert screen.says("costliest point is correct") == (y * target < 0)
    first, second = screen.number("dashed line #"), screen.number("solid line #")
    assert shows(first, ((before - screen.t) ** 2).sum())
    assert shows(second, ((score(screen.line(), screen.X) - screen.t) ** 2).sum())
    assert second <= first


def recalls(screen, plot):
    is_right = ~np.isin(screen.points.ids, screen.plots[plot]["wrong"])
    return [is_right[screen.labels == k].mean() for k in range(3)]


def verdict(screen, found):
    assert screen.says("No class is masked") == (min(found) >= 0.3)
    for label, share in screen.every("@ is masked: least squares finds #"):
        assert shows(share, found[label])
        assert found[label] == min(found)


def masking(screen):
    squares, softmax = recalls(screen, "least_squares"), recalls(screen, "logistic")
    for label, first, second in screen.rows:
        assert shows(first, squares[label])
        assert shows(second, softmax[label])
    verdict(screen, squares)


def flat_output(screen):
    label, start, end = screen.numbers("@ has the flattest score, from # to #")
    ends = np.array([mark["places"][:, 1] for mark in screen.marks("markers", "profile")])
    assert label == np.ptp(ends, axis=1).argmin()
    assert all(map(shows, (start, end), ends[label]))
    share = screen.number("share of the points, #")
    assert shows(share, np.mean(screen.labels == label))
    assert follows(share, lambda a, b: (a + b) / 2, start, end)
    verdict(screen, recalls(screen, "board"))


CHECKS = [regression, swings, residuals, masking, flat_output]

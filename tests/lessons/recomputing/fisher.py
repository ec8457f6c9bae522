import numpy as np

from tests.lessons.recomputing.screen import follows, length, shows


def parts(screen, w):
    """The squared gap and the scatter along w."""
    first, second = (screen.X[screen.labels == k] @ w / np.hypot(*w) for k in (0, 1))
    return (second.mean() - first.mean()) ** 2, len(first) * first.var() + len(second) * second.var()


def chosen(screen):
    [arrow] = screen.marks("arrow")
    return arrow["end"] - arrow["start"]


def turning(screen):
    gap, scatter, ratio = screen.numbers(r"\dfrac{#}{#} = #")
    assert all(map(shows, (gap, scatter), parts(screen, chosen(screen))))
    assert follows(ratio, np.divide, gap, scatter)
    assert follows(gap, np.square, screen.number("means lie # apart"))
    assert screen.number("cutting halfway #") == screen.rings() == screen.mistakes(screen.line())


def means_apart(screen):
    joining = screen.X[screen.labels == 1].mean(axis=0) - screen.X[screen.labels == 0].mean(axis=0)
    joined, yours = (parts(screen, w) for w in (joining, chosen(screen)))
    for (_, gap, scatter, ratio), exact in zip(screen.rows, (joined, yours), strict=True):
        assert all(map(shows, (gap, scatter), exact))
        assert follows(ratio, np.divide, gap, scatter)
    assert screen.says("Your gap is smaller") == (np.divide(*yours) > 1.001 * np.divide(*joined))


def choosing(screen):
    assert shows(screen.number("J now #"), np.divide(*parts(screen, chosen(screen))))
    first, second = (screen.X[screen.labels == k] for k in (0, 1))
    scatter = sum(len(X) * np.cov(X.T, ddof=0) for X in (first, second))
    gap = second.mean(axis=0) - first.mean(axis=0)
    assert shows(screen.number("Highest J #"), gap @ np.linalg.solve(scatter, gap))
    assert screen.number("Mistakes #") == screen.rings()


def same_direction(screen):
    lines = screen.line(), screen.marks("line")[0]["weights"]
    for (_, *direction), line in zip(screen.rows, lines, strict=True):
        assert all(map(shows, direction, line[1:] / length(line)))
    assert screen.rows[0][1:] == screen.rows[1][1:]
    assert screen.number("Angle between them #") == 0
    apart, smaller = screen.numbers("cuts # from halfway, towards the smaller class, @")
    shift = lines[0][0] / length(lines[0]) - lines[1][0] / length(lines[1])
    assert smaller == np.bincount(screen.labels).argmin()
    assert shows(apart, shift if smaller else -shift)


def equal_covariances(screen):
    first, second = (np.reshape([a, b, b, c], (2, 2)) for a, b, c in screen.control("covariances"))
    half = (np.linalg.inv(first) - np.linalg.inv(second)) / 2
    if half.any():
        terms = screen.numbers("curved part: #x_1^2 #x_1 x_2 #x_2^2")
        assert all(map(shows, terms, (half[0, 0], 2 * half[0, 1], half[1, 1])))
    assert screen.says("A line, by Fisher's formula") == (not half.any())


CHECKS = [turning, means_apart, choosing, same_direction, equal_covariances]

import numpy as np

from tests.lessons.recomputing.screen import shows, sigmoid

LOSSES = {
    "0–1": lambda m: m <= 0,
    "Perceptron": lambda m: np.maximum(0, -m),
    "Squared": lambda m: (1 - m) ** 2,
    "Hinge": lambda m: np.maximum(0, 1 - m),
    "Log": lambda m: np.log(1 + np.exp(-m)),
}


def margins(screen, w=None):
    return screen.t * (screen.X @ (screen.handle("w") if w is None else w))


def mistakes(screen, w=None):
    return int((margins(screen, w) <= 0).sum())


def counting(screen):
    assert screen.numbers("Mistakes # of #") == [screen.rings(), len(screen.X)]
    assert screen.rings() == mistakes(screen)
    assert shows(screen.number("Its mean is #"), screen.rings() / len(screen.X))


def five_curves(screen):
    for name, _, mean in screen.rows:
        assert shows(mean, LOSSES[name](margins(screen)).mean())


def flat(screen):
    assert screen.number("Mistakes here #") == screen.rings() == mistakes(screen)
    angles = np.radians(np.arange(0, 360, 0.25))
    fewest = min(mistakes(screen, w) for w in np.column_stack([np.cos(angles), np.sin(angles)]))
    assert screen.number("In the best wedge #") == fewest


def downhill(screen):
    for (name, _), (start, end) in zip(screen.rows, screen.every("# → #"), strict=True):
        assert start == screen.rings()
        assert end == mistakes(screen, screen.marks("dots", f"{name} landscape")[0]["places"][0])


def adding_up(screen):
    w = screen.handle("w")
    step = -screen.control("rate") * (sigmoid(screen.X @ w) - screen.labels) @ screen.X
    assert all(map(shows, screen.numbers(r"= (#,\ #)"), step))
    totals = [LOSSES["Log"](margins(screen, each)).sum() for each in (w, w + step)]
    assert all(map(shows, screen.numbers("log loss from # to #"), totals))


CHECKS = [counting, five_curves, flat, downhill, adding_up]

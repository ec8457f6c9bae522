from math import comb

import numpy as np
import pytest

from tests.lessons.recomputing.screen import score, shows


def no_line(screen):
    screen.equation("y = ")
    assert shows(screen.number("Right #"), screen.share_right())
    assert screen.says("No line separates") == (screen.rings() > 0)


def lift(screen):
    w1, w2, w3, w0 = screen.numbers(r"y = #x_1 #x_2 #\phi #")
    drawn, h = screen.line(), screen.control("lift")
    assert all(map(shows, (w0, w1, w2), drawn))
    assert shows(w3, drawn[3] / h if h else 0)
    assert shows(screen.number("Right with φ #"), screen.share_right())
    if h == 0:
        assert screen.number("Right with φ #") == screen.number("Right with x alone #")


def bumps(screen):
    w1, w2, w0 = screen.numbers(r"y = #\phi_1 #\phi_2 #")
    assert all(map(shows, (w0, w1, w2), screen.line("features")))
    squares = np.column_stack([((screen.X - screen.handle(f"centre{j}")) ** 2).sum(axis=1) for j in (1, 2)])
    scores = score(screen.line("features"), np.exp(-squares / (2 * screen.control("width") ** 2)))
    assert screen.number("line gets # point") == screen.rings() == ((scores > 0) != (screen.t > 0)).sum()
    assert shows(screen.number("Right with φ #"), screen.share_right())
    assert screen.says("gets every point right") == (screen.rings() == 0)


def too_many(screen):
    degree = screen.control("degree")
    assert screen.number("Weights #") == comb(degree + 2, 2)
    is_wrong, held_out = np.isin(screen.points.ids, screen.plots["board"]["wrong"]), screen.points.held_out
    curves = screen.marks("path", "errors")
    for name, among, curve in zip(("Training", "Test"), (~held_out, held_out), curves, strict=True):
        assert shows(screen.number(f"{name} error #"), is_wrong[among].mean())
        assert curve["places"][degree - 1, 1] == pytest.approx(100 * is_wrong[among].mean())


CHECKS = [no_line, lift, bumps, bumps, too_many]

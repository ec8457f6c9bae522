import numpy as np

from tests.lessons.recomputing.screen import follows, score, shows


def direction(screen):
    _, *w = screen.equation("y = ")
    assert all(map(shows, w, screen.handle("w")))
    assert screen.numbers("positive, say @; elsewhere, @") == screen.plots["board"]["field"]["classes"][::-1]


def offset(screen):
    above, below, result = screen.numbers(r"\dfrac{#}{#} = #")
    assert shows(above, -screen.control("bias"))
    assert shows(below, np.hypot(*screen.handle("w")))
    assert follows(result, np.divide, above, below)
    assert result == screen.number("offset #")
    assert screen.says("passes through the origin") == (result == 0)


def distance(screen):
    x = screen.handle("probe")
    y, norm, r = screen.numbers(r"\dfrac{#}{#} = #")
    assert follows(y, lambda *line: score(line, x), *screen.equation("y = "))
    assert shows(norm, np.hypot(*screen.handle("w")))
    assert follows(r, np.divide, y, norm)
    assert r == screen.number("r = #")


def contest(screen):
    screen.equation("y = ")
    mine, fitted = screen.number("Your mistakes #"), screen.number("Fitted line's #")
    assert mine == screen.mistakes(screen.line()) == screen.rings()
    assert fitted == screen.mistakes(screen.marks("line")[-1]["weights"])
    assert (screen.says("You win"), screen.says("the same number of mistakes")) == (mine < fitted, mine == fitted)
    assert screen.every("better by #") == ([[mine - fitted]] if mine > fitted else [])


CHECKS = [direction, offset, distance, contest]

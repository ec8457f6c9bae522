import numpy as np
import pytest

from tests.lessons.recomputing.screen import are_softmax, follows, length, score, shows, sigmoid


def loss(screen):
    return np.logaddexp(0, -screen.t * score(screen.line(), screen.X)).sum()


def squash(screen):
    a, (power, p) = screen.number(" = #\n"), screen.numbers("e^{#}} = #")
    assert follows(a, lambda *line: score(line, screen.handle("probe")), *screen.equation("a = "))
    assert power == -a
    assert follows(p, sigmoid, a)
    shares = [share for _, share in screen.every("p(@) #")]
    assert are_softmax(shares, [0, a])
    assert (p.written == "0.00", p.written == "1.00") == (shares[1] == 0, shares[0] == 0)
    assert p == screen.number("At the dot it is #")


def ramp(screen):
    steepness = screen.number("Steepness ‖w‖ #")
    assert follows(steepness, lambda *line: length(line), *screen.equation(r"\sigma("))
    assert follows(screen.number("to 0.9 #"), lambda steepness: 2 * np.log(9) / steepness, steepness)
    assert screen.says("Drag a ringed point") == (screen.rings() > 0)


def runaway(screen):
    assert length(screen.line()) == pytest.approx(screen.control("length"))
    assert shows(screen.number("x_n) = #"), loss(screen))
    assert screen.says("This line gets every point right") == (screen.rings() == 0)


def penalty(screen):
    data, cost, total = screen.numbers("= # + # = #")
    norm = screen.number("where the length of w is #")
    assert shows(norm, length(screen.line()))
    assert shows(data, loss(screen))
    assert follows(cost, lambda norm: screen.control("l2") * norm**2 / 2, norm)
    assert follows(total, np.add, data, cost)
    assert screen.says("at the minimum") == (screen.control("l2") > 0)


def softmax(screen):
    _, scores, powers, shares = zip(*screen.rows, strict=True)
    assert all(map(shows, scores, screen.weights() @ [1, *screen.handle("probe")]))
    assert all(follows(power, np.exp, a) for a, power in zip(scores, powers, strict=True))
    assert are_softmax(shares, scores)
    assert screen.numbers("A: #, B: #, C: #") == list(shares)


CHECKS = [squash, ramp, runaway, penalty, softmax]

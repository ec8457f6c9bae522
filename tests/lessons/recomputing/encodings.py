from math import erf

import numpy as np

from tests.lessons.recomputing.screen import Printed, are_softmax, follows, score, shows, sigmoid


def one_boundary(screen):
    zero_one, plus_minus = map(screen.bars, (name for name in screen.plots if name.startswith("Outputs")))
    assert follows(Printed("100%"), lambda *outputs: sum(outputs), *zero_one)
    assert all(follows(b, lambda a: 2 * a - 1, a) for a, b in zip(zero_one, plus_minus, strict=True))
    result, output = screen.numbers(r"# = 2 \cdot # - 1")
    assert follows(result, lambda y: 2 * y - 1, output)
    assert result == max(plus_minus)
    assert screen.plots["one_hot"]["wrong"].tolist() == screen.plots["plus_minus"]["wrong"].tolist()


def normalising(screen):
    raw, divided, softmax = map(screen.bars, ("Raw", "÷ their sum", "Softmax"))
    total = round(screen.number("sum to #"))
    assert abs(sum(raw) - total) <= sum(each.error for each in raw)
    assert all(follows(b, lambda a: a / total, a) for a, b in zip(raw, divided, strict=True))
    assert are_softmax(softmax, raw)
    for winner, outputs in zip(screen.rows[0][1:], (raw, divided, softmax), strict=True):
        assert outputs[winner] == max(outputs)
    assert screen.says("reverses") == (total < 0)
    assert screen.every("One is #") == ([[min(raw)]] if total == 1 and min(raw) < 0 else [])


def by_hand(screen):
    errors = {}
    for side in "First", "Second":
        outputs = screen.bars(side)
        *misses, error = screen.numbers(f"{side}: }}#^2 + #^2 + #^2 = #")
        assert all(map(shows, misses, np.abs(np.subtract(outputs, (1, 0, 0)))))
        assert shows(error, np.square(misses).sum())
        is_right = outputs[0] > max(outputs[1:])
        assert screen.number(f"{side} answer: {'right' if is_right else 'wrong'}, error #") == error
        errors[is_right] = np.square(misses).sum()
    assert screen.says("Both answers") == (len(errors) == 1)
    assert screen.says("prefers the wrong") == (len(errors) == 2 and errors[True] > errors[False])


def still_a_line(screen):
    a, p = screen.numbers(r"\sigma(#) = #")
    assert follows(a, lambda *line: score(line, screen.handle("probe")), *screen.equation("a = "))
    assert follows(p, sigmoid, a)
    assert p.written not in ("0.00", "1.00")
    assert shows(screen.number("Accuracy #"), screen.share_right())


def gaussian_noise(screen):
    error, likelihood = screen.numbers(r"E = #, \quad \ln L = #")
    residuals = screen.t - score(screen.line(), screen.X)
    _, [least], _, _ = np.linalg.lstsq(np.column_stack([screen.t**2, screen.X]), screen.t, rcond=None)
    size, variance = len(residuals), least / len(residuals)
    assert shows(error, residuals @ residuals)
    assert follows(likelihood, lambda E: -size / 2 * np.log(2 * np.pi * variance) - E / (2 * variance), error)
    assert likelihood <= screen.number("least squares, at #") + 0.5
    assert shows(screen.number("lie # of the residuals"), np.mean(residuals**2 < variance / 4))
    assert shows(screen.number("a Gaussian has #"), erf(0.5 / np.sqrt(2)))


CHECKS = [one_boundary, normalising, by_hand, still_a_line, gaussian_noise]

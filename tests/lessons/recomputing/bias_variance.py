import pytest

from tests.lessons.recomputing.screen import shows
from tests.support.pictures import blocks_of


def one_sample(screen):
    assert shows(screen.number("Training error #"), 1 - screen.share_right())
    assert 0 < screen.number("Error on new points #") < 0.5


def split(screen):
    error, noise, bias, variance = screen.numbers("test error #\nnoise #\nbias #\nvariance #")
    assert error == pytest.approx(noise + bias + variance)
    assert bias >= 0
    if screen.says("Variance is larger"):
        assert variance > 1.9 * bias
    elif screen.says("Bias is larger"):
        assert bias > 1.9 * variance
    elif screen.says("Both are small"):
        assert bias + variance <= 0.02
    else:
        assert screen.says("of similar size")
        assert max(bias, variance) < 2.1 * min(bias, variance)


def lowest_sum(screen):
    [chart] = blocks_of(screen.picture, "chart")
    curves = {trace.get("name"): trace for trace in chart["traces"] if trace.get("customdata")}
    test, noise = curves["test"], next(trace for name, trace in curves.items() if name.startswith("Bayes"))
    assert test["y"] == pytest.approx(noise["y"] + curves["bias"]["y"] + curves["variance"]["y"], abs=0.02)
    assert screen.number("lowest at k = #") == test["customdata"][test["y"].argmin()]


CHECKS = [one_sample, split, split, lowest_sum, split]

import numpy as np
import pytest

from tests.lessons.recomputing.screen import score, shows, sigmoid

NAMES = ["true negative", "false positive", "false negative", "true positive"]


def outcomes(screen):
    """TN, FP, FN and TP, counted from the rings on the board."""
    is_wrong, is_sick = np.isin(screen.points.ids, screen.plots["board"]["wrong"]), screen.labels == 1
    assert np.array_equal(is_sick != is_wrong, score(screen.line(), screen.X) > screen.plots["board"]["field"]["cut"])
    return np.bincount(2 * is_sick + (is_sick != is_wrong), minlength=4).tolist()


def matrix(screen):
    counts = [screen.number(f"\n{name} #") for name in ("TN", "FP", "FN", "TP")]
    assert counts == outcomes(screen)
    return counts


def precision_and_recall(screen):
    _, alarms, misses, hits = matrix(screen)
    for name, missed in ("FP", alarms), ("FN", misses):
        opening = rf"{name}}}}} = \dfrac{{{hits:.0f}}}{{{hits + missed:.0f}}} = "
        if hits + missed:
            assert shows(screen.number(opening + "#"), hits / (hits + missed))
        else:
            assert screen.says(opening + r"\text{undefined}")


def roc_area(screen):
    scores = score(screen.line(), screen.X)
    leads = scores[screen.labels == 1, None] - scores[screen.labels == 0]
    assert shows(screen.number("ROC: area #"), np.mean(np.sign(leads) + 1) / 2)


def lazy(screen):
    right, alarms, missed, found = outcomes(screen)
    size = right + alarms + missed + found
    assert screen.numbers("Of these # patients, #") == [size, missed + found]
    assert screen.numbers(r"\dfrac{# + #}{#}") == [right, found, size]
    assert shows(screen.number("Accuracy #"), (right + found) / size)
    assert screen.numbers("found # of #") == [found, missed + found]
    if screen.says("finds nobody"):
        assert found == 0
    else:
        assert screen.numbers("It misses # of #") == [missed, missed + found]
        assert shows(screen.number("saying no scores #"), (right + alarms) / size)


def four_outcomes(screen):
    precision_and_recall(screen)
    [(name, (number, truth, said))] = (
        (name, found) for name in NAMES for found in screen.every(f"# {name}s: truly @, predicted @")
    )
    assert name == NAMES[2 * truth + said]
    assert number == len(screen.plots["board"]["lit"]) == matrix(screen)[2 * truth + said]


def threshold(screen):
    precision_and_recall(screen)
    roc_area(screen)
    assert shows(screen.number("cut at #"), screen.control("threshold"))
    assert sigmoid(screen.plots["board"]["field"]["cut"]) == pytest.approx(screen.control("threshold"))
    _, alarms, misses, _ = matrix(screen)
    assert misses or not screen.says("fewer FN")
    assert alarms or not screen.says("fewer FP")


def rare(screen):
    right, alarms, misses, hits = matrix(screen)
    assert screen.control("share") == round(100 * (hits + misses) / len(screen.X))
    assert shows(screen.number("Recall #"), hits / (hits + misses))
    assert shows(screen.number("False-positive rate #"), alarms / (alarms + right))
    assert shows(screen.number("Precision #"), hits / (hits + alarms))
    assert hits / (hits + misses) >= screen.number("at least #")
    roc_area(screen)


CHECKS = [lazy, four_outcomes, threshold, rare]

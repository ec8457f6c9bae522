import numpy as np
import pytest

from tests.lessons.recomputing.screen import follows, shows


def addition(screen):
    old, x, new = screen.every(r"\begin{pmatrix}#\\#\\#\end{pmatrix}")
    label, t = screen.numbers("is @, so t = #")
    assert t == 2 * label - 1
    assert screen.says(r"\end{pmatrix} + ") == (t > 0)
    assert all(follows(c, lambda a, b: a + t * b, a, b) for a, b, c in zip(old, x, new, strict=True))
    assert all(map(shows, new, screen.line()))
    assert all(map(shows, x, (1, *screen.marks("dots")[0]["places"][0])))
    assert screen.number("Update #") == screen.control("update")
    if screen.says("Every point is now right"):
        assert screen.rings() == 0


def setback(screen):
    before, after = screen.numbers("from # to #")
    assert (before, after) == (screen.number("Before: # mistake"), screen.number("After: # mistake"))
    assert (before, after) == (screen.rings("Before"), screen.rings("After"))
    assert screen.says("mistakes rose") == (after > before)
    [x] = screen.marks("dots", "Before")[0]["places"]
    old, new = screen.numbers(r"\quad # \ \to\ #")
    assert old <= 0
    assert follows(new, lambda old: old + 1 + x @ x, old)


def bound(screen):
    first, second = (screen.X[screen.labels == k, 0] for k in (0, 1))
    assert screen.control("gap") == pytest.approx(second.min() - first.max())
    if screen.says("No line separates"):
        assert screen.control("gap") <= 0
        return
    radius, margin = screen.numbers(r"\dfrac{#}{#}")
    most, updates = screen.number("The bound #"), screen.number("Updates #")
    assert shows(radius, np.sqrt(1 + (screen.X**2).sum(axis=1).max()))
    assert follows(most, lambda radius, margin: (radius / margin) ** 2, radius, margin)
    assert updates <= most
    assert all(said == [updates] for said in screen.every(" # update"))


def slow_or_never(screen):
    for name, label in ("Without the extra point", "Mistakes without it"), ("With the extra point", "With it"):
        [sentence] = (line for line in screen.text.splitlines() if line.startswith(f"{name}. "))
        updates, mistakes = screen.marks("dots", name)[0]["places"][0]
        assert screen.number(f"{label} #") == mistakes
        assert f" {updates:.0f} update" in sentence
        if "Converged" in sentence:
            assert mistakes == 0
        else:
            assert f"in {screen.control('epochs')} epochs" in sentence or "Not separable" in sentence
        if name == "Without the extra point":
            assert mistakes == screen.rings()


def pocket(screen):
    best, latest = screen.number("Pocket's mistakes #"), screen.number("Latest line's #")
    history = screen.marks("path", "history")[0]["places"][: screen.control("update") + 1, 1]
    assert best == screen.rings() == history.min()
    assert latest == history[-1] == screen.mistakes(screen.marks("line")[0]["weights"])
    assert screen.every("weights from update #") == ([[history.argmin()]] if history.argmin() else [])


CHECKS = [addition, setback, bound, slow_or_never, pocket]

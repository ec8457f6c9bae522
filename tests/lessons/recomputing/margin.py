import numpy as np

from tests.lessons.recomputing.screen import follows, length, score, shows


def distances(screen, line):
    return screen.t * score(line, screen.X) / length(line)


def many_lines(screen):
    gaps = np.array([distances(screen, mark["weights"]).min() for mark in screen.marks("line")])
    assert screen.numbers("no mistake # of #") == [(gaps > 0).sum(), screen.control("orders")]
    assert shows(screen.number("Smallest distance #"), gaps[gaps > 0].min())


def three_answers(screen):
    lines = [mark["weights"] for mark in screen.marks("line") if "width" in mark]
    gaps = [distances(screen, line) for line in lines]
    for (_, mistakes, margin), each in zip(screen.rows, gaps, strict=True):
        assert mistakes == (each <= 0).sum()
        assert margin == "none" if mistakes else shows(margin, each.min())
    assert gaps[-1].min() == max(each.min() for each in gaps)


def support_vectors(screen):
    margin, gaps = screen.number("Margin #"), distances(screen, screen.line())
    assert follows(margin, lambda *line: 1 / length(line), *screen.equation("y = "))
    assert shows(margin, gaps.min())
    assert screen.numbers("Support vectors # of #") == [np.isclose(gaps, gaps.min()).sum(), len(gaps)]


def soft_margin(screen):
    half_square, cost, slack = screen.numbers(r"= # + # \times #")
    margins = screen.t * score(screen.line(), screen.X)
    assert shows(cost, screen.control("C"))
    assert shows(slack, np.maximum(0, 1 - margins).round(6).sum())
    assert follows(screen.number("Margin 1/‖w‖ #"), lambda half: (2 * half) ** -0.5, half_square)
    assert screen.number("Mistakes #") == screen.rings()
    assert (margins < 1 - 1e-6).sum() <= screen.number("Support vectors #") <= (margins < 1 + 1e-6).sum()


def hinge_and_softmax(screen):
    scores = np.column_stack([screen.t**2, screen.X]) @ np.transpose(screen.control("matrix"))
    leads = scores - scores[np.arange(len(scores)), screen.labels, None]
    paid = {"Hinge": np.maximum(0, 1 + leads).sum(axis=1) - 1, "Softmax loss": np.log(np.exp(leads).sum(axis=1))}
    for name, each in paid.items():
        assert all(map(shows, screen.bars(name)[len(each) :], each))
        assert shows(screen.number(f"{name}: # in all"), each.sum())
    assert screen.numbers("no hinge: # of #") == [screen.bars("Hinge").count(0), len(scores)]


CHECKS = [many_lines, three_answers, support_vectors, soft_margin, hinge_and_softmax]

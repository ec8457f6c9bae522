from itertools import combinations

import numpy as np

from tests.lessons.recomputing.screen import are_softmax, score, shows


def one_vs_rest(screen):
    scores = [score(mark["weights"], screen.handle("probe")) for mark in screen.marks("line")]
    for (_, y, answer), exact in zip(screen.rows, scores, strict=True):
        assert shows(y, exact)
        assert (answer == "yes") == (y > 0)
    claims = [k for k, y in enumerate(scores) if y > 0]
    assert screen.every("Only @ says yes") == ([claims] if len(claims) == 1 else [])
    assert screen.says("No clear answer:") == (len(claims) > 1 or (not claims and len(scores) == 3))
    assert screen.every("@ each say yes") == ([claims[-1:]] if len(claims) > 1 else [])
    assert screen.number("share of the board #") == screen.number("and cover #")


def one_vs_one(screen):
    size, others, lines = screen.numbers(r"= # \cdot # / 2 = #")
    assert (size, others, lines) == (3, 2, len(screen.rows))
    votes = [vote for _, vote in screen.rows]
    for pair, vote, mark in zip(combinations(range(3), 2), votes, screen.marks("boundary"), strict=True):
        assert vote == pair[int(score(mark["field"]["weights"][0], screen.handle("probe")) > 0)]
    winners = [[k, 2, 3] for k in range(3) if votes.count(k) == 2]
    assert screen.every("@ wins, with # of the # votes") == winners
    assert screen.says("tie.") == (not winners)


def side_by_side(screen):
    for name, share in screen.rows:
        assert screen.number(f"\n{name}: #") == share
    assert screen.rows[-1] == ["Argmax", 0]


def convex(screen):
    scores = np.array([screen.weights() @ [1, *screen.handle(end)] for end in ("start", "end")])
    first, last = scores.argmax(axis=1)
    assert screen.every("@ is highest at both ends") == ([[first]] if first == last else [])
    assert screen.every("different regions: @ and @") == ([] if first == last else [[first, last]])
    leaders = np.linspace(*scores, 2001).argmax(axis=1)
    assert screen.number("The largest comes from #") == len(set(leaders))


def many_matrices(screen):
    W = np.array(screen.control("matrix"))
    assert all(map(shows, screen.bars("Scores"), W @ [1, *screen.handle("probe")]))
    assert are_softmax(screen.bars("Softmax"), screen.bars("Scores"))
    first = screen.marks("boundary")[0]["field"]["weights"]
    scale = np.ptp(W[:, 1]) / np.ptp(first[:, 1])
    assert screen.says("same boundaries") == (not np.array_equal(W, first))
    assert (screen.says("less equal"), screen.says("more equal")) == (scale > 1, scale < 1)


CHECKS = [one_vs_rest, one_vs_one, side_by_side, convex, many_matrices]

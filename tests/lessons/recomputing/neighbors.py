import numpy as np

from tests.lessons.recomputing.screen import shows

NORMS = {"Euclidean": 2, "Manhattan": 1, "Chebyshev": np.inf}


def poll(screen, k, norm=2):
    """The votes, the winner, and how far the last voter is."""
    distances = np.linalg.norm(screen.X - screen.handle("probe"), norm, axis=1)
    voters = screen.labels[distances.round(9).argsort(kind="stable")[:k]]
    votes = np.bincount(voters, minlength=screen.labels.max() + 1)
    winner = next(label for label in voters if votes[label] == votes.max())
    return votes.tolist(), winner, np.sort(distances)[k - 1]


def vote(screen):
    k = screen.control("k")
    votes, winner, _ = poll(screen, k)
    assert [number for _, number in screen.every("@ # vote")] == votes
    label, most, voters, p = screen.numbers(r"@ \ p = \text{votes} / k = #/# = #")
    assert (label, most, voters) == (winner, max(votes), k)
    assert shows(p, most / k)
    is_tied = votes.count(most) > 1
    assert screen.number("classes, @ has the nearest voter" if is_tied else "@ wins the vote") == winner


def nearness(screen):
    for name, votes, winner in screen.rows:
        counted, chosen, _ = poll(screen, 3, NORMS[name])
        assert (votes, winner) == (" : ".join(map(str, counted)), chosen)
    assert shows(screen.number(" = #\n"), poll(screen, 3, NORMS[screen.control("metric").title()])[2])
    assert screen.says("all three agree") == (len({row[-1] for row in screen.rows}) == 1)


def choosing_k(screen):
    training, left_out = (dict(mark["places"].tolist()) for mark in screen.marks("path", "errors"))
    k, (least, best) = screen.control("k"), screen.numbers("is least, #, at k = #")
    assert shows(screen.number("Training error #"), training[k] / 100)
    assert shows(screen.number("Training error #"), 1 - screen.share_right())
    assert shows(screen.number("Left-out error #"), left_out[k] / 100)
    assert left_out[best] == min(left_out.values())
    assert shows(least, left_out[best] / 100)


def many_dimensions(screen):
    distances = np.linalg.norm(screen.X - screen.handle("probe"), axis=1)
    found, k = screen.numbers("neighbours found # of #")
    true = screen.points.ids[distances.argsort()[: int(k)]]
    assert (found, k) == (np.isin(screen.plots["board"]["lit"], true).sum(), len(screen.plots["board"]["lit"]))
    ratio = screen.number("÷ farthest #")
    assert shows(ratio, -screen.marks("line", "distances")[0]["weights"][0])
    if screen.control("dimensions") == 2:
        assert shows(ratio, distances.min() / distances.max())
    else:
        assert abs(screen.number("On average, #") - found) < 1


CHECKS = [vote, vote, nearness, choosing_k, many_dimensions]

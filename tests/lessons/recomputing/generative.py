import numpy as np

from linclass_app.catalogue import method
from linclass_app.fitting import fit_points
from tests.lessons.recomputing.screen import add_up_to_one, follows, score, shows


def correlation(X):
    return np.corrcoef(X.T)[0, 1]


def bayes(screen):
    _, likelihoods, priors, posteriors = zip(*screen.rows, strict=True)
    assert all(map(shows, priors, np.bincount(screen.labels) / len(screen.labels)))
    assert add_up_to_one(posteriors)
    for k, posterior in enumerate(posteriors):
        own, other = likelihoods[k], likelihoods[1 - k]
        assert follows(posterior, lambda a, b, p: a * p / (a * p + b * (1 - p)), own, other, priors[k])


def three_models(screen):
    for label, printed in screen.every("Correlation in @ #"):
        assert shows(printed, correlation(screen.X[screen.labels == label]))
        assert abs(printed) < 1
    size, shared = screen.control("features"), screen.number("K - 1 = #")
    assert shared == 2 * size + 1
    counts = screen.numbers("Naive Bayes: #, LDA: #, QDA: #")
    assert counts == [shared + 2 * size, shared + size * (size + 1) / 2, shared + size * (size + 1)]
    for [printed], key in zip(screen.every(": # right"), ("gaussian_nb", "lda", "qda"), strict=True):
        assert shows(printed, np.mean(fit_points(screen.points, method(key)).predicted == screen.labels))


def prior(screen):
    even, second = screen.marks("line")[0]["weights"], screen.control("prior")
    screen.equation("= (", even)
    shift = screen.numbers("x_2 #) #")[1]
    assert shows(shift, np.log(second / (1 - second)))
    assert shows(shift, screen.line()[0] - even[0])
    called = (score(screen.line(), screen.X) > 0).sum()
    assert screen.every("Predicted as @ #") == [[0, len(screen.X) - called], [1, called]]


def new_points(screen):
    [drawn] = screen.marks("markers", "drawn")
    assert screen.number("# new points") == len(drawn["places"])
    for label, real, made in screen.rows:
        assert shows(real, correlation(screen.X[screen.labels == label]))
        assert shows(made, correlation(drawn["places"][drawn["labels"] == label]))
        assert 0 < abs(real) < 1
        assert 0 < abs(made) < 1


def events(screen):
    for label, *chances in screen.rows:
        X = screen.X[screen.labels == label]
        assert add_up_to_one(chances[:2])
        assert all(map(shows, chances[:2], (X.sum(axis=0) + 1) / (X.sum() + 2)))
        assert all(map(shows, chances[2:], ((X > 0.5).sum(axis=0) + 1) / (len(X) + 2)))
    assert shows(screen.number("on counts: # right"), screen.share_right())
    rings = sum(len(mark["places"]) for mark in screen.marks("dots", "bits"))
    assert shows(screen.number("on bits: # right"), 1 - rings / len(screen.X))


CHECKS = [bayes, three_models, prior, new_points, events]

"""Many runs of a solver at once, so that one NumPy call takes a step in all of them.

Each yields the runs that converge in the plainest way, and leaves out the rest.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from linclass_core.arrays import Floats
from linclass_core.budget import should_stop
from linclass_core.scores import sigmoid, softplus
from linclass_core.solvers import newton

# So few runs are finished sooner one at a time.
FEWEST_RUNS = 4
# The rest are given up once no run has converged for this many updates, and as many as were made until then.
PATIENCE = 100
# Enough random numbers for most runs.
FIRST_WORDS = 128


class Converged(NamedTuple):
    run: int
    weights: Floats
    steps: int
    epochs: int


def perceptrons(signed: Floats, limits: Floats) -> Iterator[Converged]:
    """Train from zero with η = 1, until few runs are left or they seem never to end.

    signed: tφ, shape (3, R, N), for R runs of N points in their order of visiting. The sums are those of `plane_rule`.
    limits: (R,), the largest t wᵀφ that is a mistake in each run.
    """
    runs, columns = np.arange(signed.shape[1]), np.arange(signed.shape[2], dtype=np.int16)
    w = np.zeros((3, len(runs), 1))
    last, epochs = np.full(len(runs), -1, np.int16), np.ones(len(runs), int)
    training = np.ones(len(runs), bool)
    updates = latest_success = 0
    while len(runs) >= FEWEST_RUNS and updates <= 2 * latest_success + PATIENCE and not should_stop():
        rows = np.arange(len(runs))
        margins = w[0] * signed[0]
        margins += w[1] * signed[1]
        margins += w[2] * signed[2]
        wrong = margins <= limits[runs, None]
        # 2 for a mistake that is still ahead in this epoch, and 1 for one in the next.
        urgency = wrong.view(np.int8) + (wrong & (columns > last[:, None]))
        last = urgency.argmax(axis=1).astype(np.int16)
        found = urgency[rows, last]
        for row in np.flatnonzero(training & (found == 0)).tolist():
            yield Converged(int(runs[row]), w[:, row, 0].copy(), updates, int(epochs[row]) + 1)
            training[row], latest_success = False, updates
        w[:, :, 0] += signed[:, rows, last]
        epochs += found == 1
        updates += 1
        if np.count_nonzero(training) < 0.85 * len(runs):
            signed, w = signed[:, training].copy(), w[:, training].copy()
            runs, last, epochs, training = runs[training], last[training], epochs[training], training[training]


def random_mistakes(signed: Floats, limits: Floats, seeds: Sequence[int]) -> Iterator[Converged]:
    """Train from zero with η = 1, each run taking the mistakes that `RandomMistakes` would take with its seed.

    signed: tφ, shape (R, N, M). limits: (R,), as for `perceptrons`.
    """
    n_runs, n_points, n_weights = signed.shape
    runs, w = np.arange(n_runs), np.zeros((n_runs, n_weights))
    random = np.random.RandomState(0)
    streams = [chain.from_iterable(_random_words(random, seed)) for seed in seeds]
    first_points = n_points * np.arange(n_runs + 1)
    training = list(range(n_runs))  # rows of the arrays
    updates = latest_success = 0
    while training and updates <= 2 * latest_success + PATIENCE and not should_stop():
        # All runs' mistakes, as positions among the R × N points. Each run's are from its start to the next run's.
        [wrong] = (signed @ w[:, :, None] <= limits[:, None, None]).ravel().nonzero()
        starts = wrong.searchsorted(first_points[: len(runs) + 1]).tolist()
        chosen = []
        for row in training:
            if count := starts[row + 1] - starts[row]:
                chosen.append(starts[row] + _below(count, streams[row]))
            else:
                yield Converged(int(runs[row]), w[row].copy(), updates, -(-updates // n_points))
                latest_success = updates
        points = wrong.take(chosen)
        rows = points // n_points
        w[rows] = w.take(rows, axis=0) + signed.reshape(-1, n_weights).take(points, axis=0)
        training = rows.tolist()
        updates += 1
        if len(training) < 0.85 * len(runs):
            signed, w, runs, limits = signed[rows], w[rows], runs[rows], limits[rows]
            streams, training = [streams[row] for row in training], list(range(len(training)))


def _random_words(random: np.random.RandomState, seed: int) -> Iterator[list[int]]:
    """Yield lists of the 32-bit words of `RandomState(seed)`. Runs share `random`, as making one is slow."""
    done, wanted = 0, FIRST_WORDS
    while True:
        random.seed(seed)
        yield random.randint(2**32, size=wanted, dtype=np.uint32)[done:].tolist()
        done, wanted = wanted, 3 * wanted


def _below(count: int, words: Iterator[int]) -> int:
    """Return what `RandomState.randint(count)` would: the low bits of the first word in which they are small enough."""
    if count == 1:
        return 0
    mask = (1 << (count - 1).bit_length()) - 1
    drawn = next(words) & mask
    while drawn >= count:
        drawn = next(words) & mask
    return drawn


def newtons(X: Floats, t: Floats, l2: float) -> Iterator[Converged]:
    """The steps of `logistic_regression`, judged as by `plain_newton`. X: (R, D, N). t: (R, N), 0 or 1."""
    means = X.mean(axis=2)
    phi = np.concatenate([np.ones_like(X[:, :1]), X - means[..., None]], axis=1)
    penalty = l2 * np.diag(np.arange(phi.shape[1]) > 0)
    w, scores, loss = np.zeros(phi.shape[:2]), np.zeros(t.shape), np.full(len(t), t.shape[1] * np.log(2))
    spreads = (phi[:, 1:] ** 2).sum(axis=2)
    sound = spreads.all(axis=1) & (spreads.sum(axis=1) <= newton.WORST_PLAIN_CONDITION * l2)
    for steps in range(1, newton.MOST_PLAIN_STEPS + 1):
        if not sound.any() or should_stop():
            return
        y = sigmoid(scores)
        gradient = np.vecdot(phi, (y - t)[:, None]) + w @ penalty
        hessian = (phi * (y * (1 - y))[:, None]) @ phi.mT + penalty
        sound &= hessian[:, 0, 0] > 1e-9
        w[sound] -= np.linalg.solve(hessian[sound], gradient[sound, :, None])[..., 0]
        scores, earlier_scores = (w[:, None] @ phi)[:, 0], scores
        loss, earlier_loss = softplus((1 - 2 * t) * scores).sum(axis=1) + np.vecdot(w @ penalty, w) / 2, loss
        gain, at_rest = 1 - loss / earlier_loss, np.abs(scores - earlier_scores).max(axis=1) < newton.LAST_MOVE
        is_done = sound & at_rest & (np.abs(gain) < newton.LAST_GAIN) & (loss > newton.SEPARATED_LOSS)
        for run in np.flatnonzero(is_done).tolist():
            yield Converged(run, np.append(w[run, 0] - w[run, 1:] @ means[run], w[run, 1:]), steps, steps)
        sound &= ~at_rest & (gain > newton.TOLERANCE)

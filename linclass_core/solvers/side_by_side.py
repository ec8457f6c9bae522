"""Many runs of a solver at once, so that one NumPy call takes a step in all of them.

Each yields the runs that converge in the plainest way, and leaves out the rest.
"""

from collections.abc import Iterator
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

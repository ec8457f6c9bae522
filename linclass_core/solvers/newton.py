"""Newton's method for cross-entropy, also known as iteratively reweighted least squares."""

from collections.abc import Callable, Iterator

import numpy as np

from linclass_core.arrays import Floats, with_constant
from linclass_core.budget import should_stop
from linclass_core.numerics.design import Design
from linclass_core.numerics.whitening import Whitening, centre
from linclass_core.shared.iterative import Run
from linclass_core.shared.status import Status
from linclass_core.shared.trace import Objective
from linclass_core.solvers.curvature import ManyClassCrossEntropy, Trial, TwoClassCrossEntropy
from linclass_core.solvers.standardised import StandardisedCrossEntropy

# A step that moves no score by this much is the last one needed: it leaves an error of less than its square.
LAST_MOVE = 1e-3
# And it should change the loss by less than this share.
LAST_GAIN = 5e-7
# A step that promises less than this share of the loss is not worth taking.
TOLERANCE = 1e-10
# With no penalty, a total loss this small means separated classes, and further steps only lengthen the weights.
SEPARATED_LOSS = 1e-4
# The textbook's loop suits a Hessian this well conditioned, and ends within these steps if all goes well. On more
# numbers than this, the safeguarded steps, which compute nothing twice, are the quicker.
WORST_PLAIN_CONDITION = 1e7
MOST_PLAIN_STEPS = 20
MOST_PLAIN_NUMBERS = 3000


def plain_newton(
    textbook: Callable[[Floats, Floats, float, int], Iterator[Floats]],
    objective: Objective,
    start: Floats,
    max_steps: int,
) -> Run | None:
    """Run the textbook's loop on centred features. Return None if the problem needs `safeguarded_newton` instead."""
    if objective.is_sparse or objective.l1 or not objective.has_bias:
        return None
    if len(start) > 1 or start.any() or objective.l2 == 0 or objective.phi.size > MOST_PLAIN_NUMBERS:
        return None
    mean, centred, spread = centre(objective.phi[1:].T)
    if not spread.all() or spread.dot(spread) * centred.shape[1] > WORST_PLAIN_CONDITION * objective.l2:
        return None
    path = [start[0]]
    try:
        with np.errstate(over="raise", invalid="raise"):
            for weights in textbook(with_constant(centred.T).T, objective.targets[0], objective.l2, max_steps):
                if should_stop() or len(path) > MOST_PLAIN_STEPS:
                    return None
                path.append(weights)
    except (FloatingPointError, np.linalg.LinAlgError):
        return None
    rows = np.array(path)[:, None]
    rows[:, 0, 0] -= rows[:, 0, 1:].dot(mean)
    *earlier, last = (1 - (losses := objective.losses(rows))[1:] / losses[:-1]).tolist()
    # Every step must have lowered the loss, until the last found almost nothing left to gain.
    sound = min(earlier, default=1.0) > TOLERANCE and abs(last) < LAST_GAIN and losses[-1] > SEPARATED_LOSS
    if not sound or len(path) > max_steps:
        return None
    sizes = np.ones((len(rows), 1))
    sizes[0] = 0.0
    return Run.of_epochs(rows, sizes, Status.CONVERGED, False)


def safeguarded_newton(
    objective: Objective, coordinates: Whitening | Design, start: Floats, max_steps: int
) -> tuple[Run, bool]:
    """Repeat w ← w − H⁻¹∇, shortening any step that fails to lower the loss.

    The steps are the same in any coordinates, so they are taken in ones where rounding does less harm.
    Also returns whether the scores came to rest. If only the loss did, the minimum may lie at infinity.
    """
    problem = _problem(objective, coordinates)
    here = problem.evaluate(problem.free_part(coordinates.from_input(start)))
    path, sizes, subgradients = [here.weights], [0.0], [np.zeros_like(start)]
    status, cut_short, at_rest = Status.STEP_LIMIT, False, False
    while len(path) <= max_steps and not (cut_short := should_stop()):
        step, promised, subgradient = problem.step(here)
        if subgradient is not None:
            subgradients.append(subgradient)
        if promised <= 1e-6 * here.loss and np.abs(problem.scores(step)).max() < LAST_MOVE:
            path.append(here.weights - step)
            sizes.append(1.0)
            status, at_rest = Status.CONVERGED, here.loss > SEPARATED_LOSS
            break
        before = here.loss
        worthwhile = promised > TOLERANCE * here.loss + 1e-15
        if not worthwhile or (better := _line_search(problem.evaluate, here, step, promised)) is None:
            status = Status.CONVERGED
            break
        here, size = better
        if size == 1 and not problem.exact and not objective.l1:
            here, size = _lengthened(problem.evaluate, here, step, gained=(before - here.loss) / promised)
        path.append(here.weights)
        sizes.append(size)
        if not objective.is_penalised and here.loss < SEPARATED_LOSS:
            break

    if not problem.exact and should_stop():
        # The search for the last step may have been stopped too, and then its small promise proves nothing.
        status, cut_short = Status.STEP_LIMIT, True

    weights = coordinates.to_input(problem.all_rows(np.array(path)))
    if objective.l1 and len(start) > 1:
        weights[..., 0] -= weights[..., 0].mean(axis=1, keepdims=True)  # as they do without l1, the biases sum to 0
    weights[0] = start
    run = Run.of_epochs(weights, np.outer(sizes, np.ones(len(start))), status, cut_short)
    if objective.l1:
        run = run._replace(subgradients=np.array(subgradients)[run.steps])
    return run._replace(approximate=not problem.exact), at_rest


def _problem(
    objective: Objective, coordinates: Whitening | Design
) -> TwoClassCrossEntropy | ManyClassCrossEntropy | StandardisedCrossEntropy:
    if isinstance(coordinates, Design):
        return StandardisedCrossEntropy(coordinates, objective)
    form = TwoClassCrossEntropy if len(objective.targets) == 1 else ManyClassCrossEntropy
    return form(coordinates.design(objective.phi[1:].T), objective.targets, coordinates.penalty(objective.l2))


def _lengthened(evaluate: Callable[[Floats], Trial], full: Trial, step: Floats, gained: float) -> tuple[Trial, float]:
    """On a quadratic, a full step gains half of what it promised. If it gained more, a longer one is likely to pay."""
    best, size = full, 1.0
    while gained > 0.55 and size < 4 and (trial := evaluate(best.weights - 0.5 * size * step)).loss < best.loss:
        best, size = trial, 1.5 * size
    return best, size


def _line_search(
    evaluate: Callable[[Floats], Trial], here: Trial, step: Floats, promised: float
) -> tuple[Trial, float] | None:
    """Return the full step if it lowers the loss, as it nearly always does; else a shorter one that does, or None.

    With it comes its share of the full step, which is 0 if the weights were halved instead.
    """
    size, best = 1.0, evaluate(here.weights - step)
    for _ in range(40):
        if best.loss < here.loss - 1e-4 * size * promised:
            break
        should_stop()
        # Where the outputs are saturated the curvature is nearly 0, and the full step absurdly long.
        size = min(size / 2, 100 * (1 + float(np.abs(here.weights).max())) / float(np.abs(step).max()))
        best = evaluate(here.weights - size * step)
    if size < 1:
        # A far point, too well classified to show in the Hessian, blocks the way. Go right up to it, so that it shows.
        for extra in size / 2.0 ** np.arange(1, 11):
            should_stop()
            if (trial := evaluate(here.weights - (size + extra) * step)).loss < best.loss:
                best, size = trial, size + extra
        # After a start far out, shrinking the weights ends the saturation sooner than any step.
        if (halved := evaluate(here.weights / 2)).loss < best.loss:
            best, size = halved, 0.0
    return (best, size) if best.loss < here.loss else None

"""What the methods that descend a smooth loss share."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit
from linclass_app.methods.entry.replay import Solver
from linclass_app.methods.entry.wording import Verdict
from linclass_app.methods.shared import phrases
from linclass_app.methods.shared.separability import separable
from linclass_app.methods.shared.start import Startable, start_phrase
from linclass_app.methods.shared.stepping import first_weight, training_mistakes, visiting_order
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points
from linclass_app.settings import Choice, Flag
from linclass_app.stage.blocks import Spec
from linclass_app.stage.markup import count, figure
from linclass_app.stage.shot import Shot
from linclass_core.estimator import Classifier
from linclass_core.shared.status import Status
from linclass_core.shared.trace import Trace

DESCENTS = {"gradient": "Batch", "stochastic": "Stochastic"}
SERIES = {"gradient": 2, "stochastic": 4, "newton": 3}
# Of a matrix, as in static/js/replay/descent_step.js.
MOST_ENTRIES_PRINTED = 800
LOSSES_SAMPLED = 12
NOTICEABLE_RISE = 1.01
SUBGRADIENT = "g is the sign of ‹w+› − d, or between −1 and 1 where ‹w+› − d is 0."

SHUFFLE = Flag(
    "shuffle",
    "Shuffle the points",
    "Visit them in one random order, not as they are listed.",
    True,
    applies=lambda values: values["solver"] == "stochastic",
)
# An automatic rate takes the same steps either way.
BATCH = Choice(
    "batch",
    "η multiplies the gradients'",
    "A sum makes the step as many times longer as there are points.",
    "mean",
    {"mean": "Mean", "sum": "Sum"},
    applies=lambda values: (
        values.get("solver", "gradient") == "gradient"
        and values["learning_rate"] is not None
        and not values.get("mean_loss")
    ),
)


class Output(NamedTuple):
    """The parts of a point's loss, by their names in static/js/replay/derivatives.js."""

    activation: Literal["identity", "softmax"]  # of one score, the softmax is the sigmoid
    slope: Literal["error", "chained"]  # y − t itself, or that of ‖y − t‖² taken back through the softmax


class Descent(Startable):
    solver: Choice | None = None  # the setting that picks the solver; without one it is batch descent
    output: Output

    def solver_of(self, method: Method) -> str:
        return method.values[self.solver.key] if self.solver else "gradient"

    def make(self, arguments: dict[str, Any], method: Method, points: Points) -> Classifier:
        idle = {} if BATCH.applies(method.values) else {BATCH.key: BATCH.default}
        return super().make({**arguments, **idle}, method, points)

    def conventions(self, method: Method, points: Points) -> list[str]:
        penalty = [phrases.penalty(method)] if "l2" in method.values else []
        match self.solver_of(method):
            case "newton":
                steps = ["Newton's steps"]
            case "stochastic":
                steps = ["a step for each point", phrases.rate(method), phrases.ORDERS[method.values[SHUFFLE.key]]]
            case _:
                batch = method.values[BATCH.key] if BATCH.applies(method.values) else BATCH.default
                steps = [f"steps on the {batch} of the gradients", phrases.rate(method)]
        return [phrases.bias(method), *penalty, *steps, start_phrase(method, points)]

    def solvers(self, method: Method) -> list[Solver]:
        options = self.solver.options if self.solver else {}
        return [Solver(name, SERIES[key], method.changed(solver=key)) for key, name in options.items()]

    def ending(self, shot: Shot, fit: Fit) -> Verdict:
        model = fit.estimator
        status, steps = model.status_, count(model.n_iter_, "step")
        if status is Status.DIVERGED:
            return _diverged(model.trace_, steps), "warning"
        if status is Status.NO_FINITE_OPTIMUM:
            return _no_optimum(shot, fit, steps), "warning"
        if status is Status.STALLED:
            cause = "the outputs are stuck near 0 or 1, where even a wrong one has no slope"
            remedy = "Start nearer zero" if model.trace_.weights[0].any() else "Lower the learning rate"
            return f"Stopped moving after {steps}, not at a minimum: {cause}. {remedy}.", "warning"
        if status is Status.CONVERGED and not model.n_iter_:
            return "The gradient is already 0 at the start, so no step was taken.", "muted"
        if status is Status.STEP_LIMIT and _jitters(model.trace_):
            stopped = f"Stopped at its epoch limit, after {steps}."
            first, last = _first_and_last_loss(model.trace_)
            if last > NOTICEABLE_RISE * first:
                return (
                    f"{stopped} The loss goes up and down, and ended above its start. Lower the learning rate.",
                    "warning",
                )
            return (
                f"{stopped} In stochastic descent the loss keeps going up and down, "
                "because each point asks for a different step.",
                "muted",
            )
        return super().ending(shot, fit)

    def step_rule(self, fit: Fit) -> str:
        solver, trace = self.solver_of(fit.method), fit.estimator.trace_
        penalties = {"l2": trace.objective.l2, "l1": trace.objective.l1}
        settings = {"η": solver != "newton" and fit.estimator.learning_rate_, **penalties}
        values = "".join(f", {name} = {figure(value, 4)}" for name, value in settings.items() if value)
        if solver == "newton":
            system = "H d ≈ ∇ by conjugate gradients" if trace.approximate else "H d = ∇"
            rule = f"Newton with line search: {system}, ‹w+› ← ‹w+› − s d{values}."
            return f"{rule} {SUBGRADIENT}" if trace.objective.l1 else rule
        whitened = trace.preconditioner is not None
        step = ", whitened by P: ‹w+› ← ‹w+› − η P∇" if whitened else ": ‹w+› ← ‹w+› − η∇"
        return f"{DESCENTS[solver]} descent{step}{values}."

    def step_details(self, fit: Fit, rows: NDArray[np.intp]) -> Spec:
        trace, first = fit.estimator.trace_, first_weight(fit)
        matrix = None if trace.preconditioner is None else trace.preconditioner[first:, first:]
        descent = {
            **self.output._asdict(),
            "direction": "newton" if self.solver_of(fit.method) == "newton" else "gradient",
            "l2": trace.objective.l2,
            "l1": trace.objective.l1,
            "subgradients": None if trace.subgradients is None else trace.subgradients[rows, :, first:],
            "order": visiting_order(fit),
            "averaged": self.solver_of(fit.method) == "gradient" and fit.estimator.batch == "mean",
            "whitened": matrix is not None,
            "preconditioner": matrix if matrix is not None and matrix.size <= MOST_ENTRIES_PRINTED else None,
            "sizes": None if trace.sizes is None else trace.sizes[rows],
            "unsized": "No share of Newton's step did as well as halving the weights, so ‹w+› ← ‹w+› − ‹w+› / 2.",
        }
        return {"rate": fit.estimator.learning_rate_, "descent": descent}


def _first_and_last_loss(trace: Trace) -> list[float]:
    with np.errstate(over="ignore", invalid="ignore"):
        return np.nan_to_num(trace.objective.losses(trace.weights[[0, -1]]), nan=np.inf, posinf=np.inf).tolist()


def _diverged(trace: Trace, steps: str) -> str:
    first, last = _first_and_last_loss(trace)
    if last > first:
        rise = f"from {figure(first, 4)} to {figure(last, 4)}"
        return f"Diverged after {steps}: the loss rose {rise}. Lower the learning rate."
    return (
        f"Stopped after {steps}: a step was so long that the boundary moved far from the points. "
        "Lower the learning rate."
    )


def _no_optimum(shot: Shot, fit: Fit, steps: str) -> str:
    if not (wrong := training_mistakes(fit)):
        return (
            f"Separable: no finite optimum. Larger weights always lower the loss. It was stopped after {steps}. "
            "Any l2 above 0 gives a minimum."
        )
    stopped = f"It was stopped after {steps}, with {count(wrong, 'point')} wrong"
    match separable(shot, fit):
        case True:
            at = "" if fit.threshold is None else " at this threshold"
            return f"No finite optimum, as the points can be separated. {stopped}{at}."
        case False:
            return f"No finite optimum, though the points are only partly separable. {stopped}."
    return f"No finite optimum. {stopped}."


def _jitters(trace: Trace) -> bool:
    """Whether stochastic descent has repeated its points, and its loss of late goes up about as much as down."""
    if trace.order is None or trace.epochs[-1] < 2:
        return False
    # Unevenly spaced, so that they do not all fall on the same point of an epoch.
    late = np.searchsorted(trace.steps, trace.steps[-1] * np.sqrt(np.linspace(0.25, 1, LOSSES_SAMPLED)))
    changes = np.diff(trace.objective.losses(trace.weights[late]))
    return bool(-changes.sum() < 0.5 * np.abs(changes).sum())

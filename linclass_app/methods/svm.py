"""The linear support vector machine."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.entry.structure import Supports
from linclass_app.methods.entry.wording import Verdict
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import Equivalent, if_unfinished, when
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.methods.shared import phrases
from linclass_app.methods.shared.margins import converged_on_supports, margins, svc
from linclass_app.methods.shared.numbers import support_vectors
from linclass_app.methods.shared.origin import BIAS
from linclass_app.methods.shared.stepping import first_weight
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.marks import Mark
from linclass_app.stage.markup import chip, figure
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.view import View
from linclass_core.estimator import Classifier
from linclass_core.shared.status import Status
from linclass_core.sparse import largest_sizes

MOST_ENTRIES_SENT = 5_000
HARD = "hard"
COST = replace(hp.C, help=f"{hp.C.help} A hard margin allows no point inside it.", named={HARD: HARD}, named_last=True)
# scikit-learn is given this in place of infinity, unless the multipliers need more.
HUGE_COST = 1e10
LARGE_FEATURE = 100
SINGLE_PRECISION = (
    "scikit-learn multiplies features in single precision, so with some this large it misses the optimum."
)
EXACT_STEP = "Finally it solves ‹t› ‹w+›ᵀφ = 1 at the support vectors, for the last digits."


class LinearSVM(Entry):
    name = "Linear SVM"
    other_names = ("Maximum margin classifier", "Support vector machine", "SVM")
    family = "Discriminant"
    lesson_step = ("margin", 1)
    estimator = core.LinearSVM
    formula = r"\min \tfrac12 \lVert ‹w› \rVert^2 + C \sum \max(0, 1 - ‹t›\,‹y›)"
    summary = "Finds the boundary with the widest [[?margin]]."
    loss = "hinge"
    folded = (BIAS,)
    arguments = (COST, *folded)

    def make(self, arguments: dict[str, Any], method: Method, points: Points) -> Classifier:
        return core.LinearSVM(math.inf if arguments[COST.key] == HARD else arguments[COST.key], arguments[BIAS.key])

    def arguments_of(self, model: Any) -> dict[str, Any]:
        return super().arguments_of(model) | ({COST.key: HARD} if _is_hard(model) else {})

    def conventions(self, method: Method, points: Points) -> list[str]:
        cost = method.values[COST.key]
        return [phrases.bias(method), "hard margin" if cost == HARD else f"soft margin, C = {phrases.typed(cost)}"]

    def ending(self, shot: Shot, fit: Fit) -> Verdict:
        if fit.estimator.status_ is not Status.CONVERGED:
            return super().ending(shot, fit)
        assert fit.weights is not None
        words = converged_on_supports(fit)
        if _is_hard(fit.estimator) and len(fit.classes) == 2:
            width = figure(1 / np.linalg.norm(fit.weights[0, 1:]), 4)
            space = "" if fit.basis is None else ", in standardised units" if fit.is_flat else ", in the basis's space"
            words += f" The hard margin is 1 / ‖‹w›‖ = {width} on each side{space}."
        gave_up = [not row[1:].any() for row in fit.without_noise(fit.weights)]
        if len(fit.classes) == 2:
            return (
                (f"{words} No boundary is better than having none, so ‹w› = 0.", "warning")
                if gave_up[0]
                else (words, "good")
            )
        if not any(gave_up):
            return words, "good"
        names = ", ".join(chip(label) for label, zero in zip(fit.classes, gave_up, strict=True) if zero)
        return (
            f"{words} No boundary usefully separates {names} from the rest, so there ‹w› = 0. Try one-vs-one.",
            "warning",
        )

    def numbers(self, scene: Scene, fit: Fit) -> list[Block]:
        return [*super().numbers(scene, fit), support_vectors(scene, fit)]

    def supports(self, fit: Fit) -> Supports:
        return Supports(fit.estimator.support_, fit.estimator.dual_coef_)

    def marks(self, fit: Fit) -> list[Mark]:
        return margins(fit)

    def marks_in(self, view: View, fit: Fit) -> list[Mark]:
        return margins(fit, view)

    def step_rule(self, fit: Fit) -> str:
        solver = fit.estimator.solver_
        rule = "H d = ∇, ‹w+› ← ‹w+› − s d. H and ∇ weigh each point by its multipliers, not by e."
        return f"{solver[0].upper()}{solver[1:]}: {rule}"

    def step_details(self, fit: Fit, rows: NDArray[np.intp]) -> Spec:
        trace, first = fit.estimator.trace_, first_weight(fit)
        gradients, matrices = trace.systems
        # Judged by the whole run, so that a drag shows the same rows as its end.
        printable = matrices is not None and matrices.size <= MOST_ENTRIES_SENT
        descent = {
            "activation": "identity",
            "slope": "hinge",
            "direction": "given",
            "gradients": gradients[rows, :, first:],
            "matrices": matrices[rows, :, first:, first:] if printable else None,
            "sizes": trace.sizes[rows],
            "firstStep": "The solver chooses its own start: twice a least-squares fit.",
            "lastStep": EXACT_STEP if _is_hard(fit.estimator) and not fit.cut_short else "",
            "unsized": "This class's machine is solved, and waits for the others.",
        }
        return {"descent": descent}

    def promise(self, shot: Shot, fit: Fit) -> str:
        if not _is_hard(fit.estimator):
            return ""
        return f"The steps and the loss are those of C = {figure(fit.estimator.C_)}, which has the same solution."

    def equivalent(self, ours: Any) -> Equivalent:
        cost = max(HUGE_COST, ours.C_) if _is_hard(ours) else ours.C
        if ours.fit_intercept:
            twin, is_coarse = (
                svc(ours, cost, kernel="linear"),
                largest_sizes(ours.trace_.objective.phi).max() > LARGE_FEATURE,
            )
            return replace(twin, differences=twin.differences + when(is_coarse, SINGLE_PRECISION))
        # SVC always has a bias.
        solver = {"dual": True, "tol": 1e-8, "max_iter": 100_000, "random_state": 0}
        model = Call("sklearn.svm.LinearSVC", loss="hinge", C=cost, fit_intercept=False, **solver)
        return Equivalent(model, if_unfinished(ours))


def _is_hard(model: Any) -> bool:
    return math.isinf(model.C)

"""The kernel support vector machine."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.entry.structure import Supports
from linclass_app.methods.entry.wording import Verdict
from linclass_app.methods.scikit_learn.equivalent import Equivalent
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.methods.shared import phrases
from linclass_app.methods.shared.digits import MOST_DIGITS
from linclass_app.methods.shared.formulas import decision_rule
from linclass_app.methods.shared.margins import converged_on_supports, margins, svc
from linclass_app.methods.shared.numbers import class_names, support_vectors
from linclass_app.methods.shared.working import DIGITS
from linclass_app.scene.method import Method
from linclass_app.scene.model import Points, Scene
from linclass_app.settings import Choice, Ladder, Number
from linclass_app.stage.blocks import Block, copyable, table
from linclass_app.stage.marks import Mark
from linclass_app.stage.markup import chip, count, figure, tex_figure
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.view import View
from linclass_core.estimator import Classifier
from linclass_core.shared.status import Status

KERNEL = Choice(
    "kernel",
    "Kernel",
    "How it measures the similarity of two points: by their distance, or by a power of their dot product.",
    "rbf",
    {"rbf": "RBF", "poly": "Polynomial"},
)
GAMMA = Ladder(
    "gamma", "Scale γ", "A high γ lets the boundary bend more sharply.", 1.0, hp.DECADES[:-2], valid=hp.POSITIVE
)
# "degree" is the basis's.
DEGREE = Number(
    "kernel_degree",
    "Kernel degree",
    "A higher degree allows a more curved boundary.",
    3,
    1,
    6,
    1,
    applies=lambda v: v["kernel"] == "poly",
)
MOST_TERMS = 10


class KernelSVM(Entry):
    name = "Kernel SVM"
    other_names = ("RBF SVM",)
    family = "Discriminant"
    lesson_step = ("margin", 2)
    estimator = core.KernelSVM
    formula = r"‹y› = \sum_n a_n\, k(x_n, x) + ‹w_0›"
    summary = "Finds the widest [[?margin]], and uses a [[?kernel]] to curve the boundary."
    loss = "hinge"
    arguments = (hp.C, KERNEL, GAMMA, DEGREE)

    def make(self, arguments: dict[str, Any], method: Method, points: Points) -> Classifier:
        return core.KernelSVM(arguments["C"], arguments["kernel"], arguments["gamma"], arguments[DEGREE.key])

    def arguments_of(self, model: Any) -> dict[str, Any]:
        return super().arguments_of(model) | {DEGREE.key: model.degree}

    def conventions(self, method: Method, points: Points) -> list[str]:
        return [phrases.stated(method, setting) for setting in self.arguments if setting.applies(method.values)]

    def formula_lines(self, scene: Scene, fit: Fit) -> list[str]:
        model = fit.estimator
        x = "x" if fit.basis is None else "z" if fit.is_flat else r"\phi"
        gamma = "" if model.gamma == 1 else rf"{tex_figure(model.gamma, MOST_DIGITS)}\,"
        gaussian = rf"\exp(-{gamma}\lVert {x} - {x}_n \rVert^2)"
        polynomial = rf"({gamma}{x}^\top {x}_n + 1)^{model.degree}"
        kernel = [f"k_n = {gaussian if model.kernel == 'rbf' else polynomial}"]
        if x == "z":
            kernel.append(r"z = x \text{, standardised}")
        sums = [
            rf"‹y› = \sum_{{n=1}}^{{{np.count_nonzero(a)}}} a_n k_n {'-' if w0 < 0 else '+'} {tex_figure(abs(w0))}"
            for a, w0 in zip(model.dual_coef_, model.intercept_, strict=True)
        ]
        if len(sums) == 1:
            return [*sums, *kernel, decision_rule(scene, fit)]
        each = (f"{chip(label, named=False)} ${total}$" for label, total in zip(fit.classes, sums, strict=True))
        return [decision_rule(scene, fit), *kernel, *each]

    def ending(self, shot: Shot, fit: Fit) -> Verdict:
        if fit.estimator.status_ is not Status.CONVERGED:
            return super().ending(shot, fit)
        everyone = len(fit.estimator.support_) == len(fit.points.training[1])
        return converged_on_supports(fit) + (" That is every training point." if everyone else ""), "good"

    def working(self, scene: Scene, fit: Fit, place: NDArray[np.float64]) -> list[Block]:
        """The support vectors that weigh most, one by one, and the others together."""
        model, x = fit.estimator, fit.features(place)[0]
        if len(fit.classes) > 2:
            return super().working(scene, fit, place)
        gaps, dots = ((model.support_vectors_ - x) ** 2).sum(axis=1), model.support_vectors_ @ x
        k = np.exp(-model.gamma * gaps) if model.kernel == "rbf" else (model.gamma * dots + 1) ** model.degree
        a, points = model.dual_coef_[0], np.flatnonzero(~fit.points.held_out)[model.support_] + 1
        listed, rest = np.split(np.argsort(-np.abs(a * k)), [MOST_TERMS])
        rows = [[f"point {points[n]}", *(figure(part, DIGITS) for part in (a[n], k[n], a[n] * k[n]))] for n in listed]
        sums = {count(len(rest), "other"): a[rest] @ k[rest]} if len(rest) else {}
        sums |= {"‹w₀›": model.intercept_[0], "**‹y›**": fit.decisions(place)[0]}
        rows += [[name, "", "", figure(value, DIGITS)] for name, value in sums.items()]
        return [table(["support vector", "a", "k", "a × k"], rows, style="working")]

    def numbers(self, scene: Scene, fit: Fit) -> list[Block]:
        biases = fit.estimator.intercept_.tolist()
        heads = class_names(scene, fit) if len(biases) > 1 else ["value"]
        return [copyable("Bias", ["", *heads], [["‹w₀›", *biases]]), support_vectors(scene, fit)]

    def supports(self, fit: Fit) -> Supports:
        return Supports(fit.estimator.support_, fit.estimator.dual_coef_)

    def marks(self, fit: Fit) -> list[Mark]:
        return margins(fit)

    def marks_in(self, view: View, fit: Fit) -> list[Mark]:
        return margins(fit, view)

    def equivalent(self, ours: Any) -> Equivalent:
        powers = {"degree": ours.degree, "coef0": 1.0} if ours.kernel == "poly" else {}
        return svc(ours, kernel=ours.kernel, gamma=ours.gamma, **powers)

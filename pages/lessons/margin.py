"""The maximum margin: one line among the many that separate, its support vectors, and the cost C."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass_app.catalogue import method
from linclass_app.course.drawings.bands import band, distances, halos, line_in_band, spokes
from linclass_app.course.kit import cloud, fit_two_classes, prepared, signed_training, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.methods.shared.formulas import weighted_sum
from linclass_app.methods.shared.separability import separable
from linclass_app.scene.edits import erase
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Number
from linclass_app.stage import marks
from linclass_app.stage.blocks import button, control, formula, stats, table, text
from linclass_app.stage.markup import count, figure, swatch, tex_figure
from linclass_app.stage.page import first_of
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core.theory import losses
from linclass_core.theory.hyperplane import score
from pages.steps import hinge_and_softmax, your_turn

# So high a cost that, where a line separates the classes, no point enters the margin.
SVM = method("svm", C=1e6)
PERCEPTRON = method("perceptron", max_epochs=100)
# A point on the margin's edge may be left this far inside it.
SOLVER_ERROR = 1e-6
CLOSE = 0.1
KEEP_SUPPORTS = "keep_supports"
FRAME = (-4.4, 5.6, -3.5, 3.5)

ORDERS = Number(
    "orders", "Lines", "How many perceptrons are trained. Each visits the points in another order.", 5, 1, 12, 1
)
COMPARED = {"perceptron": "Perceptron", "least_squares": "Least squares", "svm": "Maximum margin"}
METHODS = {"perceptron": PERCEPTRON, "least_squares": method("least_squares"), "svm": SVM}
SHOWN = Choice("shown", "Margin shown", "The line whose margin is shaded.", "svm", COMPARED)
COST = replace(hp.C, stops=(0.003, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 100.0), default=0.1)
OVERLAP = "No line separates these points, so there is no margin to widen. Undo, or press Reset."


def apart() -> Scene:
    first = cloud((-2.2, -0.6), 18, (1.2, 0.6), tilt=75, seed=23)
    second = cloud((2.4, 0.5), 18, (1.1, 0.7), tilt=-20, seed=123)
    return prepared([first, second], SVM, FRAME)


def with_a_stray() -> Scene:
    first, second = cloud((-2.2, -0.5), 20, (0.8, 1.2), seed=4), cloud((2.2, 0.5), 20, (0.8, 1.2), seed=6)
    return prepared([np.vstack([first, (1.0, -1.9)]), second], SVM.changed(C=COST.default), FRAME)


def widest(shot: Shot) -> Fit | NoFit:
    fit = fit_two_classes(shot, SVM)
    if isinstance(fit, NoFit) or distances(shot.scene, fit).min() > 0:
        return fit
    return NoFit("The gap is too narrow to show. Undo, or press Reset." if separable(shot, fit) else OVERLAP)


def perceptrons(shot: Shot, number: int) -> list[Fit]:
    fits = (shot.fit(PERCEPTRON.changed(random_state=order)) for order in range(number))
    return [fit for fit in fits if isinstance(fit, Fit)]


def many_lines(shot: Shot) -> Slide | NoFit:
    if isinstance(best := widest(shot), NoFit):
        return best
    fits = perceptrons(shot, shot.knob(ORDERS))
    gaps = np.array([distances(shot.scene, fit).min() for fit in fits])
    drawn = [marks.line(fit.line, colour="ink", width=2.5, opacity=0.7) for fit in fits if fit.line is not None]
    perfect = gaps[gaps > 0]
    figures = {"Lines with no mistake": f"{len(perfect)} of {len(fits)}"}
    if len(perfect):
        figures["Smallest distance"] = figure(perfect.min(), 2)
        worst = fits[int(np.where(gaps > 0, gaps, np.inf).argmin())]
        drawn.append(halos(worst.points.training[0][distances(shot.scene, worst).argmin()], "nearest to a line"))
    return Slide(
        board(shot, None, marks=drawn, description=f"The lines of {count(len(fits), 'perceptron')}."),
        [
            text(
                "Which line would you trust to sort good and faulty parts? "
                "Each comes from a [[?perceptron]] that saw the points in a different order."
            ),
            task(f"**Add lines** until one is closer than {CLOSE} to a point."),
            control(ORDERS, len(fits)),
            stats(figures),
            result(
                text("The purple point is the closest to a line.") if len(perfect) else None,
                text("A perceptron asks only that each [[?target]] times its [[?score]] is positive:"),
                formula(r"‹t›_n\, (‹w›^\top x_n + ‹w_0›) > 0 \quad \text{for every } n"),
            ),
        ],
        is_met=bool((perfect < CLOSE).any()),
    )


def three_answers(shot: Shot) -> Slide | NoFit:
    if isinstance(best := widest(shot), NoFit):
        return best
    fits = {key: shot.fit(each) for key, each in METHODS.items()}
    drawn, rows, margins = [], [], {}
    for (key, fit), series in zip(fits.items(), (0, 3, 2), strict=True):
        if isinstance(fit, NoFit):
            return fit
        assert fit.line is not None
        gaps, colour, shown = distances(shot.scene, fit), f"series{series}", key == shot.knob(SHOWN)
        margins[key] = gaps.min()
        if shown and gaps.min() > 0:
            nearest = fit.points.training[0][gaps <= 1.001 * gaps.min()]
            drawn += [*band(shot, fit, gaps.min(), colour, colour, 0.16), spokes(fit.line, nearest, colour)]
        drawn.append(marks.line(fit.line, colour=colour, width=4 if shown else 2.5, dashed=series % 2 == 1))
        margin = f"**{figure(gaps.min(), 2)}**" if gaps.min() > 0 else "none"
        rows.append([f"{swatch(series)} {COMPARED[key]}", str((gaps <= 0).sum()), margin])
    words = f"Three lines, with the margin of one shaded: {COMPARED[shot.knob(SHOWN)]}."
    return Slide(
        board(shot, None, marks=drawn, description=words),
        [
            text("A line's **[[?margin]]** is its distance to the nearest point. The shaded band shows it."),
            task("**Choose the line** with the smallest margin."),
            control(SHOWN, shot.knob(SHOWN)),
            result(
                table(["line", "mistakes", "margin"], rows),
                text("The **[[?SVM]]** (support vector machine) finds the line with the largest margin."),
                formula(r"\text{margin} = \min_n\ ‹t›_n\, ‹y›(x_n) \,/\, \lVert ‹w› \rVert"),
            ),
        ],
        is_met=bool(margins[shot.knob(SHOWN)] == min(margins.values())),
    )


def _supports(fit: Fit) -> NDArray[np.bool_]:
    return np.isin(fit.points.ids, fit.points.ids[~fit.points.held_out][fit.estimator.support_])


def support_vectors(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := widest(shot), NoFit):
        return fit
    assert fit.line is not None
    held, margin = _supports(fit), distances(shot.scene, fit).min()
    places, others = fit.points.X[held], int((~held).sum())
    drawn = [*line_in_band(shot, fit, margin), halos(places), spokes(fit.line, places, "accent")]
    return Slide(
        board(shot, fit, marks=drawn, description=f"The margin rests on {count(len(places), 'support vector')}."),
        [
            text("This line has the largest margin. The purple points touch its band."),
            task("**Erase the other points,** and watch the line."),
            button(
                f"Erase the other {count(others, 'point')}" if others else "Only the purple points are left",
                KEEP_SUPPORTS,
                icon="ink_eraser",
                disabled=not others,
            ),
            formula(f"‹y› = {weighted_sum(fit.line, ['x_1', 'x_2'])}"),
            result(
                text("Only the purple points decide the line. They are the **[[?support vectors]]**. Drag one to see."),
                stats({"Support vectors": f"{len(places)} of {len(held)}", "Margin": figure(margin)}),
            ),
        ],
        is_met=not others,
    )


def with_cost(shot: Shot) -> Method:
    return SVM.changed(C=shot.knob(COST))


def soft_margin(shot: Shot) -> Slide | NoFit:
    cost = shot.knob(COST)
    if isinstance(fit := fit_two_classes(shot, with_cost(shot)), NoFit):
        return fit
    assert fit.line is not None
    (X, t), length = signed_training(shot.scene), float(np.hypot(*fit.line[1:]))
    slack = losses.hinge(t * score(fit.line, X))
    slack[slack < SOLVER_ERROR] = 0
    drawn, margin = [], 1 / length if length > 1e-6 else np.inf
    if np.isfinite(margin):
        drawn += line_in_band(shot, fit, margin)
        for side in (-1, 1):
            drawn.append(spokes(fit.line - [side, 0, 0], X[(t == side) & (slack > 0)], "bad"))
    drawn.append(halos(X[fit.estimator.support_]))
    mistakes = int((distances(shot.scene, fit) <= 0).sum())
    figures = {
        "Margin 1/‖‹w›‖": figure(margin, 2) if np.isfinite(margin) else "over 10⁶",
        "Support vectors": str(len(fit.estimator.support_)),
        "Mistakes": str(mistakes),
    }
    return Slide(
        board(shot, fit, marks=drawn, description="Red lines join the points with slack to their edge of the band."),
        [
            text("Now points may enter the band. A red line shows how far: the **[[?slack]]**. $C$ is its cost."),
            task("**Change C** until there are no mistakes."),
            control(COST, cost),
            stats(figures),
            result(
                text(r"With a large $C$, one [[?outlier]] can turn the line. With $\xi$ for slack, the SVM finds"),
                formula(
                    r"\min\ \tfrac12 \lVert ‹w› \rVert^2 + C \sum_n \xi_n",
                    rf"= {tex_figure(length**2 / 2)} + {tex_figure(cost)} \times {tex_figure(slack.sum())}",
                ),
            ),
        ],
        is_met=mistakes == 0,
    )


def act(scene: Scene, name: str, value: Any) -> Scene | None:
    if name != KEEP_SUPPORTS:
        return None
    fit = widest(Shot(scene))
    return scene if isinstance(fit, NoFit) else erase(scene, scene.points.ids[~_supports(fit)])


LESSON = Lesson(
    number=11,
    route="margin",
    name="Maximum margin",
    question="Which separating line is best?",
    family="Discriminant",
    steps=[
        Step(
            "Many lines make no mistake",
            apart,
            many_lines,
            PERCEPTRON.changed(random_state=0),
            guess=Guess(
                "Will a perceptron keep its line well away from the points?",
                {"Always": "It stops at the first line that works.", "Not always": ""},
                right="Not always",
            ),
            goal=Goal("Move the slider to the right, and watch the smallest distance.", {ORDERS.key: 8}),
            tools=(),
        ),
        Step(
            "Measure the empty band",
            apart,
            three_answers,
            lambda shot: METHODS[shot.knob(SHOWN)],
            goal=Goal("Try all three, and look for the narrowest band.", {SHOWN.key: "perceptron"}),
            tools=(),
        ),
        Step(
            "Which points matter?",
            apart,
            support_vectors,
            SVM,
            guess=Guess(
                "If all the other points are erased, what does the line do?",
                {"It moves a lot": "", "It moves a little": "", "It does not move": ""},
                right="It does not move",
            ),
            goal=Goal("Press the button with the eraser.", {KEEP_SUPPORTS: None}),
            tools=(),
        ),
        Step(
            "A soft margin",
            with_a_stray,
            soft_margin,
            with_cost,
            guess=Guess(
                "If slack costs much more, what does the band do?",
                {"It gets wider": "A wider band would add slack.", "It gets narrower": ""},
                right="It gets narrower",
            ),
            goal=Goal("A mistake has a lot of slack. Raise C, so that it costs more.", {COST.key: 30.0}),
            tools=(),
        ),
        hinge_and_softmax.STEP,
    ],
    takeaway="Points beyond the margin have no hinge loss. So only the support vectors decide the line.",
    derivation=r"""
With $‹t› = \pm 1$, a point lies $‹t›\, ‹y›(x) / \lVert ‹w› \rVert$ from the boundary. Scaling $‹w›$ and $‹w_0›$
together changes no distance, so choose the scale at which the nearest points have $‹t›\, ‹y› = 1$. The margin is then
$1 / \lVert ‹w› \rVert$, and the widest solves

$$
\min \tfrac12 \lVert ‹w› \rVert^2 \quad \text{subject to} \quad ‹t›_n\, ‹y›(x_n) \ge 1.
$$

At the solution $‹w› = \sum_n \alpha_n ‹t›_n x_n$, and the Lagrange multiplier $\alpha_n$ is 0 wherever
$‹t›_n\, ‹y›(x_n) > 1$. Those points can be erased without changing anything.

For overlapping classes, allow $‹t›_n\, ‹y›(x_n) \ge 1 - \xi_n$ and add $C \sum_n \xi_n$. The least possible slack
is $\xi_n = \max(0,\ 1 - ‹t›_n\, ‹y›(x_n))$, the hinge loss. Now $\alpha_n \le C$: no one point can pull harder than
$C$.

With a score $‹y›_k$ for each class, a point of class $c$ pays the hinge $\sum_{k \ne c} \max(0,\ 1 + ‹y›_k - ‹y›_c)$,
which is 0 once $‹y›_c$ leads every other score by 1. The softmax loss $\ln(1 + \sum_{k \ne c} e^{‹y›_k - ‹y›_c})$ is
always above 0, so every point keeps pulling.
""",
    act=first_of(act, hinge_and_softmax.WEIGHTS.act),
    looks=[SHOWN],
    check=your_turn.MARGIN,
)

"""Fixed basis functions: a boundary that is straight in φ and curved in x."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from linclass_app.catalogue import method
from linclass_app.course.drawings import graphs
from linclass_app.course.kit import fit_two_classes, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.data.sources import recipe
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.shared.formulas import weighted_sum
from linclass_app.methods.shared.separability import separable
from linclass_app.opening import new_scene
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Number
from linclass_app.stage import marks
from linclass_app.stage.blocks import control, formula, stats, text
from linclass_app.stage.markup import percent
from linclass_app.stage.plots import board, plot
from linclass_app.stage.shot import Shot
from pages.steps import own_features, your_turn
from pages.steps.own_features import LOGISTIC, ring

DEGREES = range(1, 7)
DEGREE = Number("degree", "Degree", "The most features that are multiplied together.", 6, DEGREES[0], DEGREES[-1], 1)


def noisy_moons() -> Scene:
    moons = recipe("moons", {"size": 120, "noise": 0.7, "seed": 9})
    return replace(new_scene(moons, _polynomial(DEGREE.default), held_out_share=0.5), frame=(-5, 5, -4, 4))


def _polynomial(degree: int) -> Method:
    plain = method("logistic", l2=0.0001, standardize=True)
    return plain.changed(basis="polynomial", degree=degree) if degree > 1 else plain


def no_line(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    assert fit.line is not None
    is_separable = separable(shot, fit)
    verdicts = {
        True: text("A line can separate these points. Press Reset to bring back the ring.", "good"),
        False: text("**No line separates these points,** however it is trained.", "warning"),
        None: None,
    }
    return Slide(
        board(shot, fit, shaded=False),
        [
            text(
                "Think of darts: some hit the centre, and others land around it. "
                "[[?Logistic regression]] tries to separate them with a line. Its mistakes are ringed."
            ),
            stats({"Right": percent(fit.accuracy())}),
            result(
                verdicts[is_separable],
                text("Its [[?score]] $‹y›$ uses only the [[?features]] $x_1$ and $x_2$:"),
                formula(f"‹y› = {weighted_sum(fit.line, ['x_1', 'x_2'], 2)}"),
                text("**What new feature** would separate a centre from a ring?"),
            ),
        ],
        guess_applies=not is_separable,
    )


def errors_by_degree(shot: Shot) -> NDArray[np.float64]:
    """Training and held-out error in per cent, shape (2, degrees)."""
    fits = [shot.fit(_polynomial(degree)) for degree in DEGREES]
    return np.array(
        [[100 * (1 - fit.accuracy(held)) if isinstance(fit, Fit) else np.nan for fit in fits] for held in (False, True)]
    )


def too_many(shot: Shot) -> Slide | NoFit:
    degree = shot.knob(DEGREE)
    if isinstance(fit := fit_two_classes(shot, _polynomial(degree)), NoFit):
        return fit
    assert fit.weights is not None
    errors = shot.when_at_rest("errors by degree", lambda: errors_by_degree(shot), "Fitting every degree")
    drawn, top = [marks.line([-degree, 1, 0], colour="muted", dashed=True)], 30.0
    for values, colour in zip([] if errors is None else errors, ("ink", "accent"), strict=False):
        if np.isfinite(values).all():
            places, top = np.column_stack([DEGREES, values]), max(top, 1.2 * values.max())
            drawn += [marks.path(places, colour=colour, width=3), marks.dots(places, 5, colour=colour)]
    drawn += graphs.legend((2.4, top), {"test": "accent", "training": "ink"})
    description = "Training and test error against the degree of the polynomial."
    graph = plot("errors", (0.6, 6.4, -1.5, top), description, axes=("degree", "error, %"), marks=drawn)
    figures = {"Training error": percent(1 - fit.accuracy()), "Test error": percent(1 - fit.accuracy(True))}
    is_best, is_best_between = False, True
    if errors is not None:
        on_test = errors[1]
        is_best = bool(on_test[DEGREES.index(degree)] == on_test.min())
        is_best_between = bool(on_test.min() < min(on_test[0], on_test[-1]))
    products = rf",\ x_1^2,\ x_1 x_2,\ \ldots,\ x_2^{degree}" if degree > 1 else ""
    return Slide(
        graphs.pair(board(shot, fit, shaded=False), result(graph) | {"grow": 0.7}),
        [
            text("Products of features are features too. A higher [[?degree]] allows more of them."),
            task("**Find the degree** with the lowest [[?error]] on the hollow points, the [[?test set]]."),
            control(DEGREE, degree),
            stats({"Weights": str(fit.weights.size), **figures}),
            result(text(r"The list of all the features is $\phi$:"), formula(rf"\phi = (x_1,\ x_2{products})")),
        ],
        is_met=is_best,
        guess_applies=is_best_between,
    )


LESSON = Lesson(
    number=8,
    route="basis-functions",
    name="Basis functions",
    question="Can a line separate a ring?",
    family="Any",
    steps=[
        Step(
            "First, try a line",
            ring,
            no_line,
            LOGISTIC,
            guess=Guess(
                "Could a better line get every point right?",
                {"Yes": "More training cannot bend a line.", "No": ""},
                right="No",
            ),
            tools=(),
        ),
        *own_features.STEPS,
        Step(
            "More features, more risk",
            noisy_moons,
            too_many,
            lambda shot: _polynomial(shot.knob(DEGREE)),
            guess=Guess(
                "Which degree will be best on points that training has not seen?",
                {"The lowest": "", "One in between": "", "The highest": ""},
                right="One in between",
            ),
            goal=Goal("Try each degree in turn, and compare the test errors.", {DEGREE.key: 3}),
            tools=(),
        ),
    ],
    takeaway="New features let a linear classifier draw curves. With too many it learns the noise: [[?overfitting]].",
    derivation=r"""
Replace $x$ by fixed features $\phi(x)$. The score $‹y› = ‹w›^\top \phi(x) + ‹w_0›$ is still linear in $‹w›$, so every
training rule works unchanged, and the boundary $‹y› = 0$ is flat in $\phi$.

With $\phi = (x_1,\ x_2,\ x_1^2 + x_2^2)$ and $‹w›_3 \ne 0$, completing the square turns $‹y› = 0$ into

$$
\lVert x - c \rVert^2 = \lVert c \rVert^2 - \frac{‹w_0›}{‹w›_3}, \qquad c = -\frac{(‹w›_1, ‹w›_2)}{2 ‹w›_3},
$$

a circle. The cost is size: the monomials up to degree $M$ in $D$ inputs need $\binom{D + M}{M}$ weights. And no basis
can separate two classes where they truly overlap, since equal $x$ have equal $\phi(x)$.
""",
    check=your_turn.BASIS_FUNCTIONS,
)

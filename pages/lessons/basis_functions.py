"""Fixed basis functions: a boundary that is straight in φ and curved in x."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.catalogue import method
from linclass_app.course.drawings import graphs, solids
from linclass_app.course.kit import cloud, fit_two_classes, prepared, task
from linclass_app.course.lesson import Lesson, Slide, Step
from linclass_app.data.sources import recipe
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.shared.formulas import weighted_sum
from linclass_app.methods.shared.separability import separable
from linclass_app.opening import new_scene
from linclass_app.scene.definition import weights_of
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Number, Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, control, formula, stats, text
from linclass_app.stage.fields import grid_over, weights_field
from linclass_app.stage.markup import count, percent
from linclass_app.stage.plots import board, plot
from linclass_app.stage.shot import Shot
from pages.steps import your_turn

LOGISTIC = method("logistic")
BUMPY = method("logistic", basis="gaussian")
OWN_FEATURES = NoFit(
    "The features in this step are set by hand. Open it in the Playground for the nearest basis there."
)
SQUARE = (-4.2, 4.2, -4.2, 4.2)
CLUSTER_RADIUS = 1.0
DEGREES = range(1, 7)
_ANGLES = np.linspace(0, 2 * np.pi, 49)
UNIT_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])

LIFT = Number("lift", "Lift h", "How high the points are raised.", 1.0, 0.0, 1.0, 0.02)
CENTRES = (
    Vector("centre1", "The first centre", "", (-1.8, -1.8)),
    Vector("centre2", "The second centre", "", (1.8, 1.8)),
)
WIDTH = Number("width", "Width s", "The standard deviation of each bump.", 1.8, 0.5, 4.0, 0.1)
DEGREE = Number("degree", "Degree", "The highest power of x.", 6, DEGREES[0], DEGREES[-1], 1)


def ring(classifier: Method = LOGISTIC) -> Scene:
    return replace(new_scene(recipe("rings", {"size": 100, "noise": 0.3}), classifier), frame=SQUARE)


def four_corners() -> Scene:
    def corners(*centres: tuple[float, float]) -> NDArray[np.float64]:
        return np.vstack([cloud(centre, 20, 0.62, seed=seed) for seed, centre in enumerate(centres)])

    classes = corners((-1.8, -1.8), (1.8, 1.8)), corners((-1.8, 1.8), (1.8, -1.8))
    return prepared(classes, BUMPY, SQUARE)


def misplaced_bumps() -> Scene:
    return with_knobs(ring(BUMPY), centre1=(-2.2, 0.4), centre2=(1.6, 1.9))


def noisy_moons() -> Scene:
    moons = recipe("moons", {"size": 120, "noise": 0.7, "seed": 9})
    return replace(new_scene(moons, _polynomial(DEGREE.default), held_out_share=0.5), frame=(-5, 5, -4, 4))


def _polynomial(degree: int) -> Method:
    plain = method("logistic", l2=0.0001, standardize=True)
    return plain.changed(basis="polynomial", degree=degree) if degree > 1 else plain


def fit_features(scene: Scene, phi: NDArray[np.float64], l2: float) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Logistic weights, bias first, on given features of every point; and which points they get wrong."""
    labels, seen = scene.points.labels, ~scene.points.held_out
    model = core.LogisticRegression(l2).fit(phi[seen], labels[seen])
    weights = weights_of(model)
    assert weights is not None
    return weights[0], model.predict(phi) != labels


def _score(wrong: NDArray[np.bool_], line: Fit) -> Block:
    return stats({"Right with φ": percent(1 - wrong.mean()), "Right with x alone": percent(line.accuracy())})


def no_line(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    assert fit.line is not None
    verdicts = {
        True: text("A line can separate these points. Press Reset to bring back the ring.", "good"),
        False: text("**No line separates these points,** however it is trained.", "warning"),
        None: None,
    }
    return Slide(
        board(shot, fit, shaded=False),
        [
            text("Logistic regression on $x$ can draw only a line. Its mistakes are ringed."),
            formula(f"‹y› = {weighted_sum(fit.line, ['x_1', 'x_2'], 2)}"),
            stats({"Right": percent(fit.accuracy())}),
            verdicts[separable(shot, fit)],
            task("Keep the classifier, and change what it sees. **What one number** tells a centre from a ring?"),
        ],
    )


def lift(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    scene, h = shot.scene, shot.knob(LIFT)
    X, squares = scene.points.X, (scene.points.X**2).sum(axis=1)
    w, wrong = shot.remember(("lift", h), lambda: fit_features(scene, np.column_stack([X, h * squares]), 1.0))
    # On the board the same weights are a quadratic with equal terms in x₁² and x₂².
    field = weights_field([*w[:3], h * w[3], 0, h * w[3]], fit.classes, basis=core.PolynomialBasis(2).fit(X))
    traces, top = solids.raised_points(X, h * squares, scene.points.labels), max(1.05 * squares.max(), 1.0)
    if abs(h * w[3]) > 1e-9:
        radii = np.linspace(0, np.sqrt(squares.max()), 16)[:, None, None]
        traces.append(
            solids.sheet(radii * UNIT_CIRCLE, h * ((radii * UNIT_CIRCLE) ** 2).sum(axis=2), ["@muted"] * 2, 0.12)
        )
        nodes = grid_over(scene.frame, 2, 2)
        traces.append(solids.sheet(nodes, -(nodes @ w[1:3] + w[0]) / w[3], ["@accent"] * 2, 0.3))
        centre = -w[1:3] / (2 * h * w[3])
        if (radius_squared := centre @ centre - w[0] / (h * w[3])) > 0:
            circle = centre + np.sqrt(radius_squared) * UNIT_CIRCLE
            traces.append(solids.wire(circle, h * (circle**2).sum(axis=1)))
    description = "The points raised by their squared distance from the origin, and the plane fitted between them."
    flat = board(shot, None, field=field, wrong=wrong, description="The plane's cut, seen from above.", grow=0.85)
    return Slide(
        graphs.pair(flat, solids.solid("lift", traces, description, scene.frame, (0, top), "φ", (1.0, -2.05, 0.45))),
        [
            text("Raise each point by its squared distance from the origin, and fit a **flat plane** up there."),
            formula(r"\phi = h\,(x_1^2 + x_2^2)", "‹y› = " + weighted_sum(w, ["x_1", "x_2", r"\phi"], 2)),
            control(LIFT, h),
            _score(wrong, fit),
            task(
                "A plane cuts a bowl in a curve that is a circle from above. **Lower the lift** to 0."
                if h
                else "With no lift there is no bowl, and the boundary is a line again. **Raise the lift.**"
            ),
        ],
    )


def fit_bumps(shot: Shot, width: float) -> tuple[core.GaussianBasis, NDArray[np.float64], NDArray[np.bool_]]:
    """The bumps on the visitor's centres, the weights on them, and which points those get wrong."""
    X, centres = shot.scene.points.X, tuple(map(shot.knob, CENTRES))
    basis = core.GaussianBasis(width=width, centres=centres).fit(X)
    return basis, *shot.remember((centres, width), lambda: fit_features(shot.scene, basis.transform(X), 0.01))


def on_clusters_of_one_class(shot: Shot) -> bool:
    X, labels = shot.scene.points.training
    first, second = (np.hypot(*(X - shot.knob(centre)).T) < CLUSTER_RADIUS for centre in CENTRES)
    if min(first.sum(), second.sum()) < 5 or (first & second).any():
        return False
    return bool(np.bincount(labels[first]).argmax() == np.bincount(labels[second]).argmax())


def advice(shot: Shot, hint: Callable[[Shot], str]) -> Block:
    """What stands between these bumps and a perfect line: nothing, their width, or else what `hint` says."""
    width = shot.knob(WIDTH)
    if not fit_bumps(shot, width)[2].any():
        return text("A straight line in φ gets every point right.", "good")
    if width != WIDTH.default and not fit_bumps(shot, WIDTH.default)[2].any():
        verb = "Raise" if width < WIDTH.default else "Lower"
        return text(f"These centres will do, but not this width. **{verb} the width** towards {WIDTH.default}.")
    return text(hint(shot))


def corners_hint(shot: Shot) -> str:
    if on_clusters_of_one_class(shot):
        return "Both centres are on one class. **Nudge them,** or drag each ringed point to its own class."
    return "**Drag each centre** onto a cluster of the same class."


def bumps(shot: Shot, opening: str, hint: Callable[[Shot], str]) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    scene, centres, width = shot.scene, tuple(map(shot.knob, CENTRES)), shot.knob(WIDTH)
    basis, w, wrong = fit_bumps(shot, width)
    phi = basis.transform(scene.points.X)
    drawn = []
    for knob, centre, name in zip(CENTRES, centres, ("μ₁", "μ₂"), strict=True):
        drawn.append(marks.ellipse(centre, width**2 * np.eye(2), colour="accent", dashed=True))
        drawn.append(marks.handle(knob.key, centre, name))
    field = weights_field(w, fit.classes, basis=basis)
    words = "Two Gaussian bumps, whose centres can be dragged."
    inputs = board(shot, None, title="Input space", field=field, wrong=wrong, marks=drawn, description=words)
    features = plot(
        "features",
        (-0.06, 1.06, -0.06, 1.06),
        f"The same points at the heights of the two bumps. A straight line gets {count(wrong.sum(), 'point')} wrong.",
        title="Feature space",
        axes=("φ₁", "φ₂"),
        field=weights_field(w, fit.classes),
        marks=[marks.markers(phi, scene.points.labels), marks.dots(phi[wrong], 10, hollow=True)],
    )
    return Slide(
        graphs.pair(inputs, features),
        [
            task(opening),
            formula(
                r"\phi_j = \exp\!\big({-}\lVert x - \mu_j \rVert^2 / 2s^2\big)",
                "‹y› = " + weighted_sum(w, [r"\phi_1", r"\phi_2"]),
            ),
            control(WIDTH, width),
            _score(wrong, fit),
            advice(shot, hint),
        ],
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
    graph = plot("errors", (0.6, 6.4, -1.5, top), description, axes=("degree", "error, %"), marks=drawn, grow=0.7)
    figures = {"Training error": percent(1 - fit.accuracy()), "Test error": percent(1 - fit.accuracy(True))}
    return Slide(
        graphs.pair(board(shot, fit, shaded=False), graph),
        [
            text("Use every product of powers up to some degree. Hollow points are the [[?test set]]."),
            formula(r"\phi = (x_1,\ x_2" + (rf",\ x_1^2,\ x_1 x_2,\ \ldots,\ x_2^{degree})" if degree > 1 else ")")),
            control(DEGREE, degree),
            stats({"Weights": str(fit.weights.size), **figures}),
            task("**Change the degree.** Which is best on the training points, and which on the others?"),
        ],
    )


LESSON = Lesson(
    number=8,
    route="basis-functions",
    name="Basis functions",
    question="Can a line separate a ring?",
    family="Any",
    steps=[
        Step("First, try a line", ring, no_line, LOGISTIC),
        Step("Lift the points", partial(ring, LOGISTIC.changed(basis="polynomial")), lift, OWN_FEATURES),
        Step(
            "Two bumps make a new plane",
            four_corners,
            partial(
                bumps,
                opening="Describe each point by its nearness to two centres. Both pictures show the **same points and "
                "the same boundary**. Drag a point, or a centre.",
                hint=corners_hint,
            ),
            OWN_FEATURES,
        ),
        Step(
            "Place the bumps yourself",
            misplaced_bumps,
            partial(
                bumps,
                opening="Training chooses the weights, but **you** choose the basis. "
                "**Drag μ₁ and μ₂,** and look for a line that parts the classes in feature space.",
                hint=lambda _: "The basis decides what a line can do. Can one bump do it?",
            ),
            OWN_FEATURES,
        ),
        Step("More features, more risk", noisy_moons, too_many, lambda shot: _polynomial(shot.knob(DEGREE))),
    ],
    takeaway="“Linear” means linear in the weights. Enough features bend the boundary to anything, even noise.",
    derivation=r"""
Replace $x$ by fixed features $\phi(x)$. The score $‹y› = ‹w›^\top \phi(x) + ‹w_0›$ is still linear in $‹w›$, so every
training rule works unchanged, and the boundary $‹y› = 0$ is flat in $\phi$.

With $\phi = (x_1,\ x_2,\ x_1^2 + x_2^2)$ and $‹w›_3 \ne 0$, completing the square turns $‹y› = 0$ into

$$
\lVert x - c \rVert^2 = \lVert c \rVert^2 - \frac{‹w_0›}{‹w›_3}, \qquad c = -\frac{(‹w›_1, ‹w›_2)}{2 ‹w›_3},
$$

a circle. The price is size: the monomials up to degree $M$ in $D$ inputs need $\binom{D + M}{M}$ weights. And no basis
can part two classes where they truly overlap, since equal $x$ have equal $\phi(x)$.
""",
    check=your_turn.BASIS_FUNCTIONS,
)

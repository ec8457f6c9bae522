"""Steps whose new features are set by hand: a lift, and two bumps."""

from dataclasses import replace
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.catalogue import method
from linclass_app.course.drawings import graphs, solids
from linclass_app.course.kit import cloud, fit_two_classes, prepared, task
from linclass_app.course.lesson import Goal, Guess, Slide, Step, result
from linclass_app.data.sources import recipe
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.shared.formulas import weighted_sum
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

LOGISTIC = method("logistic")
BUMPY = method("logistic", basis="gaussian")
OWN_FEATURES = NoFit(
    "The features in this step are set by hand. Open it in the Playground for the nearest basis there."
)
SQUARE = (-4.2, 4.2, -4.2, 4.2)
ALL_RIGHT = "A straight line in φ gets every point right."
CLUSTER_RADIUS = 1.0
_ANGLES = np.linspace(0, 2 * np.pi, 49)
UNIT_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])

LIFT = Number("lift", "Lift h", "How high the points are raised.", 1.0, 0.0, 1.0, 0.02)
CENTRES = (
    Vector("centre1", "The first centre", "", (-1.8, -1.8)),
    Vector("centre2", "The second centre", "", (1.8, 1.8)),
)
WIDTH = Number("width", "Width s", "How far each bump reaches: its standard deviation.", 1.8, 0.5, 4.0, 0.1)


def ring(classifier: Method = LOGISTIC) -> Scene:
    return replace(new_scene(recipe("rings", {"size": 100, "noise": 0.3}), classifier), frame=SQUARE)


@cache
def four_corners() -> Scene:
    def corners(*centres: tuple[float, float]) -> NDArray[np.float64]:
        return np.vstack([cloud(centre, 20, 0.62, seed=seed) for seed, centre in enumerate(centres)])

    classes = corners((-1.8, -1.8), (1.8, 1.8)), corners((-1.8, 1.8), (1.8, -1.8))
    return prepared(classes, BUMPY, SQUARE)


def misplaced_bumps() -> Scene:
    return with_knobs(ring(BUMPY), centre1=(-2.2, 0.4), centre2=(1.6, 1.9))


def fit_features(scene: Scene, phi: NDArray[np.float64], l2: float) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Logistic weights, bias first, on given features of every point; and which points they get wrong."""
    labels, seen = scene.points.labels, ~scene.points.held_out
    model = core.LogisticRegression(l2).fit(phi[seen], labels[seen])
    weights = weights_of(model)
    assert weights is not None
    return weights[0], model.predict(phi) != labels


def _score(wrong: NDArray[np.bool_], line: Fit) -> Block:
    return stats({"Right with φ": percent(1 - wrong.mean()), "Right with x alone": percent(line.accuracy())})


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
            text(
                "Add a feature $\\phi$: the squared distance from (0, 0). Draw it as height, and fit a **flat plane**."
            ),
            task("**Lower the lift** to 0, and watch the boundary." if h else "Now **raise the lift** again."),
            control(LIFT, h),
            _score(wrong, fit),
            result(
                text("Such a new feature is a **[[?basis function]]**. With it, a flat plane can cut out a circle."),
                formula(r"\phi = h\,(x_1^2 + x_2^2)", "‹y› = " + weighted_sum(w, ["x_1", "x_2", r"\phi"], 2)),
            ),
        ],
        is_met=h == 0,
    )


def fit_bumps(shot: Shot, width: float) -> tuple[core.GaussianBasis, NDArray[np.float64], NDArray[np.bool_]]:
    """The bumps on the visitor's centres, the weights on them, and which points those get wrong."""
    X, centres = shot.scene.points.X, tuple(map(shot.knob, CENTRES))
    basis = core.GaussianBasis(width=width, centres=centres).fit(X)
    return basis, *shot.remember((centres, width), lambda: fit_features(shot.scene, basis.transform(X), 0.01))


def classes_under_centres(shot: Shot) -> set[int]:
    """Empty unless each centre is on a cluster of its own."""
    X, labels = shot.scene.points.training
    first, second = (np.hypot(*(X - shot.knob(centre)).T) < CLUSTER_RADIUS for centre in CENTRES)
    if min(first.sum(), second.sum()) < 5 or (first & second).any():
        return set()
    return {int(np.bincount(labels[near]).argmax()) for near in (first, second)}


def width_advice(shot: Shot) -> str:
    """A sentence, if only their width keeps these bumps from a perfect line."""
    width = shot.knob(WIDTH)
    if width == WIDTH.default or fit_bumps(shot, WIDTH.default)[2].any():
        return ""
    verb = "Raise" if width < WIDTH.default else "Lower"
    return f"The centres are well placed. **{verb} the width** towards {WIDTH.default}."


def corners_advice(shot: Shot) -> str:
    if advice := width_advice(shot):
        return advice
    if len(classes_under_centres(shot)) == 1:
        return "Both centres are on one class. **Move them a little,** or move the ringed points."
    return "The places matter. **Drag each centre** onto a cluster of the same class."


def ring_hint(shot: Shot) -> str:
    if not fit_bumps(shot, shot.knob(WIDTH))[2].any():
        return ALL_RIGHT
    return width_advice(shot) or "One bump can be enough. Where would it be high for only one class?"


def both_spaces(shot: Shot, fit: Fit) -> Block:
    """The points as they are, and at the heights of the two bumps."""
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
    return graphs.pair(inputs, features)


def bump_formulas(weights: NDArray[np.float64]) -> Block:
    return formula(
        r"\phi_j = \exp\!\big({-}\lVert x - \mu_j \rVert^2 / 2s^2\big)",
        "‹y› = " + weighted_sum(weights, [r"\phi_1", r"\phi_2"]),
    )


def two_bumps(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    _, w, wrong = fit_bumps(shot, shot.knob(WIDTH))
    is_met = len(classes_under_centres(shot)) == 2
    return Slide(
        both_spaces(shot, fit),
        [
            text("A **bump** φ is 1 at its centre μ, and near 0 far away. Feature space shows each point's two bumps."),
            task("**Drag one centre** onto a cluster of the other class."),
            control(WIDTH, shot.knob(WIDTH)),
            _score(wrong, fit),
            result(text(corners_advice(shot)) if wrong.any() else text(ALL_RIGHT, "good"), bump_formulas(w)),
        ],
        is_met=is_met,
        guess_applies=shot.scene.points == four_corners().points and (bool(wrong.any()) or not is_met),
    )


def placing(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LOGISTIC), NoFit):
        return fit
    _, w, wrong = fit_bumps(shot, shot.knob(WIDTH))
    return Slide(
        both_spaces(shot, fit),
        [
            text("[[?Training]] chooses the [[?weights]], but **you** choose the features."),
            task("**Drag the centres μ₁ and μ₂** until no point is wrong."),
            control(WIDTH, shot.knob(WIDTH)),
            _score(wrong, fit),
            result(
                text("The features decide what a line can do.") if wrong.any() else text(ALL_RIGHT, "good"),
                bump_formulas(w),
            ),
        ],
        is_met=not wrong.any(),
    )


STEPS = [
    Step(
        "Lift the points",
        partial(ring, LOGISTIC.changed(basis="polynomial")),
        lift,
        OWN_FEATURES,
        guess=Guess(
            "If every point is lowered to height 0, what will the boundary be?",
            {"A smaller circle": "The new feature is then 0 for every point.", "A straight line": ""},
            right="A straight line",
        ),
        goal=Goal("Move the slider Lift to its left end.", {LIFT.key: 0.0}),
        tools=(),
    ),
    Step(
        "Two bumps as features",
        four_corners,
        two_bumps,
        OWN_FEATURES,
        guess=Guess(
            "With one centre on each class, will the line get every point right?",
            {"Yes": "Two clusters are then far from both centres.", "No": ""},
            right="No",
        ),
        goal=Goal("Drag the dot μ₂ to the cluster at the top left.", {CENTRES[1].key: (-1.8, 1.8)}),
        tools=(),
    ),
    Step(
        "Place the bumps yourself",
        misplaced_bumps,
        placing,
        OWN_FEATURES,
        goal=Goal(ring_hint, {CENTRES[0].key: (0.0, 0.0)}),
        tools=(),
    ),
]

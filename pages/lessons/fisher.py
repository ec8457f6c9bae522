"""Fisher's discriminant: a projection turned by hand, the ratio that judges it, and two other ways to find it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from linclass_app import checks
from linclass_app.catalogue import method
from linclass_app.course.drawings.projecting import Projection, angle_of, histograms, over_directions, projection_board
from linclass_app.course.kit import ONE_FEATURE, cloud, fit_two_classes, prepared, signed_training, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.fitting import Fit, NoFit
from linclass_app.scene.edits import add, with_knobs
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Flag, Number
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, button, column, control, formula, row, stats, table, text
from linclass_app.stage.hints import CLICK
from linclass_app.stage.markup import STRUT, chip, figure, fixed, tex_figure
from linclass_app.stage.page import first_of
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats
from linclass_core.theory.hyperplane import angle_between, signed_distance
from linclass_core.theory.projection import class_scatter, has_best_direction
from pages.steps import equal_covariances, your_turn

FISHER, SQUARES = method("fisher"), method("least_squares")
BY_HAND = NoFit("The direction in this step is set by hand, and no classifier fits it.")
NO_BEST = NoFit(
    "Fisher needs two different means, and some spread in every direction. Add scattered points, or press Reset."
)
FRAME = (-4.6, 4.6, -3.0, 3.0)
TURN = "turn"
NEAR_BEST = 0.75  # as a share of the highest ratio
UNEQUAL_SIZES = (60, 10)
FAR_POINTS = [(-4.0, 2.5), (-3.5, 2.0), (-4.0, -2.5)]

ANGLE = Number("angle", "Direction of ‹w›", "In degrees, anticlockwise from the x₁ axis.", 0.0, -180.0, 180.0, 1.0)
# While one of these is set, w follows the points instead of the angle.
ALONG_MEANS = Flag("along_means", "Join the means", "Point ‹w› from one class's mean to the other's.", False)
CHOSEN = Flag("chosen", "Let Fisher choose", "Turn ‹w› to where the ratio is highest.", False)


def long_clouds(sizes: tuple[int, int] = (40, 40), width: float = 0.36, **knobs: Any) -> Scene:
    centres = (-1.2, 0.1), (1.2, -0.1)
    clouds = [cloud(centres[k], size, (1.45, width), tilt=35, seed=k + 1) for k, size in enumerate(sizes)]
    return prepared(clouds, FISHER, FRAME, **knobs)


def normal_of(fit: Fit) -> Floats:
    assert fit.line is not None
    return fit.line[1:] / np.hypot(*fit.line[1:])


def projection(shot: Shot) -> Projection | NoFit:
    if isinstance(fit := ONE_FEATURE if shot.scene.one_feature else fit_two_classes(shot, FISHER), NoFit):
        return fit
    X, targets = signed_training(shot.scene)
    means, scatter = class_scatter(X, targets > 0)
    if fit.line is None or not fit.line[1:].any() or not has_best_direction(means, scatter):
        return NO_BEST
    if shot.knob(CHOSEN):
        return Projection(fit, means, scatter, angle_of(normal_of(fit)))
    return Projection(
        fit, means, scatter, angle_of(means[1] - means[0]) if shot.knob(ALONG_MEANS) else shot.knob(ANGLE)
    )


def projected(draw: Callable[[Shot, Projection], Slide | NoFit]) -> Callable[[Shot], Slide | NoFit]:
    return lambda shot: seen if isinstance(seen := projection(shot), NoFit) else draw(shot, seen)


def shown(shot: Shot) -> Method | NoFit:
    return FISHER if shot.knob(CHOSEN) else BY_HAND


def act(scene: Scene, name: str, value: Any) -> Scene | None:
    free = {ALONG_MEANS.key: False, CHOSEN.key: False}
    if name == TURN:
        place, seen = checks.place(value), projection(Shot(scene))
        if isinstance(seen, NoFit):
            return scene
        return with_knobs(scene, **free, angle=round(angle_of(np.array(place) - seen.centre), 1))
    if name == ANGLE.key:
        return with_knobs(scene, **free, angle=ANGLE.check(value))
    return with_knobs(scene, **free | {name: checks.flag(value, name)}) if name in free else None


def slider(shot: Shot, seen: Projection) -> Block:
    follows = shot.knob(CHOSEN) or shot.knob(ALONG_MEANS)
    return control(ANGLE, round(seen.angle, 1) if follows else seen.angle)


def offer(shot: Shot, flag: Flag) -> Block:
    return button(flag.label, flag.key, True, help=flag.help, disabled=shot.knob(flag))


def ratio_formula(seen: Projection) -> Block:
    between, within = seen.parts(seen.angle)
    numbers = rf"\dfrac{{{tex_figure(float(between))}}}{{{tex_figure(float(within))}}}"
    ratio = tex_figure(float(between / within), 2)
    return formula(STRUT + rf" J = \dfrac{{(m_2 - m_1)^2}}{{s_1^2 + s_2^2}} = {numbers} = {ratio}")


def turning(shot: Shot, seen: Projection) -> Slide:
    best = normal_of(seen.fisher)
    longest = np.linalg.eigh(seen.within_scatter).eigenvectors[:, -1]
    return Slide(
        column(projection_board(shot, seen, TURN), histograms(seen)),
        [
            text(
                "A doctor wants one number from two tests. "
                "Keep only each point's position along the arrow $‹w›$: its **[[?projection]]**."
            ),
            task("**Turn ‹w›** until the two [[?histograms]] hardly overlap."),
            slider(shot, seen),
            stats({"Mistakes, cutting halfway": str(seen.mistakes)}),
            result(
                text("Fisher's ratio $J$ is the squared gap between the [[?means]] $m$, over the [[?scatter]] $s^2$."),
                ratio_formula(seen),
            ),
        ],
        is_met=bool(seen.ratio(seen.angle) >= NEAR_BEST * seen.ratio(angle_of(best))),
        guess_applies=bool(abs(best @ longest) < 0.5),
    )


def means_apart(shot: Shot, seen: Projection) -> Slide:
    joining = replace(seen, angle=angle_of(seen.means[1] - seen.means[0]))
    rows = [
        [name, *(figure(float(part)) for part in each.parts(each.angle)), figure(float(each.ratio(each.angle)), 2)]
        for name, each in (("Means joined", joining), ("Your ‹w›", seen))
    ]
    best, joined, yours = seen.ratio(np.array([angle_of(normal_of(seen.fisher)), joining.angle, seen.angle]))
    can_improve, is_better = bool(best >= 1.02 * joined), bool(yours > 1.001 * joined)
    if not can_improve:
        verdict = text("For these points, joining the means is about as good as any direction.")
    elif is_better:
        verdict = text("Your gap is smaller, but the scatter has shrunk by more.", "good")
    else:
        verdict = text("Another direction has a higher $J$.")
    return Slide(
        column(projection_board(shot, seen, TURN), histograms(seen)),
        [
            text("An arrow from one class's mean to the other's gives the widest gap."),
            task("**Turn ‹w›** until your $J$ is higher than that arrow's."),
            slider(shot, seen),
            table(["", "Gap²", "Scatter", "$J$"], rows),
            offer(shot, ALONG_MEANS),
            result(verdict),
        ],
        is_met=is_better,
        guess_applies=can_improve,
    )


def choosing(shot: Shot, seen: Projection) -> Slide:
    best = angle_of(normal_of(seen.fisher))
    angles = np.sort([*np.linspace(-180, 180, 361), best, best - np.copysign(180, best), seen.angle])
    highest, yours = float(seen.ratio(best)), float(seen.ratio(seen.angle))
    peak = [marks.label((best, highest), "Fisher", offset=(0, -15))]
    ratios = over_directions("J", angles, seen.ratio(angles), (seen.angle, yours), peak)
    return Slide(
        column(projection_board(shot, seen, TURN), row(histograms(seen), ratios, grow=1)),
        [
            text("The curve shows $J$ for every direction."),
            task("**Press Let Fisher choose.** Then drag a point."),
            slider(shot, seen),
            offer(shot, CHOSEN),
            stats({"J now": figure(yours), "Highest J": figure(highest), "Mistakes": str(seen.mistakes)}),
            result(
                text(r"Take the arrow between the means $\mathbf m$, and correct it for the scatter $S_W$:"),
                formula(r"‹w› \propto S_W^{-1}(\mathbf m_2 - \mathbf m_1)"),
                text("The two peaks are $‹w›$ and $-‹w›$.", "muted"),
            ),
        ],
        is_met=shot.knob(CHOSEN),
    )


def same_direction(shot: Shot, seen: Projection) -> Slide | NoFit:
    fisher, squares = seen.fisher, shot.fit(SQUARES)
    if isinstance(squares, NoFit):
        return squares
    assert fisher.line is not None
    if squares.line is None or not squares.line[1:].any():
        return NO_BEST
    first, second = (int((fisher.points.training[1] == label).sum()) for label in fisher.classes)
    if first == second:
        verdict = f"With {first:,} points in each class, the two lines are the same."
    else:
        apart = abs(float(signed_distance(squares.line, seen.centre)))
        verdict = (
            f"The lines are parallel. Least squares cuts {figure(apart, 2)} from halfway, "
            f"towards the smaller class, {chip(fisher.classes[first > second])}."
        )
    drawn = [marks.line(squares.line, colour="accent", dashed=True, width=3), marks.normal(fisher.line)]
    angle = round(angle_between(fisher.line, squares.line), 4)  # an arc cosine magnifies rounding
    rows = [
        [name, *map(fixed, normal_of(fit).round(9))] for name, fit in (("Fisher", fisher), ("Least squares", squares))
    ]
    return Slide(
        board(shot, fisher, marks=drawn, description="The line of least squares is dashed."),
        [
            text(
                "The solid line is Fisher's. "
                "The dashed one is from [[?least squares]], with the [[?targets]] +1 and −1."
            ),
            task(f"**{CLICK} the board** to add {len(FAR_POINTS)} points. Try to make the lines cross."),
            stats({"Angle between them": f"{fixed(angle, 1)}°"}),
            result(table(["Direction", "$‹w›_1$", "$‹w›_2$"], rows), text(verdict)),
        ],
        is_met=len(shot.scene.points) >= sum(UNEQUAL_SIZES) + len(FAR_POINTS),
    )


LESSON = Lesson(
    number=13,
    route="fisher",
    name="Fisher's projection",
    question="Which direction separates best?",
    family="Discriminant",
    steps=[
        Step(
            "Keep only one number",
            partial(long_clouds, angle=55.0),
            projected(turning),
            shown,
            guess=Guess(
                "Each class is long and thin. Which arrow will separate them best?",
                {"Along their length": "Each class is spread widely that way.", "Across their length": ""},
                right="Across their length",
            ),
            goal=Goal(
                "Drag the tip of the arrow. Look for a direction where each histogram is narrow.", {ANGLE.key: -50.0}
            ),
            tools=(),
        ),
        Step(
            "A wide gap is not enough",
            partial(long_clouds, along_means=True),
            projected(means_apart),
            shown,
            guess=Guess(
                "Can a direction with a smaller gap have a higher ratio $J$?",
                {"Yes": "", "No": "The ratio also depends on the scatter."},
                right="Yes",
            ),
            goal=Goal("Turn the arrow a little each way. Which way lowers the scatter?", {ANGLE.key: -50.0}),
            tools=(),
        ),
        Step(
            "Let Fisher choose",
            partial(long_clouds, angle=-10.0),
            projected(choosing),
            shown,
            guess=Guess(
                "Must a computer try many directions to find the peak?",
                {"Yes": "One formula gives it.", "No": "One formula gives it."},
                right="No",
            ),
            goal=Goal("The button is under the slider. Watch the dot on the curve.", {CHOSEN.key: True}),
            tools=(),
        ),
        Step(
            "Compare with least squares",
            partial(long_clouds, UNEQUAL_SIZES, 0.6),
            projected(same_direction),
            FISHER,
            guess=Guess(
                "If you add points far from their class, will the two lines stay parallel?",
                {"Yes": "", "No": "Both turn, but always together."},
                right="Yes",
            ),
            goal=Goal("Add them in empty corners, and watch the angle.", lambda scene: add(scene, FAR_POINTS, 1)),
            tools=("classes", "add"),
        ),
        equal_covariances.STEP,
    ],
    takeaway="Fisher compares gap and scatter. For Gaussians of one shape, no direction is better.",
    derivation=r"""
**The ratio.** Project on a unit vector $‹w›$. Class $k$ then has the mean $m_k = ‹w›^\top \mathbf m_k$ and the scatter
$s_k^2 = \sum_{n \in C_k} (‹w›^\top x_n - m_k)^2$. With $d = \mathbf m_2 - \mathbf m_1$ and
$S_W = \sum_k \sum_{n \in C_k} (x_n - \mathbf m_k)(x_n - \mathbf m_k)^\top$,

$$J(‹w›) = \frac{(‹w›^\top d)^2}{‹w›^\top S_W\, ‹w›}.$$

At its peak the gradient vanishes, so $S_W ‹w› \propto d$. The ratio gives no threshold; here the cut is halfway.

**Least squares.** With the bias eliminated, the normal equations are
$(S_W + \frac{N_1 N_2}{N} d d^\top)\, ‹w› \propto d$. Since $d d^\top ‹w›$ already points along $d$, so must $S_W ‹w›$.

**Equal covariances.** The log odds of two Gaussians have the quadratic term
$\tfrac12 x^\top (\Sigma_1^{-1} - \Sigma_2^{-1})\, x$. It vanishes only if $\Sigma_1 = \Sigma_2$, and leaves
$‹w› = \Sigma^{-1}(\mu_2 - \mu_1)$: Fisher's direction, with the true means and covariance in place of their estimates.
""",
    act=first_of(act, equal_covariances.GAUSSIANS.act),
    check=your_turn.FISHER,
)

"""The weights as an arrow, the bias as an offset, and the score as a distance."""

from functools import cache, partial
from typing import Any

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.kit import cloud, fit_two_classes, prepared, signed_training, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.fitting import NoFit
from linclass_app.methods.shared.formulas import weighted_sum
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Number, Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, button, control, formula, row, stats, text
from linclass_app.stage.fields import weights_field
from linclass_app.stage.markup import chip, count, figure, swatch, tex_figure
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats
from linclass_core.theory.hyperplane import angle_between, nearest_place, score, signed_distance, unit_normal
from pages.steps import your_turn

LOGISTIC = method("logistic")
FRAME = (-3.9, 5.3, -2.6, 4.5)
ORIGIN = np.zeros(2)
# The goals of the first three steps.
LEVEL_ENOUGH, NEAR_ENOUGH, HIGH_SCORE, FARTHEST = 0.08, 0.15, 10, 3.5
BETTER_LINE = (-2.7, 2.3, 1.9)
BY_HAND = NoFit("The line in this step is set by hand, and no classifier fits it.")

W = Vector("w", "The arrow ‹w›", "The weights on x₁ and x₂.", (3.0, 1.5))
BIAS = Number("bias", "Bias $‹w_0›$", "Slides the line without turning it.", -4.0, -20.0, 20.0, 0.1)
GRIP = Vector("grip", "The line", "A place that the line must pass through.", (0.0, 0.0))
PROBE = Vector("probe", "The green dot", "The place whose score is shown.", (3.5, 2.0))
FACTOR = Choice("factor", "The factor", "Multiplies ‹w› and ‹w₀›.", 2.0, {2: "× 2", 0.5: "÷ 2", -1: "× −1"})


def two_clouds(**knobs: Any) -> Scene:
    return prepared([cloud((-1.9, -1.3), 12, 0.55), cloud((3.8, 3.2), 12, 0.5, seed=1)], LOGISTIC, FRAME, **knobs)


@cache
def contest() -> Scene:
    """Three outliers turn the fitted line, which a player is free to ignore."""
    first = [*cloud((-0.3, 0.1), 22, (1.5, 0.4), tilt=-50, seed=2), (4.2, -0.4), (4.6, 0.2), (3.9, -1.0)]
    second = cloud((1.4, 1.4), 22, (1.5, 0.4), tilt=-50, seed=5)
    return prepared([first, second], LOGISTIC, FRAME, w=(-0.8, 3.4), bias=-2.0)


def weights_of(scene: Scene) -> Floats:
    return np.array([BIAS.read(scene.knobs), *W.read(scene.knobs)])


def sides(scene: Scene) -> tuple[int, ...]:
    """The classes of the negative and of the positive side."""
    return scene.points.training_classes if len(scene.points.training_classes) == 2 else (0, 1)


def act(scene: Scene, name: str, value: Any) -> Scene | None:
    weights = weights_of(scene)
    if name == GRIP.key:
        bias = np.clip(-weights[1:] @ GRIP.check(value), BIAS.low, BIAS.high)
        return with_knobs(scene, bias=round(float(bias), 2))
    if name == FACTOR.key:
        bias, *w = (FACTOR.check(value) * weights).tolist()
        return with_knobs(scene, w=w, bias=BIAS.check(bias))
    return None


def hand_board(shot: Shot, drawn: list[Spec], description: str, title: str = "") -> Block:
    """The board with the visitor's own line, its arrow, and a handle on each."""
    weights, points, classes = weights_of(shot.scene), shot.scene.points, sides(shot.scene)
    w, along = weights[1:], unit_normal(weights)
    under = [marks.line(axis, colour="muted", width=1, opacity=0.5) for axis in ((0, 1, 0), (0, 0, 1))]
    over = [
        marks.handle(W.key, w, "‹w›", hollow=True, body=[marks.path([ORIGIN, w])]),
        marks.arrow(ORIGIN, w, colour="accent", width=3.5),
        marks.dots(ORIGIN, 4),
    ]
    if along is not None:
        grip = nearest_place(weights, ORIGIN) + 2.2 * np.array([-along[1], along[0]])
        over.append(marks.handle(GRIP.key, grip, "‹y› = 0", colour="ink", body=[marks.line(weights)]))
    wrong = np.array(classes)[(score(weights, points.X) > 0).astype(int)] != points.labels
    return board(
        shot,
        None,
        title=title,
        field={**weights_field(weights, classes), "width": 3},
        marks=[*under, *over, *drawn],
        wrong=wrong,
        description=f"A line set by hand, with ‹w› = ({figure(w[0])}, {figure(w[1])}). {description}",
    )


def right_angle(corner: Floats, along: Floats) -> Spec:
    across = np.array([along[1], -along[0]])
    square = corner + 0.4 * np.array([ORIGIN, along, along + across, across])
    return marks.path(square, closed=True, fill=0.15, width=1.5)


def equation(weights: Floats) -> str:
    return f"‹y› = {weighted_sum(weights, ['x_1', 'x_2'])}"


def no_line(shot: Shot) -> Slide:
    words = "With $‹w› = 0$ every place has the same score, so there is no line. Drag **‹w›** away from the origin."
    return Slide(hand_board(shot, [], "There is no line."), [text(words, "warning")])


def direction(shot: Shot) -> Slide:
    weights, (negative, positive) = weights_of(shot.scene), sides(shot.scene)
    if (along := unit_normal(weights)) is None:
        return no_line(shot)
    foot = nearest_place(weights, ORIGIN)
    drawn = [marks.path([ORIGIN, foot], colour="accent", dashed=True), right_angle(foot, along)]
    return Slide(
        hand_board(shot, drawn, "The arrow ‹w› meets the line at a right angle."),
        [
            text(
                f"Every place $(x_1, x_2)$ gets a [[?score]] $‹y›$. Where it is positive, say {chip(positive)}; "
                f"elsewhere, {chip(negative)}. The arrow $‹w›$ shows the two [[?weights]] of the score."
            ),
            task("**Drag the tip of the arrow** until the line is horizontal."),
            formula(equation(weights)),
            result(
                text(f"The line is always at a right angle to $‹w›$, which points to the side of {chip(positive)}."),
                text("The last number is the [[?bias]] $‹w_0›$. We write $‹w›^\\top x$ for the [[?weighted sum]]:"),
                formula(r"‹y› = ‹w›^\top x + ‹w_0›"),
            ),
        ],
        is_met=bool(abs(along[0]) < LEVEL_ENOUGH),
    )


def offset(shot: Shot) -> Slide:
    weights = weights_of(shot.scene)
    if (along := unit_normal(weights)) is None:
        return no_line(shot)
    foot, distance = nearest_place(weights, ORIGIN), -float(signed_distance(weights, ORIGIN))
    aside = 0.4 * np.array([along[1], -along[0]])
    drawn = [
        marks.path([ORIGIN, aside, foot + aside, foot], colour="good", width=3),
        marks.path([ORIGIN, foot], colour="accent", dashed=True),
        marks.label(foot / 2 + 2.6 * aside, f"offset {figure(distance)}", offset=(12, 0), colour="good"),
    ]
    fraction = rf"\dfrac{{{tex_figure(-weights[0])}}}{{{tex_figure(float(np.hypot(*weights[1:])))}}}"
    return Slide(
        hand_board(shot, drawn, f"The line lies {figure(distance)} from the origin, measured along ‹w›."),
        [
            text("The [[?bias]] $‹w_0›$ is added to every score. The arrow starts at the origin, the place (0, 0)."),
            task("**Change the bias**, or drag the line, until the line meets the origin."),
            control(BIAS, shot.knob(BIAS)),
            result(
                text("The green offset is how far the line is from the origin, along $‹w›$."),
                text("With $\\lVert ‹w› \\rVert$ for the length of the arrow, it is"),
                formula(rf"\dfrac{{-‹w_0›}}{{\lVert ‹w› \rVert}} = {fraction} = {tex_figure(distance)}"),
                text("With a longer arrow, the same bias gives a shorter offset.")
                if weights[0]
                else text("With $‹w_0› = 0$ the line passes through the origin, whatever $‹w›$ is."),
            ),
        ],
        is_met=abs(distance) < NEAR_ENOUGH,
    )


def distance(shot: Shot) -> Slide:
    weights, probe = weights_of(shot.scene), np.array(shot.knob(PROBE))
    if (along := unit_normal(weights)) is None:
        return no_line(shot)
    foot, y, r = nearest_place(weights, probe), float(score(weights, probe)), float(signed_distance(weights, probe))
    levels = (marks.line(weights - [level, 0, 0], colour="muted", width=1, dashed=True) for level in (-4, -2, 2, 4))
    drawn = [
        *levels,
        right_angle(foot, np.sign(r) * along),
        marks.path([foot, probe], colour="good", width=3.5),
        marks.label((foot + probe) / 2, f"r = {figure(r)}", offset=(28, 18), colour="good"),
        marks.handle(PROBE.key, probe, f"‹y› = {figure(y)}", colour="good"),
    ]
    fraction = rf"\dfrac{{{tex_figure(y)}}}{{{tex_figure(float(np.hypot(*weights[1:])))}}}"
    scalings = (
        button(label, FACTOR.key, factor, disabled=bool(abs(factor * weights[0]) > BIAS.high))
        for factor, label in FACTOR.options.items()
    )
    return Slide(
        hand_board(shot, drawn, f"The green dot has the score {figure(y)} and the signed distance {figure(r)}."),
        [
            text("The green dot has the score $‹y›$. Its distance from the line is $r$, with the same sign."),
            task(
                f"**Multiply the weights and the bias** until $‹y›$ is above {HIGH_SCORE}. Keep $r$ below {FARTHEST}."
            ),
            row(*scalings, style="inline"),
            formula(equation(weights)),
            result(
                text("That changes the score, but not the line. To get $r$, divide by the length of $‹w›$:"),
                formula(rf"r = \dfrac{{‹y›}}{{\lVert ‹w› \rVert}} = {fraction} = {tex_figure(r)}"),
                text("Dashes mark the scores ±2 and ±4. × −1 swaps the sides.", "muted"),
            ),
        ],
        is_met=y > HIGH_SCORE and r < FARTHEST,
    )


def by_hand(shot: Shot) -> Slide | NoFit:
    fit = fit_two_classes(shot, LOGISTIC)
    if isinstance(fit, NoFit):
        return fit
    assert fit.line is not None
    X, targets = signed_training(shot.scene)
    weights = weights_of(shot.scene)
    mine, fitted = (int(((score(line, X) > 0) != (targets > 0)).sum()) for line in (weights, fit.line))
    if mine < fitted:
        verdict = text("You win: your line makes fewer mistakes.", "good")
    elif mine == fitted:
        verdict = text("Both lines make the same number of mistakes.")
    else:
        verdict = text(f"The fitted line is better by {count(mine - fitted, 'mistake')}.")
    fitted_line = marks.line(fit.line, colour="series1", dashed=True, width=2.5)
    title = f"{swatch(0)} Yours \N{EM SPACE} {swatch(1)} Logistic regression"
    return Slide(
        hand_board(shot, [fitted_line], f"It makes {count(mine, 'mistake')}, and the fitted line {fitted}.", title),
        [
            text("A computer has fitted the dashed line to these points, by a method called [[?logistic regression]]."),
            task("**Turn the arrow and slide your line** until it makes fewer mistakes than the dashed one."),
            stats({f"{swatch(0)} Your mistakes": str(mine), f"{swatch(1)} Fitted line's": str(fitted)}),
            verdict,
            result(
                formula(equation(weights)),
                text("The method does not count mistakes. It lowers a smooth [[?loss]], which outliers can pull."),
            ),
        ],
        is_met=mine < fitted,
        guess_applies=shot.scene.points == contest().points,
    )


def way_to_win(shot: Shot) -> str:
    weights = weights_of(shot.scene)
    if not angle_between(weights, np.array(BETTER_LINE)) < 10:
        return "First turn the arrow until your line runs along the empty band between the two long groups."
    return "The direction is good. Now slide the line into the empty band, and leave the three far points wrong."


LESSON = Lesson(
    number=1,
    route="geometry",
    name="Geometry",
    question="How do three numbers draw a line?",
    family="Discriminant",
    steps=[
        Step(
            "The weights turn the line",
            two_clouds,
            direction,
            BY_HAND,
            guess=Guess(
                "To make the line horizontal, which way must the arrow point?",
                {"Left or right": "The arrow points across the line, not along it.", "Up or down": ""},
                right="Up or down",
            ),
            goal=Goal("Drag the purple ring to the grey vertical line, far above the black dot.", {W.key: (0, 3)}),
            tools=(),
        ),
        Step(
            "The bias moves it",
            partial(two_clouds, w=(1.2, 0.9), bias=-4.5),
            offset,
            BY_HAND,
            guess=Guess(
                "If only the bias changes, what does the line do?",
                {
                    "It turns": "Only the weights can turn it.",
                    "It slides without turning": "",
                    "It stays where it is": "Every score changes, so other places have the score 0.",
                },
                right="It slides without turning",
            ),
            goal=Goal("At the origin the score is the bias alone, and on the line the score is 0.", {BIAS.key: 0}),
            tools=(),
        ),
        Step(
            "The score measures distance",
            partial(two_clouds, w=(1.6, 1.2), bias=-1.5, probe=(4.2, 0.6)),
            distance,
            BY_HAND,
            guess=Guess(
                "If the weights and the bias are all doubled, what does the line do?",
                {
                    "It moves away": "Twice 0 is still 0.",
                    "It turns": "The arrow keeps its direction.",
                    "It stays where it is": "",
                },
                right="It stays where it is",
            ),
            goal=Goal("Leave the green dot near the line, and press × 2.", {FACTOR.key: 2}),
            tools=(),
        ),
        Step(
            "Do better than the computer",
            contest,
            by_hand,
            LOGISTIC,
            guess=Guess(
                "Can a line that you set by hand make fewer mistakes than the dashed one?",
                {"Yes": "", "No": ""},
                right="Yes",
            ),
            goal=Goal(way_to_win, {W.key: BETTER_LINE[1:], GRIP.key: (0.55, 0.75)}),
            tools=(),
        ),
    ],
    takeaway="$‹w›$ sets the line's direction and $‹w_0›$ its offset. To learn is to choose these three numbers.",
    derivation=r"""
**The right angle.** If $x_a$ and $x_b$ both lie on the line, then $‹y›(x_a) - ‹y›(x_b) = ‹w›^\top (x_a - x_b) = 0$.
So $‹w›$ is perpendicular to every direction along the line.

**The distance.** Reach any $x$ from its nearest place $x_\perp$ on the line, by going a signed distance $r$ along
$‹w›$: $x = x_\perp + r\, ‹w› / \lVert ‹w› \rVert$. Since $‹y›(x_\perp) = 0$, this gives $‹y›(x) = r \lVert ‹w› \rVert$.

**The offset.** The origin has $‹y› = ‹w_0›$, so it lies $‹w_0› / \lVert ‹w› \rVert$ from the line,
and the line lies $-‹w_0› / \lVert ‹w› \rVert$ from it.
""",
    act=act,
    check=your_turn.GEOMETRY,
)

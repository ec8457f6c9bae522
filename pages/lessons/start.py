"""The first lesson, for someone who has never met a classifier: two kinds of flower, and a line between them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from linclass_app.course.check import Check
from linclass_app.course.drawings.flowers import (
    LEARNER,
    NEW_FLOWERS,
    flower_board,
    flowers,
    mistakes_of,
    with_new_flowers,
)
from linclass_app.course.kit import fit_two_classes, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.course.questions.hints import Topic
from linclass_app.fitting import NoFit
from linclass_app.methods.shared.formulas import weighted_sum
from linclass_app.scene.model import Scene
from linclass_app.settings import Number, Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import button, formula, row, stats, table, text
from linclass_app.stage.markup import chip, figure
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats
from pages.steps import flowers_by_hand
from pages.steps.your_turn import choice, typed

MID_RUN = NoFit("This step stops the training at a chosen move. Open it in the Playground for the whole run.")
TEST = "test"
ALL_DIGITS = 9
MOVE = Number("move", "Move", "How often the computer has moved the line.", 1, 1, 1000, 1)
PROBE = Vector("probe", "Your flower", "The flower whose score is shown.", (6.3, 2.5))


def act(scene: Scene, name: str, value: Any) -> Scene | None:
    if name == TEST:
        return with_new_flowers(scene)
    return flowers_by_hand.act(scene, name, value)


def training(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LEARNER), NoFit):
        return fit
    trace, last = fit.estimator.trace_, min(fit.estimator.n_updates_, int(MOVE.high))
    move, is_new = min(shot.knob(MOVE), last), shot.scene.points.held_out
    before, line = fit.in_axis_units(trace.weights[move - 1 : move + 1, 0])
    wrong, is_trained, is_tested = mistakes_of(shot.scene, line), move == last, bool(is_new.any())
    figures = {"Mistakes on known flowers": f"{wrong[~is_new].sum()} of {(~is_new).sum()}"}
    if is_tested:
        figures["On new flowers (hollow)"] = f"{wrong[is_new].sum()} of {is_new.sum()}"
    order = "**Press Move the line** until the computer stops."
    if is_trained:
        outcome = "The computer has stopped." if wrong[~is_new].any() else "Every known flower is right."
        order = f"{outcome} **{'The hollow ones are new' if is_tested else 'Now try new flowers'}.**"
    note = "Dashed: the line before." if move > 1 and not is_tested else ""
    mover = button("Move the line", MOVE.key, move + 1, disabled=is_trained)
    tester = button(f"Try {len(NEW_FLOWERS)} new flowers", TEST, disabled=is_tested or not is_trained)
    drawn = [marks.line(before, colour="muted", dashed=True)] if note else []
    ready = [each | {"style": "" if each["disabled"] else "primary"} for each in (mover, tester)]
    return Slide(
        flower_board(shot, line, drawn, f"This is move {move}.", note),
        [
            text(
                "A computer can find the line. It takes one mistake, moves the line to help that flower, and repeats."
            ),
            task(order),
            row(*ready, style="inline"),
            stats(figures),
            result(
                text(
                    "This is **[[?training]]**. The known flowers are the **[[?training set]]**. "
                    "The new ones are the **[[?test set]]**: they show whether the line is useful."
                )
            ),
        ],
        is_met=is_trained and is_tested,
    )


def _rounded(numbers: Iterable[float]) -> Floats:
    return np.array([float(f"{each:.3g}") for each in numbers])


def weighted(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fit_two_classes(shot, LEARNER), NoFit):
        return fit
    assert fit.weights is not None
    exact = fit.in_axis_units(fit.weights)[0]
    # A beginner checks the table by hand, so the sum is made from the numbers as they are printed.
    line, place = _rounded(exact), _rounded(shot.knob(PROBE))
    products = (line[1:] * place).round(2)
    total, (negative, positive) = round(float(products.sum() + line[0]), 9), map(chip, fit.classes)
    score = figure(total, ALL_DIGITS)
    factors = zip(("length", "width"), place, line[1:], products, strict=True)
    rows = [[name, *(figure(each, ALL_DIGITS) for each in numbers)] for name, *numbers in factors]
    rows += [["[[?bias]]", "", "", figure(line[0])], ["**score**", "", "", f"**{score}**"]]
    handle = marks.handle(PROBE.key, shot.knob(PROBE), f"score {score}")
    return Slide(
        flower_board(shot, exact, [handle], f"Your flower has the score {score}."),
        [
            text(
                "The computer multiplies each feature by a number, its **[[?weight]]**. "
                "It adds the results and a **[[?bias]]** to get the **[[?score]]**."
            ),
            task("**Drag the purple dot** to a score below 0."),
            table(["", "Value", "× weight", "Result"], rows),
            result(
                text(f"Above 0 it predicts {positive}, and below 0 {negative}."),
                text("With $x_1$ for the length and $x_2$ for the width, the score $‹y›$ is"),
                formula(f"‹y› = {weighted_sum(line, ['x_1', 'x_2'])}"),
            ),
        ],
        is_met=total < 0,
    )


LESSON = Lesson(
    number=0,
    route="start",
    name="Start",
    question="Can a computer learn to tell two things apart?",
    family="Any",
    steps=[
        *flowers_by_hand.STEPS,
        Step(
            "Let the computer learn",
            flowers,
            training,
            MID_RUN,
            guess=Guess(
                "If a line is right on all these flowers, must it be right on every new flower too?",
                {"Yes": "A new flower can be unlike all the known ones.", "No": "That is why we test it."},
                right="No",
            ),
            goal=Goal("Press the coloured button. When it stops, press the other one.", {MOVE.key: 4, TEST: None}),
            tools=(),
        ),
        Step(
            "The line is a sum",
            flowers,
            weighted,
            LEARNER,
            goal=Goal("The score is 0 on the line. Drag the dot to the other side.", {PROBE.key: (5.0, 3.8)}),
            tools=(),
        ),
    ],
    takeaway="To learn is to find weights and a bias that make few mistakes.",
    derivation=r"""
Call the length $x_1$ and the width $x_2$. With weights $‹w›_1$ and $‹w›_2$ and the bias $‹w_0›$, the score is

$$
‹y› = ‹w›_1 x_1 + ‹w›_2 x_2 + ‹w_0›.
$$

The places with $‹y› = 0$ form a straight line. The method that moved it is the perceptron, which has its own lesson.

The flowers are irises, and the leaf is a sepal. Edgar Anderson measured them, and Ronald Fisher used them in 1936.
""",
    act=act,
    check=Check(
        lambda: replace(flowers(), method=typed(-1, 2, -3)),
        choice(
            {
                "+21, so versicolor": "The weight of the width is −3. Keep its minus sign.",
                "−2, so setosa": "Do not forget the bias, −1.",
                "−3, so setosa": "",
            }
        ),
        "Another line has the score 2 × length − 3 × width − 1. Above 0 it predicts versicolor, and below 0 setosa. "
        "What does it give for a flower of length 5 and width 4?",
        "2 × 5 − 3 × 4 − 1 = 10 − 12 − 1 = −3.",
        topic=Topic("the line is a sum", "start", 4),
    ),
)

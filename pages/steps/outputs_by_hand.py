"""Outputs set by hand: squared error can prefer a wrong answer to a right one."""

from collections.abc import Callable
from typing import Any

import numpy as np

from linclass_app import checks
from linclass_app.course.drawings.graphs import pair
from linclass_app.course.drawings.profiles import bar, score_bars
from linclass_app.course.kit import task
from linclass_app.course.lesson import Goal, Guess, Slide, Step, result
from linclass_app.fitting import NoFit
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Number
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, button, formula, row, text
from linclass_app.stage.markup import fixed
from linclass_app.stage.shot import Shot
from linclass_core.arrays import Floats

BY_HAND = NoFit("The outputs in this step are set by hand, and no classifier fits them.")
# Two answers for one point of the first class. The knobs hold the bars' heights.
TARGET = np.array([1.0, 0.0, 0.0])
EXAMPLES = {
    "Overshoot": ((1.8, -0.4, -0.3), (0.4, 0.6, 0.1)),
    "Probabilities": ((0.38, 0.32, 0.3), (0.48, 0.52, 0.0)),
}
EXAMPLE = Choice(
    "load_example",
    "The example",
    "A prepared pair of answers.",
    "Overshoot",
    {"Overshoot": "too high", "Probabilities": "probabilities"},
)
BARS = {
    side: [Number(f"{side}{k}", "An output", "", height, -0.7, 2.0, 0.01) for k, height in enumerate(heights)]
    for side, heights in zip(("First", "Second"), EXAMPLES[EXAMPLE.default], strict=True)
}


def act(scene: Scene, name: str, value: Any) -> Scene | None:
    bars = {knob.key: knob for side in BARS.values() for knob in side}
    if name == EXAMPLE.key:
        left, right = EXAMPLES[EXAMPLE.check(value)]
        return with_knobs(scene, **dict(zip(bars, (*left, *right), strict=True)))
    if knob := bars.get(name):
        return with_knobs(scene, **{name: round(min(max(checks.place(value)[1], knob.low), knob.high), 2)})
    return None


def is_right(outputs: Floats) -> bool:
    return bool(outputs[0] > outputs[1:].max())


def squared_error(outputs: Floats) -> float:
    return round(float(((outputs - TARGET) ** 2).sum()), 6)


def hand_set_bars(side: str, outputs: Floats) -> Block:
    places = np.arange(len(TARGET))
    wanted, given = np.column_stack([places, TARGET]), np.column_stack([places, outputs])
    over = [
        marks.segments(wanted - [0.46, 0], wanted + np.array([0.46, 0]), width=3, dashed=True),
        marks.segments(wanted + np.array([0.42, 0]), given + np.array([0.42, 0]), colour="bad", width=5),
        marks.label(wanted[0], "target", offset=(0, -12)),
        *(marks.handle(knob.key, place, body=[bar(*place)]) for knob, place in zip(BARS[side], given, strict=True)),
    ]
    title = f"{side} answer: {'right' if is_right(outputs) else 'wrong'}, error {fixed(squared_error(outputs))}"
    return score_bars(side, title, outputs, range(len(TARGET)), (-1.3, 2.4), over, clearance=25)


def by_hand(shot: Shot) -> Slide:
    answers = {side: np.array([shot.knob(knob) for knob in bars]) for side, bars in BARS.items()}
    right, wrong = ([squared_error(y) for y in answers.values() if is_right(y) is kind] for kind in (True, False))
    if not right or not wrong:
        verdict = text(f"Both answers are {'right' if right else 'wrong'}. Make one right and one wrong.")
    elif right > wrong:
        verdict = text("Squared error prefers the **wrong** answer.", "warning")
    else:
        verdict = text("Here the right answer's error is no larger.", "good")
    sums = (
        rf"\text{{{side}: }}{' + '.join(f'{fixed(abs(miss))}^2' for miss in y - TARGET)} = {fixed(squared_error(y))}"
        for side, y in answers.items()
    )
    examples = (
        button(
            f"Example: {EXAMPLE.options[key]}", EXAMPLE.key, key, chosen=np.array_equal(heights, list(answers.values()))
        )
        for key, heights in EXAMPLES.items()
    )
    return Slide(
        pair(*(hand_set_bars(side, outputs) for side, outputs in answers.items())),
        [
            text(
                "Two answers for one point, with the targets ${‹t› = (1, 0, 0)}$. An answer is right if its first bar "
                "is tallest. Its error adds the squares of the red gaps."
            ),
            task("**Drag the bars** until the right answer has the smaller error."),
            verdict,
            row(*examples, style="inline"),
            result(
                text("An output that is too high also counts as an error."),
                formula(r"\text{error} = \lVert ‹y› - ‹t› \rVert^2", *sums),
            ),
        ],
        is_met=bool(right and wrong and right < wrong),
    )


def step_on(scene: Callable[[], Scene]) -> Step:
    """The step shows no points, but the Playground opens with those of `scene`."""
    guess = Guess(
        "If the first bar comes down from 1.8 to 1, what will the error do?",
        {"It rises": "Too high is an error too.", "It stays": "Too high is an error too.", "It falls": ""},
        right="It falls",
    )
    goal = Goal("Drag a bar of the right answer to its dashed target.", {BARS["First"][0].key: (0.0, 1.0)})
    return Step("A right answer can cost more", scene, by_hand, BY_HAND, guess=guess, goal=goal, tools=())

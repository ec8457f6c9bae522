"""The shipped problem set, answered from the accessibility tree and the keyboard alone."""

import math
import re
import unicodedata
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support import problem_set
from tests.support.screen_reader import ScreenReader, number


def read_points(reader):
    """Open the board's table. The solvers take a scene, and this has as much of one as the table gives."""
    reader.use("Read as a table")
    rows = reader.table("Points")
    points = SimpleNamespace(
        X=np.array([[number(row["x₁"]), number(row["x₂"])] for row in rows]),
        labels=np.array([row["Class"] == "B" for row in rows]),
        ids=np.array([int(row["Point"]) for row in rows]),
    )
    # With no width, a line is not moved towards the end of its tolerance.
    return SimpleNamespace(points=points, frame=(0, 0, 0, 0), rows=rows)


def type_numbers(reader, *numbers):
    reader.reach("textbox", "")
    reader.type(*numbers)
    reader.press("Enter")


def check(reader):
    reader.press("Escape")
    reader.use("Check")


def probability(reader):
    formula = unicodedata.normalize("NFKC", reader.tree().text)
    w1, w2, bias = map(number, re.search(r"=σ\(([−\d.]+)x1([+−][\d.]+)x2([+−][\d.]+)\)", formula).groups())
    x1, x2 = (number(row["Q1"]) for row in reader.table("")[:2])
    type_numbers(reader, round(1 / (1 + math.exp(-(w1 * x1 + w2 * x2 + bias))), 3))


def recall(reader):
    predictions = [row["Prediction"] for row in read_points(reader).rows if row["Class"] == "B"]
    reader.press("Escape")
    type_numbers(reader, f"{predictions.count('B')}/{len(predictions)}")


def typed(solver):
    def answer(reader):
        numbers, _ = solver(read_points(reader))
        reader.press("Escape")
        type_numbers(reader, *numbers)

    return answer


def line(solver):
    def answer(reader):
        ends, _ = solver(read_points(reader))
        type_numbers(reader, *np.round(ends, 4))
        reader.hears("Your line runs from")
        check(reader)

    return answer


def picked(solver):
    def answer(reader):
        points, _ = solver(read_points(reader))
        for point in points:
            reader.use(f"Pick point {point}", "checkbox")
            reader.until(lambda _, row=point - 1: reader.table("Points")[row]["Notes"] == "picked")
        check(reader)

    return answer


def convergence(reader):
    [option], _ = problem_set.convergence(read_points(reader))
    reader.press("Escape")
    reader.use("Yes" if option == 1 else "No")
    reader.use("Check")


def misleading_point(reader):
    [point], _ = problem_set.misleading_point(read_points(reader))
    type_numbers(reader, point)
    assert "Least squares: now" in reader.hears("mistake")
    check(reader)


ANSWERS = {
    "A probability": probability,
    "Leave some room": line(problem_set.roomy_line),
    "The next mistake": picked(problem_set.next_mistake),
    "Three updates": typed(problem_set.third_weights),
    "To the end": typed(problem_set.updates),
    "Will it converge?": convergence,
    "Least squares by eye": line(problem_set.least_squares_line),
    "Mislead least squares": misleading_point,
    "Support vectors": picked(problem_set.support_vectors),
    "Recall": recall,
}


@pytest.mark.slow
def test_all_ten_problems_are_answered_from_the_accessibility_tree_and_the_keyboard_alone(visit):
    reader = ScreenReader(visit("/deck-problem-set"))
    reader.until(lambda tree: "Teaching" in tree.text and tree.all("textbox"))
    type_numbers(reader, "Ada")
    reader.until(lambda tree: "Your answer" in tree.text)
    for title, answer in ANSWERS.items():
        reader.until(lambda tree, title=title: title in [heading.name for heading in tree.all("heading")])
        answer(reader)
        assert reader.hears("ight.").startswith("Right."), title
        reader.press("PageDown")
    reader.until(lambda tree: "10 of 10 questions right" in tree.text)

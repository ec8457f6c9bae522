"""The usual mistakes in working out a figure. Each is known by the numbers that it leads to."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from linclass_app.checks import Refused
from linclass_app.course.figures import FIGURES, Reading
from linclass_app.course.questions import hints
from linclass_app.course.questions.hints import Hint, Topic
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared.stepping import first_weight
from linclass_app.stage.markup import chip
from linclass_core import metrics
from linclass_core.arrays import Floats
from linclass_core.scores import sigmoid
from linclass_core.theory.hyperplane import score

Mistakes = Iterator[tuple[ArrayLike, Hint]]

NO_BIAS = Hint("It looks as if you left out the bias. It is added to every score.", hints.BIAS)
BIAS_SUBTRACTED = Hint("Check the sign of the bias. It is added to the score, with its own sign.", hints.BIAS)
COUNTING = {
    "accuracy": "Accuracy is the share of the points that are predicted correctly.",
    "precision": "Precision starts from the points that are **predicted** as {positive}. What share of them really is?",
    "recall": "Recall starts from the points that **really are** {positive}. What share of them is predicted so?",
    "F1": "F1 is 2 × precision × recall, divided by precision + recall.",
}
OF_POSITIVES = {"precision": metrics.precision, "recall": metrics.recall, "F1": metrics.f1}


def hint_for(name: str, reading: Reading, response: ArrayLike, tolerance: float) -> Hint:
    """For a wrong response to the figure of this name."""
    key = np.array(FIGURES[name].of(reading))
    # Some of the mistakes need a straight boundary, or a second run of steps, which this fit may not have.
    with suppress(Refused):
        for numbers, hint in _MISTAKES[name](name, reading, key):
            if np.allclose(numbers, response, rtol=1e-9, atol=tolerance):
                return hint
    return _general(name, reading, np.abs(response - key) > tolerance)


def _general(name: str, reading: Reading, is_off: np.ndarray) -> Hint:
    """For a mistake that is not one of the usual ones."""
    only_training = " Do not count the hollow points." if reading.fit.points.held_out.any() else ""
    if name in OF_POSITIVES:
        return Hint(COUNTING[name].format(positive=chip(reading.positive)) + only_training, hints.OUTCOMES)
    if name in ("weights", "weights after"):
        if reading.terms[0] == "1" and not is_off[1:].any():
            return Hint("Only the bias is wrong. Treat it as the weight of an input that is always 1.", hints.BIAS)
        if reading.fit.method.entry.iterative:
            return Hint("Write down the weights after each step, and use the newest for the next.", _taught(reading))
        return Hint("Write down what this classifier makes as small or as large as it can.", _taught(reading))
    if name == "probability at" and reading.fit.weights is None:
        return Hint("Write down how this classifier finds the probability of a class.", _taught(reading))
    if name == "score at" and not reading.fit.is_flat:
        return Hint("Work out each term of the formula from the inputs. Then multiply it by its weight.", hints.SCORE)
    return {
        "accuracy": Hint(COUNTING["accuracy"] + only_training, hints.OUTCOMES),
        "held-out accuracy": Hint(f"{COUNTING['accuracy']} Count only the hollow points.", hints.OUTCOMES),
        "mistakes": Hint(f"Compare each point's prediction with its true class.{only_training}", hints.MISTAKES),
        "updates": Hint("Make a table, with one row each time that the weights change.", _taught(reading)),
        "margin": Hint("Find the point nearest to the boundary, and measure at a right angle.", hints.MARGIN),
        "support vectors": Hint("Count points on the margin, inside it or on the wrong side.", hints.SUPPORT_VECTORS),
        "score at": Hint("Multiply each input by its own weight. Add these up, and add the bias.", hints.SCORE),
        "distance at": Hint("Find the score first. Then divide it by the length of the weights.", hints.SCORE),
        "probability at": Hint("Find the score first. Then turn it into a probability.", hints.PROBABILITY),
    }[name]


def _taught(reading: Reading) -> Topic | None:
    return hints.topic_of(reading.fit.method)


def _wrong_scores(reading: Reading) -> Iterator[tuple[float, Hint]]:
    line, query = reading.line, reading.query[0]
    right = float(score(line, query))
    yield right - line[0], NO_BIAS
    yield right - 2 * line[0], BIAS_SUBTRACTED
    if len(query) == 2:
        yield float(score(line, query[::-1])), Hint("Check which weight goes with which input.", hints.SCORE)


def _of_score(name: str, reading: Reading, key: Floats) -> Mistakes:
    yield -key, Hint("The size is right. Check the sign of each term.", hints.SCORE)
    yield sigmoid(key), Hint("That is the sigmoid of the score. Stop before that step.", hints.PROBABILITY)
    yield from _wrong_scores(reading)


def _of_distance(name: str, reading: Reading, key: Floats) -> Mistakes:
    yield -key, Hint("The size is right. Check the sign: on which side of the boundary is the point?", hints.SCORE)
    yield from _of_lengths(reading, key)
    for wrong, hint in _wrong_scores(reading):
        yield wrong / np.linalg.norm(reading.line[1:]), hint


def _of_lengths(reading: Reading, distance: Floats) -> Mistakes:
    length = np.linalg.norm(reading.line[1:])
    yield distance * length, Hint("That is the score. To get a distance, divide it by a length.", hints.SCORE)
    yield distance / length, Hint("Divide by the length of the weights, not by its square.", hints.SCORE)
    with_bias = distance * length / np.linalg.norm(reading.line)
    yield with_bias, Hint("The bias is not part of the length of the weights.", hints.SCORE)


def _of_margin(name: str, reading: Reading, key: Floats) -> Mistakes:
    yield 2 * key, Hint("That is the width of the whole band. Measure from the boundary to one side.", hints.MARGIN)
    yield from _of_lengths(reading, key)


def _of_probability(name: str, reading: Reading, key: Floats) -> Mistakes:
    other = f"That is the probability of the other class. The question asks for {chip(reading.positive)}."
    if reading.fit.weights is None:
        yield 1 - key, Hint(other, _taught(reading))
        return
    yield 1 - key, Hint(f"{other} Check the sign of the score.", hints.PROBABILITY)
    right = score(reading.line, reading.query)
    if not np.allclose(sigmoid(right), key):
        return
    yield right, Hint("That is the score. It has yet to be turned into a probability.", hints.PROBABILITY)
    for wrong, hint in _wrong_scores(reading):
        yield sigmoid(np.array(wrong)), hint


def _of_positives(name: str, reading: Reading, key: Floats) -> Mistakes:
    counts, classes = reading.fit.confusion(), reading.fit.shown_classes
    positive, negative = classes.index(reading.positive), classes.index(reading.fit.classes[0])
    meaning = COUNTING[name].format(positive=chip(reading.positive))
    other_class = f"That is the {name} for {chip(classes[negative])}. The question asks for {chip(reading.positive)}."
    yield OF_POSITIVES[name](counts)[negative], Hint(other_class, hints.OUTCOMES)
    for other, measure in OF_POSITIVES.items():
        yield measure(counts)[positive], Hint(f"That is the {other}. {meaning}", hints.OUTCOMES)
    yield metrics.accuracy(counts), Hint(f"That is the accuracy. {meaning}", hints.OUTCOMES)
    if name == "F1":
        mean = (metrics.precision(counts) + metrics.recall(counts))[positive] / 2
        yield mean, Hint(f"That is the ordinary mean. {meaning}", hints.OUTCOMES)
    else:
        yield 1 - key, Hint(f"You counted the wrong predictions. {meaning}", hints.OUTCOMES)


def _of_accuracy(name: str, reading: Reading, key: Floats) -> Mistakes:
    yield 1 - key, Hint(f"That is the share of mistakes. {COUNTING['accuracy']}", hints.OUTCOMES)
    if reading.fit.points.held_out.any():
        words = (
            "That is the accuracy on the other set. Hollow points are the test set, and filled ones the training set."
        )
        yield reading.fit.accuracy(held_out=name == "accuracy"), Hint(words, hints.OUTCOMES)


def _of_mistakes(name: str, reading: Reading, key: Floats) -> Mistakes:
    counts = reading.fit.confusion()
    yield counts.trace(), Hint("You counted the correct predictions. Count the others.", hints.MISTAKES)
    for in_one_class in counts.sum(axis=1) - counts.diagonal():
        if in_one_class:
            yield in_one_class, Hint("Check the points of every class, not only of one.", hints.MISTAKES)


def _of_updates(name: str, reading: Reading, key: Floats) -> Mistakes:
    if (trace := Entry.of(reading.fit.method).corrections(reading.fit)) is None:
        return
    yield trace.total_visits, Hint("You counted every visit. Count only those that change the weights.", hints.UPDATE)
    for near in key - 1, key + 1:
        yield near, Hint("You are close. Check the first point, and the last pass through the points.", hints.UPDATE)
    in_first_pass = (trace.visits[1:] < len(reading.fit.points.training[1])).sum()
    yield in_first_pass, Hint("That is only the first pass. Go through the points again.", hints.UPDATE)


def _of_weights(name: str, reading: Reading, key: Floats) -> Mistakes:
    topic = _taught(reading)
    yield -key, Hint(f"Every sign is the wrong way round. The positive class is {chip(reading.positive)}.", topic)
    if first_weight(reading.fit) == 0:
        yield np.roll(key, -1), Hint("The numbers are right, but the bias goes in the first box.", hints.BIAS)
    if name == "weights after":
        step = Entry.of(reading.fit.method).step_name
        for offset, words in (-1, f"You stopped one {step} too early."), (1, f"You made one {step} too many."):
            yield FIGURES[name].of(replace(reading, index=reading.index + offset)), Hint(words, topic)


def _of_supports(name: str, reading: Reading, key: Floats) -> Mistakes:
    for of_one_class in np.bincount(reading.scene.points.labels[reading.supports]):
        yield of_one_class, Hint("Every class has support vectors. Count them all.", hints.SUPPORT_VECTORS)


_MISTAKES: dict[str, Callable[[str, Reading, Floats], Mistakes]] = {
    "mistakes": _of_mistakes,
    "accuracy": _of_accuracy,
    "held-out accuracy": _of_accuracy,
    **dict.fromkeys(OF_POSITIVES, _of_positives),
    "updates": _of_updates,
    "weights": _of_weights,
    "weights after": _of_weights,
    "margin": _of_margin,
    "support vectors": _of_supports,
    "probability at": _of_probability,
    "score at": _of_score,
    "distance at": _of_distance,
}

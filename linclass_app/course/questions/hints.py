"""What a wrong answer is told before the solution, and where that is taught."""

from typing import NamedTuple

from linclass_app.course.frame import OPEN
from linclass_app.methods.entry import Entry
from linclass_app.scene.method import Method
from linclass_app.stage.blocks import Block, link, text
from linclass_app.stage.markup import plain

TO_QUESTION = "open_question"


class Topic(NamedTuple):
    """A step of a lesson, counted from 0."""

    name: str
    route: str
    step: int

    def link(self) -> Block:
        words = text(f"Learn this in the lesson: **{plain(self.name)}**")
        edit = {"kind": "act", "name": OPEN, "value": self.step}
        back = {"kind": "act", "name": TO_QUESTION, "value": None}
        return link(self.route, words) | {"style": "in-text", "edit": edit, "backEdit": back}


class Hint(NamedTuple):
    words: str
    topic: Topic | None


WEIGHTS = Topic("the weights", "geometry", 0)
BIAS = Topic("the bias", "geometry", 1)
SCORE = Topic("score and distance", "geometry", 2)
MISTAKES = Topic("counting mistakes", "losses", 0)
PROBABILITY = Topic("from score to probability", "logistic", 0)
UPDATE = Topic("the perceptron's update", "perceptron", 0)
SEPARABLE = Topic("when no line separates the classes", "perceptron", 3)
OUTCOMES = Topic("accuracy, precision and recall", "metrics", 1)
MARGIN = Topic("the margin", "margin", 1)
SUPPORT_VECTORS = Topic("support vectors", "margin", 2)
NEIGHBOURS = Topic("the nearest neighbours", "neighbors", 0)


def topic_of(method: Method) -> Topic | None:
    """Where a classifier is taught, if any lesson does."""
    step = Entry.of(method).lesson_step
    return Topic(method.name, *step) if step else None

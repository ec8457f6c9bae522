"""Reading a step's figures as they are printed, and checking arithmetic on them."""

import re
from decimal import Decimal
from itertools import product

import numpy as np

from linclass_app.course.lesson import Slide
from linclass_app.stage.blocks import column
from linclass_app.stage.shot import Shot
from tests.support.pictures import blocks_of, words_of

DIGITS = r"\d+(?:\.\d+)?(?:e-?\d+)?%?"
# A share that is all but the whole is written by what it lacks.
NUMBER = rf"(?:100%|1\.00) - {DIGITS}|(?:[+-] ?)?{DIGITS}"
NOISE = 1e-9


class Printed(float):
    """A number from the screen, and how far rounding may have moved it. 0 and 100% are exact."""

    def __new__(cls, written):
        whole, _, lacking = written.partition(" - ")
        unit = 0.01 if "%" in written else 1
        number = Decimal(whole.replace(" ", "").removesuffix("%"))
        self = super().__new__(cls, unit * float(number) - (Printed(lacking) if lacking else 0))
        self.written, self.error = written, unit * 10.0 ** number.as_tuple().exponent / 2
        if number == 0 or lacking or written in ("100%", "100.0%"):
            self.error = 0.0
        elif re.fullmatch(r"[+-]? ?\d", written):  # it has lost at least one trailing zero
            self.error = 0.05
        return self

    def __repr__(self):
        return self.written


def follows(result, formula, *numbers):
    """Whether the printed result is what the formula gives, for some values that would be printed as these numbers."""
    ranges = ({each - getattr(each, "error", 0), each + getattr(each, "error", 0), float(each)} for each in numbers)
    values = [formula(*chosen) for chosen in product(*ranges)]
    slack = result.error + (1e-9 * abs(result) if result.error else NOISE)
    return min(values) - slack <= result <= max(values) + slack


def shows(result, value):
    return follows(result, lambda: value)


def add_up_to_one(shares):
    claims_all = any(each.written in ("100%", "1.00") for each in shares)
    is_near = abs(sum(shares) - 1) <= sum(each.error for each in shares) + NOISE
    return is_near and (not claims_all or np.count_nonzero(shares) == 1)


def are_softmax(shares, scores):
    def share(k):
        return lambda *scores: 1 / np.exp(np.subtract(scores, scores[k])).sum()

    return add_up_to_one(shares) and all(follows(each, share(k), *scores) for k, each in enumerate(shares))


def sigmoid(a):
    return 1 / (1 + np.exp(-a))


def score(line, X):
    return np.asarray(X) @ line[1:] + line[0]


def length(line):
    return np.hypot(*line[1:])


def as_text(markup):
    """Markup and TeX with their numbers in one plain form."""
    text = re.sub(r"\{\\cdot\}10\^\{(-?\d+)\}", r"e\1", markup)
    text = text.replace("−", "-").replace(r"\%", "%").replace("**", "").replace("$", "").replace(r"\,", "")
    return re.sub(r"(?<=\d),(?=\d{3})", "", text)


class Screen:
    """What one step shows. In a pattern, # stands for a number and @ for a class."""

    def __init__(self, lesson, scene, memory=None):
        slide = lesson.steps[lesson.step_of(scene)].draw(Shot(scene, memory=memory))
        self.picture = column(slide.picture, *slide.words) if isinstance(slide, Slide) else None
        self.points = scene.points
        self.X, self.labels = scene.points.training
        self.t = 2.0 * self.labels - 1
        self.plots = {plot["name"]: plot for plot in blocks_of(self.picture, "plot")}
        plots = (f"{plot['title']}\n{plot['description']}" for plot in self.plots.values())
        labels = (label for name in self.plots for label in self.labels_on(name))
        self.text = as_text("\n".join([words_of(self.picture), *plots, *labels]))

    @property
    def has_signed_zero(self):
        return bool(re.search(r"(?<!\[)-0(\.0+)?(?!\.?\d)", self.text))

    def says(self, words):
        return words in self.text

    def every(self, pattern):
        """For each place where the pattern occurs, its numbers and classes."""
        parts = {"#": f"({NUMBER})", "@": r"(\[\[\d+\.?\]\])"}
        found = re.finditer("".join(parts.get(letter, re.escape(letter)) for letter in pattern), self.text)
        return [[read(each) for each in match.groups()] for match in found]

    def numbers(self, pattern):
        assert self.every(pattern), f"It does not say: {pattern}"
        return self.every(pattern)[0]

    def number(self, pattern):
        [number] = self.numbers(pattern)
        return number

    @property
    def rows(self):
        """Those of its one table. A cell that is a number or a class is read as one."""
        [table] = blocks_of(self.picture, "table")
        return [
            [read(as_text(cell if isinstance(cell, str) else cell["text"])) for cell in row] for row in table["rows"]
        ]

    def control(self, name):
        controls = (each for kind in ("slider", "choice", "matrix") for each in blocks_of(self.picture, kind))
        return next(each["value"] for each in controls if each["name"] == name)

    def marks(self, kind, plot="board"):
        return [mark for mark in self.plots[plot]["marks"] if mark["type"] == kind]

    def labels_on(self, plot):
        return [mark["text"] for mark in self.plots[plot]["marks"] if mark.get("text")]

    def bars(self, plot):
        """The numbers that are written on a plot."""
        return [read(label) for label in map(as_text, self.labels_on(plot)) if re.fullmatch(NUMBER, label)]

    def handle(self, name):
        return next(mark["place"] for plot in self.plots for mark in self.marks("handle", plot) if mark["name"] == name)

    def weights(self, plot="board"):
        """Those by which a board is coloured, with a row for each score."""
        return np.asarray(self.plots[plot]["field"]["weights"])

    def line(self, plot="board"):
        [line] = self.weights(plot)
        return line

    def rings(self, plot="board"):
        return len(self.plots[plot]["wrong"])

    def share_right(self, plot="board"):
        return 1 - self.rings(plot) / len(self.points)

    def mistakes(self, line):
        return int(((score(line, self.X) > 0) != (self.t > 0)).sum())

    def equation(self, opening, line=None):
        """The weights in a printed w₁x₁ + w₂x₂ + w₀, bias first. They must be those of the line that is drawn."""
        w1, w2, w0 = self.numbers(opening + "#x_1 #x_2 #")
        assert all(map(shows, (w0, w1, w2), self.line() if line is None else line))
        return w0, w1, w2


def read(text):
    if re.fullmatch(NUMBER, text):
        return Printed(text)
    chip = re.fullmatch(r"\[\[(\d+)\.?\]\]", text)
    return int(chip[1]) if chip else text

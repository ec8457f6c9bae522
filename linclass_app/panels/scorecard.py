"""A fit's metrics, as blocks."""

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit, build
from linclass_app.methods.entry import Entry
from linclass_app.panels import curves
from linclass_app.stage.blocks import Block, Cell, cell, stats, table, text
from linclass_app.stage.markup import chip, figure, percent
from linclass_app.stage.shot import Shot
from linclass_core import metrics
from linclass_core.budget import should_stop

FOLDS = 5


def accuracies(fit: Fit) -> Block:
    figures = {"Training [[?accuracy]]": percent(fit.accuracy(), 1)}
    if fit.points.held_out.any():
        figures["Test accuracy"] = percent(fit.accuracy(held_out=True), 1)
    return stats(figures)


def confusion_table(fit: Fit, held_out: bool = False, click: str = "", chosen: tuple[int, int] | None = None) -> Block:
    """Given `click`, a cell that has points sends (click, [true class, predicted class])."""
    counts, classes = fit.confusion(held_out), fit.shown_classes
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    roomy = len(classes) <= 3

    def counted(i: int, j: int) -> Cell:
        pair, tint = (classes[i], classes[j]), ("good" if i == j else "bad", round(shares[i, j], 2))
        action = (click, pair) if click and counts[i, j] else None
        return cell(str(counts[i, j]), tint, action=action, chosen=pair == chosen)

    rows = [[chip(label, roomy), *(counted(i, j) for j in range(len(classes)))] for i, label in enumerate(classes)]
    head = ["true ↓ predicted →" if roomy else "↓→", *(chip(label, len(classes) == 2) for label in classes)]
    return table(
        head,
        rows,
        "" if roomy else "True class by row, predicted by column",
        "confusion" if len(classes) <= 6 else "confusion dense",
    )


def class_table(fit: Fit, held_out: bool = False) -> tuple[Block, Block | None]:
    """Precision, recall and F1 of each class, and a sentence on any that is undefined."""
    counts, classes = fit.confusion(held_out), fit.shown_classes
    columns = [metrics.precision(counts), metrics.recall(counts), metrics.f1(counts)]

    def shown(value: float) -> str:
        return "undefined" if np.isnan(value) else percent(value)

    rows = [[chip(label), *(shown(column[i]) for column in columns)] for i, label in enumerate(classes)]
    rows.append(["mean", *(shown(metrics.macro(column)) for column in columns)])
    reasons = [
        f"{measure} is undefined for {', '.join(chip(classes[i]) for i in np.flatnonzero(np.isnan(column)))}: {why}."
        for measure, column, why in (
            ("Precision", columns[0], "none of these points is predicted to be in it"),
            ("Recall", columns[1], "none of these points is in it"),
        )
        if np.isnan(column).any()
    ]
    return table(["class", "[[?precision]]", "[[?recall]]", "[[?F1]]"], rows), text(
        " ".join(reasons), "muted"
    ) if reasons else None


class _NoFigure(Exception):
    """Why cross-validation was given up."""


def cross_validated(shot: Shot, fit: Fit) -> NDArray[np.intp] | str | None:
    """Return the confusion of 5-fold cross-validation on the training points, or why there is none; None while busy."""

    def compute() -> NDArray[np.intp] | str:
        training = fit.points.where(~fit.points.held_out)

        def predict(seen: NDArray[np.bool_]) -> NDArray[np.int64]:
            points = training.with_held_out(~seen)  # so that a vocabulary, too, is learned without the fold
            if len(fit.method.entry.classes(points)) < 2 or not points.width:
                raise _NoFigure("too few points")
            part = Fit(points, fit.method, build(fit.method, points).fit(*points.training), 0.0)
            if part.cut_short or should_stop():
                raise _NoFigure("not finished")
            return np.array(part.classes)[part.predictions(points.X[~seen]).winner]

        if len(training) < FOLDS:
            return "too few points"
        try:
            predicted = metrics.out_of_fold(training.labels, predict, FOLDS).predicted
        except _NoFigure as reason:
            return str(reason)
        return metrics.confusion_matrix(training.labels, predicted, fit.classes)

    return shot.when_at_rest(("cross-validation", fit.method), compute, f"Cross-validating {fit.method.name}")


def _scored(fit: Fit, held_out: bool) -> NDArray[np.bool_]:
    """The training or the held-out points, less those of a class that the model has no score for."""
    return (fit.points.held_out == held_out) & np.isin(fit.points.labels, fit.classes)


def loss_table(shot: Shot, fit: Fit, held_out: bool = False) -> Block:
    part = _scored(fit, held_out)
    X, labels = fit.points.X[part], fit.points.labels[part]
    rows = []
    if fit.has_probabilities and len(labels):
        probabilities = fit.probabilities(X)
        rows.append(["[[?Log loss|cross-entropy]]", figure(metrics.log_loss(labels, probabilities, fit.classes))])
        rows.append(["Squared error", figure(metrics.squared_error(labels, probabilities, fit.classes))])
    folded = cross_validated(shot, fit)
    accuracy = percent(metrics.accuracy(folded), 1) if isinstance(folded, np.ndarray) else folded or "…"
    rows += [
        [f"Accuracy in {FOLDS}-fold [[?cross-validation]]", accuracy],
        ["Time to fit", f"{figure(1000 * fit.seconds, 2)} ms"],
    ]
    return table(["measure", "value"], rows)


def curve(fit: Fit, kind: str, held_out: bool = False) -> tuple[Block, Block | None]:
    """The "roc" or "precision_recall" curve of a two-class fit, and a line on how to read it."""
    part = _scored(fit, held_out)
    positive, said = fit.points.labels[part] == fit.classes[1], fit.predicted[part] == fit.classes[1]
    if positive.all() or not positive.any():
        return text("A curve needs points of both classes, and these are all of one class.", "muted"), None
    draw = curves.roc_plot if kind == "roc" else curves.precision_recall_plot
    dot = "The dot is the [[?threshold]]." if kind == "roc" or said.any() else curves.NO_PRECISION
    words = f"The positive class is {chip(fit.classes[1])}. {dot}"
    return draw(positive, Entry.of(fit.method).ranking(fit, fit.points.X[part]), said), text(words, "hint")

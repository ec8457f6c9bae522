"""A linear classifier reads a digit by laying a picture of weights over it."""

from functools import partial
from typing import Any

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.drawings.learning import mistakes_plot
from linclass_app.course.kit import fit_classes, fit_two_classes, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.data.sources import recipe
from linclass_app.fitting import Fit, NoFit
from linclass_app.limits import MAX_CLASSES
from linclass_app.opening import new_scene
from linclass_app.panels.why import contributions, sections
from linclass_app.panels.why.images import drawing, reasons, tiles
from linclass_app.panels.why.images.tiles import Floats
from linclass_app.panels.why.scores import Score
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.example import chosen_row
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Number
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, column, control, row, stats, text
from linclass_app.stage.hints import CLICK
from linclass_app.stage.images import images
from linclass_app.stage.markup import chip, fixed, percent
from linclass_app.stage.page import first_of
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from pages.lessons.perceptron import MID_RUN, REPLAYED, UPDATE, chosen_update
from pages.steps import four_pixels

LOGISTIC = method("logistic")
SHIFT = Number("shift", "Move right by", "In pixels. A negative number moves it to the left.", 0, -2, 2, 1)
NO_PICTURES = NoFit("This step needs pictures, with all their pixels in use. Press Reset.")
ALL_DIGITS = "0123456789"
# The places of the pen, as the pad sends them.
THREE = (3222, 4414, 5814, 6624, 6238, 4647, 6252, 6966, 6480, 4887, 3079)
FIRST_MISTAKE = 135


def digits(which: str, classifier: Method, **knobs: Any) -> Scene:
    return with_knobs(new_scene(recipe("digits", {"digits": list(which)}), classifier, 0.25), **knobs)


def has_pictures(scene: Scene) -> bool:
    return scene.image is not None and scene.features == tuple(range(scene.image.size)) and not scene.one_feature


def one_point(shot: Shot) -> Slide | NoFit:
    scene = shot.scene
    if isinstance(fit := fit_two_classes(shot, LOGISTIC) if has_pictures(scene) else NO_PICTURES, NoFit):
        return fit
    example, [score] = chosen_row(scene) or 0, tiles.pixel_scores(fit)
    shown, total = reasons.product(scene, score, scene.points.values[example], f"Example {example + 1}")
    return Slide(
        column(shown, board(shot, fit, brief=True)),
        [
            text(f"These handwritten digits have {scene.points.width} pixels. Each picture is one point on the board."),
            task(f"**{CLICK} a point** that the classifier gets wrong, and look at its picture."),
            *contributions.chosen_example(fit, example),
            total,
            result(
                text(
                    "The sum is the same as with four pixels, plus a fixed number, the [[?bias]]. The line is where "
                    "the score is 0. A picture near it has ink on the weights of both classes."
                )
            ),
        ],
        is_met=bool(fit.predicted[example] != scene.points.labels[example]),
    )


def adding_mistakes(shot: Shot) -> Slide | NoFit:
    scene = shot.scene
    if isinstance(fit := fit_two_classes(shot, REPLAYED) if has_pictures(scene) else NO_PICTURES, NoFit):
        return fit
    (k, chooser), trace, (low, high) = chosen_update(shot, fit), fit.estimator.trace_, fit.classes
    X, labels = scene.points.training
    x, label, score = X[trace.points[k]], int(labels[trace.points[k]]), Score(trace.weights[k, 0], high, low)
    wrong = tiles.ink_tile(
        scene, x, f"The picture of {scene.class_names[label]} that was wrong", f"a wrong {chip(label)}"
    )
    shown = [
        tiles.signed_tile(scene, score, trace.previous[k, 0, 1:], "The old weights", "old weights"),
        wrong | {"sign": "+" if label == high else "−"},
        tiles.signed_tile(scene, score, score.weights[1:], "The new weights", "new weights", "="),
    ]
    now = marks.dots((k, trace.mistakes[k]), 6, colour="series1")
    history = mistakes_plot("history", trace.steps[: k + 1], trace.mistakes[: k + 1], [now])
    return Slide(
        column(images(tiles.format_of(scene), shown, style="large big"), history),
        [
            text(
                "Where do the weights come from? The [[?perceptron]] starts with 0 for each, and learns from mistakes."
            ),
            task("**Go on** until no training picture is wrong."),
            chooser,
            stats({"Wrong training pictures": str(trace.mistakes[k])}),
            result(
                text(
                    f"It adds each wrong {chip(high)} to the weights, and subtracts each wrong {chip(low)}. "
                    "So the weights are a picture too: they show where the two digits differ."
                )
            ),
        ],
        is_met=bool(trace.mistakes[k] == 0),
    )


def templates_fit(shot: Shot) -> Fit | NoFit:
    return fit_classes(shot, LOGISTIC, 3, MAX_CLASSES) if has_pictures(shot.scene) else NO_PICTURES


def reading(shot: Shot, fit: Fit, pixels: Floats | None) -> tuple[Block, int | None]:
    """The pad, the picture that the classifier is given, and each class's weights with its score."""
    scene, scores, image = shot.scene, tiles.pixel_scores(fit), tiles.format_of(shot.scene)
    given = np.zeros(image.size) if pixels is None else pixels
    predicted = None if pixels is None else int(fit.predict(given[None])[0])
    shown = []
    for score, total in zip(scores, reasons.totals_of(scores, given).tolist(), strict=True):
        caption = chip(score.high) if pixels is None else f"{chip(score.high)}: {fixed(total, 1)}"
        name = f"The weights of {scene.class_names[score.high]}"
        shown.append(
            tiles.signed_tile(
                scene, score, score.weights[1:], name, f"**{caption}**" if score.high == predicted else caption
            )
        )
    outcome = "" if predicted is None else f"The prediction is {scene.class_names[predicted]}."
    verdict = "The pad is blank" if predicted is None else f"Prediction: **{chip(predicted)}**"
    picture = images(image, [tiles.ink_tile(scene, given, drawing.NAME, verdict)], style="large")
    pad = column(drawing.pad(shot, outcome), row(drawing.clear_button(shot), style="inline"))
    weights = images(image, shown, "The weights of each class, with its score", "templates")
    return column(row(pad, *drawing.live(picture), style="inline drawing centred"), *drawing.live(weights)), predicted


def templates(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := templates_fit(shot), NoFit):
        return fit
    picture, predicted = reading(shot, fit, drawing.drawn_pixels(shot))
    return Slide(
        picture,
        [
            text("With more digits, each class has its own weights and its own score. The largest score wins."),
            text(tiles.colour_key(tiles.pixel_scores(fit))),
            task("**Draw a 3** that the classifier reads as 3."),
            result(
                text(
                    "Each picture of weights is a template. A drawing scores high where its ink matches the template."
                ),
                stats({"Test accuracy": percent(fit.accuracy(held_out=True), 1)})
                if fit.points.held_out.any()
                else None,
            ),
        ],
        is_met=predicted is not None and shot.scene.class_names[predicted] == "3",
    )


def moved_right(scene: Scene, rows: Floats, shift: int) -> Floats:
    """Ink that passes the edge is lost."""
    image, margin = tiles.format_of(scene), abs(shift)
    padded = np.pad(rows.reshape(-1, image.height, image.width), ((0, 0), (0, 0), (margin, margin)))
    return padded[:, :, margin - shift : margin - shift + image.width].reshape(rows.shape)


def shifting(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := templates_fit(shot), NoFit):
        return fit
    scene, shift, drawn = shot.scene, shot.knob(SHIFT), drawing.drawn_pixels(shot)
    picture, predicted = reading(shot, fit, None if drawn is None else moved_right(scene, drawn, shift))
    still = far = None
    if drawn is not None:
        still, far = fit.predict(np.array([drawn, moved_right(scene, drawn, 2)])).tolist()
    is_test, figures = scene.points.held_out, {}
    if is_test.any():
        moved = fit.predict(moved_right(scene, scene.points.X[is_test], shift))
        figures["Test accuracy"] = percent(fit.accuracy(held_out=True))
        figures["If all move like this"] = percent(float(np.mean(moved == scene.points.labels[is_test])))
    return Slide(
        picture,
        [
            text("Your drawing is first put in the middle, as all the training pictures were."),
            task("**Move the picture** until the prediction changes."),
            control(SHIFT, shift),
            result(
                stats(figures) if figures else None,
                text("Each weight belongs to one place. When the ink moves, it meets other weights."),
            ),
        ],
        is_met=predicted != still,
        guess_applies=still != far,
    )


def choose_example(scene: Scene, name: str, value: Any) -> Scene | None:
    return sections.change_section(scene, name, value) if name == contributions.NUMBER.key else None


LESSON = Lesson(
    number=16,
    route="pictures",
    name="Pictures",
    question="How can a line read a digit?",
    family="Discriminative",
    steps=[
        four_pixels.STEP,
        Step(
            "64 pixels are one point",
            partial(digits, "89", LOGISTIC, example=0),
            one_point,
            LOGISTIC,
            takes_many_features=True,
            goal=Goal("The wrong ones have a ring. Look near the line.", {contributions.NUMBER.key: FIRST_MISTAKE}),
            tools=(),
        ),
        Step(
            "Weights made of mistakes",
            partial(digits, "89", REPLAYED, update=1),
            adding_mistakes,
            MID_RUN,
            takes_many_features=True,
            guess=Guess(
                "It adds a wrong 9 to the weights. What does it do with a wrong 8?",
                {
                    "It adds it too": "That would make the 8 score even more like a 9.",
                    "It subtracts it": "That lowers the score of this 8.",
                    "It does nothing": "Then that mistake could stay for ever.",
                },
                right="It subtracts it",
            ),
            goal=Goal("Press Next update a few times. Then move the slider to its end.", {UPDATE.key: 100}),
            tools=(),
        ),
        Step(
            "Ten templates",
            partial(digits, ALL_DIGITS, LOGISTIC),
            templates,
            LOGISTIC,
            takes_many_features=True,
            goal=Goal(
                "Clear the pad. Then draw two round curves that are open to the left.", {drawing.DRAWING.key: THREE}
            ),
            tools=(),
        ),
        Step(
            "Move it, and it fails",
            partial(digits, ALL_DIGITS, LOGISTIC, drawing=THREE),
            shifting,
            LOGISTIC,
            takes_many_features=True,
            guess=Guess(
                "The picture moves 2 pixels to the right. Does the prediction stay the same?",
                {"Yes": "The shape is the same, but the classifier does not see shapes.", "No": ""},
                right="No",
            ),
            goal=Goal("Move the slider to one of its ends.", {SHIFT.key: 2}),
            tools=(),
        ),
    ],
    takeaway="A linear classifier compares a picture with templates, pixel by pixel. It knows places, not shapes.",
    derivation=r"""
A picture of $D$ pixels is a point $x$ with $D$ features. Class $k$ gives it the score
$‹y›_k = ‹w_{k0}› + \sum_j ‹w›_{kj} x_j$. There is a weight for each pixel, so $‹w›_k$ can be drawn as a picture.

Among pictures of one length $\lVert x \rVert$, the sum is largest where $x$ points along $‹w›_k$. So $‹w›_k$ is a
template.

The perceptron starts at 0 and adds $‹t›_n x_n$ at each mistake. If it gets picture $n$ wrong $a_n$ times, it ends with
$‹w› = \sum_n a_n ‹t›_n x_n$: a sum of training pictures.

Put the pixels of every picture in another order, the same for all. The weights then follow, and no score changes. So
the classifier does not know which pixels are neighbours, and a moved picture is a new point to it.
""",
    act=first_of(choose_example, drawing.change_drawing),
    looks=[drawing.DRAWING, contributions.NUMBER],
    check=four_pixels.CHECK,
)

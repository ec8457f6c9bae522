"""A spam filter: word counts, naive Bayes with smoothing, the strongest words, and what a bag of words loses."""

from dataclasses import replace
from functools import partial

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.kit import fit_two_classes, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.data import messages
from linclass_app.data.sources import recipe
from linclass_app.data.texts import WORDS
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.shared.generative import ALPHA
from linclass_app.opening import new_scene
from linclass_app.panels.why import weights
from linclass_app.panels.why.texts.display import word_lists
from linclass_app.panels.why.texts.message import MESSAGE, change_message, message_box, prediction, typed, with_message
from linclass_app.panels.why.texts.tinting import signed
from linclass_app.panels.why.texts.working import in_brief, word_by_word, working
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, Cell, column, control, table, text
from linclass_app.stage.markup import chip, count, figure, percent, plain
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_core.tokens import split
from pages.steps import eight_messages
from pages.steps.eight_messages import NAIVE_BAYES

LOGISTIC = method("logistic")
SMOOTHING = replace(ALPHA, stops=(0.01, 0.03, 0.1, 0.3, 1.0, 3.0), valid=None)
WORDS_IN_THE_TABLE, TEXTS_IN_THE_TABLE = 4, 8
SURE = 0.99
SPAM = "Claim your free prize now"
# What Show me types.
FREE_LUNCH = "free lunch at home"
STRONG = "Buy with our free sale, no fee"
FOOLING = f"{SPAM}. I will be home at the usual time"
ONLY_WORDS = NoFit("This step counts words, and the scene counts character groups. Press Reset.")


def many_messages(message: str) -> Scene:
    return with_message(new_scene(recipe("messages"), LOGISTIC, 0.25), message)


def fitted(shot: Shot, classifier: Method) -> Fit | NoFit:
    return fit_two_classes(shot, classifier) if shot.scene.counting.unit == WORDS else ONLY_WORDS


def score_of(fit: Fit, message: str) -> float:
    return float(fit.decisions(fit.points.counted.counts_of([message]))[0])


def picture(shot: Shot, fit: Fit) -> Block:
    """The board, and beneath it the message with the part that each word has in its score."""
    message = typed(shot.scene)
    explained = column(*working(shot, fit, message, is_brief=True), prediction(fit, message))
    return column(board(shot, fit, brief=True), message_box(shot.scene), explained)


def counts(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fitted(shot, NAIVE_BAYES), NoFit):
        return fit
    scene, counted = shot.scene, fit.points.counted
    shown = np.argsort(-counted.counts.sum(axis=0), kind="stable")[:WORDS_IN_THE_TABLE]
    own = counted.counts_of([typed(scene)]).toarray()[0, shown]
    listed = counted.counts[:TEXTS_IN_THE_TABLE].toarray()[:, shown]
    rows: list[list[Cell]] = [
        [chip(label, named=False), in_brief(message), *(f"{number:.0f}" for number in numbers)]
        for label, message, numbers in zip(fit.points.labels, fit.points.values[:, 0], listed, strict=False)
    ]
    rows.append(["", "**your message**", *(f"**{number:.0f}**" for number in own)])
    head = ["class", "message", *(plain(counted.words[word]) for word in shown)]
    wanted, spam = map(chip, fit.classes)
    return Slide(
        column(
            table(head, rows, "Made-up messages, and their commonest words", "texts"),
            message_box(scene),
            board(shot, None, brief=True),
        ),
        [
            text(f"A spam filter sorts messages into {wanted} and {spam}. It cannot read, so it counts words."),
            task("**Type a message** that gets a 2 in the last row of the table."),
            result(
                text(
                    f"The training messages have a [[?vocabulary]] of {count(len(counted.words), 'word')}. "
                    "Each word is one [[?feature]], so each message is a point on the board."
                ),
                text("This is a [[?bag of words]]. Most of its counts are 0."),
            ),
        ],
        is_met=bool((own == 2).any()),
    )


def naive_bayes(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fitted(shot, NAIVE_BAYES), NoFit):
        return fit
    message, (wanted, spam) = typed(shot.scene), map(chip, fit.classes)
    return Slide(
        picture(shot, fit),
        [
            text("[[?Naive Bayes]] finds the chance p of each word in each class: its count plus 1, over a total."),
            task(f"**Keep the word “free”**, and add words until the prediction is {wanted}."),
            *word_by_word(shot, fit, message),
            result(
                text(
                    f"A word that is more likely in {spam} adds to the [[?score]]. One that is less likely lowers it."
                ),
                text("The sum decides, and no single word does."),
            ),
        ],
        is_met="free" in split(message) and score_of(fit, message) <= 0,
        guess_applies=score_of(fit, "free") > 0 >= score_of(fit, FREE_LUNCH),
    )


def smoothed(shot: Shot) -> Method:
    return NAIVE_BAYES.changed(alpha=shot.knob(SMOOTHING))


def smoothing(shot: Shot) -> Slide | NoFit:
    fit, usual, least = (fitted(shot, each) for each in (smoothed(shot), NAIVE_BAYES, NAIVE_BAYES.changed(alpha=0.01)))
    if not (isinstance(fit, Fit) and isinstance(usual, Fit) and isinstance(least, Fit)):
        return fit if isinstance(fit, NoFit) else ONLY_WORDS
    message = typed(shot.scene)
    at_first, now, at_last = (score_of(each, message) > 0 for each in (usual, fit, least))
    return Slide(
        picture(shot, fit),
        [
            text("Some words were never seen in one class. [[?Smoothing]] adds α to every count, so that no p is 0."),
            task("**Change α** until the prediction changes."),
            control(SMOOTHING, shot.knob(SMOOTHING)),
            *word_by_word(shot, fit, message),
            result(
                text("With almost no smoothing, one word that a class never had can outweigh all the others."),
                text("A word that no training message has is unknown. It adds nothing."),
            ),
        ],
        is_met=now != at_first,
        guess_applies=at_first != at_last,
    )


def strongest(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fitted(shot, LOGISTIC), NoFit):
        return fit
    assert fit.weights is not None
    points, spam = fit.points, chip(fit.classes[1])
    chance = fit.probabilities(points.counted.counts_of([typed(shot.scene)]))[0, 1]
    credit = messages.CREDIT if shot.scene.recipe else ""
    accuracies = f"It gets {percent(fit.accuracy())} of the training messages right"
    if points.held_out.any():
        accuracies += f", and {percent(fit.accuracy(held_out=True))} of the [[?test set]]"
    return Slide(
        picture(shot, fit),
        [
            text(
                f"Here are {count(len(points), 'message')}. {credit} "
                "[[?Logistic regression]] learns one [[?weight]] for each word. These are the strongest."
            ),
            word_lists(fit, fit.weights, 5),
            task(f"**Type a message** that is {spam} with a probability above {figure(SURE)}."),
            result(text(f"It does not know what a word means, only which messages had it. {accuracies}.")),
        ],
        is_met=bool(chance > SURE),
    )


def fooling(shot: Shot) -> Slide | NoFit:
    if isinstance(fit := fitted(shot, LOGISTIC), NoFit):
        return fit
    message, (wanted, _) = typed(shot.scene), map(chip, fit.classes)
    backwards = " ".join(reversed(message.split()))
    return Slide(
        picture(shot, fit),
        [
            text("People who send spam know how filters work."),
            task(f"**Keep “{SPAM}”**, and add words until the prediction is {wanted}."),
            result(
                text("Harmless words can outweigh the rest, wherever they stand."),
                text(f"Backwards, “{in_brief(backwards)}” has the same score: {signed(score_of(fit, backwards), 2)}."),
            ),
        ],
        is_met=set(split(SPAM)) <= set(split(message)) and score_of(fit, message) <= 0,
    )


step = partial(Step, takes_texts=True, tools=())

LESSON = Lesson(
    number=17,
    route="words",
    name="Words",
    question="How does a spam filter work?",
    family="Generative",
    steps=[
        step(
            "Counting words",
            partial(eight_messages.scene, "a free lunch"),
            counts,
            NoFit("This step only counts the words. The next one has a classifier."),
            goal=Goal("Write one of the table's words twice.", {MESSAGE.key: "free lunch, free prize"}),
        ),
        step(
            "Word by word",
            partial(eight_messages.scene, "free"),
            naive_bayes,
            NAIVE_BAYES,
            guess=Guess(
                "The word “free” speaks for spam. Can a message with this word get the other class?",
                {"Yes": "", "No": "A list of forbidden words would work like that. Here the other words count too."},
                right="Yes",
            ),
            goal=Goal("Add words that only the wanted messages have, such as “lunch”.", {MESSAGE.key: FREE_LUNCH}),
        ),
        step(
            "A word never seen",
            partial(eight_messages.scene, "win a free home now"),
            smoothing,
            smoothed,
            guess=Guess(
                "If α is almost 0, does the prediction for this message change?",
                {"Yes": "", "No": "A p near 0 has a very large negative logarithm."},
                right="Yes",
            ),
            goal=Goal("Move α to the left, and watch the word with a count of 0.", {SMOOTHING.key: 0.01}),
        ),
        step(
            "The strongest words",
            partial(many_messages, "Your parcel is here"),
            strongest,
            LOGISTIC,
            goal=Goal("Use several words from the second list. They need not make sense.", {MESSAGE.key: STRONG}),
        ),
        step(
            "Fool the filter",
            partial(many_messages, SPAM),
            fooling,
            LOGISTIC,
            guess=Guess(
                "If you write the same words in another order, does the score change?",
                {"Yes": "The counts are all that the filter sees, and they stay the same.", "No": ""},
                right="No",
            ),
            goal=Goal("Add what a friend would write. Keep the words that get a − sign.", {MESSAGE.key: FOOLING}),
        ),
    ],
    takeaway="A spam filter adds up one weight for each word. It sees neither their order nor their meaning.",
    derivation=r"""
A message is a vector $x$ of counts, one for each of the $D$ words in the vocabulary. Naive Bayes draws each word on its
own, so $p(x \mid C_k) \propto \prod_d ‹θ›_{kd}^{x_d}$. With $n_{kd}$ for the count of word $d$ in class $k$, smoothing
gives $‹θ›_{kd} = (n_{kd} + \alpha) / (\sum_j n_{kj} + D \alpha)$.

The logarithm of the odds is then linear in the counts: $‹y› = ‹w_0› + \sum_d ‹w›_d x_d$, where
$‹w›_d = \ln (‹θ›_{2d} / ‹θ›_{1d})$ and $‹w_0› = \ln (p(C_2) / p(C_1))$. With $\alpha = 0$, a count of 0 makes a weight
infinite.

Logistic regression has the same score, but it fits all the weights together. So two words that usually come as a pair
share their weight, while naive Bayes counts their evidence twice.
""",
    act=change_message,
    looks=[weights.LONG_LIST],
    check=eight_messages.CHECK,
)

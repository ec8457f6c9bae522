"""Two kinds of naive Bayes for words: one counts them, and one only notes which are there."""

from dataclasses import replace

import numpy as np

from linclass_app.catalogue import method
from linclass_app.course.drawings import graphs
from linclass_app.course.kit import fit_two_classes, prepared, task
from linclass_app.course.lesson import Goal, Guess, Slide, Step, result
from linclass_app.fitting import NoFit
from linclass_app.methods import densities
from linclass_app.scene import edits
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import formula, table, text
from linclass_app.stage.markup import chip, percent, probability
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot

MULTINOMIAL = method("multinomial_nb")
MANY_REPEATS = 7


def messages() -> Scene:
    """How often two words occur in short messages. Each class leans towards one of them."""
    random = np.random.RandomState(4)
    classes = []
    for chance in (0.2, 0.8):
        lengths = random.randint(1, 10, 30)
        firsts = random.binomial(lengths, chance)
        classes.append(np.column_stack([firsts, lengths - firsts]))
    scene = prepared(classes, MULTINOMIAL, (-0.7, 9.5, -0.7, 9.5))
    return replace(scene, class_names=("mail", "spam"), column_names=("count of “free”", "count of “meeting”"))


def events(shot: Shot) -> Slide | NoFit:
    if isinstance(counted := fit_two_classes(shot, MULTINOMIAL), NoFit):
        return counted
    if isinstance(seen := shot.fit(method("bernoulli_nb", binarize=0.5)), NoFit):
        return seen
    chances = np.exp(np.hstack([counted.model.feature_log_prob_, seen.model.feature_log_prob_]))
    rows = [[chip(k), *map(probability, row)] for k, row in zip(counted.classes, chances, strict=True)]
    counts = board(shot, counted, title=f"Multinomial, on counts: {percent(counted.accuracy())} right", shaded=False)
    X, labels = counted.points.training
    return Slide(
        graphs.pair(counts, densities.corners(seen, f"Bernoulli, on bits: {percent(seen.accuracy())} right")),
        [
            text(
                "Is a message spam? **Multinomial** naive Bayes counts its words. "
                "**Bernoulli** keeps a [[?bit]] $‹b›$: is the word there?"
            ),
            task(f"**Drag a point** of {chip(counted.classes[0])} to the right, past {MANY_REPEATS}."),
            result(
                text(r"They learn each word's share of words, $‹θ›$, and of messages, $\mu$."),
                formula(
                    r"\text{counts: } p(x \mid C_k) \propto ‹θ›_1^{\,x_1}\, ‹θ›_2^{\,x_2}",
                    r"\text{bits: } p(‹b› \mid C_k) = \prod_d \mu_d^{\,‹b›_d} (1 - \mu_d)^{1 - ‹b›_d}",
                ),
                table(["class", r"$‹θ›_1$", r"$‹θ›_2$", r"$\mu_1$", r"$\mu_2$"], rows),
            ),
        ],
        is_met=bool(X[labels == counted.classes[0], 0].max() >= MANY_REPEATS),
    )


STEP = Step(
    "Counts and bits",
    messages,
    events,
    MULTINOMIAL,
    guess=Guess(
        "A message has the word “free”. If it repeats the word, which model sees a change?",
        {"Only multinomial": "", "Only Bernoulli": "Its bit is already 1.", "Both": "A bit stays at 1."},
        right="Only multinomial",
    ),
    goal=Goal(
        "Each point on the board is a message. Further right, it has “free” more often.",
        lambda scene: edits.move(scene, 0, 8.0, 5.0),
    ),
    tools=(),
)

"""Eight made-up messages, few enough to count by hand, and the question that ends the lesson on words."""

from functools import partial

from linclass_app.catalogue import method
from linclass_app.course.check import Check
from linclass_app.course.questions.hints import Topic
from linclass_app.data import messages
from linclass_app.data.sources import Dataset
from linclass_app.data.texts import Counting, text_column
from linclass_app.opening import new_scene
from linclass_app.panels.why.texts.message import with_message
from linclass_app.scene.model import Scene
from pages.steps.your_turn import choice

NAIVE_BAYES = method("multinomial_nb")
WANTED = ("see you at lunch", "are you free now", "did you win a prize", "lunch at home")
SPAM = ("win a free prize", "free prize now", "claim your prize now", "win free money now")


def scene(message: str) -> Scene:
    labels = [0] * len(WANTED) + [1] * len(SPAM)
    counting = Counting(repeats=True, min_count=1)
    data = Dataset(text_column([*WANTED, *SPAM]), labels, messages.CLASSES, ("message",), counting=counting)
    return with_message(new_scene(data, NAIVE_BAYES), message)


CHECK = Check(
    partial(scene, ""),
    choice(
        {
            "It rises": "The filter does not know what a word means. Has it a weight for this spelling?",
            "It falls": "",
            "It stays the same": "The word “free” added something to the score. Is that word still in the message?",
        }
    ),
    "For the filter of this lesson, the word “free” speaks for spam. Someone writes “fr33 prize” in place of "
    "“free prize”. No training message has “fr33”. What happens to the score for spam?",
    "An unknown word adds nothing, so the message loses the weight of “free”.",
    topic=Topic("unknown words", "words", 2),
)

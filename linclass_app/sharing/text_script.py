"""The part of a script that holds texts, and turns them into counts."""

from linclass_app.methods.scikit_learn.calls import INDENT, source
from linclass_app.scene.model import Points
from linclass_app.sharing.models import in_core
from linclass_core import BagOfWords

DATA = """\
# Each text, its class, and 1 if it is in the test set.
TEXTS = [
{rows}
]

texts, y, held_out = zip(*TEXTS)
y, held_out = np.array(y), np.array(held_out) == 1
X = bag_of_words([text for text, is_test in zip(texts, held_out) if not is_test]).transform(texts)
"""

IN_CORE = '''
def bag_of_words(training_texts):
    """The vocabulary is learned from the training texts alone."""
    return {bag}.fit(training_texts)

'''

# It must split a text as linclass_core/tokens.py does.
IN_SCIKIT_LEARN = r'''
def words(text):
    """Letters and digits of any script, with their accents, in one case."""
    marks = "".join(sorted({{each for each in text if unicodedata.category(each).startswith("M")}}))
    found = re.findall(rf"[^\W_]+(?:[\0{{marks}}]|['’\u200c\u200d]?[^\W_]+)*", text)
    folded = (unicodedata.normalize("NFD", word).casefold() for word in found)
    return [unicodedata.normalize("NFC", word).replace("’", "'") for word in folded]

{groups}
def bag_of_words(training_texts):
    """The vocabulary is learned from the training texts alone: at most {max_words:,} features, the commonest."""
    texts_with = Counter(each for text in training_texts for each in set({analyzer}(text)))
    common = sorted(each for each, count in texts_with.items() if count >= {min_count})
    vocabulary = sorted(sorted(common, key=lambda each: -texts_with[each])[:{max_words}])
    return CountVectorizer(analyzer={analyzer}, vocabulary=vocabulary, binary={binary}, dtype=float)

'''

GROUPS = '''
def character_groups(text):
    """Each word gets a space at both ends."""
    padded = [f" {{word}} " for word in words(text)]
    groups = (word[i : i + n] for word in padded for n in range({0}, {1} + 1) for i in range(len(word) - n + 1))
    return [group for group in groups if group != " "]

'''

STANDARD_IMPORTS = ("import re", "import unicodedata", "from collections import Counter")
VECTORIZER = "sklearn.feature_extraction.text", "CountVectorizer"
BAG = "linclass_core", "BagOfWords"


def counting_functions(bag: BagOfWords, in_scikit_learn: bool) -> str:
    if not in_scikit_learn:
        return IN_CORE.format(bag=source(in_core(bag), INDENT, len("return ")))
    if bag.char_ngrams is None:
        return IN_SCIKIT_LEARN.format(groups="", analyzer="words", **bag.get_params())
    return IN_SCIKIT_LEARN.format(
        groups=GROUPS.format(*bag.char_ngrams), analyzer="character_groups", **bag.get_params()
    )


def data(points: Points) -> str:
    rows = zip(points.values[:, 0], points.labels.tolist(), points.held_out.astype(int).tolist(), strict=True)
    return DATA.format(rows="\n".join(f"{INDENT}{row!r}," for row in rows))

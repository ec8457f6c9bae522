"""A text with each word tinted by its contribution to a score."""

from bisect import bisect_right
from dataclasses import dataclass

from linclass_app.fitting import Fit
from linclass_app.panels.why.scores import Score
from linclass_app.scene.model import Scene
from linclass_app.stage.block_types import TINTED_TEXT
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.markup import fixed
from linclass_core.tokens import locate

UNKNOWN, REPEATED = "?", "again"


@dataclass
class Word:
    """One place in a text. With character groups, it stands for all the groups in the word."""

    start: int
    end: int
    contribution: float = 0.0
    is_known: bool = False
    is_counted: bool = False


def words_in(fit: Fit, score: Score, text: str) -> list[Word]:
    """Their contributions and the bias add up to the score."""
    bag = fit.points.counted.bag
    assert bag is not None
    words = [Word(token.start, token.end) for token in locate(text)]
    starts, seen = [word.start for word in words], set()
    for token in bag.tokens(text):
        if token.text not in bag.vocabulary_:
            continue
        word = words[bisect_right(starts, token.start) - 1]
        word.is_known = True
        if not (bag.binary and token.text in seen):
            word.is_counted = True
            word.contribution += float(score.weights[1 + bag.vocabulary_[token.text]])
        seen.add(token.text)
    return words


def signed(value: float, decimals: int) -> str:
    return f"{'+' if round(value, decimals) > 0 else ''}{fixed(value, decimals)}"


def tinted(scene: Scene, score: Score, text: str, words: list[Word], decimals: int) -> Block:
    """Each word has its number beneath it, so that nothing is said by colour alone."""
    largest = max((abs(word.contribution) for word in words), default=0.0) or 1.0
    pieces: list[Spec] = []
    done = 0
    for word in words:
        pieces.append({"text": text[done : word.start]})
        piece: Spec = {"text": text[word.start : word.end]}
        if word.is_counted:
            label = score.high if word.contribution > 0 else score.low
            colour = "muted" if label is None else scene.colours[label]
            strength = round(abs(word.contribution) / largest, 2)
            piece |= {"note": signed(word.contribution, decimals), "tint": (colour, strength)}
        elif word.is_known:
            piece |= {"note": REPEATED}
        else:
            piece |= {"note": UNKNOWN, "isUnknown": True}
        pieces.append(piece)
        done = word.end
    return TINTED_TEXT.make({"pieces": [*pieces, {"text": text[done:]}]})

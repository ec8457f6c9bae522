"""Choosing how texts become features. These take the place of the ticks under Features."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from linclass_app.data import texts
from linclass_app.data.sources import Recipe
from linclass_app.limits import MAX_WORDS
from linclass_app.scene.layout import check_texts
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, column, fold, settings_controls, text
from linclass_app.stage.markup import count

PREFIX = "data.counting"
NO_SPACES = "These texts have few spaces. **Character groups**, under Features, may work better than words."


@dataclass(frozen=True)
class TextFacts:
    """All of a scene of texts that the controls depend on, so that a key need not build them again."""

    counting: texts.Counting
    size: int  # of the vocabulary
    left_out: int
    lacks_words: bool

    @staticmethod
    def of(scene: Scene) -> "TextFacts | None":
        if not scene.points.has_texts:
            return None
        counted = scene.points.counted
        left_out = counted.bag.n_left_out_ if counted.bag else 0
        return TextFacts(scene.counting, len(counted.words), left_out, texts.lacks_words(scene.points.values))


def text_controls(facts: TextFacts, recipe: Recipe | None) -> Block:
    counting, credit = facts.counting, recipe.source.credit if recipe else ""
    words = f"The features are {count(facts.size, counting.noun)} from the training texts."
    if facts.left_out:
        words += f" They are the commonest of {facts.size + facts.left_out:,}, because the limit is {MAX_WORDS:,}."
    return column(
        text(f"{credit} {words}".strip(), "hint"),
        text(NO_SPACES, "hint") if facts.lacks_words and counting.unit == texts.WORDS else None,
        fold("Features", settings_controls(texts.SETTINGS, asdict(counting), PREFIX), plot="board"),
        style="features",
    )


def change_counting(scene: Scene, name: str, value: Any) -> Scene | None:
    for setting in texts.SETTINGS:
        if name != f"{PREFIX}.{setting.key}":
            continue
        if not scene.points.has_texts:
            return scene  # from a control of the data set before this one
        changed: dict[str, Any] = {setting.key: setting.check(value)}
        counting = replace(scene.counting, **changed)
        check_texts(scene.points.size, counting)
        return replace(scene, counting=counting)
    return None

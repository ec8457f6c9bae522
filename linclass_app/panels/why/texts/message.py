"""Type a message: it is classified while one types, and can join the training set. The scene keeps it as its query."""

from dataclasses import replace
from typing import Any

from linclass_app import checks
from linclass_app.fitting import Fit
from linclass_app.limits import MAX_TEXT_LENGTH
from linclass_app.panels.why.adding import adding
from linclass_app.panels.why.displays import Blocks
from linclass_app.panels.why.texts.working import working
from linclass_app.scene import edits
from linclass_app.scene.model import Scene
from linclass_app.settings import Prose
from linclass_app.stage.blocks import Block, column, control, text
from linclass_app.stage.markup import chip, probability
from linclass_app.stage.shot import Shot

MESSAGE = Prose("message", "Type a message", "The prediction follows each key.", "", MAX_TEXT_LENGTH)
ADD = "message.add"


def typed(scene: Scene) -> str:
    return scene.queries[0][0] if scene.points.has_texts and scene.queries else ""


def with_message(scene: Scene, message: str) -> Scene:
    return replace(scene, queries=((message,),) if message else ())


def message_box(scene: Scene) -> Block:
    return control(MESSAGE, typed(scene))


def prediction(fit: Fit, message: str) -> Block:
    X = fit.points.counted.counts_of([message])
    predicted = int(fit.predict(X)[0])
    words = f"Prediction: {chip(predicted)}"
    if fit.has_probabilities:
        words += f", with probability {probability(fit.probabilities(X)[0, fit.classes.index(predicted)])}"
    return text(f"{words}.")


def add_buttons(scene: Scene) -> Block:
    message = typed(scene)
    return adding(scene, ADD, "message", [message] if message.strip() else None)


def own_message(shot: Shot, fit: Fit) -> Blocks:
    scene, message = shot.scene, typed(shot.scene)
    explained = column(prediction(fit, message), *working(shot, fit, message)) if message else None
    return [message_box(scene), explained, add_buttons(scene)]


def change_message(scene: Scene, name: str, value: Any) -> Scene | None:
    if name not in (MESSAGE.key, ADD):
        return None
    if not scene.points.has_texts:
        return scene  # from a control of the data set before this one
    if name == MESSAGE.key:
        return with_message(scene, MESSAGE.check(value))
    if not typed(scene).strip():
        raise checks.Refused("Type a message first.")
    return edits.add(scene, [typed(scene)], checks.whole(value, "The class", 0, len(scene.class_names) - 1))

"""Small scenes of texts, and a stage that shows one."""

import numpy as np

from linclass_app.catalogue import method
from linclass_app.data.sources import Dataset, recipe
from linclass_app.data.texts import Counting, text_column
from linclass_app.engine.workspace import Workspace
from linclass_app.opening import new_scene
from pages import compare, experiments, playground, training
from tests.support.stage_client import DirectClient

SPAM = ["win a free prize", "free prize now", "claim your prize now", "win free money now"]
WANTED = ["see you at lunch", "are you free now", "did you win a prize", "lunch at home"]
AWKWARD = ["**bold** $x$ [[0]] ‹w›", "<script>alert(1)</script>", '=SUM(A1) "quoted", \\ """', "Größe नमस्ते l’été 😀"]


def of_texts(*classes, classifier="logistic", share=0.0, **counting):
    labels = np.repeat(range(len(classes)), list(map(len, classes)))
    column = text_column([text for texts in classes for text in texts])
    data = Dataset(column, labels, (), ("text",), counting=Counting(**{"min_count": 1, **counting}))
    return new_scene(data, method(classifier), share)


def few(**options):
    return of_texts(WANTED, SPAM, **options)


def messages(classifier="logistic", **settings):
    return new_scene(recipe("messages"), method(classifier, **settings))


def stage(scene, page=""):
    workspace = Workspace([each.PAGE for each in (playground, training, compare, experiments)])
    workspace.history("main").record(scene)
    client = DirectClient(workspace, page=page)
    client.history = workspace.history("main")
    assert client.ask().get("notice") is None
    return client

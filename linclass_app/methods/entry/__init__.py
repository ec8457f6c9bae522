"""What the app asks of a classifier. Each part has answers that are true of any, and a method overrides some."""

from linclass_app.methods.entry.controls import Controls
from linclass_app.methods.entry.equivalents import Equivalents
from linclass_app.methods.entry.replay import Replay
from linclass_app.methods.entry.structure import Structure
from linclass_app.methods.entry.wording import Wording
from linclass_app.stage.method_drawing import Drawing


class Entry(Controls, Wording, Drawing, Structure, Replay, Equivalents):
    """A classifier in the catalogue. Only `name` and `estimator` must be given.

    Those two are in `Definition` (scene/definition.py), from which every part inherits. A scene knows only that
    class, so `method.entry` is a `Definition`, and `Entry.of(method)` is the same object with all its parts.

    The methods that take a `fit` are asked about one model, never about a multiclass scheme of two-class models.
    """

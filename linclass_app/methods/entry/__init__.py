"""What the app asks of a classifier. Each part has answers that are true of any, and a method overrides some."""

from linclass_app.methods.entry.controls import Controls
from linclass_app.methods.entry.equivalents import Equivalents
from linclass_app.methods.entry.replay import Replay
from linclass_app.methods.entry.structure import Structure
from linclass_app.methods.entry.wording import Wording
from linclass_app.settings import Values
from linclass_app.stage.method_drawing import Drawing


class Entry(Controls, Wording, Drawing, Structure, Replay, Equivalents):
    """A classifier in the catalogue. Only `name` and `estimator` must be given.

    Those two are in `Definition` (scene/definition.py), from which every part inherits.

    The methods that take a `fit` are asked about one model, never about a committee of two-class models.
    """

    def variant(self, values: Values) -> "Entry":
        """The entry to ask, for a method with a setting that changes what kind of model it is."""
        return self

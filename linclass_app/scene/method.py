"""A classifier with its settings, as a scene holds it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from linclass_app import checks
from linclass_app.scene.definition import Definition
from linclass_app.settings import Values, complete

if TYPE_CHECKING:
    from linclass_app.scene.model import Points

# What Training replays when the chosen method has no steps.
STAND_IN = "perceptron"
# A setting of every method: whether it, and any that it is switched to, starts from a textbook's settings.
TEXTBOOK = "textbook"
FOR_TEXTS = "logistic"
# The shared settings that have only one value on texts.
ON_TEXTS = {"basis": "identity", "standardize": False, "multiclass": "native"}


@dataclass(frozen=True)
class Method:
    """An entry of a catalogue, and the values of all its settings. Make one with `catalogue.method`."""

    key: str
    values: Values
    entry: Definition = field(repr=False)
    # The classifiers that it can be switched to.
    catalogue: Mapping[str, Definition] = field(repr=False, compare=False)
    # By key, the settings of those that it was switched from. Links and files leave them out.
    earlier: Mapping[str, Values] = field(default_factory=dict, repr=False, compare=False)

    @staticmethod
    def of(catalogue: Mapping[str, Definition], key: str, given: Values) -> "Method":
        if key not in catalogue:
            raise checks.Refused(f"There is no classifier called {checks.quoted(key)}.")
        entry = catalogue[key].variant(given)
        return Method(key, complete(entry.settings, given, entry.name), entry, catalogue)

    @property
    def name(self) -> str:
        return self.entry.name

    def changed(self, /, **values: Any) -> "Method":
        merged = {**self.values, **values}
        entry = self.catalogue[self.key].variant(merged)
        if entry.threshold is not self.entry.threshold:
            merged["threshold"] = values.get("threshold", entry.threshold.default)
        return replace(self, entry=entry, values=complete(entry.settings, merged, self.name))

    def as_textbook(self, wanted: bool = True) -> "Method":
        """Go over to a textbook's settings, or back to the usual ones. Any that the visitor has set stays."""
        if wanted == self.values[TEXTBOOK]:
            return self
        book, defaults = self.entry.textbook, {setting.key: setting.default for setting in self.entry.settings}
        old, new = (defaults, book) if wanted else (book, defaults)
        untouched = {key: new[key] for key in book if self.values[key] == old[key]}
        kept = self._with_each_earlier(lambda earlier: earlier.as_textbook(wanted))
        return kept.changed(**untouched, **{TEXTBOOK: wanted})

    def for_classes(self, order: Sequence[int], points: "Points") -> "Method":
        """Follow the classes of these points into another order."""
        kept = self._with_each_earlier(lambda earlier: earlier.for_classes(order, points))
        return self.entry.rearranged(kept, order, points)

    def for_features(self, before: "Points", after: "Points", origins: Sequence[int | None]) -> "Method":
        """Follow the features to other positions."""
        kept = self._with_each_earlier(lambda earlier: earlier.for_features(before, after, origins))
        return self.entry.with_features_moved(kept, before, after, origins)

    def _with_each_earlier(self, change: Callable[["Method"], "Method"]) -> "Method":
        earlier = {key: change(Method.of(self.catalogue, key, values)).values for key, values in self.earlier.items()}
        return replace(self, earlier=earlier)

    def switched(self, key: str) -> "Method":
        """Return another classifier on the same features, with its own settings as they were last left."""
        earlier = {**self.earlier, self.key: self.values}
        fresh = Method.of(self.catalogue, key, {}).as_textbook(self.values[TEXTBOOK])
        carried = {each.key: self.values[each.key] for each in self.entry.carried if each in fresh.entry.carried}
        return replace(fresh, earlier=earlier).changed(**{**earlier.pop(key, {}), **carried})

    def for_texts(self) -> "Method":
        """Return itself without what sparse counts cannot take, or another classifier if it cannot take them at all."""
        method = self if self.entry.takes_texts else self.switched(FOR_TEXTS)
        return method.changed(**ON_TEXTS)

    def stand_in(self) -> "Method":
        """Return what Training replays in this method's place, on the same features."""
        # Not with its own earlier settings, which a link would not bring back.
        others = {key: values for key, values in self.earlier.items() if key != STAND_IN}
        return replace(self, earlier=others).switched(STAND_IN)

    def replayable(self) -> "Method":
        return self if self.entry.iterative else self.stand_in()

    def __hash__(self) -> int:
        return hash((self.key, *self.values.values()))

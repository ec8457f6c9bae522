"""Descriptions of adjustable values. Controls, validation and saved scenes all derive from them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

from linclass_app import checks
from linclass_app.limits import MAX_CLASSES, MAX_COLUMNS
from linclass_app.notation import BISHOP

Values = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Setting:
    key: str
    label: str
    help: str
    default: Any
    # Whether the setting has any effect, given the values of its siblings.
    applies: Callable[[Values], bool] = field(default=lambda _: True, kw_only=True)
    # A setting that is added after a release is saved only when it is set, so that older scenes keep their text.
    is_saved_at_default: bool = field(default=True, kw_only=True)

    def check(self, value: Any) -> Any:
        raise NotImplementedError

    def read(self, values: Values) -> Any:
        """Return this setting's value among `values`, or its default if that is missing or unusable."""
        try:
            return self.check(values.get(self.key, self.default))
        except checks.Refused:
            return self.default


@dataclass(frozen=True, eq=False)
class Flag(Setting):
    def check(self, value: Any) -> bool:
        return checks.flag(value, BISHOP.write(self.label))


@dataclass(frozen=True, eq=False)
class Choice(Setting):
    options: Mapping[Any, str]

    def check(self, value: Any) -> Any:
        for option in self.options:
            if type(option) is type(value) and option == value:
                return option
        allowed = ", ".join(map(str, self.options))
        raise checks.Refused(f"{self.label} must be one of {allowed}, not {checks.quoted(value)}.")


@dataclass(frozen=True, eq=False)
class Ticks(Setting):
    """One or more of the options, always in their order."""

    options: Mapping[str, str]

    def check(self, value: Any) -> tuple[str, ...]:
        ticked = checks.sequence(value, self.label, 0, len(self.options))
        if not ticked:
            raise checks.Refused("At least one must stay ticked.")
        for each in ticked:
            Choice(self.key, self.label, self.help, None, self.options).check(each)
        return tuple(option for option in self.options if option in ticked)

    def read(self, values: Values) -> tuple[str, ...]:
        """Those on offer, which may be fewer than when they were ticked."""
        return tuple(option for option in self.options if option in values[self.key]) or tuple(self.options)[:1]


@dataclass(frozen=True, eq=False)
class Name(Setting):
    def check(self, value: Any) -> str:
        return checks.name(value.strip() if isinstance(value, str) else value, self.label)


@dataclass(frozen=True, eq=False)
class Prose(Setting):
    """Words that may be empty, and that run over several lines if their box has several."""

    longest: int = 100
    lines: int = 1

    def check(self, value: Any) -> str:
        return checks.words(value, self.label, self.longest, self.lines > 1)


@dataclass(frozen=True, eq=False)
class Quantity(Setting):
    """A number on a slider."""

    # The range in which it may be typed, where that reaches beyond the slider's ends.
    valid: tuple[float, float] | None = field(default=None, kw_only=True)

    @property
    def notches(self) -> tuple[float, ...]:
        raise NotImplementedError

    @property
    def is_whole(self) -> bool:
        raise NotImplementedError

    @property
    def limits(self) -> tuple[float, float]:
        return self.valid or (self.notches[0], self.notches[-1])

    def check(self, value: Any) -> Any:
        return (checks.whole if self.is_whole else checks.number)(value, self.label, *self.limits)


@dataclass(frozen=True, eq=False)
class Number(Quantity):
    """A number on an even scale. A whole `step` makes it a whole number."""

    low: float
    high: float
    step: float

    @property
    def notches(self) -> tuple[float, ...]:
        return tuple(round(self.low + i * self.step, 10) for i in range(round((self.high - self.low) / self.step) + 1))

    @property
    def is_whole(self) -> bool:
        return isinstance(self.step, int)

    @property
    def limits(self) -> tuple[float, float]:
        return self.valid or (self.low, self.high)


@dataclass(frozen=True, eq=False)
class Ladder(Quantity):
    """A number offered at uneven stops, or one of a few `named` values such as None for "automatic"."""

    stops: tuple[float, ...]
    named: Mapping[Any, str] = field(default_factory=dict)
    named_last: bool = False  # whether the named values lie beyond the highest stop, not before the lowest

    @property
    def notches(self) -> tuple[float, ...]:
        return self.stops

    @property
    def is_whole(self) -> bool:
        return isinstance(self.stops[-1], int)

    def check(self, value: Any) -> Any:
        return value if isinstance(value, str | None) and value in self.named else super().check(value)


@dataclass(frozen=True, eq=False)
class Vector(Setting):
    """A fixed number of coordinates, such as the place of a draggable handle."""

    def check(self, value: Any) -> tuple[float, ...]:
        size = len(self.default)
        return tuple(checks.number(part, self.label) for part in checks.sequence(value, self.label, size, size))


@dataclass(frozen=True, eq=False)
class Matrix(Setting):
    """Typed numbers. Its shape follows the scene, so any is stored, and `read` cuts or pads it to the headings."""

    rows: tuple[str, ...] = ("",)
    columns: tuple[str, ...] = ()
    blank: tuple[float, ...] = ()  # what pads the first columns. The rest are padded with 0
    classes: tuple[int, ...] = ()  # the class of each row, which it follows when classes are moved or removed

    def check(self, value: Any) -> tuple[tuple[float, ...], ...]:
        rows = checks.sequence(value, self.label, 0, MAX_CLASSES)
        parts = (checks.sequence(row, f"A row of “{self.label}”", 0, MAX_COLUMNS + 1) for row in rows)
        return tuple(tuple(checks.number(part, f"A value in “{self.label}”") for part in row) for row in parts)

    def read(self, values: Values) -> tuple[tuple[float, ...], ...]:
        width, stored = len(self.columns), super().read(values)
        blank = (*self.blank, *[0.0] * width)
        return tuple((*row, *blank[len(row) :])[:width] for row in (*stored, *[()] * len(self.rows))[: len(self.rows)])

    def in_order(self, values: Values, order: Sequence[int]) -> list[tuple[float, ...]]:
        """The rows as they are stored, of those of these classes that have one."""
        stored = dict(zip(self.classes, values[self.key], strict=False))
        return [stored.get(label, ()) for label in order if label in self.classes]


@dataclass(frozen=True, eq=False)
class Fixed(Setting):
    """One that means nothing to its owner, and stays at its default."""

    def check(self, value: Any) -> Any:
        return self.default


def to_save(settings: Iterable[Setting], values: Values) -> dict[str, Any]:
    """Return the values that a saved scene spells out."""
    unsaid = {each.key for each in settings if not each.is_saved_at_default and values[each.key] == each.default}
    return {key: value for key, value in values.items() if key not in unsaid}


def complete(settings: Iterable[Setting], given: Values, owner: str) -> Values:
    """Check the `given` values and fill in the defaults of the rest."""
    values = {setting.key: setting.check(given.get(setting.key, setting.default)) for setting in settings}
    for key in given:
        if key not in values:
            raise checks.Refused(f"{owner} has no setting called {checks.quoted(key)}.")
    return MappingProxyType(values)

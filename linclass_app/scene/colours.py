"""Which colour each class has. No two have the same, and a class that is named for a colour gets it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from linclass_app.scene.model import Scene

# In the order of stage/palette.py. Saved scenes hold places in this list, so it may only grow at the end.
NAMES = (
    *("blue", "orange", "green", "pink", "gold", "light blue", "indigo", "grey", "maroon", "olive"),
    *("red", "yellow", "purple", "brown", "black", "white"),
)
# These count only as a whole name, since some are also ordinary English words.
_OTHER_NAMES = {
    "blue": "blues blau bleu azul blu blauw",
    "orange": "naranja laranja arancione oranje",
    "green": "greens grün vert verde groen",
    "pink": "rosa roze",
    "gold": "amber",
    "light blue": "cyan lightblue",
    "grey": "grau gris grigio cinza grijs",
    "red": "reds rot rouge rojo rosso vermelho rood",
    "yellow": "gelb jaune amarillo giallo amarelo geel",
    "purple": "violet magenta lila morado viola roxo paars",
    "brown": "braun brun marron marrón marrone marrom bruin",
    "black": "schwarz noir negro nero preto zwart",
    "white": "weiss blanc blanco bianco branco wit",
}
_ENGLISH = {name: colour for colour, name in enumerate(NAMES)} | {"gray": NAMES.index("grey")}
_WHOLE_NAMES = _ENGLISH | {other: _ENGLISH[name] for name, others in _OTHER_NAMES.items() for other in others.split()}
# Pairs that are hard to tell apart, which only the user's own choice or names put on one board.
_ALIKE = {
    frozenset(map(NAMES.index, pair.split()))
    for pair in (
        *("red orange", "red maroon", "yellow gold", "purple indigo", "brown orange", "brown maroon"),
        *("black indigo", "black grey", "white grey"),
    )
}


def named_in(name: str) -> int | None:
    """The colour that a name such as "Red", "rot" or "red wine" asks for."""
    words = _words(name)
    if (whole := " ".join(words)) in _WHOLE_NAMES:
        return _WHOLE_NAMES[whole]
    found = {_ENGLISH[word] for word in words if word in _ENGLISH}
    if len(found) != 1 or {"not", "non", "no"} & set(words):
        return None
    return found.pop()


def with_colours(scene: Scene, colours: Sequence[int]) -> Scene:
    return replace(scene, class_colours=() if tuple(colours) == scene.markers else tuple(colours))


def with_colour(scene: Scene, label: int, colour: int) -> Scene:
    """A class that had this colour takes the other's in exchange."""
    exchange = {colour: scene.colours[label], scene.colours[label]: colour}
    return with_colours(scene, [exchange.get(old, old) for old in scene.colours])


def with_colours_of(scene: Scene, earlier: Scene) -> Scene:
    """Give each class the colour that the class of its name had."""
    for name, colour in zip(earlier.class_names, earlier.colours, strict=True):
        if name in scene.class_names:
            scene = with_colour(scene, scene.class_names.index(name), colour)
    return scene


def as_named(scene: Scene) -> Scene:
    """Colour new classes by their names. "Red" has a better claim than "dark red"."""
    is_only_a_colour = [" ".join(_words(name)) in _WHOLE_NAMES for name in scene.class_names]
    claims: dict[int, int] = {}
    for label in sorted(range(len(scene.class_names)), key=lambda label: not is_only_a_colour[label]):
        if (colour := named_in(scene.class_names[label])) is not None:
            claims.setdefault(colour, label)
    for colour, label in claims.items():
        scene = _taking(scene, label, colour)
    return scene


def after_renaming(scene: Scene, label: int, old_name: str) -> Scene:
    """A colour comes with its name and goes with it. Any other stays."""
    wanted, before = named_in(scene.class_names[label]), named_in(old_name)
    if wanted == before:
        return scene
    owned = {colour for k, colour in enumerate(scene.colours) if k != label and _is_named_for_its_colour(scene, k)}
    if wanted is not None and wanted not in owned:
        return _taking(scene, label, wanted)
    colours = list(scene.colours)
    if colours[label] == before:
        colours[label] = free_colour(colours[:label] + colours[label + 1 :], scene.markers[label])
    return with_colours(scene, colours)


def free_colour(taken: Sequence[int], preferred: int) -> int:
    """A colour that is not taken and, while any such is left, not like one that is."""
    free = [colour for colour in (preferred, *range(len(NAMES))) if colour not in taken]
    return min(free, key=lambda colour: any({colour, other} in _ALIKE for other in taken))


def _taking(scene: Scene, label: int, colour: int) -> Scene:
    """Give a class this colour. Its holder gets another, and so does a class whose default colour is like it."""
    colours = list(scene.colours)
    colours[label] = colour
    for k, old in enumerate(scene.colours):
        is_default = old == scene.markers[k] and not _is_named_for_its_colour(scene, k)
        if k != label and (old == colour or (is_default and {old, colour} in _ALIKE)):
            colours[k] = free_colour(colours[:k] + colours[k + 1 :], scene.markers[k])
    return with_colours(scene, colours)


def _is_named_for_its_colour(scene: Scene, label: int) -> bool:
    return named_in(scene.class_names[label]) == scene.colours[label]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name.casefold())

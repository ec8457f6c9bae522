"""Which view is wanted. The visitor's choice is kept in knobs, and a lesson may make its own."""

from dataclasses import dataclass

from linclass_app.limits import MAX_COLUMNS
from linclass_app.scene.example import EXAMPLE
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Number, Vector

OWN, FEATURES, COMPONENTS, FISHER, SOLID = "own", "features", "components", "fisher", "3d"
OF_TEXTS = (OWN, COMPONENTS)
NO_CLASS = -1

KIND = Choice(
    "view_kind",
    "View",
    "The board is a flat cut through the space of all the features. Choose which.",
    OWN,
    {
        OWN: "The classifier's own",
        FEATURES: "Two features",
        COMPONENTS: "Principal components",
        FISHER: "Fisher's directions",
        SOLID: "3-D",
    },
)
# Each holds a column of the table.
ACROSS = Number("view_across", "Across", "The feature on the horizontal axis.", 0, 0, MAX_COLUMNS, 1)
UP = Number("view_up", "Up", "The feature on the vertical axis.", 1, 0, MAX_COLUMNS, 1)
CLASSES = Vector("view_classes", "Classes", "The two or three classes to tell apart.", (0, 1, 2))
ANGLES = Vector("view_angles", "Angles", "How far the 3-D view is turned and tilted, in degrees.", (-30.0, 20.0))
# They change only what is looked at, on every page.
KNOBS = (KIND, ACROSS, UP, CLASSES, ANGLES, EXAMPLE)


@dataclass(frozen=True)
class ViewChoice:
    """For instance `ViewChoice(COMPONENTS)`, or `ViewChoice(FEATURES, features=(0, 12))`."""

    kind: str = OWN
    features: tuple[int, int] = (0, 1)  # for FEATURES: columns of `points.X`
    classes: tuple[int, ...] = (0, 1, 2)  # for OWN, with more than three classes: the two or three to show
    angles: tuple[float, ...] = ANGLES.default  # for SOLID


def chosen_view(scene: Scene) -> ViewChoice:
    """What the knobs ask for, as far as this scene has it."""
    kind = KIND.read(scene.knobs)
    if kind == SOLID and scene.points.width != 3:
        kind = OWN
    if scene.points.has_texts and kind not in OF_TEXTS:
        kind = OWN
    if kind == FEATURES:
        return ViewChoice(kind, features=_chosen_features(scene))
    if kind == OWN:
        return ViewChoice(kind, classes=tuple(int(label) for label in CLASSES.read(scene.knobs)))
    if kind == SOLID:
        return ViewChoice(kind, angles=ANGLES.read(scene.knobs))
    return ViewChoice(kind)


def _chosen_features(scene: Scene) -> tuple[int, int]:
    across, up = 0, 1
    if ACROSS.read(scene.knobs) in scene.features:
        across = scene.features.index(ACROSS.read(scene.knobs))
    if UP.read(scene.knobs) in scene.features:
        up = scene.features.index(UP.read(scene.knobs))
    if up == across:
        up = int(across == 0)
    return across, up


def in_place_of_own(scene: Scene) -> str:
    """The kind of view while there is no fit. As the first class is drawn, the board must not turn at each click."""
    if scene.points.has_texts:
        return COMPONENTS
    return FISHER if len(scene.points.training_classes) > 1 else FEATURES


def shown_classes(choice: ViewChoice, classes: tuple[int, ...]) -> tuple[int, ...]:
    """Those of a classifier's `classes` that its own view tells apart. A plane has room for three."""
    if len(classes) <= 3:
        return classes
    wanted = [label for label in choice.classes if label != NO_CLASS]
    known = dict.fromkeys(label for label in (*wanted, *classes) if label in classes)
    return tuple(known)[: min(3, max(2, len(wanted)))]

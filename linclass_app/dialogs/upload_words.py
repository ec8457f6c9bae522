"""The words of the dialog that opens a table or a scene file."""

from linclass_app.data.texts import fitting_counting
from linclass_app.dialogs.reading import ENCODINGS, Reading
from linclass_app.files.grid import ColumnsLeftOut, Sampled
from linclass_app.files.limits import MAX_FILE_BYTES
from linclass_app.scene.model import Scene
from linclass_app.stage.markup import count

FILE_LABEL = (
    "A table (CSV, text, .xlsx, .xls or .ods) with columns of features or of texts, and one of classes, or a scene file"
)
TOO_LARGE = f"The file is larger than {MAX_FILE_BYTES >> 20} MB. Keep fewer rows or columns."
FILE_HELP = f"Or drop one here. Up to {MAX_FILE_BYTES >> 20} MB."
EXAMPLE = "height\tweight\tanimal\n24\t4.1\tcat\n58\t27.5\tdog"
LABEL_HINT = "The column that names each point's class."
FEATURES_HINT = "The columns that the classifier learns from. A row is skipped if it has no value in one of them."
TEXTS_HINT = "The words of this column become the features, in place of all other columns."
ENCODING_HINT = "Try another if accents or names look wrong."
DECIMAL_MARKS = {None: "As the table suggests", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
DECIMAL_HINT = "It decides whether a number such as 45.000 is 45 or 45000."
KEEP_LABEL = "Keep only these classes; with none ticked, all"
KEEP_HINT = "The other classes' rows are left out."
AGAINST_REST_HINT = "This class becomes the positive one, and the other kept classes become one."
TEST_HINT = "A second table with the same columns. It becomes the test set, and the first table the training set."
TEXTBOOK_HINT = (
    "Training uses the points in the table's order, unscaled and with no penalty. "
    "There is no test set, unless your tables give one."
)
POINTS_HINT = "They replace the points on the board. Undo brings those back."
SCENE_HINT = "It replaces points and settings. Undo brings yours back."


def encoding_titles(current: str | None) -> dict[str, str]:
    known = {encoding: f"{script} ({encoding})" for encoding, script in ENCODINGS.items()}
    return known if current is None or current in known else known | {current: current}


def scene_found(scene: Scene) -> str:
    classes = count(len(scene.class_names), "class", "classes")
    return f"A scene with {count(len(scene.points), 'point')} and {classes}. Classifier: {scene.method.name}."


def points_found(reading: Reading) -> tuple[str, list[str]]:
    """A summary, and notes on it, of a reading that has points."""
    points = reading.points
    assert not isinstance(points, str)
    sizes = ", ".join(f"{name} ({(points.labels == name).sum():,})" for name in points.class_names)
    held = 0 if points.held_out is None else int(points.held_out.sum())
    total = len(points.labels)
    split = f" {total - held:,} for training, and {held:,} from the test set." if reading.request.test else ""
    summary = f"{count(total, 'point')}: {sizes}.{split} {count(len(points.features), 'feature')}"
    if points.has_texts:
        noun = fitting_counting(points.values).noun if len(points.values) else "word"
        summary = f"{count(total, 'text')}: {sizes}.{split} Their {noun}s become the features"
    if len(points.features) > len(reading.ticked):
        summary += ", since each category becomes a feature of 0 and 1"
    if points.image:
        summary += f". Each row is a picture of {points.image.height} × {points.image.width} pixels"
    if points.image and len(points.features) < len(points.column_names):
        summary += ", and the other columns are left out"
    # What a limit costs is said beside the summary, where it cannot be overlooked.
    limits = [note for note in points.notes if isinstance(note, Sampled | ColumnsLeftOut)]
    notes = [note for note in (*reading.doubts, *points.notes) if note not in limits]
    return " ".join([f"{summary}.", *limits]), notes

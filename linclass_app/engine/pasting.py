"""Rows that are pasted into the table of points. A paste has no dialog to show guesses in, so it leaves nothing out."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from linclass_app.checks import Refused
from linclass_app.engine.rows import append
from linclass_app.files import points as files
from linclass_app.files.classes import ALL_CLASSES
from linclass_app.files.exercises import as_plain_rows
from linclass_app.files.features import read_columns
from linclass_app.files.grid import Doubt, RowsLeftOut
from linclass_app.files.guessing import could_be_classes, possible_features, why_an_id
from linclass_app.files.names import quoted
from linclass_app.files.numerals import is_number
from linclass_app.files.table import Table, read_table
from linclass_app.limits import MAX_PASTED_CHARACTERS
from linclass_app.scene import textbook
from linclass_app.scene.columns import emptied_to
from linclass_app.scene.features import whole_rows
from linclass_app.scene.layout import check_size
from linclass_app.scene.model import Scene
from linclass_app.stage.markup import count

# The table's own copy has these after the class.
COPIED_RESULTS = ("score", "predicted", "p", "loss", "distance")
CHOOSE_THE_MARK = "To choose the decimal mark, undo and paste under “Your own”."


def paste(scene: Scene, text: object, own_ids: range, notes: list[str]) -> Scene:
    """Add the rows of a text. On an empty board they set the columns. `notes` is told of what may be a misreading."""
    if not isinstance(text, str) or len(text) > MAX_PASTED_CHARACTERS:
        raise Refused(f"Paste at most {MAX_PASTED_CHARACTERS:,} characters here. “Your own” takes larger tables.")
    try:
        table = read_table(as_plain_rows(text).encode(errors="replace"), "utf-8")
        read = _read_whole(scene, table)
        if len(scene.points):
            rows = _rows_beneath(scene, read)
        else:
            scene, rows = _with_columns_of(scene, read), _padded(read.values)
    except ValueError as refusal:
        raise Refused(f"Nothing was pasted. {refusal}") from None
    is_first = not len(scene.points)
    scene = append(scene, rows, read.labels.tolist(), False if read.held_out is None else read.held_out, own_ids)
    if doubts := [note for note in read.notes if isinstance(note, Doubt)]:
        notes += [*doubts, CHOOSE_THE_MARK]
    if is_first and scene.points.has_many_features:
        notes += _remarks(scene, table, read)
    return scene


def _read_whole(scene: Scene, table: Table) -> files.Points:
    read = _many_features(table, is_first=not len(scene.points)) or _few_features(scene, table)
    if doubts := [note for note in read.notes if isinstance(note, RowsLeftOut)]:
        raise ValueError(f"Reading it {doubts[0][0].lower()}{doubts[0][1:]}")
    check_size(len(table.grid.lines), len(read.column_names))
    if any(map(is_number, read.feature_names)):
        raise ValueError("The first row is neither a point nor the names of the columns.")
    return read


def _results(table: Table) -> list[int]:
    if "class" not in table.names:
        return []
    after_class = range(table.names.index("class") + 1, len(table.names))
    return [column for column in after_class if table.names[column] in COPIED_RESULTS]


def _many_features(table: Table, is_first: bool) -> files.Points | None:
    """Return nothing if the table has at most two columns of numbers beside its classes."""
    results, last = _results(table), len(table.names) - 1
    if sum(table.numeric) <= 2:
        return None
    # In a few typed rows a feature repeats as readily as a class does, so the order decides.
    is_exercise = len(table.grid.lines) <= textbook.MOST_POINTS and not any(table.headings)
    label = last if is_exercise and could_be_classes(table, last) else files.find_label(table)
    columns = [column for column in possible_features(table, label) if column not in results]
    numbers = [column for column in columns if table.numeric[column]]
    if len(numbers) <= 2:
        return None
    if not is_first:
        return files.select_features(table, numbers, label)
    offer = read_columns(table, label, columns)
    offer.unticked.update({each: why for each in offer.columns if (why := why_an_id(table, each, False))})
    return files.select_offered(table, offer, offer.sensible, ALL_CLASSES, None)


def _few_features(scene: Scene, table: Table) -> files.Points:
    is_narrow = scene.one_feature and (len(scene.points) > 0 or len(table.names) == 2)
    read = files.select_points(table, one_feature=is_narrow)
    taken = {*read.columns, *_results(table)}
    if unused := [column for column, is_numeric in enumerate(table.numeric) if is_numeric and column not in taken]:
        raise _misfit(scene, read.X.shape[1] + len(unused))
    return read


def _misfit(scene: Scene, given: int) -> ValueError:
    width = scene.points.width
    start = f"The board has {count(width, 'feature')}, and these rows have"
    if given > width:
        return ValueError(f"{start} {given - width:,} more. Leave out any constant 1, or add columns first.")
    return ValueError(f"{start} {given:,}. Each row needs a number for every feature, and a class.")


def _rows_beneath(scene: Scene, read: files.Points) -> NDArray[np.float64]:
    """Rows of all columns, from those of the features or of all columns. A header may name them in any order."""
    given = read.X.shape[1]
    if given == scene.points.width:
        return whole_rows(scene, _in_order(read, scene.feature_names[:given]))
    if given == len(scene.column_names):
        return _in_order(read, scene.column_names)
    raise _misfit(scene, given)


def _in_order(read: files.Points, names: tuple[str, ...]) -> NDArray[np.float64]:
    if len(set(names)) < len(names) or set(read.feature_names) != set(names):
        return read.X
    return read.X[:, [read.feature_names.index(name) for name in names]]


def _padded(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """A scene has at least two columns."""
    return np.pad(values, [(0, 0), (0, max(0, 2 - values.shape[1]))])


def _with_columns_of(scene: Scene, read: files.Points) -> Scene:
    """A table with no header has only numbered columns, which take the board's names."""
    scene = emptied_to(scene, len(read.column_names))
    pairs = zip(scene.column_names, read.column_names, strict=False)
    names = [old if new.startswith("column ") and new[7:].isdecimal() else new for old, new in pairs]
    scene = replace(scene, column_names=(*names, *scene.column_names[len(names) :]))
    if len(read.features) < 2:
        return replace(scene, features=(*read.features, int(read.features[0] == 0)), one_feature=True)
    return replace(scene, features=read.features, column_notes=read.column_notes)


def _remarks(scene: Scene, table: Table, read: files.Points) -> list[str]:
    remarks, label = [], read.columns[-1]
    if not any(table.headings) and label is not None and label < len(table.names) - 1:
        remarks.append(f"The classes were taken from column {label + 1}.")
    if len(read.X) > 2 and (read.X[:, 0] == 1).all():
        name = quoted(scene.feature_names[0])
        remarks.append(f"{name} is 1 in every row. If it stands for the bias, remove it: the classifier has its own.")
    return remarks

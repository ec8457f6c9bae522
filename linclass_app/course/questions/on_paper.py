"""What a student needs to work a fit out on paper, and that working written out."""

import numpy as np

from linclass_app.course.figures import DIGITS, Reading
from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared.formulas import is_too_wide
from linclass_app.methods.shared.stepping import among_all, first_weight, visiting_order
from linclass_app.panels.formulas import fitted_formula
from linclass_app.scene.model import Scene
from linclass_app.scene.plane import Plane
from linclass_app.stage import blocks, marks
from linclass_app.stage.block import Changes
from linclass_app.stage.blocks import Block, Spec, column, dialog_button, fold, part, table, text
from linclass_app.stage.fields import weights_field
from linclass_app.stage.markup import chip, count, figure, plain
from linclass_app.stage.parts import LISTING
from linclass_app.stage.views.view import feature_weights
from linclass_core.arrays import Floats, Indices, with_constant
from linclass_core.numerics.ties import weighted_sums

# Nobody works through more points or features than this.
MOST_LISTED, MOST_FEATURES_LISTED = 21, 8
POINTS_IN_A_ROW = 7
ORDER = "The order of the points"
MOST_STEPS_LISTED = 12


def is_listed(scene: Scene) -> bool:
    points = scene.points
    return 0 < len(points) <= MOST_LISTED and (points.has_texts or points.width <= MOST_FEATURES_LISTED)


def typing_button() -> Block:
    """For a question that is answered on the board. It opens the board's table, which takes the same answer."""
    help = "Read the board as a table, and answer there with the keyboard."
    return blocks.row(dialog_button("Answer in a table", "table", icon="table", help=help), style="inline secondary")


def numbered(scene: Scene) -> list[Spec]:
    """Each point's row, beside it. Nobody reads many features off a board, so there the listing must do."""
    if scene.points.has_many_features:
        return []
    places = scene.points.places[: None if is_listed(scene) else 0]
    labels = (marks.label(place, str(row), offset=(13, -12), colour="muted") for row, place in enumerate(places, 1))
    return [label | {"part": LISTING.id} for label in labels]


def named(scene: Scene, row: int) -> str:
    place = ", ".join(figure(value, 6) for value in scene.points.X[row, : scene.points.width])
    return f"point {row + 1}" if is_listed(scene) or scene.points.has_many_features else f"({place})"


def typed_model(scene: Scene, fit: Fit) -> Block | None:
    """Numbers that were typed cannot be worked out from the points."""
    if fit.method.entry.learns:
        return None
    formula = fitted_formula(scene, fit)[0]
    # With many features, a formula may be in symbols alone.
    if is_too_wide(fit) or (fit.points.has_many_features and fit.weights is None):
        return column(formula, *Entry.of(fit.method).numbers(scene, fit))
    return formula


def listing(scene: Scene, fit: Fit) -> Block | None:
    """The points and the queries, unless `in_their_order` gives them."""
    if scene.points.has_texts and scene.queries and not is_listed(scene):
        return text(f"Q1 is “{plain(scene.queries[0][0])}”.")
    if not is_listed(scene) or _order_of(fit) is not None:
        return None
    return part(LISTING, _point_tables(scene, np.arange(len(scene.points)), ""))


def in_their_order(scene: Scene, fit: Fit) -> Block | None:
    """The points as they are visited, where the fit depends on that. It cannot be left out, however many they are."""
    if (order := _order_of(fit)) is None:
        return None
    is_reordered = bool((np.diff(order) < 0).any())
    rows = order if is_reordered else np.arange(len(scene.points))
    tables = _point_tables(scene, rows, "In the order of their visits." if is_reordered else "")
    return tables if is_listed(scene) else fold(ORDER, tables)


def _order_of(fit: Fit) -> Indices | None:
    """The rows of the training points, if every epoch visits them in one order."""
    if not fit.method.entry.iterative:
        return None
    training = np.flatnonzero(~fit.points.held_out)
    if fit.has_two_class_models:
        return training if fit.estimator.estimators_[0].trace_.order is not None else None
    order = visiting_order(fit)
    return order if order is not None and len(order) == len(training) else None


def _point_tables(scene: Scene, rows: Indices, note: str) -> Block:
    points = scene.points
    if points.has_texts:
        return _text_table(scene, rows, note)
    width = points.width if points.width <= MOST_FEATURES_LISTED else 0
    columns = [
        [
            f"{row + 1}{'°' * bool(points.held_out[row])}",
            *(figure(value, 12) for value in points.X[row, :width]),
            chip(points.labels[row], named=False),
        ]
        for row in rows
    ]
    columns += [
        [f"Q{number}", *(figure(value, 12) for value in place[:width]), ""]
        for number, place in enumerate(scene.query_X, 1)
    ]
    heads = ["point", *map(plain, scene.feature_names[:width]), "class"]
    shares = np.array_split(np.arange(len(columns)), -(-len(columns) // POINTS_IN_A_ROW))
    parts = (list(zip(heads, *(columns[i] for i in share), strict=True)) for share in shares)
    if points.held_out[rows].any():
        note = "° is in the test set."
    tables = (table(head, body, style="working") for head, *body in parts)
    return column(*tables, text(note, "hint") if note else None)


def _text_table(scene: Scene, rows: Indices, note: str) -> Block:
    points, counting = scene.points, scene.counting
    body = [
        [f"{row + 1}{'°' * bool(points.held_out[row])}", plain(points.values[row, 0]), chip(points.labels[row])]
        for row in rows
    ]
    body += [["Q1", plain(message), ""] for (message,) in scene.queries[:1]]
    notes = [note, "° is in the test set." * bool(points.held_out[rows].any())]
    notes.append(f"A {counting.noun} counts {'each time' if counting.repeats else 'once in a text'}.")
    if counting.min_count > 1:
        notes.append(f"It is a feature only if {counting.min_count} or more training texts have it.")
    return column(table(["point", "text", "class"], body, style="texts"), text(" ".join(filter(None, notes)), "hint"))


def at_step(board: Block, reading: Reading) -> Block:
    """A board of the finished fit, with the weights after one of its steps instead."""
    fit, points = reading.fit, reading.scene.points
    weights, title = reading.trace.weights[reading.row], f"After {Entry.of(fit.method).step_name} {reading.index:,}"
    cut = reading.trace.objective.cut
    is_second = weighted_sums(weights, with_constant(fit.features(points.X)))[0] > cut
    wrong = points.ids[np.take(fit.classes, is_second) != points.labels]
    drawn = [mark for mark in board["marks"] if mark.get("stays") and "of" not in mark]
    if points.has_many_features:
        board |= _slice_of(board, fit, weights, cut)
    else:
        board |= {"field": weights_field(weights, fit.classes, basis=fit.basis, cut=cut)}
    if fit.is_flat and points.width == 2:
        drawn.append(marks.normal(fit.in_axis_units(weights)[0]))
    return board | {
        "title": title,
        "marks": drawn,
        "wrong": wrong,
        "description": f"{title}, the weights get {count(len(wrong), 'point')} wrong.",
    }


def _slice_of(board: Block, fit: Fit, weights: Floats, cut: float) -> Changes:
    flat = feature_weights(fit, weights)
    if flat is None:
        return {"field": None, "caption": "The regions of this step are not drawn. The rings mark its mistakes."}
    on_plane = Plane.unpacked(board["view"]["plane"], fit.points.width).on_plane(flat)
    caption = "**A slice** of this step's regions. The rings come from all the features."
    return {"field": weights_field(on_plane, fit.classes, cut=cut), "caption": caption}


def steps_table(reading: Reading, last_row: int) -> list[Block | None]:
    """The weights after each step up to this row of the trace, with the point that a perceptron corrected."""
    fit, trace = reading.fit, reading.trace
    if fit.points.has_texts or trace.weights.shape[1] > 1 or trace.weights.shape[2] > 6:
        return []
    corrections = Entry.of(fit.method).corrections(fit)
    first = max(0, last_row - MOST_STEPS_LISTED)

    def line(row: int) -> list[str]:
        weights = fit.in_axis_units(trace.weights[row])[0, first_weight(fit) :]
        cells = [str(trace.steps[row]) if row else "start", f"({', '.join(figure(w, DIGITS) for w in weights)})"]
        if corrections:
            point = corrections.points[row]
            score = trace.previous[row, 0] @ trace.objective.phi[:, point]
            mistake = [str(among_all(fit, point) + 1), figure(round(score, 9), DIGITS)]
            cells[1:1] = mistake if row else ["", ""]
        return cells

    step = Entry.of(fit.method).step_name
    head = [step, *(["point", "its score"] if corrections else []), "weights"]
    earlier = text(f"The first {count(int(trace.steps[first]), step)} led here:", "hint") if first else None
    return [earlier, table(head, map(line, range(first, last_row + 1)), style="working")]

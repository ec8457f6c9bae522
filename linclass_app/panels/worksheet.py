"""The worksheet: the exact numbers behind a board, in place of the panel beside it."""

from collections.abc import Callable
from dataclasses import replace

from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared.numbers import weight_tables
from linclass_app.panels import answer_key, class_controls, point_table, queries, text_table
from linclass_app.panels.conventions import conventions_line
from linclass_app.panels.formulas import fitted_formula
from linclass_app.panels.status import status_line
from linclass_app.panels.view_controls import view_controls
from linclass_app.settings import Choice, Flag
from linclass_app.stage.blocks import Block, button, column, control, panel, row, text, toolbar
from linclass_app.stage.markup import plain
from linclass_app.stage.parts import WORKSHEET
from linclass_app.stage.shot import Shot

IS_OPEN = Flag("worksheet", "Worksheet", "Type the points, pin queries, and read or copy every number.", False)
TAB = Choice(
    "sheet",
    "Worksheet",
    "The points, their names, worked queries, the steps of training, or the fitted numbers.",
    "points",
    {"points": "Points", "classes": "Classes", "queries": "Queries", "steps": "Steps", "numbers": "Numbers"},
)
AT_THE_END = "These figures are those **at the end of training**. Steps has the rest."
NO_POINTS = "There are no points yet. Type them under Points, or paste rows there from a spreadsheet."
# Beyond so many letters or classes, some and then all of the tools give up their words, to stay on one line.
ROOM_FOR_CLASSES, MOST_CLASSES_BESIDE_WORDS = 19, 5
LOOKS = (IS_OPEN, TAB, *point_table.LOOKS, *class_controls.LOOKS, *answer_key.LOOKS, text_table.PAGE)


def clicks_pin(shot: Shot) -> bool:
    """Whether a click on the board pins a query, and adds no point."""
    return shot.knob(IS_OPEN) and shot.knob(TAB) == "queries" and not shot.scene.points.has_texts


def beside_board(
    shot: Shot, fit: Fit | NoFit, picture: Block, beneath: Block, words: Callable[[], Block], note: str = ""
) -> Block:
    """A whole page: the tools, and a board with the page's own `words` beside it, or the worksheet if that is open.

    The worksheet ends with the page's `note`.
    """
    is_open = shot.knob(IS_OPEN)
    opener = button(IS_OPEN.label, IS_OPEN.key, not is_open, help=IS_OPEN.help, icon="table", chosen=is_open)
    if clicks_pin(shot):
        picture = picture | {"tap": queries.PIN}
    is_tight = len("    ".join(shot.scene.class_names)) > ROOM_FOR_CLASSES
    tools = row(
        toolbar(compact=len(shot.scene.class_names) > MOST_CLASSES_BESIDE_WORDS, folds=True),
        opener,
        style="inline tools" + " tight" * is_tight,
    )
    beside = worksheet(shot, fit, is_replayed=bool(beneath.get("run")), note=note) if is_open else words()
    return column(tools, row(column(view_controls(shot.scene), picture, beneath, grow=1), beside, grow=1))


def worksheet(shot: Shot, fit: Fit | NoFit, is_replayed: bool, note: str = "") -> Block:
    entry = (fit.method if isinstance(fit, Fit) else shot.scene.method).entry
    has_steps = entry.iterative and not (isinstance(fit, Fit) and fit.has_two_class_models)
    absent = set() if has_steps else {"steps"}
    if shot.scene.points.has_texts:
        absent = {"steps", "queries"}
    tabs = replace(TAB, options={key: name for key, name in TAB.options.items() if key not in absent})
    tab = shot.knob(tabs)
    if isinstance(fit, Fit):
        formula, _ = fitted_formula(shot.scene, fit, most_lines=1, rest="Numbers")
        summary = [formula, status_line(shot, fit), conventions_line(fit)]
    else:
        takes_rows = not (len(shot.scene.points) or shot.scene.points.has_texts)
        summary = [text(NO_POINTS, "hint") if takes_rows else text(plain(fit.reason), "warning")]
    return panel(
        control(tabs, tab),
        text(AT_THE_END, "hint") if is_replayed and tab not in ("steps", "classes") else None,
        column(*_sheet(shot, fit, tab), style="sheet-body", grow=1) | {"tag": tab},
        column(*summary, text(note, "hint") if note else None, style="summary"),
        style="worksheet",
    ) | {"tag": "worksheet", "part": WORKSHEET.id}


def _sheet(shot: Shot, fit: Fit | NoFit, tab: str) -> list[Block | None]:
    if tab == "points" and shot.scene.points.has_texts:
        return text_table.text_table(shot, fit)
    if tab == "points":
        return point_table.point_table(shot, fit)
    if tab == "classes":
        return [*class_controls.class_controls(shot.scene)]
    if tab == "queries":
        return queries.queries(shot.scene, fit)
    if isinstance(fit, NoFit):
        return []
    if tab == "steps":
        return answer_key.answer_key(shot, fit)
    tables = (
        weight_tables(shot.scene, fit) if fit.has_two_class_models else Entry.of(fit.method).numbers(shot.scene, fit)
    )
    return [*tables] or [text(f"{fit.method.name} has no fitted numbers to show.", "muted")]

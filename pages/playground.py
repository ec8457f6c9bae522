"""The Playground: one classifier following the points on the board."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from linclass_app.catalogue import CATALOGUE
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.entry import Entry
from linclass_app.opening import opening_scene
from linclass_app.panels import scorecard, worksheet
from linclass_app.panels.conventions import conventions_line
from linclass_app.panels.data_controls import change_data, data_controls
from linclass_app.panels.formulas import fitted_formula
from linclass_app.panels.method_controls import change_method, method_controls, threshold_scales
from linclass_app.panels.replay import at_last_step, player
from linclass_app.panels.status import status_line
from linclass_app.panels.structure import can_sample, handles, samples, structure
from linclass_app.panels.welcome import welcome
from linclass_app.panels.why import examples, sections
from linclass_app.panels.why.texts import message
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.scene.textbook import is_textbook
from linclass_app.settings import Choice, Flag
from linclass_app.stage.blocks import (
    Block,
    Spec,
    button,
    column,
    control,
    edit_button,
    fold,
    heading,
    instruction,
    panel,
    part,
    row,
    text,
)
from linclass_app.stage.hints import CLICK, with_tools
from linclass_app.stage.marks import Mark
from linclass_app.stage.markup import plain
from linclass_app.stage.page import Page, first_of
from linclass_app.stage.parts import NEVER
from linclass_app.stage.plots import board
from linclass_app.stage.probes import with_readout
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.planes import view_of
from linclass_app.stage.views.view import View

ADD_HINT = with_tools(f"**{CLICK}** to add a point, **drag** one to move it.", "add")
CHOOSE_HINT = with_tools(f"**{CLICK}** to add or choose a point, **drag** to move it.", "add")
READ_HINT = with_tools(f"Each point is a text. **{CLICK}** one to read it.", "add")
PIN_HINT = with_tools(f"**{CLICK}** to pin a query, **drag** a point to move it.", "add", "outlier")
NO_REPLAY = "These are separate two-class models. For a replay, set **Many classes** to the method's own way."
LEGEND = "Ringed points are mistakes; hollow ones are the [[?test set]]."

SHADING = Flag("shading", "Shading", "Make the colour paler where the model is less sure.", True)
STRUCTURE = Flag("structure", "Structure", "Show the ‹w› arrow, margins, Gaussians or projection.", True)
SAMPLES = Flag("samples", "Samples", "Show new random points that the fitted model generates.", False)
MEASURED_ON = Choice(
    "measured_on",
    "Measured on",
    "The points that the numbers below describe.",
    "training",
    {"training": "Training set", "held_out": "Test set"},
)
REPORT = Choice(
    "report",
    "Report",
    "The confusion matrix, a curve over all thresholds, or losses and cross-validation.",
    "counts",
    {"counts": "Confusion", "roc": "ROC", "precision_recall": "Precision–recall", "more": "More"},
)
MULTICLASS_REPORT = Choice(REPORT.key, REPORT.label, REPORT.help, "counts", {"counts": "Confusion", "more": "More"})


def controls(scene: Scene) -> Block:
    return column(data_controls(scene), method_controls(scene))


def draw(shot: Shot) -> Block:
    fit = shot.fit()
    if isinstance(fit, NoFit):
        picture, words = board(shot, fit), partial(_no_fit, shot, fit)
    else:
        view = view_of(shot, fit)
        marks = structure(fit, view)
        picture = _board(shot, fit, marks, view)
        words = partial(_report, shot, fit, has_structure=bool(marks), field=picture["field"])
    hint = f"{_hint(shot)} {LEGEND}"
    if not Entry.of(shot.scene.method).replayed_in_playground or shot.scene.points.has_texts:
        beneath = part(NEVER, row(instruction(hint, "hint"), style="secondary"))
    elif isinstance(fit, NoFit) or fit.has_two_class_models:
        beneath = player(shot, None, compact=True, caption=hint if isinstance(fit, NoFit) else NO_REPLAY)
    else:
        picture, beneath = at_last_step(picture, fit), player(shot, fit, compact=True, caption=hint)
    page = worksheet.beside_board(shot, fit, picture, beneath, words)
    return column(welcome(shot.scene, "above"), *page["children"]) | {"scales": threshold_scales({"method": fit})}


def _hint(shot: Shot) -> str:
    if shot.scene.points.has_texts:
        return READ_HINT
    if worksheet.clicks_pin(shot):
        return PIN_HINT
    return CHOOSE_HINT if shot.scene.points.has_many_features else ADD_HINT


def _board(shot: Shot, fit: Fit, own_marks: list[Mark], view: View | None) -> Block:
    marks = [*own_marks] if shot.knob(STRUCTURE) else []
    if shot.knob(SAMPLES) and can_sample(fit):
        marks.append(samples(fit, view=view))
    marks += handles(shot.scene, fit, "method")
    marks += sections.own_marks(shot, fit, view)
    picture = board(shot, fit, marks=marks, shaded=shot.knob(SHADING), lit=_listed(shot, fit))
    readout = _readout(fit)
    return with_readout(picture, shot, fit, readout) if readout else picture


def _readout(fit: Fit) -> Choice | None:
    return None if fit.has_two_class_models or fit.points.has_texts else Entry.of(fit.method).readout


def _no_fit(shot: Shot, fit: NoFit) -> Block:
    offer = _way_to_counts(shot.scene.method) if fit.wants_counts else ()
    if shot.scene.points.has_texts:
        offer = [message.message_box(shot.scene), message.add_buttons(shot.scene)]
    return panel(heading(shot.scene.method.name), text(plain(fit.reason), "warning"), *offer)


def _way_to_counts(method: Method) -> list[Block]:
    if not method.values["standardize"]:
        return [edit_button("Load count data", {"kind": "load", "name": "counts"})]
    stop = button("Stop standardising", f"method.{method.key}.standardize", False)
    return [text("Standardising always makes some values negative.", "hint"), stop]


def _report(shot: Shot, fit: Fit, has_structure: bool, field: Spec | None) -> Block:
    if not len(fit.points):
        words = instruction("Add points to see its accuracy, or pin a [[?query]] in the worksheet.", "hint")
        return panel(heading(fit.method.name), fitted_formula(shot.scene, fit)[0], status_line(shot, fit), words)
    has_results = sections.shows_results(shot, fit)
    has_all_regions = field is not None and "isPartial" not in field
    can_shade = has_all_regions and not fit.has_two_class_models and Entry.of(fit.method).varies_in_confidence(fit)
    switches = {STRUCTURE: has_structure, SHADING: can_shade, SAMPLES: can_sample(fit)}
    brief, full = fitted_formula(shot.scene, fit, in_full=has_results and shot.knob(_report_choice(fit)) == "more")
    readout = _readout(fit)
    switch_row = row(
        *(control(each, shot.knob(each)) if live else None for each, live in switches.items()), style="inline"
    )
    details = [
        *(_results(shot, fit) if has_results else [sections.explanation(shot, fit)]),
        full,
        column(control(readout, shot.knob(readout)) if readout else None, switch_row, style="secondary"),
    ]
    if not fit.points.has_many_features:
        is_changed = any(shot.knob(each) != each.default for each in (MEASURED_ON, REPORT, *switches))
        details = [column(fold("Details", *details, remembered=True, in_use=is_changed), style="plain")]
    return panel(
        welcome(shot.scene, "beside"),
        heading(fit.method.name if fit.has_two_class_models else Entry.of(fit.method).title(fit)),
        brief,
        scorecard.accuracies(fit),
        status_line(shot, fit),
        conventions_line(fit) if is_textbook(shot.scene) else None,
        sections.section_control(shot, fit),
        *details,
    )


def _report_choice(fit: Fit) -> Choice:
    return REPORT if len(fit.classes) == 2 else MULTICLASS_REPORT


def _is_held_out_shown(shot: Shot, fit: Fit) -> bool:
    return bool(fit.points.held_out.any()) and shot.knob(MEASURED_ON) == "held_out"


def _results(shot: Shot, fit: Fit) -> list[Block | None]:
    report, held_out = _report_choice(fit), _is_held_out_shown(shot, fit)
    details: tuple[Block | None, ...]
    match shot.knob(report):
        case "counts":
            details = _confusion(shot, fit, held_out), *scorecard.class_table(fit, held_out)
        case "more":
            details = scorecard.loss_table(shot, fit, held_out), None, None
        case kind:
            details = *scorecard.curve(fit, kind, held_out), None
    return [
        # The projector hides the control that says so.
        row(text("Below: the test set.", "hint"), style="projected") if held_out else None,
        column(
            control(MEASURED_ON, shot.knob(MEASURED_ON)) if fit.points.held_out.any() else None,
            control(report, shot.knob(report)),
            style="secondary",
        ),
        *details,
    ]


def _confusion(shot: Shot, fit: Fit, held_out: bool) -> Block:
    """With two features the board shows where a cell's examples are. With more, a cell lists them."""
    if not fit.points.has_many_features:
        return scorecard.confusion_table(fit, held_out)
    matrix = scorecard.confusion_table(fit, held_out, examples.CELL.key, examples.chosen_cell(shot, fit))
    return column(matrix, *sections.cell_examples(shot, fit, held_out))


def _listed(shot: Shot, fit: Fit) -> NDArray[np.bool_] | None:
    """The points of the list that a cell of the confusion matrix has opened."""
    is_shown = fit.points.has_many_features and not shot.knob(worksheet.IS_OPEN) and sections.shows_results(shot, fit)
    if not is_shown or shot.knob(_report_choice(fit)) != "counts":
        return None
    return examples.in_cell(shot, fit, _is_held_out_shown(shot, fit))


READOUTS = [entry.readout for entry in CATALOGUE.values() if entry.readout]
PAGE = Page(
    "",
    "Playground",
    opening_scene,
    draw,
    controls,
    act=first_of(change_data, change_method, sections.change_section),
    looks=[SHADING, STRUCTURE, SAMPLES, MEASURED_ON, REPORT, *READOUTS, *worksheet.LOOKS, *sections.KNOBS],
)

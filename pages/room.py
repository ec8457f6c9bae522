"""The page for a live room: the visitor's own board, with little else, for a class to fill."""

from linclass_app.fitting import Fit
from linclass_app.opening import opening_scene
from linclass_app.panels import scorecard
from linclass_app.panels.data_controls import change_data
from linclass_app.panels.formulas import fitted_formula
from linclass_app.panels.method_controls import change_method, threshold_scales
from linclass_app.panels.status import status_line
from linclass_app.panels.structure import handles, structure
from linclass_app.panels.view_controls import view_controls
from linclass_app.stage.blocks import Block, column, dialog_button, heading, panel, part, row, text, toolbar
from linclass_app.stage.markup import plain
from linclass_app.stage.page import Page, first_of
from linclass_app.stage.parts import NEVER
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.planes import view_of
from pages import playground

ABOUT = (
    "Students join from their phones, with no account, and become the training set. "
    "They can also follow you to any page, and answer questions."
)
START = "They add to this board. If you have not changed its points, they are removed first."


def draw(shot: Shot) -> Block:
    fit = shot.fit()
    opener = dialog_button("Open a room", "room", icon="groups", help="Show a code by which phones join.")
    invitation = column(
        heading("A live room"),
        text(ABOUT),
        row(opener | {"style": "primary"}, style="inline"),
        text(START, "hint"),
        style="invitation",
    )
    if isinstance(fit, Fit):
        picture = board(shot, fit, marks=[*structure(fit, view_of(shot, fit)), *handles(shot.scene, fit, "method")])
        report = [fitted_formula(shot.scene, fit)[0], scorecard.accuracies(fit), status_line(shot, fit)]
    else:
        picture, report = board(shot, fit), [text(plain(fit.reason), "warning")]
    words = panel(part(NEVER, invitation) | {"private": True}, heading(shot.scene.method.name), *report)
    page = column(toolbar(compact=True), view_controls(shot.scene), row(picture, words, grow=1))
    return page | {"scales": threshold_scales({"method": fit})}


PAGE = Page(
    "room",
    "Room",
    opening_scene,
    draw,
    playground.controls,
    act=first_of(change_data, change_method),
    gathers_points=True,
)

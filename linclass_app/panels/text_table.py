"""The worksheet's table of points, when they are texts."""

from dataclasses import replace

from linclass_app.fitting import Fit, NoFit
from linclass_app.panels.why.texts.display import listed_text
from linclass_app.settings import Number
from linclass_app.stage.blocks import Block, Cell, button, row, table, text
from linclass_app.stage.markup import chip
from linclass_app.stage.shot import Shot

PAGE_ROWS = 20
PAGE = Number("text_page", "Page", "Which texts are listed.", 0, 0, 0, 1)


def text_table(shot: Shot, fit: Fit | NoFit) -> list[Block | None]:
    points = shot.scene.points
    last_page = max(0, len(points) - 1) // PAGE_ROWS
    page = shot.knob(replace(PAGE, high=last_page))
    listed = range(len(points))[page * PAGE_ROWS : (page + 1) * PAGE_ROWS]
    if not listed:
        return []
    rows: list[list[Cell]] = []
    for each in listed:
        predicted = chip(fit.predicted[each]) if isinstance(fit, Fit) else "–"
        part = "test" if points.held_out[each] else "training"
        rows.append([str(each + 1), listed_text(shot, each), chip(points.labels[each]), part, predicted])
    return [
        row(
            button("Earlier", PAGE.key, page - 1, disabled=page == 0),
            button("Later", PAGE.key, page + 1, disabled=page == last_page),
            text(f"{listed[0] + 1:,} to {listed[-1] + 1:,} of {len(points):,}", "hint"),
            style="inline",
        ),
        table(["row", "text", "class", "set", "predicted"], rows, style="texts"),
    ]

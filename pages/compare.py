"""Compare: two to six classifiers on the same points."""

from dataclasses import replace

from linclass_app.fitting import Fit, NoFit
from linclass_app.opening import opening_scene
from linclass_app.panels import comparison
from linclass_app.panels.data_controls import change_data, data_controls
from linclass_app.panels.method_controls import change_compared, compared_controls, threshold_scales
from linclass_app.panels.structure import handles
from linclass_app.panels.view_controls import view_controls
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Flag
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, Spec, column, control, grid, instruction, row, text, toolbar
from linclass_app.stage.fields import field_of, has_regions
from linclass_app.stage.markup import plain, swatch
from linclass_app.stage.page import Page, first_of
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.planes import view_of
from linclass_app.stage.views.view import View

LAYOUT = Choice(
    "compare_layout",
    "Layout",
    "A board for each classifier, or all their boundaries on one.",
    "boards",
    {"boards": "Side by side", "overlay": "Overlaid"},
)
DISAGREEMENT = Flag("disagreement", "Shade disagreement", "Mark the places where the predictions differ.", False)
NO_REGIONS = "On texts, only a classifier with weights has regions to draw."
SHADED_SLICE = "The shading is a slice, so the classifiers may disagree on a point that lies outside it."


def controls(scene: Scene) -> Block:
    return column(data_controls(scene), compared_controls(scene))


def draw(shot: Shot) -> Block:
    fits = [shot.fit(each) for each in shot.scene.compared]
    fitted = [fit for fit in fits if isinstance(fit, Fit)]
    names = comparison.distinct_names(shot.scene.compared, shot.scene.points)
    titles = [f"{swatch(i)} {name}" for i, name in enumerate(names)]
    can_disagree = len(fitted) > 1
    can_shade = can_disagree and all(map(has_regions, fitted))
    disputing = fitted if can_shade and shot.knob(DISAGREEMENT) else []
    options = row(*(control(knob, shot.knob(knob)) for knob in [LAYOUT, *[DISAGREEMENT] * can_shade]), style="inline")
    figures = column(
        row(options, _summary(fitted) if can_disagree else None, style="inline spread"),
        *_reasons(titles, fits),
        None if all(map(has_regions, fitted)) else text(NO_REGIONS, "hint"),
        text(SHADED_SLICE, "hint") if disputing and shot.scene.points.has_many_features else None,
        comparison.scoreboard(shot, titles, fits),
    )
    if shot.knob(LAYOUT) == "overlay":
        boards = _overlaid(shot, fits, names, disputing)
    else:
        boards = _side_by_side(shot, fits, titles, disputing)
    scales = threshold_scales({f"rival.{i}": fit for i, fit in enumerate(fits)})
    # Boundaries that share a board cannot each have a plane of their own.
    view = view_controls(shot.scene, has_own=shot.knob(LAYOUT) != "overlay")
    return column(toolbar(), view, boards, figures) | {"scales": scales}


def _side_by_side(shot: Shot, fits: list[Fit | NoFit], titles: list[str], disputing: list[Fit]) -> Block:
    boards = []
    for i, (title, fit) in enumerate(zip(titles, fits, strict=True)):
        name = comparison.board_name(i)
        shading = _shading(shot, disputing, i, view_of(shot, fit, name))
        held = handles(shot.scene, fit, f"rival.{i}")
        picture = board(shot, fit, name, title=title, marks=[*shading, *held], shaded=False, brief=True)
        if picture["field"]:
            picture |= {"field": {**picture["field"], "pen": _pen(i)}}
        boards.append(picture)
    return grid(*boards, columns=2 if len(fits) in (2, 4) else 3)


def _shading(shot: Shot, disputing: list[Fit], index: int, view: View | None) -> list[Spec]:
    return [comparison.disagreement(shot, disputing, index, view)] if disputing else []


def _pen(index: int) -> marks.Pen:
    return {"colour": f"series{index}", "width": 2.5, "dashed": index % 2 == 1}


def _overlaid(shot: Shot, fits: list[Fit | NoFit], names: list[str], disputing: list[Fit]) -> Block:
    name = comparison.board_name(0)
    view = view_of(shot, None, name)
    shading = _shading(shot, disputing, 0, view)
    outlines = [
        marks.boundary(field_of(shot, fit, name, shaded=False, view=view), **_pen(i))
        for i, fit in enumerate(fits)
        if isinstance(fit, Fit) and has_regions(fit)
    ]
    held = [handle for i, fit in enumerate(fits) for handle in handles(shot.scene, fit, f"rival.{i}")]
    drawn = (each for each, fit in zip(names, fits, strict=True) if isinstance(fit, Fit) and has_regions(fit))
    description = f"The boundaries of {'; '.join(drawn)}."
    return board(shot, None, name, marks=[*shading, *outlines, *held], description=description if outlines else "")


def _reasons(titles: list[str], fits: list[Fit | NoFit]) -> list[Block]:
    """Why each board with no fit has none. A reason that holds for every board is given once."""
    reasons = {title: plain(fit.reason) for title, fit in zip(titles, fits, strict=True) if isinstance(fit, NoFit)}
    if len(reasons) == len(fits) and len(set(reasons.values())) == 1:
        return [text(reasons[titles[0]], "warning")]
    return [text(f"{title}: {reason}", "warning") for title, reason in reasons.items()]


def _summary(fitted: list[Fit]) -> Block:
    disputed = comparison.disputed_points(fitted)
    words = f"They disagree on **{disputed.sum():,}** of the {len(disputed):,} points."
    edit = "Erase" if fitted[0].points.has_texts else "Drag"
    return row(instruction(f"{edit} a point, and all are trained again.", "hint"), text(words, "hint"), style="inline")


PAGE = Page(
    "compare",
    "Compare",
    opening_scene,
    draw,
    controls,
    act=first_of(change_data, change_compared),
    looks=[LAYOUT, DISAGREEMENT],
    as_shown=lambda scene: replace(scene, method=scene.compared[0]),
)

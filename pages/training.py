"""Training: an iterative method replayed step by step."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from linclass_app.catalogue import CATALOGUE
from linclass_app.data.sources import PLAIN_AXES
from linclass_app.fitting import Fit, NoFit, fit_points
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared.start import START, from_zero, start_in_force, started_at
from linclass_app.opening import as_chosen, is_unchosen, training_scene
from linclass_app.panels import text_replay, worksheet
from linclass_app.panels.data_controls import change_data, data_controls
from linclass_app.panels.method_controls import change_method, method_controls
from linclass_app.panels.outcome import outcome
from linclass_app.panels.progress import curves
from linclass_app.panels.replay import at_last_step, has_long_card, player, worked_step
from linclass_app.panels.weight_space import plotted_weights, weight_space
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Flag, Vector
from linclass_app.stage import hints
from linclass_app.stage.blocks import Block, button, column, control, heading, instruction, panel, row, text
from linclass_app.stage.images import weight_steps
from linclass_app.stage.markup import figure, plain, swatch
from linclass_app.stage.page import Page, first_of
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot

ITERATIVE = [key for key, entry in CATALOGUE.items() if entry.iterative]
CLICK = Vector("start_at", "Start", "The first values of the two weights that are plotted.", (0.0, 0.0))
# Scenes of version 1 kept a starting w₁ and w₂ in this knob, for this page alone.
OLD_START = replace(CLICK, key="start")
OVERLAY = Flag("solvers", "Overlay the solvers", "Draw every solver's path from the same start.", False)
# The table of weights has a row for each class, and takes its room from the curves.
MOST_CLASSES_ABOVE_STACKED_CURVES = 5


def with_stand_in(scene: Scene) -> Scene:
    """The perceptron takes the place of a method that has no steps, and of one that the visitor did not choose."""
    method = scene.method.stand_in() if is_unchosen(scene) else scene.method.replayable()
    old = () if scene.points.has_many_features else OLD_START.read(scene.knobs)
    if any(old) and _takes_a_click(scene, method) and not method.values[START.key]:
        method = started_at(method, scene.points, dict(enumerate(old, 1)))
    return replace(scene, method=method, knobs={key: knob for key, knob in scene.knobs.items() if key != OLD_START.key})


def as_shown(scene: Scene) -> Scene:
    """The scene with the method as it is replayed: one model, with no threshold."""
    scene = with_stand_in(scene)
    return replace(
        scene, method=scene.method.changed(multiclass="native", threshold=scene.method.entry.threshold.default)
    )


def controls(scene: Scene) -> Block:
    return column(data_controls(scene), method_controls(with_stand_in(scene), ITERATIVE, replayed=True))


def adopt(scene: Scene, name: str, value: Any) -> Scene | None:
    """The stand-in perceptron becomes the scene's method only when the visitor changes a setting."""
    scene = as_chosen(with_stand_in(scene))
    if name != CLICK.key:
        return change_method(scene, name, value)
    if not _takes_a_click(scene, scene.method):
        return scene
    clicked = dict(zip(plotted_weights(scene.method, scene.points), CLICK.check(value), strict=False))
    return replace(scene, method=started_at(scene.method, scene.points, clicked))


def draw(shot: Shot) -> Block:
    method = as_shown(shot.scene).method
    fit = shot.fit(method)
    if isinstance(fit, Fit) and fit.points.has_texts:
        return _on_texts(shot, fit)
    picture = board(shot, fit)
    if isinstance(fit, Fit):
        picture = at_last_step(picture, fit)
    if isinstance(fit, Fit) and not fit.points.has_many_features:
        picture |= {"axes": _lettered_axes(shot.scene, picture["axes"])}
    beneath = player(shot, fit if isinstance(fit, Fit) else None)
    return worksheet.beside_board(
        shot, fit, picture, beneath, partial(_card, shot, method, fit), _threshold_note(shot.scene)
    )


def _on_texts(shot: Shot, fit: Fit) -> Block:
    note = _threshold_note(shot.scene)

    def card() -> Block:
        steps = int(fit.estimator.trace_.steps[text_replay.shown_row(shot, fit)])
        figures = column(*text_replay.marked(curves(shot, fit), steps), style="curves across", grow=1)
        legend = f"The accuracy on the test set is {swatch(2)}." if fit.points.held_out.any() else ""
        ending = outcome(shot, fit, [*_stand_ins(shot.scene, fit), note, legend])
        return panel(text_replay.step_card(shot, fit), row(figures, style="figures", grow=1), ending, style="training")

    picture, beneath = text_replay.board_at_step(shot, fit), text_replay.step_controls(shot, fit)
    return worksheet.beside_board(shot, fit, picture, beneath, card, note)


def _card(shot: Shot, method: Method, fit: Fit | NoFit) -> Block:
    if isinstance(fit, NoFit):
        return panel(heading(method.name), text(plain(fit.reason), "warning"), style="training")
    ending = outcome(shot, fit, [*_stand_ins(shot.scene, fit), _threshold_note(shot.scene)])
    image = shot.scene.image if fit.is_flat else None
    return panel(
        weight_steps(image, shot.scene.features[: fit.points.width]) if image else None,
        worked_step(),
        _figures(shot, fit),
        ending,
        style="training",
    )


def _lettered_axes(scene: Scene, names: Sequence[str]) -> list[str]:
    """The arithmetic speaks of x₁ and x₂, so a named column says which it is."""
    pairs = zip(PLAIN_AXES[: scene.points.width], names, strict=False)
    return [*(name if name == letter else f"{letter}: {name}" for letter, name in pairs), *names[scene.points.width :]]


def _takes_a_click(scene: Scene, method: Method) -> bool:
    return len(scene.points.training_classes) == 2 and Entry.of(method).takes_a_start


def _stand_ins(scene: Scene, fit: Fit) -> list[str]:
    """Say so when what is replayed is not quite what the Playground fits."""
    notes = []
    if not scene.method.entry.iterative:
        notes.append(f"{scene.method.name} has no steps to replay, so this is the {fit.method.name.lower()}.")
    elif is_unchosen(scene):
        notes.append(f"The Playground keeps {scene.method.name.lower()} until you choose a classifier.")
    if len(fit.classes) > 2 and scene.method.values["multiclass"] != "native":
        notes.append(
            "This is one model for all classes, because separate two-class models cannot be replayed together."
        )
    return notes


def _threshold_note(scene: Scene) -> str:
    method = with_stand_in(scene).method
    chosen, usual = method.values["threshold"], method.entry.threshold.default
    if chosen == usual or len(scene.points.training_classes) != 2:
        return ""
    return f"Training ignores the threshold of {figure(chosen, 6)}: this page classifies at {figure(usual)}."


def _figures(shot: Shot, fit: Fit) -> Block:
    # Weight space would show the first two pixels, which are blank.
    has_images = shot.scene.image is not None
    if has_images or len(fit.classes) > 2 or not plotted_weights(fit.method, fit.points):
        crowded = has_images or len(fit.classes) > MOST_CLASSES_ABOVE_STACKED_CURVES or has_long_card(fit)
        return row(
            column(*curves(shot, fit), style="curves across" if crowded else "curves", grow=1), style="figures", grow=1
        )
    solvers = Entry.of(fit.method).solvers(fit.method)
    overlaid = solvers if shot.knob(OVERLAY) else []
    others = {each.series: other for each in overlaid if isinstance(other := _solved_by(shot, fit, each.method), Fit)}
    legend = " ".join(f"{swatch(each.series)}\N{NO-BREAK SPACE}{each.name}" for each in overlaid)
    movable, unstarted = _takes_a_click(shot.scene, fit.method), shot.fit(from_zero(fit.method))
    space = column(
        weight_space(
            shot,
            fit,
            unstarted if isinstance(unstarted, Fit) else fit,
            others=others,
            click=CLICK.key if movable else None,
        ),
        text(legend, "hint") if legend else None,
        row(_start_control(fit) if movable else None, style="inline start"),
        row(control(OVERLAY, shot.knob(OVERLAY)), style="inline secondary") if solvers else None,
        style="slice",
        grow=1.35,
    )
    return row(space, column(*curves(shot, fit), style="curves", grow=1), style="figures", grow=1)


def _solved_by(shot: Shot, fit: Fit, solver: Method) -> Fit | NoFit | None:
    """The same problem from the same start, by another solver. These wait for a pause in a gesture."""
    if solver == fit.method:
        return fit
    return shot.refined(("overlaid", solver), lambda paused: fit_points(shot.scene.points, solver) if paused else None)


def _start_control(fit: Fit) -> Block:
    if start_in_force(fit.method, fit.points):
        name = f"method.{fit.method.key}.{START.key}"
        return button("Start from zero", name, START.default, help="Forget the starting weights you chose.")
    return instruction(f"**{hints.CLICK}** to choose the start.", "hint")


PAGE = Page(
    "training",
    "Training",
    training_scene,
    draw,
    controls,
    act=first_of(change_data, adopt),
    looks=[OVERLAY, text_replay.STEP, *worksheet.LOOKS],
    as_shown=as_shown,
)

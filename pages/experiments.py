"""Experiments: the fit repeated over many samples, to answer one of three questions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from linclass_app.experiments import plan, sweeps
from linclass_app.experiments.experiment import PRESSES, Experiment, carried_on, world_of
from linclass_app.experiments.series import Case, Series
from linclass_app.experiments.world import World
from linclass_app.opening import as_chosen, opening_scene
from linclass_app.panels.comparison import distinct_names
from linclass_app.panels.data_controls import change_data, data_controls
from linclass_app.panels.experiments import charts, findings
from linclass_app.panels.experiments.running import run_bar
from linclass_app.panels.experiments.spread import spread_board
from linclass_app.panels.experiments.weight_path import has_path, weight_path
from linclass_app.panels.method_controls import change_compared, change_method, compared_controls, method_controls
from linclass_app.panels.view_controls import view_controls
from linclass_app.panels.why.weights import SCORE
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Quantity
from linclass_app.stage.blocks import Block, button, column, control, menu, row, stats, text, toolbar
from linclass_app.stage.hints import CLICK
from linclass_app.stage.page import Page, first_of
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot

SHOWN = Choice("shown_rival", "Board", "The classifier whose boundaries are drawn.", 0, {})
SHOWN_SIZE = Choice("shown_size", "Board at N", "The size of the samples whose boundaries are drawn.", None, {})
CURVE = Choice(
    "curve",
    "Curve",
    "What the chart shows for each value of the setting.",
    "errors",
    {"errors": "Errors", "weights": "Weights"},
)
PICK = "pick_value"
# Beside a curve, the board shows only the first runs of one place on it.
MOST_RUNS_BESIDE_A_CURVE = 50
MOST_FITS = 25
REPLACES = "It replaces the points and the classifier. Undo brings yours back."
NO_CLASSES = "An experiment needs training points of two classes. Add some, or choose a data set."


class Answer(NamedTuple):
    option: Block | None  # the question's own controls
    board: Block
    results: Sequence[Block | None]
    run_bar: Block | None = None
    is_repeated: bool = True


def controls(scene: Scene) -> Block:
    is_fresh = World(scene, plan.varies(scene).read(scene.knobs)).is_fresh
    classifiers = compared_controls(scene) if plan.has_compared(scene) else method_controls(scene, reads_out=False)
    return column(data_controls(scene, holds_out=not is_fresh), classifiers)


def draw(shot: Shot) -> Block:
    question, varies = shot.knob(plan.QUESTION), plan.varies(shot.scene)
    world = world_of(shot, shot.knob(varies))
    if len(shot.scene.points.training_classes) < 2 and not world.is_fresh:
        answer = _nothing(shot, NO_CLASSES)
    else:
        ask = {plan.SPREAD: _spread, plan.SIZE: _sizes, plan.SETTING: _setting}[question]
        answer = ask(shot, world)
    example = button("Example", "load_example", icon="lightbulb", help=f"{plan.EXAMPLES[question]} {REPLACES}")
    options = row(
        menu(varies, shot.knob(varies)) if answer.is_repeated else None,
        menu(plan.RUNS, shot.knob(plan.RUNS)) if answer.is_repeated else None,
        None if question == plan.SETTING else control(plan.WITH_COMPARED, shot.knob(plan.WITH_COMPARED)),
        answer.option,
        style="inline options",
    )
    return column(
        row(control(plan.QUESTION, question), example | {"reframes": True}, style="inline questions"),
        options,
        row(
            column(
                row(toolbar(compact=True)),
                view_controls(shot.scene, has_own=not answer.is_repeated),
                answer.board,
                grow=1,
            ),
            column(answer.run_bar, *answer.results, style="findings", grow=1),
            grow=1,
        ),
    )


def _nothing(shot: Shot, reason: str) -> Answer:
    return Answer(None, column(board(shot, None), grow=1), [text(reason, "warning")])


def _names(scene: Scene) -> list[str]:
    """Twins are numbered."""
    names = distinct_names(plan.methods_of(scene), scene.points)
    return [f"{name} ({index + 1})" if names.count(name) > 1 else name for index, name in enumerate(names)]


def _shown(shot: Shot, names: Sequence[str]) -> tuple[int, Block | None]:
    choice = replace(SHOWN, options=dict(enumerate(names)))
    return shot.knob(choice), menu(choice, shot.knob(choice)) if len(names) > 1 else None


def _spread(shot: Shot, world: World) -> Answer:
    cases = [Case(method, world.size, mapped=True) for method in plan.methods_of(shot.scene)]
    experiment, names = carried_on(shot, "errors", world, cases, shot.knob(plan.RUNS)), _names(shot.scene)
    named, (shown, picker) = dict(zip(names, experiment.series, strict=True)), _shown(shot, names)
    error = "test_error" if len(world.places) else "training_error"
    series = experiment.series[shown]
    results = [
        findings.summary(named, series, error),
        charts.error_histogram(series, error),
        charts.steps_histogram(series),
        findings.cautions(experiment.series),
        text(findings.how_it_runs(world, world.size), "hint"),
    ]
    picture = spread_board(shot, series, names[shown])
    return Answer(picker, picture, results, run_bar(shot, experiment, names))


def _sizes(shot: Shot, world: World) -> Answer:
    methods, names, sizes = plan.methods_of(shot.scene), _names(shot.scene), sweeps.sizes(world)
    middle = replace(SHOWN_SIZE, default=sizes[len(sizes) // 2], options={size: f"{size:,}" for size in sizes})
    size, (shown, picker) = shot.knob(middle), _shown(shot, names)
    cases = [Case(method, each) for method in methods for each in sizes]
    experiment = carried_on(shot, "errors", world, cases, shot.knob(plan.RUNS))
    beside = _beside(shot, experiment, Case(methods[shown], size, mapped=True))
    curves = {name: experiment.series[i * len(sizes) : (i + 1) * len(sizes)] for i, name in enumerate(names)}
    results = [
        charts.error_curves(curves, charts.Axis("training points N", sizes, size, middle.key), world.floor),
        findings.levelling(curves, sizes),
        text(f"{findings.how_it_runs(world, None)} {findings.BANDS}", "hint"),
        findings.cautions(experiment.series),
    ]
    bar = run_bar(shot, experiment, [name for name in names for _ in sizes])
    options = row(picker, menu(middle, size), style="inline")
    return Answer(options, spread_board(shot, beside, f"{names[shown]}, on samples of {size:,}"), results, bar)


def _swept(scene: Scene) -> tuple[Choice, Quantity] | None:
    settings = sweeps.numeric_settings(scene.method, scene.points)
    if not settings:
        return None
    labels = {key: setting.label for key, setting in settings.items()}
    choice = Choice(plan.SWEPT, "Setting", "The setting whose values are tried.", next(iter(labels)), labels)
    return choice, settings[choice.read(scene.knobs)]


def _setting(shot: Shot, world: World) -> Answer:
    method = shot.scene.method
    if (swept := _swept(shot.scene)) is None:
        return _nothing(shot, f"{method.name} has no numeric setting here. Choose another classifier.")
    choice, setting = swept
    curve = control(CURVE, shot.knob(CURVE)) if has_path(shot, setting) else None
    options = row(menu(choice, setting.key), curve, style="inline")
    if curve and shot.knob(CURVE) == "weights":
        return _weights(shot, world, setting, options)
    cases = [
        Case(sweeps.with_value(method, setting, each), world.size) for each in sweeps.values_of(setting, world, method)
    ]
    refine = partial(sweeps.around_the_best, setting)
    experiment = carried_on(shot, "errors", world, cases, shot.knob(plan.RUNS), refine=refine)
    values = [sweeps.value_in(series.case.method, setting) for series in experiment.series]
    chosen = sweeps.value_in(method, setting)
    beside = _beside(shot, experiment, Case(method, world.size, mapped=True))
    here = experiment.series[values.index(chosen)] if chosen in values else beside
    axis = charts.Axis(setting.label, values, chosen, PICK)
    results = [
        charts.error_curves({method.name: experiment.series}, axis, world.floor, split=True),
        stats(findings.split_figures(here)),
        text(f"{findings.lowest(experiment, values, setting.label)} {CLICK} the curve to try a value."),
        text(findings.split_defined(world), "hint") if len(world.places) else None,
        text(f"{findings.how_it_runs(world, world.size)} {findings.BANDS}", "hint"),
        findings.cautions(experiment.series),
    ]
    bar = run_bar(shot, experiment, [method.name] * len(values), (setting.key, values))
    title = f"{setting.label} = {sweeps.worded(setting, chosen)}"
    return Answer(options, spread_board(shot, beside, title), results, bar)


def _weights(shot: Shot, world: World, setting: Quantity, options: Block) -> Answer:
    """One fit for each value, and on the board the fit at the chosen one."""
    method = shot.scene.method
    chosen = sweeps.value_in(method, setting)
    axis = charts.Axis(setting.label, setting.notches[:: 1 + len(setting.notches) // MOST_FITS], chosen, PICK)
    title = f"{setting.label} = {sweeps.worded(setting, chosen)}"
    results = [*weight_path(shot, world, setting, axis), text(f"{CLICK} the curve to try a value.")]
    return Answer(options, column(board(shot, shot.fit(), title=title), grow=1), results, is_repeated=False)


def _beside(shot: Shot, curve: Experiment, case: Case) -> Series:
    runs = min(MOST_RUNS_BESIDE_A_CURVE, curve.runs)
    return carried_on(shot, "boundaries", curve.world, [case], runs, beside=curve).series[0]


def as_shown(scene: Scene) -> Scene:
    """Share writes the script of the classifier on the board."""
    return replace(scene, method=plan.methods_of(scene)[_shown(Shot(scene), _names(scene))[0]])


def answer(scene: Scene, name: str, value: Any) -> Scene | None:
    if name == "load_example":
        return plan.with_example(scene)
    if name == PICK:
        swept = _swept(scene)
        return replace(as_chosen(scene), method=sweeps.with_value(scene.method, swept[1], value)) if swept else scene
    return change_compared(scene, name, value) or change_method(scene, name, value)


PAGE = Page(
    "experiments",
    "Experiments",
    opening_scene,
    draw,
    controls,
    act=first_of(change_data, answer),
    looks=[plan.QUESTION, SHOWN, SHOWN_SIZE, PRESSES, CURVE, SCORE],
    as_shown=as_shown,
)

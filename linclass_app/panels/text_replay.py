"""Training, for texts. The browser has no counts, so the engine draws each step that is asked for."""

from dataclasses import replace

import numpy as np

from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared.stepping import among_all
from linclass_app.panels.why.scores import Score
from linclass_app.panels.why.texts.display import word_lists
from linclass_app.panels.why.texts.tinting import tinted, words_in
from linclass_app.panels.why.texts.working import decimals_for
from linclass_app.settings import Ladder
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, button, column, control, heading, row, text
from linclass_app.stage.fields import weights_field
from linclass_app.stage.markup import chip, count, figure
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.captions import caption
from linclass_app.stage.views.planes import view_of
from linclass_core.arrays import winners
from linclass_core.numerics.ties import weighted_sums
from linclass_core.sparse import design_matrix

LAST = 10**9
STEP = Ladder("text_step", "Step", "Show the classifier after this many steps.", LAST, (0, LAST), valid=(0, LAST))
WORDS_LISTED = 3


def shown_row(shot: Shot, fit: Fit) -> int:
    """The last row of the trace that is not beyond the step that is wanted."""
    return int(np.searchsorted(fit.estimator.trace_.steps, shot.knob(STEP), side="right")) - 1


def step_controls(shot: Shot, fit: Fit) -> Block:
    steps, now = fit.estimator.trace_.steps.tolist(), shown_row(shot, fit)
    last = len(steps) - 1

    def to(label: str, icon: str, wanted: int, *keys: str) -> Block:
        wanted = min(max(wanted, 0), last)
        step = LAST if wanted == last else steps[wanted]
        return button(label, STEP.key, step, icon=icon, keys=keys, disabled=wanted == now)

    slider = control(replace(STEP, stops=tuple(steps), valid=None), steps[now]) if last else None
    return row(
        to("Restart", "replay", 0, "Home"),
        to("Previous step", "chevron_left", now - 1, "ArrowLeft"),
        to("Next step", "chevron_right", now + 1, "ArrowRight"),
        column(slider, grow=1),
        style="inline wrapping",
    )


def board_at_step(shot: Shot, fit: Fit) -> Block:
    """The view is that of the final classifier, so an earlier step is a slice."""
    trace, now, view = fit.estimator.trace_, shown_row(shot, fit), view_of(shot, fit)
    assert view is not None
    assert fit.weights is not None
    weights, cut = trace.weights[now], trace.objective.cut
    if np.array_equal(weights, fit.weights):
        picture = board(shot, fit)
    else:
        predicted = np.take(fit.classes, winners(weighted_sums(weights, design_matrix(fit.points.X)), cut))
        on_plane, classes = view.shown_rows(fit, view.plane.on_plane(weights)), view.among or fit.classes
        field = weights_field(on_plane, classes, cut=cut, shaded=False) | {"isPartial": True}
        words = caption(shot.scene, None, view, has_regions=bool(weights.any()))
        picture = board(shot, fit, field=field, wrong=(predicted != fit.points.labels) & weights.any())
        axes = [axis.replace("signed distance to the", "distance to the final") for axis in picture["axes"]]
        description = f"The texts and the regions after {count(int(trace.steps[now]), 'step')}."
        picture |= {"caption": words, "axes": axes, "probe": None, "description": description}
        if not weights.any():
            picture |= {"field": None}
    return picture | {"step": int(trace.steps[now]), "steps": fit.estimator.n_iter_}


def marked(curves: list[Block], step: int) -> list[Block]:
    """With a line at this step."""

    def with_line(curve: Block) -> Block:
        line = marks.path([(step, edge) for edge in curve["frame"][2:]], colour="muted", dashed=True)
        return curve | {"marks": [*curve["marks"], line], "follows": ""}

    return list(map(with_line, curves))


def step_card(shot: Shot, fit: Fit) -> Block:
    entry, trace, now = Entry.of(fit.method), fit.estimator.trace_, shown_row(shot, fit)
    weights = trace.weights[now]
    title = heading(f"{entry.title(fit)}: {entry.step_name} {trace.steps[now]:,} of {fit.estimator.n_iter_:,}")
    if not weights.any():
        return column(title, text("All weights are 0, so there is no boundary yet. Press **Next step**."))
    mistakes = int(trace.objective.mistakes(weights[None])[0])
    return column(
        title,
        *(_correction(shot, fit, now) if now and entry.corrections(fit) else []),
        text(f"These weights get {mistakes:,} of the {len(trace.objective.codes):,} training texts wrong."),
        word_lists(fit, weights, WORDS_LISTED),
    )


def _correction(shot: Shot, fit: Fit, now: int) -> list[Block]:
    """The text that was wrong, with what the update adds to the weight of each of its words."""
    trace = fit.estimator.trace_
    point = int(among_all(fit, trace.points[[now]])[0])
    label, change = int(fit.points.labels[point]), trace.weights[now] - trace.previous[now]
    if len(change) == 1:
        score, whose = Score(change[0], fit.classes[1], fit.classes[0]), "its weight"
    else:
        rival = fit.classes[trace.rivals[now]]
        score = Score(change[fit.classes.index(label)], label, rival)
        whose = f"its weight for {chip(label)}, and subtracts it for {chip(rival)}"
    message = fit.points.values[point, 0]
    if not fit.points.counting.repeats and fit.points.counting.noun == "word":
        words = f"The update adds the number beneath each word to {whose}."
    else:
        words = "The numbers show how the update changes what each word adds to the score."
    bias = f"The bias changes by {figure(score.weights[0])}."
    return [
        text(f"This text is {chip(label)}, and it was a mistake. {words} {bias}"),
        tinted(shot.scene, score, message, words_in(fit, score, message), decimals_for(score)),
    ]

"""What hovering over a board says, where the browser cannot work it out from the weights that it was sent."""

import numpy as np
from numpy.typing import NDArray

from linclass_app.features import logged_axes
from linclass_app.fitting import Fit
from linclass_app.scene.plane import Plane
from linclass_app.settings import Setting
from linclass_app.stage.blocks import Block, Spec
from linclass_app.stage.markup import chip, probability
from linclass_app.stage.method_drawing import Drawing
from linclass_app.stage.shot import Probe, Shot


def probed(shot: Shot, fit: Fit, name: str, plane: Plane | None, has_weights: bool) -> Spec | None:
    """With many features a hovered point speaks for itself, since it may not lie in the slice that is drawn."""
    probe = shot.viewing.probe
    if probe is None or probe.plot != name or (has_weights and probe.point is None):
        return None
    if fit.points.has_texts and probe.point not in fit.points.ids:
        return None
    row = _row(fit, probe, plane)
    is_outside_logarithm = any(row[0, axis] <= 0 for axis in logged_axes(fit.method, fit.points.width))
    if is_outside_logarithm or fit.undefined(row) is not None:
        return {"text": "no prediction", "marks": [], "point": probe.point}
    drawing, marks = Drawing.of(fit.method), []
    if not fit.has_two_class_models and fit.weights is None:
        marks = drawing.probe_marks(fit, row) if plane is None else drawing.probe_marks_on(plane, fit, row)
    return {"text": _prediction(fit, row), "marks": marks, "point": probe.point}


def with_readout(picture: Block, shot: Shot, fit: Fit, readout: Setting) -> Block:
    """Make hovering over a board show the method's own words on that place, as its `readout` control asks."""
    probe = shot.viewing.probe
    if probe is None or probe.plot != picture["name"]:
        return picture | {"probed": True}
    plane = Plane.unpacked(picture["view"]["plane"], fit.points.width) if picture.get("view") else None
    row = _row(fit, probe, plane)
    words = Drawing.of(fit.method).read_out(fit, row, shot.knob(readout))
    if plane and (probe.point is not None or not picture["field"] or picture["field"]["kind"] != "weights"):
        words = f"{chip(fit.predict(row)[0])}, {words}"
    return picture | {"probed": True, "probe": {"text": words, "marks": [], "point": probe.point}}


def _row(fit: Fit, probe: Probe, plane: Plane | None) -> NDArray[np.float64]:
    """What is hovered, shape (1, D)."""
    if plane is None:
        return np.array([probe.place])
    hovered = fit.points.X[fit.points.ids == probe.point]
    return hovered if len(hovered) else plane.rows([probe.place])


def _prediction(fit: Fit, row: NDArray[np.float64]) -> str:
    found = fit.predictions(row)
    words = chip(fit.classes[found.winner[0]])
    if found.confidence is not None:
        # Of two classes, the formula, the worksheet and the threshold all speak of the second.
        named = 1 if len(fit.classes) == 2 else found.winner[0]
        words += f", p({chip(fit.classes[named])}) = {probability(fit.probabilities(row)[0, named])}"
    if found.ambiguous is not None and found.ambiguous[0]:
        words += " (ambiguous: decided by score)" if fit.has_two_class_models else f" ({Drawing.of(fit.method).tie})"
    return words

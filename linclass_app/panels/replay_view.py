"""What a replay of many features needs beyond its trace: how to work out φ, and what the board says at a step."""

import numpy as np

import linclass_core as core
from linclass_app.fitting import Fit
from linclass_app.stage.blocks import Spec
from linclass_app.stage.shot import Shot
from linclass_app.stage.views import solid
from linclass_app.stage.views.captions import caption
from linclass_app.stage.views.choice import OWN
from linclass_app.stage.views.view import View

ALL_ZERO = "All weights are 0, so there is no boundary yet."
NO_BUMPS = "With Gaussian bumps, only the final regions are drawn. The rings are this step's mistakes."


def basis_of(fit: Fit) -> Spec:
    """For static/js/replay/basis.js. A product lists the features that it multiplies, as few terms have many."""
    if isinstance(fit.basis, core.GaussianBasis):
        return {"kind": "gaussian", "centres": fit.basis.centres_, "widths": fit.basis.widths_}
    features = np.arange(fit.points.width)
    factors = [[feature] for feature in features.tolist()]
    if not fit.is_flat:
        factors = [np.repeat(features, powers).tolist() for powers in fit.basis.exponents_]
    shift, scale = fit.standardising
    return {"kind": "products", "factors": factors, "shift": shift, "scale": scale}


def step_view(shot: Shot, fit: Fit, view: View) -> Spec:
    """For static/js/replay/on_view.js. The view belongs to the final classifier, so an earlier step is a slice."""
    has_surface = view.is_solid and fit.is_flat
    no_regions = caption(shot.scene, None, view, has_regions=False)
    if has_surface:
        words = caption(shot.scene, fit, view, has_regions=False)
    elif isinstance(fit.basis, core.GaussianBasis):
        words = f"{no_regions} {NO_BUMPS}"
    else:
        words = caption(shot.scene, None, view, has_regions=True)
    axes = view.axes
    if axes and view.kind == OWN:
        axes = axes[0].replace("signed distance to the boundary", "distance to the final boundary"), axes[1]
    return {
        "among": view.among,
        "probabilistic": fit.method.entry.probabilistic,
        "box": solid.box_of(fit.points) if has_surface else None,
        "axes": axes,
        "caption": words,
        "captionAtZero": f"{no_regions} {ALL_ZERO}",
    }

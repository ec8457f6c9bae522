"""Each method's own structure, as marks for the board."""

from collections.abc import Sequence

import linclass_core as core
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.entry import Entry
from linclass_app.scene.model import Scene
from linclass_app.stage import marks
from linclass_app.stage.blocks import Spec
from linclass_app.stage.fields import weights_field
from linclass_app.stage.views.choice import OWN
from linclass_app.stage.views.view import View, feature_weights

SAMPLES = 150
MOST_MEMBER_LINES = 10


def structure(fit: Fit, view: View | None = None) -> list[marks.Mark]:
    """With many features, what is true in the board's `view`; nothing if none is given."""
    if fit.points.has_many_features:
        return _structure_in(view, fit) if view else []
    drawn: list[marks.Mark] = [] if fit.line is None or fit.points.one_feature else [marks.normal(fit.line)]
    drawn += member_lines(fit) if fit.has_two_class_models else Entry.of(fit.method).marks(fit)
    if isinstance(fit.basis, core.GaussianBasis) and not fit.points.one_feature:
        drawn.append(marks.dots(fit.basis.centres_, 2.5, colour="accent"))
    return drawn


def _structure_in(view: View, fit: Fit) -> list[marks.Mark]:
    entry, weights = Entry.of(fit.method), feature_weights(fit)
    drawn = [*(member_lines(fit, view) if fit.has_two_class_models else entry.marks_in(view, fit))]
    if isinstance(fit.basis, core.GaussianBasis):
        drawn.append(marks.dots(view.plane.places(fit.basis.centres_), 2.5, colour="accent"))
    # In any other view, w points out of the plane.
    if view.kind == OWN and weights is not None and len(weights) == 1:
        drawn.append(marks.normal(view.plane.on_plane(weights)[0] - [entry.cut(fit), 0, 0]))
    return drawn


def handles(scene: Scene, fit: Fit | NoFit, slot: str) -> list[Spec]:
    """What can be dragged to set the method in this slot, such as "method" or "rival.0"."""
    if isinstance(fit, NoFit) or fit.points.has_many_features:
        return []
    return Entry.of(fit.method).handles(scene, fit, f"{slot}.{fit.method.key}")


def member_lines(fit: Fit, view: View | None = None) -> list[Spec]:
    """The boundary of each two-class model in a multiclass scheme, while there are few enough to tell apart."""
    members, basis = fit.member_weights, fit.basis
    if len(members) > MOST_MEMBER_LINES:
        return []
    if view:
        flat = (feature_weights(fit, weights) for weights in members)
        members, basis = [view.plane.on_plane(weights) for weights in flat if weights is not None], None
    for_classes = isinstance(fit.estimator, core.OneVsRest)
    colours: Sequence[marks.Colour] = fit.classes if for_classes else ["muted"] * len(members)
    return [
        marks.boundary(weights_field(weights, basis=basis), colour=colour, dashed=True)
        for weights, colour in zip(members, colours, strict=False)
    ]


def can_sample(fit: Fit) -> bool:
    return not fit.has_two_class_models and Entry.of(fit.method).can_sample(fit)


def samples(fit: Fit, seed: int = 0, view: View | None = None) -> Spec:
    """New points drawn from a generative model."""
    shift, scale = fit.standardising
    X, labels = fit.estimator.sample(SAMPLES, seed)
    X = shift + scale * X
    return marks.markers(view.plane.places(X) if view else X, labels, opacity=0.35)

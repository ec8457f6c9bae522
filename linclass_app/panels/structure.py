"""Each method's own structure, as marks for the board."""

from collections.abc import Sequence

import linclass_core as core
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods.entry import Entry
from linclass_app.scene.model import Scene
from linclass_app.stage import marks
from linclass_app.stage.blocks import Spec
from linclass_app.stage.fields import weights_field

SAMPLES = 150
MOST_MEMBER_LINES = 10


def structure(fit: Fit) -> list[marks.Mark]:
    drawn: list[marks.Mark] = [] if fit.line is None or fit.points.one_feature else [marks.normal(fit.line)]
    drawn += member_lines(fit) if fit.has_two_class_models else Entry.of(fit.method).marks(fit)
    if isinstance(fit.basis, core.GaussianBasis) and not fit.points.one_feature:
        drawn.append(marks.dots(fit.basis.centres_, 2.5, colour="accent"))
    return drawn


def handles(scene: Scene, fit: Fit | NoFit, slot: str) -> list[Spec]:
    """What can be dragged to set the method in this slot, such as "method" or "rival.0"."""
    return Entry.of(fit.method).handles(scene, fit, f"{slot}.{fit.method.key}") if isinstance(fit, Fit) else []


def member_lines(fit: Fit) -> list[Spec]:
    """The boundary of each two-class model in a multiclass scheme, while there are few enough to tell apart."""
    members = fit.member_weights
    if len(members) > MOST_MEMBER_LINES:
        return []
    for_classes = isinstance(fit.estimator, core.OneVsRest)
    colours: Sequence[marks.Colour] = fit.classes if for_classes else ["muted"] * len(members)
    return [
        marks.boundary(weights_field(weights, basis=fit.basis), colour=colour, dashed=True)
        for weights, colour in zip(members, colours, strict=False)
    ]


def can_sample(fit: Fit) -> bool:
    return not fit.has_two_class_models and Entry.of(fit.method).can_sample(fit)


def samples(fit: Fit, seed: int = 0) -> Spec:
    """New points drawn from a generative model."""
    shift, scale = fit.standardising
    X, labels = fit.estimator.sample(SAMPLES, seed)
    return marks.markers(shift + scale * X, labels, opacity=0.35)

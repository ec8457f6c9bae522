"""Whether any boundary in a fit's features parts its training points."""

from linclass_app.fitting import Fit
from linclass_app.methods.shared.origin import has_bias
from linclass_app.stage.shot import Shot
from linclass_core.budget import OutOfTime
from linclass_core.separability import is_separable


def separable(shot: Shot, fit: Fit) -> bool | None:
    """Whether weights exist that get every training point right; None if it cannot be decided in time."""
    if fit.points.has_texts:
        return None

    def decide() -> bool | None:
        X, labels = fit.points.training
        try:
            return is_separable(fit.features(X), labels, has_bias(fit.method))
        except OutOfTime:
            return None

    return shot.remember(("separable", fit), decide, "Testing separability")

"""One feature, drawn as books draw it: the classes at 0 and 1, and the fitted curve through them."""

import numpy as np
from numpy.typing import NDArray

from linclass_app.fitting import Fit, NoFit
from linclass_app.scene.model import Box
from linclass_app.stage import marks
from linclass_app.stage.blocks import Spec

SAMPLES = 400


def curves(fit: Fit | NoFit | None, window: Box) -> tuple[list[Spec], str]:
    """Return the marks, and the name of the vertical axis. A replay redraws each curve from what it is `of`."""
    if not isinstance(fit, Fit):
        return [], "class"
    X = np.column_stack([np.linspace(*window[:2], SAMPLES), np.zeros(SAMPLES)])

    def curve(y: NDArray[np.float64], of: str | int, colour: marks.Colour = "accent") -> Spec:
        return marks.path(np.column_stack([X[:, 0], np.clip(y, -50, 50)]), colour=colour, width=3) | {"of": of}

    if len(fit.classes) > 2 and fit.has_probabilities:
        each = enumerate(zip(fit.classes, fit.probabilities(X).T, strict=True))
        return [curve(p, k, label) for k, (label, p) in each], "probability of each class"
    if fit.has_probabilities:
        return [curve(fit.probabilities(X)[:, 1], 1)], "probability of the positive class"
    if fit.points.class_count == 2 and fit.own_threshold:
        return [curve(fit.decisions(X), "output")], "fitted output, ‹y›"
    if fit.points.class_count == 2 and fit.method.entry.loss == "squared":
        return [curve((fit.decisions(X) + 1) / 2, "score")], "fitted output, (‹y› + 1) / 2"
    return [curve(fit.predict(X) / (fit.points.class_count - 1), "class")], "predicted class"

"""Softmax outputs trained on squared error."""

from typing import Any

import linclass_core as core
from linclass_app.methods.scikit_learn.equivalent import NoEquivalent
from linclass_app.methods.shared import hyperparameters as hp
from linclass_app.methods.shared.descent import BATCH, Descent, Output
from linclass_app.methods.shared.start import START


class SoftmaxSquared(Descent):
    name = "Softmax, squared error"
    family = "Discriminative"
    lesson_step = ("encodings", 3)
    estimator = core.SoftmaxSquaredError
    formula = r"\min \sum \lVert \operatorname{softmax}(‹W›\phi) - ‹t› \rVert^2"
    summary = "Trains [[?softmax]] probabilities on squared error. Training may miss the best weights."
    advanced = (hp.RATE, hp.EPOCHS)
    folded = (BATCH, START)
    arguments = (hp.NO_L2, hp.RATE, hp.EPOCHS, *folded)
    output = Output("softmax", "chained")

    def equivalent(self, ours: Any) -> NoEquivalent:
        return NoEquivalent("scikit-learn has no softmax trained on squared error.")

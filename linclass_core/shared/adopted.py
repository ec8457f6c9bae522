"""Somebody else's classifier, made to behave as one of ours. It needs only `fit` and `predict`."""

from typing import Any

import numpy as np

from linclass_core.arrays import Floats, Indices, Labels
from linclass_core.estimator import Classifier, clone

# A two-class model that is written by hand mostly knows only one of these pairs.
USUAL_LABELS = (-1, 1), (0, 1)


class StrangePrediction(ValueError):
    """`predict` did not give one of the training labels for each point."""


class Adopted(Classifier):
    """`model_` is a fitted copy of `model`, and `labels_` are the labels that it was given for `classes_`.

    A model that cannot take the two classes' own labels is given −1 and +1, or else 0 and 1.
    """

    def __init__(self, model: Any) -> None:
        self.model = model

    def _inputs(self, X: Floats) -> Any:
        """A copy, since it may change them."""
        return X.copy()

    def _fit(self, X: Floats, codes: Indices) -> None:
        own = tuple(self.classes_.tolist())
        takes_any = len(own) > 2 or is_scikit_learns(self.model)
        outcomes: list[dict[str, Any] | Exception] = []
        for labels in [own] if takes_any else dict.fromkeys([own, *USUAL_LABELS]):
            try:
                if self._fit_on(X, codes, self.classes_ if labels is own else np.array(labels)):
                    break
                outcomes.append(dict(vars(self)))
            except Exception as error:
                outcomes.append(error)
        else:
            self._settle_for(outcomes)
        if (given := tuple(self.labels_.tolist())) != own:
            self.notes_.append(f"It cannot take the labels {own}, so it was given {given} in their place.")

    def _settle_for(self, outcomes: list[dict[str, Any] | Exception]) -> None:
        """No labels did better than its own. If those are words, though, arithmetic on them hid any real fault."""
        chosen = outcomes[0]
        if len(outcomes) > 1 and self.classes_.dtype.kind not in "iuf":
            chosen = next((each for each in outcomes if isinstance(each, dict)), outcomes[1])
        if isinstance(chosen, Exception):
            raise chosen
        vars(self).update(chosen)

    def _fit_on(self, X: Floats, codes: Indices, labels: Labels) -> bool:
        """Return whether it shows that it knows these labels, which one that always predicts the same does not."""
        self.model_, self.labels_, self._gives_signs = clone(self.model), labels, False
        returned = self.model_.fit(self._inputs(X), labels[codes])
        self.model_ = returned if hasattr(returned, "predict") else self.model_
        self._gives_signs = labels.tolist() == [-1, 1] and not self._predicts_bits(X)
        return bool(np.ptp(self._winners(X)))

    def _predicts_bits(self, X: Floats) -> bool:
        predicted = np.asarray(self.model_.predict(self._inputs(X)))
        return bool((predicted == 0).any() and (predicted != -1).all())

    def _winners(self, X: Floats) -> Indices:
        predicted = np.asarray(self.model_.predict(self._inputs(X))).ravel()
        if len(predicted) != len(X):
            raise StrangePrediction(f"predict must return a label for each of {len(X)} rows, not {len(predicted)}.")
        matches = predicted == self.labels_[:, None]
        known = matches.any(axis=0)
        if self._gives_signs:
            known |= predicted == 0  # np.sign, on the boundary
        if not known.all():
            stray, labels = predicted[~known].tolist()[0], self.labels_.tolist()
            raise StrangePrediction(f"predict returned {stray!r}, which is not one of the labels {labels}.")
        return matches.argmax(axis=0)

    def _scores(self, X: Floats) -> Floats:
        """Its own scores, where it has two classes and any. Otherwise +1 for the class it predicts, and −1."""
        if len(self.classes_) > 2:
            return np.where(self._winners(X) == np.arange(len(self.classes_))[:, None], 1.0, -1.0)
        if hasattr(self.model_, "decision_function"):
            return np.reshape(self.model_.decision_function(self._inputs(X)), (1, len(X)))
        if hasattr(self.model_, "predict_proba"):
            return 2 * np.reshape(self.model_.predict_proba(self._inputs(X)), (len(X), -1)).T[-1:] - 1
        return 2.0 * self._winners(X)[None] - 1


def is_classifier(model: object) -> bool:
    return not isinstance(model, type) and hasattr(model, "fit") and hasattr(model, "predict")


def as_labels(predicted: Labels, classes: Labels) -> Labels:
    """A model may answer −1 and +1, or 0 and 1, for two classes with other labels. Return theirs."""
    answers = set(predicted.tolist())
    if answers <= set(classes.tolist()) or not answers <= {-1, 0, 1}:
        return predicted
    if len(classes) == 2:
        return classes[(predicted > 0).astype(np.intp)]
    if len(classes) == 1 and classes[0] != 0 and -1 in answers:
        return np.where(predicted > 0, 1, -1)  # np.sign gives 0 on the boundary
    return predicted


def is_scikit_learns(model: object) -> bool:
    """Not a class that only inherits from one of theirs, which may well be a beginner's."""
    return type(model).__module__.partition(".")[0] == "sklearn"


def as_ours(model: Any) -> Classifier:
    """Return an unfitted copy of any classifier, with our methods."""
    return clone(model) if isinstance(model, Classifier) else Adopted(model)


def as_given(fitted: Any) -> Any:
    """Undo `as_ours`, once it has been fitted."""
    return fitted.model_ if isinstance(fitted, Adopted) else fitted

"""A fit's whole model (basis, multiclass strategy and estimator) as calls to our core or to scikit-learn."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

import linclass_core as core
from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.scikit_learn.calls import Call
from linclass_app.methods.scikit_learn.equivalent import Equivalent, NoEquivalent, when
from linclass_app.methods.scikit_learn.releases import installed
from linclass_core.bases.terms import FORMS, TermsBasis
from linclass_core.estimator import Estimator
from linclass_core.numerics.ties import without_rounding

TIE = "A point is on the boundary. We give it to the earlier class; scikit-learn's predict goes by its rounding error."


def in_core(value: Any) -> Any:
    """Return the call that makes one of our models, with every setting that has a value."""
    if not isinstance(value, Estimator):
        return value.tolist() if isinstance(value, np.ndarray) else value
    settings = {name: in_core(part) for name, part in value.get_params(deep=False).items() if part is not None}
    kind = type(value)
    module = core.__name__ if getattr(core, kind.__name__, None) is kind else kind.__module__
    return Call(f"{module}.{kind.__name__}", **settings)


def in_scikit_learn(fit: Fit) -> Equivalent | NoEquivalent:
    if fit.points.held_out.all():
        return NoEquivalent("scikit-learn needs at least one training point.")
    if fit.has_two_class_models:
        found = _scheme(fit)
    elif fit.points.has_texts:
        found = Entry.of(fit.method).equivalent_on_texts(fit.estimator)
    else:
        found = Entry.of(fit.method).equivalent(fit.estimator)
    if isinstance(found, NoEquivalent):
        return found
    if fit.threshold is not None and not found.same_scores:
        return NoEquivalent("scikit-learn's scores are on another scale, so the threshold does not carry over.")
    steps = [*_basis_steps(fit.basis), *found.preparation]
    model = Call("sklearn.pipeline.make_pipeline", *steps, found.model) if steps else found.model
    step = f"{found.model.name.lower()}__" if steps else ""
    fit_arguments = {step + name: value for name, value in found.fit_arguments.items()}
    differences = (*found.differences, *when(has_a_tie(fit, fit.points.X), TIE))
    return replace(found, model=model, preparation=(), fit_arguments=fit_arguments, differences=differences)


def has_a_tie(fit: Fit, places: NDArray[np.float64]) -> bool:
    """Whether a linear model gives one of these places to the earlier of two classes whose scores tie."""
    if fit.weights is None or not Entry.of(fit.method).has_raw_scores or not len(places):
        return False
    scores = fit.decisions(places)
    if scores.ndim == 1:
        return bool((without_rounding(scores - Entry.of(fit.method).cut(fit), fit.score_sizes(places)) == 0).any())
    return bool(((scores == scores.max(axis=1, keepdims=True)).sum(axis=1) > 1).any())


def known_differences(equivalent: Equivalent) -> tuple[str, ...]:
    """Those of the scikit-learn that is installed here."""
    caveat = equivalent.caveat
    return (*equivalent.differences, *([caveat.words] if caveat and caveat.applies_to(installed()) else []))


def _scheme(fit: Fit) -> Equivalent | NoEquivalent:
    if getattr(fit.estimator, "drop_last", False):
        return NoEquivalent("scikit-learn has no one-vs-rest with K − 1 models.")
    member = Entry.of(fit.method).member_equivalent(fit.estimator.estimators_)
    if isinstance(member, NoEquivalent):
        return member
    in_pairs = isinstance(fit.estimator, core.OneVsOne)
    order = when(in_pairs and member.order_seed is not None, "Each pair of classes is visited in another order.")
    model = Call(f"sklearn.multiclass.{'OneVsOne' if in_pairs else 'OneVsRest'}Classifier", member.model)
    return replace(member, model=model, differences=(*member.differences, *order))


def _basis_steps(basis: Any) -> list[Call]:
    if basis is None:
        return []
    if isinstance(basis, core.GaussianBasis):
        bumps = Call("sklearn.gaussian_process.kernels.RBF", length_scale=basis.widths_.tolist())
        return [Call("sklearn.preprocessing.FunctionTransformer", bumps, kw_args={"Y": basis.centres_.tolist()})]
    if isinstance(basis, TermsBasis):
        terms = ([FORMS[form].__name__, *features] for form, features in basis.terms_)
        return [Call("linclass_app.methods.scikit_learn.scripted.chosen_terms", *terms)]
    scaling = Call("sklearn.preprocessing.StandardScaler")
    powers = Call("sklearn.preprocessing.PolynomialFeatures", degree=basis.degree, include_bias=False)
    return [scaling] * basis.standardize + [powers] * (basis.degree > 1)

"""A method with its settings, and the rule that only methods/ knows one classifier from another."""

import ast
import inspect

import pytest

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.data.sources import recipe
from linclass_app.opening import new_scene
from linclass_app.sharing.document import to_document
from linclass_core.estimator import Classifier
from linclass_core.shared.iterative import IterativeClassifier
from tests.support.server import ROOT

# Lessons name the methods that they teach, and these name the methods on offer or at the start.
LESSON_FOLDERS = ("pages/lessons/", "pages/steps/")
MAY_KNOW = ("linclass_app/methods/", *LESSON_FOLDERS, "linclass_app/catalogue.py")
IMPARTIAL = [
    path
    for folder in ("linclass_app", "pages")
    for path in sorted((ROOT / folder).rglob("*.py"))
    if not path.relative_to(ROOT).as_posix().startswith(MAY_KNOW)
]
OWN_MODULES = {type(entry).__module__ for entry in CATALOGUE.values()}
OWN_SETTINGS = {setting.key for entry in CATALOGUE.values() for setting in entry.arguments}
CLASSES = {kind.__name__ for entry in CATALOGUE.values() for kind in (entry.estimator, type(entry))}
# What any model may have: scikit-learn's conventions, a solver's record, and the parts of a model that wraps others.
COMMON = {
    *("coef_", "intercept_", "classes_", "notes_", "predict_proba", "feature_names_in_", "__dict__"),
    *inspect.get_annotations(IterativeClassifier),
    *("basis_", "estimator_", "estimators_", "model_", "pairs_", "drop_last", "steps"),
    *("shift_", "scale_", "exponents_", "centres_", "widths_", "terms_"),
    *("takes_sparse", "vocabulary_", "n_left_out_"),
}


def texts_in(*nodes):
    inner = (part for node in nodes for part in getattr(node, "elts", [node]))
    return {part.value for part in inner if isinstance(part, ast.Constant)}


def asks_which(node):
    match node:
        case ast.Name(id=name) | ast.alias(name=name) | ast.Attribute(attr=name) if name in CLASSES:
            return True
        case ast.ImportFrom(module=module):
            return module in OWN_MODULES
        case ast.Attribute(value=owner, attr=name):
            return name.endswith("_") and not name.endswith("__") and name not in COMMON and ast.unparse(owner) != "np"
        case ast.Compare(left=left, comparators=others):
            return bool(texts_in(left, *others) & {*CATALOGUE, *(entry.family for entry in CATALOGUE.values())})
        case ast.MatchValue(value=value):
            return bool(texts_in(value) & set(CATALOGUE))
        case (
            ast.Subscript(value=owner, slice=key)
            | ast.Call(func=ast.Attribute(value=owner, attr="get"), args=[key, *_])
        ):
            return ast.unparse(owner).endswith(("values", "arguments")) and bool(texts_in(key) & OWN_SETTINGS)
        case ast.Call(func=ast.Name(id="hasattr" | "getattr"), args=[owner, name, *_]):
            is_model = any(word in ast.unparse(owner) for word in ("model", "estimator", "member"))
            return is_model and bool(texts_in(name) - COMMON)
    return False


def questions_in(code):
    return [ast.unparse(node) for node in ast.walk(ast.parse(code)) if asks_which(node)]


def test_nothing_outside_methods_asks_which_classifier_it_has():
    assert ROOT / "linclass_app/fitting.py" in IMPARTIAL
    found = {path: questions_in(path.read_text(encoding="utf-8")) for path in IMPARTIAL}
    assert {name: questions for name, questions in found.items() if questions} == {}


@pytest.mark.parametrize(
    "code",
    [
        "isinstance(fit.estimator, core.LinearSVM)",
        "method.key == 'perceptron'",
        "method.key in ('lda', 'qda')",
        "entry.family == 'Generative'",
        "hasattr(fit.estimator, 'kneighbors')",
        "fit.estimator.priors_",
        "fit.method.values['solver']",
        "arguments.get('priors')",
        "from linclass_app.methods.knn import METRIC",
    ],
)
def test_each_way_of_asking_is_noticed(code):
    assert questions_in(code)


@pytest.mark.parametrize("key", CATALOGUE)
def test_each_classifier_has_a_module_named_by_its_key_and_settings_with_keys_of_their_own(key):
    entry = CATALOGUE[key]
    assert type(entry).__module__ == f"linclass_app.methods.{key}"
    assert issubclass(entry.estimator, Classifier)
    assert len({setting.key for setting in entry.settings}) == len(entry.settings)


def test_switching_classifier_and_back_keeps_its_settings():
    there = method("knn").changed(k=9, threshold=0.8).switched("svm").changed(C=10.0).switched("lda")
    assert there.switched("knn") == method("knn", k=9, threshold=0.8)
    assert there.switched("knn").switched("svm") == method("svm", C=10.0)
    assert there.switched("knn").switched("knn").values["k"] == 9


def test_the_features_and_the_multiclass_strategy_follow_a_switch_both_ways():
    back = method("knn", k=9, standardize=True).switched("svm").changed(basis="polynomial", multiclass="one_vs_one")
    assert back.switched("knn") == method("knn", k=9, standardize=True, basis="polynomial", multiclass="one_vs_one")


def test_what_a_method_remembers_is_flat_and_no_part_of_its_value():
    travelled = method("svm")
    for key in ["knn", "lda", "svm"] * 5:
        travelled = travelled.switched(key)
    assert set(travelled.earlier) == {"knn", "lda"}
    assert (travelled, hash(travelled), repr(travelled)) == (plain := method("svm"), hash(plain), repr(plain))
    assert to_document(new_scene(recipe("blobs"), travelled)) == to_document(new_scene(recipe("blobs"), plain))

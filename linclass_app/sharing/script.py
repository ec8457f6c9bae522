"""A fit as a Python script that holds its points. The visitor's words enter it only as string literals."""

import inspect
import io
import re
import textwrap
import zipfile
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import linclass_core
from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.scikit_learn import releases, scripted
from linclass_app.methods.scikit_learn.calls import INDENT, LINE_LENGTH, Call, source
from linclass_app.methods.scikit_learn.equivalent import Equivalent
from linclass_app.scene.model import Points, Scene
from linclass_app.sharing import text_script
from linclass_app.sharing.models import has_a_tie, in_core
from linclass_core.numerics.ties import ROUNDING

TEMPLATE = '''\
"""{name}, as set up in LinClass.{step}"""

{needs}

{imports}

{helpers}
def fit(X, y):
{preamble}    model = {model}
    return model.fit(X, y{start})


def predict(model, X):
{prediction}


AXES = {axes}
CLASSES = {classes}
{data}model = fit(X[~held_out], y[~held_out])
predicted = predict(model, X)

for name, part in [("Training", ~held_out), ("Test", held_out)]:
    if part.any():
        print(f"{{name}} accuracy: {{np.mean(predicted[part] == y[part]):.1%}}")
'''

NUMBERS = """\
# Each point: its {coordinates}, its class, and 1 if it is in the test set.
POINTS = {points}

X, y, held_out = POINTS[:, :{width}], POINTS[:, -2].astype(int), POINTS[:, -1] == 1
"""

NEEDS_SCIKIT_LEARN = f'# It needs: pip install "scikit-learn>={releases.OLDEST}"'
NEEDS_CORE = """\
# It needs NumPy 2, and the folder linclass_core beside it.
# Share, in LinClass, gives both in one zip file.
# Or run "pip install ." in a copy of LinClass's source.\
"""
FILE_NAME = "linclass_fit.py"


def write_script(scene: Scene, fit: Fit, equivalent: Equivalent | None = None, with_points: bool = True) -> str:
    """Use scikit-learn's `equivalent` if one is given, and `linclass_core` otherwise. A preview needs no points."""
    model = equivalent.model if equivalent else in_core(fit.model)
    helpers = "".join(f"\n{_copied(name)}\n" for _, name in sorted(_helpers(model)))
    axes = scene.feature_names[: fit.points.width]
    if fit.points.has_texts:
        helpers += text_script.counting_functions(scene.counting.bag(), in_scikit_learn=equivalent is not None)
        axes = scene.column_names
    return TEMPLATE.format(
        name=fit.method.name,
        step=_which_step(fit),
        start="".join(f", {name}={value}" for name, value in equivalent.fit_arguments.items()) if equivalent else "",
        imports=_imports(model, equivalent, fit.points.has_texts),
        helpers=helpers,
        needs=NEEDS_SCIKIT_LEARN if equivalent else NEEDS_CORE,
        preamble="".join(f"{INDENT}{line}\n" for line in _preamble(equivalent)) if equivalent else "",
        model=source(model, INDENT, len("model = ")),
        prediction="\n".join(INDENT + line for line in _prediction(scene, fit, equivalent)),
        axes=source(list(axes), taken=len("AXES = ")),
        classes=source(list(scene.class_names), taken=len("CLASSES = ")),
        data=_data(fit.points) if with_points else "",
    )


def _which_step(fit: Fit) -> str:
    entry = Entry.of(fit.method)
    if not entry.iterative or fit.has_two_class_models:
        return ""
    last = f"{entry.step_name} {fit.estimator.n_iter_:,}"
    return f"\n\nThis is the end of training, {last} in LinClass,\nwherever a replay may be paused.\n"


def _helpers(model: Call) -> set[tuple[str, str]]:
    return {(module, name) for module, name in model.imports() if module == scripted.__name__}


def _copied(name: str) -> str:
    """The source of one of our helpers, without its annotations."""
    return re.sub(r"(:| ->) Any", "", inspect.getsource(getattr(scripted, name)))


def _imports(model: Call, equivalent: Equivalent | None, has_texts: bool) -> str:
    wanted = model.imports() - _helpers(model)
    standard: set[str] = set()
    if has_texts and equivalent:
        wanted.add(text_script.VECTORIZER)
        standard.update(text_script.STANDARD_IMPORTS)
    elif has_texts:
        wanted.add(text_script.BAG)
    by_module = groupby(sorted(wanted), key=lambda pair: pair[0])
    lines = [f"from {module} import {', '.join(name for _, name in pairs)}" for module, pairs in by_module]
    warns = bool(equivalent and equivalent.caveat)
    if warns or source(model) != source(model.on(())):
        standard.update(["import re", *["import warnings"] * warns])
        lines = ["import sklearn", *lines, "", releases.IN_SCRIPT]
    first = sorted(standard, key=lambda line: (line.startswith("from"), line))
    return "\n".join([*first, "", "import numpy as np", *lines]).lstrip()


def _preamble(equivalent: Equivalent) -> list[str]:
    lines = [f"# {line}" for words in equivalent.differences for line in textwrap.wrap(words, LINE_LENGTH - 6)]
    if caveat := equivalent.caveat:
        lines += [f"if {caveat.condition}:", f"{INDENT}warnings.warn(", f"{INDENT * 2}{caveat.words!r}", f"{INDENT})"]
    if equivalent.order_seed is not None:
        lines.append(f"order = np.random.RandomState({equivalent.order_seed}).permutation(len(y))")
        lines.append("X, y = X[order], y[order]")
    return lines


def _prediction(scene: Scene, fit: Fit, equivalent: Equivalent | None) -> list[str]:
    places = fit.points.X if fit.points.has_texts else np.vstack([fit.points.X, scene.query_X])
    core_settles_ties = equivalent is None and fit.threshold is None
    if not core_settles_ties and has_a_tie(fit, places):
        return _prediction_with_ties(fit, places)
    if fit.threshold is None:
        return ["return model.predict(X)"]
    scores = "model.predict_proba(X)[:, 1]" if fit.method.entry.probabilistic else "model.decision_function(X)"
    return [f"return np.where({scores} > {fit.threshold}, {fit.classes[1]}, {fit.classes[0]})"]


def _prediction_with_ties(fit: Fit, places: NDArray[np.float64]) -> list[str]:
    allowed = f"{ROUNDING * fit.score_sizes(places).max():.1g}"
    lines = [
        "# Scores that differ only by binary rounding are a tie, which goes to the earlier class.",
        "scores = model.decision_function(X)",
    ]
    if len(fit.classes) == 2:
        return [*lines, f"return np.where(scores > {fit.cut} + {allowed}, {fit.classes[1]}, {fit.classes[0]})"]
    return [
        *lines,
        f"is_best = scores >= scores.max(axis=1, keepdims=True) - {allowed}",
        f"return np.array({list(fit.classes)})[is_best.argmax(axis=1)]",
    ]


def _data(points: Points) -> str:
    if points.has_texts:
        return text_script.data(points)
    coordinates = {1: "coordinate", 2: "two coordinates"}.get(points.width, f"{points.width} features")
    return NUMBERS.format(coordinates=coordinates, points=_points(points), width=points.width)


def _points(points: Points) -> str:
    columns = *points.X.T[: points.width].tolist(), points.labels.tolist(), points.held_out.astype(int).tolist()
    if points.has_many_features:
        # Python takes a gigabyte to compile a large table that is written as code.
        lines = "\n".join(" ".join(map(repr, row)) for row in zip(*columns, strict=True))
        return f'np.loadtxt("""\n{lines}\n""".splitlines(), ndmin=2)'
    rows = [f"{row}," for row in zip(*columns, strict=True)]
    across = max(1, (LINE_LENGTH - len(INDENT)) // (1 + max(map(len, rows))))
    lines = "\n".join(INDENT + " ".join(rows[start : start + across]) for start in range(0, len(rows), across))
    return f"np.array([\n{lines}\n])"


def with_core(script: str) -> bytes:
    """A zip file of the script and the package that it imports, which no package index has."""
    archive = io.BytesIO(_zipped_core())
    with zipfile.ZipFile(archive, "a", zipfile.ZIP_DEFLATED) as files:
        files.writestr(FILE_NAME, script)
    return archive.getvalue()


@cache
def _zipped_core() -> bytes:
    archive, package = io.BytesIO(), Path(linclass_core.__file__).parent
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        for path in sorted(package.rglob("*.py")):
            files.writestr(path.relative_to(package.parent).as_posix(), path.read_bytes())
    return archive.getvalue()

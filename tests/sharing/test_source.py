"""What the Source dialog shows."""

import importlib
import subprocess
import sys

import pytest

import linclass_core as core
from linclass_app.catalogue import CATALOGUE, method
from linclass_app.sharing.source import source_files, textbook_form


@pytest.mark.parametrize("key", CATALOGUE)
def test_every_method_has_one_short_function_to_copy(key):
    copied = textbook_form(CATALOGUE[key].estimator)
    exec(copied, {})
    assert copied.count("\ndef ") == 1
    assert len(copied.splitlines()) <= 35


def test_what_is_copied_runs_in_an_empty_file(tmp_path):
    use = "*_, w = perceptron(np.array([[1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]]), np.array([-1, -1, -1, 1]))"
    (tmp_path / "copied.py").write_text(f"{textbook_form(core.Perceptron)}\n{use}\nprint(w)", encoding="utf-8")
    assert subprocess.check_output([sys.executable, "copied.py"], cwd=tmp_path, text=True) == "[-4.  3.  2.]\n"


@pytest.mark.parametrize(
    "opening",
    ["", "def _helper(x): return x", "RATE = 1\ndef step(x): return [RATE * y for y in x]", "N = 1\ndef f(n=N): pass"],
)
def test_a_function_that_would_not_run_alone_is_not_offered(opening, tmp_path, monkeypatch):
    (tmp_path / "homework.py").write_text(f"{opening}\nclass Mine: pass\ndef later(): pass\n")
    monkeypatch.syspath_prepend(tmp_path)
    try:
        assert textbook_form(importlib.import_module("homework").Mine) is None
    finally:
        del sys.modules["homework"]


def test_a_class_without_a_file_has_no_textbook_form():
    assert textbook_form(type("Typed", (), {"__module__": "builtins"})) is None


@pytest.mark.parametrize("key", CATALOGUE)
def test_the_first_file_is_the_methods_own(key):
    files = source_files(method(key, basis="gaussian", multiclass="one_vs_one"), classes=3)
    assert f"class {CATALOGUE[key].estimator.__name__}(" in next(iter(files.values()))
    if CATALOGUE[key].learns:
        assert {"bases/gaussian.py", "bases/with_basis.py", "multiclass/one_vs_one.py", "multiclass/scheme.py"} <= set(
            files
        )


def test_the_files_reach_the_hessian_and_leave_out_what_is_not_in_use():
    files = set(source_files(method("logistic", multiclass="one_vs_one"), classes=2))
    assert {"solvers/newton.py", "solvers/curvature.py"} <= files
    assert not {"shared/validation.py", "multiclass/one_vs_one.py", "bases/with_basis.py"} & files

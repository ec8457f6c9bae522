"""The code behind a method: its textbook function, ready to copy, and the files that hold its mathematics."""

import ast
import builtins
import inspect
import symtable
from contextlib import suppress
from types import ModuleType

import linclass_core as core
from linclass_app.features import basis_for
from linclass_app.scene.method import Method

# All that a textbook function needs. Its annotations name the core's types, so they are left unevaluated.
PREAMBLE = "from __future__ import annotations\n\nimport numpy as np\n\n\n"
# Modules of the core that hold none of a method's mathematics.
PLUMBING = ("arrays", "budget", "estimator", "iterative", "lazy", "status", "trace", "validation")
SCHEMES = {"one_vs_rest": core.OneVsRest, "one_vs_rest_but_last": core.OneVsRest, "one_vs_one": core.OneVsOne}


def textbook_form(estimator: type) -> str | None:
    """The function that opens the estimator's module, as a file that runs by itself; None if there is no such one."""
    text = _text_of(inspect.getmodule(estimator))
    first = next((node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef | ast.ClassDef)), None)
    if not isinstance(first, ast.FunctionDef) or first.name.startswith("_") or first.decorator_list:
        return None
    copied = f"{PREAMBLE}{ast.get_source_segment(text, first)}\n"
    needed = _globals_read(symtable.symtable(copied, first.name, "exec"))
    return copied if needed <= {"np", first.name, *vars(builtins)} else None


def source_files(method: Method, classes: int) -> dict[str, str]:
    """By path: the method's own file, those of its basis and multiclass strategy, and those that they draw on."""
    basis, scheme = basis_for(method), SCHEMES.get(method.values["multiclass"]) if classes > 2 else None
    parts = method.entry.estimator, basis, scheme
    modules = [module for part in parts if part is not None and (module := inspect.getmodule(part))]
    for module in modules:  # which grows as it is read
        used = dict.fromkeys(filter(None, map(inspect.getmodule, vars(module).values())))
        modules += [other for other in used if _holds_mathematics(other) and other not in modules]
    return {_path_of(module): text for module in modules if (text := _text_of(module))}


def _holds_mathematics(module: ModuleType) -> bool:
    names = module.__name__.split(".")
    return names[0] == core.__name__ and len(names) > 1 and names[-1] not in PLUMBING


def _path_of(module: ModuleType) -> str:
    return module.__name__.removeprefix(f"{core.__name__}.").replace(".", "/") + ".py"


def _text_of(module: ModuleType | None) -> str:
    """A class that was typed at a prompt has no file, and gives no text."""
    with suppress(OSError, TypeError):
        return inspect.getsource(module) if module else ""
    return ""


def _globals_read(scope: symtable.SymbolTable) -> set[str]:
    own = {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global() and symbol.is_referenced()}
    return own.union(*(_globals_read(inner) for inner in scope.get_children() if inner.get_name() != "__annotate__"))

"""The manual's examples give the output that it shows."""

import doctest
from pathlib import Path

import linclass_core

DOCS = Path(__file__).parents[2] / "docs"


def test_the_examples_of_using_the_core_run():
    results = doctest.testfile(str(DOCS / "core.md"), module_relative=False, encoding="utf-8")
    assert results.attempted > 20
    assert results.failed == 0


def test_every_public_name_is_documented():
    text = "".join((DOCS / page).read_text(encoding="utf-8") for page in ("methods.md", "core.md"))
    assert [name for name in linclass_core.__all__ if name not in text] == []

"""The example notebook, and the examples in the manual."""

import doctest

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support.server import ROOT


@pytest.mark.slow
def test_the_example_finds_the_bug_and_then_agrees():
    notebook = nbformat.read(ROOT / "examples" / "perceptron.ipynb", 4)
    NotebookClient(notebook, timeout=120).execute(cwd=ROOT)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [output for output in outputs if output.output_type == "stream"]
    assert sum("image/png" in output.data for output in outputs) == 2
    found, mended = (words for output in outputs if (words := output.data.get("text/plain", "")).startswith("The runs"))
    assert "Your bias is never updated" in found
    assert mended.startswith("The runs agree")


def test_the_manuals_examples_run():
    failed, attempted = doctest.testfile(str(ROOT / "docs" / "notebook.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 5) == (0, True)

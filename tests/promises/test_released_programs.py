"""A program written against a release keeps working. tests/sharing/test_frozen.py does the same for what was stored."""

import doctest
import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

from app import SECTIONS
from linclass_app.engine.workspace import Workspace
from tests.support.pictures import blocks_of, words_of
from tests.support.stage_client import DirectClient

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
ROUTES = """training compare lessons geometry least-squares perceptron margin multiclass losses logistic basis-functions
generative neighbors metrics encodings fisher bias-variance experiments room deck deck-lecture deck-problem-set"""


def examples(markdown):
    return re.findall(r"^```(?:python|pycon)\n(.*?)^```$", markdown, re.DOTALL | re.MULTILINE)


def released(page, version=2):
    manual = (FIXTURES / f"examples-v{version}.md").read_text(encoding="utf-8")
    return "\n".join(examples(manual.split(f"## {page}\n")[1].split("\n## ")[0]))


def run(code):
    exec(code, names := {})
    return names


def test_the_readmes_example(capsys):
    run(released("README.md"))
    assert capsys.readouterr().out == "18 [[3. 2.]] [-4.]\n"


@pytest.mark.parametrize(("page", "version"), [("core.md", 1), ("core.md", 2), ("notebook.md", 2)])
def test_the_examples_at_a_prompt(page, version):
    test = doctest.DocTestParser().get_doctest(released(page, version), {}, page, None, 0)
    results = doctest.DocTestRunner().run(test)
    assert (results.failed, results.attempted) == (0, released(page, version).count(">>> "))


def test_the_example_of_a_host():
    assert run(released("architecture.md"))["answer"]["request"] == 1


def test_the_example_of_reading_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = "Adelie,39,18,181\nAdelie,,,\nAdelie,40,17,186\nGentoo,46,13,211\nGentoo,50,16,230\n"
    Path("penguins.csv").write_text("species,bill_length_mm,bill_depth_mm,flipper_length_mm\n" + rows)
    points = run(released("data-files.md"))["points"]
    assert points.X.tolist() == [[39, 181], [40, 186], [46, 211], [50, 230]]
    assert list(points.labels) == ["Adelie", "Adelie", "Gentoo", "Gentoo"]
    assert points.class_names == ("Adelie", "Gentoo")
    assert "line 3" in " ".join(points.notes)


@pytest.mark.parametrize(
    "recipe",
    [
        released("teaching.md", 1),
        released("teaching.md"),
        *examples((ROOT / "docs" / "adding-a-lesson.md").read_text(encoding="utf-8")),
    ],
    ids=["version 1", "version 2", "present"],
)
def test_the_recipe_for_a_lesson_gives_one_that_steps_and_follows_edits(recipe):
    lesson = run(recipe)["LESSON"]
    client = DirectClient(Workspace([lesson.page]), page=lesson.route)
    for index, step in enumerate(lesson.steps):
        client.act("step", index)
        assert step.title in words_of(client.state["picture"])
        before = blocks_of(client.state["picture"], "stats")
        client.ask({"kind": "relabel", "ids": list(range(10)), "label": 1})
        assert blocks_of(client.state["picture"], "stats") != before
    client.ask({"kind": "clear"})
    assert blocks_of(client.state["picture"], "stats") == []


@pytest.mark.parametrize(
    "line", (FIXTURES / "signatures-v1.txt").read_text().splitlines(), ids=lambda s: s.split("(")[0]
)
def test_a_released_name_takes_its_old_arguments_first_with_their_old_defaults(line):
    name, opening, arguments = line.partition("(")
    old = inspect.signature(run(f"def old{opening}{arguments}: ...")["old"]).parameters
    new = inspect.signature(resolve_name(name)).parameters

    def by_position(parameters):
        return [each.name for each in parameters.values() if each.kind <= each.POSITIONAL_OR_KEYWORD]

    assert by_position(new)[: len(by_position(old))] == by_position(old)
    for each in old.values():
        assert each.default in (each.empty, new[each.name].default)
    assert all(each.default is not each.empty for each in new.values() if each.name not in old)


def test_every_released_route_is_still_a_page():
    pages = [page for section in SECTIONS.values() for page in section]
    assert {"", *ROUTES.split()} <= {page.route for page in pages}

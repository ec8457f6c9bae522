"""Every text takes its symbols from the table, and a user's words never do."""

import json
import random
import re
import subprocess
from dataclasses import replace
from functools import cache
from pathlib import Path

import playwright
import pytest

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.questions.asking import GIVE_UP
from linclass_app.course.questions.kinds import question
from linclass_app.data.sources import recipe
from linclass_app.hosts.vendor import katex_script
from linclass_app.notation import BISHOP, NOTATIONS, SYMBOLS
from linclass_app.opening import new_scene
from linclass_app.panels.notation_control import NOTATION
from linclass_app.panels.worksheet import TAB
from linclass_app.scene.edits import with_knobs
from linclass_app.stage.shot import Shot
from pages import compare, experiments, lesson_map, playground, training
from pages.lessons import LESSONS
from tests.decks.visitors import Visitor, six
from tests.support.pictures import blocks_of, words_of
from tests.support.wide import clouds

# The fields of a block that nobody reads, and prose, which is a teacher's.
UNSEEN = {"name", "key", "tag", "id", "edit", "value", "click", "svg", "hovertemplate", "nodes"}
PACKED = re.compile(r"[A-Za-z0-9+/=]{12,}")
BARE = re.compile(r"(?<![A-Za-z\\'’])(?<!S_)[twyTWθ](?![A-Za-z])|\\theta|(?<![\w\\'’])b(?![A-Za-z])")
PLACEHOLDER = re.compile("|".join(map(re.escape, SYMBOLS)))
PARSE = """
const module = await import(process.argv[1]);
const katex = Object.values(module).find((each) => each?.renderToString);
let input = "";
for await (const piece of process.stdin.setEncoding("utf8")) input += piece;
for (const tex of JSON.parse(input)) katex.renderToString(tex, { strict: false, displayMode: true });
"""


def texts_in(part):
    if isinstance(part, str):
        if not PACKED.fullmatch(part):
            yield part
    elif isinstance(part, dict):
        for key, each in part.items():
            if key not in UNSEEN:
                yield from texts_in(each)
    elif isinstance(part, list | tuple):
        for each in part:
            yield from texts_in(each)


def lesson_pictures():
    for lesson in LESSONS:
        for step in range(len(lesson.titles)):
            scene = lesson.scene(step)
            yield lesson.draw(Shot(scene, at_rest=False))
            if lesson.check_at(scene):
                yield lesson.draw(Shot(lesson.answer(scene, GIVE_UP, None), at_rest=False))


def classifier_pictures():
    chance = random.Random(0)
    for key, entry in CATALOGUE.items():
        tables = [new_scene(recipe("counts", {"size": 20})), clouds(3, 2, size=21), clouds(3, 6, size=21)]
        for table in tables:
            brief = {"max_epochs": 3} if "max_epochs" in method(key).values else {}
            scene = replace(table, method=method(key, **brief), queries=(tuple(table.points.values[0]),))
            for page in [playground.PAGE, *[training.PAGE] * entry.iterative]:
                yield page.controls(scene)
                yield page.draw(Shot(with_knobs(scene, report=chance.choice(["counts", "more"])), at_rest=False))
            for tab in TAB.options:
                yield playground.draw(Shot(with_knobs(scene, worksheet=True, sheet=tab), at_rest=False))


@cache
def everything():
    """The texts as they are in the source, with their placeholders, and the lines of TeX among them."""
    pictures = [*lesson_pictures(), *classifier_pictures()]
    for page in compare.PAGE, experiments.PAGE, lesson_map.PAGE:
        pictures += [page.draw(Shot(page.opening(), at_rest=False)), page.controls and page.controls(page.opening())]
    formulas = {entry.formula for entry in CATALOGUE.values()}
    texts = {*texts_in(pictures), *formulas, *(lesson.derivation for lesson in LESSONS)}
    texts -= {NOTATION.help, *NOTATION.options, *NOTATION.options.values()}
    return sorted(texts), sorted({*formulas, *formula_lines(pictures)})


def formula_lines(part):
    if isinstance(part, dict):
        yield from part["lines"] if part.get("type") == "formula" else formula_lines(list(part.values()))
    elif isinstance(part, list):
        for each in part:
            yield from formula_lines(each)


def test_no_text_has_a_symbol_that_is_not_from_the_table():
    texts, _ = everything()
    assert sum("‹" in text for text in texts) > 200
    assert [text for text in texts if BARE.search(PLACEHOLDER.sub("_", text))] == []


@pytest.mark.parametrize("key", NOTATIONS)
def test_every_placeholder_is_filled_in(key):
    assert [text for text in NOTATIONS[key].fill(everything()[0]) if "‹" in text] == []


def test_every_formula_parses_in_every_notation(tmp_path):
    texts, lines = everything()
    formulas = [line for line in lines if "$" not in line]
    formulas += [tex for text in texts for _, tex in re.findall(r"(\$\$?)((?:\\.|[^$\\])+)\1", text)]
    written = {notation.write(tex) for tex in formulas for notation in NOTATIONS.values() if "‹" in tex}
    assert len(written) > 400
    node = next((Path(playwright.__file__).parent / "driver").glob("node*"))
    library = tmp_path / "katex.mjs"
    library.write_bytes(katex_script().read_bytes())
    command = [node, "--input-type=module", "-e", PARSE, library.as_uri()]
    parsed = subprocess.run(command, input=json.dumps(sorted(written)), text=True, capture_output=True)
    assert parsed.returncode == 0, parsed.stderr[-600:]


@pytest.mark.parametrize("key", [key for key in NOTATIONS if key != BISHOP.key])
def test_no_letter_has_two_meanings(key):
    meanings = ["‹t›", "‹T›", "‹y›", "‹p›", "‹w›", "‹W›", "‹w₀›", "‹θ›", "‹b›"]
    assert len({NOTATIONS[key].write(each) for each in meanings}) == len(meanings)


def test_a_list_of_weights_starts_with_the_bias_and_each_class_has_its_own():
    scene = replace(clouds(3, 6), notation=NOTATIONS["w_b"])
    assert r"f_k = b_k + \sum_{j=1}^{6} w_{kj} x_j" in words_of(scene.written(playground.draw(Shot(scene))))
    numbers = scene.written(playground.draw(Shot(with_knobs(scene, worksheet=True, sheet="numbers"))))
    assert [row[0] for row in blocks_of(numbers, "copyable")[0]["rows"]][:3] == ["b", "w₁", "w₂"]


def test_names_that_look_like_symbols_stay_as_they_are():
    scene = new_scene(recipe("blobs"), method("svm"))
    scene = replace(scene, class_names=("t", "‹t›"), column_names=("w₀", "‹y›"), notation=NOTATIONS["beta"])
    shown = list(texts_in(scene.written(playground.draw(Shot(scene)))))
    assert {"w₀", "‹y›"} <= set(shown)
    assert any(re.fullmatch(r"f = .*\\text\{w₀\}.*\\text\{‹\{\}y›\}.*", text) for text in shown)
    assert r"\text{‹{}t›}\text{ where } f > 0" in shown


def test_a_teachers_words_stay_as_they_are():
    words, asked = "‹w› and $t w_0 ‹y›$", question("choice", options="‹t›\n$‹t›$", right=1)
    step = DeckStep("", replace(six(), notation=NOTATIONS["beta"]), title="‹w₀›", words=words, question=asked)
    student = Visitor()
    student.opens(Deck("Mine", (step, replace(step, id="second"))))
    shown = json.dumps(student.state["picture"], ensure_ascii=False)
    for own in "‹w› and ", "t w_0 ‹y›", r"\\‹t›", "$‹{}t›$", r"\\‹w₀›":
        assert own in shown
    assert "β₀" not in shown

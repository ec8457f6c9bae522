"""Each type of block is declared once, and the rest of the app follows the declaration."""

import re
import subprocess
import sys

from linclass_app.dialogs import parts as dialog_parts
from linclass_app.hosts.server.assets import STATIC
from linclass_app.room.phones import _watched
from linclass_app.stage import block_types
from linclass_app.stage.block import BLOCK_TYPES, BlockType
from linclass_app.stage.blocks import column, formula

VIEWS = (STATIC / "js/blocks/views.js").read_text(encoding="utf-8")
DECLARED = [each for each in vars(block_types).values() if isinstance(each, BlockType)]
OF_DIALOGS = [each for each in vars(dialog_parts).values() if isinstance(each, BlockType)]


def test_the_declared_types_are_those_that_the_stage_has_views_for():
    views = re.findall(r"^  (\w+): ", VIEWS, re.MULTILINE)
    assert sorted(each.id for each in DECLARED) == sorted(views)


def test_the_types_that_only_dialogs_have_are_those_that_dialogs_have_views_for():
    source = (STATIC / "js/dialogs/parts.js").read_text(encoding="utf-8")
    listed = re.search(r"^  return \{$(.*?)^  \};$", source, re.MULTILINE | re.DOTALL)[1]
    assert sorted(each.id for each in OF_DIALOGS) == sorted(re.findall(r"^    (\w+)", listed, re.MULTILINE))


def test_only_controls_and_blocks_that_hold_others_are_declared_without_a_part():
    controls = {each.id for each in DECLARED if each.is_control}
    assert {each.id for each in DECLARED + OF_DIALOGS if each.part is None} == controls | {"group", "fold"}


def test_no_two_types_share_an_id():
    assert sorted(each.id for each in DECLARED + OF_DIALOGS) == sorted(BLOCK_TYPES)


def test_a_block_tells_figures_to_leave_it_out_if_its_declaration_says_so():
    for each in DECLARED + OF_DIALOGS:
        assert each.make({}).get("notInFigures", False) == (not each.in_figures)


def test_phones_show_a_new_type_if_its_declaration_says_so(monkeypatch):
    monkeypatch.setitem(BLOCK_TYPES, "new", None)  # so that the declarations below are taken back
    shown = BlockType("new", on_phones=True, in_figures=True, part=None).make({})
    assert _watched(column(shown))["children"] == [shown]
    hidden = BlockType("new", on_phones=False, in_figures=True, part=None).make({})
    assert _watched(column(hidden, formula("w")))["children"] == [None, formula("w")]


def test_mypy_refuses_an_undeclared_type_and_a_missing_misspelt_or_mistyped_field(tmp_path):
    right = [
        "from linclass_app.dialogs.parts import REFUSAL",
        "from linclass_app.stage.block import Block",
        "from linclass_app.stage.block_types import FORMULA",
        'right: Block = FORMULA.make({"lines": ["w"]}) | {"grow": 1}',
    ]
    wrong = [
        'undeclared: Block = {"type": "poem", "lines": ["w"]}',
        "FORMULA.make({})",
        'FORMULA.make({"lines": ["w"], "gorw": 1})',
        'FORMULA.make({"lines": 1})',
        'right | {"gorw": 1}',
        'right | {"grow": "much"}',
        'right | {"type": "poem"}',
        'REFUSAL.make({"text": 1})',
    ]
    page = tmp_path / "page.py"
    page.write_text("\n".join(right + wrong), encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path / "cache", page]
    report = subprocess.run(command, cwd=STATIC.parents[1], capture_output=True, text=True, check=False).stdout
    refused = {int(number) for number in re.findall(r"page\.py:(\d+): error", report)}
    assert refused == {len(right) + number for number, _ in enumerate(wrong, 1)}, report

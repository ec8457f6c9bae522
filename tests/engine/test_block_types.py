"""Each type of block is declared once, and the rest of the app follows the declaration."""

import re

from linclass_app.hosts.server.assets import STATIC
from linclass_app.stage import block_types
from linclass_app.stage.block import BlockType

DECLARED = [each for each in vars(block_types).values() if isinstance(each, BlockType)]


def test_the_declared_types_are_those_that_the_stage_has_views_for():
    source = (STATIC / "js/blocks/views.js").read_text(encoding="utf-8")
    views = re.findall(r"^  (\w+): ", source, re.MULTILINE)
    assert sorted(each.id for each in DECLARED) == sorted(views)


def test_only_controls_and_blocks_that_hold_others_are_declared_without_a_part():
    controls = {each.id for each in DECLARED if each.is_control}
    assert {each.id for each in DECLARED if each.part is None} == controls | {"group", "fold"}

"""The parts of a page's picture and controls, of which a step shows those that are ticked."""

from collections.abc import Callable, Iterator

from linclass_app.stage.block_types import type_of
from linclass_app.stage.blocks import Block, column
from linclass_app.stage.parts import NEVER, PARTS, Part

# Saved decks know these controls by their first names.
STORED_NAMES = {"load_example": "example"}


def part_of(block: Block) -> Part | None:
    """None for a block that only holds others, and for a board, which every step shows."""
    if "part" in block:
        return PARTS[block["part"]]
    if block.get("editable"):
        return None
    declared = type_of(block)
    if declared.is_control:
        return _part_of_control(block)
    return declared.part


def _part_of_control(block: Block) -> Part:
    name = (block["edit"] or {}).get("name") if block["type"] == "button" else block["name"]
    if not name:
        return NEVER
    # The same tick serves a setting whichever classifier or data set has it.
    first, *rest = STORED_NAMES.get(name, name).split(".")
    place = [each for each in rest[:-1] if each.isdecimal()]
    whose = f"Classifier {int(place[0]) + 1}: " if first == "rival" and place else ""
    return Part(".".join([first, *place, *rest[-1:]]), whose + block["label"], is_control=True)


def instructs(block: Block) -> bool:
    """Whether it tells the reader to do something, such as “Drag a point”."""
    return block.get("role") == "instruction"


def _children(block: Block) -> list[Block | None]:
    return [block["head"], block["body"]] if block["type"] == "fold" else block.get("children", [])


def parts_in(block: Block | None) -> Iterator[tuple[Part, Block]]:
    if block is None:
        return
    if (part := part_of(block)) is None:
        for child in _children(block):
            yield from parts_in(child)
    elif part != NEVER:
        yield part, block


def pruned(
    block: Block | None, is_shown: Callable[[Part], bool], each: Callable[[Block], Block | None]
) -> Block | None:
    """A picture without the parts that are not shown, nor the groups left empty. What stays goes through `each`."""
    if block is None:
        return None
    if (part := part_of(block)) is None and not block.get("editable"):
        children = [pruned(child, is_shown, each) for child in _children(block)]
        if block["type"] == "fold":
            return column(*children) if any(children) else None
        return block | {"children": children} if any(children) else None
    if part is None or (part != NEVER and is_shown(part)):
        return each(block)
    # An unseen player still holds the board at the step that was captured.
    return block | {"tag": "still"} if block["type"] == "player" else None


def without_panel(block: Block | None) -> tuple[Block | None, Block | None]:
    """A picture without the panel beside its board, and that panel."""
    if block is None or block.get("layout") == "panel":
        return None, block
    for index, child in enumerate(children := block.get("children", [])):
        rest, panel = without_panel(child)
        if panel:
            return block | {"children": [*children[:index], rest, *children[index + 1 :]]}, panel
    return block, None

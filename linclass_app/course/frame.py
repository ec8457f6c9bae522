"""The row at the top of a lesson or a deck: its title, and the ways from step to step."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from linclass_app import checks
from linclass_app.settings import Choice
from linclass_app.stage.block import Changes
from linclass_app.stage.blocks import Block, button, heading, menu, row
from linclass_app.stage.markup import plain

GO, ADVANCE = "step", "advance"
# Like GO, but a step that is already open is not reset.
OPEN = "open_step"
MOST_BUTTONS = 12


@dataclass(frozen=True)
class Slide:
    """What a step shows: boards and plots on the left, and a few words, figures and controls on the right."""

    picture: Block
    words: Sequence[Block | None]
    is_met: bool = False  # whether the scene meets the step's goal
    guess_applies: bool = True  # False where edits have made the step's right guess untrue


class Stop(NamedTuple):
    label: str
    title: str
    style: str = ""
    has_board: bool = True


def wanted_step(name: str, value: Any, step: int, count: int) -> int | None:
    """The step that one of the row's buttons opens afresh; None to stay on this one as it is."""
    if name == GO:
        return checks.whole(value, "The step", 0, count - 1)
    if name == OPEN:
        wanted = checks.whole(value, "The step", 0, count - 1)
    else:
        # Relative, so that quick presses of a presenter's remote all count.
        wanted = step + checks.whole(value, "The advance", -1, 1)
    return wanted if 0 <= wanted < count and wanted != step else None


def top_row(
    title: str, stops: Sequence[Stop], step: int, beyond: Changes | None = None, *extras: Block | None
) -> Block:
    """`beyond` has what Next becomes on the last step, where it is otherwise disabled."""
    onward = button("Next", ADVANCE, 1, icon="chevron_right", keys=["PageDown"])
    if step == len(stops) - 1:
        onward |= beyond or {"disabled": True}
    buttons = [
        button("Previous", ADVANCE, -1, icon="chevron_left", keys=["PageUp"], disabled=step == 0),
        *_numbers(stops, step),
        onward,
    ]
    reset = button(
        "Reset",
        GO,
        step,
        icon="restart_alt",
        help="Put this step back as it was prepared.",
        disabled=not stops[step].has_board,
    )
    moves = (each | {"reframes": True} for each in [*buttons * (len(stops) > 1), reset])
    return row(heading(title, 1) if title else row(), row(*extras, *moves, style="inline steps"), style="inline spread")


def _numbers(stops: Sequence[Stop], step: int) -> list[Block]:
    if len(stops) > MOST_BUTTONS:
        titles = {i: f"{stop.label}. {plain(stop.title)}" for i, stop in enumerate(stops)}
        return [menu(Choice(GO, "Step", "Go to any step.", 0, titles), step, labelled=False)]
    # Only Reset should take edits away, and not the second press of a double click.
    return [
        button(stop.label, OPEN, i, help=stop.title, chosen=i == step, style=stop.style) for i, stop in enumerate(stops)
    ]

"""Every type of block: its fields, and where it is shown. blocks.py has short ways to make the usual ones."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired

from linclass_app.stage import parts
from linclass_app.stage.block import (
    BLOCK_TYPES,
    Block,
    BlockType,
    ButtonOptions,
    Common,
    ControlOptions,
    FilesOptions,
    PlotOptions,
    Spec,
)

# Blocks that hold others


class Group(Common):
    layout: Literal["row", "column", "grid", "panel"]
    children: Sequence[Block | None]
    style: str
    columns: NotRequired[int]


class Fold(Common):
    name: str
    plot: str
    remembered: bool
    inUse: bool
    head: Block
    body: Block


class Link(Common):
    name: str
    svg: str
    body: Block


class Guide(Common):
    name: str  # the lesson's route. The tag is the step
    head: Block  # shown until it is finished
    body: Block
    isGuessing: bool
    isFinished: bool
    news: str  # while the visitor's own edits meet the goal


GROUP = BlockType[Group]("group", on_phones=True, in_figures=True, part=None)
FOLD = BlockType[Fold]("fold", on_phones=False, in_figures=True, part=None)
LINK = BlockType[Link]("link", on_phones=False, in_figures=True, part=parts.OTHER)
GUIDE = BlockType[Guide]("guide", on_phones=False, in_figures=False, part=parts.NEVER)

# Words and numbers


class Text(Common):
    text: str
    style: str
    help: NotRequired[str]
    role: NotRequired[Literal["instruction"]]


class Prose(Common):
    nodes: Sequence[Spec | str]


class TintedText(Common):
    pieces: Sequence[Spec]  # each has plain `text`. A word also has a `note`, and a `tint` or `isUnknown`


class Formula(Common):
    lines: Sequence[str]


class Stats(Common):
    figures: Sequence[tuple[str, str]]


class Table(Common):
    head: Sequence[str | Spec]
    rows: Sequence[Sequence[str | Spec]]
    caption: str
    style: str


class Copyable(Common):
    name: str
    head: Sequence[str]
    rows: Sequence[Sequence[str | float]]


class PointTable(Common):
    name: str
    ids: Any
    columns: Sequence[Spec]
    longestPaste: int


class Progress(Common):
    label: str
    done: int
    total: int


TEXT = BlockType[Text]("text", on_phones=True, in_figures=True, part=parts.WORDS)
PROSE = BlockType[Prose]("prose", on_phones=True, in_figures=True, part=parts.OTHER)
TINTED_TEXT = BlockType[TintedText]("tinted_text", on_phones=True, in_figures=True, part=parts.OTHER)
FORMULA = BlockType[Formula]("formula", on_phones=True, in_figures=True, part=parts.FORMULA)
STATS = BlockType[Stats]("stats", on_phones=True, in_figures=True, part=parts.LARGE_FIGURES)
TABLE = BlockType[Table]("table", on_phones=True, in_figures=True, part=parts.TABLES)
COPYABLE = BlockType[Copyable]("copyable", on_phones=True, in_figures=True, part=parts.OTHER)
POINT_TABLE = BlockType[PointTable]("point_table", on_phones=False, in_figures=True, part=parts.OTHER)
PROGRESS = BlockType[Progress]("progress", on_phones=True, in_figures=False, part=parts.OTHER)

# Plots


class Plot(Common, PlotOptions):
    name: str
    frame: Sequence[float]
    description: str
    title: str
    axes: Sequence[str] | None
    equal: bool
    field: Spec | None
    marks: Sequence[Spec]
    click: str | None


class Chart(Common):
    name: str
    description: str
    traces: Sequence[Spec] | None
    layout: Spec
    click: str


PLOT = BlockType[Plot]("plot", on_phones=True, in_figures=True, part=parts.PLOTS)
CHART = BlockType[Chart]("chart", on_phones=True, in_figures=True, part=parts.PLOTS)

# Images


class Images(Common):
    shape: tuple[int, int]
    tiles: Sequence[Spec]
    caption: str
    style: str


class WeightSteps(Common):
    shape: tuple[int, int]
    features: Sequence[int]


IMAGES = BlockType[Images]("images", on_phones=True, in_figures=True, part=parts.IMAGES)
WEIGHT_STEPS = BlockType[WeightSteps]("weight_steps", on_phones=True, in_figures=True, part=parts.IMAGES)

# Replays


class Player(Common):
    compact: bool
    caption: str
    run: Spec | None


class AnswerKey(Common):
    run: Spec
    byVisit: bool
    mostRows: int


PLAYER = BlockType[Player]("player", on_phones=True, in_figures=False, part=parts.REPLAY)
WORKED_STEP = BlockType[Common]("worked_step", on_phones=True, in_figures=True, part=parts.WORKED_STEP)
ANSWER_KEY = BlockType[AnswerKey]("answer_key", on_phones=False, in_figures=True, part=parts.OTHER)

# Controls. A figure shows the value of those that it has, as text.


class Button(Common, ButtonOptions):
    label: str
    edit: Spec | None
    help: str
    icon: str
    svg: str
    keys: Sequence[str]
    chosen: bool | None
    disabled: bool
    style: str


class Control(Common, ControlOptions):
    name: str
    label: str
    help: str
    value: Any


class Choice(Control):
    options: Sequence[tuple[Any, str]]


class Writing(Control):
    lines: int


class Matrix(Control):
    rows: Sequence[str]
    columns: Sequence[str]


class Pad(Control):
    most: int  # of the numbers in its value
    outcome: str


class Scale(Common):
    stops: Sequence[tuple[Any, str]]
    range: tuple[float, float]
    whole: bool
    smooth: bool


class Slider(Control, Scale):
    pass


BUTTON = BlockType[Button]("button", is_control=True, on_phones=False, in_figures=False, part=None)
SWITCH = BlockType[Control]("switch", is_control=True, on_phones=False, in_figures=False, part=None)
CHOICE = BlockType[Choice]("choice", is_control=True, on_phones=False, in_figures=False, part=None)
TICKS = BlockType[Choice]("ticks", is_control=True, on_phones=False, in_figures=False, part=None)
MENU = BlockType[Choice]("menu", is_control=True, on_phones=False, in_figures=True, part=None)
NAME = BlockType[Control]("name", is_control=True, on_phones=False, in_figures=True, part=None)
WRITING = BlockType[Writing]("writing", is_control=True, on_phones=False, in_figures=True, part=None)
MATRIX = BlockType[Matrix]("matrix", is_control=True, on_phones=False, in_figures=True, part=None)
PAD = BlockType[Pad]("pad", is_control=True, on_phones=False, in_figures=False, part=None)
SLIDER = BlockType[Slider]("slider", is_control=True, on_phones=False, in_figures=True, part=None)

# Tools and files


class Toolbar(Common):
    compact: bool
    folds: bool
    only: NotRequired[Sequence[str]]  # the tools to offer
    label: NotRequired[int | None]  # the one class that may be added


class Download(Common):
    name: str
    file: str
    help: str
    head: Sequence[str]
    parts: Sequence[Sequence[Any]] | None


class Files(Common, FilesOptions):
    name: str
    label: str
    help: str
    largest: int
    many: bool


TOOLBAR = BlockType[Toolbar]("toolbar", on_phones=False, in_figures=False, part=parts.TOOLS)
HISTORY = BlockType[Common]("history", on_phones=False, in_figures=False, part=parts.OTHER)
DOWNLOAD = BlockType[Download]("download", on_phones=False, in_figures=False, part=parts.OTHER)
FILES = BlockType[Files]("files", on_phones=False, in_figures=False, part=parts.OTHER)

# The map of the course. Only the browser knows which steps are done.


class StepsDone(Common):
    name: str  # a lesson's route
    steps: int


class NextLesson(Common):
    lessons: Sequence[Spec]  # the route, title and number of steps of each, in order
    welcome: str  # for a visitor who has done none
    opensStep: str  # the name of the edit that opens a step


STEPS_DONE = BlockType[StepsDone]("steps_done", on_phones=False, in_figures=False, part=parts.NEVER)
NEXT_LESSON = BlockType[NextLesson]("next_lesson", on_phones=False, in_figures=False, part=parts.NEVER)

# Decks and rooms


class DeckCopy(Common):
    file: str


class OwnTab(Common):
    query: str | None


class Door(Common):
    link: str
    picture: str
    address: str
    code: str


DECK_COPY = BlockType[DeckCopy]("deck_copy", on_phones=False, in_figures=True, part=parts.OTHER)
OWN_TAB = BlockType[OwnTab]("own_tab", on_phones=False, in_figures=True, part=parts.OTHER)
DOOR = BlockType[Door]("door", on_phones=False, in_figures=True, part=parts.OTHER)


def type_of(block: Block) -> BlockType[Any]:
    return BLOCK_TYPES[block["type"]]

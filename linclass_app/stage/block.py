"""What a block is, and how a type of block is declared. block_types.py has the declarations."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Generic, TypedDict, TypeVar

from linclass_app.stage.parts import Part

# Plain data inside a block, such as a mark, a table's cell or an edit.
Spec = dict[str, Any]


class Common(TypedDict, total=False):
    """What a block of any type may have."""

    tag: str | int  # when it changes, the view is built again and not updated
    grow: float | None  # its share of the free room
    arrives: bool  # it is scrolled into view when it appears
    part: str  # the id of its part of a step, in place of its type's
    live: bool  # in a drag it follows every frame, and not at the pace of reading
    private: bool  # no phone is shown it
    # Of a whole picture.
    scales: Spec | None
    viewState: Spec | None


class ButtonOptions(TypedDict, total=False):
    dialog: str
    route: str
    about: Spec
    saves: Sequence[str | None] | None
    waitsFor: str
    submits: bool
    reframes: bool
    staysInView: bool
    sendsViewState: bool
    projectorKeys: Sequence[str]
    keyEdit: Spec | None


class ControlOptions(TypedDict, total=False):
    labelled: bool
    otherNames: Sequence[tuple[Any, str]]  # further options of a menu, for values that it has already
    inline: bool
    needsEnter: bool
    placeholder: str
    secret: bool  # what is typed shows as dots
    takesFocus: bool
    snippets: Sequence[Any]


class FilesOptions(TypedDict, total=False):
    again: str
    awaited: Sequence[str]


class PlotOptions(TypedDict, total=False):
    editable: bool  # it is a board, with the scene's points
    points: int
    features: int
    view: Spec  # with more than two features, the plane that it shows
    image: Spec  # if each point is an image, their format
    floating: Sequence[Spec]  # marks on a clear sheet above it, which move without a new drawing of the rest
    nonNegative: bool
    wrong: Any  # the ids to ring. None where mistakes are not shown, since an empty list says that there are none
    mistakenFor: Any  # the prediction for each of those, where the regions do not give it
    contents: str  # the first part of the description, which says nothing of a fit
    edits: Sequence[str]  # the kinds of edit that may be typed, if not all
    lit: Any
    logged: Sequence[int]
    snap: float
    solid: bool
    locked: bool
    followsWindow: bool
    follows: str
    probed: bool
    probe: Spec | None
    step: int
    steps: int
    tap: str | None
    pick: str | None
    sketch: Any


class Changes(Common, ButtonOptions, ControlOptions, FilesOptions, PlotOptions, total=False):
    """What `block | {...}` may set in a copy of a block. Its type is not among them."""

    name: str
    label: str | int | None
    help: str
    style: str
    title: str
    caption: str
    description: str
    disabled: bool
    edit: Spec | None
    backEdit: Spec  # a link's, for the browser's Back
    children: "Sequence[Block | None]"
    rows: Sequence[Any]
    tiles: Sequence[Any]
    options: Sequence[Any]
    role: str
    only: Sequence[str]
    frame: Sequence[float]
    axes: Sequence[str] | None
    equal: bool
    field: Spec | None
    marks: Sequence[Spec]
    click: str | None


if TYPE_CHECKING:

    class Block(Mapping[str, Any]):
        """For mypy no dictionary is a block, so that every block has to come from a `BlockType`."""

        def __getitem__(self, key: str) -> Any: ...
        def __iter__(self) -> Iterator[str]: ...
        def __len__(self) -> int: ...
        def __or__(self, changes: Changes) -> "Block": ...

else:
    # Pictures are made at every move of the mouse, so a block is a plain dictionary and nothing checks it then.
    Block = dict

Fields = TypeVar("Fields", bound=Common)
BLOCK_TYPES: "dict[str, BlockType[Any]]" = {}


@dataclass
class BlockType(Generic[Fields]):
    """The `id` is the "type" of its blocks, and the key of their view in static/js/blocks/views.js."""

    id: str
    _: KW_ONLY
    on_phones: bool  # whether phones that follow the projector show it
    in_figures: bool  # whether an exported figure shows it
    # The part of a deck's step that it belongs to. None for a control, and for a block that only holds others.
    part: Part | None
    # A control is a part of its own, with an id made from its name.
    is_control: bool = False

    def __post_init__(self) -> None:
        BLOCK_TYPES[self.id] = self

    def make(self, fields: Fields) -> Block:
        """The dictionary itself becomes the block."""
        block: Any = fields
        block["type"] = self.id
        if not self.in_figures:
            block["notInFigures"] = True  # the browser makes figures, and knows no declarations
        return block

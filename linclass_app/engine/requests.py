"""Reading a stage's requests. Each holds only what has changed since the one before."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from linclass_app import checks
from linclass_app.engine.edits import Edit
from linclass_app.limits import MAX_EDITS_PER_MESSAGE
from linclass_app.scene.edits import MAX_ID
from linclass_app.scene.table import Table
from linclass_app.stage.shot import Probe, Viewing

MAX_PLOTS = 12


@dataclass(frozen=True)
class Request:
    number: int = 0
    route: str = ""
    viewing: Viewing = field(default_factory=Viewing)
    holding: bool = False  # whether a drag is under way
    saved: Mapping[str, Any] = field(default_factory=dict)  # the documents that the browser kept, by scene
    histories: Mapping[str, Any] = field(default_factory=dict)  # and their recent steps of undo
    notation: object = None  # the choice that the browser kept
    edits: Sequence[Edit] = ()
    tables: Sequence[Table | None] = ()  # the large tables that those documents name


def read_request(raw: Mapping[str, Any], previous: Request) -> Request:
    """Raises `Refused` with the reason."""
    windows, probe, held = previous.viewing.windows, previous.viewing.probe, previous.viewing.held
    if "windows" in raw:
        named = list(checks.mapping(raw["windows"], "The windows").items())[:MAX_PLOTS]
        windows = {plot: checks.box(window, "A window") for plot, window in named}
    if "probe" in raw:
        probe = None if raw["probe"] is None else _probe(checks.mapping(raw["probe"], "The probe"))
    if "held" in raw:
        named = list(checks.mapping(raw["held"], "The held views").items())[:MAX_PLOTS]
        held = {plot: checks.name(view, "A view's id") for plot, view in named}
    edits = checks.sequence(raw.get("edits", []), "The edits", 0, MAX_EDITS_PER_MESSAGE)
    return Request(
        number=checks.whole(raw.get("request"), "The request's number", 0, 1e15),
        route=raw.get("page", previous.route),
        viewing=Viewing(windows, probe, held),
        holding=checks.flag(raw.get("holding", previous.holding), "“holding”"),
        saved=checks.mapping(raw.get("saved", {}), "The saved scenes"),
        histories=checks.mapping(raw.get("histories", {}), "The saved histories"),
        notation=raw.get("notation"),
        edits=[checks.mapping(edit, "An edit") for edit in edits],
    )


def _probe(raw: Mapping[str, Any]) -> Probe | None:
    plot = checks.name(raw.get("plot"), "A plot's name")
    point = checks.whole(raw["point"], "The id", -MAX_ID, MAX_ID) if "point" in raw else None
    try:
        return Probe(plot, checks.place(raw.get("place")), point)
    except checks.Refused:  # a board can be zoomed out beyond where points may lie
        return None

"""What a host is given to show."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from linclass_app.scene.model import Scene
from linclass_app.settings import Setting
from linclass_app.stage.blocks import Block
from linclass_app.stage.shot import Shot
from linclass_app.stage.views.choice import KNOBS as VIEW_KNOBS

MAIN = "main"

# Given a control's name and value, it returns the next scene, or None if the name is not one of its own.
Act = Callable[[Scene, str, Any], Scene | None]


@dataclass(frozen=True)
class PreparedSteps:
    """The steps of a lesson, counted from 0."""

    name: str  # the lesson's, for My scenes
    number_of: Callable[[Scene], int]
    prepared: Callable[[int], Scene]
    kept: int  # how many of them keep their edits. A question that follows them opens afresh


@dataclass(frozen=True, eq=False)
class Page:
    route: str
    title: str
    opening: Callable[[], Scene]
    draw: Callable[[Shot], Block]
    # Drawn from the scene alone, so that they can be used however long a fit takes.
    controls: Callable[[Scene], Block] | None = None
    # Answers the page's controls, buttons and handles. What it leaves unanswered sets the knob of that name.
    act: Act | None = None
    # Knobs that change only what is looked at. Undo and Redo pass them by.
    looks: Collection[Setting] = ()
    # Pages that give the same name share one scene and its history.
    scene: str = MAIN
    # For a page that shows something other than the scene's own method, so that dialogs speak of the same.
    as_shown: Callable[[Scene], Scene] = lambda scene: scene
    # Where no classifier fits what the page shows, such as a line set by hand, a sentence that says so.
    why_no_script: Callable[[Scene], str] = lambda _: ""
    # Given the scenes before and after an edit of the points, it raises `Refused` if the page does not allow that.
    vet: Callable[[Scene, Scene], None] = lambda before, after: None
    # Completes the scene after any edit, in the same step of undo.
    after_edit: Callable[[Scene], Scene] = lambda scene: scene
    # Gives a scene from the browser's storage its open deck again, from that deck's document.
    with_open_deck: Callable[[Scene, Any], Scene] = lambda scene, _: scene
    # Whether a room that is opened on it starts by gathering points, and not by following.
    gathers_points: bool = False
    # If it is a lesson. A step that was edited then opens as it was left.
    steps: PreparedSteps | None = None

    @property
    def look_keys(self) -> list[str]:
        """The keys of its own `looks`, and of those that every board has."""
        return [look.key for look in (*self.looks, *VIEW_KNOBS)]


def is_of_a_deck(scene_name: str) -> bool:
    """The scenes of decks have names that no lesson's route can be."""
    return scene_name.startswith("/")


def first_of(*acts: Act) -> Act:
    """Offer each control to these in turn."""
    return lambda scene, name, value: next(filter(None, (act(scene, name, value) for act in acts)), None)

"""The frame that every lesson shares. A lesson's own file holds only its scenes, panels and words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from linclass_app.course.check import CHECK_TITLE, Check
from linclass_app.course.frame import ADVANCE, GO, OPEN, Slide, Stop, top_row, wanted_step
from linclass_app.course.guide import SHOW_ME, Goal, Guess, Guide, result
from linclass_app.course.kit import ONE_FEATURE
from linclass_app.course.question_page import QuestionPage
from linclass_app.course.questions.hints import TO_QUESTION
from linclass_app.fitting import NoFit
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Flag, Number, Setting
from linclass_app.stage.block import Changes
from linclass_app.stage.blocks import Block, button, column, heading, panel, part, row, text, toolbar
from linclass_app.stage.hints import OTHER_TOOL
from linclass_app.stage.markup import plain
from linclass_app.stage.page import Act, Page, PreparedSteps
from linclass_app.stage.parts import NEVER
from linclass_app.stage.plots import board
from linclass_app.stage.shot import Shot

__all__ = ["Check", "Goal", "Guess", "Lesson", "Slide", "Step", "result"]

MANY_FEATURES = NoFit("This step is about two features, and the board has more. Press Reset.")
NO_TEXTS = NoFit("This step is about texts, and the board has numbers. Press Reset.")
HAS_TEXTS = NoFit("This step is about numbers, and the board has texts. Press Reset.")
TAKE_ALONG = "Take these points to the Playground. Your own stay in My scenes."
MAP_ROUTE = "lessons"
ALL_TOOLS = Flag("guide.all_tools", "More tools", "Show every tool for changing the points.", False)


@dataclass(frozen=True)
class Step:
    title: str
    scene: Callable[[], Scene]
    # Where the visitor's edits leave nothing to show, it returns a NoFit that says what to add.
    draw: Callable[[Shot], Slide | NoFit]
    # The classifier on its board, for Share and the Playground: a function where that follows the knobs, and a NoFit
    # that says why where no classifier fits what is shown. None means the scene's own.
    shows: Method | NoFit | Callable[[Shot], Method | NoFit] | None = None
    takes_many_features: bool = False
    takes_texts: bool = False  # it then takes nothing else
    guess: Guess | None = None
    goal: Goal | None = None
    # Those that it needs, of "classes", "add", "brush", "outlier", "relabel" and "erase". None means all of them.
    # With none, points can still be moved.
    tools: Sequence[str] | None = None


@dataclass(frozen=True)
class Lesson:
    number: int  # orders the course, which is then numbered from 1
    route: str
    name: str  # in the menu
    question: str
    family: str  # a family from the catalogue, or "Any"
    steps: Sequence[Step]
    takeaway: str  # true of the method, whatever is on the board
    derivation: str  # Markdown with $TeX$
    act: Act | None = None
    looks: Sequence[Setting] = ()  # knobs that change only what is looked at, and so are no steps of undo
    following: "Lesson | None" = None  # where Next leads from the last step
    check: Check | None = None  # a question that follows the last step

    @property
    def page(self) -> Page:
        """A lesson has a scene of its own, and never touches the visitor's."""
        return QuestionPage(
            self.route,
            f"{self.number}. {self.name}",
            partial(self.scene, 0),
            self.draw,
            act=self.answer,
            looks=[*self.looks, ALL_TOOLS, *(look for i in range(len(self.steps)) for look in self._guide(i).looks)],
            scene=self.route,
            as_shown=self.as_shown,
            why_no_script=self.why_no_script,
            vet=self.vet,
            question=lambda scene: check.as_step(scene) if (check := self.check_at(scene)) else None,
            steps=PreparedSteps(f"Lesson: {self.name}", self.step_of, cache(self.scene), len(self.steps)),
        )

    @property
    def titles(self) -> list[str]:
        """Of its steps, and then of its check."""
        return [step.title for step in self.steps] + [CHECK_TITLE] * bool(self.check)

    def scene(self, step: int) -> Scene:
        return with_knobs(
            self.check.scene() if self.check and step == len(self.steps) else self.steps[step].scene(), step=step
        )

    def step_of(self, scene: Scene) -> int:
        return Number("step", "Step", "", 0, 0, len(self.titles) - 1, 1).read(scene.knobs)

    def check_at(self, scene: Scene) -> Check | None:
        return self.check if self.step_of(scene) == len(self.steps) else None

    def _shown(self, scene: Scene) -> Method | NoFit:
        if check := self.check_at(scene):
            return check.problem.scene.method
        step = self.steps[self.step_of(scene)]
        if misfit := _misfit(scene, step):
            return misfit
        shows = step.shows or scene.method
        return shows(Shot(scene)) if callable(shows) else shows

    def as_shown(self, scene: Scene) -> Scene:
        return scene if isinstance(shown := self._shown(scene), NoFit) else replace(scene, method=shown)

    def why_no_script(self, scene: Scene) -> str:
        return shown.reason if isinstance(shown := self._shown(scene), NoFit) else ""

    def taken_along(self, scene: Scene) -> tuple[Scene, str, bool]:
        """For the Playground: what is shown, its title in My scenes, and whether the visitor has edited it."""
        edited = scene.points != self.scene(self.step_of(scene)).points
        return replace(self.as_shown(scene), knobs={}), f"Lesson: {self.name}", edited

    def vet(self, before: Scene, after: Scene) -> None:
        if check := self.check_at(before):
            check.asking(before).vet(after)

    def answer(self, scene: Scene, name: str, value: Any) -> Scene | None:
        step = self.step_of(scene)
        if name == TO_QUESTION:
            return self.answer(scene, OPEN, len(self.titles) - 1)
        if name in (GO, ADVANCE, OPEN):
            wanted = wanted_step(name, value, step, len(self.titles))
            return scene if wanted is None else self.scene(wanted)
        if check := self.check_at(scene):
            return check.answer(scene, name, value)
        if name == SHOW_ME:
            return self._guide(step).solved(scene, self.scene(step), self._sent)
        return self.act(scene, name, value) if self.act else None

    def _sent(self, scene: Scene, name: str, value: Any) -> Scene:
        return self.answer(scene, name, value) or with_knobs(scene, **{name: value})

    def _guide(self, step: int) -> Guide:
        return Guide(self.route, step, self.steps[step].guess, self.steps[step].goal)

    def draw(self, shot: Shot) -> Block:
        step = self.step_of(shot.scene)
        if check := self.check_at(shot.scene):
            tools, slide = None, self._question(shot, check)
        else:
            tools, slide = self._step(shot, step)
        words = panel(part(NEVER, heading(self.titles[step])), *slide.words, style="wide asked" if check else "wide")
        pictures = column(tools, slide.picture | {"grow": 1}, grow=1)
        return column(part(NEVER, self._top(step)), row(pictures, words, grow=1))

    def _step(self, shot: Shot, number: int) -> tuple[Block, Slide]:
        """Its tools, and its slide with the guide and the takeaway."""
        step = self.steps[number]
        slide = self._slide(shot, step)
        takeaway = result(text(self.takeaway, "takeaway")) if number == len(self.steps) - 1 else None
        other_tool = part(NEVER, text(OTHER_TOOL, "hint"))
        if isinstance(slide, NoFit):
            # A projector hides the tools, except when the board needs mending.
            words = [text(plain(slide.reason), "warning"), takeaway, other_tool]
            return row(toolbar(compact=True)), Slide(board(shot, slide), words)
        # The guide stands between what to do and what came of it.
        results = [i for i, each in enumerate(slide.words) if each and each.get("style") == "result"]
        place = results[0] if results else len(slide.words)
        guide = self._guide(number).draw(shot, slide)
        guided = [*slide.words[:place], guide, *slide.words[place:], takeaway, other_tool, self._next_step(number)]
        return _tools(shot, step), Slide(slide.picture, guided)

    def _question(self, shot: Shot, check: Check) -> Slide:
        slide = check.draw(shot)
        if isinstance(slide, NoFit):
            return Slide(board(shot, slide) | {"locked": True}, [text(plain(slide.reason), "warning")])
        is_out = check.asking(shot.scene).is_out
        guide = Guide(self.route, len(self.steps)).unseen(is_out)
        return Slide(slide.picture, [*slide.words, guide, self._onward() if is_out else None])

    def _next_step(self, number: int) -> Block | None:
        """On a phone, the row of steps is out of sight by the end of a step."""
        if number + 1 == len(self.titles):
            return None
        label = f"Go on to step {number + 2}" if number + 1 < len(self.steps) else "Go on to the question"
        onward = button(label, ADVANCE, 1, icon="arrow_forward", style="primary") | {"reframes": True}
        return part(NEVER, column(onward, style="result secondary step-end"))

    def _onward(self) -> Block:
        label, route = "Back to the map of the course", MAP_ROUTE
        if self.following:
            label, route = f"Next lesson: {self.following.name}", self.following.route
        onward = button(label, ADVANCE, 0, icon="arrow_forward", style="primary") | {"route": route}
        return part(NEVER, row(onward, style="inline asking secondary"))

    @staticmethod
    def _slide(shot: Shot, step: Step) -> Slide | NoFit:
        return _misfit(shot.scene, step) or step.draw(shot)

    def _top(self, step: int) -> Block:
        labels = [*map(str, range(1, len(self.steps) + 1)), "?"]
        stops = [Stop(label, title) for label, title in zip(labels, self.titles, strict=False)]
        onward: Changes | None = None
        if following := self.following:
            onward = {"route": following.route, "help": f"Go on to the next lesson: {following.name}."}
        return top_row(self.question, stops, step, onward)


def _tools(shot: Shot, step: Step) -> Block:
    tools = toolbar(compact=True)
    if step.tools is None or shot.knob(ALL_TOOLS):
        return row(tools, style="secondary")
    more = button(ALL_TOOLS.label, ALL_TOOLS.key, True, help=ALL_TOOLS.help, style="quiet")
    return row(tools | {"only": step.tools}, part(NEVER, more), style="inline secondary")


def _misfit(scene: Scene, step: Step) -> NoFit | None:
    """A link can bring a scene of one feature, or of many columns, to a step that was written for two."""
    if scene.points.has_texts != step.takes_texts:
        return NO_TEXTS if step.takes_texts else HAS_TEXTS
    if scene.one_feature and not step.scene().one_feature:
        return ONE_FEATURE
    if len(scene.column_names) > 2 and not step.takes_many_features:
        return MANY_FEATURES
    return None

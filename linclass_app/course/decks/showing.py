"""One step of a deck as a picture: its page with only the ticked parts, beside its words and its question."""

from dataclasses import replace

from linclass_app.course.decks import for_marks, handing_in, parts, students
from linclass_app.course.decks.deck import DeckStep
from linclass_app.course.decks.editing import taken
from linclass_app.course.decks.session import DeckSession
from linclass_app.course.prose import Quoter
from linclass_app.course.questions.asking import fixed, frozen
from linclass_app.limits import MAX_TRIES
from linclass_app.stage.block import BLOCK_TYPES
from linclass_app.stage.blocks import (
    Block,
    Spec,
    button,
    column,
    heading,
    panel,
    row,
    text,
    toolbar,
)
from linclass_app.stage.markup import plain
from linclass_app.stage.page import Page
from linclass_app.stage.parts import (
    DATA_SETS,
    FORMULA,
    LARGE_FIGURES,
    LISTING,
    PLOTS,
    TABLES,
    TOOLS,
    WORDS,
    WORKSHEET,
    Part,
)
from linclass_app.stage.plots import board, without_findings
from linclass_app.stage.shot import Shot
from linclass_app.stage.view_state import ViewState
from linclass_app.stage.views.choice import OWN, chosen_view
from linclass_core.shared.lazy import lazy

REVEAL = "deck.reveal"
PARTS_BY_TYPE = {each.part for each in BLOCK_TYPES.values()}
NO_VARIANT = "Your numbers took too long to make. Press Reset to try again, or go on to the next step."
PRACTICE = "This try is for practice. It earns no mark, as you have answered these numbers before."
EARLIER = "Your teacher has changed this question. You see the version that you answered, and it still counts."


class Showing:
    def __init__(self, shot: Shot, session: DeckSession, step: DeckStep, page: Page) -> None:
        self._shot, self._session, self._step, self._page = shot, session, step, page
        self._asking = session.asking(shot.scene)
        self.quoter = Quoter(shot, page.as_shown(shot.scene), page.why_no_script(shot.scene), self._is_veiled)
        self._shows_boards_alone = session.hides_answers and not for_marks.keeps_its_page(step)
        if self._shows_boards_alone and session.problem:
            self.quoter = for_marks.quoter(step, session.problem)

    @property
    def _is_out(self) -> bool:
        """Whether what was held back has been revealed."""
        return self._asking.is_out if self._asking else self._session.is_revealed and not self._step.question

    @property
    def _is_veiled(self) -> bool:
        return (self._step.hidden and not self._is_out) or self._session.needs_name

    @property
    def _locks_points(self) -> bool:
        if self._asking:
            return self._asking.locks_points or self._session.sheet.is_handed_in
        return self._step.locked or self._step.question is not None

    @lazy
    def _picture(self) -> Block:
        if not self._shows_boards_alone:
            return self._page.draw(self._shot)
        return for_marks.boards(self._shot, self._asking.problem) if self._asking else board(self._shot, None)

    @lazy
    def _controls(self) -> Block | None:
        return self._page.controls and self._page.controls(self._shot.scene)

    @lazy
    def _apart(self) -> set[str]:
        """What shows only if ticked: the controls that the page keeps beside its picture, and those of its reports."""
        return {*(part.id for part, _ in self._beside()), *(look.key for look in self._page.looks)}

    @property
    def differs_from_step(self) -> bool:
        """A question's board holds a variant and its answer, and is never the teacher's work."""
        return not self._step.question and taken(self._page, self._shot.scene) != taken(self._page, self._step.scene)

    def _is_allowed(self, part: Part) -> bool:
        """A question's answer is that of the variant's scene, so nothing may change that."""
        if self._step.question and (part.is_control or part in (DATA_SETS, WORKSHEET)):
            return False
        return not (part in (TOOLS, DATA_SETS) and self._locks_points)

    def is_shown(self, part: Part) -> bool:
        is_needed = part == TOOLS and self._asking is not None
        return self._is_allowed(part) and (is_needed or self._step.shows.get(part.id, part.id not in self._apart))

    def offered(self) -> list[Part]:
        """The parts that a tick would show or hide."""
        beside = [part for part, _ in self._beside()]
        if self._asking and any(each and each.get("part") == LISTING.id for each in self._asking.problem.givens()):
            beside.append(LISTING)
        found = {part.id: part for part in reversed([*(part for part, _ in parts.parts_in(self._picture)), *beside])}
        listed = (part for part in reversed(found.values()) if self._is_allowed(part))
        return [part for part in listed if part != TOOLS or not self._asking]

    def _beside(self) -> list[tuple[Part, Block]]:
        return [(part, block) for part, block in parts.parts_in(self._controls) if part not in PARTS_BY_TYPE]

    @lazy
    def _holds_back_findings(self) -> bool:
        """Whether a plot's description might say what the step does not show."""
        is_open = self._step.question is not None and not self._is_out
        return is_open or not all(map(self.is_shown, (WORDS, LARGE_FIGURES, TABLES, FORMULA, PLOTS)))

    def _dressed(self, block: Block) -> Block | None:
        if self._step.question and parts.instructs(block):
            return None
        if block["type"] == "player":
            return block | {"tag": "paged", "caption": ""}
        if block["type"] == "toolbar":
            # A projector hides the tools, unless editing is the task.
            if not self._asking:
                return row(toolbar(compact=True), style="secondary")
            return self._asking.toolbar() or block
        if block["type"] in ("plot", "chart") and self._holds_back_findings:
            block = without_findings(block)
        if block["type"] != "plot":
            return block
        if self._asking and block.get("editable"):
            is_replayed = any(each["type"] == "player" for _, each in parts.parts_in(self._picture))
            drawn = self._asking.on(block, is_replayed)
            return frozen(drawn) if self._session.sheet.is_handed_in else drawn
        return fixed(block, everything=bool(self._step.question)) if self._locks_points or self._asking else block

    def body(self) -> Block:
        step, shot = self._step, self._shot
        whole = column(toolbar(), board(shot, None)) if self._is_veiled else self._picture
        pictures, own = parts.without_panel(parts.pruned(whole, self.is_shown, self._dressed))
        controls = [
            block | ({"labelled": True, "label": part.label} if block["type"] in ("menu", "slider") else {})
            for part, block in self._beside()
            if self.is_shown(part)
        ]
        words = self._words()
        panels = [] if own is None else own["children"]
        main = column((pictures or column()) | {"grow": 1}, grow=1)
        if any(words) and not step.question and not step.hidden and parts.without_panel(whole)[1] is None:
            # Such a page needs the whole width.
            picture = column(column(*words, style="words-above"), row(*controls, style="inline ticked"), main, grow=1)
        elif any(words) or any(panels):
            style = f"wide of-deck {own['style'] if own and own['style'] != 'wide' else ''}"
            beside = panel(*words, column(*controls, style="ticked") if controls else None, *panels, style=style)
            picture = row(main, beside | {"tag": step.id}, grow=1)
        else:  # a board and its sliders, as a figure in a course page
            picture = column(main, row(*controls, style="inline ticked"), grow=1)
        return picture | {"scales": whole.get("scales")}

    def _words(self) -> list[Block | None]:
        step, session = self._step, self._session
        title = heading(plain(step.title)) if step.title else None
        if session.needs_name:
            from_file = row(handing_in.own_file_button(), style="inline") if session.is_released else None
            return [title, students.starting(session), from_file]
        opening = [title, self.quoter.prose(step.words)]
        afterword = self.quoter.prose(step.afterword) if self._is_out else None
        if self._asking and session.hides_answers:
            return [*opening, *for_marks.words(session, self._asking)]
        if self._asking:
            return [*opening, self._remark(), *self._asking.words(self._again(), afterword)]
        if step.question:
            trouble = session.problem.trouble if session.problem else NO_VARIANT
            return [*opening, text(f"This question cannot be asked. {plain(trouble)}", "warning")]
        reveal = button("Reveal", REVEAL, icon="visibility", help="Show the fit (Page Down).", style="primary")
        return [*opening, row(reveal, style="inline asking") if self._is_veiled else afterword]

    def _remark(self) -> Block | None:
        session, step = self._session, self._step
        remarks = []
        if session.sheet.has_earlier_version(session.deck, step):
            remarks.append(EARLIER)
        if session.sheet.is_practice(session.deck, step, session.attempt):
            remarks.append(PRACTICE)
        if session.is_released and session.sheet.student and not session.tries:
            remarks.append("You gave no answer.")
        return text(" ".join(remarks), "muted") if remarks else None

    def _again(self) -> str:
        if (
            len(self._session.tries) >= MAX_TRIES
            or self._asking is None
            or self._session.is_released
            or self._session.from_file
        ):
            return ""
        if self._asking.problem.has_new_numbers:
            return "The same question on new numbers."
        return "Answer it once more, for practice. Only your first answer counts."

    def view_state(self) -> Spec:
        """The zoom and the replay's step. A student's own points may lie outside the teacher's zoom."""
        session, view_state = self._session, self._step.view_state
        if session.problem and session.problem.scene.points != self._step.scene.points:
            view_state = replace(view_state, view=None)
        scene = self._shot.scene
        if self._is_veiled and scene.points.has_many_features and chosen_view(scene).kind == OWN:
            # The zoom is in the classifier's own view, and another is shown while the fit is hidden.
            view_state = replace(view_state, view=None)
        if self._asking and self._is_out and (at := self._asking.problem.replay_step) is not None:
            view_state = ViewState(view_state.view, at)
        return {**view_state.document, "key": f"{session.key} {self._step.id} {session.openings} {self._is_out}"}

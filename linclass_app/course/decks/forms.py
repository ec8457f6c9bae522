"""The editor's controls: the bar above it, the list of steps, and the three tabs for the chosen one."""

from dataclasses import replace

from linclass_app.checks import Refused
from linclass_app.course.decks.deck import AFTERWORD, HIDDEN, LOCKED, NAME, OWN_NUMBERS, TITLE, WORDS, DeckStep
from linclass_app.course.decks.editing import NO_QUESTION, name_of
from linclass_app.course.decks.for_marks import keeps_its_page
from linclass_app.course.decks.printing import print_button
from linclass_app.course.decks.reader import MY_DECKS
from linclass_app.course.decks.reminders import save_a_copy
from linclass_app.course.decks.session import GRADING, PLAYING, TAB, DeckSession
from linclass_app.course.decks.showing import Showing
from linclass_app.course.frame import ADVANCE, GO
from linclass_app.course.prose import QUOTABLE, quotes
from linclass_app.course.questions.choice import ChoiceProblem
from linclass_app.course.questions.guessing import trial_report
from linclass_app.course.questions.kinds import KINDS
from linclass_app.course.questions.problem import Problem
from linclass_app.panels.notation_control import NOTATION
from linclass_app.settings import Choice, Flag, Setting
from linclass_app.stage.block import Changes
from linclass_app.stage.block_types import HISTORY
from linclass_app.stage.blocks import (
    Block,
    Spec,
    button,
    column,
    control,
    dialog_button,
    edit_button,
    menu,
    row,
    settings_controls,
    text,
)
from linclass_app.stage.markup import plain
from linclass_app.stage.shot import Shot

MODE = TAB.key
KIND = Choice(
    "kind",
    "Question",
    "Its answer is computed from the board.",
    NO_QUESTION,
    {NO_QUESTION: "None", **{name: kind.label for name, kind in KINDS.items()}},
)
NOT_RETAKEN = "You have changed the board. Press **Retake** to keep that."
HANDED_OUT = "Students may have this question. If you delete it, they lose its mark."
KEY_CHANGES = "If you mark another option as right, their answers are marked again. Rewording keeps their marks."
SETTINGS_CHANGE = "If you change it, their answers are marked on the version that they had, with the widest tolerance."
BOARD_ALONE = "For marks, students see no panels and no rings until you release the answers. Play deck shows this."
TELLS = "The words quote the answer. Move that figure to “Words after the answer”."
DECK_NOTATION = replace(
    NOTATION,
    key=f"edit.{NOTATION.key}",
    label="Symbols, in every step",
    help="The letters for the label, the weights and the bias. Your own words do not change.",
)


def bar(session: DeckSession) -> Block:
    is_empty, is_grading = not session.deck.steps, session.mode == GRADING
    return row(
        control(replace(NAME, key=f"edit.{NAME.key}"), session.deck.title) | {"tag": session.key},
        save_a_copy(session),
        HISTORY.make({}),
        MY_DECKS | {"style": ""},
        button("Play deck", MODE, PLAYING, icon="play_arrow", help="See it as students will.", disabled=is_empty),
        dialog_button("Hand out", "hand_out", icon="download", help="The deck as a link or a file.") | {"style": ""},
        print_button(session),
        button(
            "Grade",
            MODE,
            TAB.default if is_grading else GRADING,
            icon="fact_check",
            help="Mark the files that students hand in. Press again to go back to the steps.",
            chosen=is_grading,
        ),
        style="inline deck-bar",
    )


def step_list(session: DeckSession) -> Block:
    def entry(index: int, step: DeckStep) -> Block:
        label = f"**{index + 1}** {plain(step.title) or 'Untitled'}"
        move = (ADVANCE, 0) if index == session.position else (GO, index)
        options: Spec = {
            "chosen": index == session.position,
            "icon": "help" if step.question else "",
            "help": step.title,
        }
        return button(label, *move, **options) | {"staysInView": True}

    return column(*(entry(i, step) for i, step in enumerate(session.deck.steps)), style="step-list")


def step_actions(session: DeckSession, step: DeckStep) -> Block:
    last = len(session.deck.steps) - 1

    def action(label: str, path: str, value: object, icon: str, help: str, disabled: bool = False) -> Block:
        return button(label, name_of(step, path), value, icon=icon, help=help, disabled=disabled, style="icon-only")

    return row(
        action("Move up", "move", -1, "arrow_upward", "Move this step up.", session.position == 0),
        action("Move down", "move", 1, "arrow_downward", "Move this step down.", session.position == last),
        action("Copy step", "copy", None, "content_copy", "Copy this step."),
        action("Delete step", "delete", None, "delete", "Delete this step. Undo brings it back."),
        button("Retake", name_of(step, "retake"), help="Keep the board, its zoom and its replay as they are now.")
        | {"sendsViewState": True},
        edit_button("Open page", None, help="Change anything there, and press Add to deck to retake it.")
        | {"dialog": "step_page"},
        style="inline step-actions",
    )


def _own(step: DeckStep, setting: Setting) -> Block:
    return control(replace(setting, key=name_of(step, setting.key)), getattr(step, setting.key))


def tab(shot: Shot, session: DeckSession, step: DeckStep, showing: Showing) -> Block:
    contents = {"words": _words, "show": _show, "question": _question}[session.mode](shot, session, step, showing)
    problem = step.problem
    tells = problem is not None and not problem.trouble and quotes(step.words, problem.telling_figure)
    return column(
        text(NOT_RETAKEN, "warning") if showing.differs_from_step else None,
        control(TAB, session.mode),
        _handed_out(session, step),
        text(TELLS, "warning") if tells else None,
        column(*contents, style="form") | {"tag": f"{session.mode} {step.id}"},
    )


def _handed_out(session: DeckSession, step: DeckStep) -> Block | None:
    """What a change would do to answers that students have given, said before it is made."""
    if step.question is None or (step.is_draft and not step.earlier):
        return None
    words = [HANDED_OUT]
    if session.mode == "question":
        words.append(KEY_CHANGES if step.question.kind is ChoiceProblem else SETTINGS_CHANGE)
    forget = button("No student has it", name_of(step, "draft"), help="Forget its earlier versions.")
    return column(text(" ".join(words), "warning"), row(forget, style="inline") if session.mode == "question" else None)


def _words(shot: Shot, session: DeckSession, step: DeckStep, showing: Showing) -> list[Block | None]:
    troubles = showing.quoter.troubles_in(step.words, step.afterword).items()
    snippets: Changes = {"snippets": ["Quote a figure", *QUOTABLE.items()]}
    return [
        _own(step, TITLE),
        _own(step, WORDS) | snippets,
        _own(step, AFTERWORD) | snippets if step.hidden or step.question else None,
        column(*(text(plain(f"{quotation}: {why}"), "warning") for quotation, why in list(troubles)[:5])),
    ]


def _show(shot: Shot, session: DeckSession, step: DeckStep, showing: Showing) -> list[Block | None]:
    def ticks(title: str, controls: bool) -> Block | None:
        offered = [part for part in showing.offered() if part.is_control == controls]
        flags = (Flag(name_of(step, "show", part.id), part.label, "Show it in this step.", False) for part in offered)
        boxes = (control(flag, showing.is_shown(part)) for flag, part in zip(flags, offered, strict=True))
        return column(text(f"**{title}**"), *boxes, style="part-list") if offered else None

    return [
        None if step.question else _own(step, LOCKED),
        _own(step, HIDDEN),
        text("The panels show once the fit does.", "hint") if step.hidden else None,
        text(BOARD_ALONE, "hint") if session.deck.is_for_marks and not keeps_its_page(step) else None,
        menu(DECK_NOTATION, session.deck.notation.key),
        ticks("Panels", controls=False),
        ticks("Controls", controls=True),
        text("A question has no controls, as they would change its answer.", "hint") if step.question else None,
    ]


def _question(shot: Shot, session: DeckSession, step: DeckStep, showing: Showing) -> list[Block | None]:
    kind = menu(replace(KIND, key=name_of(step, KIND.key)), step.question.kind.name if step.question else NO_QUESTION)
    if step.question is None or step.problem is None:
        return [kind]
    form, values, problem = step.question.kind.form(step.question.values), step.question.values, step.problem
    settings = settings_controls(form, values, name_of(step, "ask")) | {"tag": step.question.kind.name}
    own_numbers = control(replace(OWN_NUMBERS, key=f"edit.{OWN_NUMBERS.key}"), session.deck.own_numbers)
    if session.deck.is_for_marks:
        own_numbers = text("This deck is for marks, so each student has their own numbers.", "hint")
    if problem.trouble:
        return [kind, settings, text(plain(problem.trouble), "warning"), None, None, own_numbers]
    doubt = shot.remember(("doubt", problem), lambda: _doubt(problem))
    trial = shot.when_at_rest(("trial", problem), lambda: trial_report(problem), "Making new numbers")
    return [
        kind,
        settings,
        text(problem.answer(), "good"),
        text(doubt, "warning") if doubt else None,
        trial,
        own_numbers,
    ]


def _doubt(problem: Problem) -> str:
    try:
        return plain(problem.doubt())
    except Refused as refusal:
        return plain(str(refusal))

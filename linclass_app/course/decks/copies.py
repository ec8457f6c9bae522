"""The copies of a deck that a teacher hands out."""

from dataclasses import replace
from typing import NoReturn

from linclass_app.checks import Refused
from linclass_app.course.decks.deck import Deck, DeckStep, Purpose, new_id
from linclass_app.course.questions.choice import OPTIONS, ChoiceProblem
from linclass_app.course.questions.problem import Question, Response
from linclass_app.stage.view_state import ViewState

NO_KEY = "This is the students' copy, which holds no answers. Use the teacher's file."


class ChoiceWithoutKey(ChoiceProblem):
    settings = (OPTIONS,)
    marking = ()

    def solve(self) -> Response:
        return ()

    def judge(self, response: Response) -> NoReturn:
        raise Refused(NO_KEY)


def handed_out(deck: Deck) -> Deck:
    """The deck once students may have it. A later change to a question then keeps the present version."""
    if not any(step.is_draft for step in deck.steps):
        return deck
    return replace(deck, steps=tuple(_handed_out(deck, step) for step in deck.steps))


def _handed_out(deck: Deck, step: DeckStep) -> DeckStep:
    if not step.is_draft:
        return step
    earlier = tuple(version for version in step.earlier if version != deck.version_of(step))
    return replace(step, is_draft=False, earlier=earlier)


def with_purpose(deck: Deck, is_for_marks: bool) -> Deck:
    return replace(deck, purpose=Purpose.MARKS if is_for_marks else Purpose.PRACTICE)


def as_draft(step: DeckStep) -> DeckStep:
    """A step that no student has."""
    return replace(step, is_draft=step.question is not None, earlier=())


def as_new(deck: Deck) -> Deck:
    """Another deck with the same steps. Answers to one do not count for the other."""
    return replace(deck, id=new_id(), based_on="", steps=tuple(map(as_draft, deck.steps)))


def for_students(deck: Deck) -> Deck:
    """What students get. Of a deck for marks, that is the questions without their answers."""
    if deck.purpose != Purpose.MARKS:
        return deck
    steps = []
    for step in deck.steps:
        if step.problem and step.problem.trouble:
            steps.append(replace(step, question=None, earlier=(), afterword="", hidden=True, locked=True))
        else:
            steps.append(without_key(step))
    return replace(deck, purpose=Purpose.QUESTIONS, steps=tuple(steps), based_on="")


def released(deck: Deck) -> Deck:
    """What students get after they have handed in, to see their marks."""
    return replace(deck, purpose=Purpose.ANSWERS)


def without_key(step: DeckStep) -> DeckStep:
    if step.question is None:
        return replace(step, earlier=())
    view_state = step.view_state
    if not issubclass(step.question.kind, ChoiceProblem):
        # The step at which the replay was left may be the number that is asked for.
        view_state = ViewState(view_state.view)
    earlier = tuple(replace(version, question=_without_key(version.question)) for version in step.earlier)
    return replace(step, question=_without_key(step.question), afterword="", view_state=view_state, earlier=earlier)


def _without_key(question: Question) -> Question:
    if issubclass(question.kind, ChoiceProblem):
        return ChoiceWithoutKey.question(options=question.values[OPTIONS.key])
    return question

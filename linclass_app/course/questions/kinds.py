"""The kinds of question, and a question's saved form."""

from typing import Any

from linclass_app import checks
from linclass_app.course.questions.choice import HINTS, ChoiceProblem
from linclass_app.course.questions.goal import GoalProblem
from linclass_app.course.questions.line import LineProblem
from linclass_app.course.questions.number import NumberProblem
from linclass_app.course.questions.pick import PickProblem
from linclass_app.course.questions.problem import Problem, Question

_IN_ORDER: tuple[type[Problem], ...] = NumberProblem, LineProblem, PickProblem, GoalProblem, ChoiceProblem
KINDS = {kind.name: kind for kind in _IN_ORDER}


def question(kind: str, /, **values: Any) -> Question:
    if kind not in KINDS:
        raise checks.Refused(f"There is no kind of question called {checks.quoted(kind)}.")
    return KINDS[kind].question(**values)


def question_document(asked: Question) -> dict[str, Any]:
    # Browsers keep a deck by its digest, so one that has no hints must be written as it always was.
    settings = {key: value for key, value in asked.values.items() if key != HINTS.key or value}
    return {"kind": asked.kind.name, "settings": settings}


def read_question(raw: Any) -> Question:
    given = checks.mapping(raw, "The question")
    kind = checks.name(given.get("kind"), "The question's kind")
    return question(kind, **checks.mapping(given.get("settings"), "The question's settings"))

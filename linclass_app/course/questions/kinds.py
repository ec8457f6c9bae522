"""The kinds of question, and a question's saved form."""

from typing import Any

from linclass_app import checks
from linclass_app.course.questions.choice import HINTS, ChoiceProblem
from linclass_app.course.questions.goal import GoalProblem
from linclass_app.course.questions.line import LineProblem
from linclass_app.course.questions.number import NumberProblem
from linclass_app.course.questions.pick import PickProblem
from linclass_app.course.questions.problem import VARY_WIDELY, Problem, Question

_IN_ORDER: tuple[type[Problem], ...] = NumberProblem, LineProblem, PickProblem, GoalProblem, ChoiceProblem
KINDS = {kind.name: kind for kind in _IN_ORDER}


def question(kind: str, /, **values: Any) -> Question:
    if kind not in KINDS:
        raise checks.Refused(f"There is no kind of question called {checks.quoted(kind)}.")
    return KINDS[kind].question(**values)


def new_question(kind: str) -> Question:
    """As the editor begins one."""
    asked = question(kind)
    return asked.changed(vary_widely=True) if asked.kind.has_new_numbers else asked


def question_document(asked: Question) -> dict[str, Any]:
    # Browsers keep a deck by its digest, so one that uses neither of these must be written as it always was.
    settings = {key: value for key, value in asked.values.items() if value or key not in (HINTS.key, VARY_WIDELY.key)}
    return {"kind": asked.kind.name, "settings": settings}


def read_question(raw: Any) -> Question:
    given = checks.mapping(raw, "The question")
    kind = checks.name(given.get("kind"), "The question's kind")
    return question(kind, **checks.mapping(given.get("settings"), "The question's settings"))

"""The package's JavaScript, in Node.js, with a platform that fails."""

import json
import subprocess
from pathlib import Path

import pytest

# Like the other tests that need Node.js.
pytestmark = pytest.mark.slow
INTERACTION = {"id": "step-2", "response": "No", "result": "correct"}
REPORT = {"data": "answers", "interactions": [INTERACTION], "score": 50, "isCompleted": True}
WHOLE = {
    "cmi.suspend_data": "answers",
    "cmi.core.score.raw": "50",
    "cmi.core.lesson_status": "completed",
    "cmi.interactions.0.student_response": "No",
}


def submitted(report=REPORT, failing=""):
    command = ["node", Path(__file__).with_name("saving.mjs"), json.dumps({"report": report, "failing": failing})]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def test_saving_again_reaches_a_platform_that_commits_only_changes():
    visit = submitted(failing="LMSCommit")
    assert "has not saved" in visit["told"][-2]
    assert visit["told"][-1].startswith("Submitted.")
    assert WHOLE.items() <= visit["stored"].items()


def test_a_stored_score_is_not_called_unsaved_when_the_visit_cannot_be_ended():
    visit = submitted(failing="LMSFinish")
    assert WHOLE.items() <= visit["stored"].items()
    assert "could not end this visit" in visit["told"][-1]
    assert not visit["isBehind"]


def test_stored_answers_that_could_not_be_marked_are_not_called_unsaved():
    visit = submitted(REPORT | {"interactions": [], "score": None, "isCompleted": False, "fault": "Too slow."})
    assert visit["stored"]["cmi.suspend_data"] == "answers"
    assert "cmi.core.score.raw" not in visit["stored"]
    assert visit["told"][-1] == "The platform has your answers, but not your score. Too slow."
    assert visit["isBehind"]

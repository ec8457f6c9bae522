"""One-line bugs in a student's own code, each on many data sets: the true first step, and never a false cause."""

import os
from dataclasses import dataclass, replace
from zlib import crc32

import numpy as np
import pytest

from linclass_app.notebook import first_difference
from linclass_core import Adaline, LogisticRegression, Perceptron
from linclass_core.estimator import clone
from tests.notebook import planted
from tests.notebook.planted import DESCENT_BUGS, PERCEPTRON_BUGS, changes, data_set, first_wrong_step

SEEDS = int(os.environ.get("LINCLASS_SEEDS", "9"))
EPOCHS = 6
FORMS = {
    "bias first": list,
    "bias last": lambda rows: [np.roll(row, -1) for row in rows],
    "(w, b)": lambda rows: [(row[1:], row[0]) for row in rows],
    "(b, w)": lambda rows: [(row[0], row[1:]) for row in rows],
}


@dataclass
class Exercise:
    """A student's data, settings and way of recording, and our model with the same settings."""

    source: str
    words: dict
    model: object
    X: np.ndarray
    y: np.ndarray
    start: np.ndarray
    each: str
    form: str
    has_start: bool

    def history(self, bug=None, epochs=EPOCHS, **words):
        train = planted.program(self.source, bug, **(self.words | words))
        return planted.history(train, self.X, self.y, self.start, self.model.learning_rate, epochs, self.each)

    def checked(self, rows):
        return first_difference(FORMS[self.form](rows[not self.has_start :]), self.model, self.X, self.y)


def exercises(name, method, count=SEEDS):
    for seed in range(count):
        random = np.random.RandomState([crc32(name.encode()), seed])
        X, y = data_set(random, ("gate", "integers", "floats")[seed % 3])
        start = random.normal(size=X.shape[1] + 1) * (random.rand() < 0.3)
        settings = {"initial_weights": start, "max_epochs": EPOCHS}
        if method == "perceptron":
            at_zero, update = random.choice([*planted.TESTS, "mistake"]), random.choice([*planted.STEPS, "label"])
            # With these rates no tie hangs on rounding.
            rate = random.choice([1, 1, 0.5, 0.25, 4] if seed % 3 < 2 else [1, 0.1, 0.03])
            model = Perceptron(rate, at_zero=str(at_zero), update=str(update), **settings)
            source, words = planted.PERCEPTRON, {"TEST": planted.TESTS[at_zero], "STEP": planted.STEPS[update]}
            each = random.choice(["update", "update", "visit", "epoch"])
        else:
            solver = str(random.choice(["gradient", "stochastic"]))
            settings |= {"solver": solver, "shuffle": False, "learning_rate": random.choice([0.01, 0.03])}
            model, words = Adaline(**settings), {"LOW": "-1", "OUTPUT": "score", "L2": "0"}
            if random.rand() < 0.6:
                model = LogisticRegression(l2=float(random.choice([0, 1, 3])), **settings)
                words = {"LOW": "0", "OUTPUT": "1 / (1 + np.exp(-score))", "L2": str(model.l2)}
            source = planted.BATCH if solver == "gradient" else planted.STOCHASTIC
            each = "update" if solver == "gradient" else random.choice(["update", "epoch"])
        yield Exercise(source, words, model, X, y, start, each, random.choice(list(FORMS)), random.rand() < 0.5)


def true_step(exercise, bug):
    return first_wrong_step(exercise.history(bug), exercise.history(), exercise.history(epochs=3 * EPOCHS))


def true_names(exercise, bug, bugs):
    """Return what is true of the bug's run: the name of each program that gives exactly the same weights."""
    rows = changes(exercise.history(bug))
    programs = [(other.names, exercise.history(other)) for other in bugs.values() if other.names]
    if "TEST" in exercise.words:
        for tie, test in planted.TESTS.items():
            programs.append(([f"at zero: {tie}"], exercise.history(TEST=test)))
            programs.append((["inverted test"], exercise.history(TEST=f"not {test}")))
    programs.append((["stops early"], changes(exercise.history())[: len(rows)]))
    names = set()
    for own, other in programs:
        if changes(other).shape == rows.shape and np.allclose(changes(other), rows, rtol=1e-5, atol=1e-9):
            names |= set(own)
    return names


def fault_in(found, exercise, bug, bugs):
    """Say what is untrue in `found`, if anything."""
    # A list of epochs that each made one update is also a list of updates, so the step may count either.
    readings = [exercise, replace(exercise, each=found.unit)] if found else [exercise]
    if not any(found.step == true_step(each, bug) for each in readings):
        return "wrong step"
    if not set(found.causes) <= set(bug.names) and not set(found.causes) <= true_names(exercise, bug, bugs):
        return "false cause"
    return None


BUGS = {"perceptron": PERCEPTRON_BUGS, "descent": DESCENT_BUGS}


@pytest.mark.parametrize(("method", "name"), [(method, name) for method, bugs in BUGS.items() for name in bugs])
@pytest.mark.slow
def test_a_planted_bug_is_found_at_its_true_step_and_gets_no_false_cause(method, name):
    bug, results = BUGS[method][name], []
    for exercise in exercises(name, method):
        found = exercise.checked(exercise.history(bug))
        assert fault_in(found, exercise, bug, BUGS[method]) is None, (exercise, found)
        if found:
            results.append({*found.causes, *found.possible_causes})
    assert results
    if bug.names:
        assert np.mean([bool(names & set(bug.names)) for names in results]) >= 0.6


@pytest.mark.parametrize("method", BUGS)
def test_a_list_that_says_how_it_is_meant_gets_its_true_step_in_its_own_unit(method):
    for name, bug in BUGS[method].items():
        for exercise in exercises(name, method, SEEDS // 3):
            unit = "epoch" if exercise.each == "epoch" else "update"
            pairs = FORMS["(w, b)"](exercise.history(bug))
            found = first_difference(pairs, exercise.model, exercise.X, exercise.y, each=unit)
            assert found.step == true_step(exercise, bug), (name, exercise, found)


@pytest.mark.parametrize("method", BUGS)
def test_correct_code_agrees_however_it_is_recorded(method):
    for exercise in exercises("correct", method, 10 * SEEDS):
        found = exercise.checked(exercise.history())
        assert not found, (exercise, found)


def test_correct_code_is_never_accused_where_rounding_decides_a_tie():
    differing = 0
    for exercise in exercises("decimals", "perceptron", 10 * SEEDS):
        exercise.model.set_params(learning_rate=0.1)
        exercise.X = exercise.X.round(1)
        if found := exercise.checked(exercise.history()):
            assert set(found.causes) <= {"rounding"}, (exercise, found)
            assert "rounding" in found.possible_causes + found.causes, (exercise, found)
            differing += 1
    assert differing


@pytest.mark.parametrize("change", ["tie", "rate", "order", "start"])
def test_correct_code_with_another_convention_is_never_accused(change):
    true_name = {"tie": "at zero: negative", "rate": "learning rate"}.get(change, f"another {change}")
    random, named = np.random.RandomState(0), 0
    for exercise in exercises(change, "perceptron", 3 * SEEDS):
        theirs = replace(exercise, model=clone(exercise.model))
        if change == "tie":
            theirs.words = exercise.words | {"TEST": planted.TESTS["negative"]}
        elif change == "rate":
            theirs.model.set_params(learning_rate=8 * exercise.model.learning_rate)
        elif change == "order":
            order = random.permutation(len(exercise.X))
            theirs.X, theirs.y = exercise.X[order], exercise.y[order]
        else:
            exercise.model.set_params(initial_weights=None)
            theirs.start, exercise.has_start = random.normal(size=len(exercise.start)), True
        found = exercise.checked(theirs.history())
        assert set(found.causes) <= {true_name}, (exercise, found)
        named += true_name in found.causes + found.possible_causes
    assert named


@pytest.mark.parametrize("method", BUGS)
def test_a_random_start_is_the_first_difference_whatever_bug_follows(method):
    random = np.random.RandomState(0)
    for name, bug in BUGS[method].items():
        for exercise in exercises(name, method, SEEDS // 6):
            exercise.model.set_params(initial_weights=None)
            exercise.start, exercise.has_start = random.normal(size=len(exercise.start)), True
            exercise.each = "update"
            found = exercise.checked(exercise.history(bug))
            assert found.step == 0, (name, exercise, found)
            assert set(found.causes) <= {"another start", *bug.names} | true_names(exercise, bug, BUGS[method])

"""The knobs that say which experiment is wanted, and the prepared example of each question."""

from dataclasses import replace

from linclass_app.catalogue import method
from linclass_app.data.sources import recipe
from linclass_app.experiments.world import BOOTSTRAP, FRESH, NEW_TRUTH, ORDER, variations
from linclass_app.opening import as_chosen
from linclass_app.scene.edits import with_knobs
from linclass_app.scene.layout import with_recipe
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.scene.textbook import as_usual
from linclass_app.settings import Choice, Flag

SPREAD, SIZE, SETTING = "spread", "size", "setting"
QUESTION = Choice(
    "experiment",
    "Question",
    "The question that the experiment answers.",
    SPREAD,
    {SPREAD: "How much does the fit vary?", SIZE: "How many points are enough?", SETTING: "Which setting is best?"},
)
VARIES = Choice(
    "varies",
    "Vary",
    "What differs from run to run. Fresh samples need generated points that have not been edited.",
    FRESH,
    {FRESH: "Fresh sample", NEW_TRUTH: "Fresh line and sample", BOOTSTRAP: "Bootstrap sample", ORDER: "Visiting order"},
)
RUNS = Choice(
    "runs",
    "Runs",
    "How often each fit is repeated.",
    200,
    {runs: f"{runs:,}" for runs in (20, 50, 200, 500, 1000, 2000, 5000, 10_000)},
)
WITH_COMPARED = Flag(
    "with_rivals", "Compare's classifiers", "Repeat the classifiers of Compare, and not just one.", False
)
SWEPT = "swept"
EXAMPLES = {
    SPREAD: "A thousand perceptrons, each on 100 points labelled by a random line.",
    SIZE: "Naive Bayes against logistic regression.",
    SETTING: "The number of neighbours, on noisy moons.",
}


def varies(scene: Scene) -> Choice:
    """With the options that suit the scene and its question."""
    # One order has no sizes, and bias is measured against one truth.
    unsuited = {SIZE: ORDER, SETTING: NEW_TRUTH}.get(QUESTION.read(scene.knobs))
    options = {key: VARIES.options[key] for key in variations(scene) if key != unsuited}
    return replace(VARIES, options=options, default=next(iter(options)))


def has_compared(scene: Scene) -> bool:
    return WITH_COMPARED.read(scene.knobs) and QUESTION.read(scene.knobs) != SETTING


def methods_of(scene: Scene) -> tuple[Method, ...]:
    return scene.compared if has_compared(scene) else (scene.method,)


def with_example(scene: Scene) -> Scene:
    scene, question = replace(as_chosen(as_usual(scene)), queries=()), QUESTION.read(scene.knobs)
    if question == SPREAD:
        scene = replace(scene, method=method("perceptron", shuffle="random_mistake"))
        data, knobs = recipe("line", {"size": 100}), {VARIES.key: NEW_TRUTH, RUNS.key: 1000}
    elif question == SIZE:
        scene = replace(scene, compared=(method("gaussian_nb"), method("logistic", l2=0.0001)))
        data, knobs = recipe("blobs", {"correlation": 0.8, "separation": 4.0, "label_noise": 0.05}), {}
    else:
        scene = replace(scene, method=method("knn", k=1))
        data, knobs = recipe("moons", {"size": 100, "noise": 0.9}), {SWEPT: "k", RUNS.key: 50}
    usual = {VARIES.key: FRESH, RUNS.key: RUNS.default, WITH_COMPARED.key: question == SIZE}
    return with_knobs(with_recipe(scene, data), **usual | knobs)

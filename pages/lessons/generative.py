"""Generative models: Gaussians for each class, the prior, drawing new points, and models of counts."""

import numpy as np
from numpy.typing import NDArray

from linclass_app.catalogue import method
from linclass_app.course.drawings import graphs
from linclass_app.course.kit import at_top, cloud, fit_classes, fit_two_classes, prepared, task
from linclass_app.course.lesson import Goal, Guess, Lesson, Slide, Step, result
from linclass_app.fitting import Fit, NoFit
from linclass_app.methods import densities
from linclass_app.methods.shared.formulas import weighted_sum
from linclass_app.methods.shared.generative import ellipses
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.settings import Choice, Ladder, Number, Vector
from linclass_app.stage import marks
from linclass_app.stage.blocks import Block, button, column, control, formula, grid, stats, table, text
from linclass_app.stage.markup import STRUT, chip, distribution, figure, percent, probability, tex_figure
from linclass_app.stage.plots import board, plot
from linclass_app.stage.shot import Shot
from linclass_core.theory.dimensions import gaussian_parameter_counts
from pages.steps import counts_and_bits, your_turn

MODELS = {"gaussian_nb": "Naive Bayes", "lda": "LDA", "qda": "QDA"}
ASSUMPTIONS = {
    "gaussian_nb": "[[?Naive Bayes]] cannot tilt its ellipses.",
    "lda": "[[?LDA]] gives every class the same ellipse.",
    "qda": "[[?QDA]] lets each ellipse have its own tilt.",
}
COVARIANCES = ("diagonal", "K D"), ("shared", "D(D + 1)/2"), ("one each", "K D(D + 1)/2")
MOST_CLASSES = 4
MOST_DRAWS = 1000
SURE, FAR = 0.99, 1.0
RARE = 0.2

MODEL = Choice("model", "Model", "Which shapes the ellipses may have.", "gaussian_nb", MODELS)
PROBE = Vector("probe", "The new point", "", (1.0, 1.2))
FEATURES = Ladder(
    "features", "Features D", "How many features to count for. The board has two.", 10, (2, 3, 5, 10, 20, 50, 100)
)
PRIOR = Number("prior", "Prior", "How likely the second class is before x is seen.", 0.85, 0.01, 0.99, 0.01)
DRAW = Number("draw", "Draw", "", 0, 0, MOST_DRAWS - 1, 1)


def upright() -> Scene:
    classes = cloud((-1.3, 1.1), 40, (0.95, 1.2), seed=1), cloud((2.2, -0.5), 40, (1.15, 0.7), seed=2)
    return prepared(classes, method("gaussian_nb"), (-5.5, 5.5, -4.2, 4))


def correlated() -> Scene:
    first = cloud((-1.1, -0.2), 50, (1.8, 0.15), tilt=25, seed=1)
    second = cloud((1.1, 0.2), 50, (1.8, 0.5), tilt=35, seed=2)
    return prepared([first, second], method("qda"), (-5.0, 5.0, -2.8, 3.0))


def alike() -> Scene:
    classes = cloud((-1.3, -0.2), 40, (1.2, 0.9), seed=3), cloud((1.3, 0.2), 40, (1.2, 0.9), seed=8)
    return prepared(classes, method("lda"), (-5, 5, -3.1, 3.1))


def chosen_model(shot: Shot) -> Method:
    return method(shot.knob(MODEL))


def with_prior(shot: Shot) -> Method:
    """LDA's own setting is the prior of the first class."""
    return method("lda", priors=round(1 - shot.knob(PRIOR), 12))


def _fit(shot: Shot, key: str) -> Fit | NoFit:
    return fit_classes(shot, method(key), 2, MOST_CLASSES)


def bayes(shot: Shot) -> Slide | NoFit:
    key, probe = shot.knob(MODEL), shot.knob(PROBE)
    if isinstance(fit := _fit(shot, key), NoFit):
        return fit
    priors, shares = fit.model.priors_, fit.model.predict_proba([probe])[0]
    posteriors = distribution(shares.tolist())
    likelihoods = np.exp(fit.model.predict_joint_log_proba([probe])[0]) / priors
    rows = [
        [chip(label), figure(likelihood, 2), probability(prior), f"**{posterior}**"]
        for label, likelihood, prior, posterior in zip(fit.classes, likelihoods, priors, posteriors, strict=True)
    ]
    drawn = [*densities.marginals(shot, fit, probe), *ellipses(fit), marks.handle(PROBE.key, probe, "x")]
    words = "Each class has its ellipses, and its bell curve along each axis."
    title = "Each bell at an edge shows one feature alone"
    nearest = np.linalg.norm(fit.points.training[0] - probe, axis=1).min()
    return Slide(
        board(shot, fit, title=title, marks=drawn, description=words) | {"followsWindow": True},
        [
            text(
                "Cat or dog? Learn what each looks like, and compare. "
                "Here each class is a [[?Gaussian]], drawn as ellipses."
            ),
            task(f"**Drag the new point x** far from all others, until a class has over {percent(SURE)}."),
            control(MODEL, key),
            text(ASSUMPTIONS[key]),
            table(["class", "[[?likelihood]]", "[[?prior]]", "[[?posterior]]"], rows),
            result(
                text("The largest likelihood × prior wins. For class $C_k$, this is [[?Bayes' theorem]]:"),
                formula(r"p(C_k \mid x) \propto p(x \mid C_k)\, p(C_k)"),
            ),
        ],
        is_met=bool(shares.max() > SURE and nearest > FAR),
    )


def three_models(shot: Shot) -> Slide | NoFit:
    boards: list[Block] = []
    for key, name in MODELS.items():
        if isinstance(fit := _fit(shot, key), NoFit):
            return fit
        title = f"{name}: {percent(fit.accuracy())} right"
        outlines = [{**outer, "width": 3, "above": True} for outer in ellipses(fit)[1::2]]
        # Rings round the mistakes would hide the ellipses on boards so small.
        picture = board(shot, fit, key, title=title, marks=outlines, shaded=False)
        boards.append(picture | {"wrong": None, "axes": None})
    X, labels = shot.scene.points.training
    classes, size = shot.scene.points.training_classes, shot.knob(FEATURES)
    counts = gaussian_parameter_counts(len(classes), size)
    words = [f"{name}: {number:,}" for name, number in zip(MODELS.values(), counts, strict=True)]
    graph = plot(
        "parameters",
        (-0.05 * max(counts), 1.05 * max(counts), 0, 3),
        f"Parameters with {size} features. {', '.join(words)}.",
        title=f"Parameters, with D = {size}",
        axes=None,
        marks=graphs.bars(counts, words, ["accent"] * 3),
    )
    rows = [[name, kind, f"$m + {tex}$"] for name, (kind, tex) in zip(MODELS.values(), COVARIANCES, strict=True)]
    shared = len(classes) * (size + 1) - 1
    is_most = at_top(FEATURES, size)
    return Slide(
        grid(*boards, graph, columns=2),
        [
            text(
                "[[?Correlation]] tilts a class. "
                "[[?LDA]] and [[?QDA]] can follow it, but must learn more [[?parameters]]."
            ),
            stats({f"Correlation in {chip(k)}": _correlation(X[labels == k]) for k in classes}),
            task("Now **try fewer features**." if is_most else f"**Raise the features** to {FEATURES.notches[-1]}."),
            control(FEATURES, size),
            result(
                text(f"For $K$ classes, the [[?means]] and priors need $m = K D + K - 1 = {shared}$."),
                table(["model", "[[?covariance]]", "parameters"], rows),
            ),
        ],
        is_met=is_most,
    )


def _correlation(X: NDArray[np.float64]) -> str:
    if len(X) < 2 or X.std(axis=0).min() < 1e-50:
        return "–"
    correlation = round(((X - X.mean(axis=0)) / X.std(axis=0)).prod(axis=1).mean(), 12)
    return "−" * bool(correlation < 0) + probability(abs(correlation))


def prior(shot: Shot) -> Slide | NoFit:
    second = shot.knob(PRIOR)
    if isinstance(fit := fit_two_classes(shot, with_prior(shot)), NoFit):
        return fit
    assert fit.line is not None
    shift = float(np.log(second / (1 - second)))
    even = fit.line - [shift, 0, 0]
    drawn = [
        *ellipses(fit),
        marks.line(even, dashed=True),
        graphs.line_label(even, shot.scene.frame, "equal priors", 0.88, 1),
    ]
    words = "A dashed line marks the boundary for equal priors."
    added = f"{'-' if shift < 0 else '+'} {tex_figure(abs(shift), 2)}"
    return Slide(
        column(board(shot, fit, marks=drawn, description=words, grow=1.4), densities.along_weights(fit)),
        [
            text("A rare illness is unlikely before any test. That first probability is the **[[?prior]]**."),
            task(f"**Make {chip(fit.classes[1])} rare:** set its prior below {RARE}."),
            control(PRIOR, second),
            stats({f"Predicted as {chip(k)}": str((fit.predicted == k).sum()) for k in fit.classes}),
            result(
                text("The prior changes only the [[?bias]] of LDA's [[?score]] $a$, so the line never turns."),
                formula(
                    STRUT + r" a = \ln \dfrac{p(x \mid C_2)}{p(x \mid C_1)} + \ln \dfrac{p(C_2)}{p(C_1)}",
                    f"= ({weighted_sum(even, ['x_1', 'x_2'], 2)}) {added}",
                ),
            ),
        ],
        is_met=second < RARE,
    )


def new_points(shot: Shot) -> Slide | NoFit:
    key, draw = shot.knob(MODEL), shot.knob(DRAW)
    if isinstance(fit := _fit(shot, key), NoFit):
        return fit
    real, real_labels = fit.points.training
    X, labels = fit.model.sample(min(len(real), 500), draw)
    drawn = plot(
        "drawn",
        shot.scene.frame,
        f"{len(X)} new points, drawn from the fitted model.",
        title=f"Drawn from {MODELS[key]}",
        axes=(shot.scene.feature_names[0], shot.scene.feature_names[1]),
        equal=True,
        marks=[*ellipses(fit)[1::2], marks.markers(X, labels)],
    )
    rows = [[chip(k), _correlation(real[real_labels == k]), _correlation(X[labels == k])] for k in fit.classes]
    return Slide(
        graphs.pair(board(shot, None, title="The data"), drawn),
        [
            text("A **[[?generative]]** model can make new points."),
            task("**Find the model** whose points look most like the real ones."),
            control(MODEL, key),
            table(["correlation", "real points", "new points"], rows),
            button("Draw again", DRAW.key, (draw + 1) % MOST_DRAWS, icon="casino"),
            result(
                text(
                    rf"It picks a class $k$, then a point from the Gaussian with "
                    rf"that class's mean $\mu_k$ and covariance $\Sigma_k$. {ASSUMPTIONS[key]}"
                ),
                formula(r"k \sim p(C_k), \qquad x \sim \mathcal N(\mu_k, \Sigma_k)"),
            ),
        ],
        is_met=key == "qda",
    )


LESSON = Lesson(
    number=9,
    route="generative",
    name="Generative models",
    question="What does each class look like?",
    family="Generative",
    steps=[
        Step(
            "A Gaussian for each class",
            upright,
            bayes,
            chosen_model,
            guess=Guess(
                "Far from all the points, can the model be almost sure of a class?",
                {"Yes": "", "No": "It only compares the classes, even if none fits well."},
                right="Yes",
            ),
            goal=Goal("Drag x far below the points, and read the last column.", {PROBE.key: (-2.0, -3.2)}),
            tools=(),
        ),
        Step(
            "Three models, three sizes",
            correlated,
            three_models,
            method("qda"),
            guess=Guess(
                "With 100 features instead of 10, how many parameters will QDA need?",
                {"About 10 times as many": "It needs one for each pair of features.", "Over 50 times as many": ""},
                right="Over 50 times as many",
            ),
            goal=Goal("Move the slider to its right end, and watch the bars.", {FEATURES.key: 100}),
            tools=(),
        ),
        Step(
            "Move the prior",
            alike,
            prior,
            with_prior,
            guess=Guess(
                "If one class becomes rare, what will the line do?",
                {
                    "It turns": "",
                    "It slides, and that class gets less room": "",
                    "It slides, and that class gets more room": "A rare class needs stronger evidence.",
                },
                right="It slides, and that class gets less room",
            ),
            goal=Goal("Move the slider to the left. Watch where the two hills cross.", {PRIOR.key: 0.1}),
            tools=(),
        ),
        Step(
            "Draw new points",
            correlated,
            new_points,
            chosen_model,
            guess=Guess(
                "Which model will copy the shapes of the classes best?",
                {"Naive Bayes": "It loses the correlation.", "LDA": "It gives all classes one shape.", "QDA": ""},
                right="QDA",
            ),
            goal=Goal("Compare the tilt and the width of each class in the two pictures.", {MODEL.key: "qda"}),
            tools=(),
        ),
        counts_and_bits.STEP,
    ],
    takeaway="Describe each class, and Bayes' theorem gives the boundary. A poor description can give a poor one.",
    derivation=r"""
By Bayes' theorem $p(C_2 \mid x) = \sigma(a)$, where $a = \ln \frac{p(x \mid C_2)\, p(C_2)}{p(x \mid C_1)\, p(C_1)}$.
For a Gaussian class,

$$
\ln p(x \mid C_k) = -\tfrac12 (x - \mu_k)^\top \Sigma_k^{-1} (x - \mu_k) - \tfrac12 \ln |2\pi\Sigma_k|,
$$

so $a$ is quadratic in $x$: that is QDA, and naive Bayes is QDA with diagonal $\Sigma_k$. If the classes share one
$\Sigma$, the quadratic terms cancel and leave LDA's line:

$$
‹w› = \Sigma^{-1}(\mu_2 - \mu_1), \qquad ‹w_0› = -\tfrac12 ‹w›^\top (\mu_1 + \mu_2) + \ln \frac{p(C_2)}{p(C_1)}.
$$

Besides its covariances, each model has $KD$ means and $K - 1$ free priors.

In the multinomial model $‹θ›_d$ is word $d$'s share of a class's words. In the Bernoulli model $\mu_d$ is the share
of its messages that contain word $d$. One imaginary count is added to every outcome, so that none is impossible. Both
log likelihoods are linear in their features.
""",
    check=your_turn.GENERATIVE,
)

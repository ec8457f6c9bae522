"""Generative models: Gaussians for each class, the prior, drawing new points, and models of counts."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from linclass_app.catalogue import method
from linclass_app.course.drawings import graphs
from linclass_app.course.kit import at_top, cloud, fit_classes, fit_two_classes, prepared, task
from linclass_app.course.lesson import Lesson, Slide, Step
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
from pages.steps import your_turn

MODELS = {"gaussian_nb": "Naive Bayes", "lda": "LDA", "qda": "QDA"}
ASSUMPTIONS = {
    "gaussian_nb": "Naive Bayes keeps each ellipse square to the axes: it draws $x_1$ and $x_2$ independently.",
    "lda": "LDA gives every class the same ellipse, moved to its own mean.",
    "qda": "QDA gives each class its own ellipse, at any tilt.",
}
COVARIANCES = ("diagonal", "K D"), ("shared", "D(D + 1)/2"), ("one each", "K D(D + 1)/2")
MULTINOMIAL = method("multinomial_nb")
MOST_CLASSES = 4
MOST_DRAWS = 1000

MODEL = Choice("model", "Model", "What is assumed about each class's covariance.", "gaussian_nb", MODELS)
PROBE = Vector("probe", "The probe", "", (1.0, 1.2))
FEATURES = Ladder("features", "Features D", "The board has two.", 10, (2, 3, 5, 10, 20, 50, 100))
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


def messages() -> Scene:
    """How often two words occur in short messages. Each class leans towards one of them."""
    random = np.random.RandomState(4)
    classes = []
    for chance in (0.2, 0.8):
        lengths = random.randint(1, 10, 30)
        firsts = random.binomial(lengths, chance)
        classes.append(np.column_stack([firsts, lengths - firsts]))
    scene = prepared(classes, MULTINOMIAL, (-0.7, 9.5, -0.7, 9.5))
    return replace(scene, class_names=("mail", "spam"), column_names=("count of “free”", "count of “meeting”"))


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
    priors, posteriors = fit.model.priors_, distribution(fit.model.predict_proba([probe])[0].tolist())
    likelihoods = np.exp(fit.model.predict_joint_log_proba([probe])[0]) / priors
    rows = [
        [chip(label), figure(likelihood, 2), probability(prior), f"**{posterior}**"]
        for label, likelihood, prior, posterior in zip(fit.classes, likelihoods, priors, posteriors, strict=True)
    ]
    drawn = [*densities.marginals(shot, fit, probe), *ellipses(fit), marks.handle(PROBE.key, probe, "x")]
    words = "Each class has its ellipses, and its bell curve along each axis."
    return Slide(
        board(shot, fit, marks=drawn, description=words) | {"followsWindow": True},
        [
            text("Fit a Gaussian to each class. The bells at the edges are its **marginals**, one for each axis."),
            control(MODEL, key),
            text(ASSUMPTIONS[key]),
            formula(r"p(C_k \mid x) \propto p(x \mid C_k)\, p(C_k)"),
            table(["class", r"$p(x \mid C_k)$", "$p(C_k)$", r"$p(C_k \mid x)$"], rows),
            task("**Drag x.** Nobody fitted the boundary: it is where the largest products tie."),
        ],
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
    order = "Remove" if at_top(FEATURES, size) else "Add"
    return Slide(
        grid(*boards, graph, columns=2),
        [
            text("Correlation tilts a cloud. Naive Bayes cannot tilt its ellipses; LDA and QDA can."),
            stats({f"Correlation in {chip(k)}": _correlation(X[labels == k]) for k in classes}),
            table(["model", "covariance", "parameters"], rows),
            text(f"The means and priors take $m = K D + K - 1 = {shared}$.", "muted"),
            control(FEATURES, size),
            task(f"**{order} features.** Each parameter must be estimated from the same few points."),
        ],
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
    return Slide(
        column(board(shot, fit, marks=drawn, description=words, grow=1.4), densities.along_weights(fit)),
        [
            task(f"**Move the prior** of {chip(fit.classes[1])}. Its hill grows or shrinks, and the crossing moves."),
            control(PRIOR, second),
            formula(
                STRUT + r" a = \ln \dfrac{p(x \mid C_2)}{p(x \mid C_1)} + \ln \dfrac{p(C_2)}{p(C_1)}",
                rf"= ({weighted_sum(even, ['x_1', 'x_2'], 2)}) {'-' if shift < 0 else '+'} {tex_figure(abs(shift), 2)}",
            ),
            stats({f"Points called {chip(k)}": str((fit.predicted == k).sum()) for k in fit.classes}),
            text("In LDA the prior changes only the bias. The line slides and never turns, and the ellipses stay put."),
        ],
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
            text("A model of the data can make more: pick a class, then a point from its Gaussian."),
            formula(r"k \sim p(C_k), \qquad x \sim \mathcal N(\mu_k, \Sigma_k)"),
            control(MODEL, key),
            text(ASSUMPTIONS[key]),
            table(["correlation", "in the data", "in the draw"], rows),
            button("Draw again", DRAW.key, (draw + 1) % MOST_DRAWS, icon="casino"),
            task("**Switch the model.** Whose points could pass for real?"),
        ],
    )


def events(shot: Shot) -> Slide | NoFit:
    if isinstance(counted := fit_two_classes(shot, MULTINOMIAL), NoFit):
        return counted
    if isinstance(seen := shot.fit(method("bernoulli_nb", binarize=0.5)), NoFit):
        return seen
    chances = np.exp(np.hstack([counted.model.feature_log_prob_, seen.model.feature_log_prob_]))
    rows = [[chip(k), *map(probability, row)] for k, row in zip(counted.classes, chances, strict=True)]
    counts = board(shot, counted, title=f"Multinomial, on counts: {percent(counted.accuracy())} right", shaded=False)
    return Slide(
        graphs.pair(counts, densities.corners(seen, f"Bernoulli, on bits: {percent(seen.accuracy())} right")),
        [
            text(
                "**Multinomial** naive Bayes asks how often each word occurs. **Bernoulli** asks only whether it does."
            ),
            formula(
                r"\text{counts: } p(x \mid C_k) \propto ‹θ›_1^{\,x_1}\, ‹θ›_2^{\,x_2}",
                r"\text{bits: } p(‹b› \mid C_k) = \prod_d \mu_d^{\,‹b›_d} (1 - \mu_d)^{1 - ‹b›_d}",
            ),
            table(["class", r"$‹θ›_1$", r"$‹θ›_2$", r"$\mu_1$", r"$\mu_2$"], rows),
            task("**Drag a message** to the right. Past the first “free”, Bernoulli sees no change."),
        ],
    )


LESSON = Lesson(
    number=9,
    route="generative",
    name="Generative models",
    question="What if we model the data?",
    family="Generative",
    steps=[
        Step("A Gaussian for each class", upright, bayes, chosen_model),
        Step("Three assumptions, three prices", correlated, three_models, method("qda")),
        Step("Move the prior", alike, prior, with_prior),
        Step("Draw new points", correlated, new_points, chosen_model),
        Step("Counts and bits", messages, events, MULTINOMIAL),
    ],
    takeaway="Model each class, and Bayes' theorem draws the boundary. It is as good as the model's assumptions.",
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

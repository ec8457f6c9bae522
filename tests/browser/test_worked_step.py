"""The card's numbers, read off the page and worked out again from nothing but what is printed."""

import csv
import json
import re
from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import CATALOGUE, method
from linclass_app.data.sources import Dataset, recipe
from linclass_app.features import term_names
from linclass_app.hosts.server import assets
from linclass_app.hosts.server.wire import encode
from linclass_app.methods.shared.origin import has_bias
from linclass_app.opening import new_scene
from linclass_app.panels.replay import player
from linclass_app.sharing.document import to_document
from linclass_app.stage.shot import Shot
from linclass_core.scores import activation
from pages import training
from tests.support.board import Board
from tests.support.saved_scene import open_scene
from tests.support.wide import clouds, measured

pytestmark = pytest.mark.on_any_host

SOLVERS = [
    solver.method if solver else method(key)
    for key in training.ITERATIVE
    for solver in CATALOGUE[key].solvers(method(key)) or [None]
]
FEW = {"size": 20}
# Symmetrical about both axes, in numbers that are not exact in binary: w₀ and w₂ are 0 but for rounding.
MIRRORED = Dataset(
    [[s * x, u * y] for s in (-1, 1) for x, y in [(0.1, 0.7), (1.3, 0.3), (-0.2, 0.9)] for u in (1, -1)],
    [0] * 6 + [1] * 6,
)
NUMBER = r"−?\d[\d,]*(?<!,)(?:\.\d+)?(?:e−?\d+)?"
DOUBT = "too few to check"

# Shows steps of a run on a card of its own, for each class in turn, and reads them back.
READ_CARDS = """async (element, [folder, spec, scene, rows]) => {
    // A static site has its modules in an import map.
    const load = (name) => import(`${window.LINCLASS_BUILD ? '' : `/${folder}`}js/replay/${name}.js`);
    const [{runOf}, {Timeline}, {WorkedStep}, {stepsAsCsv}] =
        await Promise.all(['run', 'timeline', 'worked_step', 'csv'].map(load));
    const run = runOf(JSON.parse(spec), scene), card = new WorkedStep(element.stage);
    const texts = (parent, selector) => [...parent.querySelectorAll(selector)].map((part) => part.textContent);
    const cards = rows.flatMap((row) => {
        card.show(new Timeline(run, false), run.atRow(row), false);
        const buttons = [...card.element.querySelectorAll('button')];
        return (buttons.length ? buttons : [null]).map((button, k) => {
            button?.click();
            const table = [...card.element.querySelectorAll('tbody tr')].map((line) => texts(line, 'th, td'));
            const head = texts(card.element, 'thead th').slice(1);
            return {row, k, head, table, words: texts(card.element, 'p, .lc-method').join('\\n')};
        });
    });
    card.dispose();
    return [cards, run.lastRow < 400 ? stepsAsCsv(run) : ''];
}"""


@pytest.fixture(scope="module")
def read(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        open_scene(page, f"{server.url}/training", new_scene(recipe("blobs", {"classes": 3, **FEW})))
        stage = Board(page).wait().stage

        def read_cards(scene, rows=None):
            shot = Shot(training.as_shown(scene))
            fit = shot.fit()
            last = len(fit.estimator.trace_.steps) - 1
            rows = rows or sorted({min(row, last) for row in (1, 2, 3, last // 2 + 1, last)})
            run = encode(scene.written(player(shot, fit))["run"])
            assert len(json.loads(run)["steps"]) == last + 1
            cards, table = stage.evaluate(READ_CARDS, [assets.address(""), run, to_document(scene), rows])
            return fit, [Card(has_bias(fit.method), **card) for card in cards], list(csv.DictReader(table.splitlines()))

        yield read_cards


def numbers(text):
    return np.array([float(found.replace("−", "-").replace(",", "")) for found in re.findall(NUMBER, text)])


class Card:
    def __init__(self, has_bias, row, k, head, table, words):
        self.has_bias, self.head = has_bias, head
        self.row, self.k, self.words = row, k, words.replace("\N{NO-BREAK SPACE}", " ")
        self.table = {name: numbers(" ".join(cells)) for name, *cells in table if any(cells)}

    def rows(self, pattern):
        return np.array([values for name, values in self.table.items() if re.fullmatch(pattern, name)])

    def name(self, pattern):
        return next(name for name in self.table if re.fullmatch(pattern, name))

    def said(self, pattern):
        return numbers(re.search(pattern, self.words, re.MULTILINE)[1])

    def value(self, letter):
        return self.said(rf"\b{letter} = ({NUMBER})")[0]


def agree(printed, *terms):
    """To 1%, and the last printed digit. A printed 0 may be what rounding leaves of terms that cancel."""
    total = np.sum(terms, axis=0)
    allowed = np.where(printed == 0, 1e-3 * np.abs(terms).sum(axis=0) + 1e-12, 0.011 * np.abs(printed))
    assert (np.abs(total - printed) <= allowed).all(), (printed, total)


def check_score(card, w, phi):
    score = card.said(r"^wᵀφ = .* [=≈] (\S+)$")[0]
    others = []
    if "w × φ" in card.table:
        agree(card.table["w × φ"][: len(w)], w * phi)
        others = card.table["w × φ"][len(w) :]
        agree(score, *card.table["w × φ"])
    else:
        factors = np.column_stack([w, phi]).ravel().tolist()
        assert card.said(r"^wᵀφ = (.*) [=≈] ").tolist() == (factors[:1] + factors[2:] if card.has_bias else factors)
    agree(score, *w * phi, *others)
    return score


def check_perceptron(card):
    eta = "2η" if "2η" in card.words else "η"
    phi, rate = card.table["φ"], card.value("η") * (2 if eta == "2η" else 1)
    if "old w" in card.table:
        t = card.said(r"so t = (\S+)\.")[0]
        assert t * check_score(card, card.table["old w"], phi) <= 0
        agree(card.table[f"+ {eta} t φ"], rate * t * phi)
        agree(card.table["new w"], card.table["old w"], card.table[f"+ {eta} t φ"])
        return
    for *w, score in card.rows(r"w \w"):
        agree(score, *w[: len(phi)] * phi, *w[len(phi) :])
    for sign, factor in [("+", rate), ("−", -rate)]:
        name = card.name(rf"w \w [{sign}] {eta} φ")
        agree(card.table[name], card.table[name[:3]][: len(phi)], factor * phi)


def check_error(card, own):
    """Return the slope of the point's loss."""
    score, t = check_score(card, card.table["old w"], card.table["φ"]), card.value("t")
    y = outputs = score
    if "softmax(" in card.words:
        scores, outputs = card.said(r"softmax\((.*?)\)"), card.said(r"softmax\(.*?\) [=≈] \((.*?)\)")
        assert scores[card.k] == pytest.approx(score, rel=1e-3)
        agree(outputs, activation(scores[:, None])[:, 0])
        y = outputs[card.k]
    elif "σ(" in card.words:
        y = card.said(r"σ\(wᵀφ\) [=≈] (\S+),")[0]
        agree(y, activation(np.array([[score]]))[0, 0])
    e = card.said(r", e = (?:y − t|max\(0, 1 − t y\)) [=≈] ([^\s,]+)")[0]
    agree(e, *([max(0, 1 - t * y)] if "max(0, 1 −" in card.words else [y, -t]))
    if "δ" not in card.words:
        return e
    slope = card.said(r"δ = .* [=≈] (\S+)$")[0]
    if "δ = 2 e " in card.words:
        agree(slope, 2 * e)
    elif "4 e y (1 − y)" in card.words:
        agree(slope, 4 * e * y * (1 - y))
    else:
        agree(slope, 2 * y * (e - outputs @ (outputs - np.eye(len(outputs))[own])))
    return slope


def is_left_out(card, letter):
    return "others" in card.head and re.search(rf"{letter}, \d+ × \d+, is too large to print", card.words)


def check_descent(card, own):
    slope, old, gradient = check_error(card, own), card.table["old w"], card.rows("∇.*")
    if "Interior point" not in card.words and "own start" not in card.words and "waits" not in card.words:
        agree(card.rows(r"(∇ = )?[eδ] φ")[0], slope * card.table["φ"])
        if not {"∇ = e φ", "∇ = δ φ"} & set(card.table):
            parts = card.rows(r"[eδ] φ|\+ .*")
            agree(gradient[0], *parts / np.prod(numbers(card.name("∇.*"))))
        if " l2 = " in card.words:
            name = card.name(r"\+ l2 w.*")
            agree(
                card.table[name],
                card.value("l2") * (np.r_[0, old[1:]] if card.has_bias else old) / np.prod(numbers(name)[1:]),
            )
    if "w ← w − η∇" in card.words:
        agree(change := card.table["− η∇"], -card.value("η") * gradient[0])
    elif "w ← w − η P∇" in card.words:
        if not is_left_out(card, "P"):
            agree(card.table["P∇"], *(card.rows("P .*") * gradient[0]).T)
        agree(change := card.table["− η P∇"], -card.value("η") * card.table["P∇"])
    elif "H d = ∇, w ← w − s d" in card.words:
        directions = card.rows(r"d( \w)?")
        if not is_left_out(card, "H"):
            agree(gradient[0], *(card.rows("H .*") * directions.reshape(-1, 1)))
        agree(change := card.table["− s d"], -card.value("s") * directions[card.k % len(directions)])
    elif "w ← w − w / 2" in card.words:
        agree(change := card.table["change"], -old / 2)
    else:
        assert re.search("its own start|waits for the others", card.words)
        change = card.table["change"]
    agree(card.table["new w"], old, change)


def check(fit, cards):
    """Each card is of a real point and of the trace's own step, and adds up."""
    trace, (X, labels) = fit.estimator.trace_, fit.points.training
    terms = ["1", *term_names(fit.method, fit.points)]
    for card in cards:
        assert fit.method.entry.title(fit) in card.words
        assert DOUBT not in card.words
        own = "ABC".index(re.search(r"(\w) (at \(|in row)", card.words)[1])
        if X.shape[1] > 5:
            row = int(card.said(r"in row (\d+)")[0]) - 1
            assert (fit.points.labels[row], fit.points.held_out[row]) == (own, False)
            x = fit.points.X[[row]]
        else:
            x = X[np.isclose(X, card.said(r" at \((.*?)\)"), rtol=1e-3).all(axis=1) & (labels == own)]
        shown = [terms.index(name) for name in card.head if name not in ("others", "wᵀφ")]
        phi = np.r_[1, fit.features(x)[0]]
        np.testing.assert_allclose(card.table["φ"], phi[shown], rtol=1e-3)
        if "others" not in card.head:
            assert shown == [*range(not card.has_bias, len(terms))]
        elif "w × φ" in card.table:
            products = trace.previous[card.row, card.k] * phi
            hidden = np.delete(products, shown)
            assert card.table["w × φ"][-1] == pytest.approx(hidden.sum(), rel=1e-3, abs=1e-12)
            assert np.abs(hidden).max() <= np.abs(products[shown[card.has_bias :]]).min() + 1e-12
        if "new w" in card.table:
            printed = [card.table["old w"], card.table["new w"]]
            exact = [rows[card.row, card.k, shown] for rows in (trace.previous, trace.weights)]
            np.testing.assert_allclose(printed, exact, rtol=1e-3, atol=1e-12)
        check_perceptron(card) if "a mistake" in card.words else check_descent(card, own)


def limited(classifier, **values):
    return classifier.changed(**{key: value for key, value in values.items() if key in classifier.values})


def name_of(classifier):
    return f"{classifier.key}-{classifier.values.get('solver', '')}"


@pytest.mark.parametrize("classifier", SOLVERS, ids=name_of)
def test_the_printed_numbers_follow_from_one_another(read, classifier):
    brief = limited(classifier, max_epochs=3)
    for data, settings in [
        (recipe("blobs", FEW), {}),
        (recipe("blobs", {"classes": 3, **FEW}), {"learning_rate": 0.03, "l2": 0.3}),
        (recipe("cancer"), {}),
        (recipe("iris"), {"l2": 0.0}),
        (recipe("moons", FEW), {"basis": "polynomial", "standardize": True}),
    ]:
        fit, cards, _ = read(
            new_scene(data, limited(brief, **settings), 0.25), [1, 2, 3] if classifier.key == "svm" else None
        )
        check(fit, cards)


@pytest.mark.parametrize("classifier", SOLVERS, ids=name_of)
def test_they_also_do_under_other_conventions(read, classifier):
    other = {"fit_intercept": False, "update": "error", "batch": "sum", "shuffle": False, "l2": 0.3, "max_epochs": 3}
    start = {"initial_weights": [[1, 0.5, -1], [0, 2, 1]]}
    for data, settings in [
        (recipe("blobs", FEW), {"learning_rate": 0.01, **start}),
        (recipe("blobs", {"classes": 3, **FEW}), {"learning_rate": 0.01, **start}),
        (recipe("cancer"), {}),
        (Dataset([[1], [2], [-3], [4]], [0, 1, 0, 1]), {}),
    ]:
        scene = new_scene(data, limited(classifier, **other, **settings))
        fit, cards, table = read(scene, [1, 2, 3] if classifier.key == "svm" else None)
        check(fit, cards)
        assert not table or ("w0" in " ".join(table[0])) == has_bias(fit.method)


@pytest.mark.parametrize("solver", ["stochastic", "gradient"])
def test_they_also_do_for_adaline_with_targets_of_0_and_1_and_a_mean_loss(read, solver):
    classifier = method("adaline", solver=solver, encoding="zero_one", mean_loss=True, learning_rate=0.01, max_epochs=3)
    for classes in 3, 2:
        fit, cards, table = read(new_scene(recipe("blobs", {"classes": classes, **FEW}), classifier))
        check(fit, cards)
        assert {card.value("t") for card in cards} <= {0, 1}
        assert all("δ = 2 e" in card.words for card in cards)
    assert [float(table[-1][name]) for name in ("w0", "w1", "w2")] == fit.weights[0].tolist()


@pytest.mark.parametrize("classifier", SOLVERS, ids=name_of)
def test_they_also_do_with_many_features(read, classifier):
    for scene, settings in [
        (clouds(2, 4, size=30), {}),
        (clouds(3, 3, size=30), {"standardize": True}),
        (measured("cancer"), {"standardize": True}),
        (clouds(3, 12, size=60), {"fit_intercept": False, "l2": 0.3}),
        (clouds(2, 4, size=40), {"basis": "polynomial", "standardize": True}),
        (clouds(2, 3, size=30), {"basis": "gaussian"}),
    ]:
        brief = replace(scene, method=limited(classifier, max_epochs=2, **settings))
        fit, cards, _ = read(brief, [1, 2, 3] if classifier.key == "svm" else None)
        check(fit, cards)


def test_many_terms_are_named_and_an_l1_penalty_is_among_them(read):
    scene = measured("cancer", l1=3.0, standardize=True)
    fit, cards, (_, first, *_) = read(scene, [2, 3])
    check(fit, cards)
    for card in cards:
        assert "+ l1 g" in card.table
        for symbol in card.head[1:-1]:
            name = scene.feature_names[term_names(fit.method, fit.points).index(symbol)]
            assert f"{symbol}: standardised {name};" in card.words
    weights = [first[f"w{j} (standardised {name})"] for j, name in enumerate(scene.feature_names, 1)]
    assert [*map(float, weights)] == fit.estimator.trace_.weights[1, 0, 1:].tolist()
    assert [float(first[name]) for name in scene.feature_names] in fit.points.X.tolist()


@pytest.mark.parametrize("others", [{"l2": 0.0}, {"fit_intercept": False}], ids=str)
@pytest.mark.parametrize("classes", [2, 3])
def test_an_l1_penalty_is_part_of_the_printed_gradient(read, classes, others):
    classifier = method("logistic", l1=3.0, basis="polynomial", standardize=True, **others)
    fit, cards, _ = read(new_scene(recipe("blobs", {"classes": classes, **FEW}), classifier), [1, 2, 3])
    check(fit, cards)
    for card in cards:
        new, slopes = (card.table[name][card.has_bias :] for name in ("new w", "+ l1 g"))
        assert card.value("s") == 1
        assert (new == 0).any()
        assert slopes[new != 0].tolist() == (3 * np.sign(new[new != 0])).tolist()
        assert np.abs(slopes).max() <= 3


def test_whitening_is_part_of_the_printed_rule(read):
    fit, [card], _ = read(new_scene(recipe("cancer"), method("adaline", solver="gradient"), 0.25))
    check(fit, [card])
    assert "w ← w − η P∇, η = 1." in card.words
    assert card.rows("∇.*").tolist() == [[-0.2553, -1.147, -3.3]]
    assert card.table["new w"].tolist() == [3.707, -0.1797, -0.04723]


def test_the_line_search_is_part_of_the_printed_rule(read):
    seen = set()
    for start in [(-3.0, 2.0), (-6.0, -6.0), (30.0, 30.0)]:
        fit, cards, _ = read(replace(new_scene(recipe("blobs")), knobs={"start": start}), [1, 2, 3])
        check(fit, cards)
        seen |= {"halved" if "w / 2" in card.words else "full" if card.value("s") == 1 else "short" for card in cards}
    assert seen == {"halved", "full", "short"}


@pytest.mark.parametrize(
    "classifier", [method("logistic", solver="stochastic"), method("softmax_squared", max_epochs=5000)], ids=name_of
)
def test_a_thinned_descent_still_shows_single_steps(read, classifier):
    fit, cards, _ = read(new_scene(recipe("blobs", {"separation": 8.0, **FEW}), classifier), [2100, 2400])
    assert np.diff(fit.estimator.trace_.steps)[2099] > 1
    check(fit, cards)


def test_numbers_that_cannot_be_checked_say_so(read):
    scene = new_scene(recipe("iris"), method("svm"), 0.25)
    _, cards, _ = read(scene, [Shot(scene).fit().estimator.n_iter_])
    assert any(DOUBT in card.words for card in cards)
    for card in cards:
        if DOUBT not in card.words:
            check_descent(card, own=0)


@pytest.mark.parametrize("key", ["adaline", "logistic", "softmax_squared", "svm"])
def test_rounding_noise_is_printed_as_zero(read, key):
    classifier = limited(method(key), max_epochs=3, **({"solver": "gradient"} if key == "adaline" else {}))
    fit, cards, _ = read(new_scene(MIRRORED, classifier), [1, 2, 3])
    assert 0 < np.abs(fit.estimator.trace_.weights[1:4, 0, ::2]).max() < 1e-13
    for card in cards:
        assert card.table["new w"][::2].tolist() == [0, 0]
        printed = np.abs(np.concatenate([*card.table.values(), numbers(card.words)]))
        assert not ((printed > 0) & (printed < 1e-12)).any()


@pytest.mark.parametrize("classifier", [each for each in SOLVERS if each.key != "perceptron"], ids=name_of)
@pytest.mark.parametrize("source", ["cancer", "iris"])
def test_the_download_holds_each_steps_point_and_the_numbers_of_its_rule(read, classifier, source):
    data = recipe(source).source.make(recipe(source).values)
    scene = new_scene(Dataset(data.X[::10], data.labels[::10].astype(int)), limited(classifier, max_epochs=3))
    fit, _, (_, *rows) = read(scene, [1])
    trace, shape = fit.estimator.trace_, fit.weights.shape

    def cells(row, name):
        return np.array([float(cell or "nan") for key, cell in row.items() if re.fullmatch(rf"(\w )?{name}", key)])

    assert len(rows) == trace.steps[-1]
    for row, old, new in zip(rows[:6], trace.weights, trace.weights[1:], strict=False):
        place = [float(row["x₁"]), float(row["x₂"])]
        assert (*place, "ABC".index(row["class"])) in zip(*scene.points.X.T, scene.points.labels, strict=True)
        np.testing.assert_allclose(cells(row, "score before"), old @ [1, *place], atol=1e-12)
        t, y = cells(row, "t"), cells(row, "y")
        np.testing.assert_allclose(cells(row, "e"), np.maximum(0, 1 - t * y) if classifier.key == "svm" else y - t)
        assert cells(row, r"w\d").tolist() == new.ravel().tolist()
        gradient, size = cells(row, r"gradient\d").reshape(shape), cells(row, "[ηs]")
        if not size.all():
            continue
        if len(matrix := cells(row, r"H\d\d")):
            side = 3 if classifier.key == "svm" else gradient.size
            pulled = matrix.reshape(-1, side, side) @ cells(row, r"d\d").reshape(-1, side, 1)
            np.testing.assert_allclose(pulled.reshape(shape), gradient, rtol=1e-6, atol=1e-7)
            direction = cells(row, r"d\d").reshape(shape)
        else:
            direction = gradient @ matrix.reshape(3, 3) if len(matrix := cells(row, r"P\d\d")) else gradient
        np.testing.assert_allclose(old - size[:, None] * direction, new, rtol=1e-7, atol=1e-10)

"""A teacher's words."""

import pytest

from linclass_app.course.decks.deck import Deck, DeckStep
from linclass_app.course.prose import QUOTABLE, Quoter
from linclass_app.course.questions.choice import ChoiceProblem
from linclass_app.course.questions.kinds import question
from linclass_app.stage.shot import Shot
from tests.decks.visitors import Visitor, six
from tests.support.pictures import words_of


def nodes(words, scene=None):
    scene = scene or six()
    return Quoter(Shot(scene), scene).prose(words)["nodes"]


def element(tag, *children, **attributes):
    return {"tag": tag, "children": list(children), **attributes}


def test_markdown_and_tex():
    assert nodes("# Title\n\n3. *a* $x_1 * x_2$\n\n$$y$$") == [
        element("h3", "Title"),
        element("ol", element("li", element("em", "a"), " ", {"tex": "x_1 * x_2", "display": False}), start=3),
        {"tex": "y", "display": True},
    ]


@pytest.mark.parametrize(
    "words", ["<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "[a](javascript:alert(1))", "From $5 to $10"]
)
def test_html_scripts_and_prices_stay_text(words):
    assert nodes(words) == [element("p", words)]


def test_an_image_is_a_link_and_only_the_web_can_be_linked_to():
    address = "https://course.example/a.png"
    assert nodes(f"![plot]({address}) [here](/deck?deck=1) ![](data:image/png;base64,AA)") == [
        element("p", element("a", "plot", href=address), " ", "here", " ")
    ]


@pytest.mark.parametrize(
    ("quotation", "figure"),
    [
        ("{{ Accuracy }}", "100.0%"),
        ("{{weights after 1}}", "(−1, −4, 3)"),
        ("{{classifier of 2}}", "Logistic regression"),
        ("{{weights after 6}}", "–"),
        ("{{weights after}}", "{{weights after}}"),
    ],
)
def test_a_figure_is_filled_in(quotation, figure):
    scene = six("perceptron", (0.0, 0.0))
    assert nodes(quotation, scene) == [element("p", figure)]


def test_tex_keeps_its_own_braces_and_code_is_left_alone():
    assert nodes(r"$\frac{{a}}{{accuracy}}$ `{{points}}`")[0]["children"] == [
        {"tex": r"\frac{{a}}{\text{100.0\%}}", "display": False},
        " ",
        element("code", "{{points}}"),
    ]


@pytest.mark.parametrize(
    "words",
    [
        "*" * 1000 + "a" + "*" * 1000,
        "|a" * 300 + "\n" + "|-" * 300 + "\na" * 1390,
        ">" * 4000,
        "![" * 900 + "](a)" * 500,
    ],
    ids=range(4),
)
def test_words_that_nest_or_multiply_stay_small(words):
    assert len(repr(Quoter(Shot(six()), six()).prose(words))) < 10 * len(words)


def test_every_figure_on_the_menu_has_a_value_for_some_classifier():
    lacking = set(QUOTABLE)
    for classifier in "perceptron", "logistic", "svm":
        scene = six(classifier, (0.0, 0.0))
        lacking &= set(Quoter(Shot(scene), scene).troubles_in(*QUOTABLE))
    assert lacking == {"{{held-out accuracy}}"}


def test_the_figures_of_a_hidden_fit_wait_for_reveal():
    words = "{{points}} points, {{classifier}}: {{weights after 1}} and ${{updates}}$"
    student = Visitor().opens(Deck("Guess", (DeckStep("", six(), words=words, hidden=True),)))
    hidden = ["6 points, Perceptron: ? and ", {"tex": r"{\text{?}}", "display": False}]
    assert student.blocks("prose")[0]["nodes"] == [element("p", *hidden)]
    student.press("Reveal")
    assert student.blocks("prose")[0]["nodes"][0]["children"][0] == "6 points, Perceptron: (−1, −4, 3) and "


@pytest.mark.parametrize(
    ("typed", "markup"),
    [
        ("x**2 + y**2", r"x\*\*2 + y\*\*2"),
        ("costs $5 or $10", r"costs \$5 or \$10"),
        ("$5-$10", r"\$5-\$10"),
        ("a[[1]]", r"a\[\[1]]"),
        (r"C:\new &amp; _b_", r"C:\\new &amp; _b_"),
        (r"*about* $x_1 * \sqrt{2}$", r"\*about\* $x_1 * \sqrt{2}$"),
    ],
)
def test_an_option_is_shown_as_typed_apart_from_its_tex(typed, markup):
    problem = ChoiceProblem(question("choice", options=f"{typed}\nNo", right=1).values, six())
    assert problem.options()["children"][0]["label"] == markup
    assert problem.answer() == f"**The answer:** {markup}"
    assert markup in words_of(problem.spread([(1,)])[1])
    assert problem.written((1,)) == typed

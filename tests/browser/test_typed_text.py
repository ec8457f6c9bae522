"""Numbers and TeX as people type them, on a bare page."""

import pytest

from linclass_app.hosts.server import assets

pytestmark = pytest.mark.needs_server


@pytest.fixture
def page(visit):
    page = visit("/_stcore/health")
    page.set_content("<!doctype html><div></div>")
    load = "async (address) => void Object.assign(window, await import(address))"
    for name in "controls/typed", "browser/resources", "text/tex", "worksheet/column_widths":
        page.evaluate(load, f"/{assets.address(f'js/{name}.js')}")
    return page


def test_a_number_is_read_as_it_was_meant_or_refused(page):
    values = {
        "－0.5": -0.5,
        "−０．５": -0.5,
        "３／４": 0.75,
        "２５％": 0.25,
        "0,25": 0.25,
        "750/1000": 0.75,
        "1,5/3": 0.5,
    }
    assert {typed: page.evaluate("typed => readNumber(typed).value", typed) for typed in values} == values
    for typed in "750/1,000", "1,000/4", "1,200", "１，２００", "1,500%":
        assert "comma could mean two things" in page.evaluate("typed => readNumber(typed).refusal", typed)
    for typed in "10²", "1½", "1/0", "1/2/3", "1,2,3":
        assert "is not a number" in page.evaluate("typed => readNumber(typed).refusal", typed)


def test_the_worksheet_never_rounds_a_probability_up_to_1(page):
    written = page.evaluate("[0.25, 0.9999999, 1].map((p) => writtenResult(p, true))")
    assert written == ["0.25", "0.9999999", "1"]


TYPESET = """async (tex) => {
  await loadKatex();
  const element = document.body.appendChild(typeset(tex));
  return element.offsetWidth && !element.querySelector(".katex") ? element.textContent : null;
}"""


def test_tex_that_would_crash_or_freeze_the_tab_is_shown_as_typed(page):
    harmful = [
        r"\frac{1}{" * 200 + "x" + "}" * 200,
        r"\left(" * 300 + r"\right)" * 300,
        r"\def\a{" + "x" * 2000 + "}" + r"\a" * 990,
        r"\def\a#1{\a{#1#1}}\a x",
        r"\def\a{\sqrt\bgroup}\def\b{\egroup}" + r"\a" * 60 + " x" + r"\b" * 60,
        r"\def\a{x}" + r"\edef\a{\a\a}" * 40,
        r"\begin{alignedat}{999999999}a&b\end{alignedat}",
    ]
    assert [page.evaluate(TYPESET, tex) for tex in harmful] == harmful


def test_ordinary_tex_is_still_typeset(page):
    ordinary = [
        r"\frac{1}{1+" * 20 + "x" + "}" * 20,
        r"\def\w{\mathbf{w}}\w^\top \w",
        r"\color{#00f} x",
        r"\begin{alignedat}{2}a&=b&c&=d\end{alignedat}",
    ]
    assert [page.evaluate(TYPESET, tex) for tex in ordinary] == [None] * len(ordinary)

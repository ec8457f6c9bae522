"""Stages on a bare page, with no engine behind them."""

import pytest
from playwright.sync_api import expect

from linclass_app.hosts.icons import DRAWINGS
from linclass_app.hosts.server import assets
from linclass_app.stage import palette

BARE_PAGE = '<!doctype html><div></div><div></div><span class="katex" id="foreign">x</span>'
START = """async ([assets, palette]) => {
  const names = ["stage", "text/markup", "browser/dom"];
  const modules = await Promise.all(names.map((name) => import(`/${assets}js/${name}.js`)));
  const { createStage, render, icon } = Object.assign({}, ...modules);
  const log = [];
  const stages = [...document.querySelectorAll("div")].map((element, index) => {
    const transport = { connect() {}, send() {}, close: () => log.push(`closed ${index}`) };
    const storage = { load: () => ({ document: null, pending: [] }), save() {}, setAside() {} };
    const theme = { dark: false, paper: "white", font: "sans-serif", projector: false, palette };
    const stage = createStage(element, { transport, storage, theme });
    stage.shortcuts.bind(["x"], () => log.push(`key ${index}`), new AbortController().signal);
    return stage;
  });
  await Promise.all(stages.map((stage) => stage.show({ page: "", scene: "main" })));
  Object.assign(window, { stages, log, render, icon });
}"""


@pytest.fixture
def page(visit):
    page = visit("/_stcore/health", size=(800, 1200))
    page.set_content(BARE_PAGE)
    page.evaluate(START, [assets.address(""), {"light": palette.LIGHT, "dark": palette.DARK}])
    return page


def test_keys_go_to_the_stage_last_touched_and_to_the_only_one_left(page):
    page.keyboard.press("x")
    for index in (0, 1):
        page.get_by_test_id("stage").nth(index).click()
        page.keyboard.press("x")
    page.evaluate("stages[1].dispose()")
    page.keyboard.press("x")
    assert page.evaluate("log") == ["key 0", "key 1", "closed 1", "key 0"]
    expect(page.locator("body > div").last).to_be_empty()


def test_a_theme_changes_one_stage_alone(page):
    page.evaluate("stages[0].setTheme({ dark: true, projector: true })")
    first, second = page.get_by_test_id("stage").all()
    expect(first).to_have_css("color", "rgb(255, 255, 255)")
    expect(second).to_have_css("color", "rgb(28, 34, 48)")
    expect(second).to_have_css("font-size", "15px")


def test_formulas_get_their_fonts_and_leave_the_pages_own_katex_alone(page):
    page.evaluate("stages[0].element.append(render(stages[0], '$w_0$'))")
    page.wait_for_function("[...document.fonts].some(font => font.family == 'KaTeX_Math' && font.status == 'loaded')")
    assert "KaTeX" not in page.locator("#foreign").evaluate("element => getComputedStyle(element).fontFamily")
    assert page.evaluate("typeof katex") == "undefined"


def test_every_icon_is_drawn_and_an_unknown_one_takes_no_room(page):
    page.evaluate("names => stages[0].element.append(...names.map(icon))", [*DRAWINGS, "unknown"])
    widths = page.locator(".lc-icon:visible").evaluate_all("""icons => Promise.all(icons.map(async (icon) => {
      const image = Object.assign(new Image(), { src: getComputedStyle(icon).maskImage.slice(5, -2) });
      await image.decode();
      return image.width;
    }))""")
    assert widths == [24] * len(DRAWINGS)

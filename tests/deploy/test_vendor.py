import re

from linclass_app.hosts import vendor
from linclass_app.hosts.icons import DRAWINGS
from tests.support.server import ROOT


def test_streamlits_katex_is_of_the_versions_whose_styles_were_compared():
    """With another pair, compare the served sheet with dist/katex.css of the script's version."""
    assert "0.18.10" in vendor.katex_script().read_text(encoding="utf-8")
    assert 'content:"0.16.47"' in vendor.streamlit_styles().read_text(encoding="utf-8")
    sheet = vendor.files()["vendor/katex.css"].decode()
    assert ".lc-tex .katex .katex-base{" in sheet
    assert sheet.count("@font-face{font-family:KaTeX_") == sheet.count("@font-face") == 20


def test_every_font_that_katex_asks_for_is_served():
    files = vendor.files()
    wanted = {f"vendor/{name}" for name in re.findall(r"url\((.+?)\)", files["vendor/katex.css"].decode())}
    assert wanted == {name for name in files if name.endswith(".woff2")} != set()


def test_every_icon_that_a_page_names_has_a_drawing():
    sources = [path for folder in ("pages", "linclass_app") for path in (ROOT / folder).rglob("*.[pj][ys]")]
    named = {name for path in sources for name in re.findall(r'icon(?:=|: |\()"(\w+)"', path.read_text("utf-8"))}
    assert {"casino", "brush"} <= named <= set(DRAWINGS)

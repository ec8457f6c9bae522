"""The libraries that the stage loads from `vendor/`. They are the copies that Streamlit and Plotly bring with them."""

import re
from base64 import b64decode
from importlib.metadata import distribution
from pathlib import Path

from linclass_app.hosts import icons

_RULE = re.compile(r"([^{}]+)\{([^}]*)\}")
_FONT = re.compile(r"font-family:(\w+);font-style:(\w+);font-weight:(\d+);src:url\((.+?)\)")


def _installed(package: str, path: str) -> Path:
    return Path(str(distribution(package).locate_file(path)))


def _of_streamlit(pattern: str) -> Path:
    """Its files have a hash in their names."""
    return next(_installed("streamlit", "streamlit/static/static").glob(pattern))


def text_font() -> Path:
    """Streamlit's own, Source Sans, in whose widths the pages were laid out."""
    return _of_streamlit("media/SourceSans*Upright*.woff2")


def katex_script() -> Path:
    return _of_streamlit("js/katex.*.js")


def streamlit_styles() -> Path:
    """The sheet that holds KaTeX's rules, among others."""
    return _of_streamlit("css/index.*.css")


def files() -> dict[str, Path | bytes]:
    """Return each file's place on disk, or its contents, by its address relative to `static/`."""
    rules = _RULE.findall(streamlit_styles().read_text(encoding="utf-8"))
    font_rules, fonts = _katex_fonts(rules)
    return {
        "vendor/plotly.js": _installed("plotly", "plotly/package_data/plotly.min.js"),
        "vendor/icons.css": icons.stylesheet().encode(),
        "vendor/katex.js": katex_script(),
        "vendor/katex.css": (font_rules + _katex_styles(rules)).encode(),
        **fonts,
    }


def _katex_fonts(rules: list[tuple[str, str]]) -> tuple[str, dict[str, Path | bytes]]:
    """Their rules, and their files. Streamlit's sheet holds the smallest font itself."""
    sheet = ""
    fonts: dict[str, Path | bytes] = {}
    for _, body in rules:
        if font := _FONT.search(body):
            family, style, weight, source = font.groups()
            name = f"fonts/{family}-{style}-{weight}.woff2"
            sheet += f"@font-face{{{font[0].replace(source, name)}}}"
            is_inline = source.startswith("data:")
            contents = b64decode(source.partition(",")[2]) if is_inline else streamlit_styles().parent / source
            fonts[f"vendor/{name}"] = contents
    return sheet, fonts


def _katex_styles(rules: list[tuple[str, str]]) -> str:
    """Only for the stage's formulas, since the host's page may have another version of KaTeX.

    Streamlit's sheet is older than its script, which has put "katex-" before some of the names of classes.
    """
    renamed = set(re.findall(r"katex-([\w-]+)", katex_script().read_text(encoding="utf-8")))

    def present_name(found: re.Match[str]) -> str:
        return f".katex-{found[1]}" if found[1] in renamed else found[0]

    sheet = ""
    for selectors, body in rules:
        if selectors.startswith(".katex"):
            own = [".lc-tex " + re.sub(r"\.([\w-]+)", present_name, each) for each in selectors.split(",")]
            sheet += f"{','.join(own)}{{{body}}}"
    return sheet

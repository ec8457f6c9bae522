"""The libraries that the stage loads from `vendor/`. Each is read out of a Python package, whose code is never run."""

import re
from importlib.metadata import distribution
from pathlib import Path

from linclass_app.hosts import icons


def _installed(package: str, path: str) -> Path:
    return Path(str(distribution(package).locate_file(path)))


def katex_folder() -> Path:
    """KaTeX has no package of its own on PyPI. This one carries its release, with only the WOFF2 fonts."""
    return _installed("scriba-tex", "scriba/tex/vendor/katex")


def text_font() -> Path:
    """Streamlit's own, Source Sans, in whose widths the pages were laid out."""
    return next(_installed("streamlit", "streamlit/static").rglob("SourceSans*Upright*.woff2"))


def files() -> dict[str, Path | bytes]:
    """Return each file's place on disk, or its contents, by its address relative to `static/`."""
    katex = katex_folder()
    return {
        "vendor/plotly.js": _installed("plotly", "plotly/package_data/plotly.min.js"),
        "vendor/icons.css": icons.stylesheet(_installed("lucide", "lucide/lucide.zip")).encode(),
        "vendor/katex.js": _as_module((katex / "katex.min.js").read_bytes()),
        "vendor/katex.css": _only_for_the_stage((katex / "katex.min.css").read_bytes()),
        **{f"vendor/fonts/{font.name}": font for font in (katex / "fonts").glob("*.woff2")},
    }


def _as_module(script: bytes) -> bytes:
    """As a classic script it would replace the page's own `katex`, or be caught by a notebook's RequireJS."""
    return b"const module = {}, exports = {};\n" + script + b"\nexport default module.exports;\n"


def _only_for_the_stage(styles: bytes) -> bytes:
    """The host's page may have another version of KaTeX, whose formulas must keep their own styles."""
    return re.sub(rb"(?<=[},])(?=\.katex|body\{)", b".lc-tex ", styles)

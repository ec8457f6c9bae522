"""The glossary, read from the browser's table."""

import re

from tests.support.server import ROOT

_SOURCE = (ROOT / "linclass_app/static/js/text/glossary.js").read_text(encoding="utf-8")
GLOSSARY: list[tuple[str, str]] = re.findall(r'^  \["(.+?)", "(.+)"\],$', _SOURCE, re.MULTILINE)


def entry_of(words: str) -> tuple[str, str] | None:
    """The term and the meaning that a mark with these words opens."""
    entries = {entry[0].lower(): entry for entry in GLOSSARY}
    return entries.get(words.lower()) or entries.get(words.lower().removesuffix("s"))

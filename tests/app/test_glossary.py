"""Every marked term has its meaning in the one glossary."""

import re

from linclass_app.stage.markup import TERM, plain, unmarked
from tests.support.glossary import GLOSSARY, entry_of
from tests.support.server import ROOT

SOURCES = [
    path
    for folder in ("pages", "linclass_app")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".py", ".js", ".json") and path.name not in ("markup.py", "term.js")
]


def test_the_glossary_is_in_alphabetical_order_with_one_sentence_for_each_term():
    terms = [term.lower() for term, _ in GLOSSARY]
    assert len(terms) > 50
    assert terms == sorted(set(terms))
    assert [term for term, meaning in GLOSSARY if not re.fullmatch(r"[A-Z]((?!\. ).)+\.", meaning)] == []


def test_every_marked_term_is_in_the_glossary():
    unknown = []
    for path in SOURCES:
        source = path.read_text(encoding="utf-8")
        for start in re.finditer(r"\[\[\?", source):
            mark = TERM.match(source, start.start())
            if not mark or not entry_of(mark["term"] or mark["words"]):
                unknown.append((path.name, source[start.start() :][:40]))
    assert unknown == []


def test_a_term_is_ordinary_words_where_no_markup_is_read():
    assert unmarked("Two **[[?classes|class]]** and a [[?margin]].") == "Two classes and a margin."


def test_a_users_words_are_never_read_as_a_term():
    assert unmarked(plain("[[?margin]]")) == "[[?margin]]"

"""A teacher's words: Markdown with TeX, and live figures such as {{accuracy}}.

They become a tree of a few kinds of element, from which the browser builds text nodes. HTML in them stays text, and an
image becomes a link, so that they run nothing and load nothing.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from linclass_app.checks import Refused
from linclass_app.course.figures import FIGURES, Reading
from linclass_app.fitting import NoFit
from linclass_app.scene.model import Scene
from linclass_app.stage.block_types import PROSE
from linclass_app.stage.blocks import Block
from linclass_app.stage.markup import plain, tex_text
from linclass_app.stage.shot import Shot

# Text, an element with its children, or TeX.
Node = str | dict[str, Any]

NO_FIGURE, HIDDEN_FIGURE = "–", "?"
MOST_CELLS, DEEPEST = 1000, 10
# “$5 or $10” is no TeX.
_DOLLARS: dict[str, Any] = {"allow_labels": False, "allow_space": False, "allow_digits": False}
_ONLY_TEX = MarkdownIt("zero").use(dollarmath_plugin, **_DOLLARS)
_MARKDOWN, _WITHOUT_TABLES = (
    MarkdownIt("commonmark", {"html": False})
    .enable(["strikethrough", *extras])
    .use(dollarmath_plugin, **_DOLLARS, double_inline=True)
    for extras in (["table"], [])
)
_QUOTATION = re.compile(r"\{\{\s*([A-Za-z][^{}]{0,40}?)\s*\}\}")
_PARTS = re.compile(r"(?P<name>.+?)(?: q?(?P<index>\d{1,9}))?(?: of (?P<place>\d))?")
_NAMED = {name.lower(): each for name, each in FIGURES.items()}
QUOTABLE = {
    "{{points}}": "Number of points",
    "{{classifier}}": "Name of the classifier",
    **{f"{{{{{name}{' 1' * bool(each.takes)}}}}}": each.label for name, each in FIGURES.items()},
}


class Unknown(Refused):
    """Words in double braces that name no figure. TeX may well have some."""


class Quoter:
    """Fills in the figures of one picture. Those of a hidden fit wait until it is shown."""

    def __init__(self, shot: Shot, shown: Scene, why_unfitted: str = "", is_hidden: bool = False) -> None:
        self._is_hidden = is_hidden
        self._troubles: dict[str, str] = {}
        self._shot, self._shown, self._why_unfitted = shot, shown, why_unfitted

    def prose(self, words: str) -> Block | None:
        nodes = [self._filled(node) for node in _parsed(words)]
        return PROSE.make({"nodes": nodes}) if nodes else None

    def troubles_in(self, *passages: str) -> dict[str, str]:
        """By the quotation, why it has no figure."""
        for words in passages:
            self.prose(words)
        return self._troubles

    def _filled(self, node: Node) -> Node:
        if isinstance(node, str):
            return _QUOTATION.sub(lambda found: self._quoted(found, str), node)
        if "tex" in node:
            return node | {"tex": _QUOTATION.sub(lambda found: self._quoted(found, _in_tex), node["tex"])}
        return node if node["tag"] == "code" else node | {"children": list(map(self._filled, node["children"]))}

    def _quoted(self, found: re.Match[str], write: Callable[[str], str]) -> str:
        try:
            return write(self._figure(_named(found)))
        except Refused as refusal:
            is_unknown = isinstance(refusal, Unknown)
            if write is str or not is_unknown:
                self._troubles[found[0]] = str(refusal)
            return found[0] if is_unknown else write(NO_FIGURE)

    def _figure(self, quotation: str) -> str:
        parts, scene = _PARTS.fullmatch(quotation), self._shown
        assert parts is not None
        name, index, place = parts["name"], parts["index"], parts["place"]
        if name not in (*_NAMED, "points", "classifier") or bool(index) != bool(name in _NAMED and _NAMED[name].takes):
            raise Unknown("There is no such figure. Choose one under “Quote a figure”.")
        if name == "points":
            return f"{len(scene.points):,}"
        if place and not 0 < int(place) <= len(scene.compared):
            raise Refused(f"Compare has {len(scene.compared)} classifiers here.")
        if self._why_unfitted:
            raise Refused(self._why_unfitted)
        method = scene.compared[int(place) - 1] if place else scene.method
        if name == "classifier":
            return method.name
        if isinstance(fit := self._shot.fit(method), NoFit):
            raise Refused(fit.reason)
        values = _NAMED[name].of(Reading(scene, fit, int(index or 0)))
        return HIDDEN_FIGURE if self._is_hidden else _NAMED[name].written(values)


def as_written(words: str) -> Block:
    """Words that quote no figure, such as a lesson's derivation."""
    return PROSE.make({"nodes": list(_parsed(words))})


def with_tex(line: str) -> str:
    """The stage's markup for a line in which only $TeX$ is special."""
    tokens = _ONLY_TEX.parseInline(line)[0].children or []
    return "".join(_tex(each.content) if each.type == "math_inline" else plain(each.content) for each in tokens)


def _tex(content: str) -> str:
    """The empty group keeps a ‹ from starting a placeholder."""
    return "$" + content.replace("‹", "‹{}") + "$"


def quotes(words: str, figure: str) -> bool:
    return any(_named(found).replace(" at q", " at ") == figure for found in _QUOTATION.finditer(words))


def _named(quotation: re.Match[str]) -> str:
    return " ".join(quotation[1].lower().split())


def _in_tex(figure: str) -> str:
    return f"{{{tex_text(figure)}}}"


@lru_cache(maxsize=256)
def _parsed(words: str) -> tuple[Node, ...]:
    # Short rows are filled out, so a table's cells may far outnumber its characters.
    lines = words.splitlines() or [""]
    is_modest = len(lines) * max(line.count("|") for line in lines) <= MOST_CELLS
    tokens = (_MARKDOWN if is_modest else _WITHOUT_TABLES).parse(words)
    if max((child.level for token in tokens for child in token.children or ()), default=0) > DEEPEST:
        return ({"tag": "p", "children": [words]},)
    return tuple(_nodes(SyntaxTreeNode(tokens)))


def _nodes(node: SyntaxTreeNode) -> list[Node]:
    if node.type.startswith("math"):
        return [{"tex": node.content, "display": node.type != "math_inline"}]
    if node.type in ("text", "softbreak"):
        return [node.content or " "] if node.content or node.type == "softbreak" else []
    if node.type in ("fence", "code_block", "code_inline"):
        code: Node = {"tag": "code", "children": [node.content]}
        return [{"tag": "pre", "children": [code]} if node.block else code]
    children = [each for child in node.children for each in _nodes(child)]
    if node.is_root or node.hidden or not node.tag:
        return children
    if node.type in ("link", "image"):
        address = str(node.attrs.get("href") or node.attrs.get("src") or "")
        is_web = re.match(r"https?://", address, re.IGNORECASE)
        return [{"tag": "a", "href": address, "children": children or [address]}] if is_web else children
    # The step's own title stands above any heading in its words.
    tag = "h3" if node.type == "heading" else node.tag
    return [{"tag": tag, "children": children, **({"start": node.attrs["start"]} if "start" in node.attrs else {})}]

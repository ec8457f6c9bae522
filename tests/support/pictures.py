"""Reading a stage's picture without a browser."""

from typing import Any

from linclass_app.notation import BISHOP
from linclass_app.stage.markup import without_terms


def blocks_of(picture: Any, kind: str) -> list[dict[str, Any]]:
    """A page's own picture still has its placeholders, which are read as the default notation."""
    return BISHOP.fill(_found(picture, kind))


def _found(picture: Any, kind: str) -> list[dict[str, Any]]:
    if picture is None:
        return []
    children = [*picture.get("children", []), *([picture.get("head"), picture["body"]] if "body" in picture else [])]
    inner = [block for child in children for block in _found(child, kind)]
    return [picture, *inner] if picture["type"] == kind else inner


def words_of(picture: Any) -> str:
    """All the markup in a picture's paragraphs, formulas, figures and tables. Terms are ordinary words."""
    cells = [cell for table in blocks_of(picture, "table") for row in table["rows"] for cell in row]
    words = "\n".join(
        [
            *(block["text"] for block in blocks_of(picture, "text")),
            *(line for block in blocks_of(picture, "formula") for line in block["lines"]),
            *(" ".join(pair) for block in blocks_of(picture, "stats") for pair in block["figures"]),
            *(cell if isinstance(cell, str) else cell["text"] for cell in cells),
        ]
    )
    return without_terms(words)

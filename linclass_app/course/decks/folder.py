"""The decks in a folder, each at an address that follows from its file's name."""

import logging
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path

from linclass_app.checks import Refused
from linclass_app.course.decks.copies import for_students
from linclass_app.course.decks.deck import Deck, shown_on
from linclass_app.course.decks.saved import MAX_FILE_BYTES, read_deck_file

ROUTE_PREFIX = "deck-"

_log = logging.getLogger(__name__)


def read_at_most(path: Path, largest: int) -> bytes:
    """One byte more than `largest` tells that there is too much. Raises `Refused` if the file cannot be read."""
    try:
        with path.open("rb") as file:
            return file.read(largest + 1)
    except OSError as error:
        raise Refused(f"The file cannot be read: {error.strerror}.") from None


def decks_in(folder: Path, routes: Collection[str]) -> dict[str, Deck]:
    """By route, in the order of their names. The log says why one was left out."""
    if not folder.is_dir():
        _log.warning("No decks were read from %s, which is no folder.", folder)
    decks: dict[str, Deck] = {}
    for path in deck_files(folder):
        try:
            route, deck = read_hosted(path, routes, decks)
            decks[route] = deck
        except Refused as refusal:
            _log.warning("The deck %s was left out. %s", path, refusal)
    return decks


def deck_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() == ".json")


def read_hosted(path: Path, routes: Collection[str], taken: Collection[str]) -> tuple[str, Deck]:
    """A route that is not `taken`, and the students' copy of a deck whose steps are on `routes`. Raises `Refused`."""
    letters = unicodedata.normalize("NFKD", path.stem).encode("ascii", "ignore").decode().lower()
    name = "-".join(re.findall(r"[a-z0-9]+", letters.removesuffix(".deck")))[:50]
    if not name:
        raise Refused("Its name needs letters or digits of its own, which make its address.")
    if ROUTE_PREFIX + name in taken:
        raise Refused(f"Its name gives it the address {ROUTE_PREFIX}{name}, which another deck has. Rename one.")
    deck = shown_on(routes, read_deck_file(read_at_most(path, MAX_FILE_BYTES)))
    return ROUTE_PREFIX + name, for_students(deck)

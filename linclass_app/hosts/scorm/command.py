"""The command: its arguments, the decks that it refuses, and what it says."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from linclass_app.checks import Refused
from linclass_app.course.decks.copies import NO_KEY
from linclass_app.course.decks.deck import Deck, Purpose, shown_on
from linclass_app.course.decks.folder import read_at_most
from linclass_app.course.decks.saved import MAX_FILE_BYTES, read_deck_file
from linclass_app.course.scorm import suspend_data
from linclass_app.hosts.scorm import package
from linclass_app.hosts.site import build
from linclass_app.hosts.site.build import report
from linclass_app.hosts.site.programs import NotBuilt

ABOUT = "Write one deck as a SCORM 1.2 package, which sends each student's score to a learning platform."
HOLDS_THE_KEY = (
    "The package holds the answer key, and marks in the student's browser. It suits coursework, and not examinations."
)


def main(arguments: Sequence[str], app: Path) -> int:
    """`app` is the folder that holds pages/."""
    parser = argparse.ArgumentParser("linclass scorm", description=f"{ABOUT} {HOLDS_THE_KEY}")
    parser.add_argument("deck", metavar="DECK", type=Path, help="a deck file; for marks, the teacher's file")
    parser.add_argument("zip", metavar="ZIP", type=Path, help="the package to write, such as week-1.zip")
    given = parser.parse_args(arguments)
    sys.path.insert(0, str(app))
    deck, target = given.deck.expanduser(), given.zip.expanduser()
    return build.exit_status(lambda: write_package(deck, target, app), "The package was not written.")


def write_package(deck_path: Path, target: Path, app: Path) -> None:
    _check_is_free(target)
    try:
        deck = _read_deck(deck_path)
    except Refused as refusal:
        raise NotBuilt(f"{deck_path}: {refusal}") from None
    for trouble in deck.troubles:
        report(trouble)
    zipped = package.zipped(deck, build.site_with({}, app))
    target.write_bytes(zipped)
    if deck.is_for_marks:
        scoring = "It is for marks, and is scored on submission. Allow one attempt on the platform."
    else:
        scoring = "It is for practice, and reports the score after each try."
    report(f"Wrote {target} ({len(zipped) / 1e6:.1f} MB). Upload it as a SCORM package.\n{scoring}\n{HOLDS_THE_KEY}")


def _check_is_free(target: Path) -> None:
    if target.suffix.lower() != ".zip":
        raise NotBuilt(f"{target} does not end in .zip. Name the deck first, and then the package.")
    if not target.parent.is_dir():
        raise NotBuilt(f"There is no folder {target.parent}.")
    if target.exists() and not package.is_ours(target):
        raise NotBuilt(f"{target} is in the way, and “linclass scorm” did not make it. Name another file.")


def _read_deck(path: Path) -> Deck:
    deck = shown_on(build.routes_of_steps(), read_deck_file(read_at_most(path, MAX_FILE_BYTES)))
    if not deck.has_key:
        raise Refused(NO_KEY)
    if deck.purpose == Purpose.ANSWERS:
        raise Refused("This is the copy with the released answers. Use the teacher's file.")
    if not deck.questions:
        raise Refused("It has no question that can be marked, and so no score. “linclass build” publishes any deck.")
    suspend_data.check_fits(deck)
    # A platform lists it by its title, and a single step with none has no last page.
    return replace(deck, title=deck.title or Deck.title)

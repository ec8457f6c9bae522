"""`linclass grade`: a deck and the files that students handed in, to a CSV of marks."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from glob import glob
from pathlib import Path

from tqdm import tqdm

from linclass_app.checks import Refused
from linclass_app.course.decks import grading
from linclass_app.course.decks.copies import NO_KEY
from linclass_app.course.decks.deck import Deck
from linclass_app.course.decks.folder import read_at_most
from linclass_app.course.decks.saved import MAX_FILE_BYTES, read_deck_file
from linclass_app.course.questions.problem import PATIENCE
from linclass_app.limits import MAX_HAND_IN_BYTES, QUESTION_SECONDS
from linclass_app.stage.markup import count

SOME_NOT_GRADED = 1


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser("linclass grade", description="Check students' answers afresh, and write a CSV.")
    parser.add_argument("deck", metavar="DECK", type=Path, help="the deck's file")
    parser.add_argument("files", metavar="FILES", nargs="+", help="the students' files, or folders that hold them")
    parser.add_argument("-o", "--output", type=Path, help="where to write the CSV (default: standard output)")
    given = parser.parse_intermixed_args(arguments)
    # This computer may be much slower than the server was, and nobody else is waiting for it.
    PATIENCE.set(100 * QUESTION_SECONDS)
    try:
        deck = read_deck_file(read_at_most(given.deck, MAX_FILE_BYTES))
    except Refused as refusal:
        parser.error(f"{given.deck}: {refusal}")
    if not deck.has_key:
        parser.error(f"{given.deck}: {NO_KEY}")
    if not grading.asked(deck):
        parser.error(f"{given.deck}: It has no questions.")
    if given.output and given.output.suffix.lower() == ".json":
        parser.error(f"{given.output}: The marks would be written over a deck or answers. Name a .csv file.")
    others = {path.resolve() for path in (given.deck, given.output) if path}
    paths = [path for path in dict.fromkeys(_files(given.files)) if path.resolve() not in others]

    marked = [_marked(deck, path) for path in tqdm(paths, "Grading", unit="file", delay=0.5, mininterval=0.5)]
    for words in deck.troubles:
        print(words, file=sys.stderr)
    # Without the byte-order mark, Excel assumes a legacy encoding.
    table = grading.write_marks(deck, marked).encode("utf-8-sig")
    try:
        write = given.output.write_bytes if given.output else sys.stdout.buffer.write
        write(table)
    except OSError as error:
        parser.error(f"{given.output or 'The output'} cannot be written: {error.strerror}.")
    faults = [each for each in marked if each.fault]
    for each in faults:
        print(f"{each.file} was not graded. {each.fault}", file=sys.stderr)
    print(f"{count(len(grading.rows_of(marked)), 'student')}, from {count(len(paths), 'file')}.", file=sys.stderr)
    return SOME_NOT_GRADED if faults or not paths else 0


def _files(names: Sequence[str]) -> Iterator[Path]:
    """Windows leaves a pattern such as *.json for the program to expand."""
    for name in names:
        for path in map(Path, [name] if Path(name).exists() else sorted(glob(name)) or [name]):
            yield from sorted(filter(Path.is_file, path.rglob("[!.]*"))) if path.is_dir() else [path]


def _marked(deck: Deck, path: Path) -> grading.Marked:
    name = "".join(each if each.isprintable() else "?" for each in str(path))
    try:
        return grading.mark(deck, name, grading.read_hand_in(read_at_most(path, MAX_HAND_IN_BYTES)))
    except Refused as refusal:
        return grading.Marked(name, fault=str(refusal))

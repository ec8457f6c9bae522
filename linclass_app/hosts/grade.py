"""`linclass grade`: a deck and the files that students handed in, to a CSV of marks or a filled gradebook."""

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
from linclass_app.course.gradebook import archives
from linclass_app.course.gradebook.exports import Column, Gradebook, read_gradebook
from linclass_app.course.gradebook.filling import column_for, filled, heading_of
from linclass_app.course.gradebook.rows import Row, rows_of, write_marks
from linclass_app.course.questions.problem import PATIENCE
from linclass_app.limits import MAX_GRADEBOOK_BYTES, MAX_HAND_IN_BYTES, QUESTION_SECONDS
from linclass_app.stage.markup import count

SOME_NOT_GRADED = 1


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser("linclass grade", description="Check students' answers afresh, and write a CSV.")
    parser.add_argument("deck", metavar="DECK", type=Path, help="the deck's file")
    parser.add_argument("files", metavar="FILES", nargs="+", help="a platform's zip, the students' files, or folders")
    parser.add_argument(
        "--gradebook", type=Path, metavar="CSV", help="a platform's export, to write with the marks in it"
    )
    parser.add_argument("--column", default="", metavar="TITLE", help="the gradebook's column, if it has several")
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
    if given.output and given.output.suffix.lower() in (".json", ".zip"):
        parser.error(f"{given.output}: The marks would be written over a deck or answers. Name a .csv file.")
    gradebook = _gradebook(parser, given.gradebook, given.column)
    others = {path.resolve() for path in (given.deck, given.output, given.gradebook) if path}
    paths = [path for path in dict.fromkeys(_files(given.files)) if path.resolve() not in others]
    files = [file for path in paths for file in _contents(path) if not archives.is_skipped(file[0])]

    marked = [_marked(deck, *file) for file in tqdm(files, "Grading", unit="file", delay=0.5, mininterval=0.5)]
    rows = rows_of(marked)
    report = [*deck.troubles, *(f"{each.file} was not graded. {each.fault}" for each in marked if each.fault)]
    # Without the byte-order mark, Excel assumes a legacy encoding.
    table = write_marks(deck, marked).encode("utf-8-sig")
    if gradebook:
        result = filled(gradebook, _column(parser, gradebook, deck, rows, given.column), deck, rows)
        table = result.contents
        for title, lines in result.lists.items():
            report += [f"{title}:", *(f"  {line}" for line in lines)]
        report.append(result.summary)
    try:
        write = given.output.write_bytes if given.output else sys.stdout.buffer.write
        write(table)
    except OSError as error:
        parser.error(f"{given.output or 'The output'} cannot be written: {error.strerror}.")
    print(*report, f"{count(len(rows), 'student')}, from {count(len(files), 'file')}.", sep="\n", file=sys.stderr)
    return SOME_NOT_GRADED if any(each.fault for each in marked) or not files else 0


def _gradebook(parser: argparse.ArgumentParser, path: Path | None, column: str) -> Gradebook | None:
    if path is None:
        if column:
            parser.error("--column needs --gradebook.")
        return None
    try:
        return read_gradebook(path.name, read_at_most(path, MAX_GRADEBOOK_BYTES))
    except Refused as refusal:
        parser.error(f"{path}: {refusal}")


def _column(parser: argparse.ArgumentParser, gradebook: Gradebook, deck: Deck, rows: list[Row], wanted: str) -> Column:
    column = column_for(gradebook, deck, rows, wanted)
    if column is None:
        headings = "".join(f"\n  {heading_of(gradebook, each)}" for each in gradebook.layout.columns)
        parser.error(f"Name the column for the marks with --column. {gradebook.name} has these:{headings}")
    return column


def _files(names: Sequence[str]) -> Iterator[Path]:
    """Windows leaves a pattern such as *.json for the program to expand."""
    for name in names:
        for path in map(Path, [name] if Path(name).exists() else sorted(glob(name)) or [name]):
            yield from sorted(filter(Path.is_file, path.rglob("[!.]*"))) if path.is_dir() else [path]


def _contents(path: Path) -> list[tuple[str, bytes | str]]:
    """A file, or those in a zip: each with its contents, or why it has none."""
    name = path.as_posix()
    try:
        if not archives.is_zip(name):
            return [(name, read_at_most(path, MAX_HAND_IN_BYTES))]
        with path.open("rb") as file:
            return archives.unpacked(file, name)
    except OSError as error:
        return [(name, f"The file cannot be read: {error.strerror}.")]
    except Refused as refusal:
        return [(name, str(refusal))]


def _marked(deck: Deck, path: str, contents: bytes | str) -> grading.Marked:
    return grading.mark(deck, path, contents if isinstance(contents, str) else grading.read_hand_in(contents))

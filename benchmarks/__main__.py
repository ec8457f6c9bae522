"""Every speed figure, beside its baseline, in one run. It fails if a target is missed."""

import argparse
import sys
from collections.abc import Callable, Iterable

from benchmarks import (
    arrival,
    classroom,
    core,
    dragging,
    experiments,
    grading,
    interaction,
    large_tables,
    load,
    many_features,
    notebook,
    pictures_and_words,
    playback,
    room,
    site,
    sparse,
)
from benchmarks.rows import Row, show
from benchmarks.sizes import IS_TINY
from tests.support import open_files

PARTS: dict[str, Callable[[], Iterable[Row]]] = {
    "core": core.report,
    "many_features": many_features.report,
    "sparse": sparse.report,
    "interaction": interaction.report,
    "dragging": dragging.report,
    "pictures_and_words": pictures_and_words.report,
    "playback": playback.report,
    "experiments": experiments.report,
    "grading": grading.report,
    "arrival": arrival.report,
    "load": load.report,
    "large_tables": large_tables.report,
    "classroom": classroom.report,
    "room": room.report,
    "notebook": notebook.report,
    "site": site.report,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="take just this part; may be repeated")
    parts = parser.parse_args().only or PARTS
    open_files.raise_for_visitors()
    print("| Figure | LinClass | Baseline | Target |\n|---|---|---|---|")
    verdicts = [show(PARTS[part]()) for part in parts]
    return 0 if all(verdicts) or IS_TINY else 1


if __name__ == "__main__":
    sys.exit(main())

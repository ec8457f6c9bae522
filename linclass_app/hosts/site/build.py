"""The command: its arguments, its steps and what it says."""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import distribution
from pathlib import Path

from linclass_app.checks import Refused
from linclass_app.course.decks.folder import ROUTE_PREFIX, deck_files, read_hosted
from linclass_app.course.decks.saved import write_deck_file
from linclass_app.hosts.server.assets import STATIC
from linclass_app.hosts.site import bundles, folder, programs, runtime
from linclass_app.hosts.site.files import site_files
from linclass_app.hosts.site.licences import all_licences
from linclass_app.hosts.site.programs import NotBuilt
from linclass_app.hosts.worker import contents

ABOUT = "Write LinClass as static files, which run in the visitor's browser and need no server of their own."


def main(arguments: Sequence[str], app: Path) -> int:
    """`app` is the folder that holds pages/."""
    parser = argparse.ArgumentParser("linclass build", description=ABOUT)
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder, or that of an earlier build")
    parser.add_argument(
        "decks", metavar="DECK", type=Path, nargs="*", default=[], help="a deck file, or a folder of them"
    )
    given = parser.parse_args(arguments)
    sys.path.insert(0, str(app))
    decks = [path.expanduser() for path in given.decks]
    return exit_status(lambda: build(given.folder.expanduser(), decks, app), "The site was not built.")


def exit_status(work: Callable[[], None], failure: str) -> int:
    """Do the work. If it fails, say so, with the reason."""
    try:
        work()
    except NotBuilt as reason:
        report(f"{failure} {reason}")
    except OSError as error:
        report(f"{failure} {error.filename or 'A file'} cannot be used: {error.strerror}.")
    except KeyboardInterrupt:
        report("Stopped. Build again before you publish.")
    else:
        return 0
    return 1


def build(target: Path, deck_paths: Sequence[Path], app: Path) -> None:
    if target.suffix.lower() == ".json" and not target.is_dir():
        raise NotBuilt(f"{target} looks like a deck. Name a folder for the site first.")
    folder.check_is_free(target)
    files = site_with(_read_decks(deck_paths), app)
    folder.write(target, files)
    pages = sum(name.endswith("index.html") for name in files)
    report(
        f"Built {pages} pages in {target} ({sum(map(len, files.values())) / 1e6:.1f} MB). "
        "Copy the folder to any web host, or look at it first:\n"
        f'  {Path(sys.executable).name} -m http.server --bind 127.0.0.1 --directory "{target}"'
    )


def site_with(decks: Mapping[str, bytes], app: Path) -> dict[str, bytes]:
    """Every file of the site, by its path. `decks` has their files, by name."""
    node, _ = programs.node_and_npm()
    archives = runtime.fetch(report)
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        report("Drawing each page's opening picture")
        bundles.lay_out(work, archives, app / "pages", decks)
        programs.run([*node, STATIC / "hosts/site/rehearse.mjs", work], "Pyodide could not run the app. It said:")
        report("Packing")
        rehearsed = json.loads((work / "rehearsed.json").read_bytes())
        return site_files(rehearsed, bundles.packed(work), all_licences(archives, _own_licence(app)))


def _read_decks(given: Sequence[Path]) -> dict[str, bytes]:
    """Each one's file for the site, under the name that gives it the same route as on a server."""
    for path in given:
        if path.is_dir() and not deck_files(path):
            raise NotBuilt(f"{path} holds no deck, which is a file whose name ends in .json.")
    paths = [file.resolve() for path in given for file in (deck_files(path) if path.is_dir() else [path])]
    files: dict[str, bytes] = {}
    names: dict[str, str] = {}
    for path in dict.fromkeys(paths):
        try:
            route, deck = read_hosted(path, routes_of_steps(), files)
        except Refused as refusal:
            raise NotBuilt(f"{path}: {refusal}") from None
        first = names.setdefault(deck.id, path.name)
        twin = [] if first == path.name else [f"It shares students' answers with {first}. Copy in My decks parts them."]
        report("\n  ".join([f"{path.name} will be at {route}/", *twin, *deck.troubles]))
        files[route] = write_deck_file(deck)
    return {f"{route.removeprefix(ROUTE_PREFIX)}.json": file for route, file in files.items()}


def routes_of_steps() -> list[str]:
    try:
        return contents.routes_of_steps()
    except Exception as error:  # a teacher's own lesson may have any fault
        raise NotBuilt(f"The app's pages cannot be loaded. {type(error).__name__}: {error}") from None


def _own_licence(app: Path) -> str:
    """It lies beside a checkout's pages, and among an installed package's metadata."""
    beside = app / "LICENSE"
    return (
        beside.read_text("utf-8") if beside.is_file() else distribution("linclass").read_text("licenses/LICENSE") or ""
    )


def report(words: str) -> None:
    print(words, file=sys.stderr, flush=True)

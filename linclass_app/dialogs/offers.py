"""What Share offers of a scene or a deck: a link with its QR code, files, and a script."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import NamedTuple

import segno

from linclass_app.course.decks import saved
from linclass_app.course.decks.deck import Deck, Purpose
from linclass_app.files.export import write_scene_csv
from linclass_app.fitting import Fit
from linclass_app.methods.scikit_learn.equivalent import NoEquivalent
from linclass_app.scene.model import Scene
from linclass_app.sharing.link import MAX_LINK_LENGTH
from linclass_app.sharing.models import in_scikit_learn, known_differences
from linclass_app.sharing.scene_file import write_scene
from linclass_app.sharing.script import FILE_NAME, with_core, write_script
from linclass_app.stage.page import MAIN, Page

HERE = "to this page, as it is now"
WHOLE, ONE_STEP = "The whole deck", "This step alone"
DECK_FILES = {
    Purpose.PRACTICE: ("Deck file", "The whole deck. Students open it at /deck, and “linclass grade” reads it."),
    Purpose.MARKS: ("Teacher's file", "It holds the answers, and you need it to grade. Do not send it to students."),
    Purpose.QUESTIONS: ("Students' file", "The questions, without their answers. Students open it at /deck."),
    Purpose.ANSWERS: ("Answers file", "Students open it at /deck, and see their marks."),
}
LIBRARIES = ("scikit-learn", "linclass_core")
NO_FIT = "There is no fit to write a script for."
# Characters in a link. They make QR codes 77 and 141 squares wide.
ROOM_QR_LENGTH = 520
MAX_QR_LENGTH = 1_840
# The files of a scene with more values than this are not sent with the dialog.
MOST_VALUES_SENT = 30_000


class File(NamedTuple):
    label: str
    data: bytes | Callable[[], bytes]  # a large file is made only when it is asked for
    name: str
    mime: str
    help: str


def made_when_needed(make: Callable[[], bytes], scene: Scene) -> bytes | Callable[[], bytes]:
    return make() if scene.points.size <= MOST_VALUES_SENT else make


def qr_code(url: str, subject: str, file: str) -> tuple[str, str]:
    """A picture's address and any remark on it; or none, and why the `subject` must go as its `file`."""
    if len(url) > MAX_LINK_LENGTH:
        limit = f"it would take {len(url):,} characters, and servers accept about {MAX_LINK_LENGTH:,}"
        return "", f"This {subject} is too big for a link or a QR code: {limit}. Send the {file} instead."
    if len(url) > MAX_QR_LENGTH:
        return "", f"This {subject} is too big for a QR code. Send the link or the {file} instead."
    remark = f"This {subject} makes a very detailed code, which scans only from nearby."
    picture = segno.make_qr(url, error="l").svg_data_uri(light="#fff", omitsize=True)
    return picture, remark if len(url) > ROOM_QR_LENGTH else ""


def scene_files(page: Page, scene: Scene, shown: Scene) -> list[File]:
    """A lesson's file opens in the Playground, which knows nothing of the step that chose its classifier."""
    scene = scene if page.scene == MAIN else shown
    document, table = (made_when_needed(partial(write, scene), scene) for write in (write_scene, write_scene_csv))
    hint = "Points and settings. Open it with “Your own”, beside Data."
    return [
        File("Scene file", document, "linclass-scene.json", "application/json", hint),
        File("CSV", table, "linclass-points.csv", "text/csv", "The points, for a spreadsheet."),
    ]


def subject_of(page: Page, shown: Scene) -> str:
    """Name the classifier for a picture of Training, which has no heading for it and may replay a stand-in."""
    return shown.method.name if page.route == "training" else ""


def why_no_script(page: Page, scene: Scene) -> str:
    if reason := page.why_no_script(scene):
        return f"There is no script for what is shown. {reason}"
    return "" if len(scene.points) else "There are no points to write a script for."


def usual_library(fit: Fit) -> str:
    twin = in_scikit_learn(fit)
    return LIBRARIES[isinstance(twin, NoEquivalent) or bool(known_differences(twin))]


def script(scene: Scene, fit: Fit, library: str) -> tuple[File, str] | NoEquivalent:
    """The download, and its opening lines."""
    equivalent = in_scikit_learn(fit) if library == "scikit-learn" else None
    if isinstance(equivalent, NoEquivalent):
        return equivalent
    preview = write_script(scene, fit, equivalent, with_points=False)
    opening = preview[: preview.index("\nAXES = ")] + "\n# The points, and the rest, are in the download."
    if equivalent:
        alone = made_when_needed(lambda: write_script(scene, fit, equivalent).encode(), scene)
        return File("Script", alone, FILE_NAME, "text/x-python", "It holds the points and the model."), opening
    zipped = made_when_needed(lambda: with_core(write_script(scene, fit)), scene)
    hint = "The script, with the points and the model, and linclass_core beside it. Unpack it and run it."
    return File("Script (zip)", zipped, "linclass_fit.zip", "application/zip", hint), opening


def deck_link(deck: Deck, reader: str) -> str:
    """`reader` is the address of the page that opens any deck."""
    return f"{reader}?{saved.PARAMETER}={saved.encode(deck)}"


def embedding(url: str, deck: Deck) -> str:
    source, title = escape(f"{url}{'&' if '?' in url else '?'}embed=true"), escape(deck.title or "LinClass")
    return f'<iframe src="{source}" title="{title}" width="1100" height="720" allow="clipboard-write"></iframe>'


def deck_file(deck: Deck) -> File:
    label, hint = DECK_FILES[deck.purpose]
    return File(label, saved.write_deck_file(deck), saved.name_of_file(deck), "application/json", hint)

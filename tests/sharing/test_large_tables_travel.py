"""Wide and large tables in scene files, links and rooms."""

import json
import zlib

import numpy as np
import pytest

from linclass_app import checks
from linclass_app.checks import Refused
from linclass_app.dialogs.calls import Dialogs
from linclass_app.dialogs.share import TABLE_TOO_LARGE
from linclass_app.engine.keeping import kept_document
from linclass_app.files.limits import MAX_FILE_BYTES
from linclass_app.hosts.server.dialogs import ServerHost
from linclass_app.hosts.server.wire import encode
from linclass_app.limits import MAX_CELLS, MAX_COLUMNS, MAX_POINTS
from linclass_app.scene import edits
from linclass_app.sharing import link
from linclass_app.sharing.scene_file import MAX_SCENE_BYTES, read_scene, write_scene
from tests.rooms.hall import Hall
from tests.sharing.scenes import FIXTURES
from tests.support.dialog_client import DirectDialog, workspace_with
from tests.support.tables import large_scene
from tests.support.wide import measured, table


def shared(scene):
    dialogs = Dialogs(workspace_with(scene))
    dialog = DirectDialog(lambda call: ServerHost().answer(dialogs, call), "share", site="http://class.test/")
    return json.dumps(dialog.use(), ensure_ascii=False)


def test_the_file_of_the_largest_table_with_the_longest_numbers_opens_again():
    longest = np.full((MAX_POINTS, MAX_CELLS // MAX_POINTS), -1.2345678901234567e-100)
    scene = workspace_with(table(longest, np.arange(MAX_POINTS) % 2)).scene()
    scene = edits.erase(edits.set_values(scene, 7, [3], [1.0]), [9])
    file = write_scene(scene)
    assert 24 * MAX_CELLS < len(file) <= MAX_SCENE_BYTES <= MAX_FILE_BYTES
    assert read_scene(file) == scene


@pytest.mark.parametrize("bad", [True, "1", None, [1], 1e13, 10**400, float("nan")])
def test_a_bad_number_among_many_is_named(bad):
    with pytest.raises(Refused, match="A coordinate must be a number"):
        checks.rows([[0.5, 1]] * 50 + [[2.0, bad]], 2)
    with pytest.raises(Refused, match="An id must be a whole number"):
        checks.wholes([1] * 50 + [bad], "An id", 0, 9)


def test_a_fraction_among_many_whole_numbers_is_named():
    with pytest.raises(Refused, match=r"not 1\.5"):
        checks.wholes([1] * 50 + [1.5], "An id", 0, 9)


def test_a_file_must_hold_its_table():
    with pytest.raises(Refused, match="“values” must be a list"):
        read_scene(encode(kept_document(workspace_with(large_scene()).scene())).encode())


@pytest.mark.parametrize("name", ["iris", "wine", "cancer"])
def test_a_real_data_set_with_all_its_columns_and_a_few_edits_gives_a_short_link(name):
    scene = edits.erase(edits.relabel(edits.set_values(measured(name), 3, [2], [1.5]), [7], 1), [9])
    assert link.may_fit(scene)
    assert len(link.encode(scene)) < 480
    assert link.decode(link.encode(scene)) == scene


def test_a_link_that_leaves_out_the_names_of_the_columns_opens_whole():
    code = (FIXTURES / "link-v2-scene-v4-wine.txt").read_text().strip()
    assert link.unpack(code)["axes"] is None
    assert link.decode(code) == edits.erase(edits.set_values(measured("wine"), 3, [2], [1.5]), [9])


def test_a_small_table_goes_in_a_link():
    assert "?scene=2." in shared(large_scene(20, 5))


@pytest.mark.parametrize("rows", [131, 2000])
def test_share_offers_the_file_of_a_large_table_without_compressing_it(rows, monkeypatch):
    """The smaller table would give a short link, which would unpack to more than a link may."""
    scene = table(np.full((rows, MAX_COLUMNS), 0.25), np.arange(rows) % 2, "gaussian_nb")
    monkeypatch.delattr(zlib, "compressobj")
    words = shared(scene)
    assert TABLE_TOO_LARGE in words
    assert "linclass-scene.json" in words
    assert len(words) < 100_000


def test_a_room_names_a_large_table_by_its_hash_and_loses_nothing():
    hall, scene = Hall(), large_scene()
    hall.command("begin")
    hall.adds(0, 1.0, 2.0)
    hall.conversation.workspace.post(lambda _: scene, "A table")
    hall.ask()
    view = hall.frames[-1].view
    assert view.tables[view.shared["document"]["points"]["table"]].data == scene.points.sharing().table.data
    assert len(encode(view.shared)) < scene.points.values.nbytes / 4
    assert hall.adds(1, 3.0, 4.0) == "No points can be added to this step."
    assert hall.conversation.workspace.scene() == scene
    hall.ask({"kind": "undo"})
    assert hall.places == [(1.0, 2.0)]
    assert hall.frames[-1].view.tables == {}

"""The fingerprint of the board's files, while they change under a running server."""

import runpy
import shutil
import sys

import pytest

from linclass_app.hosts.server import assets


def test_an_old_bundler_never_serves_under_the_fingerprint_of_a_new_one(tmp_path):
    folder = tmp_path / "hosts" / "server"
    folder.mkdir(parents=True)
    shutil.copy(assets.__file__, folder)
    (folder / "bundle.py").write_text("release = 1")
    running = runpy.run_path(str(folder / "assets.py"))
    (folder / "bundle.py").write_text("release = 2")
    restarted = runpy.run_path(str(folder / "assets.py"))
    assert running["version"]() != restarted["version"]()


@pytest.mark.skipif(sys.platform == "win32", reason="Links need special rights there")
def test_an_editors_lock_on_a_script_is_not_taken_for_a_script(tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "STATIC", tmp_path)
    (tmp_path / "stage.js").write_text("")
    (tmp_path / ".#stage.js").symlink_to("nothing")
    assert list(assets.times_of_change()) == [tmp_path / "stage.js"]

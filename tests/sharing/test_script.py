import io
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from linclass_app.catalogue import CATALOGUE
from linclass_app.data.sources import recipe
from linclass_app.fitting import fit_points
from linclass_app.opening import new_scene
from linclass_app.sharing import cross_check
from linclass_app.sharing.script import FILE_NAME, with_core, write_script
from tests.sharing.fits import fits, run
from tests.sharing.scenes import HOSTILE_AXES, HOSTILE_CLASSES
from tests.support.server import ROOT


@pytest.mark.parametrize("key", CATALOGUE)
def test_the_script_predicts_as_the_board_does(key):
    for scene, fit in fits(key):
        names, places = run(write_script(scene, fit)), cross_check.places_to_ask(fit, scene.frame)
        expected = np.array(fit.classes)[fit.predictions(places).winner]
        assert np.array_equal(names["predicted"], fit.predicted), fit.method
        assert np.array_equal(names["predict"](names["model"], places), expected), fit.method


def test_the_script_runs_as_downloaded_and_keeps_names_as_text(tmp_path):
    scene = replace(new_scene(recipe("iris"), None, 0.25), class_names=HOSTILE_CLASSES, column_names=HOSTILE_AXES)
    fit = fit_points(scene.points, scene.method)
    script = write_script(scene, fit)
    assert (tuple(run(script)["CLASSES"]), tuple(run(script)["AXES"])) == (HOSTILE_CLASSES, HOSTILE_AXES)
    assert "the folder linclass_core beside it" in script
    zipfile.ZipFile(io.BytesIO(with_core(script))).extractall(tmp_path)
    printed = subprocess.check_output([sys.executable, "-E", FILE_NAME], cwd=tmp_path, text=True)
    assert printed == f"Training accuracy: {fit.accuracy():.1%}\nTest accuracy: {fit.accuracy(True):.1%}\n"


def test_starting_the_app_does_not_import_scikit_learn():
    check = "import sys, app; print('sklearn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, text=True).strip() == "False"

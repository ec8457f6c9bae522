"""A drag on a board in JupyterLab, against the same drag in the app."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.dragging import ROUNDS, drag_point
from benchmarks.rows import Row
from benchmarks.visiting import visiting
from linclass_app.opening import opening_scene
from linclass_app.sharing.scene_file import write_scene
from tests.support import chromium
from tests.support.board import Board
from tests.support.lab import lab, run_cell, write_notebook
from tests.support.server import ROOT, Server

START = "from linclass_app.notebook import Board\nfrom sklearn.linear_model import LogisticRegression\n"
CELLS = {"ours": 'Board("scene.json")', "scikit-learn's": 'Board("scene.json", model=LogisticRegression())'}


def _in_lab(browser: Browser, url: str, file: Path, cell: str) -> float:
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.add_init_script(path=Path(__file__).with_name("painting.js"))
        page = context.new_page()
        page.goto(url + write_notebook(file, START + cell))
        run_cell(page, 0)
        Board(page).wait().area.scroll_into_view_if_needed()
        return drag_point(page)[0]


def _in_app(browser: Browser, url: str) -> float:
    with visiting(browser, url) as page:
        return drag_point(page)[0]


def report() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright, Server() as server:
        folder, browser = Path(name), chromium.launch(playwright)
        (folder / "scene.json").write_bytes(write_scene(opening_scene()))
        with lab(folder, PYTHONPATH=str(ROOT)) as url:
            rounds = [
                [
                    _in_app(browser, server.url),
                    *(_in_lab(browser, url, folder / f"{n}-{i}.ipynb", cell) for i, cell in enumerate(CELLS.values())),
                ]
                for n in range(ROUNDS)
            ]
    app, *boards = map(median, zip(*rounds, strict=True))
    for whose, refits in zip(CELLS, boards, strict=True):
        figure = f"Refits in a drag in JupyterLab, logistic regression: {whose}"
        target = ("≥ 50%", refits >= app / 2) if whose == "ours" else ("", None)
        yield Row(figure, f"{refits:.0f} a second: {refits / app:.0%}", f"{app:.0f} in the app", *target)

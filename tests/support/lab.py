"""A real JupyterLab on a free loopback port."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import Locator, Page, expect

from tests.support.server import START_SECONDS, answers, free_port

SHARED = Path(sys.prefix, "share", "jupyter")
QUIET = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # Otherwise cells that are out of sight are not on the page.
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}


@contextmanager
def lab(folder: Path, python: Path | str = sys.executable, **variables: str) -> Iterator[str]:
    """Yield its address. It and its kernels run on `python`, in `folder`."""
    home, port = folder / ".jupyter", free_port()
    for name, settings in QUIET.items():
        file = home / "lab" / "user-settings" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))
    own = dict.fromkeys(("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"), str(home))
    environment = {**os.environ, **own, "JUPYTER_PATH": str(SHARED), "JUPYTERLAB_DIR": str(SHARED / "lab"), **variables}
    flags = ["--ip=127.0.0.1", f"--port={port}", "--no-browser", "--allow-root", "--IdentityProvider.token="]
    command = [str(python), "-m", "jupyterlab", *flags, "--LabApp.extension_manager=readonly"]
    with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + START_SECONDS
            while not answers(f"{url}/api"):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError("JupyterLab did not start.")
                time.sleep(0.1)
            yield url
        finally:
            process.terminate()


def write_notebook(file: Path, *cells: str) -> str:
    """Return the path at which JupyterLab opens it."""
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    code = [nbformat.v4.new_code_cell(source) for source in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": kernel}), file)
    return f"/lab/workspaces/{file.stem}/tree/{file.name}"


def run_cell(page: Page, index: int) -> Locator:
    """Return its output."""
    page.get_by_text("| Idle").wait_for()
    cell = page.locator(".jp-Notebook .jp-CodeCell").nth(index)
    prompt = cell.locator(".jp-InputPrompt")
    before = prompt.inner_text()
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    expect(prompt).not_to_have_text(before, timeout=60_000)
    expect(prompt).not_to_contain_text("*", timeout=60_000)
    return cell.locator(".jp-OutputArea")

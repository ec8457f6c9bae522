"""Finding a Chromium. `python -m tests.support.chromium` installs Playwright's if the machine has none.

With `--full`, the headless shell does not count: the benchmarks time the browser that visitors have.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# For tests: the same engine with no window around it, which opens a page for half the work.
LIGHTEST_FIRST = ("chromium-headless-shell", *NAMES)
# For tests: optimise only the busiest WebAssembly. Most visits are over before the rest would repay the work.
SHORT_VISITS = "--js-flags=--wasm-tiering-budget=100000000"
# A name for this machine at which a page is no secure context, as at a teacher's laptop.
LAPTOP = "laptop.test"
ADVICE = "No Chromium found. Install one (such as `apt-get install chromium`), or set LINCLASS_CHROMIUM to its path."


def find(playwright: Playwright, names: Sequence[str] = NAMES) -> str | None:
    candidates = [os.environ.get("LINCLASS_CHROMIUM"), *map(shutil.which, names), playwright.chromium.executable_path]
    return next((path for path in candidates if path and Path(path).exists()), None)


def launch(playwright: Playwright, names: Sequence[str] = NAMES, *flags: str) -> Browser:
    path = find(playwright, names)
    if path is None:
        raise RuntimeError(ADVICE)
    return playwright.chromium.launch(
        executable_path=path, args=["--disable-quic", f"--host-resolver-rules=MAP {LAPTOP} 127.0.0.1", *flags]
    )


def install_if_missing(names: Sequence[str]) -> None:
    with sync_playwright() as playwright:
        if find(playwright, names):
            return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False).returncode == 0:
        return
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        sys.exit(ADVICE)
    subprocess.run(["apt-get", "update"], check=True)
    subprocess.run(["apt-get", "install", "--yes", "chromium"], check=True)


if __name__ == "__main__":
    install_if_missing(NAMES if "--full" in sys.argv else LIGHTEST_FIRST)

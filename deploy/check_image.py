"""Build the image, run it, and use it from a browser: `python -m deploy.check_image`."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Page, sync_playwright

from deploy import engines
from deploy.engines import Container
from tests.support import chromium
from tests.support.board import Board
from tests.support.server import START_SECONDS, answers, free_port

# Docker kills a container that takes longer than this to stop.
STOP_SECONDS = 10


def require(holds: object, claim: str) -> None:
    if not holds:
        sys.exit(f"FAILED  {claim}")
    print(f"ok      {claim}", flush=True)


def run_inside(container: Container, *command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([*container.inside, *command], capture_output=True, text=True)


def use(page: Page, url: str) -> None:
    hosts, errors = set(), []
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    page.on("pageerror", lambda error: errors.append(error))
    for path in ("/", "/compare"):
        page.goto(url + path)
        board = Board(page).wait()
        before = board.number("points")
        page.mouse.click(*board.at(0.1, 0.1))
        board.expect_points(before + 1)
        require(not errors, f"a click on {path} adds a point and refits, with no script error")
    require(hosts - {None} == {"127.0.0.1"}, "the browser asks no other host for anything")
    require(any(cookie["name"] == "_streamlit_xsrf" for cookie in page.context.cookies()), "XSRF protection is on")


def check(container: Container, url: str, log: Path) -> None:
    with log.open("w") as sink, sync_playwright() as playwright:
        process = subprocess.Popen(container.start, stdout=sink, stderr=sink)
        try:
            deadline = time.monotonic() + START_SECONDS
            while not answers(url) and process.poll() is None and time.monotonic() < deadline:
                time.sleep(0.1)
            require(answers(url), "it serves on PORT")
            require(int(run_inside(container, "id", "-u").stdout) != 0, "its user is not root")
            require("Read-only" in run_inside(container, "touch", "/var/tmp/x").stderr, "its root is read-only")
            require(run_inside(container, *container.health_check).returncode == 0, "the health check passes")
            page = chromium.launch(playwright).new_page()
            use(page, url)
            process.terminate()
            require(process.wait(STOP_SECONDS) == 0, "it stops cleanly on SIGTERM, with a visitor still connected")
            require(run_inside(container, *container.health_check).returncode != 0, "the health check then fails")
            require("Traceback" not in log.read_text(), "its log holds no traceback")
        finally:
            process.kill()
            print(log.read_text())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--base", type=Path, help="without Docker: a folder that keeps the base system between runs")
    base = parser.parse_args().base
    variables = {"PORT": str(free_port())}
    with tempfile.TemporaryDirectory(prefix="linclass-") as folder:
        scratch = Path(folder)
        docker = engines.has_docker()
        built = engines.with_docker(scratch, variables) if docker else engines.with_buildah(scratch, variables, base)
        with built as container:
            check(container, f"http://127.0.0.1:{variables['PORT']}", scratch / "log")


if __name__ == "__main__":
    main()

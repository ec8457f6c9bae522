"""A real Streamlit server on a free loopback port, for browser tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from tests.support.open_files import limited

ROOT = Path(__file__).parents[2]
START_SECONDS = 90
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def answers(url: str) -> bool:
    try:
        with _direct.open(url, timeout=5):
            return True
    except OSError:
        return False


def with_limits(**limits: float) -> list[str]:
    """A command for a server with other values in `linclass_app.limits`, so that no test sits out a real one."""
    start = "from linclass_app.hosts.command import main; main()"
    return [sys.executable, "-c", f"from linclass_app import limits; vars(limits).update({limits}); {start}"]


def copy_of_the_app(folder: Path) -> Path:
    """For a test that edits the app's files. Return the folder of its scripts."""
    for name in "linclass_app", "linclass_core", "pages", ".streamlit":
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "app.py", folder)
    return folder / "linclass_app" / "static" / "js"


class Server:
    HEALTH = "_stcore/health"

    def __init__(
        self, *flags: str, command: Sequence[str] = (), base: str = "", cwd: Path = ROOT, open_files: int | None = None
    ) -> None:
        """`open_files` is the soft limit that it starts with."""
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/{base}".rstrip("/")
        self._command = [
            *(command or [sys.executable, "-m", "streamlit", "run", "app.py", "--server.address=127.0.0.1"]),
            *(f"--server.port={self.port}", "--server.headless=true", f"--server.baseUrlPath={base}", *flags),
        ]
        self._cwd = cwd
        self._open_files = open_files
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (closed by __exit__)

    def address_of(self, route: str) -> str:
        return f"{self.url}/{route}"

    def start(self) -> Self:
        environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
        command = limited(self._command, self._open_files)
        self.process = subprocess.Popen(command, cwd=self._cwd, env=environment, stdout=self._log, stderr=self._log)
        deadline = time.monotonic() + START_SECONDS
        while not answers(f"{self.url}/{self.HEALTH}"):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.log}")
            time.sleep(0.02)
        return self

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    @property
    def log(self) -> str:
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._log.close()

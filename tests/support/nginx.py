"""The deployment's own nginx configuration, run on loopback in front of servers that a test has started."""

import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tests.support.server import ROOT, START_SECONDS, Server, answers, free_port

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
ADVICE = "nginx is not installed (try `apt-get install nginx-light`)"


def configuration(port: int, replicas: Sequence[Server]) -> str:
    """Return deploy/nginx.conf with nothing changed but its addresses."""
    text = (ROOT / "deploy" / "nginx.conf").read_text()
    (line,) = (line for line in text.splitlines(keepends=True) if "server app:8501" in line)
    servers = "".join(line.replace("app:8501", f"127.0.0.1:{replica.port}") for replica in replicas)
    before, after = text.replace(line, servers).split("listen 8080;")
    return f"{before}listen 127.0.0.1:{port};{after}"


@contextmanager
def proxy(replicas: Sequence[Server]) -> Iterator[str]:
    """Yield the app's address through nginx."""
    if NGINX is None:
        raise RuntimeError(ADVICE)
    port = free_port()
    url = replicas[0].url.replace(f":{replicas[0].port}", f":{port}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)  # started by root, the workers run as nobody
        (folder / "nginx.conf").write_text(configuration(port, replicas))
        process = subprocess.Popen([NGINX, "-p", f"{folder}/", "-e", "stderr", "-c", folder / "nginx.conf"])
        try:
            deadline = time.monotonic() + START_SECONDS
            while not answers(f"{url}/_stcore/health"):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError("nginx did not start.")
                time.sleep(0.02)
            yield url
        finally:
            process.terminate()
            process.wait()

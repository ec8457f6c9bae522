"""The deployment's own nginx configuration, run on loopback in front of servers that a test has started."""

import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tests.support.open_files import limited
from tests.support.server import ROOT, START_SECONDS, Server, answers, free_port

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
ADVICE = "nginx is not installed (try `apt-get install nginx-light`)"


def configuration(port: int, replicas: Sequence[Server], extra: str = "") -> str:
    """Return deploy/nginx.conf with nothing changed but its addresses, and `extra` in its `server` block."""
    text = (ROOT / "deploy" / "nginx.conf").read_text()
    (line,) = (line for line in text.splitlines(keepends=True) if "server app:8501" in line)
    servers = "".join(line.replace("app:8501", f"127.0.0.1:{replica.port}") for replica in replicas)
    before, after = text.replace(line, servers).split("listen 8080;")
    return f"{before}listen 127.0.0.1:{port};{extra}{after}"


def https(port: int, folder: Path) -> str:
    """Return the lines that make nginx serve HTTPS on this port too, with a new self-signed certificate."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    return f"listen 127.0.0.1:{port} ssl; ssl_certificate {certificate}; ssl_certificate_key {key};"


@contextmanager
def proxy(replicas: Sequence[Server], extra: str = "") -> Iterator[str]:
    """Yield the app's address through nginx."""
    if NGINX is None:
        raise RuntimeError(ADVICE)
    port = free_port()
    url = replicas[0].url.replace(f":{replicas[0].port}", f":{port}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)  # started by root, the workers run as nobody
        (folder / "nginx.conf").write_text(configuration(port, replicas, extra))
        process = subprocess.Popen(limited([NGINX, "-p", f"{folder}/", "-e", "stderr", "-c", folder / "nginx.conf"]))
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

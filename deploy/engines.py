"""Two ways to build and run the image: with Docker, or with buildah alone where there is no engine or registry."""

import json
import os
import shutil
import ssl
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.server import ROOT

IMAGE = "localhost/linclass-check"
# Bookworm's Python is the 3.11 that the Dockerfile asks for.
SUITE = "bookworm"
CONFINE = """
mount --bind "$0" "$0" && mount -o remount,bind,ro "$0"
mount -t tmpfs tmpfs "$0/tmp" && mount --rbind /dev "$0/dev" && mount --rbind /proc "$0/proc"
exec chroot --userspec="$1" "$0" "${@:2}"
"""


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


@dataclass(frozen=True)
class Container:
    """Prefixes for commands on the host. Both pass the stop signal on and return the exit status."""

    start: Sequence[str]  # runs the image's entry point with a read-only root
    inside: Sequence[str]  # runs any command that follows, in the same conditions
    health_check: Sequence[str]


def _build_arguments(scratch: Path) -> list[str]:
    """Let pip in the build use the package index and the certificates that it uses on this host."""
    listed = output(sys.executable, "-m", "pip", "config", "list")
    settings = dict(line.split("=", 1) for line in listed.splitlines())

    def setting(name: str) -> str:
        return next(filter(None, (settings.get(f"{part}.{name}") for part in (":env:", "install", "global"))), "")[1:-1]

    lines, arguments = ["[global]"], [f"--secret=id=pip_conf,src={scratch / 'pip.conf'}"]
    if index := setting("index-url"):
        lines.append(f"index-url = {index}")
    if bundle := setting("cert") or ssl.get_default_verify_paths().cafile:
        lines.append("cert = /run/secrets/ca_bundle")
        arguments.append(f"--secret=id=ca_bundle,src={bundle}")
    (scratch / "pip.conf").write_text("\n".join(lines))
    return [*arguments, f"--tag={IMAGE}", str(ROOT)]


def has_docker() -> bool:
    return bool(shutil.which("docker")) and subprocess.run(["docker", "info"], capture_output=True).returncode == 0


@contextmanager
def with_docker(scratch: Path, variables: Mapping[str, str]) -> Iterator[Container]:
    subprocess.run(["docker", "build", *_build_arguments(scratch)], check=True)
    name, port = scratch.name, variables["PORT"]
    options = ["--rm", f"--name={name}", "--read-only", "--tmpfs=/tmp", f"--publish=127.0.0.1:{port}:{port}"]
    check = json.loads(output("docker", "inspect", "--format={{json .Config.Healthcheck.Test}}", IMAGE))
    try:
        yield Container(
            start=["docker", "run", *options, *(f"--env={key}={value}" for key, value in variables.items()), IMAGE],
            inside=["docker", "exec", name],
            health_check=check[1:],
        )
    finally:
        subprocess.run(["docker", "rm", "--force", name], capture_output=True)


def _bootstrap(base: Path) -> None:
    """Install a minimal Debian with Python, from the mirror that this host's apt uses."""
    mirrors = output("apt-get", "indextargets", "--format=$(REPO_URI)", "Label: Debian").split()
    options = ["--variant=minbase", "--include=python3,python3-venv"]
    subprocess.run(["debootstrap", *options, SUITE, base, *mirrors[:1]], check=True)


@contextmanager
def with_buildah(scratch: Path, variables: Mapping[str, str], base: Path | None) -> Iterator[Container]:
    if not (shutil.which("buildah") and shutil.which("debootstrap") and os.geteuid() == 0):
        sys.exit("This needs a Docker engine, or else buildah, debootstrap and root.")
    base = base or scratch / "base"
    if not (base / "usr/bin/python3").exists():
        _bootstrap(base)
    buildah = ["buildah", "--storage-driver=vfs", f"--root={scratch / 'store'}", f"--runroot={scratch / 'run'}"]
    empty = output(*buildah, "from", "scratch")
    output(*buildah, "add", empty, base, "/")
    output(*buildah, "commit", "--quiet", "--rm", empty, f"{IMAGE}-base")
    # Only Docker's format keeps a health check.
    options = ["--isolation=chroot", "--format=docker", "--pull-never", f"--build-arg=BASE={IMAGE}-base"]
    subprocess.run([*buildah, "build", *options, *_build_arguments(scratch)], check=True)

    image = json.loads(output(*buildah, "inspect", "--type=image", IMAGE))["Docker"]["config"]
    root = output(*buildah, "mount", output(*buildah, "from", "--pull-never", IMAGE))
    # There is no network namespace here, so the server is kept to the host's loopback.
    given = {**variables, "STREAMLIT_SERVER_ADDRESS": "127.0.0.1"}
    environment = [*image["Env"], *(f"{key}={value}" for key, value in given.items())]
    inside = [
        *("unshare", "--mount", "bash", "-ec", CONFINE, root, image["User"]),
        *("env", "--ignore-environment", f"--chdir={image['WorkingDir']}", *environment),
    ]
    yield Container([*inside, *image["Entrypoint"]], inside, image["Healthcheck"]["Test"][1:])

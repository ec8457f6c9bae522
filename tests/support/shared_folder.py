"""Costly builds, which the test processes of one run share."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pytest


def shared_folder(factory: pytest.TempPathFactory, name: str, fill: Callable[[Path], object]) -> Path:
    """Call `fill` on a new folder, unless another process has already finished one of this name.

    Two processes that ask at the same moment both build, which takes no longer than waiting would.
    """
    run_folder = factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        run_folder = run_folder.parent
    finished = run_folder / f"{name}-finished"
    if finished.exists():
        return finished.resolve()

    folder = factory.mktemp(name)
    fill(folder)
    with suppress(OSError):  # the other process was first, or this system allows no links
        finished.symlink_to(folder)
    return folder

"""Simulated visitors need many open files. A server must not inherit a limit that was raised for them."""

import sys
from collections.abc import Sequence
from pathlib import Path

FOR_VISITORS = 8192
_of_the_user: list[int] = []


def raise_for_visitors() -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = FOR_VISITORS if hard == resource.RLIM_INFINITY else min(FOR_VISITORS, hard)
    if 0 <= soft < wanted:
        _of_the_user.append(soft)
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def limited(command: Sequence[str | Path], soft: int | None = None) -> list[str | Path]:
    """Return a command that starts with this soft limit, or else with the one that the user's shell gave."""
    soft = soft or next(iter(_of_the_user), None)
    if soft is None or sys.platform == "win32":
        return list(command)
    return ["sh", "-c", f'ulimit -Sn {soft}; exec "$@"', "sh", *command]

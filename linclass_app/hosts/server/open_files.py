"""The limit on open files, against which every connection counts. It is usually 1,024, or 256 on macOS."""

import sys

from linclass_app.limits import MAX_PHONES, MAX_SESSIONS

# A tab has two WebSockets, and keeps connections for files open for a while.
FILES_A_TAB = 5
OWN_FILES = 100
WANTED = OWN_FILES + FILES_A_TAB * MAX_SESSIONS + MAX_PHONES


def raise_limit() -> list[str]:
    """Raise it as far as is needed and allowed. Return what the operator must be told."""
    if sys.platform == "win32":
        return []
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= WANTED:
        return []
    allowed = WANTED if hard == resource.RLIM_INFINITY else min(hard, WANTED)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    if allowed == WANTED:
        return []
    tabs = max(0, allowed - OWN_FILES) // FILES_A_TAB
    return [
        f"LinClass may open only {allowed:,} files and connections here. That is enough for about {tabs:,} tabs.",
        f"For {MAX_SESSIONS:,} tabs and {MAX_PHONES:,} phones, raise the hard limit (ulimit -Hn) to {WANTED}.",
    ]

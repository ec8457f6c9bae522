"""The `linclass` command: `streamlit run` on the installed app, with any flags passed on; or one of `COMMANDS`."""

import runpy
import signal
import sys
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the app inside the package; in a checkout it lies beside it.
SITE = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent
COMMANDS = """linclass [FLAGS]               starts the app, with Streamlit's flags, which are listed below
linclass grade DECK FILES...   checks students' answers, and writes a CSV
linclass build DIR [DECK...]   writes the app as a static site
linclass scorm DECK ZIP        writes one deck as a SCORM package, for a learning platform
"""


def main() -> None:
    if sys.argv[1:2] == ["grade"]:
        from linclass_app.hosts import grade

        sys.exit(grade.main(sys.argv[2:]))
    if sys.argv[1:2] == ["build"]:
        from linclass_app.hosts.site import build

        sys.exit(build.main(sys.argv[2:], SITE))
    if sys.argv[1:2] == ["scorm"]:
        from linclass_app.hosts.scorm import command

        sys.exit(command.main(sys.argv[2:], SITE))
    if "--help" in sys.argv[1:2]:
        print(COMMANDS)
    # Having shut down in good order, uvicorn raises the signal again, which would look like a crash.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    sys.argv[1:1] = ["run", str(SITE / "app.py")]
    runpy.run_module("streamlit", run_name="__main__")


if __name__ == "__main__":
    main()

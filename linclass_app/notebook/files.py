"""The stage's files, which reach the page through the kernel, since there is no server."""

import re
from base64 import b64encode
from functools import cache

import orjson

from linclass_app.dialogs.base import Host
from linclass_app.dialogs.calls import titles
from linclass_app.hosts.server import assets, bundle
from linclass_app.stage import palette

ENTRY = "hosts/notebook/view.js"
LOADER = bundle.text("hosts/notebook/loader.js").replace("{{version}}", assets.version())


@cache
def contents(name: str) -> bytes:
    """A library, or under the name "stage" all the rest."""
    if name == "stage":
        stage = {"entry": ENTRY, "modules": bundle.modules(ENTRY), "styles": bundle.styles("hosts/notebook/notebook")}
        return orjson.dumps(
            {**stage, "dialogs": titles(Host), "palette": {"light": palette.LIGHT, "dark": palette.DARK}}
        )
    return re.sub(r"url\((fonts/[\w-]+\.woff2)\)", _inline, bundle.text(name)).encode()


def _inline(font: re.Match[str]) -> str:
    data = bundle.contents(f"vendor/{font[1]}")
    return f"url(data:font/woff2;base64,{b64encode(data).decode()})"

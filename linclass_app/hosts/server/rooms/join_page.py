"""The page at which students join: the stage alone, with all its scripts and styles in one compressed answer.

Fetched one by one, its modules would take a dozen round trips of a lecture hall's Wi-Fi. An import map carries them.
"""

import json
import re

from starlette.requests import Request
from starlette.responses import Response

from linclass_app.hosts.server import assets, bundle, delivery, prepared
from linclass_app.hosts.server.prepared import Prepared
from linclass_app.stage import palette

ENTRY = "hosts/join/join.js"


def _page() -> Prepared:
    def as_address(source: str) -> str:
        return "data:text/javascript;charset=utf-8," + re.sub(r"[%#<\n]", lambda sign: f"%{ord(sign[0]):02X}", source)

    imports = {name: as_address(source) for name, source in bundle.modules(ENTRY).items()}
    parts = {
        "styles": bundle.styles("css/decks", "hosts/join/join"),
        "imports": json.dumps({"imports": imports}, ensure_ascii=False),
        "palette": json.dumps({"light": palette.LIGHT, "dark": palette.DARK}),
        "icon": assets.address("icon.svg"),
    }
    return Prepared(bundle.filled("hosts/join/join.html", parts).encode(), "text/html")


async def serve(request: Request) -> Response:
    await delivery.notice_edits()
    page = await prepared.once(_page)
    return page.response(request, prepared.ASK_EACH_TIME)

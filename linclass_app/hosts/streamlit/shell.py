"""Streamlit's page with the stage's scripts in it, and Streamlit's own files, compressed and from memory."""

from pathlib import PurePosixPath

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from linclass_app.hosts.sections import JOIN_ROUTE
from linclass_app.hosts.server import assets, bundle, delivery, prepared
from linclass_app.hosts.server.prepared import Prepared
from linclass_app.hosts.streamlit import internals, network

SCRIPTS = ("older-browsers.js", "no-error-dialogs.js", "start.js")


def _page() -> Prepared:
    scripts = "".join(f"<script>{bundle.text(f'hosts/streamlit/{name}')}</script>" for name in SCRIPTS)
    first = bundle.filled("hosts/streamlit/head.html", {"assets": assets.address("")}) + scripts
    last = f'<link id="lc-essentials" rel="stylesheet" href="{assets.address("essentials.css")}">'
    return Prepared(internals.page_with(first, last).encode(), "text/html")


def _streamlit_file(name: str) -> Prepared:
    path = internals.frontend_files()[name]
    return Prepared(path.read_bytes(), assets.MEDIA_TYPES[path.suffix])


class Shell:
    """A middleware, because Streamlit allows no route of ours at its own files."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._base = f"{network.base_path()}/"
        self._files = internals.frontend_files()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = None
        if scope.get("method") in ("GET", "HEAD") and scope["path"].startswith(self._base):
            response = await self._answer(Request(scope), scope["path"].removeprefix(self._base))
        await (response or self._app)(scope, receive, send)

    async def _answer(self, request: Request, name: str) -> Response | None:
        if name in self._files and name != internals.PAGE:
            if not name.startswith(internals.HASHED_FOLDER) or PurePosixPath(name).suffix not in assets.MEDIA_TYPES:
                return None
            file = await prepared.once(_streamlit_file, name)
            return file.response(request, prepared.FOR_GOOD)
        if "/" in name or name == JOIN_ROUTE:
            return None
        await delivery.notice_edits()
        page = await prepared.once(_page)
        return page.response(request, prepared.ASK_EACH_TIME)

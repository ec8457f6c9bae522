"""Streamlit's page with the stage in it, and Streamlit's own files, compressed and from memory."""

import json
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from linclass_app.course.decks.reader import SCENE
from linclass_app.dialogs.calls import titles
from linclass_app.hosts import links
from linclass_app.hosts.sections import JOIN_ROUTE
from linclass_app.hosts.server import assets, bundle, delivery, opening_pictures, prepared
from linclass_app.hosts.server.dialogs import ServerHost
from linclass_app.hosts.server.prepared import Prepared
from linclass_app.hosts.streamlit import frame, internals, network
from linclass_app.stage import palette
from linclass_app.stage.page import Page


def _streamlit_file(name: str) -> Prepared:
    path = internals.frontend_files()[name]
    return Prepared(path.read_bytes(), assets.MEDIA_TYPES[path.suffix])


class Shell:
    """A middleware, because Streamlit allows no route of ours at its own files."""

    def __init__(self, app: ASGIApp, pages: Mapping[str, Page], lesson_routes: Collection[str]) -> None:
        self._app = app
        self._pages = pages
        self._lesson_routes = lesson_routes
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
        query = request.query_params
        route = name if name in self._pages else ""
        has_link = any(parameter in query for parameter in links.PARAMETERS)
        modes = frame.means_yes(query.get("projector")), query.get("embed", "").lower() == "true"
        page = await prepared.once(self._page, route, has_link, *modes)
        return page.response(request, prepared.ASK_EACH_TIME)

    def _page(self, route: str, has_link: bool, is_projected: bool, is_embedded: bool) -> Prepared:
        page = self._pages[route]
        head = bundle.filled("hosts/streamlit/head.html", {"assets": assets.address("")})
        if not has_link:  # the opening picture would be of another scene than the link's
            address = f"{opening_pictures.ROUTE}?page={quote(route)}"
            head += f'<link id="lc-picture" rel="preload" as="fetch" crossorigin href="{address}">'
        parts = {
            "assets": assets.address(""),
            "classes": "lc-above-footer" if route in self._lesson_routes else "",
            "styles": frame.styles(page, is_projected, is_embedded, "opening"),
            "setup": json.dumps(self._setup(page, is_projected)).replace("<", "\\u003c"),
            "older_browsers": bundle.text("hosts/streamlit/older-browsers.js"),
            "no_error_dialogs": bundle.text("hosts/streamlit/no-error-dialogs.js"),
            "start": bundle.text("hosts/streamlit/start.js"),
        }
        body = bundle.filled("hosts/streamlit/opening.html", parts)
        return Prepared(internals.page_with(head, body).encode(), "text/html")

    def _setup(self, page: Page, is_projected: bool) -> dict[str, object]:
        """What static/hosts/streamlit/host.js needs before any run."""
        scenes = {route: each.scene for route, each in self._pages.items()}
        return {
            "version": assets.version(),
            "place": {"page": page.route, "scene": page.scene},
            "projector": is_projected,
            "dialogs": titles(ServerHost),
            "decks": {"studio": next(route for route, scene in scenes.items() if scene == SCENE), "scenes": scenes},
            "selectors": internals.SELECTORS,
            "themeChoice": {"key": internals.THEME_KEY, "routes": list(scenes)},
            "palette": {"light": palette.LIGHT, "dark": palette.DARK},
        }

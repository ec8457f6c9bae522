"""Each page's opening picture, drawn once, which a browser shows until it has a workspace."""

from collections.abc import Mapping

from starlette.requests import Request
from starlette.responses import Response

from linclass_app.hosts.openings import opening
from linclass_app.hosts.server import prepared
from linclass_app.hosts.server.jobs import Job
from linclass_app.hosts.server.prepared import Prepared
from linclass_app.hosts.server.wire import encode
from linclass_app.limits import PICTURE_SECONDS
from linclass_app.stage.page import Page

ROUTE = "linclass/opening"


class OpeningPictures:
    def __init__(self, pages: Mapping[str, Page]) -> None:
        self._pages = pages

    async def serve(self, request: Request) -> Response:
        route = request.query_params.get("page")
        if route not in self._pages:
            return Response(status_code=404)
        picture = await prepared.once(self._draw, route)
        return picture.response(request, prepared.ASK_EACH_TIME)

    def _draw(self, route: str) -> Prepared:
        """The quick picture, as the one that takes its place is."""
        job = Job(allowed=PICTURE_SECONDS)
        with job.running():
            changes = opening(self._pages[route], job, in_full=False)
        return Prepared(encode(changes).encode(), "application/json")

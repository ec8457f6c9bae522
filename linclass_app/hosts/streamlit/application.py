"""What the app adds to Streamlit's server: the board's routes, start-up tuning and error reporting."""

import gc
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute
from threadpoolctl import threadpool_limits

from linclass_app.course.lesson import Lesson
from linclass_app.hosts.sections import JOIN_ROUTE, Sections, by_route
from linclass_app.hosts.server import delivery, open_files, opening_pictures
from linclass_app.hosts.server.memory import share_freed_memory
from linclass_app.hosts.server.pacing import Pacing
from linclass_app.hosts.server.rooms import attending, join_page
from linclass_app.hosts.server.rooms import routes as rooms
from linclass_app.hosts.server.socket import board_socket
from linclass_app.hosts.streamlit import network
from linclass_app.hosts.streamlit.internals import never_look_up_addresses
from linclass_app.hosts.streamlit.session import instead_of_stage
from linclass_app.hosts.streamlit.shell import Shell


def middleware(sections: Sections, lessons: Sequence[Lesson]) -> list[Middleware]:
    return [Middleware(Pacing), Middleware(Shell, by_route(sections), {lesson.route for lesson in lessons})]


def routes(sections: Sections) -> list[BaseRoute]:
    base = network.base_path()
    room = f"{base}/linclass/room"
    return [
        WebSocketRoute(f"{base}/linclass/socket", board_socket),
        Route(f"{base}/linclass/assets/{{version}}/{{name:path}}", delivery.serve),
        Route(f"{base}/{opening_pictures.ROUTE}", opening_pictures.OpeningPictures(by_route(sections)).serve),
        Route(f"{base}/{JOIN_ROUTE}", join_page.serve),
        Route(room, rooms.new_room, methods=["POST"]),
        Route(f"{room}/{{code}}/replica", rooms.replica, methods=["GET", "POST"]),
        WebSocketRoute(f"{room}/{{code}}/socket", attending.phone_socket),
        WebSocketRoute(f"{room}/{{code}}/copy", board_socket),
        *([Route(base, _add_final_slash)] if base else []),
    ]


async def _add_final_slash(request: Request) -> RedirectResponse:
    """Starlette's own redirect names a scheme, which is the wrong one behind a proxy that ends TLS."""
    query = request.url.query
    return RedirectResponse(f"{network.base_path()}/{'?' if query else ''}{query}")


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    never_look_up_addresses()
    share_freed_memory()
    for line in [*network.announcement(st.get_option("server.address")), *open_files.raise_limit()]:
        print(f"  {line}", flush=True)
    # The matrices are tiny: a second BLAS thread only spins.
    threadpool_limits(1)
    # While a long fit runs, the socket gets the interpreter within 1 ms instead of 5.
    sys.setswitchinterval(0.001)
    # Imports are permanent, so the garbage collector need not walk them again.
    gc.collect()
    gc.freeze()
    yield


def report_error(_error: Exception) -> bool:
    """Streamlit has logged the traceback for the operator. The visitor gets a sentence."""
    instead_of_stage().error("Something went wrong on this page. Your points are safe; reload to carry on.")
    return True

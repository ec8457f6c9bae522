"""Which sockets wait their turn when a class arrives."""

import asyncio

import pytest

from linclass_app.hosts.server.pacing import Pacing
from tests.deploy.conversation import conversation


@pytest.mark.parametrize("base", ["", "/courses/ml", "/linclass"])
@conversation
async def test_a_phone_overtakes_new_sessions_under_any_sub_path(base):
    admitted = []

    async def app(scope, _receive, _send):
        admitted.append(scope["path"])

    pacing = Pacing(app)
    session, phone = f"{base}/_stcore/stream", f"{base}/linclass/room/3fkrtmxd/socket"
    paths = [session] * 3 + [phone]
    await asyncio.gather(*(pacing({"type": "websocket", "path": path}, None, None) for path in paths))
    assert admitted[-1] == session

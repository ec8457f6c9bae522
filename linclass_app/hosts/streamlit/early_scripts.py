"""Adds the scripts that must run before Streamlit's own: one for older browsers, and one for its error dialogs."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from linclass_app.hosts.sections import JOIN_ROUTE
from linclass_app.hosts.server.assets import STATIC

SCRIPTS = ("older-browsers.js", "no-error-dialogs.js")
# Without these, the page comes whole and uncompressed. It is a few kilobytes.
SHORTCUTS = (b"accept-encoding", b"if-none-match", b"if-modified-since", b"range")


class EarlyScripts:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        folder = STATIC / "hosts" / "streamlit"
        self._script = b"".join(b"<script>%s</script>" % (folder / name).read_bytes() for name in SCRIPTS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_visit = scope.get("method") == "GET" and "text/html" in Headers(scope=scope).get("accept", "")
        # The page at which students join has nothing of Streamlit's, and needs its compression.
        if not is_visit or scope["path"].rpartition("/")[2] == JOIN_ROUTE:
            return await self._app(scope, receive, send)
        is_page = False

        async def send_with_script(message: Message) -> None:
            nonlocal is_page
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if is_page := headers.get("content-type", "").startswith("text/html"):
                    del headers["content-length"]
            elif is_page and "body" in message:
                message["body"] = message["body"].replace(b"</head>", self._script + b"</head>")
            await send(message)

        plain = [(name, value) for name, value in scope["headers"] if name not in SHORTCUTS]
        return await self._app({**scope, "headers": plain}, receive, send_with_script)

"""A learning platform for a SCORM package: scorm-again around a frame, on a host that serves exact paths only."""

import io
import json
import mimetypes
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit
from zipfile import ZipFile

from tests.support.server import ROOT

RUNTIME = ROOT / "node_modules/scorm-again/dist/scorm12.min.js"


class Platform(ThreadingHTTPServer):
    """`/course?package=…&student=…&mode=…` plays a package. `records` has the last commits, by package and student."""

    def __init__(self, packages: dict[str, bytes]) -> None:
        assert RUNTIME.is_file(), "scorm-again is missing. Run `npm ci`."
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {"/course": Path(__file__).with_suffix(".html").read_bytes(), "/runtime.js": RUNTIME.read_bytes()}
        for name, data in packages.items():
            with ZipFile(io.BytesIO(data)) as package:
                self.files |= {f"/content/{name}/{path}": package.read(path) for path in package.namelist()}
        self.records: dict[str, Any] = {}
        self.commits: list[Any] = []
        self.not_found: list[str] = []
        self.is_down = False

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: Platform

    def do_GET(self) -> None:
        path = urlsplit(self.path).path
        if path.startswith("/records/"):
            self._answer(200, json.dumps(self.server.records.get(path.removeprefix("/records/"), {})).encode())
        elif path in self.server.files:
            self._answer(200, self.server.files[path], mimetypes.guess_type(path)[0] or "text/html")
        else:
            self.server.not_found.append(path)
            self._answer(404, b"")

    def do_POST(self) -> None:
        record = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["cmi"]
        if self.server.is_down:
            self._answer(503, b'{"result": false, "errorCode": 101}')
            return
        self.server.records[urlsplit(self.path).path.removeprefix("/records/")] = record
        self.server.commits.append(record)
        self._answer(200, b'{"result": true}')

    def _answer(self, status: int, body: bytes, media_type: str = "application/json") -> None:
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        pass

"""The image's health check: fails unless the app in this container answers."""

import os
from http.client import HTTPConnection

base = os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/")
connection = HTTPConnection("127.0.0.1", int(os.environ["PORT"]), timeout=4)
connection.request("GET", f"/{base}/_stcore/health" if base else "/_stcore/health")
raise SystemExit(connection.getresponse().status != 200)

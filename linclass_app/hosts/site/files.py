"""Every file of a site, by its path. Those of a build lie in a folder named after their contents, so two never mix."""

import hashlib
import json
import re
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

from linclass_app.data import on_demand
from linclass_app.hosts import vendor
from linclass_app.hosts.server import assets, bundle
from linclass_app.hosts.site.bundles import compressed
from linclass_app.stage import palette

HOST = "hosts/site"
# bundles.js unpacks these.
LARGE_SCRIPTS = ("vendor/plotly.js", "vendor/katex.js")
# Each after those that it imports.
WORKER_MODULES = (
    *(f"worker/{name}" for name in ("store", "unpacking", "memory-image", "runtime", "on-demand")),
    "worker",
)
_IMPORT = re.compile(r'^import .* from "\./.*";\n', re.MULTILINE)
# The least that a host's Content-Security-Policy must allow.
POLICY = "default-src 'self' blob: data: 'unsafe-inline' 'wasm-unsafe-eval'"


def site_files(rehearsed: Mapping[str, Any], bundles: Mapping[str, bytes], licences: bytes) -> dict[str, bytes]:
    """In the order in which to write them: nothing names a file that comes later."""
    bundles = {**bundles, **{Path(name).stem: compressed(bundle.contents(name)) for name in LARGE_SCRIPTS}}
    # A bundle that a new build leaves unchanged keeps its address, and its place in visitors' caches.
    # Some hosts, such as IIS, serve only files with an ending that they know.
    places = {name: f"linclass/bundles/{Path(name).stem}-{fingerprint([data])}.bin" for name, data in bundles.items()}
    sized = {name: {"path": places[name], "size": len(data)} for name, data in bundles.items()}
    own = _own_files(rehearsed, sized) | {"licences.txt": licences}
    build = f"linclass/{fingerprint([*own.values(), bundle.contents(f'{HOST}/loader.js')])}/"
    kept = {places[name]: data for name, data in bundles.items()} | {build + name: file for name, file in own.items()}
    titles = {each["page"]: each["title"] for section in rehearsed["menu"].values() for each in section}
    pages = {route: page(route, title, build) for route, title in titles.items()}
    hashes = {name: f"sha256-{b64encode(hashlib.sha256(file).digest()).decode()}" for name, file in kept.items()}
    told = {"build": build, "files": hashes, "routes": list(titles), "page": page("{{route}}", "Offline", build)}
    told["onDemand"] = [*(places[name] for name in on_demand.FILES), f"{build}licences.txt"]
    return {
        **kept,
        **{Path(route, "index.html").as_posix(): html.encode() for route, html in pages.items()},
        "offline.js": f"self.SITE = {json.dumps(told)};\n{bundle.text(f'{HOST}/offline.js')}".encode(),
    }


def _own_files(rehearsed: Mapping[str, Any], bundles: Mapping[str, Any]) -> dict[str, bytes]:
    stage = {
        **scripts(f"{HOST}/host.js"),
        "menu": rehearsed["menu"],
        "dialogs": rehearsed["dialogs"],
        "bundles": bundles,
        "palette": {"light": palette.LIGHT, "dark": palette.DARK},
        "logo": bundle.text("logo.svg"),
    }
    in_one_sheet = {f"{name}.css" for name in bundle.essential_sheets()}
    as_they_are = (
        {name for name in assets.files() if name.startswith(("css/", "vendor/"))} - in_one_sheet - {*LARGE_SCRIPTS}
    )
    return {
        "stage.bin": packed(stage),
        "stage.css": bundle.styles(f"{HOST}/site").encode(),
        "font.woff2": vendor.text_font().read_bytes(),
        "worker.js": _worker(rehearsed["pyodide"], {name: bundles[name] for name in on_demand.FILES}),
        **{f"page-{route}.bin": packed(opening) for route, opening in rehearsed["openings"].items()},
        **{name: bundle.contents(name) for name in sorted([*as_they_are, "icon.svg"])},
    }


def scripts(entry: str) -> dict[str, Any]:
    """For loader.js, which calls the `start` of the entry."""
    modules = bundle.modules(entry, lambda name: f'new URL("{name}", LINCLASS_BUILD)', whole=True)
    return {"entry": entry, "modules": modules}


def _worker(pyodide: object, data_files: Mapping[str, Any]) -> bytes:
    """One file, since each level of imports would delay the start by a round trip."""
    modules = [_IMPORT.sub("", bundle.text(f"{HOST}/{name}.js")) for name in WORKER_MODULES]
    return "\n".join([f"self.SITE = {json.dumps({'pyodide': pyodide, 'onDemand': data_files})};", *modules]).encode()


def page(route: str, title: str, build: str) -> str:
    parts = {
        "title": escape(title),
        "place": json.dumps({"route": route, "build": build}),
        "policy": POLICY,
        "loader": bundle.text(f"{HOST}/loader.js"),
    }
    return bundle.filled(f"{HOST}/page.html", parts)


def packed(value: object) -> bytes:
    return compressed(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())


def fingerprint(contents: list[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]

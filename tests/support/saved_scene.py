"""Opening the app on a prepared scene, as if the tab had saved it."""

import json

from playwright.sync_api import Page

from linclass_app.scene.model import Scene
from linclass_app.sharing.document import to_document
from tests.support.site import SUB_PATH


def open_scene(page: Page, url: str, scene: Scene) -> None:
    """`url` is that of any page."""
    saved = json.dumps({"document": to_document(scene), "pending": []}, default=lambda array: array.tolist())
    base = f"/{SUB_PATH}/" if f"/{SUB_PATH}" in url else "/"
    page.add_init_script(f"sessionStorage['linclass:{base}:main'] ??= {json.dumps(saved)}")
    page.goto(url)

"""A visitor who has opened the folds of the first screen on an earlier visit."""

import json

from playwright.sync_api import BrowserContext

from tests.support.server import ROOT

STORED = (ROOT / "tests/fixtures/folds-v1.json").read_text(encoding="utf-8")
# The key's prefix depends on where the app is served, so this answers the reading and writes nothing.
_AS_IF_STORED = """stored => {
  const getItem = Storage.prototype.getItem;
  Storage.prototype.getItem = function (key) {
    return getItem.call(this, key) ?? (String(key).endsWith(":v1/folds") ? stored : null);
  };
}"""


def open_the_folds(context: BrowserContext) -> None:
    context.add_init_script(f"({_AS_IF_STORED})({json.dumps(STORED)})")

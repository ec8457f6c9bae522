"""The editor at /deck, the decks in this folder, and those in the folder that LINCLASS_DECKS names."""

import os
from pathlib import Path

from linclass_app.course.decks.folder import decks_in
from linclass_app.course.decks.player import Player
from linclass_app.course.decks.studio import Studio
from pages import compare, experiments, playground, room, training
from pages.lessons import LESSONS

_SHOWN_ON = [
    playground.PAGE,
    training.PAGE,
    compare.PAGE,
    experiments.PAGE,
    room.PAGE,
    *(lesson.page for lesson in LESSONS),
]
PLAYER = Player({page.route: page for page in _SHOWN_ON})
SHIPPED = decks_in(Path(__file__).parent, PLAYER.pages)
_MOUNTED = decks_in(Path(folder), PLAYER.pages) if (folder := os.environ.get("LINCLASS_DECKS")) else {}

PAGE = Studio(PLAYER, SHIPPED).page("deck", "My deck")
# A host's own come first, and win an address that one of ours has too.
HOSTED = [PLAYER.page(route, deck) for route, deck in (_MOUNTED | SHIPPED | _MOUNTED).items()]

"""The Share dialogs of a scene and of a deck."""

from functools import cache, partial

from linclass_app.course.decks.desk import Desk, desk_of, is_of_decks
from linclass_app.course.decks.reader import SCENE
from linclass_app.fitting import NoFit, fit_points
from linclass_app.hosts.dialogs import offers
from linclass_app.hosts.worker.dialogs.base import PICTURES, QR_CODE, Dialog, Situation, choice, code, note, saver
from linclass_app.limits import FIT_SECONDS
from linclass_app.methods.scikit_learn.equivalent import NoEquivalent
from linclass_app.panels.comparison import distinct_names
from linclass_app.scene.model import Scene
from linclass_app.sharing import link
from linclass_app.stage.blocks import Block, column, row, text
from linclass_app.stage.markup import plain
from linclass_core.budget import within

LOCAL_ONLY = "Phones and other computers cannot reach this address. Put the site on a web host, and share from there."


def share_dialog(situation: Situation) -> Dialog:
    if desk := desk_of(situation.scene):
        return _OfADeck(situation, desk)
    return _OfAPage(situation) if is_of_decks(situation.page) else _OfAScene(situation)


class _OfAPage(Dialog):
    def draw(self) -> Block:
        address = self.situation.address_of(self.situation.page)
        return _beside(_qr_code(address, "page", "address"), _link(address, offers.HERE))


class _OfAScene(Dialog):
    def __init__(self, situation: Situation) -> None:
        super().__init__(situation)
        self._fit = cache(partial(fit_points, situation.scene.points))

    def draw(self) -> Block:
        page, scene = self.situation.page, self.situation.scene
        shown, url = (
            page.as_shown(scene),
            link.link_to(self.situation.address_of(page), scene) + self.situation.vantage.query,
        )
        return _beside(
            _qr_code(url, "scene", "scene file"),
            _link(url, offers.HERE),
            _files(offers.scene_files(page, scene, shown), offers.subject_of(page, shown)),
            note(offers.why_no_script(page, scene)) or self._script(shown),
        )

    def _script(self, scene: Scene) -> Block:
        method, title = scene.method, text(f"**Python script** for {plain(scene.method.name)}")
        if self.situation.page.route == "compare":
            rival, names = self.chosen.get("rival", 0), dict(enumerate(distinct_names(scene.rivals, scene.points)))
            method, title = scene.rivals[rival], choice("rival", "**Python script** for", names, rival, as_menu=True)
        with within(FIT_SECONDS):
            fit = self._fit(method)
        if isinstance(fit, NoFit):
            return column(title, note(f"{offers.NO_FIT} {fit.reason}"))
        library = self.chosen.get("library") or offers.usual_library(fit)
        libraries = choice("library", "Library", {each: each for each in offers.LIBRARIES}, library, as_menu=False)
        script = offers.script(scene, fit, library)
        if isinstance(script, NoEquivalent):
            return column(title, row(libraries, style="inline"), note(script.reason))
        file, opening_lines = script
        return column(title, row(libraries, saver(*file), style="inline"), code("script", opening_lines, copies=False))


class _OfADeck(Dialog):
    def __init__(self, situation: Situation, desk: Desk) -> None:
        super().__init__(situation)
        self._desk = desk

    def draw(self) -> Block:
        desk, situation, what = self._desk, self.situation, self.chosen.get("what", offers.WHOLE)
        reader = next(page for page in situation.workspace.pages if page.scene == SCENE)
        url = offers.deck_link(desk, what, situation.address_of(situation.page), situation.address_of(reader))
        parts = choice("what", "Share", {each: each for each in (offers.WHOLE, offers.ONE_STEP)}, what, as_menu=False)
        embedding = code("embedding", offers.embedding(url, desk.deck), is_one_line=True)
        return _beside(
            _qr_code(url, "deck" if what == offers.WHOLE else "step", "deck file"),
            parts if desk.step and not desk.deck.is_alone else None,
            _link(url, "for students"),
            column(text("**In a course page**"), embedding) if len(url) <= link.MAX_LINK_LENGTH else None,
            _files([offers.deck_file(desk.deck)], ""),
        )


def _beside(qr_code: Block, *rest: Block | None) -> Block:
    return row(qr_code, column(*rest), style="halves")


def _qr_code(url: str, subject: str, file: str) -> Block:
    picture, remark = offers.qr_code(url, subject, file)
    return column(QR_CODE.make({"picture": picture}) if picture else None, note(remark))


def _link(url: str, leads: str) -> Block | None:
    if len(url) > link.MAX_LINK_LENGTH:
        return None
    local = note(LOCAL_ONLY) if link.is_local(url) else None
    return column(text(f"**Link** {leads}"), code("link", url, is_one_line=True), local)


def _files(files: list[offers.File], subject: str) -> Block:
    pictures = PICTURES.make({"subject": subject})
    return column(text("**Files**"), row(*(saver(*file) for file in files), pictures, style="inline"))

"""The Share dialog of a scene, a deck or a page."""

from linclass_app.course.decks.reader import SCENE
from linclass_app.course.decks.session import DeckSession, is_of_decks, session_of
from linclass_app.dialogs import offers
from linclass_app.dialogs.base import Dialog, Host
from linclass_app.dialogs.parts import choice, line_to_copy, note, picture_buttons, qr_picture, refusal, saver
from linclass_app.dialogs.save import files_section, scene_buttons, script_section
from linclass_app.sharing import link
from linclass_app.stage.blocks import Block, column, dialog_button, row, text

LOCAL_ONLY = "Phones and other computers cannot reach this address."
TAKE_IT_ALONG = "A browser keeps decks by address, so save the deck file first, and open it there."
ROOM_HELP = "Show a code by which the class joins this page from their phones."
TABLE_TOO_LARGE = "This scene's table is too big for a link or a QR code. Send the scene file instead."
MOST_TROUBLES = 3


class Share(Dialog):
    title = "Share"

    @staticmethod
    def is_offered(host: type[Host]) -> bool:
        return host.has_links

    def draw(self) -> Block:
        page = self.situation.page
        if session := session_of(self.situation.scene):
            return self._of_a_deck(session)
        if is_of_decks(page):
            address = self.situation.address_of(page)
            return _beside(column(*_qr_code(address, "page", "address")), self._link(address, offers.HERE))
        return self._of_a_scene()

    def _of_a_scene(self) -> Block:
        page, scene = self.situation.page, self.situation.scene
        shown = page.as_shown(scene)
        if link.may_fit(scene):
            url = link.link_to(self.situation.address_of(page), scene) + self.situation.view_state.query
            code, line = _qr_code(url, "scene", "scene file"), self._link(url, offers.HERE)
        else:
            code, line = [note(TABLE_TOO_LARGE)], None
        return _beside(
            column(*code, _room_button()),
            line,
            files_section(*scene_buttons(self, scene), picture_buttons(offers.subject_of(page, shown))),
            script_section(self, shown),
        )

    def _of_a_deck(self, session: DeckSession) -> Block:
        situation, what = self.situation, self.chosen.get("what", offers.WHOLE)
        reader = next(page for page in situation.workspace.pages if page.scene == SCENE)
        url = offers.deck_link(session, what, situation.address_of(situation.page), situation.address_of(reader))
        parts = choice("what", "Share", {each: each for each in (offers.WHOLE, offers.ONE_STEP)}, what, as_menu=False)
        embedding = line_to_copy("embedding", offers.embedding(url, session.deck))
        halves = _beside(
            column(*_qr_code(url, "deck" if what == offers.WHOLE else "step", "deck file"), _room_button()),
            row(parts, style="inline unlabelled") if session.step and not session.deck.is_alone else None,
            self._link(url, "for students", "" if session.is_hosted else TAKE_IT_ALONG),
            column(text("**In a course page**"), embedding) if len(url) <= link.MAX_LINK_LENGTH else None,
            files_section(saver(offers.deck_file(session.deck)), picture_buttons("")),
        )
        troubles = session.deck.troubles[:MOST_TROUBLES] if session.is_own else []
        return column(column(*map(refusal, troubles)) if troubles else None, halves)

    def _link(self, url: str, leads: str, more_advice: str = "") -> Block | None:
        if len(url) > link.MAX_LINK_LENGTH:
            return None
        warning = refusal(f"{LOCAL_ONLY} {self.situation.host.local_advice} {more_advice}".strip())
        return column(text(f"**Link** {leads}"), line_to_copy("link", url), warning if link.is_local(url) else None)


class HandOut(Share):
    """As the deck editor opens it."""

    title = "Hand out"


def _beside(left: Block, *right: Block | None) -> Block:
    return row(left, column(*right), style="halves")


def _qr_code(url: str, subject: str, file: str) -> list[Block | None]:
    picture, remark = offers.qr_code(url, subject, file)
    return [qr_picture(picture) if picture else None, note(remark)]


def _room_button() -> Block:
    return row(dialog_button("Open a room", "room", icon="groups", help=ROOM_HELP) | {"style": ""}, style="inline")

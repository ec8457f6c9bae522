"""The Share dialog of a scene, a deck or a page."""

from linclass_app.course.decks import copies
from linclass_app.course.decks.deck import Deck
from linclass_app.course.decks.reader import SCENE
from linclass_app.course.decks.session import HAND_OUT, DeckSession, is_of_decks, session_of
from linclass_app.course.questions.choice import ChoiceProblem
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
FOR_MARKS, RELEASE = "for_marks", "release"
PRACTICE = "Students see at once whether they are right, get hints, and can start over."
MARKS = (
    "Each student has their own numbers, and learns what is right only when you release the answers. "
    "Someone can still compute an answer, as with a calculator."
)
IN_THE_MENU = "The example in the menu shows which option is right. Delete step {} if its choice comes from there."
AFTER_HANDING_IN = "Send this only when you have every student's file. Each then sees their own marks, and the working."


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
        deck = self._handed_out(session.deck) if session.is_own else session.deck
        asks = session.is_own and any(step.question for step in deck.steps)
        troubles = deck.troubles[:MOST_TROUBLES] if session.is_own else []
        return column(
            _purpose(deck) if asks else None,
            column(*map(refusal, troubles)) if troubles else None,
            self._for_marks(session, deck) if deck.is_for_marks else self._for_practice(session, deck),
        )

    def _handed_out(self, deck: Deck) -> Deck:
        """The teacher's deck, which the editor is told to keep as it is handed out here."""
        if not any(step.question for step in deck.steps):
            return copies.with_purpose(deck, is_for_marks=False)
        is_for_marks = self.chosen.get(FOR_MARKS, deck.is_for_marks) is True
        if self.chosen.get("told") != is_for_marks:
            self.chosen["told"] = is_for_marks
            self.edit = {"kind": "act", "name": HAND_OUT, "value": is_for_marks}
        return copies.with_purpose(copies.handed_out(deck), is_for_marks)

    def _for_practice(self, session: DeckSession, deck: Deck) -> Block:
        what = self.chosen.get("what", offers.WHOLE)
        parts = choice("what", "Share", {each: each for each in (offers.WHOLE, offers.ONE_STEP)}, what, as_menu=False)
        is_alone = session.step is not None and what == offers.ONE_STEP
        shared = deck.alone(session.step) if session.step and is_alone else deck
        url = self._deck_link(shared, session.is_hosted and not is_alone)
        return _beside(
            column(*_qr_code(url, "step" if is_alone else "deck", "deck file"), _room_button()),
            row(parts, style="inline unlabelled") if session.step and not deck.is_alone else None,
            self._link(url, "for students", "" if session.is_hosted else TAKE_IT_ALONG),
            _embedding(url, deck),
            files_section(saver(offers.deck_file(deck)), picture_buttons("")),
        )

    def _for_marks(self, session: DeckSession, deck: Deck) -> Block:
        """No step alone and no room, as either would show an answer."""
        releases = session.is_own and self.chosen.get(RELEASE) is True
        shared = copies.released(deck) if releases else copies.for_students(deck)
        url = self._deck_link(shared, session.is_hosted)
        files = [shared, deck] if session.is_own else [shared]
        when = choice(RELEASE, "Send", {False: "The questions", True: "Release the answers"}, releases, as_menu=False)
        return _beside(
            column(*_qr_code(url, "deck", "file")),
            row(when, style="inline unlabelled") if session.is_own else None,
            text(AFTER_HANDING_IN, "warning") if releases else None,
            self._link(url, "to the answers" if shared.has_key else "for students", TAKE_IT_ALONG * session.is_own),
            None if shared.has_key else _embedding(url, deck),
            files_section(*(saver(offers.deck_file(each)) for each in files)),
        )

    def _deck_link(self, deck: Deck, is_this_page: bool) -> str:
        situation = self.situation
        if is_this_page:
            return situation.address_of(situation.page)
        reader = next(page for page in situation.workspace.pages if page.scene == SCENE)
        return offers.deck_link(deck, situation.address_of(reader))

    def _link(self, url: str, leads: str, more_advice: str = "") -> Block | None:
        if len(url) > link.MAX_LINK_LENGTH:
            return None
        warning = refusal(f"{LOCAL_ONLY} {self.situation.host.local_advice} {more_advice}".strip())
        return column(text(f"**Link** {leads}"), line_to_copy("link", url), warning if link.is_local(url) else None)


class HandOut(Share):
    """As the deck editor opens it."""

    title = "Hand out"


def _purpose(deck: Deck) -> Block:
    options = {False: "For practice", True: "For marks"}
    asked = choice(FOR_MARKS, "What is it for?", options, deck.is_for_marks, as_menu=False)
    choices = [n for n, step in enumerate(deck.steps, 1) if step.question and step.question.kind is ChoiceProblem]
    warning = text(IN_THE_MENU.format(" or ".join(map(str, choices))), "warning")
    return column(
        row(asked, style="inline"),
        text(MARKS if deck.is_for_marks else PRACTICE, "hint"),
        warning if deck.is_for_marks and deck.based_on and choices else None,
    )


def _embedding(url: str, deck: Deck) -> Block | None:
    if len(url) > link.MAX_LINK_LENGTH:
        return None
    return column(text("**In a course page**"), line_to_copy("embedding", offers.embedding(url, deck)))


def _beside(left: Block, *right: Block | None) -> Block:
    return row(left, column(*right), style="halves")


def _qr_code(url: str, subject: str, file: str) -> list[Block | None]:
    picture, remark = offers.qr_code(url, subject, file)
    return [qr_picture(picture) if picture else None, note(remark)]


def _room_button() -> Block:
    return row(dialog_button("Open a room", "room", icon="groups", help=ROOM_HELP) | {"style": ""}, style="inline")

"""What the stage shows while its engine does not answer."""

import psutil
import pytest
from playwright.sync_api import expect

from linclass_app.hosts.server import assets
from linclass_app.stage import palette
from tests.support.board import Board
from tests.support.server import Server

COLOUR_AT = """([across, down]) => {
  const sheet = document.querySelector(".lc-sheet");
  return [...sheet.getContext("2d").getImageData(across * sheet.width, down * sheet.height, 1, 1).data];
}"""
# Plays a script of [milliseconds to wait, event, argument] to a Contact, and returns all that it reported.
PLAY = """async ([module, script]) => {
  const { Contact } = await import(module);
  let engine, tick, now = 0, due;
  window.setInterval = (run, every) => ((tick = run), (due = now + (window.every = every)), 1);
  window.clearInterval = () => (tick = null);
  const ignore = () => {};
  const contact = new Contact({ connect: (given) => (engine = given), send: ignore }, () => true);
  const reports = [];
  contact.on("change", () => reports.push([now, contact.trouble, contact.isStale]));
  contact.connect({ opened: ignore, closed: ignore, received: ignore });
  for (const [wait, event, argument] of script) {
    for (const end = now + wait; now < end; ) if (++now === due && tick) (due += every), tick();
    (event === "send" ? contact : engine)[event](argument);
  }
  return reports;
}"""
WAITING = "Waiting for the server…"


def send(wait, number):
    return [wait, "send", {"request": number}]


def answer(wait, number, **more):
    return [wait, "received", {"request": number, **more}]


def clicks(round_trip):
    return [event for number in range(1, 5) for event in (send(5000, number), answer(round_trip, number))]


PROGRESS = [answer(250, 2, busy="Fitting")] * 40
QUICK_START = [send(0, 1), answer(20, 1), send(980, 2)]
SCRIPTS = {
    "a near server": (clicks(20), []),
    "a very slow link": (clicks(2500), []),
    "a drag whose answers are always behind": (
        [event for number in range(20, 400) for event in (send(25, number), answer(0, number - 19))],
        [],
    ),
    "a long fit": ([*QUICK_START, *PROGRESS, answer(100, 2), send(9000, 3)], []),
    "a brief loss": ([*QUICK_START, [0, "closed", False], [300, "opened", None], send(0, 3), answer(50, 3)], []),
    "a stall": ([*QUICK_START, answer(9000, 2)], [[2500, WAITING, True], [10_000, "", False]]),
    "a stall in a long fit, which stays faded until its picture": (
        [*QUICK_START, *PROGRESS, answer(4000, 2, busy="Fitting"), answer(200, 2)],
        [[12_500, WAITING, True], [15_000, "", True], [15_200, "", False]],
    ),
}


def test_only_a_silent_engine_is_reported(visit):
    page = visit("/_stcore/health")
    module = f"/{assets.address('js/connection/contact.js')}"
    played = {name: page.evaluate(PLAY, [module, [[0, "opened", None], *each]]) for name, (each, _) in SCRIPTS.items()}
    assert played == {name: reports for name, (_, reports) in SCRIPTS.items()}


@pytest.mark.slow
def test_a_stalled_or_lost_server_fades_the_old_fit_and_not_the_points(visit):
    with Server() as server:
        page, process, sockets = visit(at=server.url), psutil.Process(server.process.pid), []
        board = Board(page).wait()
        board.scene()
        banner, ending = page.locator(".lc-banner"), page.get_by_text("Converged")

        def colour(across, down):
            page.evaluate("new Promise(requestAnimationFrame)")
            return page.evaluate(COLOUR_AT, [across, down])

        region = colour(0.03, 0.97)
        process.suspend()
        page.mouse.click(*board.at(0.1, 0.1))
        expect(banner).to_contain_text(f"{WAITING} Your edits are kept, but the faded results are out of date.")
        expect(ending).to_have_css("opacity", "0.35")
        assert 255 - colour(0.03, 0.97)[0] < (255 - region[0]) / 3
        assert f"#{bytes(colour(0.1, 0.1)[:3]).hex()}" == palette.LIGHT[0].lower()

        process.resume()
        board.expect_points(201)
        expect(banner).to_be_empty()
        expect(ending).to_have_css("opacity", "1")
        assert colour(0.03, 0.97) == pytest.approx(region, abs=2)

        board.scene()
        page.on("websocket", lambda socket: sockets.append(socket.url))
        server.kill()
        expect(banner).to_have_text("Reconnecting…")
        expect(ending).to_have_css("opacity", "1")
        page.mouse.click(*board.at(0.2, 0.1))
        expect(banner).to_contain_text("Reconnecting… Your edits are kept, but")
        expect(ending).to_have_css("opacity", "0.35")
        # Each would make Firefox wait longer before the next.
        assert not [url for url in sockets if url.endswith("linclass/socket")]

"""The board that a server's page shows before Streamlit has started."""

import pytest
from playwright.sync_api import expect

from linclass_app.sharing import link
from tests.exercises.working import typed
from tests.support import nginx
from tests.support.board import Board
from tests.support.rooms import PHONE
from tests.support.server import Server, copy_of_the_app, with_limits

pytestmark = pytest.mark.slow

PAINTED = "[data-testid=board][data-revision]"
LOOKS = """stage => {
  const parts = stage.querySelectorAll("[data-testid=board], button, select");
  const boxes = [...parts].map(part => part.getBoundingClientRect());
  const shown = boxes.filter(box => box.width).flatMap(box => [box.x, box.y, box.width, box.height]);
  return {dark: stage.stage.theme.dark, paper: stage.stage.theme.colour("paper"), shown};
}"""


class HeldBack:
    """A page on which Streamlit's script does not arrive until it is let through."""

    def __init__(self, page, address):
        self.page, self.board, self._held = page, Board(page), []
        page.route("**/static/js/index.*.js", lambda route: self._held.append(route))
        page.goto(address, wait_until="commit")

    def painted(self):
        self.page.locator(PAINTED).first.wait_for()
        return self

    def let_through(self):
        self.page.unroute("**/static/js/index.*.js")


@pytest.fixture
def early(visit, server):
    def open_page(path="/", at=None, **options):
        return HeldBack(visit("/_stcore/health", at=at, **options), (at or server.url) + path)

    return open_page


def add_point(board, across):
    board.page.mouse.click(*board.at(across, 0.05))


def test_points_added_and_undone_before_streamlit_starts_are_fitted_once_it_has(early):
    visit = early().painted()
    page, board = visit.page, visit.board
    for across in 0.2, 0.4, 0.6:
        add_point(board, across)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".lc-banner")).to_contain_text("Connecting to the server… Your edits are kept")
    assert page.locator("[data-testid=stApp]").count() == 0
    visit.let_through()
    board.expect_points(202)
    assert len(board.scene()["points"]["id"]) == 202
    expect(page.locator(".lc-banner")).to_have_text("")
    page.get_by_role("button", name="Redo").click()
    board.expect_points(203)


@pytest.mark.slow
def test_trainings_picture_takes_the_place_of_the_playgrounds_unchanged_scene_and_can_be_edited(board, server):
    board.scene()
    visit = HeldBack(board.page, f"{server.url}/training").painted()
    board.expect_points(10)
    add_point(board, 0.9)
    visit.let_through()
    board.expect_points(11)


@pytest.mark.skipif(not nginx.NGINX, reason=nginx.ADVICE)
def test_a_first_load_is_small_and_a_second_fetches_no_file_with_or_without_nginx_under_a_sub_path(early):
    sizes = "performance.getEntries().flatMap(entry => entry.transferSize ?? [])"
    with Server(base="courses/ml") as server, nginx.proxy([server]) as proxied:
        for url in server.url, proxied:
            held = early(at=url).painted()
            with held.page.context.browser.new_context() as context:  # holding a file back turns the cache off
                page = context.new_page()
                page.goto(f"{url}/")
                Board(page).wait()
                page.wait_for_load_state("networkidle")
                first = page.evaluate(sizes)
                assert len(first) <= 40
                assert 500_000 < sum(first) <= 1_500_000
                page.reload()
                Board(page).wait()
                assert sum(page.evaluate(sizes)) < 5_000


def test_a_drag_that_is_under_way_when_the_engine_takes_over_goes_on(early):
    visit = early().painted()
    page, board = visit.page, visit.board
    points = board.stage.evaluate("stage => stage.stage.session.points")
    last = max(range(200), key=points["x"].__getitem__)
    page.mouse.move(*board.pixel(points["x"][last], points["y"][last]))
    page.mouse.down()
    page.mouse.move(*board.pixel(4, -2), steps=3)
    revision = board.number("revision")
    visit.let_through()
    expect(board.area).not_to_have_attribute("data-revision", str(revision))
    page.mouse.move(*board.pixel(3, -4), steps=3)
    page.mouse.up()
    after = board.scene()["points"]
    assert len(after["id"]) == 200
    assert (after["x"][last], after["y"][last]) == pytest.approx((3, -4), abs=0.05)


def test_a_number_that_is_being_typed_when_the_engine_takes_over_is_finished(early):
    visit = early().painted()
    field = visit.page.get_by_role("textbox", name="Penalty l2")
    field.click()
    field.fill("1")
    visit.let_through()
    visit.board.wait()
    visit.page.keyboard.type("7\n")
    visit.board.wait_until("scene => JSON.stringify(scene).includes('\"l2\":17')")


@pytest.mark.parametrize(
    ("path", "options"),
    [
        ("/", {"color_scheme": "dark"}),
        ("/", PHONE),
        ("/compare?projector=true", {}),
        ("/margin", {}),
        ("/fisher?embed=true&embed_options=dark_theme", {}),
    ],
    ids=["dark", "phone", "projector", "lesson", "embedded"],
)
def test_nothing_moves_or_changes_colour_when_the_engine_takes_over(early, path, options):
    visit = early(path, **options).painted()
    visit.page.wait_for_function("[...document.fonts].every(font => font.status !== 'loading')")
    before = visit.board.stage.evaluate(LOOKS)
    visit.let_through()
    after = visit.board.wait().stage.evaluate(LOOKS)
    assert before.pop("shown") == pytest.approx(after.pop("shown"), abs=1)
    assert before == after


def test_neither_a_visitor_with_points_of_their_own_nor_a_link_is_shown_the_opening_picture(board, server):
    add_point(board, 0.2)
    board.expect_points(201)
    board.page.add_init_script(
        """window.counts = new Set();
        new MutationObserver(() => counts.add(document.querySelector("[data-points]")?.dataset.points ?? "none"))
          .observe(document, {subtree: true, attributes: true})"""
    )
    for path, count in ("/", "201"), (f"/?scene={link.encode(typed((0, 0, 'no'), (2, 0, 'yes')))}", "2"):
        board.page.goto(server.url + path)
        board.wait().expect_points(int(count))
        assert set(board.page.evaluate("[...counts]")) - {"none"} == {count}


def test_a_lesson_chosen_before_streamlit_starts_opens_once_it_has(early):
    visit = early("/lessons")
    visit.page.locator("a[href$=margin]").first.click()
    visit.let_through()
    visit.board.wait()
    assert visit.page.url.endswith("/margin")


def test_the_opening_picture_does_not_hide_that_the_server_is_full(visit):
    with Server(command=with_limits(MAX_SESSIONS=1)) as full:
        Board(visit(at=full.url)).wait()
        page = visit(at=full.url)
        expect(page.get_by_text("This server is full")).to_be_visible()
        expect(page.get_by_test_id("stage")).to_be_hidden()


def test_an_open_tab_and_one_that_goes_back_both_run_a_new_release_with_their_points(visit, tmp_path):
    stage = copy_of_the_app(tmp_path) / "stage.js"
    with Server(cwd=tmp_path) as server:
        boards = [Board(visit(at=server.url)).wait() for _ in range(2)]
        for board in boards:
            add_point(board, 0.2)
            board.expect_points(201)
        boards[1].page.goto(server.address_of(server.HEALTH))
        server.kill()
        stage.write_text(stage.read_text("utf-8") + "window.isNewRelease = true;\n", "utf-8")
        server.start()
        boards[1].page.go_back()
        for board in boards:
            board.page.wait_for_function("window.isNewRelease")
            board.expect_points(201)

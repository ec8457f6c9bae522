"""The deployment's nginx configuration, in front of two replicas."""

import asyncio
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.crowd import crowd
from benchmarks.visitors import BoardVisitor
from linclass_app.hosts.server import assets
from tests.deploy.conversation import conversation
from tests.support import nginx
from tests.support.board import Board
from tests.support.server import Server, free_port

pytestmark = [pytest.mark.slow, pytest.mark.skipif(nginx.NGINX is None, reason=nginx.ADVICE)]

CLASS_SIZE = 200
ROWS = [f"{row},{row * row % 17},{'cat' if row % 2 else 'dog'}" for row in range(250)]


@pytest.fixture(scope="module", params=["", "courses/ml"], ids=["root", "sub-path"])
def replicas(request):
    with Server(base=request.param) as first, Server(base=request.param) as second:
        yield first, second
        assert "Traceback" not in first.log + second.log


@pytest.fixture
def url(replicas):
    """Ask for it before `visit`, so that pages are closed before the proxy goes from under them."""
    with nginx.proxy(replicas) as address:
        yield address
    for replica in replicas:
        if replica.process.poll() is not None:
            replica.start()


def connections(replica):
    return sum(each.status == psutil.CONN_ESTABLISHED for each in psutil.Process(replica.process.pid).net_connections())


def add_point(board, across=0.1):
    before = board.number("points")
    box = board.area.bounding_box()
    board.area.click(position={"x": across * box["width"], "y": 0.1 * box["height"]})
    board.expect_points(before + 1)


def upload(page, padding=0):
    note = "n" * (padding // len(ROWS))
    table = "\n".join(["x,y,label,note", *(f"{row},{note}" for row in ROWS)])
    page.get_by_role("button", name="Your own").click()
    file = {"name": "pets.csv", "mimeType": "text/csv", "buffer": table.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Use these points").click()
    Board(page).expect_points(len(ROWS))


def downloaded_rows(page):
    page.get_by_role("button", name="Share").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    return len(download.value.path().read_text(encoding="utf-8").splitlines()) - 1


def embedded(context, url):
    page = context.new_page()
    # To a browser, localhost is another site than 127.0.0.1.
    page.goto(f"{url.replace('127.0.0.1', 'localhost')}/_stcore/health")
    page.set_content(f'<iframe src="{url}/" width="1240" height="690"></iframe>')
    frame = page.frame_locator("iframe")
    Board(frame).wait()
    return frame


def fetch(url, method="GET", **headers):
    address = urlsplit(url)
    connection = HTTPConnection(address.netloc, timeout=60)
    connection.request(method, f"{address.path}?{address.query}", headers=headers)
    response = connection.getresponse()
    response.read()
    connection.close()
    return response


def test_a_first_visit_edits_without_a_second_attempt_at_its_socket(url, visit):
    page, sockets = visit("", at=url), []
    page.on("websocket", lambda socket: sockets.append(socket.url.rsplit("/", 1)[1]))
    add_point(Board(page).wait())
    assert sockets.count("socket") == 1
    assert "linclass_seat" in [cookie["name"] for cookie in page.context.cookies()]


def test_upload_and_download_work_with_a_file_near_the_limit(url, visit):
    page = visit(at=url)
    Board(page).wait()
    upload(page, padding=9_900_000)
    assert downloaded_rows(page) == len(ROWS)


def test_when_a_replica_is_killed_its_visitor_carries_on_with_their_points(url, visit, replicas):
    page = visit(at=url)
    board = Board(page).wait()
    add_point(board)
    before = board.scene()["points"]
    page.evaluate("window.sameLoad = true")
    max(replicas, key=connections).kill()
    add_point(board, across=0.2)
    after = board.scene()["points"]
    assert {column: values[:-1] for column, values in after.items()} == before
    assert page.evaluate("window.sameLoad"), "the page had to reload"
    upload(page)
    assert downloaded_rows(page) == len(ROWS)


def test_over_https_another_sites_frame_has_a_partitioned_replica_cookie_and_uploads(browser):
    # As from a proxy that ends TLS. Chromium accepts Secure cookies from loopback.
    headers = {"X-Forwarded-Proto": "https"}
    with (
        Server() as first,
        Server() as second,
        nginx.proxy([first, second]) as url,
        browser.new_context(extra_http_headers=headers) as context,
    ):
        upload(embedded(context, url))
        partitioned = [cookie for cookie in context.cookies() if cookie.get("partitionKey")]
        assert {(cookie["name"], cookie["sameSite"]) for cookie in partitioned} == {("linclass_seat", "None")}


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_asking_for_a_rooms_replica_replaces_the_browsers_one_replica_cookie(browser, url, scheme):
    with browser.new_context(extra_http_headers={"X-Forwarded-Proto": scheme}) as context:
        page = context.new_page()
        page.goto(f"{url}/_stcore/health")
        for replica in "3f", "a7":
            page.evaluate("address => fetch(address, {method: 'POST'})", f"{url}/linclass/room/{replica}krtmxd/replica")
            assert [each["value"][:2] for each in context.cookies() if each["name"] == "linclass_seat"] == [replica]


def test_it_works_in_another_sites_frame_where_its_cookie_is_refused(browser, url):
    with browser.new_context() as context:
        frame = embedded(context, url)
        add_point(Board(frame))
        upload(frame)
        assert not [cookie for cookie in context.cookies(url) if cookie["name"] == "linclass_seat"]


@conversation
async def test_visitors_from_one_address_are_spread_over_the_replicas(url, replicas):
    async with crowd(BoardVisitor, url) as hall:
        await hall.grow(24)
        assert min(map(connections, replicas)) >= 2


@conversation
async def test_a_whole_class_arriving_at_once_from_one_address_meets_no_limit(url):
    pages = [f"{url}/", *[f"{url}/_stcore/health"] * 2, *[f"{url}/_stcore/host-config"] * 2]
    files = [f"{url}/{assets.address('js/stage.js')}"] * 25

    visitors = [BoardVisitor(url, seed=seed) for seed in range(CLASS_SIZE)]

    async def arrive(visitor):
        assert await asyncio.to_thread(lambda: {fetch(address).status for address in pages + files}) == {200}
        await visitor.dial("_stcore/stream")
        await visitor.dial("linclass/socket")

    await asyncio.gather(*map(arrive, visitors))
    await asyncio.gather(*(visitor.leave() for visitor in visitors))


def test_a_long_link_passes_in_the_address_and_the_referer(url):
    link = f"{url}/compare?scene={'x' * 7000}"
    assert fetch(link, Referer=link).status == 200
    assert fetch(link.replace("/compare", "/compare/"), Referer=link).status < 400


def test_over_https_an_address_with_or_without_its_final_slash_stays_on_https(browser, replicas, tmp_path):
    port = free_port()
    with (
        nginx.proxy(replicas, nginx.https(port, tmp_path)) as plain,
        browser.new_context(ignore_https_errors=True) as context,
    ):
        app = f"https://127.0.0.1:{port}{urlsplit(plain).path}"
        for typed, reached in {"": "/", "?scene=1.a%2Bb&x": "/?scene=1.a%2Bb&x", "/compare/": "/compare"}.items():
            response = context.request.get(app + typed)
            assert (response.status, response.url) == (200, app + reached)


def test_a_proxy_that_passes_only_streamlits_socket_is_named_as_the_cause(visit, replicas):
    # Having a header of its own, the location inherits none of those that ask for a WebSocket.
    no_upgrade = "location ~ /linclass/socket$ { proxy_set_header Host $http_host; proxy_pass http://replicas; }"
    with nginx.proxy(replicas, no_upgrade) as url:
        banner = visit(at=url).locator(".lc-banner")
        expect(banner).to_contain_text(f"must let WebSockets through at {urlsplit(url).path}/linclass/socket")


def test_a_large_body_is_refused_unread(url):
    length = {"Content-Length": str(2_000_000)}
    assert fetch(f"{url}/_stcore/upload_file/session/file", "PUT", **length).status == 413

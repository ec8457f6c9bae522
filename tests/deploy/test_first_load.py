"""What a browser is sent on its first visit, and what it may keep."""

import asyncio
import gzip
import http.client
import re
import sys
import time
from urllib.parse import urljoin, urlsplit

import pytest

from linclass_app.hosts.server import bundle, delivery, open_files
from linclass_app.hosts.server.pacing import Pacing
from tests.deploy.conversation import conversation
from tests.support.server import Server, copy_of_the_app

GZIP = {"Accept-Encoding": "gzip"}


def get(url, headers=None):
    address = urlsplit(url)
    connection = http.client.HTTPConnection(address.netloc)
    connection.request("GET", url.partition(address.netloc)[2], headers=headers or {})
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def linked_files(url):
    """The scripts and styles that a page names."""
    names = re.findall(r'href="([^"]+\.(?:js|css)|[^"]+modules\.json)"', get(url).body.decode())
    return [urljoin(url, name) for name in names]


def bundle_of(url):
    return next(name for name in linked_files(url) if name.endswith("modules.json"))


@pytest.mark.slow
def test_every_script_and_sheet_is_compressed_and_kept_for_good_under_a_sub_path():
    with Server(base="courses/ml") as server:
        files = linked_files(server.address_of("compare"))
        assert any("/static/js/index" in name for name in files)
        assert any(name.endswith("modules.json") for name in files)
        for name in files:
            packed = get(name, GZIP)
            assert gzip.decompress(packed.body) == get(name).body
            assert "immutable" in packed.getheader("Cache-Control")
            assert "Accept-Encoding" in packed.getheader("Vary")


@pytest.mark.parametrize("route", ["", "compare", "join", "index.html", "no-such-page"])
def test_a_browser_asks_about_a_page_each_time_and_is_not_sent_it_twice(server, route):
    page = get(server.address_of(route))
    assert b"linclass/assets/" in page.body
    assert page.getheader("Cache-Control") == "no-cache"
    assert get(server.address_of(route), {"If-None-Match": page.getheader("ETag")}).status == 304


def test_a_file_asked_for_under_another_release_is_not_kept(server):
    assert get(server.address_of("linclass/assets/0123456789ab/modules.json")).getheader("Cache-Control") == "no-store"


@pytest.mark.slow
def test_an_edited_script_and_a_new_one_show_on_the_next_load(tmp_path):
    scripts = copy_of_the_app(tmp_path)
    with Server(cwd=tmp_path) as server:
        before = bundle_of(server.address_of(""))
        assert b"newlyAdded" not in get(before).body + get(server.address_of("join")).body
        (scripts / "added.js").write_text("export const newlyAdded = 42;\n")
        stage = (scripts / "stage.js").read_text("utf-8")
        (scripts / "stage.js").write_text(f'import {{ newlyAdded }} from "./added.js";\n{stage}', "utf-8")
        time.sleep(delivery.LOOK_SECONDS)
        after = bundle_of(server.address_of(""))
        assert after != before
        assert b"newlyAdded = 42" in get(after).body
        assert b"newlyAdded = 42" in get(server.address_of("join")).body


@pytest.mark.parametrize("whole", [False, True])
def test_a_bundle_leaves_no_relative_import_which_a_browser_could_not_follow(whole):
    relative = re.compile(
        r'^\s*(?:import|export|\} from)[^;\n(=]*"\.\.?/|(?<!typeof )import\("\.[^"]*"\)(?!\.[A-Z])', re.M
    )
    modules = bundle.modules("hosts/streamlit/host.js", whole=whole)
    assert ("js/export/dialog.js" in modules) == whole
    assert [name for name, source in modules.items() if relative.search(source)] == []


@conversation
async def test_a_crowd_of_requests_is_let_in_one_at_a_time_but_a_boards_socket_at_once():
    admitted = []

    async def app(scope, _receive, _send):
        admitted.append(scope["path"])

    pacing = Pacing(app)
    crowd = [{"type": "http", "path": f"/{number}"} for number in range(50)]
    board = {"type": "websocket", "path": "/linclass/socket"}
    await asyncio.gather(*(pacing(scope, None, None) for scope in [*crowd, board]))
    assert admitted == [scope["path"] for scope in [board, *crowd]]


def started_with(soft, hard):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))"
    return Server(command=[sys.executable, "-c", f"{limit}; from linclass_app.hosts.command import main; main()"])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.slow
def test_the_server_takes_more_connections_than_its_soft_limit_and_says_that_the_hard_one_is_low():
    with started_with(soft=256, hard=600) as server:
        connections = [http.client.HTTPConnection("127.0.0.1", server.port) for _ in range(400)]
        for connection in connections:
            connection.request("GET", "/")
        assert {connection.getresponse().status for connection in connections} == {200}
        for connection in connections:
            connection.close()
        assert "only 600 files and connections here. That is enough for about 100 tabs" in server.log
        assert f"(ulimit -Hn) to {open_files.WANTED}" in server.log

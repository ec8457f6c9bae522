import pytest

from tests.support.server import Server
from tests.support.shared_folder import shared_folder
from tests.support.site import SUB_PATH, StaticHost, build


def pytest_addoption(parser):
    parser.addoption("--on-site", action="store_true", help="run the stage's browser tests on a static site")


def pytest_collection_modifyitems(config, items):
    if config.option.on_site:
        items[:] = [
            item
            for item in items
            if item.get_closest_marker("on_any_host") and not item.get_closest_marker("needs_server")
        ]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    root = shared_folder(tmp_path_factory, "site", lambda folder: build(folder / SUB_PATH))
    with StaticHost(root) as running:
        yield running


@pytest.fixture(scope="session")
def server(request):
    if request.config.option.on_site:
        yield request.getfixturevalue("site")
        return
    with Server() as running:
        yield running
        assert "Traceback" not in running.log, running.log

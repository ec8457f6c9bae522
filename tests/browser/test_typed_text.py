"""Numbers and TeX as people type them, on a bare page."""

import pytest

from linclass_app.hosts.server import assets

pytestmark = pytest.mark.needs_server


@pytest.fixture
def page(visit):
    page = visit("/_stcore/health")
    page.set_content("<!doctype html><div></div>")
    load = "async (address) => void Object.assign(window, await import(address))"
    for name in "controls/typed", "resources":
        page.evaluate(load, f"/{assets.address(f'js/{name}.js')}")
    return page


def test_a_number_is_read_as_it_was_meant_or_refused(page):
    values = {
        "－0.5": -0.5,
        "−０．５": -0.5,
        "３／４": 0.75,
        "２５％": 0.25,
        "0,25": 0.25,
        "750/1000": 0.75,
        "1,5/3": 0.5,
    }
    assert {typed: page.evaluate("typed => readNumber(typed).value", typed) for typed in values} == values
    for typed in "750/1,000", "1,000/4", "1,200", "１，２００", "1,500%":
        assert "comma could mean two things" in page.evaluate("typed => readNumber(typed).refusal", typed)
    for typed in "10²", "1½", "1/0", "1/2/3", "1,2,3":
        assert "is not a number" in page.evaluate("typed => readNumber(typed).refusal", typed)

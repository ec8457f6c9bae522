"""The engine's host on a site, run here in native Python."""

import json
import math

import numpy as np
import orjson
import pytest

from benchmarks.costly import costly_document
from linclass_app.engine.drawing import TOO_COSTLY
from linclass_app.files.export import write_points_csv
from linclass_app.hosts import timing
from linclass_app.hosts.server.wire import encode
from linclass_app.hosts.worker import plain_json, watch
from linclass_app.hosts.worker.tab import Tab
from linclass_app.sharing import link
from linclass_app.sharing.document import from_document
from tests.decks.visitors import as_sent
from tests.sharing.scenes import FIXTURES, HOSTILE_AXES, HOSTILE_CLASSES
from tests.support.dialog_client import DirectDialog
from tests.support.pictures import blocks_of, words_of
from tests.support.stage_client import StageClient

SITE = "https://school.example/ml/"
THREE = "x,y,z,kind\n" + "".join(f"{i}.5,{i % 4}.5,{i * i}.25,{'abc'[i % 3]}\n" for i in range(12))


class Page(StageClient):
    def __init__(self, page="", scene="main"):
        super().__init__(page, scene)
        self.answers, self.has_news = [], lambda: False
        self.tab = Tab(self._hear, lambda: self.has_news())

    def _hear(self, text):
        self.answers.append(json.loads(text))
        self.take(self.answers[-1])

    def ask(self, *edits, **fields):
        self.tab.receive(encode(self.request(*edits, **fields)))
        return self.tab.work()

    def run(self, call, *given):
        return json.loads(self.tab.run_call(call, json.dumps(given)))

    def open(self, name, language="en-GB"):
        about = {"site": SITE, "language": language}
        self.dialog = DirectDialog(lambda call: self.run("call_dialog", call), name, self.page, **about)
        return self.use()

    def use(self, control="", value=None):
        return self.dialog.use(control, value)

    def choose(self, control, name, data):
        return self.use(control, self.dialog.file(data, name))

    def paste(self, text):
        return self.use("table", self.dialog.pasted(text))


def refusals(dialog):
    return " ".join(block["text"] for block in blocks_of(dialog, "refusal"))


def test_the_stand_in_for_orjson_writes_the_same_values():
    value = {"NaN": ['"NaN" \\', "é", math.nan, -math.inf, 1e-7, None], "a": np.eye(2)[:, 0], "b": np.bool_(True)}
    assert json.loads(plain_json.as_text(value)) == json.loads(encode(value))


@pytest.mark.parametrize("data", [b"[NaN]", b"\xff", b"[" * 100_000, b'{"a": 1', b""], ids=range(5))
def test_the_stand_in_for_orjson_refuses_the_same_files(data):
    for library in orjson, plain_json:
        with pytest.raises(library.JSONDecodeError):
            library.loads(data)


def test_a_fuller_picture_follows_a_pause_but_not_the_middle_of_a_drag():
    page = Page()
    assert page.ask({"kind": "act", "name": "method", "value": "knn"}) == timing.PAUSE_SECONDS
    assert page.tab.work() is None
    assert [answer["unfinished"] for answer in page.answers if "drawn" in answer] == [True, False]
    move = {"kind": "move", "id": 0, "place": [1, 1]}
    assert page.ask(move, holding=True) is None
    assert page.ask(move | {"place": [2, 1]}, holding=False) == 0


def test_the_picture_that_takes_over_from_the_builds_is_a_finished_one():
    page = Page("neighbors", "neighbors")
    assert page.ask(takesOver=True) is None
    assert [answer["unfinished"] for answer in page.answers if "drawn" in answer] == [False]
    assert page.ask({"kind": "move", "id": 0, "place": [1, 1]}) == timing.PAUSE_SECONDS


def test_long_work_reports_progress_and_gives_way_to_the_next_edit():
    page = Page("compare")
    page.has_news = lambda: any("busy" in answer for answer in page.answers)
    page.ask(saved={"main": costly_document()})
    assert not [answer for answer in page.answers if "drawn" in answer]
    page.ask({"kind": "clear"})
    assert (page.answers[-1]["drawn"], page.document["points"]["id"]) == (True, [])


def test_a_picture_is_cut_short_as_on_the_server(monkeypatch):
    monkeypatch.setattr(watch, "PICTURE_SECONDS", 0.3)
    page = Page("compare")
    page.ask(saved={"main": costly_document()})
    assert TOO_COSTLY in json.dumps(page.state["picture"], ensure_ascii=False)


def test_share_has_every_edit_so_far_and_its_link_comes_back_whole():
    page = Page("training")
    page.tab.receive(encode(page.request({"kind": "add", "places": [[1, 2]], "label": 0})))
    url = next(block["runs"][0][0] for block in blocks_of(page.open("share"), "code") if block["name"] == "link")
    address, code = url.split("?scene=")
    page.tab.work()
    assert address == f"{SITE}training/"
    assert link.decode(code).points == from_document(page.document).points
    other = Page()
    assert other.run("follow_link", "", {"scene": code, "step": "3"}) == {"viewState": {"step": 3}}
    assert "cut short" in other.run("follow_link", "", {"scene": code[:-9]})["refusal"][0]
    other.ask()
    assert len(other.document["points"]["id"]) == 11


@pytest.mark.parametrize("route", ["compare", "lessons", "geometry", "deck", "deck-lecture"])
def test_share_and_source_open_on_every_kind_of_page(route):
    page = Page(route)
    page.ask()
    assert (refusals(page.open("share")), refusals(page.open("source"))) == ("", "")
    assert blocks_of(page.open("share"), "code")[0]["runs"][0][0].startswith(f"{SITE}{route}/")


def test_a_tables_columns_classes_and_test_set_are_chosen():
    page = Page()
    page.ask()
    page.open("upload")
    assert "12 points: a (4), b (4), c (4)." in words_of(page.paste(THREE))
    assert "at least one feature" in refusals(page.use("features", []))
    assert page.use("accept") is not None
    page.use("features", ["1", "2"])
    assert "8 points: a (4), c (4)." in words_of(page.use("keep", ["a", "c"]))
    test_set = b"x,y,z,kind\n1,2,3,c\n"
    assert "8 for training, and 1 from the test set." in words_of(page.choose("test", "test.csv", test_set))
    assert page.use("accept") is None
    page.ask()
    assert [page.document[key] for key in ("axes", "features", "classes")] == [["x", "y", "z"], [1, 2], ["a", "c"]]
    assert sum(page.document["points"]["held_out"]) == 1
    assert "Last used: The pasted text" in words_of(page.use())
    assert "9 points" in words_of(page.use("again"))


def test_a_refused_file_says_why_and_a_wrong_encoding_can_be_undone():
    page = Page()
    page.ask()
    page.open("upload")
    newer = (FIXTURES / "scene-v1.json").read_bytes().replace(b'"version": 1', b'"version": 99')
    for file, cause in (b"%PDF-1.7", "a PDF"), (newer, "99"), (bytes(53_000_000), "50 MB"):
        assert cause in refusals(page.choose("table", "a", file))
    page.choose("table", "a.csv", THREE.replace("kind", "długość").encode("cp1250"))
    assert "read as UTF-8" in refusals(page.use("encoding", "utf-8"))
    assert "długość" in json.dumps(page.use("encoding", "cp1250"), ensure_ascii=False)


@pytest.mark.parametrize(("language", "encoding", "name"), [("pl", "cp1250", "długość"), ("en-GB", "cp1252", "Maße")])
def test_the_browsers_language_gives_the_code_page(language, encoding, name):
    page = Page()
    page.ask()
    page.open("upload", language)
    dialog = page.choose("table", "a.csv", THREE.replace("kind", name).encode(encoding))
    assert name in json.dumps(dialog, ensure_ascii=False)


def test_the_decimal_mark_is_offered_only_where_it_matters_and_can_be_chosen():
    page = Page()
    page.ask()
    page.open("upload")
    assert "Decimal mark" not in json.dumps(page.paste(THREE))
    dialog = page.paste("pay;age;kind\n12.500;30;a\n7.250;41;b")
    assert "Decimal mark" in json.dumps(dialog)
    assert "read as 12500" in words_of(dialog)
    assert "read as" not in words_of(page.use("decimal", "."))
    page.use("accept")
    page.ask()
    assert page.document["points"]["x"] == [12.5, 7.25]


def test_names_in_a_table_are_no_markup():
    page = Page()
    page.ask()
    page.open("upload")
    table = write_points_csv([[i, i * i] for i in range(6)], HOSTILE_CLASSES * 2, HOSTILE_AXES)
    words = words_of(page.choose("table", "**a** $b$.csv", table))
    assert r"\*\*a\*\* \$b\$.csv" in words
    assert "$" not in words.replace(r"\$", "")


def test_the_deck_page_opens_a_file_and_has_no_editor():
    page = Page("deck", "/deck")
    page.ask({"kind": "act", "name": "deck.new", "value": None})
    assert [block["label"] for block in blocks_of(page.state["picture"], "button")] == ["My decks"]
    page.ask({"kind": "act", "name": "deck.file", "value": [as_sent("a", (FIXTURES / "deck-v1.json").read_bytes())]})
    assert (page.document["papers"]["own"], page.document["papers"]["mode"]) == (False, "playing")

"""Names come out as they were written, in Unicode or in the code page of the user's language."""

import locale
import zlib

import pytest

from linclass_app.dialogs.reading import ENCODINGS, Request, Source, read
from linclass_app.files import read_points
from linclass_app.files.code_pages import code_page_of
from linclass_app.files.points import select_points
from linclass_app.files.table import read_table
from tests.files.test_layouts import CLEAN, ROWS, X


def held(name, data):
    return Source(name, (zlib.compress(data),), len(data), is_pasted=False, is_workbook=False)


@pytest.fixture(autouse=True)
def computer(monkeypatch):
    """Its language is English, unless a test sets another."""
    settings = {"language": "en_US.UTF-8"}
    monkeypatch.setattr(locale, "setlocale", lambda _: settings["language"])
    return settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_accents_survive_each_encoding(encoding):
    points = read_points(CLEAN.replace("red", "rosé €").replace("width", "Größe").encode(encoding))
    assert (points.X.tolist(), points.labels[0], points.axis_names[0]) == (X, "rosé €", "Größe")


def test_a_legacy_cyrillic_file_is_decoded_and_says_so(computer):
    computer["language"] = "ru_RU.UTF-8"
    points = read_points(("ширина,высота,цвет\n" + ROWS.replace("red", "красный")).encode("cp1251"))
    assert points.labels[0] == "красный"
    assert "cp1251" in points.notes[0]


@pytest.mark.parametrize("repeats", [1, 40])
@pytest.mark.parametrize(
    ("language", "encoding", "words"),
    [
        ("pl", "cp1250", "długość wysokość gatunek żółć"),
        ("cs-CZ", "cp1250", "šířka výška třída žlutá"),
        ("fr", "cp1252", "âge durée catégorie garçon"),
        ("en-US", "cp1252", "âge durée catégorie élève"),
        ("en-US", "cp1252", "x y classe élève"),
        ("en-US", "cp1252", "año tamaño clase niño"),
        ("en-US", "cp1252", "BMI Größe Art Käfer"),
        ("en-US", "cp1252", "Füße Maße Art a"),
        ("en-US", "cp1252", "angle(°) dose(µg) kind a"),
        ("el", "cp1253", "πλάτος ύψος είδος γάτα"),
        ("tr", "cp1254", "genişlik yükseklik sınıf kırmızı"),
        ("he", "cp1255", "גובה משקל סוג חתול"),
        ("ar-EG", "cp1256", "طول وزن نوع قطة"),
        ("lt", "cp1257", "ūgis svoris rūšis katė"),
        ("th", "cp874", "สูง หนัก ชนิด แมว"),
        ("en-US", "utf-16-le", "x y class é"),
        ("ja", "utf-16-be", "x y class é"),
        ("ja", "cp932", "身長 体重 性別 男性"),
        ("ko-KR", "cp949", "키 몸무게 성별 남자"),
        ("zh-CN", "gb18030", "身高 体重 性别 男"),
        ("zh-TW", "big5hkscs", "身高 體重 性別 男"),
    ],
)
def test_a_legacy_encoding_is_found_and_named(language, encoding, words, repeats):
    x, y, kind, red = words.split()
    text = f"{x},{y},{kind}\n{ROWS.replace('red', red) * repeats}"
    points = select_points(read_table(text.encode(encoding), language=language))
    assert (points.axis_names, points.labels[0]) == ((x, y), red)
    assert encoding in points.notes[0]
    assert encoding in ENCODINGS
    assert select_points(read_table(text.encode(), language=language)).labels[0] == red


@pytest.mark.parametrize(
    ("language", "page"),
    [("", "cp1252"), ("C", "cp1252"), ("sr", "cp1251"), ("sr-Latn-RS", "cp1250"), ("zh-Hans-HK", "gb18030")],
)
def test_a_script_outweighs_a_region_and_an_unknown_language_is_western(language, page):
    assert code_page_of(language) == page


def test_the_dialog_never_goes_by_the_servers_language(computer):
    computer["language"] = "ru_RU.UTF-8"
    source = held("a.csv", CLEAN.replace("red", "Käfer").encode("cp1252"))
    assert read(Request(source)).points.labels[0] == "Käfer"


def test_an_encoding_can_be_chosen_when_only_the_test_set_needs_one():
    first, test = held("a.csv", CLEAN.encode()), held("b.csv", ("# Käfer\n" + CLEAN).encode("cp1252"))
    assert not read(Request(first)).offers_encodings
    assert read(Request(first, test=test)).offers_encodings


PLAIN_START = ("1,2,inne" + " " * 1000 + "\n") * 400


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250"])
def test_accents_that_come_only_at_the_end_of_a_long_file_count(computer, encoding):
    computer["language"] = "pl_PL.UTF-8"
    assert read_points(f"{PLAIN_START}3,4,duża długość\n".encode(encoding)).labels[-1] == "duża długość"


def test_another_languages_code_page_gives_a_note_and_can_be_chosen():
    data = f"{PLAIN_START}3,4,duża długość\n".encode("cp1250")
    assert "choose its encoding" in read_points(data).notes[0]
    assert "duża długość" in read_points(data, encoding="cp1250").class_names


def test_padding_with_nuls_is_ignored():
    points = read_points(CLEAN.replace("red", "red\0\0").encode(), encoding="utf-8")
    assert (points.X.tolist(), points.labels[0]) == (X, "red")


@pytest.mark.parametrize("encoding", ["cp850", "MacRoman", "utf_16_be"])
def test_a_chosen_encoding_is_used_and_needs_no_note(encoding):
    points = read_points(CLEAN.replace("red", "Käfer").encode(encoding), 0, 1, 2, encoding=encoding)
    assert (points.labels[0], points.notes) == ("Käfer", ())

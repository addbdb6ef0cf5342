"""The letters and line breaks of a table are read as they were typed, or there is a warning."""

from pathlib import Path

import pytest

import cardwright
from support import texts, write

GAME = """game Sheet
    players 1
type Gear: price = 0
zone deck: open pile
play
    turn of 1
        choose card from deck
cards Gear in deck from "gear.txt"
"""
FOREIGN = [
    ("Канат", "windows-1251"),
    ("Нічниця", "windows-1251"),
    ("вн", "windows-1251"),
    ("Kočka", "windows-1250"),
    ("Żółw", "Windows 1250"),
    ("Σχοινί", "windows-1253"),
    ("Kılıç", "windows-1254"),
    ("חבל", "windows-1255"),
    ("绳子", "gbk"),
    ("Bär", "cp850"),
    ("Café", "macintosh"),
]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(content, lines=""):
    Path("gear.txt").write_bytes(content)
    return cardwright.load(write(".", "game.rules", GAME + lines))


def descriptions(game):
    return {name: card["text"] for name, card in game.cards.items()}


@pytest.mark.parametrize(("name", "encoding"), FOREIGN)
def test_another_encoding_gets_a_warning_until_it_is_stated(name, encoding):
    content = f"Name\n{name}\n".encode(encoding)
    [warning] = load(content).warnings
    assert f'is "{name.encode(encoding).decode("cp1252")}" right?' in warning.message
    assert 'encoding "windows-1252" for' in warning.hint
    game = load(content, f'    encoding "{encoding}"\n')
    assert ([*game.cards], game.warnings) == ([name], [])


@pytest.mark.parametrize(
    "text", ["„Spaß“", "Viel Spaß…", "“CAFÉ”", "„Größe“ – 5 €", "“Olé…”", "»Fuß«"]
)
def test_windows_1252_that_resembles_utf_8(text):
    game = load(f"Name;Text\nJest;{text}\n".encode("cp1252"))
    assert (descriptions(game), game.warnings) == ({"Jest": text}, [])


def test_text_that_is_as_likely_in_utf_8_as_in_windows_1252_gets_a_warning():
    content = "Name\nCAFÉ’\n".encode("cp1252")
    assert ["read as UTF-8" in each.message for each in load(content).warnings] == [True]
    game = load(content, '    encoding "windows-1252"\n')
    assert ([*game.cards], game.warnings) == (["CAFÉ’"], [])


@pytest.mark.parametrize("name", ["Nguyễn", "Bąk", "Kumi’s", "Сова", "Ace剑"])
def test_utf_8_is_believed(name):
    game = load(f"Name\n{name}\n".encode())
    assert ([*game.cards], game.warnings) == ([name], [])


def test_a_byte_order_mark_outranks_the_rulebook():
    game = load("Name\nКанат\n".encode("utf-8-sig"), '    encoding "windows-1251"\n')
    assert ([*game.cards], game.warnings) == (["Канат"], [])


@pytest.mark.parametrize("encoding", ["base64", "unicode_escape", "idna", "undefined", ""])
def test_a_codec_that_is_no_encoding_is_refused(encoding):
    with pytest.raises(cardwright.RulebookError, match="there is no encoding called"):
        load(b"Name\nRope\n", f'    encoding "{encoding}"\n')


def test_a_save_carries_two_encodings_of_one_file():
    again = 'cards Gear in deck from "gear.txt"\n    encoding "windows-1253"\n'
    game = load(b"Name\n\xe1\xe2\n", f'    encoding "windows-1251"\n{again}')
    cardwright.save(game.start(1), "game.json")
    Path("gear.txt").unlink()
    assert sorted(texts(cardwright.resume("game.json"))) == ["choose αβ", "choose бв"]


@pytest.mark.parametrize("mark", "\u2028\u2029")
@pytest.mark.parametrize("cell", ["Climb{}or tie", '"Climb{}or tie"'])
def test_a_unicode_line_break_stays_within_its_cell(mark, cell):
    game = load(f"Name,Text\r\nRope,{cell.format(mark)}\r\n".encode())
    assert descriptions(game) == {"Rope": "Climb\nor tie"}


def test_rows_with_only_unicode_line_breaks_between_them_are_still_rows():
    assert [*load("Name\u2028Rope\u2028Lamp\n".encode()).cards] == ["Rope", "Lamp"]


@pytest.mark.parametrize("text", ["Climb\tor tie", "Climb\tor\ntie", "a\tb\tc"])
@pytest.mark.parametrize("end", ["\t2", "\t", ""])
def test_a_tab_within_quotes_stays_within_its_cell(text, end):
    content = f'Name\tText\tPrice\r\nRope\t"{text}"{end}\r\nLamp\tShine\t5\r\n'.encode("utf-16")
    if (text.count("\t"), end) == (1, ""):
        # Excel pads its rows. Unpadded, this is just what Google Sheets writes for three cells.
        with pytest.raises(cardwright.RulebookError, match="row 2, column C"):
            load(content)
    else:
        assert descriptions(load(content)) == {"Rope": text, "Lamp": "Shine"}


def test_stray_quotes_from_google_sheets_do_not_join_cells():
    game = load(b'Name\tText\tPrice\n"Long Rope\tReaches 90"\t2\n')
    assert descriptions(game) == {'"Long Rope': 'Reaches 90"'}

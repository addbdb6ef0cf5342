"""Rule files as people really save them give the same game, or a message that names the cause."""

import codecs
import gzip
import os
import re
import unicodedata

import pytest

import cardwright
from cardwright.game import from_sources
from cardwright.project.loader import Sources
from message_cases import FOLDER, TextFile, lay_out, written_up
from support import cli, decisions, write

CLEAN = (FOLDER / "tiny.rules").read_text(encoding="utf-8") + (
    '\ncard "Zoë": Hero in deck, power 3\n    """Café owner."""\n'
    '    in won, after gain(me, this)\n        say "Zoë earns {pot}."  # a remark\n'
)


def curly(text):
    text = re.sub(r'"""(.*)"""', r"“““\1”””", text)
    return re.sub(r'"(.*?)"', r"“\1”", text)


SAVED = {
    "bom": codecs.BOM_UTF8 + CLEAN.encode(),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "crlf_twice_over": CLEAN.replace("\n", "\r\r\n").encode(),
    "old_mac": CLEAN.replace("\n", "\r").encode("mac_roman"),
    "line_separators": CLEAN.replace("\n", "\u2028").encode(),
    "utf_16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf_16_big_endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf_16_with_no_bom": CLEAN.encode("utf-16-le"),
    "windows_1252": CLEAN.encode("cp1252"),
    "windows_1252_with_curly_quotes": curly(CLEAN).encode("cp1252"),
    "tabs": CLEAN.replace("    ", "\t").encode(),
    "two_spaces": CLEAN.replace("    ", "  ").encode(),
    "no_final_newline": CLEAN.rstrip().encode(),
    "last_line_a_comment": f"{CLEAN}    # the end".encode(),
    "first_lines_blank_and_comments": f"\n  \n# mine\n  # too\n{CLEAN}".encode(),
    "trailing_spaces": CLEAN.replace("\n", " \t\n").encode(),
    "double_spaced": CLEAN.replace("\n", "\n\n").encode(),
    "comments_at_the_left_edge": CLEAN.replace("\n", "\n# note\n").encode(),
    "curly_quotes": curly(CLEAN).encode(),
    "german_quotes": re.sub(r'(?<!")"([^"\n]+)"(?!")', r"„\1“", CLEAN).encode(),
    "no_break_spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "decomposed_accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "dos_end_mark": f"{CLEAN}\x1a".encode(),
}
UNREADABLE = {
    "a_word_document": b"PK\x03\x04\x14\x00",
    "an_old_word_document": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "rich_text": b"{\\rtf1\\ansi variant house of tiny}",
    "a_pdf": b"%PDF-1.7",
    "compressed": gzip.compress(b"variant house of tiny\n")[:3],
    "binary": b"variant house of tiny\n\0\1\2",
    "two_encodings": "variant house of tiny\n# Zoë\n".encode() + "# Zoë\n".encode("cp1252"),
    "utf_16_cut_short": "variant house of tiny\n# Zoë\n".encode("utf-16")[:-1],
    "empty": b"",
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def whole_game(data):
    lay_out({"game.rules": data})
    game = cardwright.load("game.rules", options={"hand_size": 4})
    state = game.start(seed=3)
    return game.cards, [each.view(1) for each in decisions(state, seed=1)], state.view(1)


@pytest.mark.parametrize("form", SAVED)
def test_the_game_is_the_same(form):
    found = whole_game(SAVED[form])
    assert SAVED[form] != CLEAN.encode()
    assert found == whole_game(CLEAN.encode())
    assert found[0]["Zoë"]["text"] == "Café owner."


@pytest.mark.parametrize("form", SAVED)
def test_a_mistake_is_shown_with_its_own_line(form):
    encoding = next(
        (e for e in ("utf-16-le", "utf-16-be") if "deck".encode(e) in SAVED[form]), "utf-8"
    )
    lay_out(
        {"game.rules": SAVED[form].replace("worth".encode(encoding), "wroth".encode(encoding), 1)}
    )
    said = cli("check", "game.rules").output.splitlines()
    assert said[1].split("|")[1].split() == ["add", "wroth(card)", "to", "pot"]
    assert said[2].index("^^^^^") == said[1].index("wroth")


@pytest.mark.parametrize("form", UNREADABLE)
def test_refuses(form, snapshot):
    sources = {"house.rules": UNREADABLE[form]}
    lay_out(sources)
    done = cli("check", "house.rules")
    assert done.exit_code == 1
    said = written_up(sources, "cardwright check house.rules", done.output)
    assert said == snapshot(extension_class=TextFile)


def test_control_codes_in_a_faulty_line_are_spelled_out():
    lay_out({"house.rules": 'variant house of tiny\nremove card "\x1b[2J<b>[red]"\n'})
    said = cli("check", "house.rules").output
    assert "\x1b" not in said
    assert 'no card called "\\x1b[2J<b>[red]"' in said


def test_files_that_cannot_be_read(snapshot):
    sources = {"house.rules": 'variant house of tiny\nuse "loop.rules", "keys.rules"\n'}
    lay_out(sources)
    os.symlink("loop.rules", "loop.rules")
    os.symlink(write(".", "keys.pem", "secret").name, "keys.rules")
    command = "ln -s loop.rules loop.rules; ln -s keys.pem keys.rules; cardwright check house.rules"
    said = re.sub("(cannot be read: ).*", r"\1...", cli("check", "house.rules").output)
    assert written_up(sources, command, said) == snapshot(extension_class=TextFile)


def test_stored_rules_that_are_not_whole(snapshot):
    stored = [
        Sources("a.rules"),
        Sources("a.rules", files={"a.rules": "game A\n    players 1\nuse drawing\n"}),
        Sources("a.rules", files={"a.rules": "\n" * 4_000_001}),
    ]
    said = []
    for sources in stored:
        with pytest.raises(cardwright.RulebookError) as caught:
            from_sources(sources, None, {})
        said.append(str(caught.value))
    command = "(a save without a.rules; without the library; with too long a file)"
    assert written_up({}, command, "\n\n".join(said)) == snapshot(extension_class=TextFile)


SHEET = 'variant house of tiny\ncards Hero in deck from "heroes.csv"\n'
IN_DOUBT = {
    "a_table": {"house.rules": SHEET, "heroes.csv": "name,power\nСова,2\n".encode("cp1251")},
    "a_rule_file": {"house.rules": "variant house of tiny\n# Сова\n".encode("cp1251")},
    "a_table_not_as_stated": {
        "house.rules": f'{SHEET}    encoding "utf-8"\n',
        "heroes.csv": "name,power\nСова,2\n".encode("cp1251"),
    },
}


@pytest.mark.parametrize("case", IN_DOUBT)
def test_an_encoding_in_doubt(case, snapshot):
    lay_out(IN_DOUBT[case])
    said = cli("check", "house.rules").output
    assert written_up(IN_DOUBT[case], "cardwright check house.rules", said) == snapshot(
        extension_class=TextFile
    )

"""Deck lists: the ways that people write them, and where they go."""

import pickle

import openpyxl
import pytest

import cardwright
from support import cli, write

GAME = """
game Pool
    players 2
type Beast
zone deck per player: hidden pile
cards Beast
    | name         |
    | Moss Rat     |
    | Rex, the Old |
    | 7 Dwarves    |
decks in deck
deck "Rats"
    2 "Moss Rat"
play
    turn of 1
        may "go on"
            stop
"""
WANTED = ["7 Dwarves", "Moss Rat", "Moss Rat", "Moss Rat", "Rex, the Old"]


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write(tmp_path, "pool.rules", GAME)


def dealt(game, deck):
    return sorted(cardwright.load(game, decks={2: deck}).start(1).zones()["deck[2]"])


@pytest.mark.parametrize(
    "text",
    [
        "3 Moss Rat\n1 Rex, the Old\n1 7 Dwarves\n",
        "# Mine\n\n3x moss rat\r\nRex, the Old\r\n7 Dwarves",
        "\ufeffMoss Rat x2\nRex, the Old x1\n1 x 7 Dwarves\nMoss Rat\n",
        '3,Moss Rat\n1,"Rex, the Old"\n1,7 Dwarves\n',
        'Moss Rat;3\n"Rex, the Old";1,00\n7 Dwarves;1\n;\n',
        "Moss Rat\t3\nRex, the Old\t1\n7 Dwarves\t1\n",
        'Qty,Card,Cost\n3,Moss Rat,1\n1,"Rex, the Old",5\n1,7 Dwarves,7\n5,Total,\n',
        "sep=;\nName;Copies\nMoss Rat;3.0\nRex, the Old;1\n7 Dwarves;1\n",
        '3 "Moss Rat"\n1 “Rex, the Old”\n1 "7 Dwarves"\n',
    ],
)
def test_a_list_reads_the_same_however_it_is_written(game, tmp_path, text):
    (tmp_path / "mine.csv").write_bytes(text.encode())
    assert dealt(game, "mine.csv") == WANTED


@pytest.mark.parametrize("cell", ["", "#N/A", "#REF!", "some"])
def test_a_count_that_is_no_number_is_never_passed_over(game, tmp_path, cell):
    write(tmp_path, "mine.csv", f"sep=,\n1,,7 Dwarves\n{cell},Moss Rat\n")
    with pytest.raises(cardwright.RulebookError, match=r"^mine.csv:3:"):
        dealt(game, "mine.csv")


def test_a_list_may_be_a_workbook_or_a_mapping(game):
    counts = {"Moss Rat": 3, "Rex, the Old": 1, "7 Dwarves": 1}
    book = openpyxl.Workbook()
    for row in (("name", "copies"), *counts.items()):
        book.active.append(row)
    book.save("mine.xlsx")
    assert dealt(game, "mine.xlsx") == dealt(game, counts) == WANTED


def test_a_save_and_a_pickle_need_no_file(game, tmp_path):
    file = write(tmp_path, "mine.txt", "3 Moss Rat\n1 Rex, the Old\n1 7 Dwarves\n")
    loaded = cardwright.load(game, decks={2: file})
    assert loaded.deck_lists == {"Rats": {"Moss Rat": 2}}
    assert loaded.decks == {1: "Rats", 2: str(file)}
    cardwright.save(loaded.start(1), "game.json")
    file.unlink()
    for state in (cardwright.resume("game.json"), pickle.loads(pickle.dumps(loaded)).start(1)):
        assert sorted(state.zones()["deck[2]"]) == WANTED


@pytest.mark.parametrize(
    ("given", "status", "words"),
    [
        ("Rats", 2, "write SEAT=LIST"),
        ("1=lost.txt", 1, "there is no such file"),
        ("1=Rat", 1, 'did you mean "Rats"?'),
        ("2=rats", 0, "no errors"),
    ],
)
def test_the_flag(game, given, status, words):
    done = cli("check", game, "--deck", given)
    assert (done.exit_code, words in done.output) == (status, True), done.output


def test_a_list_that_no_seat_brings_only_warns_of_its_broken_rule(game, tmp_path):
    text = "variant big of pool\nchange decks in deck\n    require count(cards) is 5\n"
    counts = {"Moss Rat": 5}
    loaded = cardwright.load(write(tmp_path, "big.rules", text), decks={1: counts, 2: counts})
    assert [each.message for each in loaded.warnings] == [
        "Rats breaks a deck rule: The rule is: count(cards) is 5"
    ]


@pytest.mark.parametrize("decks", [{"1": "Rats"}, ["Rats"], {1: {"Moss Rat": "2"}}, {1: 3}])
def test_decks_of_the_wrong_shape(game, decks):
    with pytest.raises(TypeError):
        cardwright.load(game, decks=decks)

"""Card tables as Excel, Numbers and Google Sheets save them."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardwright
from cardwright.diagnostics import Source
from cardwright.syntax.tables import Dialect, read_spreadsheet
from support import write

GAME = """
    game Sheet
        players 1
    enum Category: Empowered, Mutant
    type Hero: hit_points, category: Category, flying = no
    zone deck: hidden pile
    cards Hero in deck from "{}"
    play
        shuffle deck
"""
HEADER = "name,category,hit points,copies,flying,text"
CLEAN = f'{HEADER}\nZoë,Mutant,7,2,yes,"Draw, then pay 5 €."\n"""Ace"" Jr",Empowered,-3,1,no,\n'
TABS = (
    "name\tcategory\thit points\tcopies\tflying\ttext\r\n"
    "Zoë\tMutant\t7\t2\tTRUE\t{}\r\n{}\tEmpowered\t-3\t1\tFALSE\t"
)
EXCEL_TABS = TABS.format('"Draw, then pay 5 €."', '"""Ace"" Jr"')
CARDS = {
    "Zoë": ("Mutant", 7, 2, True, "Draw, then pay 5 €."),
    '"Ace" Jr': ("Empowered", -3, 1, False, ""),
}
SAVED = {
    "clean.csv": CLEAN.encode(),
    "excel utf-8.csv": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "excel windows.csv": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "excel macintosh.csv": CLEAN.replace("\n", "\r").encode("mac_roman"),
    "excel unicode.txt": EXCEL_TABS.encode("utf-16"),
    "excel german.csv": (
        "sep=;\r\nName;Category;Hit Points;Copies;Flying;Text\r\n"
        'Zoë;Mutant;7,00;2;WAHR;Draw, then pay 5 €.\r\n"""Ace"" Jr";Empowered;-3;1;FALSCH;\r\n'
    ).encode("cp1252"),
    "excel unused range.csv": (CLEAN.replace("\n", ",,,\n") + ",,,,,,,,\n" * 100_000).encode(),
    "excel short rows.csv": CLEAN.replace(",1,no,", "").encode(),
    "numbers.csv": ("Sheet 1: Table 1\r\n" + CLEAN.replace("-3", "−3").rstrip()).encode(),
    "google.tsv": TABS.format("Draw, then pay 5 €.", '"Ace" Jr').encode(),
    "tabs in a.CSV": EXCEL_TABS.encode(),
    "title and gaps.csv": ('"My cards, v2",,\n,,\n\n' + CLEAN.replace("\n", "\n,,\n")).encode(),
    "header again.csv": CLEAN.replace('\n"""', f'\n{HEADER.upper()}\n"""').encode(),
    "typed by hand.csv": (
        ' Card Name , CATEGORY,"Hit\nPoints",copies,flying,text\n'
        ' Zoë , mutant ,\u00a07 , 2.0 ,x, "Draw, then pay 5 €." \n """Ace"" Jr" ,EMPOWERED,-3,,,\n'
    ).encode(),
    "remarks and margin.csv": (
        f",{HEADER},Notes,\n"
        ',Zoë,Mutant,7,2,yes,"Draw, then pay 5 €.","too strong?\nask",#REF!\n'
        'old,"""Ace"" Jr",Empowered,-3,1,no,,,\n,,,,,,,check these,\n'
    ).encode(),
}


def load(folder, content, name="cards.csv"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return cardwright.load(write(folder, "game.rules", GAME.format(name)))


def figures(game):
    keys = ("category", "hit_points", "copies", "flying", "text")
    return {name: tuple(card[key] for key in keys) for name, card in game.cards.items()}


def complaints(folder, content):
    with pytest.raises(cardwright.RulebookError) as caught:
        load(folder, content)
    return str(caught.value).replace(f"{folder}/", "")


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_cards(name, tmp_path):
    game = load(tmp_path, SAVED[name], name)
    assert figures(game) == CARDS
    assert not game.warnings


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (
            "Bo,Mutant,lots",
            '6:11: error: row 5, column C: hit_points must be a whole number, not "l',
        ),
        ("Bo,Mutant,2.5", "6:11: error: row 5, column C: hit_points must be a whole number"),
        ('Bo,Mutant,"1,000"', "6:11: error: row 5, column C: hit_points must be a whole number"),
        ("Bo,Mutant,02-Mar", "6:11: error: row 5, column C: hit_points must be a whole number"),
        ("Bo,Mutant,,1", "6:11: error: row 5, column C: this Hero has no hit_points"),
        ("Bo,Mutant", "6:10: error: row 5, column C: this Hero has no hit_points"),
        ("Bo,Mutnat,1", "6:4: error: row 5, column B: category must be"),
        ("Bo,Mutant,1,-1", "6:13: error: row 5, column D: a card can have from 0"),
        ("Bo,Mutant,1,1,maybe", "6:15: error: row 5, column E: flying must be"),
        (",Mutant,1", "6:1: error: row 5, column A: this row has no name"),
        ("Al,Mutant,1", '6:1: error: row 5, column A: the card "Al" is defined twice'),
        ("Bo,Mutant,1,1,no,#N/A", "6:18: error: row 5, column F: the spreadsheet saved #N/A"),
        ("#NAME?,Mutant,1", "6:1: error: row 5, column A: the spreadsheet saved #NAME?"),
        ("Bo,Mutant,1,1,no,Draw, or not", "6:24: error: row 5, column G: this row has 7 cells"),
        ('"Bo,Mutant,1\n"Cy",Mutant,1', "6:1: error: row 5, column A: the quotes do not match"),
        ('"B\no",Mutant,x', "7:11: error: row 5, column C: hit_points must be a whole number"),
    ],
)
def test_a_bad_cell_is_reported_by_file_row_and_column(row, expected, tmp_path):
    above = f'Title\n{HEADER}\nAl,Mutant,1,1,no,"Two\nlines"\n,,,,,\n'
    assert complaints(tmp_path, f"{above}{row}\n").startswith(f"cards.csv:{expected}")


def test_all_bad_cells_are_reported_at_once(tmp_path):
    found = complaints(tmp_path, f"{HEADER}\nAl,Mutant,x\nBo,Robot,1\n")
    assert "row 2, column C" in found
    assert "row 3, column B" in found


def test_columns_past_z_have_two_letters(tmp_path):
    gap = "," * 26
    assert "row 2, column AB" in complaints(
        tmp_path, f"name,category{gap}hit points\nA,Mutant{gap}x"
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header row"),
        ("Al,Mutant,1\n", "no header row"),
        ("name,category,Category\n", 'row 1, column C: there are two columns called "category"'),
        ("name,category,hit pionts\nAl,Mutant,1\n", 'did you mean "hit_points"?'),
        (b"PK\x03\x04\x14\x00", ".xlsx"),
        ("name\n" + "x\n" * 20_001, "at most 20,000 rows"),
        ("name,\n" + "," * 17_000 + "x", "at most 16,384 columns"),
        ("name," + ",".join(f"c{i}" for i in range(100)), "at most 100 columns"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_file_that_is_no_card_table_names_the_cause(content, cause, tmp_path):
    assert cause in complaints(tmp_path, content)


@pytest.mark.parametrize(
    ("content", "warning", "names"),
    [
        (f"{HEADER}\n", "no cards", []),
        (f"{HEADER}\nAl,Mutant,1,2\nTotal,,1,2\n", "looks like a sum", ["Al"]),
        ("name,category,hit points,artist\nAl,Mutant,1,Bo\n", "column is left out", ["Al"]),
    ],
)
def test_what_is_left_out_gets_a_warning(content, warning, names, tmp_path):
    game = load(tmp_path, content)
    assert [warning in str(each) for each in game.warnings] == [True]
    assert [*game.cards] == names


CELLS = st.text('ab",;\t\n é', min_size=1, max_size=6).filter(lambda text: text.strip(",; \t\n"))
BY_NAME = Dialect(lambda titles: (len(titles),) if "name" in titles else ())


@given(
    st.lists(st.tuples(CELLS, CELLS), max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_the_csv_module_writes_is_read_back(rows, separator, quoting):
    rows, file = [("name", "text"), *rows], io.StringIO()
    csv.writer(file, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(rows)
    read = read_spreadsheet(Source("cards.csv", file.getvalue()), BY_NAME)
    assert [[cell.text for cell in row] for row in read] == [[*map(str.strip, r)] for r in rows]


def test_printed_cards_replace_reconstructed_ones_and_keep_their_behaviour(tmp_path):
    write(tmp_path, "heroes.csv", "Name,Category,Power\nmammoth,Mutant,10\nOwl,Enchanted,3\n")
    write(tmp_path, "specials.csv", "Name,Type,Copies\nMYSTERY HERO,special,30\n")
    variant = """
        variant printed of cardtropolis
        replace cards Hero in deck from "heroes.csv"
        change cards Special from "specials.csv"
    """
    game = cardwright.load(write(tmp_path, "printed.rules", variant))
    heroes = {n: (c["power"], c["note"]) for n, c in game.cards.items() if c["type"] == "Hero"}
    assert heroes == {"Mammoth": (10, ""), "Owl": (3, "")}
    assert game.cards["Mystery Hero"]["copies"] == 30
    state = game.start(1)
    state.play("play Mystery Hero")
    assert {move.action for move in state.moves()} == {"flip"}

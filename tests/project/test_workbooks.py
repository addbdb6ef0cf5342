"""Cards straight from .xlsx and .ods files."""

import datetime
import pickle
import random
import zipfile
from io import BytesIO

import pytest

import cardwright
from support import cli, write
from workbook_files import ods, ods_row, ods_text, ods_with, rewritten, xlsx, xlsx_text, xlsx_with

GAME = """game Sheet
    players 1
type Hero: power = 0, flying = no, motto = ""
zone deck: open pile
play
    turn of 1
        choose card from deck
"""
MAKERS = {"cards.xlsx": xlsx, "cards.ods": ods}
SHEETS = {
    "Birds": [["Name", "Power"], ["Owl", 3]],
    "Beasts of Burden": [["Name", "Power"], ["Mule", 5]],
}
each_kind = pytest.mark.parametrize("name", MAKERS)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(name, content, *sheets):
    with open(name, "wb") as file:
        file.write(content)
    line = f'cards Hero in deck from "{name}"\n'
    lines = "".join(f'{line}    sheet "{sheet}"\n' for sheet in sheets) or line
    return cardwright.load(write(".", "game.rules", GAME + lines))


def column(game, key):
    return {name: card[key] for name, card in game.cards.items()}


def refusal(*arguments):
    with pytest.raises(cardwright.RulebookError) as caught:
        load(*arguments)
    return str(caught.value)


@each_kind
def test_each_kind_of_value_is_read_as_the_sheet_shows_it(name):
    rows = [
        [None, "My heroes; name; draft"],
        [],
        [None, "Title", "Power", "Qty", "Flying", "Motto", "Text"],
        [None, "Zoë, the Bold", 7.0, 2, True, datetime.date(2024, 3, 1), 'Say "hi".\nDraw.'],
        [None, 1812, 0.1 * 3 * 10, 1.0, False, 2.5, None, "an untitled remark"],
        [None, "Ant", -4, None, None, datetime.datetime(2024, 3, 1, 9, 30), 1e15],
    ]
    game = load(name, MAKERS[name]({"Cards": rows}))
    keys = ("power", "copies", "flying", "motto", "text")
    assert {name: tuple(card[key] for key in keys) for name, card in game.cards.items()} == {
        "Zoë, the Bold": (7, 2, True, "2024-03-01", 'Say "hi".\nDraw.'),
        "1812": (3, 1, False, "2.5", ""),
        "Ant": (-4, 1, False, "2024-03-01 09:30:00", "1000000000000000"),
    }
    assert not game.warnings


@each_kind
def test_a_sheet_is_named_in_any_letter_case(name):
    game = load(name, MAKERS[name](SHEETS), "beasts of burden")
    assert column(game, "power") == {"Mule": 5}
    assert not game.warnings


@each_kind
def test_with_no_name_the_first_of_several_sheets_is_read_with_a_warning(name):
    game = load(name, MAKERS[name](SHEETS))
    assert [*game.cards] == ["Owl"]
    assert ['"Birds" and "Beasts of Burden"' in each.message for each in game.warnings] == [True]


@each_kind
def test_empty_and_hidden_sheets_are_passed_over_unless_they_are_named(name):
    content = MAKERS[name]({"Sheet1": [], **SHEETS}, hidden=["Birds"])
    game = load(name, content)
    assert ([*game.cards], game.warnings) == (["Mule"], [])
    assert [*load(name, content, "Birds").cards] == ["Owl"]
    assert 'sheet "Sheet1": this table has no header row' in refusal(name, content, "Sheet1")


@each_kind
def test_a_save_and_a_pickle_carry_two_sheets_of_one_file(name, tmp_path):
    game = load(name, MAKERS[name](SHEETS), *SHEETS)
    cardwright.save(game.start(1), "game.json")
    (tmp_path / name).unlink()
    assert sorted(map(str, cardwright.resume("game.json").moves())) == ["choose Mule", "choose Owl"]
    assert column(pickle.loads(pickle.dumps(game)), "power") == {"Owl": 3, "Mule": 5}


@each_kind
@pytest.mark.parametrize(
    ("value", "said"),
    [
        (2.5, 'power must be a whole number, not "2.5"'),
        (datetime.date(2024, 1, 2), 'power must be a whole number, not "2024-01-02"'),
        (True, 'power must be a whole number, not "TRUE"'),
        ("#DIV/0!", "the spreadsheet saved #DIV/0! in place of a value"),
        ("=1+1", "the file holds this cell's formula, but not its value"),
    ],
)
def test_a_bad_cell_is_placed_by_sheet_row_and_column(name, value, said):
    rows = [[], ["Name", "Text", "Power"], ["Ant", "Two\nlines", 1], ["Elk", None, value]]
    found = refusal(name, MAKERS[name](SHEETS | {"Cards": rows}), "Birds", "Cards")
    assert found.startswith(f'{name}:4:6: error: sheet "Cards", row 4, column C: {said}')


def test_excel_formulas_give_their_stored_values():
    cells = '<c t="str"><f>A</f><v>Owl</v></c><c><f>1+2</f><v>3</v></c><c t="str"><f>B</f><v/></c>'
    unread = '<c t="e"><f>C</f><v>#SPILL!</v></c><c><f>D</f></c>'
    above = [["Name", "Power", "Motto", "Notes", "Comments"]]
    game = load("cards.xlsx", xlsx_with(f"<row>{cells}{unread}</row>", above))
    assert (column(game, "power"), column(game, "motto")) == ({"Owl": 3}, {"Owl": ""})


def test_a_zero_that_stands_in_for_a_formulas_value_is_not_believed():
    content = xlsx_with(f"<row>{xlsx_text('Owl')}<c><f>1+2</f><v>0</v></c></row>")
    assert "formula, but not its value" in refusal("cards.xlsx", content)
    worked_out = {"xl/workbook.xml": lambda xml: xml.replace('fullCalcOnLoad="1"', "")}
    assert column(load("cards.xlsx", rewritten(content, worked_out)), "power") == {"Owl": 0}


def test_shared_strings_are_read_with_their_styled_runs():
    runs = '<r><t xml:space="preserve">Night </t></r><r><t>Owl</t></r>'
    strings = f"<sst><si><t>Name</t></si><si>{runs}</si></sst>"
    rows = '<row><c t="s"><v>0</v></c></row><row><c t="s"><v>1</v></c></row>'
    assert [*load("cards.xlsx", xlsx_with(rows, strings=strings)).cards] == ["Night Owl"]


def test_libreoffice_repeats_formulas_and_comments():
    three = (
        '<table:table-cell table:formula="of:=1+2" office:value-type="float" office:value="3" '
        'table:number-columns-repeated="2"><text:p>3</text:p></table:table-cell>'
    )
    nothing = '<table:table-cell table:formula="of:=T(1)"><text:p/></table:table-cell>'
    words = ods_text("Hoot<text:line-break/>twice,<text:tab/>or<text:s text:c='2'/>more").replace(
        "<text:p>", "<office:annotation><text:p>Too weak?</text:p></office:annotation><text:p>"
    )
    unused = '<table:table-cell table:number-columns-repeated="16379"/>'
    rows = ods_row(unused, 3) + ods_row(ods_text("Owl") + three + nothing + words + unused)
    above = [["Name", "Power", "Copies", "Motto", "Text"]]
    card = load("cards.ods", ods_with(rows + ods_row(unused, 1_048_571), above)).cards["Owl"]
    assert (card["power"], card["copies"], card["motto"]) == (3, 3, "")
    assert card["text"] == "Hoot\ntwice,\tor  more"


def test_a_libreoffice_error_is_not_taken_for_its_stored_zero():
    failed = (
        '<table:table-cell table:formula="of:=1/0" office:value-type="float" office:value="0">'
        "<text:p>#DIV/0!</text:p></table:table-cell>"
    )
    found = refusal("cards.ods", ods_with(ods_row(ods_text("Owl") + failed)))
    assert "row 2, column B: the spreadsheet saved #DIV/0!" in found


def test_another_sheet_past_the_limit_does_no_harm():
    content = ods_with(ods_row(ods_text("x", 16_000), 1_000_000), Birds=SHEETS["Birds"])
    assert [*load("cards.ods", content, "Birds").cards] == ["Owl"]


@each_kind
def test_a_workbook_damaged_at_random_loads_or_is_refused(name):
    whole, rng, refused = MAKERS[name](SHEETS), random.Random(1), 0
    parts = [part for part in zipfile.ZipFile(BytesIO(whole)).namelist() if "theme" not in part]

    def spoilt(content):
        at = rng.randrange(len(content))
        return content[:at] + content[rng.randrange(len(content)) :][:2] + content[at + 2 :]

    for turn in range(80):
        try:
            load(name, rewritten(whole, {rng.choice(parts): spoilt}) if turn % 2 else spoilt(whole))
        except cardwright.RulebookError:
            refused += 1
    assert 10 < refused < 80


@each_kind
def test_fmt_rules_and_diff_cope_with_a_workbook(name):
    load(name, MAKERS[name](SHEETS), "Birds")
    lines = f'\ncards Hero in deck from "{name}"\n  sheet   “Beasts of Burden”\n'
    lines += '  column "Power"is power  # why\n  ignore  other columns\n'
    new = write(".", "new.rules", GAME + lines)
    assert cli("fmt", new).exit_code == 0
    assert new.read_text().endswith(
        '    sheet "Beasts of Burden"\n    column "Power" is power  # why\n'
        "    ignore other columns\n"
    )
    assert "Mule" in cli("rules", new).stdout
    compared = cli("diff", "game.rules", new).stdout
    assert "card Mule" in compared
    assert "card Owl" in compared

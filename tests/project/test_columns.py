"""Which column is which: by its title, and as the rulebook says."""

from pathlib import Path

import pytest

import cardwright
from cardwright.engine import readings
from support import ROOT, write

GAME = """game Sheet
    players 1
zone deck: open pile
play
    shuffle deck
cards Gear in deck from "gear.csv"
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(sheet, *lines, types="type Gear: price = 0"):
    Path("gear.csv").write_text(sheet, encoding="utf-8")
    below = "".join(f"    {line}\n" for line in lines)
    return cardwright.load(write(".", "game.rules", f"{GAME}{below}{types}\n"))


def column(game, key):
    return {name: card[key] for name, card in game.cards.items()}


def warned(game):
    return [each.message for each in game.warnings]


def errors(*arguments, **types):
    with pytest.raises(cardwright.RulebookError) as caught:
        load(*arguments, **types)
    return [each for each in caught.value.diagnostics if each.severity == "error"]


@pytest.mark.parametrize(
    "title",
    [
        *("Qty", "QTY.", "Quantity", "count", "Amount", "Copy", "Copies:", "Card Count"),
        *("CardCount", "card_count", "# of copies", "No. of Copies", "Number of cards", "Anzahl"),
        *("Num Copies", "# in deck", "Qty (per box)", "How many?", "Copies #"),
    ],
)
def test_the_usual_titles_for_a_count(title):
    game = load(f"Name,{title}\nRope,3\nLamp,\n")
    assert (column(game, "copies"), warned(game)) == ({"Rope": 3, "Lamp": 1}, [])


@pytest.mark.parametrize(
    "title",
    ["TITLE", "Card Title", "CardName", "card-name", "Name:", "Name (EN)", "Gear", "Gear Name"],
)
def test_the_usual_titles_for_a_name(title):
    game = load(f"Gear,\n{title},Price\nRope,3\n")
    assert (column(game, "price"), warned(game)) == ({"Rope": 3}, [])


@pytest.mark.parametrize("title", ["#", "Number", "No.", "Card #", "Nr", "Cards"])
def test_a_title_that_may_number_the_cards_is_not_guessed_at(title):
    game = load(f"{title},Name\n7,Rope\n")
    assert column(game, "copies") == {"Rope": 1}
    assert warned(game) == [
        f'"{title}" could count the cards or number them, so this column is left out'
    ]
    settled = load(f"{title},Name\n7,Rope\n", f'column "{title}" is copies')
    assert (column(settled, "copies"), warned(settled)) == ({"Rope": 7}, [])


@pytest.mark.parametrize("field", ["count", "amount", "title", "number", "card", "comment"])
@pytest.mark.parametrize("types", ["type Gear: {}", "type Gear\nchange type Gear: {} = 0"])
def test_a_games_own_field_wins(field, types):
    game = load(f"Name,{field.title()}\nRope,3\n", types=types.format(field))
    assert (game.cards["Rope"][field], game.cards["Rope"]["copies"], warned(game)) == (3, 1, [])


def test_a_field_of_a_type_that_is_not_in_the_table_does_not():
    game = load("Title,Amount\nRope,3\n", types="type Gear\ntype Coin: amount, title")
    assert column(game, "copies") == {"Rope": 3}


def test_the_plainest_title_is_taken_and_the_others_are_left_out():
    game = load("Title,Name,Qty,Copies,Price ($),Price\nSir,Rope,9,2,9,4\n")
    assert (column(game, "copies"), column(game, "price")) == ({"Rope": 2}, {"Rope": 4})
    assert ["left out" in each for each in warned(game)] == [True] * 3


def test_the_first_of_two_columns_titled_card_is_the_name():
    assert [*load("Card,Card\nRope,rope.png\n").cards] == ["Rope"]


def test_a_row_of_cards_is_not_taken_for_the_header():
    game = load("Title,Price,\nRope,1,\nCard,2,a remark\n")
    assert column(game, "price") == {"Rope": 1, "Card": 2}


@pytest.mark.parametrize(
    "title", ["Hit Points (♥)", "Hit-Points", "HitPoints", "hit points*", "Hit Points [max]:"]
)
def test_punctuation_in_a_title_makes_no_difference(title):
    game = load(f"Name,{title}\nRope,3\n", types="type Gear: hit_points = 0")
    assert (column(game, "hit_points"), warned(game)) == ({"Rope": 3}, [])


def test_words_in_brackets_tell_fields_apart():
    sheet = "Name,Price (gold),Price (wood)\nRope,3,4\n"
    card = load(sheet, types="type Gear: price_wood, price_gold").cards["Rope"]
    assert (card["price_gold"], card["price_wood"]) == (3, 4)
    undecided = load(sheet)
    assert column(undecided, "price") == {"Rope": 0}
    assert ["could each be price" in each for each in warned(undecided)] == [True]


def test_a_table_still_loads_if_a_loosely_titled_column_holds_something_else():
    game = load("Name,Price ($),Card Count,Type?\nRope,2.50,lots,Tool\nLamp,3,2,\n")
    assert column(game, "price") == {"Rope": 0, "Lamp": 3}
    assert column(game, "copies") == {"Rope": 1, "Lamp": 2}
    assert ["does not fit" in each for each in warned(game)] == [True] * 3


def test_a_change_that_does_not_fit_leaves_the_old_value():
    write(".", "new.csv", "Name,Price ($)\nRope,2.50\nLamp,7\n")
    types = 'type Gear: price\nchange cards Gear from "new.csv"'
    game = load("Name,Price\nRope,1\nLamp,2\n", types=types)
    assert column(game, "price") == {"Rope": 1, "Lamp": 7}


@pytest.mark.parametrize(
    ("sheet", "lines"),
    [
        ("Name,Buy Price,Big Price\nRope,1,2\n", []),
        ("Name,Big Price,Cost\nRope,2,1\n", ['column "Cost" is buy_price']),
    ],
)
def test_a_spare_column_may_resemble_a_field_that_has_its_own(sheet, lines):
    game = load(sheet, *lines, types="type Gear: buy_price")
    assert column(game, "buy_price") == {"Rope": 1}
    assert warned(game) == ['Gear has no field called "big_price", so this column is left out']


def test_a_column_that_resembles_a_field_with_no_column_is_still_an_error():
    [error] = errors("Name,Pirce\nRope,1\n")
    assert error.hint.startswith('did you mean "price"?')


@pytest.mark.parametrize("written", ["Siege Engine", "siege  engine", "Siege-Engine"])
@pytest.mark.parametrize("kind", ["Siege_Engine", "SiegeEngine"])
def test_a_type_of_two_words(written, kind):
    game = load(f"Name,Type\nRam,{written}\n", types=f"type Gear\ntype {kind}")
    assert column(game, "type") == {"Ram": kind}


def test_replacing_a_type_of_two_words_takes_out_its_other_cards():
    types = 'type Gear\ntype Siege_Engine\ncard "Tower": Siege_Engine in deck\n'
    types += "replace cards in deck\n    | name | type |\n    | Ram | Siege Engine |"
    assert [*load("Name\nRope\n", types=types).cards] == ["Rope", "Ram"]


def test_the_hint_for_an_undeclared_type_can_be_followed():
    sheet = "Name,Type\nRam,Siege Engine\n"
    [error] = errors(sheet)
    declared = error.hint.split('"')[1]
    assert column(load(sheet, types=f"type Gear\n{declared}"), "type") == {"Ram": "Siege_Engine"}


@pytest.mark.parametrize(
    ("rows", "hint"),
    [("Rope,1,1\nRope,2,1", "they differ in price, so"), ("Rope,1,1\nRope,1,2", "keep one row")],
)
def test_the_hint_for_two_rows_with_one_name_fits_them(rows, hint):
    [error] = errors(f"Name,Price,Qty\n{rows}\n")
    assert hint in error.hint


def test_each_column_of_a_sheet_for_several_types_is_remarked_on_once():
    types = "type Gear: reach\ntype Spell: reaches\ntype Trap\ntype Ally"
    rows = "Rope,Gear,1,-,Kim\nZap,Spell,0,2,Kim\nPit,Trap,0,,Lee\nPal,Ally,,n/a,Lee\n"
    sheet = f"Name,Type,Reach,Reaches,Artist\n{rows}"
    assert warned(load(sheet, types=types)) == [
        'Spell and Trap have no field called "reach", so this column is left out for those cards',
        'Gear, Spell, Trap and Ally have no field called "artist", so this column is left out',
    ]
    assert warned(load(sheet, "ignore other columns", types=types)) == []


def test_the_rulebook_says_which_column_is_which():
    game = load(
        "Draft 3\nName,Item,Type,Sort,Gold,Price,Stock,Blurb\nx1,Rope,Tool,Gear,4,9,2,Climb.\n",
        *('column "item" is name', 'column "Sort" is type', 'column "Type" is use'),
        *('column "Gold" is price', 'column "Stock" is copies', 'column "Blurb" is text'),
        types="type Gear: price, use: text",
    )
    stated = {"type": "Gear", "copies": 2, "text": "Climb.", "note": "", "use": "Tool", "price": 4}
    assert (game.cards, warned(game)) == ({"Rope": stated}, [])


def test_ignored_columns_are_not_read_at_all():
    sheet = "Name,Type,Qty,Pirce,Art,Art\nRope,Tool,3,#REF!,a,b\n"
    game = load(sheet, 'ignore "Type", "qty"', 'ignore "Pirce", "Art"')
    assert (column(game, "copies"), warned(game)) == ({"Rope": 1}, [])


def test_ignoring_other_columns_keeps_those_that_are_understood():
    wide = ",".join(f"Print {number}" for number in range(150))
    game = load(f"#,Name,Qty,Price,Pirce,{wide}\n1,Rope,3,4,5,6\n", "ignore other columns")
    assert (game.cards["Rope"]["copies"], game.cards["Rope"]["price"], warned(game)) == (3, 4, [])


def test_the_new_words_are_still_free_as_names():
    types = "type Gear: sheet, column, ignore, other, encoding = 5"
    card = load("Name,A,Column,Ignore,Other\nRope,1,2,3,4\n", 'column "A" is sheet', types=types)
    keys = ("sheet", "column", "ignore", "other", "encoding")
    assert [card.cards["Rope"][key] for key in keys] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("name", "cards"),
    [
        ("count", {"Rope": (1, 2, ""), "Lamp": (1, 5, "")}),
        ("punctuation", {"Rope": (1, 0, ""), "Lamp": (1, 0, "")}),
        ("line_separator", {"Rope": (1, 0, "Climb"), "or tie": (1, 0, ""), "Lamp": (1, 0, "")}),
        ("quoted_tab", {"Rope": (1, 2, '"Climb'), "Lamp": (1, 5, "Shine")}),
        ("encoding", {"Êàíàò": (1, 2, ""), "Ëàìïà": (1, 5, "")}),
        ("header", {"Lamp": (1, 0, ""), "Pick": (1, 0, "")}),
    ],
)
def test_a_released_save_keeps_the_cards_that_it_had(name, cards):
    state = cardwright.resume(ROOT / "tests" / "session" / "released" / f"sheet_{name}.json")
    cardwright.save(state, "again.json")
    for game in (
        readings.origin_of(each).game for each in (state, cardwright.resume("again.json"))
    ):
        assert {n: (c["copies"], c["price"], c["text"]) for n, c in game.cards.items()} == cards

"""Menus and shorthand for picks in an order, among groups, and of values as they are printed."""

from cardwright.engine.observer import Observer
from cardwright.frontends.terminal.move_input import read_move
from cardwright.present.menu import whole_menu
from cardwright.present.tallies import tallies
from cardwright.present.wording import Wording
from support import load_text

RULES = """
game Larder
    players 1
enum Size: Small "1", Middling "2", Large "L"
type Food: size: Size
zone shelf: open
variable eaten per Size = 0
variable is_sour per Size = no
variable dial[2] = 4
cards Food in shelf
    | name   | size  |
    | Apple  | Small |
    | Bean   | Small |
    | Cheese | Large |
    | Damson | Large |
play
    set eaten[Large] = 3
    set is_sour[Middling] = yes
    turn of 1
        act
action stack
    choose foods: 3 in order from shelf
action bundle
    choose foods from groups(shelf by it.size)
action order
    choose size from Size
"""


def seen_in(folder):
    return Observer(1).observe(load_text(folder, RULES).start(1))


def typed(seen, *lines):
    """What the lines come to by the menu and shorthand alone."""
    meant = whole_menu(seen)
    for line in lines:
        meant = read_move(line, seen, meant, lambda text: "It is no whole move.")
    return meant


def test_an_order_is_kept_in_short_and_card_by_card(tmp_path):
    seen = seen_in(tmp_path)
    assert typed(seen, "st dam, app, che") == "stack Damson, Apple, Cheese"
    assert typed(seen, "stack", "4").entries[0][0] == "Apple, Bean"
    assert typed(seen, "stack", "4", "bean, app") == "stack Damson, Bean, Apple"


def test_a_group_is_typed_in_any_order_and_a_value_as_it_is_printed(tmp_path):
    seen = seen_in(tmp_path)
    assert typed(seen, "bun dam che") == "bundle Cheese, Damson"
    assert typed(seen, "ord 2") == "order Middling"


def test_a_row_of_variables_is_one_tally(tmp_path):
    seen = seen_in(tmp_path)
    assert {x.label: x.texts[0] for x in tallies(seen.display, Wording(seen.table.layout))} == {
        "eaten": "Small 0, Middling 0, Large 3",
        "sour": "Middling",
        "dial": "4, 4",
    }


def test_cards_that_go_together_are_offered_in_the_tables_order(tmp_path):
    text = RULES + "table\n    sort shelf by 0 - number(it.size)\n"
    seen = Observer(1).observe(load_text(tmp_path, text).start(1))
    names = [label.split()[0] for label, _ in typed(seen, "stack").entries]
    assert names == ["Cheese", "Damson", "Apple", "Bean"]
    assert typed(seen, "stack", "cheese").entries[0][0] == "Apple, Damson"

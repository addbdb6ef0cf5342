"""Cards that are not as printed, lasting effects and made cards, at the table."""

import pytest

from cardwright.engine.observer import Observer
from cardwright.present.lookups import card_rows, change_rows
from cardwright.present.news import news
from cardwright.present.palette import Palette
from cardwright.present.styled_text import bare
from cardwright.present.table import table_rows
from support import cli, load_text, played, write

RULES = """
game Farm
    players 2
type Beast: attack, health, flying = no
zone field per player: open
zone hand per player: secret
zone barn: open
variable limit per player = 7
cards Beast in barn
    | name  | attack | health |
    | Goat  | 1      | 2      |
    | Horse | 3      | 4      |
card "Gander": Beast in barn, attack 0, health 1
    in field, me.field - this get attack + 1
    in field, me gets limit + 2
card "Chick": Beast, attack 0, health 1
play
    move barn to field[1]
    repeat
        turn of 1
            act until done
action feed
    first(me.field where it is "Goat") gets attack + 2, flying until the turn ends
action mimic
    first(me.field where it is "Goat") becomes a copy of "Horse"
action hush
    first(me.field where it is "Gander") loses its abilities
action fence
    until my next turn starts
        forbid move(_, field, _) because "There is a fence."
action hatch
    create 2 "Chick" in me.field as chicks
    first(chicks) vanishes
"""


@pytest.fixture
def after(tmp_path):
    def observe(*moves, seat=1):
        return Observer(seat).observe(played(load_text(tmp_path, RULES).start(1), *moves), since=1)

    return observe


def table(seen, **room):
    rows = table_rows(seen, Palette(), **{"width": 200} | room)
    return " ".join(" ".join(map(bare, rows)).split())


def test_a_live_figure_stands_beside_the_printed_one(after):
    text = table(after("feed"))
    assert "Goat (attack 1->4, health 2, now flying)" in text
    assert "Horse (attack 3->4, health 4), Gander (attack 0, health 1)" in text
    assert "limit: 7->9 (you), 7 (seat 2)" in text


def test_short_of_room_the_figures_stay_and_their_names_are_said_once(after):
    text = table(after("feed"), width=80, most=2)
    assert "attack/health: Goat (4*/2, now flying), Horse (4*/4), Gander (0/1)" in text


def test_a_copy_has_its_models_figures_and_a_silenced_card_says_so(after):
    text = table(after("mimic", "hush"))
    assert "Goat as Horse (attack 3, health 4)" in text
    assert "Gander (attack 0, health 1) [no abilities]" in text


def test_a_lasting_effect_says_whose_turn_ends_it(after):
    assert "in force: fence, until your next turn starts" in table(after("fence"))
    assert "in force: fence, until seat 1's next turn starts" in table(after("fence", seat=2))


def test_why_lists_each_change_with_its_line(after):
    seen = after("feed")
    rows = [bare(row) for row in change_rows(seen, "go", 80)]
    assert rows == [
        "Goat, in your field",
        "  attack: 4, and without changes 1",
        "    + 1 from Gander  game.rules:13",
        "    + 2 from feed until the turn ends  game.rules:22",
        "  flying: yes, and without changes no",
        "    yes from feed until the turn ends  game.rules:22",
    ]
    assert [bare(row) for row in card_rows(seen, Palette(), "goat", 80)][-6:] == rows
    assert bare(change_rows(seen, "limit", 80)[1]) == "  limit: 9, and without changes 7"
    assert bare(change_rows(seen, "gander", 80)[0]) == "Nothing that you can see changes Gander."


def test_why_with_a_name_needs_no_practice(tmp_path):
    done = cli("play", write(tmp_path, "farm.rules", RULES), typed="why horse\n")
    assert "+ 1 from Gander" in done.stdout


def test_made_cards_are_news(after):
    seen = after("hatch", seat=2)
    assert [line.text for line in news(seen.table, seen.events)][1:] == [
        "Chick x2 are made in seat 1's field.",
        "Chick vanishes.",
    ]

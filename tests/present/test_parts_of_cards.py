"""Clues, face-down cards, shared turns and a shared win, on the screen and in the news."""

import pytest

from cardwright.engine.observation import ONLOOKER
from cardwright.engine.observer import Observer
from cardwright.frontends.terminal.move_input import read_move
from cardwright.present.menu import whole_menu
from cardwright.present.scene import Scene, drawn, outcome
from cardwright.present.styled_text import bare
from support import load_text, played

RULES = """
game Kites
    players 2
    goal: highest score, together
enum Colour: Red, Blue, Green
type Kite: colour: Colour
zone box: hidden pile
zone hand per player: pile seen by left(owner)
zone field per player: open, may be face down
variable knots per card = 0
cards Kite in box
    | name  | colour |
    | Hawk  | Red    |
    | Finch | Blue   |
    | Owl   | Green  |
    | Wren  | Red    |
    | Lark  | Blue   |
setup
    move ["Hawk", "Finch", "Owl"] to hand[1]
    move "Wren" to hand[2]
play
    repeat
        turn of seats
            seat(2) acts
            seat(1) acts
action tell
    choose colour from Colour
    reveal whether left(me).hand.colour is colour
action set
    choose kite from me.hand
    move kite to me.field face down
    set kite.knots = 2
    move top(box) to me.hand
action show
    turn me.field face up
action land
    choose is_won from [yes, no]
    end the game won by (if is_won then seats else [])
define score(player) = count(seats.field)
"""


@pytest.fixture
def state(tmp_path):
    return load_text(tmp_path, RULES).start(1)


def screen(state, seat=1):
    return [bare(row) for row in drawn(Scene("Kites", Observer(seat).observe(state), "?"), 80, 23)]


def test_clues_stand_by_their_places_for_the_holder_and_the_others(state):
    played(state, "tell Red", "tell Blue", "tell Blue")
    assert "hand[1]  #1 ? [not Red/Blue] | #2 ? [Blue] | #3 ? [Red]" in screen(state)
    assert "hand[2]  #1 Wren (Red) [not Blue]" in screen(state)
    assert "hand[2]  #1 ? [not Blue]" in screen(state, 2)


def test_a_bare_number_after_the_verb_is_the_place(state):
    seen = Observer(1).observe(played(state, "show"))
    assert read_move("set 1", seen, whole_menu(seen), lambda text: "No.") == "set hand[1] #1"


def test_a_face_down_card_is_kept_from_an_onlooker_until_it_is_turned(state):
    played(state, "show", "set hand[1] #3")
    assert "field[1]  face down: #1 Hawk (Red) [knots 2]" in screen(state)
    assert "field[1]  face down: #1 ? [knots 2]" in screen(state, ONLOOKER)
    assert "Seat 1 puts a card face down in their field." in " ".join(screen(state, ONLOOKER))
    played(state, "show", "show")
    assert "Seat 1 turns Hawk face up." in " ".join(screen(state, ONLOOKER))


def test_a_shared_turn_and_a_shared_score_are_given_once(state):
    assert screen(state)[0] == "Kites | Turn 1: everybody | Score: 0"


@pytest.mark.parametrize(("answer", "said"), [("yes", "You all win."), ("no", "You all lose.")])
def test_all_win_or_lose_together(state, answer, said):
    table = Observer(1).observe(played(state, f"land {answer}")).table
    assert outcome(table.layout, table.result) == said

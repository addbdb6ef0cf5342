"""What is said of a card's name that is typed alone."""

import pytest

import cardwright
from cardwright.engine.observer import Observer
from cardwright.present.shorthand import card_not_held
from support import load_text


def test_a_card_that_is_not_held_reads_the_same_wherever_it_lies():
    state = cardwright.load("crazy_eights").start(1)
    seen, zones = Observer(state.seat).observe(state), state.zones()
    for name in (*zones["deck"], *zones["hand[2]"], *zones["discards"]):
        assert card_not_held(name.lower(), seen) == f"You do not hold {name}."
    assert {card_not_held(text, seen) for text in (*zones["hand[1]"], "dance", "")} == {""}


@pytest.mark.parametrize("seed", range(4))
def test_a_seat_is_not_told_what_is_in_a_hand_that_it_cannot_see(tmp_path, seed):
    text = """
        game Blind
            players 2
        use drawing, standard_deck
        zone hand per player: seen by left(owner)
        play
            shuffle deck
            deal(26)
            seat(1) may "stop"
                stop
    """
    seen = Observer(1).observe(load_text(tmp_path, text).start(seed))
    assert card_not_held("as", seen) == "AS is not among the cards of yours that you can see."

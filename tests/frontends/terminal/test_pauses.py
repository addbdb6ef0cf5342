"""A `pause` holds the table for a person at a keyboard, once, and never for a script."""

import pytest

from support import cli, write

pytestmark = pytest.mark.usefixtures("own_folders")

RULES = """
game Toss
    players 2
type Coin
zone purse per player: secret
zone table: open
zone till: hidden
card "Penny": Coin in purse, 3 copies
play
    repeat 3 times
        for player in seats
            turn of player
                act
        pause "{count(table)} are down."
        move table to till
        say "The table is cleared."
action toss
    move first(me.purse) to table
define score(player) = 0
"""


@pytest.fixture
def play(tmp_path, monkeypatch):
    def run(typed, seats="human,random", attended=True):
        monkeypatch.setattr("cardwright.frontends.terminal.console.is_attended", lambda: attended)
        file = write(tmp_path, "toss.rules", RULES)
        return cli("play", file, "--seats", seats, "--practice", typed=typed).output

    return run


def test_the_table_is_held_as_it_was_and_the_news_goes_on_from_there(play):
    held, _, after = play("toss\nlook table\ntoss\n\n").partition(
        "2 are down. Press Enter to go on."
    )
    assert "table     Penny x2" in held and "cleared" not in held
    looked, _, onward = after.partition("Press Enter to go on, or type card, look, log or quit.")
    assert "table  Penny x2" in looked
    assert "Since then" in onward and "The table is cleared." in onward
    assert "Seat 2: toss" not in onward and "are down" not in onward


def test_a_pause_comes_again_after_an_undo_and_at_the_end(play):
    assert play("toss\n\nundo\n" + "toss\n\n" * 3).count("2 are down.") == 4


def test_each_person_at_one_keyboard_gets_it_after_the_hand_over(play):
    output = play("\ntoss\n\ntoss\n" + "\n\ntoss\n" * 2, seats="human,human")
    turns = output.split("Hand the keyboard to seat")[1:5]
    assert [turn.count("2 are down.") for turn in turns] == [0, 0, 1, 1]


def test_enter_makes_the_only_move_for_a_person_and_none_for_a_script(play):
    assert "Game over" in play("\n" * 6)
    assert "Turn 2" not in play("\n" * 6, attended=False)


def test_a_script_is_not_kept_waiting(play):
    output = play("toss\n" * 3, attended=False)
    assert "Game over" in output and "Press Enter" not in output

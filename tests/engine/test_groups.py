"""`together`: its luck when it does not happen, and leaving it."""

import pytest

from support import ONE_TURN, cli, played, said, texts, write

ROLLS = """
variable face = 0
variable rolls = 0
play
    repeat 120 times
        turn of 1
            act
effect show(number: number)
    set face = number
action roll
    together
        show(random(1 to 6))
        add 1 to rolls
"""
NO_SIXES = [
    'forbid face is 6 because "No sixes."',
    'forbid show(6) because "No sixes."',
    "before show(6)\n    cancel",
    "instead of show(6)\n    stop",
    "before show(6)\n    abandon the action",
    "variable armed = no\nbefore show(6)\n    set armed = yes\nbefore turn\n    set armed = no\n"
    'forbid show if armed because "No sixes."',
]


@pytest.mark.parametrize("rule", NO_SIXES)
def test_a_group_that_does_not_happen_has_still_had_its_luck(game, rule):
    def faces(state):
        return [played(state, "roll").view(1)["variables"] for _ in range(120)]

    free = [each["face"] for each in faces(game(ROLLS).start(3))]
    assert 10 < free.count(6) < 30
    assert faces(game(ROLLS + rule).start(3))[-1]["rolls"] == 120 - free.count(6)


def test_a_shuffle_in_a_refused_group_comes_out_anew(game):
    rules = """
        play
            repeat 30 times
                turn of 1
                    act
        action flip
            together
                shuffle deck
                move top(deck) to table
        forbid any(table where it.worth > 1) because "Only an A."
    """
    assert played(game(rules).start(1), *["flip"] * 29).zones()["table"] == ["A"]


def test_a_forced_pick_holds_from_the_rehearsal_to_the_deed(tmp_path):
    write(tmp_path, "dice.rules", "game Dice\n    players 1\n" + ROLLS)
    steps = "".join(
        f"    force pick: {n}\n    play roll\n    expect face is {n}\n" for n in range(1, 7)
    )
    write(tmp_path, "test.rules", f'scenarios of dice\n\nscenario "Each face"\n{steps}')
    assert cli("test", tmp_path / "test.rules", "--update").exit_code == 0


@pytest.mark.parametrize(
    "group",
    [
        "together\n        move top(deck) to table\n        stop",
        "together\n        together\n            move top(deck) to table\n            stop\n"
        '        say "Inner."',
        "repeat 3 times\n        together\n            move top(deck) to table\n"
        "            for card in table\n                stop",
    ],
)
def test_stop_in_a_group_ends_the_action_and_keeps_what_came_before(game, group):
    rules = f'{ONE_TURN}action go\n    {group}\n    say "Beyond."\nafter move\n    say "Moved."\n'
    state = played(game(rules).start(1), "go")
    assert said(state) == ["Moved."] and state.zones()["table"] == ["A"]


def test_a_stop_that_is_not_reached_or_is_refused_stops_nothing(game):
    rules = """
        play
            for number in 1 to 3
                attempt(number)
        effect attempt(number: number)
            together
                move top(deck, number) to table
                if number is not 2 then stop
            say "Past {number}."
        forbid count(table) > 3 because "Full."
    """
    assert said(game(rules).start(1)) == ["Past 2.", "Past 3."]


def test_a_trigger_that_runs_the_same_group_does_not_undo_its_stop(game):
    rules = """
        play
            attempt(yes)
        effect attempt(halts)
            together
                move top(deck) to table
                if halts then stop
            say "Past {halts}."
        after move if count(table) is 1
            attempt(no)
    """
    assert said(game(rules).start(1)) == ["Past no."]


def test_abandon_in_a_reactions_group_means_the_action_that_it_answers(game):
    rules = """
        card "Veto": Token in table, worth 0
            in front, react before move(_, deck, _) if me is not active
                together
                    move this to pile
                    abandon the action
        action go
            move top(deck) to me.hand
            say "Beyond."
        setup
            move table to front[2]
        play
            turn of 1
                act
    """
    state = played(game(rules).start(1), "go")
    assert texts(state) == ["play Veto", "pass"]
    played(state, "play Veto")
    assert said(state) == [] and state.zones()["hand[1]"] == []

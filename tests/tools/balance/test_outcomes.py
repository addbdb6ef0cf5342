"""Draws, lost turns and bare answers, in the terminal, the JSON and the report."""

import html
import re
import shlex
from pathlib import Path

import pytest

from support import GAMES, cli, sized, write

#: Seat 1 wins with the Gold, if it dares to take a coin. Otherwise nobody scores.
TOSS = """
game Toss
    players 2
option prize = 1
type Coin: worth
zone bag: hidden pile
zone purse per player: open
card "Gold": Coin in bag, worth 1
card "Tin": Coin in bag, worth 0
play
    shuffle bag
    turn of 1
        may "dare for {prize} <b>points</b>"
            move top(bag) to me.purse
            choose coin from me.purse as "show"
define score(player) = prize * sum(player.purse.worth)
"""


def row(output, name):
    [line] = re.findall(rf"^{re.escape(name)}  .*", output, re.MULTILINE)
    return line.removeprefix(name).split()


@pytest.fixture
def toss():
    return {"game": write(".", "toss.rules", TOSS).name}


def test_a_draw_is_nobodys_win(simulate, figures, toss):
    rows = simulate("--games", 80, "--csv", **toss).stdout.splitlines()[1:]
    draws = sum(each.endswith(",1,1,0,0") for each in rows)
    assert 40 < draws < 80
    found = figures("--games", 80, **toss)
    assert (found["draws"], found["draw_rate"]["count"]) == (draws, draws)
    assert (found["wins"], found["by_seat"]["2"]["count"]) == ({"1": 80, "2": draws}, draws)
    output = simulate("--games", 80, **toss).stdout
    assert row(output, "draws")[:2] == [str(draws), f"{draws / 80:.1%}"]
    assert (row(output, "seat 1")[0], row(output, "seat 2")[:2]) == (str(80 - draws), ["0", "0.0%"])
    assert (row(output, "Gold")[3], row(output, "Tin")[3]) == ("100.0%", "0.0%")
    assert f"{draws} of 80 games ended in a draw." in output
    assert "Seat 1 has an advantage." in output and "several winners" not in output


def test_a_bot_with_two_seats_is_not_credited_with_draws(simulate):
    write(".", "tie.rules", "game Tie\n    players 3\nplay\n    stop\ndefine score(player) = 0\n")
    output = simulate("--games", 9, "--seats", "random,random,greedy", game="tie.rules").stdout
    assert [row(output, name)[0] for name in ("random", "greedy", "draws")] == ["0", "0", "9"]


def test_a_comparison_counts_draws_apart(simulate, figures, toss):
    arguments = ("--games", 80, "--sweep", "prize=0")
    found = figures(*arguments, **toss)
    before = found["draws"] / 80
    output = simulate(*arguments, **toss).stdout.partition("With prize=0")[2]
    assert row(output, "draws")[:2] == [f"{before:.1%}", "100.0%"]
    assert row(output, "wins of seat 1")[:2] == [f"{1 - before:.1%}", "0.0%"]
    assert '"yes (Do you want to dare' in output and '"yes" a game' not in output
    differences = {each["measure"]: each for each in found["comparisons"][0]["differences"]}
    assert (differences["draws"]["after"], differences["wins of seat 1"]["after"]) == (1, 1)
    assert '"yes" a game' in differences


@pytest.mark.parametrize(
    ("players", "rules", "draws"),
    [
        (2, "    stop\ndefine score(player) = 0", 5),
        (2, "    stop\ndefine score(player) = pot * number(player)", 5),
        (2, "    if pot > 0 then end the game won by 1\n    end the game won by seats", 5),
        (2, "    stop\ndefine score(player) = pot", 0),
        (2, "    stop\ndefine score(player) = ours(player)\ndefine ours(player) = pot", 0),
        (2, "    if pot is 0 then end the game won by seats", 0),
        (2, "    end the game won by (if pot is 0 then seats else nothing)", 0),
        (1, "    stop\ndefine score(player) = 0", 0),
    ],
)
def test_seats_that_play_together_win_together(figures, players, rules, draws):
    write(".", "g.rules", f"game G\n    players {players}\nvariable pot = 0\nplay\n{rules}\n")
    found = figures("--games", 5, game="g.rules")
    assert (found["draws"], found["wins"]["1"]) == (draws, 5)


def test_answers_are_shown_with_their_questions(simulate, figures, toss):
    found, question = figures("--games", 30, **toss), "Do you want to dare for ... <b>points</b>?"
    assert found["actions"].keys() == {"yes", "no", "show"}
    yes = found["actions"]["yes"]
    assert {"action": "yes", "question": question, "times": yes} in found["answers"]
    output = simulate("--games", 30, "--report", "r.html", **toss).stdout
    assert row(output, f"yes ({question})")[0] == str(yes)
    page = Path("r.html").read_text(encoding="utf-8")
    assert html.escape(f"yes ({question})") in page and "<b>" not in page
    assert re.search(rf">draws</td><td>{found['draws']}<", page)


def test_a_lost_turn_is_a_finding_with_its_line_and_a_game(figures):
    text = """
        game Stuck
            players 2
        variable roll = 0
        play
            for player in seats
                turn of player
                    set roll = random(1 to 4)
                    act
                    say "Seat 1 has no legal move." to nothing
        action go
            require roll > 1
    """
    write(".", "stuck.rules", text)
    found = figures("--games", 40, game="stuck.rules")
    assert 0 < found["skipped_turns"] == 80 - found["actions"]["go"]
    [finding] = [each for each in found["findings"] if "no legal move" in each["headline"]]
    assert "stuck.rules:8" in finding["headline"]
    replay = shlex.split(finding["detail"].partition("To see one: cardwright")[2])
    assert cli(*replay).stdout.count(": go") < 2


@pytest.mark.parametrize("name", GAMES)
def test_no_bundled_game_loses_a_turn(figures, shared_games, name):
    assert figures("--games", sized(3, 30), game=name)["skipped_turns"] == 0

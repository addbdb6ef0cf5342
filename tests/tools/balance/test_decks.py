"""Decks against decks."""

import shlex
from pathlib import Path

import pytest

from support import cli, write

#: Each seat shows the top card of its own deck, and the higher wins.
CLASH = """
game Clash
    players 2 to 4
type Fighter: power
zone deck per player: hidden pile
zone table per player: open
cards Fighter
    | name | power |
    | Ant  | 1     |
    | Cat  | 2     |
    | Ox   | 3     |
decks in deck
deck "Low"
    2 "Ant"
deck "Middle"
    2 "Cat"
deck "Mixed"
    1 "Ant"
    3 "Ox"
play
    for player in seats
        shuffle player.deck
        move top(player.deck) to player.table
define score(player) = sum(player.table.power)
"""


@pytest.fixture
def clash():
    return {"game": write(".", "clash.rules", CLASH).name}


def test_each_deck_meets_each_other_in_both_seats(figures, simulate, clash):
    result = figures("--decks", "all", "--games", 240, **clash)
    decks = {deck["name"]: deck["against"] for deck in result["decks"]}
    assert [*decks] == ["Mixed", "Middle", "Low"]
    assert (decks["Middle"]["Low"]["count"], decks["Middle"]["Low"]["of"]) == (80, 80)
    assert decks["Mixed"]["Middle"]["low"] < 3 / 4 < decks["Mixed"]["Middle"]["high"]
    # Two Ants draw, and that is no win for either.
    assert decks["Low"]["Mixed"]["count"] == 0
    assert decks["Mixed"]["Low"]["count"] + result["draws"] == 80
    assert result["findings"][0]["headline"] == "The deck Mixed has an advantage."
    rows = simulate("--decks", "low,middle", "--games", 4, "--csv", **clash).stdout.splitlines()
    assert [row.split(",")[-2] for row in rows] == ["deck_1", "Low", "Low", "Middle", "Middle"]


def test_a_file_meets_a_list_and_a_sweep_shows_what_a_card_does_to_its_deck(
    figures, simulate, clash
):
    write(".", "<b>.txt", "2 Ox\n")
    arguments = ("--decks", "<b>.txt,Middle", "--sweep", "Ox.power=0", "--games", 20)
    [comparison] = figures(*arguments, **clash)["comparisons"]
    [change] = [x for x in comparison["differences"] if x["measure"] == "wins of the deck Middle"]
    assert (change["before"], change["after"], change["verdict"]) == (0, 1, "clear")
    assert "<b>.txt" in simulate(*arguments, "--report", "r.html", **clash).stdout
    assert "<b>" not in Path("r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("flags", ["--deck 1=ox.txt --deck 2=Low", "--decks ox.txt,Low"])
def test_the_command_that_replays_a_game_has_its_decks(figures, clash, flags):
    write(".", "ox.txt", "2 Ox\n")
    write(".", "clash.rules", CLASH.replace("= sum(", "= 1 / (count(player.deck) - 1) + sum("))
    [fault] = figures(*flags.split(), "--games", 1, **clash)["faults"]
    assert flags in fault["replay"] and "Ox" in cli(*shlex.split(fault["replay"])[1:]).stdout


@pytest.mark.parametrize(
    ("flags", "status", "reason"),
    [
        ("--decks Low", 2, "2 to 8 deck lists"),
        ("--decks Low,low", 2, "2 to 8 deck lists"),
        ("--decks Low,Mixd", 1, 'did you mean "Mixed"'),
        ("--decks all --deck 1=Low", 2, "not both"),
    ],
)
def test_bad_input_is_refused_before_any_game(simulate, clash, flags, status, reason):
    result = simulate(*flags.split(), **clash)
    assert (result.exit_code, result.stdout, reason in result.stderr) == (status, "", True)


def test_a_card_is_judged_among_the_seats_that_brought_it(figures, clash):
    rows = {row["card"]: row for row in figures("--decks", "all", **clash)["by_card"]}
    assert rows["Cat"]["had"]["value"] == 1
    ox = rows["Ox"]
    assert ox["had"]["low"] < 3 / 4 < ox["had"]["high"]
    # Without it, that deck has only an Ant.
    assert (ox["won_with"]["value"], ox["won_without"]["value"]) == (1, 0)

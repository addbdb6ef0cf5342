"""`cardwright simulate`: its figures, findings and comparisons, and what it does with faults."""

import csv
import io
import pickle
import shlex
import shutil

import pytest

from cardwright.tools.balance.games import Job, records
from cardwright.tools.balance.tally import Totals
from cardwright.tools.balance.versions import versions
from support import cli, write


def headlines(result):
    return [finding["headline"] for finding in result["findings"]]


def rows(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def differences(result, place=0):
    return {each["measure"]: each for each in result["comparisons"][place]["differences"]}


def test_the_figures_are_those_that_the_rules_give(figures):
    result = figures("--games", 300)
    assert (result["games"], result["unfinished"], result["errors"]) == (300, 0, 0)
    assert sum(result["wins"].values()) == 300 + result["shared_wins"]
    assert result["actions"] == {"play": 1200}
    assert sum(card["times"] for card in result["cards"]) == 1200
    assert result["turns"]["counts"] == {"4": 300}
    assert result["scores"]["1"]["low"] < 8 + 10.5 < result["scores"]["1"]["high"]
    assert headlines(result) == ["No seat has a clear advantage.", "A typical game takes 4 turns."]


def test_the_rows_add_up_to_the_figures(simulate, figures):
    arguments = ("--games", 30, "--seats", "greedy,random,random", "--rotate")
    games, result = rows(simulate("--csv", *arguments)), figures(*arguments)
    assert [[game[f"bot_{n}"] for n in "123"].index("greedy") for game in games] == [0, 1, 2] * 10
    assert {n: sum(int(game[f"won_{n}"]) for game in games) for n in "123"} == result["wins"]
    won = sum(g[f"won_{n}"] == "1" for g in games for n in "123" if g[f"bot_{n}"] == "greedy")
    assert (result["by_bot"]["greedy"]["count"], result["by_bot"]["random"]["of"]) == (won, 60)


def test_a_wrapped_finding_is_not_padded_with_spaces(simulate, variant):
    giant = variant("giant", 'card "Giant": Fighter in deck, 3 copies, power 30')
    findings = simulate("--variant", giant).stdout.partition("Findings")[2].splitlines()
    assert any("Giant may be too strong" in line for line in findings)
    assert findings == [line.rstrip() for line in findings]


def test_another_seed_shares_no_game(simulate):
    one, two = (
        {g["seed"] for g in rows(simulate("--csv", "--games", 5, "--seed", n))} for n in "12"
    )
    assert len(one | two) == 10


def test_a_seats_advantage_is_found(figures):
    assert "Seat 1 has an advantage." in headlines(figures("--set", "head_start=6"))


def test_order_of_play_is_told_from_the_seat(figures, variant):
    starter = variant(
        "starter",
        "replace play",
        "    let starter = random(seats)",
        "    turn of starter",
        "        act",
        "        end the game won by me",
    )
    result = figures("--variant", starter, "--games", 60)
    assert [result["by_order"][n]["count"] for n in "12"] == [60, 0]
    assert headlines(result)[0] == "Whoever plays 1st has an advantage."


def test_a_bot_that_keeps_its_seat_is_not_taken_for_the_seat(figures):
    found = headlines(figures("--games", 20, "--seats", "greedy,random"))
    assert "A seat's advantage may be its bot's." in found


def test_a_planted_overpowered_card_is_found(figures, variant):
    planted = variant("planted", 'change card "Monk": power 16')
    found = headlines(figures("--variant", planted, "--seats", "greedy"))
    assert [each for each in found if "strong" in each] == ["Monk may be too strong."]


def test_a_new_overpowered_card_is_found_by_a_comparison(figures, variant):
    added = variant("dragons", 'card "Dragon": Fighter in deck, 3 copies, power 20')
    found = headlines(figures("--compare", added))
    assert found[:2] == ["dragons changes the game.", "With dragons: Dragon may be too strong."]


def test_a_card_that_can_never_be_played_is_found(figures, variant):
    banned = variant(
        "banned",
        'card "Ghost": Fighter in deck, power 4',
        "wrap action play",
        '    require card is not "Ghost" else "Not that one."',
        "    original()",
    )
    assert "Ghost was never used." in headlines(figures("--variant", banned, "--games", 60))


def test_a_card_that_works_where_it_lies_is_not_expected_to_be_played(figures, variant):
    spells = variant(
        "spells",
        "type Spell",
        "action cast",
        "    choose spell from me.hand where it is Spell",
        "    move spell to me.table",
        "    run spell.action",
        "wrap action play",
        '    require card is Fighter else "Only Fighters."',
        "    original()",
        *(f'card "{name}": Spell in deck, 3 copies\n    action\n        stop' for name in "ABC"),
        'card "Dud": Spell in deck, 3 copies',
        "    action",
        '        require me.luck < 0 else "Never."',
        'card "Charm": Spell in deck, 3 copies',
        "    in hand, after turn(me)",
        "        add 1 to me.luck",
    )
    found = figures("--variant", spells, "--games", 100)
    assert found["passive"] == ["Charm"]
    assert "Dud was never used." in headlines(found)


def test_a_game_does_not_differ_from_its_own_copy(figures):
    shutil.copy("duel.rules", "copy.rules")
    result = figures("--compare", "copy.rules", "--games", 40, "--seats", "search:6")
    assert headlines(result)[0] == "copy.rules makes no difference."
    changes = {(each["change"]["value"], each["verdict"]) for each in differences(result).values()}
    assert changes == {(0, "within noise")}


def test_a_change_of_luck_alone_is_said_to_be_noise(figures, variant):
    rolls = ["    for player in seats", "        set player.luck = random(1 to 20)"]
    rerolled = variant(
        "rerolled", "effect roll()", *rolls, "wrap play", "    original()", "    roll()"
    )
    result = figures("--compare", rerolled)
    assert result["comparisons"][0]["alike"] < 10
    assert headlines(result)[0] == "rerolled makes no clear difference."


def test_a_sweep_pairs_the_seeds(figures):
    result = figures("--sweep", "head_start=0..1,10", "--games", 100)
    assert [each["version"]["name"] for each in result["comparisons"]] == [
        "head_start=1",
        "head_start=10",
    ]
    # Scores vary by far more than one point, so only pairing can measure this exactly.
    assert differences(result)["score of seat 1"]["change"] == {"value": 1, "low": 1, "high": 1}
    assert differences(result, 1)["wins of seat 1"]["verdict"] == "clear"


def test_a_game_that_runs_too_long_is_counted(simulate, figures):
    assert figures("--games", 5, "--max-turns", 4)["unfinished"] == 0
    result = figures("--games", 5, "--max-turns", 3)
    assert (result["games"], result["unfinished"], result["wins"]) == (5, 5, {"1": 0, "2": 0})
    assert "Unfinished, in turn 4." in cli(*shlex.split(result["replay_unfinished"])[1:]).stdout
    shown = simulate("--games", 5, "--max-turns", 3)
    assert (shown.exit_code, "5 of 5 games did not end within 3 turns" in shown.stdout) == (0, True)


def test_a_turn_that_never_ends_is_cut_off_too(figures, variant):
    endless = variant("endless", "replace play", "    repeat", "        seat(1) chooses n from [1]")
    assert figures("--variant", endless, "--games", 2, "--max-turns", 5)["unfinished"] == 2


def test_capek_is_unfinished_if_everyone_only_draws(figures, monkeypatch):
    monkeypatch.syspath_prepend(".")
    choose = "def choose(self, decision):\n        return decision.moves[0]"
    write(".", "drawer.py", f"class Drawer:\n    {choose}\n")
    result = figures("--seats", "drawer:Drawer", "--games", 2, "--max-turns", 150, game="capek")
    assert (result["unfinished"], "build" in result["actions"]) == (2, False)


@pytest.mark.parametrize(
    ("rule", "lines"),
    [
        ("wrap setup", ["    original()", "    set seat(1).luck = 1 / random([0, 1, 1])"]),
        (
            "wrap action play",
            ["    original()", '    set me.luck = 1 / number(card is not "Monk")'],
        ),
    ],
)
def test_a_rule_error_is_reported_once_and_can_be_replayed(simulate, variant, rule, lines):
    faulty = variant("faulty", rule, *lines)
    result = simulate("--variant", faulty, "--games", 30, "--csv", "--seats", "random,greedy")
    statuses = [game["status"] for game in rows(result)]
    assert (result.exit_code, len(statuses), set(statuses)) == (1, 30, {"error", "finished"})
    assert result.stderr.count("faulty.rules:4:") == 1
    assert f"this ended {statuses.count('error')} games" in result.stderr
    again = cli(*shlex.split(result.stderr.partition("to replay one: cardwright")[2]))
    assert (again.exit_code, "faulty.rules:4:" in again.stderr) == (1, True)


def test_any_game_is_replayed_from_its_seed(simulate):
    arguments = ("--seats", "search:5,random", "--rotate", "--seed", 3)
    for game in rows(simulate("--csv", "--games", 4, *arguments)):
        shown = simulate(*arguments, "--replay", game["seed"]).stdout
        assert f"seed {game['seed']}: {game['bot_1']}, {game['bot_2']}\n" in shown
        assert shown.endswith(f"Scores: {game['score_1']}, {game['score_2']}.\n")


def test_a_bot_that_prints_or_fails_does_not_spoil_the_results(simulate, monkeypatch):
    monkeypatch.syspath_prepend(".")
    bot = """
        class Noisy:
            def __init__(self, seed):
                self.odd = seed % 2
            def choose(self, decision):
                print("thinking")
                return decision.moves[0 // self.odd]
        """
    write(".", "noisy.py", bot)
    result = simulate("--seats", "noisy:Noisy,random", "--games", 12, "--csv")
    assert {game["status"] for game in rows(result)} == {"error", "finished"}
    assert (result.exit_code, result.stderr.count("noisy.py:6: ZeroDivisionError")) == (1, 1)


def test_names_stay_text(simulate, variant):
    odd = variant("odd", 'card "[red]<b>x</b>": Fighter in deck, 9 copies, power 4')
    shown = simulate("--variant", odd, "--games", 9).stdout
    assert "[red]<b>x</b>" in shown
    assert "\x1b" not in shown
    shutil.copy(odd, "=1+1.rules")
    assert rows(simulate("--compare", "=1+1.rules", "--games", 1, "--csv"))[1]["version"] == "'=1+1"


def test_the_totals_do_not_grow_with_the_games():
    job = Job(versions("duel.rules", 2, [], {}, sweep=("rounds", ["3"])), ("random", "random"))
    run, sizes = Totals(job, 0, 0), []
    for block in (range(1, 101), range(101, 601)):
        for seed in block:
            run.add(records(job, seed))
        sizes.append(len(pickle.dumps((run.tallies, run.pairs))))
    assert sizes[1] < 1.1 * sizes[0]


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [
        ("--games 0", 2, "--games"),
        ("--seats human,random", 2, "only bots take part"),
        ("--seats random,gredy", 2, 'did you mean "greedy"'),
        ("--seats random,random --players 3", 2, "--seats names 2 bots"),
        ("--seats random,random,random,random,random", 1, "2 to 4"),
        ("--json --csv", 2, "not both"),
        ("--replay 1 --json", 2, "shows one game"),
        ("--sweep rounds", 2, "OPTION=3..7"),
        ("--sweep rounds=1..999999999999", 2, "at most 30 values"),
        ("--sweep rounds=1,2 --sweep head_start=1,2", 2, "one option at a time"),
        ("--sweep round=1..2", 1, "rounds"),
        ("--sweep rounds=few", 1, "few"),
        ("--compare nothing_here", 1, "there is no such variant"),
        ("--report nowhere/page.html", 2, "there is no folder"),
        ("--report duel.rules", 2, "is no HTML page"),
    ],
)
def test_bad_input_is_refused_before_any_game(simulate, arguments, status, reason):
    result = simulate(*arguments.split())
    assert (result.exit_code, result.stdout) == (status, "")
    assert reason in result.stderr

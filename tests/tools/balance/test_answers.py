"""A designer's answers: each card's row, what a card causes, skill, leads, counts and sweeps."""

import shlex

import pytest

from cardwright.tools.balance.figures import summarise
from cardwright.tools.balance.games import Job, records, seeds
from cardwright.tools.balance.tally import Totals
from cardwright.tools.balance.versions import cards_named, versions
from support import cli, sized, write

#: Seat 1 always leads after the first round, and seat 2 after the others.
RACE = """
game Race
    players 2
variable points per player = 0
play
    for round in 1 to 4
        for player in seats
            turn of player
                act
                add (if player is seat(1) then 3 else 2 * round) to player.points
action walk
    stop
action run
    require me is seat(2)
    stop
define score(player) = player.points
table
    count "Steps" per player = player.points
    count "Gap" = seat(2).points - seat(1).points
"""
CLIMB = """
game Climb
    players {players}
variable height = 0
play
    repeat 4 times
        turn of 1
            act
    {ending}
action up
    add 1 to height
action rest
    stop
define score(player) = height
"""


def headlines(result):
    return [finding["headline"] for finding in result["findings"]]


def by_name(rows, key="name"):
    return {row[key]: row for row in rows}


def test_each_card_has_one_row(figures, variant):
    giant = variant("giant", 'card "Giant": Fighter in deck, power 99')
    result = figures("--variant", giant, "--games", 300)
    rows = by_name(result["by_card"], "card")
    assert [*rows] == ["Archer", "Knight", "Monk", "Pike", "Rogue", "Squire", "Giant"]
    row = rows["Giant"]
    assert (row["basis"], row["use"], row["had"]["of"]) == ("drawn", "play", 600)
    # Three cards of nineteen are dealt to a seat, and it plays two of them.
    assert row["had"]["low"] < 3 / 19 < row["had"]["high"]
    assert row["played"]["low"] < 2 / 19 < row["played"]["high"]
    assert row["won_with"]["low"] > 0.6 > 0.5 > row["won_without"]["value"]
    wins = sum(result["wins"].values()) - 2 * result["draws"]
    assert row["won_with"]["count"] + row["won_without"]["count"] == wins


def test_a_card_in_a_seats_own_deck_is_not_drawn_and_one_taken_in_the_open_is_gained(
    figures, variant
):
    lines = (
        "zone stock per player: hidden pile",
        "zone market: open",
        'card "Buried": Fighter in market, power 0',
        'card "Bought": Fighter in market, power 0',
        "wrap setup",
        "    original()",
        '    move "Buried" to seat(1).stock',
        '    move "Bought" to seat(1).table',
    )
    rows = by_name(figures("--variant", variant("more", *lines), "--games", 4)["by_card"], "card")
    assert rows["Buried"]["had"]["count"] == 0
    assert (rows["Bought"]["basis"], rows["Bought"]["had"]["value"]) == ("gained", 0.5)


def test_the_causal_figure_ranks_a_strong_card_first_and_a_blank_last(figures, variant):
    planted = variant("planted", 'change card "Monk": power 12', 'change card "Pike": power 0')
    result = figures("--variant", planted, "--cause", "all", "--games", 200)
    first, *_, last = result["causes"]
    assert [(each["name"], each["verdict"]) for each in (first, last)] == [
        ("Monk", "clear"),
        ("Pike", "clear"),
    ]
    # A Monk is played two times in three, in the place of a card that is worth 3.2 on average.
    assert first["score"]["low"] < 2 / 3 * (12 - 3.2) < first["score"]["high"]
    assert headlines(result)[:2] == [
        "Monk helps the seat that is dealt it.",
        "Pike harms the seat that is dealt it.",
    ]


def test_identical_cards_are_seldom_said_to_differ(variant):
    # Each name that is played draws another roll of the dice, which is no better than the last.
    lines = (
        "wrap play",
        "    original()",
        "    for card in seats.table",
        "        repeat position(card, all_cards) times",
        "            set card.owner.luck = random(1 to 20)",
    )
    rerolled = variant("rerolled", *lines)
    played = versions("duel.rules", 2, [str(rerolled)], {})
    job = Job(played, ("random", "random"), causes=cards_named(played[0], ["Fighter"]))
    runs, differing = sized(10, 200), 0
    for seed in range(runs):
        totals = Totals(job, seed, 20)
        for each in seeds(seed, sized(20, 60)):
            totals.add(records(job, each))
        causes = summarise(totals).baseline.causes
        assert len(causes) == 6 and any(each.wins.value for each in causes)
        differing += any(each.verdict == "clear" for each in causes)
    assert differing <= runs / 10


def test_a_card_that_only_goes_with_winning_causes_nothing(figures, variant):
    lines = (
        'card "Crown": Fighter in deck, power 4',
        "wrap play",
        "    original()",
        '    move deck where it is "Crown" to highest(seats by score(it)).hand',
    )
    arguments = ("--variant", variant("crowned", *lines), "--games", 150)
    assert "Crown may be too strong." in headlines(figures(*arguments))
    tried = headlines(figures(*arguments, "--cause", "crown"))
    assert tried[0] == "Being dealt Crown makes no clear difference."
    assert "Crown may be too strong." not in tried


def test_a_card_that_no_shuffle_deals_is_said_not_to_be_tried(figures, variant):
    aside = variant("aside", "zone box: open", 'card "Lid": Fighter in box, power 0')
    result = figures("--variant", aside, "--cause", "Lid", "--games", 4)
    assert (result["causes"], result["undealt"]) == ([], ["Lid"])
    assert "Lid could not be tried." in headlines(result)


def test_leads_choices_and_counts_are_those_of_the_rules(figures, simulate):
    write(".", "race.rules", RACE)
    result = figures("--games", 20, game="race.rules")
    assert result["decisions"] == {"count": 160, "forced": 0.5, "choices": 1.5}
    # The rounds end 3-2, 6-6, 9-12 and 12-20.
    assert (result["leads"]["changes"]["value"], result["leads"]["held"]["value"]) == (1, 0)
    counts = {(x["label"], x["seat"]): x["mean"]["value"] for x in result["counts"]}
    assert counts == {("Steps", 1): 12, ("Steps", 2): 20, ("Gap", 0): 8}
    assert "Steps, seat 2" in simulate("--games", 5, game="race.rules").stdout


def test_a_count_that_fails_is_an_error_at_its_line(simulate):
    write(".", "race.rules", RACE + '    count "Odd" = 1 / (seat(1).points - 12)\n')
    done = simulate("--games", 2, game="race.rules")
    assert (done.exit_code, "race.rules:19:" in done.stderr) == (1, True)


def test_bots_that_do_no_better_than_chance_are_warned_of(figures, variant):
    assert headlines(figures("--seats", "greedy", "--games", 40))[0] == (
        "The bots do little better than chance."
    )
    uneven = variant("uneven", 'change card "Monk": power 30', 'change card "Pike": power -30')
    result = figures("--seats", "greedy", "--games", 60, "--variant", uneven)
    assert result["beats_chance"] and "Skill matters." in headlines(result)
    assert figures("--games", 5)["skill"] is None


@pytest.mark.parametrize(("players", "who"), [(1, "The bot"), (3, "The table")])
def test_a_game_without_rivals_is_told_in_its_own_terms(figures, simulate, players, who):
    game = {"game": write(".", "c.rules", CLIMB.format(players=players, ending="stop")).name}
    result = figures("--games", 200, **game)
    assert result["by_score"] and headlines(result)[0].startswith(f"{who} scores ")
    assert result["scores"]["1"]["value"] == pytest.approx(2, abs=0.2)
    shown = simulate("--games", 9, "--report", "r.html", **game).stdout
    assert "seat 1" not in shown and "Wins" not in shown

    ending = "end the game won by (if height is 4 then seats else nothing)"
    write(".", "c.rules", CLIMB.format(players=players, ending=ending))
    result = figures("--games", 200, **game)
    assert not result["by_score"] and headlines(result)[0].startswith(f"{who} wins ")
    assert result["by_seat"]["1"]["low"] < 1 / 16 < result["by_seat"]["1"]["high"]


def test_a_cards_field_is_swept_over_any_variant_and_can_be_replayed(figures, variant):
    arguments = ("--variant", variant("weak", 'change card "Monk": power 1'), "--games", 40)
    result = figures(*arguments, "--sweep", "monk.Power=1,9", "--max-turns", 3)
    [version] = [each["version"] for each in result["comparisons"]]
    assert version["name"] == "Monk.Power=9"
    assert "Duel (Monk.Power=9)" in cli(*shlex.split(version["replay_unfinished"])[1:]).stdout
    written = variant("strong", 'change card "Monk": power 9')
    swept = figures(*arguments, "--sweep", "Monk.power=9")["comparisons"][0]["version"]
    assert swept["scores"] == figures("--variant", written, "--games", 40)["scores"]


def test_findings_are_few_and_the_weightiest_comes_first(figures, variant):
    lines = [f'card "Ace {n}": Fighter in deck, 2 copies, power {20 + n}' for n in range(4)]
    result = figures("--variant", variant("many", *lines), "--set", "head_start=25", "--games", 600)
    assert headlines(result)[0] == "Seat 1 has an advantage."
    assert len(headlines(result)) <= 5


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [
        ("--cause Monck", 2, 'did you mean "Monk"'),
        ("--cause Monk --csv", 2, "takes no --csv"),
        ("--sweep Monck.power=1..2", 2, 'did you mean "Monk"'),
        ("--sweep Monk.speed=1..2", 2, "it has copies and power"),
        ("--sweep Monk.power=lots", 1, 'power must be a whole number, not "lots"'),
    ],
)
def test_bad_input_is_refused_before_any_game(simulate, arguments, status, reason):
    result = simulate(*arguments.split())
    assert (result.exit_code, result.stdout) == (status, "")
    assert reason in result.stderr


def test_a_card_that_every_seat_has_goes_by_who_played_it_most(figures, variant):
    lines = (
        'change card "Monk": power 40, 30 copies',
        "wrap setup",
        "    original()",
        "    deal(9)",
    )
    result = figures("--variant", variant("crowd", *lines), "--games", 100)
    row = by_name(result["by_card"], "card")["Monk"]
    assert (row["had"]["value"], row["is_common"], row["won_with"]["value"]) == (1, True, 1)
    assert row["won_without"]["value"] < 0.5


def test_a_card_that_is_played_unseen_is_played_though_no_move_named_it(figures, shared_games):
    result = figures("--games", 10, game="signal_fires")
    row = by_name(result["by_card"], "card")["Red 1"]
    assert (result["goal"], result["cards"], row["basis"]) == ("shared", [], "drawn")
    assert row["use"] == "light (unseen)" and row["played"]["count"]


def test_what_the_bots_have_to_say_is_said_once_and_apart_from_the_results(simulate, monkeypatch):
    monkeypatch.syspath_prepend(".")
    bot = """
        import logging
        class Slowed:
            def choose(self, decision):
                logging.getLogger("cardwright").warning("A rule takes %d%%.", decision.seat)
                return decision.moves[0]
        """
    write(".", "slowed.py", bot)
    done = simulate("--seats", "slowed:Slowed", "--games", 3, "--json")
    assert done.stderr == "A rule takes 1%.\n" and "A rule" not in done.stdout


def test_a_card_is_not_taken_to_be_there_for_discarding(figures, shared_games):
    rows = by_name(figures("--games", 5, game="cardtropolis")["by_card"], "card")
    uses = [rows[card]["use"] for card in ("Body Swap", "Mammoth", "The Machine")]
    assert uses == ["play", "capture ... with", "capture"]

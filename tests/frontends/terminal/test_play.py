"""`cardwright play` with piped input, as a script sees it."""

import json
import shlex
from pathlib import Path

import pytest

import cardwright
from cardwright.session import seats
from support import RAID, cli, write

pytestmark = pytest.mark.usefixtures("own_folders", "shared_games")

OPEN_RACE = """
    game Race
        players 2
    variable spot per player = 0
    play
        repeat until max(seats.spot) >= 20
            for player in seats
                turn of player
                    act
    action step
        choose length from [1, 2, 10]
        add length to me.spot
    define score(player) = player.spot
"""


def play(typed, *more, game=RAID, seats="human,human"):
    result = cli(
        "play", game, "--seats", seats, "--seed", 1, "--save", "s.json", *more, typed=typed
    )
    steps = json.loads(Path("s.json").read_text())["steps"]
    result.moves = [step["move"] for step in steps if "move" in step]
    return result


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("storm Old Mill with Ram", "storm Old Mill with Ram"),
        ("  STORM  old mill WITH ram ", "storm Old Mill with Ram"),
        ("st old ram", "storm Old Mill with Ram"),
        ("st keep ram, pike", "storm High Keep with Pike Chief, Ram"),
        ("st hi w pike and ram", "storm High Keep with Pike Chief, Ram"),
        ("storm mill scout, scout chief", "storm Old Mill with Scout, Scout Chief"),
        ("dr", "draw"),
        ("storm\nold\nram\n1", "storm Old Mill with Ram"),
        ("storm old\nback\ndraw", "draw"),
        ("storm high\ndraw", "draw"),
        ("1\n1\n1\n1", "storm Old Mill with Pike Chief"),
        ("# a remark\n\n2.", "draw"),
    ],
)
def test_a_move_is_picked_by_number_or_typed_in_short(typed, move):
    result = play(typed)
    assert (result.moves, result.stderr, result.exit_code) == ([move], "", 0)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("storm High Keep with Ram", "High Keep needs 7."),
        ("st high ram", "High Keep needs 7."),
        # Each of these begins a legal move, which must not be made in its place.
        ("storm Old Mill with Scout", "Old Mill needs 3."),
        ("storm Old Mill with Scout Chief", "Old Mill needs 3."),
        ("storm Old Mill with Giant", "Giant is not in hand[1]."),
        ("giant", "You do not hold Giant."),
        ("dance", '"dance" is not a move now.'),
        ("0", "Pick a number from 1 to 7."),
        ("9" * 5000, "is not a move now"),
        ("x " * 6000, "at most 10,000 letters"),
        ("wait\0", "A line is skipped"),
        ("l", '"l" could be levy, look or log.'),
        ("/dance", 'There is no command "dance".'),
        ("card Chief", "Which card: Scout Chief or Pike Chief?"),
        ("card Gaint", 'There is no card called "Gaint"; did you mean "Giant"?'),
        ("look attic", "the zones are deck, hand, forts, held and spent."),
        ("peek", "start with --practice"),
        ("undo", "There is no move to take back."),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(typed, reason):
    result = play(typed)
    assert reason in result.stderr
    assert (result.moves, result.exit_code) == ([], 0)


def test_a_number_in_a_move_is_never_short_for_a_larger_one():
    game = write(".", "race.rules", OPEN_RACE.replace("[1, 2, 10]", "[2, 10]"))
    assert play("step 1\nst 10", game=game).moves == ["step 10"]


@pytest.mark.parametrize(
    ("encoding", "end"),
    [("utf-8", "\r"), ("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n")],
)
def test_piped_moves_may_be_saved_in_any_way(encoding, end):
    typed = end.join(["wait", "storm\u00a0Old Mill with Ram"]).encode(encoding)
    assert play(typed).moves == ["wait", "storm Old Mill with Ram"]


def test_the_lookups_answer_from_the_seat():
    shown = play("help\ncard pike\nlook hand\nlook hand 2\ndraw\nwait\nlog\nrules").stdout
    assert "Spend units to take a fort." in shown
    assert "Pike Chief (Unit, 2 copies)\npower: 3\n" in shown
    assert "> look hand\nhand[1]  Scout (power 1), Scout Chief (power 2)" in shown
    assert "> look hand 2\nhand[2]: 4 cards\n" in shown
    assert "Turn 2: seat 2\n  Seat 2: wait\n" in shown
    assert "Small, and with one of each kind of decision." in shown


def test_an_action_named_like_a_command_stays_playable_and_so_does_the_command():
    result = play("storm old ram\npass\n/help\nhelp giant\nhelp ram")
    assert result.moves == ["storm Old Mill with Ram", "pass", "help Ram"]
    assert "  /help  " in result.stdout
    assert "(The command is /help.)" in result.stderr


def test_a_hint_is_the_winning_move():
    game = write(".", "race.rules", OPEN_RACE)
    assert "Hint: step 10\n" in play("step 10\nstep 10\nhint", game=game).stdout


def test_quit_leaves_at_once_and_says_how_to_go_on():
    result = play("wait\nquit\nwait")
    assert result.moves == ["wait"]
    assert result.stdout.endswith("To go on: cardwright resume s.json\n")


def test_ctrl_c_while_a_bot_thinks_leaves_cleanly_with_the_game_saved():
    write(
        ".", "impatient.py", "class Bot:\n    def choose(self, _):\n        raise KeyboardInterrupt"
    )
    result = play("wait", seats="human,impatient:Bot")
    assert (result.moves, result.exit_code) == (["wait"], 0)


def test_the_end_names_the_winner_and_the_scores():
    game = write(".", "race.rules", OPEN_RACE)
    shown = play("step 10\nstep 2\nstep 10\nstep 1", game=game).stdout
    assert "Race | Game over | Score: 20 (seat 1), 3 (seat 2)\n" in shown
    assert "Seat 1 wins.\n" in shown


def test_the_usual_opponent_is_search_and_a_seed_repeats_the_game():
    game = write(".", "race.rules", OPEN_RACE)
    runs = [cli("play", game, "--seed", 4, "--save", "s.json", typed="1\n" * 9) for _ in "ab"]
    assert runs[0].stdout == runs[1].stdout
    assert "Seat 2 wins." in runs[0].stdout
    assert json.loads(Path("s.json").read_text())["seats"] == ["human", "search"]


@pytest.mark.parametrize("game", ["capek", "cardtropolis"])
def test_a_bundled_game_can_be_played_by_number(game):
    result = cli("play", game, "--seats", "human,random", "--seed", 2, typed="1\n" * 12)
    assert (result.stderr, result.exit_code) == ("", 0)
    assert "Since your last move" in result.stdout
    assert max(map(len, result.stdout.splitlines())) <= 80


def test_bots_alone_print_the_whole_game():
    shown = play("", game=write(".", "race.rules", OPEN_RACE), seats="random,random")
    assert [line[10:] for line in shown.stdout.splitlines() if line[:6] == "  Seat"] == shown.moves
    assert "Game over" in shown.stdout


def test_bots_that_never_finish_are_stopped(monkeypatch):
    monkeypatch.setattr(seats, "MOST_BOT_MOVES", 30)
    game = write(".", "race.rules", OPEN_RACE.replace("add length", "add 0"))
    result = play("", game=game, seats="random,random")
    assert (len(result.moves), result.exit_code) == (30, 0)
    assert "stopped after 30 moves" in result.stderr
    assert len(play("1\n" * 40, game=game, seats="human,random").moves) == 80


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--seats", "human,serch"], 'did you mean "search"?'),
        (["--seats", "human,,human"], "a seat has no name"),
        (["--seats", "human,human", "--players", "3"], "--players is 3, but --seats names 2"),
    ],
)
def test_wrong_seats_are_wrong_usage(arguments, reason):
    result = cli("play", RAID, *arguments)
    assert result.exit_code == 2
    assert reason in result.stderr


def test_a_rule_error_gives_its_line_and_a_command_that_repeats_it():
    result = cli("play", RAID, "--seats", "human,human", typed="draw\njam")
    line = RAID.read_text().splitlines().index("    set tally = 1 / (tally - tally)") + 1
    assert result.exit_code == 1
    assert f"raid.rules:{line}:" in result.stderr
    command = shlex.split(result.stderr.partition("To see it again: cardwright")[2])
    again = cli(*command)
    assert again.exit_code == 1
    assert result.stderr.startswith(again.stderr)
    assert "Seat 2: Your move." in cli("resume", command[-1]).stdout


# Undo


def test_undo_takes_back_a_move_that_showed_nothing():
    result = play("levy\nundo\nwait")
    assert (result.moves, result.stderr) == (["wait"], "")


def test_undo_goes_back_over_the_bots_where_nothing_is_hidden():
    game = write(".", "race.rules", OPEN_RACE)
    result = play("step 1\nstep 2\nundo\nundo\nstep 10", game=game, seats="human,random")
    assert (result.moves[0], len(result.moves), result.stderr) == ("step 10", 2, "")


@pytest.mark.parametrize("coin_seed", [1, 7])
@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("draw", "a hidden card has been seen"),
        ("glance", "a hidden card has been seen"),
        ("spy", "something hidden, or left to chance, has been seen"),
    ],
)
def test_undo_is_refused_once_anything_hidden_has_been_seen(move, reason, coin_seed):
    alone = write(".", "alone.rules", RAID.read_text().replace("2 to 4", "1"))
    result = play(f"{move}\nundo", "--seed", coin_seed, game=alone, seats="human")
    assert result.moves == [move]
    assert reason in result.stderr


def test_undo_is_refused_after_an_opponent_with_a_secret_hand_has_answered():
    write(".", "idle.py", "class Bot:\n    def choose(self, _):\n        return 'wait'")
    result = play("wait\nundo", seats="human,idle:Bot")
    assert result.moves == ["wait", "wait"]
    assert "another player's move has been seen" in result.stderr


def test_undo_knows_what_was_seen_before_the_game_was_saved():
    play("draw")
    assert "No undo" in cli("resume", "s.json", typed="undo").stderr


# Practice


def test_practice_allows_any_undo_even_after_the_end():
    assert play("draw\nundo\nwait", "--practice").moves == ["wait"]
    game = write(".", "race.rules", OPEN_RACE)
    result = play("step 10\nstep 1\nstep 10\nstep 1\nundo\nstep 10", "--practice", game=game)
    assert "Seats 1 and 2 win." not in result.stdout
    assert result.moves == ["step 10", "step 1", "step 10", "step 10"]


def test_a_given_card_can_be_played_at_once_and_is_kept_in_the_save():
    result = play("give giant\ngive shield to 2\nstorm high giant\npl", "--practice")
    assert result.moves == ["storm High Keep with Giant", "play Shield"]
    zones = cardwright.resume("s.json").zones()
    assert (sorted(zones["spent"]), zones["held[1]"]) == (["Giant", "Shield"], [])


def test_a_gift_can_go_to_any_zone_and_be_taken_back():
    shown = play("give old mill to held 2\nundo\ngive ram\ngive ram\ngive ram to 9", "--practice")
    assert "Score: 0 (you), 3 (seat 2)" in shown.stdout
    assert shown.stderr == "hand[1] has every Ram already.\nThe seats are 1 to 2.\n"
    assert cardwright.resume("s.json").zones()["held[2]"] == []


def test_peek_shows_what_is_hidden():
    top = cardwright.load(RAID).start(1).zones()["deck"][0]
    assert f"> peek deck\ndeck  {top} (" in play("peek deck", "--practice").stdout


def test_why_names_the_rules_that_fired_or_refused_with_their_lines():
    lines = [line.strip() for line in RAID.read_text().splitlines()]

    def cited(start, between=""):
        number, text = next(each for each in enumerate(lines, 1) if each[1].startswith(start))
        return f"raid.rules:{number}  {between}{text[:30]}"

    typed = "why\nst old ram\npass\nwhy\nst high ram\nwhy"
    _, set_up, moved, refused = play(typed, "--practice").stdout.split("> why")
    assert cited("shuffle deck") in set_up
    assert cited("move fort to me.held") in moved
    assert cited("move units") not in moved
    assert cited("require sum", "refuses: ") in refused
    assert "No rule refused the move" in play("storm moon\nwhy", "--practice").stdout


# Scenarios

SCENARIOS = """
    scenarios of raid

    scenario "A giant"
        given hand[1]: "Giant"
        given tally = 40
        play storm High Keep with Giant

    scenario "Another"
        play wait
"""


def test_play_starts_from_a_scenario_and_the_save_outlives_it():
    files = [write(".", "raid.rules", RAID.read_text()), write(".", "cases.rules", SCENARIOS)]
    result = play("storm old giant", "--scenario", "A giant", game="cases.rules")
    assert "tally: 40" in result.stdout
    assert result.moves == ["storm Old Mill with Giant"]
    assert "A giant" in cli("play", "cases.rules").stderr
    for file in files:
        file.unlink()
    state = cardwright.resume("s.json")
    state.play("pass")
    cardwright.save(state, "t.json")
    zones = cardwright.resume("t.json").zones()
    assert (zones["hand[1]"], zones["held[1]"], zones["spent"]) == ([], ["Old Mill"], ["Giant"])


# Names

ODD_NAMES = [
    "[red]<b>{x}</b>",
    "=1+1",
    'Zoë\'s "Ace", Jr.',
    "\x1b[2Jwipe",
    "Hold on Tight",
    "龍の王",
]


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_is_shown_as_text_and_can_be_typed(name):
    cell = name.replace('"', '""')
    write(".", "odd.csv", f'name,power\n"{cell}",8\n')
    game = write(".", "odd.rules", RAID.read_text() + 'cards Unit in hand from "odd.csv"\n')
    seen = name.replace("\x1b", "\\x1b")
    result = play(f"card {seen}\nstorm High Keep with {seen}\npass\nlog", game=game)
    assert result.moves == [f"storm High Keep with {name}", "pass"]
    assert f"{seen} (power 8)" in result.stdout
    assert f"{seen} (Unit, 2 copies)" in result.stdout
    assert "\x1b" not in result.output + cli("replay", "s.json").output

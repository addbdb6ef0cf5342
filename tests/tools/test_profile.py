"""The planted line does hundreds of times the work of the rest, so no machine's speed matters."""

import json

import pytest

import cardwright
from cardwright.bots.slowness import slow_rule
from support import cli, write

SLOW = """
game Slow
    players 2
type Token: worth
zone table: open
cards Token in table, 3 copies
    | name | worth |
    | A    | 1     |
variable total = 0
define omen()
    let steps = 1 to 300
    answer count(steps where any(other * it + total is 7 - 9 for other in steps))
action rest
    set total = total + 1
play
    repeat 20 times
        turn of 1
            act
"""
LINE = 11
USES = {
    "for action brood": "action brood\n    require omen() < 9\n    set total = 0\n",
    "to try each move against the bans": (
        'action wake\n    set total = 0\nforbid omen() > 9 because "No."\n'
    ),
    "to work out how the seats stand": "define score(player) = omen()\n",
}


@pytest.mark.parametrize("why", USES)
def test_the_slow_line_comes_first_with_why_it_is_run(tmp_path, why):
    done = cli("profile", write(tmp_path, "slow.rules", SLOW + USES[why]), "--seconds", 0.2)
    first, text = done.stdout.split("The slowest lines\n")[1].splitlines()[:2]
    assert f"slow.rules:{LINE}, in define omen, {why}" in first
    assert text.strip() == SLOW.splitlines()[LINE].strip()


def test_a_loop_that_is_left_early_is_put_down_to_its_own_line(tmp_path):
    line = "require any(any(a is b and a < total - 99 for a in 1 to 200) for b in 1 to 200)"
    rules = write(tmp_path, "slow.rules", f"{SLOW}action brood\n    {line}\n    stop\n")
    slowest = json.loads(cli("profile", rules, "--seconds", 0.2, "--json").stdout)["lines"][0]
    assert (slowest["rule"], slowest["share"] > 0.5) == ("action brood", True)


def test_a_rule_that_runs_away_is_named_and_reported(tmp_path):
    rules = SLOW + "setup\n    repeat while omen() < 9\n        set total = total + 1\n"
    done = cli("profile", write(tmp_path, "slow.rules", rules), "--json")
    assert json.loads(done.stdout)["lines"][0]["line"] == LINE
    assert done.exit_code == 1 and "steps without reaching a decision" in done.stderr


@pytest.mark.parametrize("flags", [("--seconds", "nan"), ("--seconds", 0), ("--seats", "human")])
def test_wrong_usage_is_refused(flags):
    assert cli("profile", "kuhn_poker", *flags).exit_code == 2


def test_a_slowed_bot_is_told_which_rule_is_to_blame(tmp_path):
    state = cardwright.load(write(tmp_path, "slow.rules", SLOW + USES["for action brood"])).start(1)
    assert f"slowed by define omen, at {tmp_path / 'slow.rules'}:{LINE}," in slow_rule(state)
    assert slow_rule(cardwright.load("kuhn_poker").start(1)) == ""

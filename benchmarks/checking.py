"""How long `cardwright check` takes, as ratios of CPU time: `python -m benchmarks.checking`.

Start-up is timed in fresh processes with their bytecode cached. Growth is timed in this process,
so that start-up does not flatter it. Each time is the least of several runs, taken in turn.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from click.testing import CliRunner

from cardwright.frontends.cli.main import main as cardwright

GAME = """game Many
    players 2
type Hero: power
zone deck: hidden pile
zone table: open
zone hand per player: secret
variable coins per player = 0
define score(player) = player.coins
play
    for player in seats
        turn of player
            gain(me, top(deck))
            act
effect gain(player, card)
    move card to player.hand
action play
    choose card from me.hand
    move card to table
    run card.action
"""
CARD = 'card "Hero #": Hero in deck, power #\n'
#: The first lines, and the lines for each card, in which # is its number.
CARDS = {
    "rows of a table": ("cards Hero in deck\n    | name | power |\n", "    | Hero # | # |\n"),
    "a trigger each": ("", f"{CARD}    in hand, after gain(me, _)\n        add # to me.coins\n"),
    "an action each": (
        "",
        f"{CARD}    action\n        choose other from table\n        add # to me.coins\n",
    ),
    "an effect and a trigger each": (
        "",
        f"{CARD}    in hand, after gain(me, _)\n        pay_#()\n"
        "effect pay_#()\n    add # to me.coins\n",
    ),
}


def process_time(command, environment):
    child = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(child.pid, 0)
    child.returncode = status
    assert status == 0, command
    return used.ru_utime + used.ru_stime


def start_up(folder):
    environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
    command = str(Path(sys.executable).with_name("cardwright"))
    commands = [[sys.executable, "-c", "pass"], [command, "--help"], [command, "check", "capek"]]
    runs = [[process_time(each, environment) for each in commands] for _ in range(10)]
    bare, help_time, check_time = map(min, zip(*runs, strict=True))
    yield "--help, in bare starts of Python", help_time, bare, 5
    yield "check capek, in bare starts of Python", check_time, bare, 25


def check_time(path):
    start = time.process_time()
    done = CliRunner().invoke(cardwright, ["check", str(path)], catch_exceptions=False)
    assert done.exit_code == 0 and not done.stderr, done.output
    return time.process_time() - start


def growth(folder):
    for name, (first, each) in CARDS.items():
        paths = [Path(folder, f"{size}.rules") for size in (1_000, 10_000)]
        for path in paths:
            cards = "".join(each.replace("#", str(n)) for n in range(int(path.stem)))
            path.write_text(GAME + first + cards, encoding="utf-8")
        runs = [[check_time(path) for path in paths] for _ in range(2)]
        small, large = map(min, zip(*runs, strict=True))
        yield f"10,000 cards against 1,000: {name}", large, small, 12


def main():
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        for measure in (start_up, growth):
            for name, taken, unit, most in measure(folder):
                times = f"{taken:.3f} s / {unit:.3f} s"
                print(f"{name:60}{times:>20} = {taken / unit:4.1f} (at most {most})", flush=True)
                missed |= taken / unit > most
    return missed


if __name__ == "__main__":
    sys.exit(main())

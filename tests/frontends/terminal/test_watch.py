"""`play --watch`, with a program at the other end of its pipes."""

import os
import subprocess
import sys
import threading

import pytest

import cardwright
from support import cli, write

RULES = """game Dice
    players 1
variable total = 0
play
    repeat 2 times
        turn of 1
            act
action roll
    add 1 to total
define score(player) = total
"""


@pytest.mark.skipif(os.name != "posix", reason="Elsewhere a change is noticed with the next line.")
def test_a_saved_change_is_played_at_once_and_a_mistake_is_shown(tmp_path):
    rules, save = write(tmp_path, "dice.rules", RULES), tmp_path / "game.json"
    command = [sys.executable, "-m", "cardwright", "play", rules, "--watch", "--save", save]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(command, **pipes) as game:
        patience = threading.Timer(120, game.kill)
        patience.daemon = True
        patience.start()

        def read_until(words):
            assert any(words in line for line in game.stdout), words

        game.stdin.write("roll\n")
        read_until("Score: 1")
        rules.write_text(RULES.replace("add 1", "add 5"))
        read_until("The rules have changed, and the moves so far still hold.")
        read_until("Score: 5")
        rules.write_text(RULES.replace("to total", "to totl"))
        read_until("dice.rules:9:")
        game.stdin.write("roll\n")
        read_until("Game over | Score: 10")
        rules.write_text(RULES.replace("add 1", "add 7"))
        read_until("Game over | Score: 14")
        game.stdin.close()
        read_until("To see it again")
        read_until("The game before the change: cardwright resume")
        patience.cancel()
    assert cardwright.resume(save).result.scores == {1: 14}


def test_it_needs_a_person():
    done = cli("play", "kuhn_poker", "--watch", "--seats", "random,random")
    assert done.exit_code == 2 and '--watch needs a "human"' in done.output

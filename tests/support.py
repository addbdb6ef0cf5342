"""What tests share: tiny rulebooks, random play and the command line."""

import os
import random
import textwrap
from pathlib import Path

from click.testing import CliRunner

import cardwright
from cardwright.frontends.cli.main import main
from cardwright.project.bundled import bundled_games
from harness.games import bundled as bundled

ROOT = Path(__file__).parent.parent
RAID = ROOT / "tests" / "session" / "raid.rules"
GAMES = bundled_games()
ONE_TURN = "\nplay\n    turn of 1\n        act\n"


def sized(short, long):
    """How much a random test tries: in CI, and in `python -m benchmarks.long_tests`."""
    return long if os.environ.get("LONG_TESTS") else short


def write(folder, name, text):
    path = Path(folder) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def load_text(folder, text, **settings):
    return cardwright.load(write(folder, "game.rules", text), **settings)


def texts(state):
    return [str(move) for move in state.moves()]


def decisions(state, seed, most=100_000):
    """Plays at random, and yields the state before each move."""
    rng = random.Random(seed)
    for _ in range(most):
        if state.result is not None:
            return
        yield state
        state.play(rng.choice(state.moves()))


def play_out(state, seed=0):
    for _ in decisions(state, seed):
        pass
    assert state.result is not None
    return state


def cli(*arguments, typed=None):
    """Runs the command in this process. A traceback fails the test."""
    return CliRunner().invoke(main, [*map(str, arguments)], typed, catch_exceptions=False)


def played(state, *moves):
    for move in moves:
        state.play(move)
    return state


def said(state, seat=1):
    """What the rules have said to this seat."""
    return [line["text"] for line in state.view(seat)["log"] if line["kind"] == "say"]


def rules_of(game):
    """The typed form's rules that the engine starts from."""
    program = game._checker.program
    return [*program.entries.values(), *program.domains.values()]

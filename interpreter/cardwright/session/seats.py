"""Who sits where: people and bots."""

import re
import time
from collections.abc import Sequence
from hashlib import sha256

import click

from cardwright.bots import Bot, Decision, make_bot
from cardwright.engine.state import State
from cardwright.frontends.terminal.console import is_attended
from cardwright.text import fold, printable

HUMAN = "human"
MOST_BOT_MOVES = 20_000
#: The bots whose moves follow from the seed.
_REPEATABLE = re.compile(r"random|greedy|search(:[0-9]+)?")
_TIMED = re.compile(r"search:([0-9]*\.?[0-9]+)s")
#: What a save may name by itself: no module, and no budget that would keep a player waiting.
_TRUSTED = re.compile(r"human|random|greedy|search(:[0-9]{1,4}|:[0-9]?(\.[0-9]+)?s|:10s)?")

seats_option = click.option(
    "--seats",
    metavar="WHO,WHO,...",
    callback=lambda ctx, param, text: None if text is None else _names(text),
    help="Who sits in each seat: human, random, greedy, search, search:500, search:2s or "
    "module:Class.",
)


def _names(text: str) -> tuple[str, ...]:
    names = []
    for name in text.split(","):
        plain = fold(name).replace(" ", "")
        known = plain == HUMAN or _REPEATABLE.fullmatch(plain) or _TIMED.fullmatch(plain)
        if not plain:
            raise click.BadParameter("a seat has no name: write them as in human,search")
        names.append(plain if known else name.strip())
    return tuple(names)


def usual_seats(players: int, human: int = 1) -> tuple[str, ...]:
    """A script gets a budget in iterations, so that a seed gives it the same game again."""
    opponent = "search:1s" if is_attended() else "search"
    return tuple(HUMAN if seat == human else opponent for seat in range(1, players + 1))


def trusted(stored: tuple[str, ...]) -> tuple[str, ...]:
    """A stranger's save must not choose what is imported."""
    for seat, name in enumerate(stored, 1):
        if not _TRUSTED.fullmatch(name):
            raise click.UsageError(
                f'seat {seat} was played by "{printable(name[:80])}", which a save may not start '
                "by itself. Say who plays with --seats."
            )
    return stored


class Endless(Exception):
    """The bots play on and on, and no person is asked."""


class Seats:
    def __init__(self, names: Sequence[str], seed: int) -> None:
        self.names, self._seed = tuple(names), seed
        self.humans = [seat for seat, name in enumerate(names, 1) if name == HUMAN]
        #: The steps that the bots have made since anything else happened.
        self._run = range(0)
        bots = [seat for seat, name in enumerate(names, 1) if name != HUMAN]
        try:
            self._bots = {seat: self._bot(seat, 0) for seat in bots}
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint="--seats") from None

    def answer(self, state: State, step: int, watched: bool) -> str:
        """The move of the bot that must decide."""
        self._run = range(self._run.start if step == self._run.stop else step, step + 1)
        if len(self._run) > MOST_BOT_MOVES:
            raise Endless(f"The bots were stopped after {MOST_BOT_MOVES:,} moves in a row.")
        decision = Decision(state)
        name = self.names[decision.seat - 1]
        # Seeded by the step, it plays the same whether or not the game was left and resumed.
        repeats = _REPEATABLE.fullmatch(name)
        bot = self._bot(decision.seat, step) if repeats else self._bots[decision.seat]
        if watched and len(decision.moves) == 1 and (timed := _TIMED.fullmatch(name)):
            # An answer that came at once would tell that the seat had no choice.
            time.sleep(float(timed[1]))
        return str(bot.choose(decision))

    def hint(self, state: State, step: int) -> str:
        adviser = make_bot(usual_seats(2)[1], self._seed_for(0, step))
        return str(adviser.choose(Decision(state)))

    def _bot(self, seat: int, step: int) -> Bot:
        return make_bot(self.names[seat - 1], self._seed_for(seat, step))

    def _seed_for(self, seat: int, step: int) -> int:
        return int.from_bytes(sha256(f"{self._seed}:{seat}:{step}".encode()).digest()[:6])

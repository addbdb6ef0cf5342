"""Who sits where: people and bots."""

import re
from collections.abc import Sequence
from hashlib import sha256

from cardwright.bots import Bot, Decision, make_bot
from cardwright.engine.state import State

HUMAN = "human"
MOST_BOT_MOVES = 20_000
#: The bots whose moves follow from the seed.
REPEATABLE = re.compile(r"random|greedy|search(:[0-9]+)?")
TIMED = re.compile(r"search:([0-9]*\.?[0-9]+)s")


def usual_bot(attended: bool) -> str:
    """A script gets a budget in iterations, so that a seed gives it the same game again."""
    return "search:1s" if attended else "search"


def usual_seats(players: int, human: int, attended: bool) -> tuple[str, ...]:
    return tuple(HUMAN if seat == human else usual_bot(attended) for seat in range(1, players + 1))


class Endless(Exception):
    """The bots play on and on, and no person is asked."""


class Seats:
    def __init__(self, names: Sequence[str], seed: int) -> None:
        """Raises ValueError for a name that is no bot's."""
        self.names, self._seed = tuple(names), seed
        self.humans = [seat for seat, name in enumerate(names, 1) if name == HUMAN]
        #: The steps that the bots have made since anything else happened.
        self._run = range(0)
        bots = [seat for seat, name in enumerate(names, 1) if name != HUMAN]
        self._bots = {seat: self._bot(seat, 0) for seat in bots}

    def answer(self, state: State, step: int) -> str:
        """The move of the bot that must decide."""
        self._run = range(self._run.start if step == self._run.stop else step, step + 1)
        if len(self._run) > MOST_BOT_MOVES:
            raise Endless(f"The bots were stopped after {MOST_BOT_MOVES:,} moves in a row.")
        decision = Decision(state)
        name = self.names[decision.seat - 1]
        # Seeded by the step, it plays the same whether or not the game was left and resumed.
        repeats = REPEATABLE.fullmatch(name)
        bot = self._bot(decision.seat, step) if repeats else self._bots[decision.seat]
        return str(bot.choose(decision))

    def least_seconds(self, seat: int) -> float:
        """How long that seat's bot should seem to think. An answer that came at once would tell
        the players that it had no choice."""
        timed = TIMED.fullmatch(self.names[seat - 1])
        return float(timed[1]) if timed else 0

    def hint(self, state: State, step: int, adviser: str) -> str:
        return str(make_bot(adviser, self._seed_for(0, step)).choose(Decision(state)))

    def _bot(self, seat: int, step: int) -> Bot:
        return make_bot(self.names[seat - 1], self._seed_for(seat, step))

    def _seed_for(self, seat: int, step: int) -> int:
        return int.from_bytes(sha256(f"{self._seed}:{seat}:{step}".encode()).digest()[:6])

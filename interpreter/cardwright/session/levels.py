"""The bots that a table offers by strength, and how one of them settles a question."""

from typing import NamedTuple

from cardwright import bots
from cardwright.bots import Decision, make_bot
from cardwright.engine import pending
from cardwright.engine.state import State


class Level(NamedTuple):
    #: As `--seats` names it, and so as a save does.
    bot: str
    #: How long it seems to think, whatever the question. Its speed then tells nothing of its cards.
    seconds: float


LEVELS = {
    "easy": Level(bots.LEVELS["easy"], 0.6),
    "normal": Level(bots.LEVELS["normal"], 0.7),
    "hard": Level(bots.LEVELS["hard"], 1.2),
}
#: Who gives hints and answers reactions. It is on the clock, so it is never long about it.
BRISK = Level("search:0.4s", 0.7)


def for_question(level: Level, is_reaction: bool) -> Level:
    return BRISK if is_reaction and level.seconds >= BRISK.seconds else level


def whole_answer(state: State, level: Level, seed: int) -> tuple[str, ...]:
    """The bot's moves for the pending question. Each pick of a selection gets half of the time
    that is left, so the whole takes no longer for having many picks."""
    kind, _, budget = level.bot.partition(":")
    seconds = float(budget.removesuffix("s")) if budget.endswith("s") else 0
    moves: list[str] = []
    while True:
        if pending.may_take_steps(state):
            seconds /= 2
        name = f"{kind}:{max(seconds, 0.01):.3f}s" if seconds else level.bot
        move = make_bot(name, seed + len(moves)).choose(Decision(state))
        moves.append(str(move))
        following = pending.after_pick(state, move)
        if following is None:
            return tuple(moves)
        state = following

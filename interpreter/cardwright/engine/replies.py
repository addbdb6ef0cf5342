"""Keeping the values that a question mentions, so that its answer can be understood later."""

from cardwright.engine.code import Frame
from cardwright.engine.moves import Move, Reply
from cardwright.engine.position import Position
from cardwright.engine.signals import RuleFault

#: A question that takes more steps than this to word is told with its values left blank.
_STEPS = 10_000


def as_replies(s: Position, frame: Frame, moves: list[Move]) -> list[Move]:
    """Play does not need the question's words, so working them out must leave no trace."""
    prompt = s.code.blocks[frame[0]].prompt
    assert prompt
    fuel, watch, s.fuel, s.watch = s.fuel, s.watch, _STEPS, None
    try:
        mentions = prompt(s, frame)[1]
    except (RuleFault, RecursionError):
        return moves
    finally:
        s.fuel, s.watch = fuel, watch
    return [Reply(move, mentions) if move._option.prompt else move for move in moves]

"""Naming the rule that makes a bot slow."""

from collections import Counter
from contextlib import suppress
from random import Random
from time import thread_time

from cardwright.diagnostics import RulebookError
from cardwright.engine.state import State
from cardwright.engine.stopwatch import Stopwatch, heading, onlookers_sample
from cardwright.text import printable

_SECONDS = 0.4
_MOVES_AHEAD = 30
#: A rule is blamed if moves take this long on average, and it takes this share of that.
_SLOW_MOVE, _SHARE = 0.002, 0.4


def slow_rule(state: State) -> str:
    """A sentence for the user, or "" if no one rule is to blame. It plays on at random for under
    half a second, from what an onlooker knows, so it tells nothing of anybody's cards."""
    watch, rng, end = Stopwatch(state), Random(0), thread_time() + _SECONDS
    with watch.running():
        while thread_time() < end:
            with suppress(RulebookError):
                trial = onlookers_sample(state, rng.getrandbits(48))
                for _ in range(_MOVES_AHEAD):
                    if trial.seat and thread_time() < end:
                        watch.play(trial, rng.choice(trial.moves()))
    ticks = [(tick.line, count) for tick, count in watch.ticks.most_common() if tick.line]
    rules = Counter[str]()
    for line, count in ticks:
        rules[heading(line)] += count
    if not rules or watch.seconds < _SLOW_MOVE * watch.moves:
        return ""
    rule, count = rules.most_common(1)[0]
    if (share := count / watch.ticks.total()) < _SHARE:
        return ""
    span = next(line.span for line, _ in ticks if heading(line) == rule)
    return printable(
        f"The bots are slowed by {rule}, at {span.source.name}:{span.line}, which takes "
        f'{share:.0%} of the rules\' time. "cardwright profile" shows more.'
    )

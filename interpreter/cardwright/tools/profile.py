"""Timing a rulebook in play, and ranking its lines and rules."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count
from time import process_time

from attrs import frozen

from cardwright.bots import Decision, make_bot
from cardwright.diagnostics import RulebookError, Span
from cardwright.engine.code import Mark
from cardwright.engine.editor import Editor
from cardwright.engine.stopwatch import Stopwatch, Tick, Work, heading
from cardwright.game import Game, unstarted

#: One game that goes round in circles must not take all of the time.
_LONGEST_GAME = 2000


@frozen
class SlowLine:
    span: Span
    rule: str
    #: Of all the rules' time. It has what the library does for this line, but not the game's other
    #: lines.
    share: float
    #: Why it was mostly run, and the line of another rule that mostly ran it.
    work: Work
    caller: Mark | None


@frozen
class Profile:
    games: int
    moves: int
    seconds: float
    #: How often the rules were looked at. A share is only as sure as this is large.
    ticks: int
    lines: list[SlowLine]
    #: Each rule's share, with all that it sets off before the next decision.
    rules: dict[str, float]
    work: dict[Work, float]
    #: A rule that fails ends the run. One that runs away is just what is looked for.
    fault: RulebookError | None


def profile(game: Game, bots: Sequence[str], seconds: float) -> Profile:
    """Plays for that much CPU time. What the bots do to choose is not counted in the result."""
    watch, end, fault = Stopwatch(unstarted(game, 0)), process_time() + seconds, None
    try:
        with watch.running():
            for games in count(1):
                _play(game, games, bots, watch, end)
                if process_time() >= end:
                    break
    except RulebookError as error:
        fault = error
    total, rules, work = watch.ticks.total(), Counter[str](), Counter[Work]()
    for tick, times in watch.ticks.items():
        rules.update(dict.fromkeys(map(heading, tick.lines), times))
        work[tick.work] += times
    return Profile(
        games,
        watch.moves,
        watch.seconds,
        total,
        _lines(watch.ticks),
        {rule: times / total for rule, times in rules.most_common()},
        {kind: times / total for kind, times in work.most_common()},
        fault,
    )


def _play(game: Game, seed: int, names: Sequence[str], watch: Stopwatch, end: float) -> None:
    state = unstarted(game, seed)
    bots = [make_bot(name, seed * len(names) + place) for place, name in enumerate(names)]
    with watch.timing():
        Editor(state).begin()
    for _ in range(_LONGEST_GAME):
        if state.seat is None:
            return
        watch.play(state, bots[state.seat - 1].choose(Decision(state)))
        if process_time() >= end:
            return


def _lines(ticks: Counter[Tick]) -> list[SlowLine]:
    by_line = defaultdict[tuple[str, int], Counter[Tick]](Counter)
    for tick, times in ticks.items():
        if line := tick.line:
            by_line[line.span.source.name, line.span.line][tick] = times
    total, found = ticks.total(), []
    for own in by_line.values():
        usual = own.most_common(1)[0][0]
        line = usual.line
        assert line
        outer = usual.lines[usual.lines.index(line) :]
        callers = (x for x in outer if heading(x) != heading(line) and not x.span.source.library)
        found.append(
            SlowLine(line.span, heading(line), own.total() / total, usual.work, next(callers, None))
        )
    return sorted(found, key=lambda each: -each.share)

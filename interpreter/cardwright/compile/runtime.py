"""All that generated code can reach. It has no builtins but those named here."""

from inspect import isclass, isfunction

from cardwright.engine import (
    bans,
    cards,
    chance,
    clues,
    display,
    flow,
    groups,
    labels,
    ledgers,
    lists,
    lots,
    making,
    moves,
    picking,
    repetition,
    selection,
    sight,
    signals,
    splits,
    veils,
)
from cardwright.engine.code import Function
from cardwright.engine.position import Position


def _nobody() -> None:
    hint = 'test it first, with "is not nothing"'
    raise signals.RuleFault("this needs a seat, and there is nothing in its place", hint)


def _allowed(s: Position, rule: Function, *values: object) -> bool:
    try:
        rule(s, *values)
    except signals.Refused as refusal:
        if s.watch and refusal.mark:
            s.watch(refusal.mark)
        return False
    return True


_MODULES = (
    bans,
    cards,
    chance,
    groups,
    labels,
    ledgers,
    lists,
    making,
    moves,
    picking,
    selection,
    signals,
    veils,
)

NAMES: dict[str, object] = {
    "__builtins__": {},
    **{each.__name__: each for each in (len, int, range, min, max, sum, abs, dict, tuple)},
    **{
        name: each
        for module in (*_MODULES, lots, repetition, splits)
        for name, each in vars(module).items()
        if (isfunction(each) or isclass(each))
        and each.__module__ == module.__name__
        and not name.startswith("_")
    },
    "action_over": flow.action_over,
    "give_clue": clues.give_clue,
    "keep_pause": display.keep_pause,
    "glimpse": sight.glimpse,
    "nobody": _nobody,
    "allowed": _allowed,
}

"""An action's leading lines: the `choose`, `let` and `require` lines that give its moves."""

from itertools import takewhile

from attrs import evolve

from cardwright.check.features import ONCE
from cardwright.syntax import nodes as n


def split(body: n.Block) -> tuple[n.Block, n.Block]:
    """The leading `choose`, `let` and `require` lines, and the rest."""
    count = 0
    for place, line in enumerate(body, 1):
        if isinstance(line, n.Let):
            if any(
                isinstance(node, n.Call) and node.name.text == "random" for node in n.walk(line)
            ):
                break
        elif _is_pick(line) or is_once(line) or getattr(line, "words", "") == "require":
            count = place
        else:
            break
    return body[:count], body[count:]


def is_once(line: n.Statement) -> bool:
    return isinstance(line, n.Command) and line.words in ONCE


def costs_in(rest: n.Block) -> tuple[n.Block, n.Block]:
    """Of what follows an action's leading lines: the lines of its costs, and the others."""
    costs = [*takewhile(lambda line: getattr(line, "words", "") == "as a cost", rest)]
    lines = tuple(line for cost in costs if isinstance(cost, n.Compound) for line in cost.body)
    return lines, rest[len(costs) :]


def aiming(line: n.Statement, may_go_on: bool) -> n.Block:
    """After a `target`, the line that raises its event."""
    if not isinstance(line, n.Choose) or not line.is_target:
        return ()
    words = "aim" if may_go_on or line.if_able else "aim or stop"
    return (n.Command(words, (line.name,), span=line.span),)


def _is_pick(line: n.Statement) -> bool:
    return isinstance(line, n.Choose) and not line.optional and line.seat is None


def layers(routine: n.Routine) -> list[n.Routine]:
    """The routine and those that it wraps, innermost first."""
    return [*layers(routine.wrapped), routine] if routine.wrapped else [routine]


def lines_of(routine: n.Routine) -> n.Block:
    """Those of every layer, innermost first."""
    return tuple(line for layer in layers(routine) for line in split(layer.body)[0])


def played_card(routine: n.Routine) -> n.Name | None:
    """The leading pick whose own action this one runs."""
    lines = lines_of(routine)
    singles = [line.name for line in lines if isinstance(line, n.Choose) and not line.fewest]
    for node in n.walk(tuple(layer.body for layer in layers(routine))):
        match node:
            case n.Command("run", (n.Member(n.Name() as card, n.Name("action")),)) if (
                card in singles
            ):
                return card
    return None


def picked_names(lines: n.Block) -> list[n.Name]:
    return [line.name for line in lines if isinstance(line, n.Choose)]


def after_leading(lines: n.Block, rest: n.Block) -> n.Block:
    """What a move does: the rest, with those leading `let` lines that it needs worked out anew.
    Before all that it uses up a `once each turn`, and aims at its targets."""
    lets = [line for line in lines if isinstance(line, n.Let)]
    used = n.names_in(rest) if lets else set()
    for line in reversed(lets):
        if line.name.text in used:
            rest = (line, *rest)
            used |= n.names_in(line)
    onces = (line for line in lines if isinstance(line, n.Command) and is_once(line))
    uses = (evolve(line, words=f"use {line.words}") for line in onces)
    return (*uses, *(each for line in lines for each in aiming(line, False)), *rest)

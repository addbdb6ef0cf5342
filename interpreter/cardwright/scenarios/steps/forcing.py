"""Chance in a scenario: first what `force` asks for, then what its snapshot recorded."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardwright.diagnostics import Span, failure
from cardwright.engine.observation import (
    Outcome,
)
from cardwright.engine.state import State
from cardwright.scenarios.steps.terms import Terms
from cardwright.syntax import scenario_nodes as sn


class Wish(NamedTuple):
    kind: str
    names: tuple[str, ...]
    span: Span


def wish(terms: Terms, step: sn.Force) -> Callable[[State], Wish]:
    layout, first = terms.layout, step.entries[0]
    if step.kind == "shuffle":
        listed = terms.cards(step.entries)
        return lambda state: Wish(
            "shuffle", tuple(layout.faces[card.face].name for card in listed(state)), step.span
        )
    if first.value is None or first.copies != 1 or first.host or len(step.entries) > 1:
        raise failure("a pick gives one thing", step.span, 'write a "force pick" for each')
    term = terms.compiled(terms.lower(first.value), first.span)
    return lambda state: Wish("pick", (layout.show(term.type, term.value(state)),), step.span)


class Forcing:
    """A state's chance override."""

    def __init__(self, recorded: Sequence[Outcome]) -> None:
        self._recorded = {(o.rule, o.occurrence, o.kind): o.result for o in recorded}
        self._waiting: dict[str, deque[Wish]] = {"shuffle": deque(), "pick": deque()}
        #: A `together` is rehearsed before it happens, so one draw can be asked about again.
        self._granted: dict[tuple[str, int, str], Sequence[str]] = {}

    def add(self, wish: Wish) -> None:
        self._waiting[wish.kind].append(wish)

    def __call__(self, drawn: Outcome, options: Sequence[str]) -> Sequence[str]:
        key = drawn.rule, drawn.occurrence, drawn.kind
        if key in self._granted:
            return self._granted[key]
        recorded = self._recorded.get(key, ())
        waiting = self._waiting[drawn.kind]
        if not waiting:
            return recorded
        names = waiting[0].names
        if drawn.kind == "pick" and f"seat {names[0]}" in options:
            names = (f"seat {names[0]}",)
        if Counter(names) - Counter(options):
            return recorded
        waiting.popleft()
        rest = list(recorded)
        for name in names:
            if name in rest:
                rest.remove(name)
        self._granted[key] = [*names, *rest]
        return self._granted[key]

    def refuse_unused(self) -> None:
        for kind, waiting in self._waiting.items():
            if waiting:
                what = "held all of these cards" if kind == "shuffle" else "could give this"
                hint = "write it before the move that leads there"
                raise failure(f"no {kind} after this line {what}", waiting[0].span, hint)

"""Lasting effects in words, for any screen: those in force, and what has changed a figure."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cardwright.diagnostics import Span
from cardwright.engine.observation import Altered, Lasting, SeenCard, Table
from cardwright.engine.values import TRUTH
from cardwright.present.wording import Wording, spoken


class Reason(NamedTuple):
    text: str
    #: The line of the rulebook that does it.
    span: Span | None = None


class Account(NamedTuple):
    """Of one card or one seat that is not as printed."""

    #: The card's name, or that of the seat's variable.
    name: str
    title: str
    reasons: list[Reason]


def in_force(table: Table, wording: Wording) -> list[str]:
    """`Sanctuary, until your next turn starts`. Those that are alike are counted."""
    counts = Counter(_lasting(each, wording) for each in table.lasting)
    return [f"{text} (x{count})" if count > 1 else text for text, count in counts.items()]


def _lasting(lasting: Lasting, wording: Wording) -> str:
    duration = _as_of(lasting.seat, lasting.duration, wording)
    is_unnamed = lasting.seat and duration == lasting.duration
    owner = f" ({wording.seat(lasting.seat)})" if is_unnamed else ""
    return f"{spoken(lasting.rule)}{owner}, {duration}"


def _as_of(seat: int, duration: str, wording: Wording) -> str:
    whose = "your" if seat == wording.reader else f"{wording.seat(seat)}'s"
    return duration.replace("its player's", whose) if seat else duration


def accounts(table: Table, wording: Wording) -> list[Account]:
    found = [
        Account(card.name, f"{card.name}, in {wording.zone(zone)}", reasons)
        for zone, card in dict.fromkeys(table.cards())
        if (reasons := [*changes_to(card, wording)])
    ]
    for seen in table.variables:
        if seen.altered:
            name, reasons = spoken(seen.variable.name), [*_of_figure(seen.altered, wording)]
            found.append(Account(name, wording.subject([seen.owner]), reasons))
    return found


def changes_to(card: SeenCard, wording: Wording) -> Iterator[Reason]:
    if card.copy_of:
        yield Reason(f"It has become a copy of {card.copy_of.name}.")
    if card.is_silenced:
        yield Reason("It has lost its abilities.")
    for altered in card.altered:
        yield from _of_figure(altered, wording)


def _of_figure(altered: Altered, wording: Wording) -> Iterator[Reason]:
    now, printed = (wording.value(altered.type, x) for x in (altered.value, altered.printed))
    yield Reason(f"{spoken(altered.name)}: {now}, and without changes {printed}")
    for change in altered.changes:
        amount = wording.value(altered.type, change.amount)
        deed = amount if altered.type == TRUTH else f"{change.sign} {amount}"
        yield Reason(f"  {deed} from {spoken(change.rule)} {change.duration}".rstrip(), change.span)

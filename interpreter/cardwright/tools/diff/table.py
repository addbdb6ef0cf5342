"""Comparing two positions by name: where the cards lie, the variables, and who knows what."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from cardwright.engine.layout import Layout
from cardwright.engine.observation import (
    SeenCard,
    Table,
)
from cardwright.syntax.scenario_builder import quoted
from cardwright.text import counted
from cardwright.tools.diff import variables
from cardwright.tools.diff.contrast import moved, passages
from cardwright.tools.diff.edits import SIGHT
from cardwright.tools.diff.findings import Fact, Finding, Kind
from cardwright.tools.diff.runs import Playthrough

#: The cards of each zone, by its label: a pile's from the top down, and others by name.
_Zones = dict[str, list[SeenCard]]


class Tables:
    """What is the same for every comparison of two rulebooks at one number of players."""

    def __init__(self, a: Layout, b: Layout) -> None:
        labels = [[zone.label for zone in layout.zones] for layout in (a, b)]
        #: Cards and zones have the same numbers on both sides, so plain lists can be compared.
        self.same_ids = a.names == b.names and labels[0] == labels[1]
        self._variables, self._names = variables.shared(a, b), {*a.names} & {*b.names}
        sees = dict(zip(labels[1], b.sees, strict=True))
        masks = zip(labels[0], a.sees, strict=True)
        self._reopened = {label for label, mask in masks if sees.get(label, mask) != mask}

    def of_cards(self, old: Playthrough, new: Playthrough) -> Finding | None:
        if self.same_ids and _lie(old.table) == _lie(new.table):
            return None
        was, now = _zones(old.table), _zones(new.table)
        _drop_surplus(old, was, now)
        _drop_surplus(new, now, was)
        return _of_cards(old, new, was, now) or _of_attachments(old, new)

    def of_variables(self, old: Playthrough, new: Playthrough) -> dict[str, Finding]:
        """By the name of each that differs."""
        return {
            mine.name: evolve(_outcome(old, new, *facts, {mine.name}), variable=mine.name)
            for mine, theirs in self._variables
            if (facts := variables.contrast(old.table, mine, new.table, theirs, self._names))
        }

    def of_sight(self, old: Playthrough, new: Playthrough, cards_agree: bool) -> Finding | None:
        """Where the cards lie differently, only a zone that is open to others now can tell."""
        a, b = old.layout, new.layout
        for mine, theirs in self._variables if a.slot_sees or b.slot_sees else ():
            for each in (each for each in old.table.variables if each.variable is mine):
                was = a.slot_sees.get(mine.slot + each.owner, -1) & a.everyone
                now = b.slot_sees.get(theirs.slot + each.owner, -1) & b.everyone
                if found := _sight(was, now, each.label, each.label, mine.name):
                    return found
        if (self.same_ids and _known(old.table) == _known(new.table)) or not (
            cards_agree or self._reopened
        ):
            return None
        zones = {k: v for k, v in _zones(old.table).items() if cards_agree or k in self._reopened}
        return _of_sight(a, zones, _zones(new.table))


def _lie(table: Table) -> tuple[object, ...]:
    hosts = {card.number: card.host.number for _, card in table.cards() if card.host}
    return [each.order for each in table.zones], hosts


def _known(table: Table) -> dict[int, int]:
    return {card.number: card.known_to for _, card in table.cards()}


def _zones(table: Table) -> _Zones:
    zones = {}
    for each in table.zones:
        if loose := [card for card in each.cards if not card.host]:
            zones[each.zone.label] = (
                loose if each.zone.pile else sorted(loose, key=lambda x: x.name)
            )
    return zones


def _names(zones: _Zones, label: str) -> list[str]:
    return [card.name for card in zones.get(label, ())]


def _drop_surplus(run: Playthrough, zones: _Zones, theirs: _Zones) -> None:
    """A card that the other side lacks is no difference for as long as it displaces nothing."""
    spare = run.side.surplus.copy()
    for label, cards in zones.items() if spare else ():
        for card in [card for card in reversed(cards) if card.name in spare]:
            here, there = (_names(side, label).count(card.name) for side in (zones, theirs))
            if spare[card.name] and here > there:
                spare[card.name] -= 1
                cards.remove(card)


def _outcome(
    old: Playthrough,
    new: Playthrough,
    was: Fact,
    now: Fact,
    words: set[str] | frozenset[str] = frozenset(),
) -> Finding:
    move = new.steps[-1].move
    cards = moved(old) | moved(new) | {*(move.cards if move else ())}
    return Finding(Kind.OUTCOME if move else Kind.SETUP, "", was, now, cards, frozenset(words))


def _of_cards(old: Playthrough, new: Playthrough, was: _Zones, now: _Zones) -> Finding | None:
    a, b = old.table, new.table
    differing = [label for label in was | now if _names(was, label) != _names(now, label)]
    if not differing:
        return None
    described = {zone.label: zone for s in (a, b) for zone in s.layout.zones}
    for label in [*differing]:
        # Where only one side keeps an order, there is none to compare.
        piles = [zone.pile for s in (a, b) for zone in s.layout.zones if zone.label == label]
        if not all(piles) and sorted(_names(was, label)) == sorted(_names(now, label)):
            differing.remove(label)
    if not differing:
        return None
    # A hand or a score pile says more to a designer than the deck that fed it.
    differing.sort(key=lambda label: (not described[label].owner, described[label].pile))
    before, after = _zones(a), _zones(b)
    held = [(label, _names(before, label), _names(after, label)) for label in differing]
    facts, dealt = _dealt(old, new, held)
    facts = facts or next(_card_facts(held, old, new))
    names = {described[label].name for label in differing}
    found = _outcome(old, new, facts[0], facts[1], names)
    return Finding(Kind.DEALT, dealt, found.old, found.new, frozenset({dealt})) if dealt else found


_Held = list[tuple[str, list[str], list[str]]]


def _dealt(old: Playthrough, new: Playthrough, held: _Held) -> tuple[list[Fact], str]:
    """A card that only one side has, which has just taken another's place."""
    for label, was, now in held:
        for run, mine, theirs in ((new, now, was), (old, was, now)):
            for name in run.side.surplus:
                if mine.count(name) > theirs.count(name) and name in moved(run):
                    if name in old.side.names & new.side.names:
                        return [_copies(name, side) for side in (old, new)], name
                    return [_holding(name, label, cards.count(name)) for cards in (was, now)], name
    return [], ""


def _copies(name: str, run: Playthrough) -> Fact:
    count = run.layout.names.count(name)
    claim = f"expect count(all_cards where it is {quoted(name)}) is {count}"
    return Fact(f"the game has {count} of {name}", claim)


def _holding(name: str, label: str, count: int) -> Fact:
    if count > 1:
        claim = f"expect count({label} where it is {quoted(name)}) is {count}"
        return Fact(f"{label} holds {count} of {name}", claim)
    no = "" if count else "not "
    return Fact(f"{name} is {no}in {label}", f"expect {quoted(name)} {no}in {label}")


def _card_facts(held: _Held, old: Playthrough, new: Playthrough) -> Iterator[list[Fact]]:
    """Ways to say how the zones differ, the most telling first."""
    move = new.steps[-1].move
    went = [dict(reversed(passages(run.events))) for run in (old, new)]
    for name in (
        (name for name in move.cards if went[0].get(name) != went[1].get(name)) if move else ()
    ):
        gone = [(label, was) for label, was, now in held if was.count(name) > now.count(name)]
        come = [(label, now) for label, was, now in held if was.count(name) < now.count(name)]
        if gone and come:
            yield [_holding(name, label, cards.count(name)) for label, cards in (gone[0], come[0])]
    for label, was, now in held:
        if len(was) != len(now):
            yield [
                Fact(f"{label} holds {counted(size, 'card')}", f"expect count({label}) is {size}")
                for size in (len(was), len(now))
            ]
        odd = (Counter(now) - Counter(was)) | (Counter(was) - Counter(now))
        for name in sorted(odd, key=lambda name: name in old.side.surplus + new.side.surplus):
            yield [_holding(name, label, cards.count(name)) for cards in (was, now)]
    label, was, now = held[0]
    depth = next(i for i, pair in enumerate(zip(was, now, strict=True), 1) if pair[0] != pair[1])
    place = "the top card" if depth == 1 else f"card {depth} from the top"
    yield [
        Fact(
            f"{place} of {label} is {name}",
            f"expect first(top({label}, {depth})) is {quoted(name)}",
        )
        for name in (was[depth - 1], now[depth - 1])
    ]


def _of_attachments(old: Playthrough, new: Playthrough) -> Finding | None:
    was, now = (
        Counter(
            (card.name, card.host.name, zone.label) for zone, card in table.cards() if card.host
        )
        for table in (old.table, new.table)
    )
    for key in (now - was) | (was - now):
        name, host, label = key
        if name in old.side.surplus or name in new.side.surplus:
            continue
        hosts = f"({label} where it is {quoted(host)})"
        before, after = (
            Fact(f"{name} is {no}on {host}", f"expect {quoted(name)} {no}in {hosts}.attached")
            for no in ("" if side[key] else "not " for side in (was, now))
        )
        return _outcome(old, new, before, after)
    return None


def _of_sight(layout: Layout, was: _Zones, now: _Zones) -> Finding | None:
    for zone in layout.zones:
        label = zone.label
        before, after = (
            [(card.name, card.known_to) for card in zones.get(label, ())] for zones in (was, now)
        )
        if before == after:
            continue
        unmatched = dict([*(Counter(after) - Counter(before))])
        for name, mine in Counter(before) - Counter(after):
            if (theirs := unmatched.get(name)) is not None:
                things = f"{name} in {label}", f"{quoted(name)} in {label}"
                if found := _sight(mine, theirs, *things, zone.name):
                    return found
    return None


def _sight(was: int, now: int, words: str, stated: str, name: str) -> Finding | None:
    seats = (was ^ now) >> 1
    if not seats:
        return None
    seat = (seats & -seats).bit_length()
    before, after = (
        Fact(f"seat {seat} {verb} {words}", f"expect seat {seat} {verb} {stated}")
        for verb in ("sees" if mask >> seat & 1 else "does not see" for mask in (was, now))
    )
    about = "more" if now >> seat & 1 else "less"
    return Finding(Kind.SIGHT, about, before, after, words=frozenset({SIGHT.format(name)}))

"""`given`: bringing a position to what a run of such lines states.

Each card that changes place first leaves the table, and is forgotten by every seat. So what seats
know afterwards follows from the zones alone, and not from where the seed had put things. Choices
among cards go by names and by depth in a pile, never by the rulebook's order.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardwright.diagnostics import Note, Span, failure
from cardwright.engine import readings
from cardwright.engine import values as t
from cardwright.engine.editor import ASIDE, Editor
from cardwright.engine.layout import Per
from cardwright.engine.observation import (
    REFEREE,
)
from cardwright.engine.observer import table_of
from cardwright.engine.signals import RuleFault
from cardwright.engine.state import State
from cardwright.scenarios.steps.terms import Listed, Terms, apart, with_hosts
from cardwright.syntax import scenario_nodes as sn


class _Stated(NamedTuple):
    zone: int
    part: str
    listed: list[Listed]
    takes_rest: bool
    span: Span


def arrangement(
    terms: Terms, steps: Sequence[sn.Given], opening: bool
) -> Callable[[State], list[int]]:
    """A function that arranges a position, and gives the zones that were stated or refilled."""
    zones = [_zone_line(terms, step.contents) for step in steps if isinstance(step, sn.GivenCards)]
    values = [_value_line(terms, step) for step in steps if isinstance(step, sn.GivenValue)]

    def arrange(state: State) -> list[int]:
        changed = _Arranger(state, [line(state) for line in zones], opening).arrange()
        for assign in values:
            assign(state)
        Editor(state).announce("The position is arranged.")
        _refuse_if_banned(state, steps[-1].span)
        return changed

    return arrange


def _zone_line(terms: Terms, line: sn.Contents) -> Callable[[State], _Stated]:
    if terms.variable(line.subject):
        terms.error("this is a variable, not a zone", line.subject.span, 'set it with "="')
        return lambda state: _Stated(0, "", [], False, line.span)
    zone = terms.term(line.subject, t.ZONE)
    entries = [entry for entry in line.entries if entry.value or line.part != "all"]
    listed, span = terms.cards(entries), line.subject.span

    def stated(state: State) -> _Stated:
        number = zone.value(state)
        if not number:
            raise failure(f"there is no such zone with {terms.layout.seats} players", span)
        if line.part == "top" and not terms.layout.zones[number].pile:
            message = f"{terms.layout.zones[number].label} is no pile, so it has no top"
            raise failure(message, span, 'to put cards in it, write "given ... has"')
        takes_rest = len(entries) < len(line.entries)
        return _Stated(number, line.part, with_hosts(listed(state)), takes_rest, span)

    return stated


def _value_line(terms: Terms, step: sn.GivenValue) -> Callable[[State], None]:
    span = step.variable.span
    found = terms.variable(step.variable)
    if not found:
        kind = terms.lower(step.variable).type
        hint = 'list its cards after a colon: "given deck: ..."' if kind == t.ZONE else ""
        if kind != t.UNKNOWN:
            hint = hint or 'for an option, write "option NAME = VALUE" at the top'
            terms.error("only a variable can be given a value", span, hint)
        return lambda state: None
    slot, value = found[1], terms.term(step.value, found[0], "the value")
    ownerless = {each.slot for each in terms.layout.variables if each.per != Per.GAME}
    ownerless |= terms.layout.row_starts.keys()

    def assign(state: State) -> None:
        if (place := slot.value(state)) in ownerless:
            raise failure("there is no such seat or card in this position", span)
        Editor(state).set_variable(place, apart(value.type, value.value(state)))

    return assign


def _refuse_if_banned(state: State, span: Span) -> None:
    if ban := readings.broken_ban(state):
        reason, mark = ban
        notes = [Note("the ban", mark.span)] if mark else []
        raise failure(f"the rules forbid this position: {reason}", span, "", *notes)


class _Arranger:
    def __init__(self, state: State, lines: list[_Stated], opening: bool) -> None:
        table = table_of(state, REFEREE)
        self._editor, self._layout = Editor(state), table.layout
        self._lines, self._opening = lines, opening
        #: How things lay before: each zone's cards from the top down, each card's zone and host.
        self._held = {each.zone.number: each.order[::-1] for each in table.zones}
        self._was = [ASIDE] * len(table.layout.names)
        for zone, card in table.cards():
            self._was[card.number] = zone.number
        self._hosts = {card.number: card.host.number for _, card in table.cards() if card.host}
        self._depth = {card: n for held in self._held.values() for n, card in enumerate(held)}
        #: The cards that have been lifted, and not yet laid down again.
        self._lifted: set[int] = set()
        self._whole = {line.zone for line in lines if line.part == "all"}
        #: The line's place and the entry's, for each card that is listed.
        self._claimed: dict[int, tuple[int, int]] = {}

    def arrange(self) -> list[int]:
        self._refuse_repeats()
        picked = self._claim()
        moving = [
            card
            for line, found in zip(self._lines, picked, strict=True)
            for card, entry in zip(found, line.listed, strict=True)
            if line.part != "some" or entry.host or not self._lies_loose(card, line.zone)
        ]
        spare = self._pushed_out(moving, picked)
        refills = self._refills(moving, spare)
        self._lift([*dict.fromkeys([*moving, *spare, *(card for card, _, _ in refills)])])
        for line, found in zip(self._lines, picked, strict=True):
            self._lay_out(line, found)
        for card, zone, depth in sorted(refills, key=lambda refill: refill[1:]):
            self._lay(card, zone, depth)
        self._put_away([card for card in spare if card in self._lifted])
        return [*{line.zone for line in self._lines} | {zone for _, zone, _ in refills}]

    def _refuse_repeats(self) -> None:
        firsts: dict[int, _Stated] = {}
        for line in self._lines:
            first = firsts.setdefault(line.zone, line)
            if first is not line and not line.part == first.part == "some":
                message = f"{self._layout.zones[line.zone].label} is stated twice"
                raise failure(message, line.span, "", Note("the first time", first.span))
        takers = [line.span for line in self._lines if line.takes_rest]
        if len(takers) > 1:
            note = Note("the first time", takers[0])
            raise failure("only one zone can take the rest", takers[1], "", note)

    def _lies_loose(self, card: int, zone: int) -> bool:
        return self._was[card] == zone and card not in self._hosts

    def _claim(self) -> list[list[int]]:
        """A card for each entry: first those that mean one copy, then those already in place."""
        picked = [[0] * len(line.listed) for line in self._lines]
        offers: dict[tuple[int, int], list[int]] = {}
        for stage in ("exact", "in place", "anywhere"):
            for number, line in enumerate(self._lines):
                for place, entry in enumerate(line.listed):
                    if picked[number][place] or (stage == "exact" and not entry.card):
                        continue
                    if (entry.face, line.zone) not in offers:
                        offers[entry.face, line.zone] = self._copies(entry.face, line.zone)
                    left = [entry.card] if entry.card else offers[entry.face, line.zone]
                    while left and left[-1] in self._claimed:
                        left.pop()
                    if left and (stage != "in place" or self._was[left[-1]] == line.zone):
                        picked[number][place], self._claimed[left[-1]] = left[-1], (number, place)
                    elif stage != "in place":
                        raise self._too_many(entry)
        return picked

    def _copies(self, face: int, target: int) -> list[int]:
        """The copies of a card, with the one that is least missed last."""
        zones, start = self._layout.zones, self._layout.start

        def missed(card: int) -> tuple[object, ...]:
            zone = self._was[card]
            foreign = zones[start[card]].owner not in (0, zones[target].owner)
            in_play = zone not in (start[card], ASIDE, *self._whole)
            place = zones[zone].owner, zones[zone].label, self._depth.get(card, 0)
            return zone != target, foreign, in_play, *place

        return sorted(self._layout.faces[face].cards, key=missed, reverse=True)

    def _too_many(self, entry: Listed) -> Exception:
        face = self._layout.faces[entry.face]
        spans = [
            self._lines[number].listed[place].span
            for card, (number, place) in self._claimed.items()
            if card == entry.card or (not entry.card and card in face.cards)
        ]
        message = f"the game has only {len(face.cards)} of {face.name}"
        if entry.card or len(face.cards) == 1:
            message = f"{face.name} is placed twice"
        elif not face.cards:
            message = f"with these settings the game has no {face.name}"
        last, *others = sorted({entry.span, *spans}, key=lambda at: (-at.line, -at.column))
        return failure(message, last, "", *(Note("it is placed here too", at) for at in others[:3]))

    def _pushed_out(self, moving: list[int], picked: list[list[int]]) -> list[int]:
        names, leaving = self._layout.names, set(moving)
        out = {card for card, zone in enumerate(self._was) if card and zone in self._whole}
        out |= {card for card, host in self._hosts.items() if host in leaving}
        for line, found in zip(self._lines, picked, strict=True):
            if line.part == "some" and self._is_hand(line.zone):
                kept = [
                    c
                    for c in self._held[line.zone][::-1]
                    if c not in self._claimed and c not in out
                ]
                coming = sum(self._was[card] != line.zone for card in found)
                out.update(sorted(kept, key=names.__getitem__)[:coming])

        def order(card: int) -> tuple[bool, int, str]:
            zone = self._was[card]
            depth = self._depth.get(card, 0) if self._layout.zones[zone].pile else 0
            return zone == self._layout.start[card], depth, names[card]

        return sorted(out - self._claimed.keys(), key=order)

    def _is_hand(self, zone: int) -> bool:
        described = self._layout.zones[zone]
        closed = self._layout.sees[zone] != self._layout.everyone
        return bool(described.owner) and closed and not described.pile

    def _refills(self, moving: list[int], spare: list[int]) -> list[tuple[int, int, int]]:
        """For each gap in a zone that keeps its size: a card, the zone, and the gap's depth."""
        layout = self._layout
        # Cards that start in one zone can stand in for each other. Others may not belong there.
        stock: dict[int, list[int]] = defaultdict(list)
        for card in spare:
            stock[layout.start[card]].append(card)
        for zone, held in self._held.items():
            if layout.zones[zone].pile and zone not in self._whole:
                at_home = (card for card in held if layout.start[card] == zone)
                stock[zone] += [card for card in at_home if card not in self._claimed]
        supply = {home: iter(found) for home, found in stock.items()}
        refills = []
        for card in moving:
            zone, home = self._was[card], layout.start[card]
            stays = self._lines[self._claimed[card][0]].zone == zone
            if stays or zone in (home, ASIDE, *self._whole) or card in self._hosts:
                continue
            keeps_size = self._opening or self._is_hand(zone)
            if keeps_size and (other := next(supply.get(home, iter(())), 0)):
                refills.append((other, zone, self._depth[card]))
        return refills

    def _lay_out(self, line: _Stated, found: list[int]) -> None:
        loose = [card for card, entry in zip(found, line.listed, strict=True) if not entry.host]
        for depth, card in enumerate(loose):
            if card in self._lifted:
                self._lay(card, line.zone, None if line.part == "some" else depth)
        for card, entry in zip(found, line.listed, strict=True):
            if entry.host:
                hosts = [host for host in loose if self._layout.face_of[host] == entry.host]
                host = min(hosts, key=[*self._hosts.values()].count)
                self._lay(card, line.zone, 0)
                try:
                    self._editor.attach(card, host)
                except RuleFault as fault:
                    raise failure(str(fault), entry.span) from None
                self._hosts[card] = host

    def _lift(self, cards: list[int]) -> None:
        self._editor.set_aside(cards)
        self._lifted = {*cards}
        self._hosts = {card: host for card, host in self._hosts.items() if card not in self._lifted}

    def _lay(self, card: int, zone: int, depth: int | None) -> None:
        self._editor.lay(card, zone, depth, as_new=self._was[card] != zone)
        self._lifted.discard(card)

    def _put_away(self, spare: list[int]) -> None:
        rest = next((line.zone for line in self._lines if line.takes_rest), ASIDE)
        for card in spare:
            home = self._layout.start[card]
            if rest or home not in (ASIDE, *self._whole):
                self._lay(card, rest or home, None)
        self._editor.declare_out()

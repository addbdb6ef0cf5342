"""`given`: bringing a position to what a run of such lines states.

Each card that changes place first leaves the table, and is forgotten by every seat. So what seats
know afterwards follows from the zones alone, and not from where the seed had put things. Choices
among cards go by names and by depth in a pile, never by the rulebook's order.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardwright.diagnostics import Note, Span, failure
from cardwright.engine import cards, flow, log
from cardwright.engine import values as t
from cardwright.engine.position import Position
from cardwright.engine.signals import Refused, RuleFault
from cardwright.scenarios.steps.terms import Listed, Terms, apart, with_hosts
from cardwright.syntax import scenario_nodes as sn

#: Where a card is that lies in no zone.
_ASIDE = 0


class _Stated(NamedTuple):
    zone: int
    part: str
    listed: list[Listed]
    takes_rest: bool
    span: Span


def arrangement(
    terms: Terms, steps: Sequence[sn.Given], opening: bool
) -> Callable[[Position], list[int]]:
    """A function that arranges a position, and gives the zones that were stated or refilled."""
    zones = [_zone_line(terms, step.contents) for step in steps if isinstance(step, sn.GivenCards)]
    values = [_value_line(terms, step) for step in steps if isinstance(step, sn.GivenValue)]

    def arrange(s: Position) -> list[int]:
        changed = _Arranger(s, [line(s) for line in zones], opening).arrange()
        for assign in values:
            assign(s)
        cards.say(s, None, ("The position is arranged.",))
        _refuse_if_banned(s, steps[-1].span)
        return changed

    return arrange


def _zone_line(terms: Terms, line: sn.Contents) -> Callable[[Position], _Stated]:
    if terms.variable(line.subject):
        terms.error("this is a variable, not a zone", line.subject.span, 'set it with "="')
        return lambda s: _Stated(0, "", [], False, line.span)
    zone = terms.term(line.subject, t.ZONE)
    entries = [entry for entry in line.entries if entry.value or line.part != "all"]
    listed, span = terms.cards(entries), line.subject.span

    def stated(s: Position) -> _Stated:
        number = zone.value(s)
        if not number:
            raise failure(f"there is no such zone with {s.layout.seats} players", span)
        if line.part == "top" and not s.layout.zones[number].pile:
            message = f"{s.layout.zones[number].label} is no pile, so it has no top"
            raise failure(message, span, 'to put cards in it, write "given ... has"')
        takes_rest = len(entries) < len(line.entries)
        return _Stated(number, line.part, with_hosts(listed(s)), takes_rest, span)

    return stated


def _value_line(terms: Terms, step: sn.GivenValue) -> Callable[[Position], None]:
    span = step.variable.span
    found = terms.variable(step.variable)
    if not found:
        kind = terms.lower(step.variable).type
        hint = 'list its cards after a colon: "given deck: ..."' if kind == t.ZONE else ""
        if kind != t.UNKNOWN:
            hint = hint or 'for an option, write "option NAME = VALUE" at the top'
            terms.error("only a variable can be given a value", span, hint)
        return lambda s: None
    slot, value = found[1], terms.term(step.value, found[0], "the value")
    ownerless = {each.slot for each in terms.layout.variables if each.per != "game"}

    def assign(s: Position) -> None:
        if (place := slot.value(s)) in ownerless:
            raise failure("there is no such seat or card in this position", span)
        s.slots[place] = apart(value.type, value.value(s))

    return assign


def _refuse_if_banned(s: Position, span: Span) -> None:
    try:
        if positions := s.code.entries.get("positions"):
            flow.evaluate(s, positions)
    except Refused as ban:
        notes = [Note("the ban", ban.mark.span)] if ban.mark else []
        reason = s.layout.say(ban.template, ban.values)
        raise failure(f"the rules forbid this position: {reason}", span, "", *notes) from None


class _Arranger:
    def __init__(self, s: Position, lines: list[_Stated], opening: bool) -> None:
        self._s, self._layout, self._lines, self._opening = s, s.layout, lines, opening
        self._was = s.at[:]
        self._depth = {c: n for zone in s.zones for n, c in enumerate(reversed(zone))}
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
        self._put_away([card for card in spare if self._s.at[card] == _ASIDE])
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
        return self._was[card] == zone and card not in self._s.hosts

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
            in_play = zone not in (start[card], _ASIDE, *self._whole)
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
        s, names, leaving = self._s, self._layout.names, set(moving)
        out = {card for card, zone in enumerate(self._was) if card and zone in self._whole}
        out |= {card for card, host in s.hosts.items() if host in leaving}
        for line, found in zip(self._lines, picked, strict=True):
            if line.part == "some" and self._is_hand(line.zone):
                kept = [c for c in s.zones[line.zone] if c not in self._claimed and c not in out]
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
        for zone, held in enumerate(self._s.zones):
            if layout.zones[zone].pile and zone not in self._whole:
                at_home = (card for card in reversed(held) if layout.start[card] == zone)
                stock[zone] += [card for card in at_home if card not in self._claimed]
        supply = {home: iter(found) for home, found in stock.items()}
        refills = []
        for card in moving:
            zone, home = self._was[card], layout.start[card]
            stays = self._lines[self._claimed[card][0]].zone == zone
            if stays or zone in (home, _ASIDE, *self._whole) or card in self._s.hosts:
                continue
            keeps_size = self._opening or self._is_hand(zone)
            if keeps_size and (other := next(supply.get(home, iter(())), 0)):
                refills.append((other, zone, self._depth[card]))
        return refills

    def _lift(self, lifted: list[int]) -> None:
        s, gone = self._s, set(lifted)
        for zone in {self._was[card] for card in lifted}:
            s.zones[zone][:] = [card for card in s.zones[zone] if card not in gone]
        s.hosts = {card: host for card, host in s.hosts.items() if card not in gone}
        s.live_listeners = tuple(card for card in s.live_listeners if card not in gone)
        for card in lifted:
            s.at[card], s.known[card] = _ASIDE, 0
        s.log = ((s.log, log.MOVED, _ASIDE, *lifted), log.BLURRED, _ASIDE, s.layout.everyone)

    def _lay_out(self, line: _Stated, found: list[int]) -> None:
        s = self._s
        loose = [card for card, entry in zip(found, line.listed, strict=True) if not entry.host]
        for depth, card in enumerate(loose):
            if s.at[card] == _ASIDE:
                self._lay(
                    card, line.zone, len(s.zones[line.zone]) if line.part == "some" else depth
                )
        for card, entry in zip(found, line.listed, strict=True):
            if entry.host:
                hosts = [host for host in loose if s.layout.face_of[host] == entry.host]
                self._lay(card, line.zone, 0)
                try:
                    cards.attach(s, card, min(hosts, key=lambda c: len(cards.attached(s, c))))
                except RuleFault as fault:
                    raise failure(str(fault), entry.span) from None

    def _lay(self, card: int, zone: int, depth: int) -> None:
        s, held = self._s, self._s.zones[zone]
        pile = s.layout.zones[zone].pile
        for variable in s.layout.card_variables if self._was[card] != zone else ():
            s.slots[variable.slot + card] = variable.initial
        # The engine moves only cards that lie somewhere, so the card moves within its new zone.
        s.at[card], s.known[card] = zone, s.layout.sees[zone]
        held.insert(0, card)
        cards.place(s, card, zone, under=pile)
        if pile:
            held.insert(max(len(held) - 1 - depth, 0), held.pop(0))

    def _put_away(self, spare: list[int]) -> None:
        s = self._s
        rest = next((line.zone for line in self._lines if line.takes_rest), _ASIDE)
        for card in spare:
            home = s.layout.start[card]
            if rest or home not in self._whole:
                self._lay(card, rest or home, len(s.zones[rest or home]))
        for card, zone in enumerate(s.at):
            if card and zone == _ASIDE:
                # Everybody knows that these are out, so that no bot deals them into a sample.
                s.known[card] = s.layout.everyone
                s.log = (s.log, log.SHOWN, s.layout.everyone, card)

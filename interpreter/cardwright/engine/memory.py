"""Replaying the log from one seat: which cards it knew at each moment, and where the rest can be.

This runs when a view or a sample is asked for, and never during play.
"""

from collections.abc import Collection, Sequence

from cardwright.engine import blends, clues, log
from cardwright.engine.layout import Layout

#: The commonest entries that say nothing of where cards can be.
TELL_NOTHING_OF_PLACES = frozenset((log.PLAYED, log.TURN, log.SAID, log.CHANCE, log.MIXING))


class Memory:
    """Where each card lies and whether the seat knows it, entry by entry. Seat 0 is an onlooker."""

    def __init__(self, layout: Layout, seat: int) -> None:
        self.layout, self.seat, self.bit = layout, seat, 1 << seat
        self.at = layout.start.copy()
        self.seen = [bool(seats & self.bit) for seats in layout.first_known()]
        self._index()

    def _index(self) -> None:
        self.inside: list[set[int]] = [set() for _ in self.layout.zones]
        for card, zone in enumerate(self.at[1:], 1):
            self.inside[zone].add(card)

    def apply(self, entry: log.Entry) -> None:
        match entry:
            case (log.MOVED, target, *cards):
                for card in cards:
                    self.move(card, target)
            case (log.SHOWN, seats, card) if seats & self.bit:
                self._learn(card)
            case (log.SHUFFLED, zone) if not self.layout.sees[zone] & self.bit:
                self._lose_track(self.inside[zone])
            case (log.BLURRED, zone, seats) if seats & self.bit:
                self._lose_track(self.inside[zone])
            case (log.MIXED, seats, cards) if seats & self.bit:
                self._lose_track(cards)
            case (log.CONFUSED, seats, card, twin) if seats & self.bit:
                self._swap(card, twin)
            case (log.SAMPLED, _, _, _, at, known):
                self.start_from(at, known)

    def start_from(self, at: Sequence[int], known: Sequence[int]) -> None:
        self.at, self.seen = [*at], [bool(seats & self.bit) for seats in known]
        self._index()

    def move(self, card: int, target: int) -> None:
        self.inside[self.at[card]].remove(card)
        self.inside[target].add(card)
        self.at[card] = target
        if self.layout.sees[target] & self.bit and not self.seen[card]:
            self._learn(card)

    def _learn(self, card: int) -> None:
        self.seen[card] = True

    def _lose_track(self, cards: Collection[int]) -> None:
        for card in cards:
            self.seen[card] = False

    def _swap(self, card: int, twin: int) -> None:
        self.seen[card], self.seen[twin] = self.seen[twin], self.seen[card]


class Deduction(Memory):
    """For each card that the seat does not know: the set of cards that could lie in its place.

    Sets of cards are bit masks. At first a place could hold any card that starts in its zone. When
    places are mixed, each could hold whatever any of them could, and `blends` keep the rest.

    The seat sees faces, and cannot tell which of two twins it saw. So each card that it knows is
    given a stand-in: of the twins that could be there, the one most lately lost from sight. That
    keeps counts right ("two Bolts went into the deck"), but it is a guess. `loose` is the same
    reckoning by faces alone, which the true position always meets, for when the guess fails. `kin`
    is every stand-in that was ever mixed into a place, so that even then a player's own deck keeps
    its own cards.
    """

    def __init__(self, layout: Layout, seat: int) -> None:
        super().__init__(layout, seat)
        by_face = [_mask(face.cards) for face in layout.faces]
        self.twins = [by_face[face] for face in layout.face_of]
        self._sets_of_twins = [twins for twins in {*self.twins} if twins.bit_count() > 1]
        starting = [_mask([*cards]) for cards in self.inside]
        self.could = [starting[zone] for zone in self.at]
        by_faces = [self._with_twins(cards) for cards in starting]
        self.loose = [by_faces[zone] for zone in self.at]
        self.kin = self.could.copy()
        #: The stand-ins that no known card has taken.
        self.free = _mask([card for card, seen in enumerate(self.seen) if card and not seen])
        self.blends: list[blends.Blend] = []
        self._stand_in = list(range(len(self.at)))
        self._lost_at = [0] * len(self.at)
        self._clock = 0
        self._ruled_out: dict[tuple[int, ...], int] = {}
        self._read: log.Log = None

    def catch_up(self, history: log.Log) -> "Deduction":
        """Reads on to the end of a log that goes on from the one last read."""
        for entry in log.entries(history, self._read):
            if entry[0] == log.MOVED:
                for card in entry[2:]:
                    self.move(card, entry[1])
            elif entry[0] not in TELL_NOTHING_OF_PLACES:
                self.apply(entry)
        self._read = history
        return self

    def apply(self, entry: log.Entry) -> None:
        match entry:
            case (log.RULED_OUT, zone, cards):
                if (key := tuple(cards)) not in self._ruled_out:
                    self._ruled_out[key] = self._with_twins(_mask(cards))
                possible = ~self._ruled_out[key]
                for card in self.inside[zone]:
                    self.could[card] &= possible
                    self.loose[card] &= possible
            case (log.CLUED, seats, _, found) if seats & self.bit:
                for _, card, fact in found:
                    self.could[card] &= clues.cards_fitting(self.layout, fact)
                    self.loose[card] &= clues.cards_fitting(self.layout, fact)
            case (log.RULED_IN, zone, cards):
                self._rule_in(zone, self._with_twins(_mask(cards)))
            case (log.SAMPLED, earlier, sampler, renamed, at, known):
                # Another seat takes over only what an onlooker knew.
                past = Deduction(self.layout, self.seat if sampler == self.seat else 0)
                self._take_over(past.catch_up(earlier), renamed)
                self.at = [*at]
                self._index()
                for card, seats in enumerate(known):
                    if card and seats & self.bit:
                        self._learn(card)
            case (log.SHOWN, seats, card) if seats & self.bit:
                self._single_out(card)
                self._learn(card)
            case _:
                super().apply(entry)

    def _rule_in(self, zone: int, cards: int) -> None:
        """The zone holds one of these. That is news unless the seat knows of one there."""
        places = {card for card in self.inside[zone] if not self.seen[card]}
        is_known = any(cards >> card & 1 for card in self.inside[zone] - places)
        if places and cards & self.free and not is_known:
            blends.require_one(self.blends, places, cards & self.free, self.free)

    def _take_over(self, other: "Deduction", renamed: Sequence[int]) -> None:
        self.free, self._lost_at, self._clock = other.free, other._lost_at, other._clock
        self.blends = [
            blends.Blend({renamed[place] for place in blend.places}, blend.masks)
            for blend in other.blends
        ]
        for old, new in enumerate(renamed):
            self.could[new], self.loose[new] = other.could[old], other.loose[old]
            self.kin[new] = other.kin[old]
            self.seen[new], self._stand_in[new] = other.seen[old], other._stand_in[old]

    def move(self, card: int, target: int) -> None:
        source, is_seen = self.at[card], self.seen[card]
        if not is_seen and not self.layout.zones[source].pile:
            self._single_out(card)
        self.inside[source].remove(card)
        self.inside[target].add(card)
        self.at[card] = target
        if not is_seen and self.layout.sees[target] & self.bit:
            self._learn(card)

    def _single_out(self, card: int) -> None:
        """An unordered zone has no places, so an unknown card taken from it could be any."""
        if not self.seen[card] and not self.layout.zones[self.at[card]].pile:
            self._mix([other for other in self.inside[self.at[card]] if not self.seen[other]])

    def _learn(self, card: int) -> None:
        if self.seen[card]:
            return
        self.seen[card] = True
        unclaimed = self.free & self.twins[card]
        options = unclaimed & self.could[card] or unclaimed & self.kin[card] or unclaimed
        stand_in = options.bit_length() - 1
        if options.bit_count() != 1:
            stand_in = max(members(options), key=self._lost_at.__getitem__)
        self._stand_in[card] = stand_in
        self.free &= ~(1 << stand_in)
        for blend in self.blends.copy():
            if card in blend.places:
                self._take_out(blend, card)

    def _take_out(self, blend: blends.Blend, card: int) -> None:
        if not blends.take_out(blend, card, self._stand_in[card], self.free):
            self.blends.remove(blend)
        elif len(masks := {mask & self.free for mask in blend.masks}) <= 1:
            self.blends.remove(blend)
            for place in blend.places:
                self.could[place] &= min(masks)

    def _lose_track(self, cards: Collection[int]) -> None:
        lost = [card for card in cards if self.seen[card]]
        if lost:
            # A card that comes back into play is in none of the places that were unknown before.
            faces = self._with_twins(self.free)
            self.could = [mask & self.free for mask in self.could]
            self.loose = [mask & faces for mask in self.loose]
            for blend in self.blends:
                blends.narrow(blend, self.free)
            self._clock += 1
        for card in lost:
            stand_in = self._stand_in[card]
            self.seen[card], self._lost_at[stand_in] = False, self._clock
            self.could[card], self.loose[card] = 1 << stand_in, self.twins[card]
            self.free |= 1 << stand_in
            self.kin[card] |= 1 << stand_in
        self._mix([*cards])

    def _mix(self, cards: list[int]) -> None:
        blends.after_mixing(self.blends, {*cards}, self.could, self.free)
        for table in (self.could, self.loose, self.kin):
            mixed = 0
            for card in cards:
                mixed |= table[card]
            for card in cards:
                table[card] = mixed

    def _swap(self, card: int, twin: int) -> None:
        super()._swap(card, twin)
        for blend in self.blends:
            if (card in blend.places) != (twin in blend.places):
                blend.places ^= {card, twin}
        for table in (self.could, self.loose, self.kin, self._stand_in):
            table[card], table[twin] = table[twin], table[card]

    def _with_twins(self, cards: int) -> int:
        for twins in self._sets_of_twins:
            if cards & twins:
                cards |= twins
        return cards


def members(mask: int) -> list[int]:
    if mask.bit_count() > 8:
        return [card for card, bit in enumerate(bin(mask)[:1:-1]) if bit == "1"]
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found


def _mask(cards: Sequence[int]) -> int:
    return sum({1 << card for card in cards})

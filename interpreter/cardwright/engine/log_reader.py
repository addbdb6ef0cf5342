"""Reading the log as the events that one viewer may know of.

The log hides nothing, so the reader follows what the viewer knows of each card as it goes. It can
stop and read on, so the events of a late move cost no more than those of an early one.
"""

from collections import Counter

from attrs import Factory, define

from cardwright.engine import chance, clues, log
from cardwright.engine.layout import Layout
from cardwright.engine.memory import TELL_NOTHING_OF_PLACES, Memory
from cardwright.engine.moves import Move, picked_cards, question_of, retold
from cardwright.engine.observation import (
    ONLOOKER,
    REFEREE,
    Attached,
    CardsMoved,
    CardsShown,
    Event,
    MoveMade,
    Said,
    SeenCard,
    Shuffled,
    TurnBegan,
    Viewer,
)
from cardwright.engine.position import Position
from cardwright.engine.sight import plain_card


@define
class _OpenMove:
    """Another seat's move. It is described last, since playing it may show the cards it picked."""

    place: int
    seat: int
    move: Move
    #: Whether the viewer has seen each card that it picked, and those that have not moved yet.
    seen: dict[int, bool]
    unmoved: set[int]
    question: str


@define
class _Trip:
    """One card's move, or with no target its showing."""

    card: int
    source: int
    target: int
    is_seen: bool


@define
class _Passage:
    """Cards that go the same way, one after another."""

    source: int
    #: 0 for cards that are shown where they lie.
    target: int
    audience: int
    cards: list[SeenCard] = Factory(list)
    unseen: int = 0


class LogReader:
    def __init__(self, layout: Layout, viewer: Viewer) -> None:
        self._layout, self._viewer, self._is_referee = layout, viewer, viewer == REFEREE
        self._memory = Memory(layout, max(viewer, ONLOOKER))
        #: The entry up to which the log has been read.
        self.read_up_to: log.Log = None
        self._turn = 0
        self._events: list[Event] = []
        self._last: Event | None = None
        self._move: _OpenMove | None = None
        self._passage: _Passage | None = None
        #: For each list that is being moved in the order of its faces: whether that is hidden.
        self._mixing: list[bool] = []
        #: What has happened meanwhile, and is yet to be told.
        self._held_back: list[_Trip | Event] = []
        self._is_tucked = False
        #: The pauses of the last reading, each with how many of its events came before.
        self.pauses: list[tuple[int, log.Entry]] = []

    def skip_to(self, s: Position) -> None:
        self._memory.start_from(s.at, s.known)
        self.read_up_to, self._turn, self._last = s.log, s.turn, None
        self._mixing = []

    def read(self, until: log.Log) -> list[Event]:
        memory, self.pauses = self._memory, []
        for entry in log.entries(until, self.read_up_to):
            if entry[0] == log.MOVED:
                for card in entry[2:]:
                    source = memory.at[card]
                    memory.move(card, entry[1])
                    # With no source or no target, a scenario is arranging the position.
                    if source and entry[1]:
                        self._moved(card, source, entry[1])
            elif entry[0] == log.PLAYED:
                self._mixing = []
                self._move_made(entry[1], entry[2])
            elif entry[0] == log.TURN:
                self._mixing = []
                self._turn += 1
                self._add(TurnBegan(entry[1], self._turn, entry[1:] if entry[2:] else ()))
            else:
                if entry[0] not in TELL_NOTHING_OF_PLACES:
                    memory.apply(entry)
                self._note(entry)
        self._close_passage()
        self._close_move()
        events, self._events, self.read_up_to = self._events, [], until
        return events

    def _note(self, entry: log.Entry) -> None:
        layout = self._layout
        match entry:
            case (log.MIXING, None):
                del self._mixing[-1:]
                if not any(self._mixing):
                    self._tell_held_back()
            case (log.MIXING, cards) if not self._is_referee:
                self._mixing.append(not all(self._memory.seen[card] for card in cards if card))
            case (log.PAUSED, *_) if not any(self._mixing):
                self.pauses.append((len(self._events) + bool(self._passage), entry))
            case (log.CLUED, seats, zone, found) if self._hears(seats):
                self._add(Said(clues.told_in_words(layout, zone, found), self._audience(seats)))
            case (log.TUCKED,):
                self._is_tucked = True
            case (log.SHOWN, seats, card) if self._hears(seats) and self._memory.at[card]:
                self._pass(self._trip(card, self._memory.at[card], 0), self._audience(seats))
            case (log.MADE, card, source, target):
                ends = layout.zones[source], layout.zones[target]
                self._add(CardsMoved(*ends, (self._card(card),)))
            case (log.SHUFFLED, zone):
                self._add(Shuffled(layout.zones[zone]))
            case (log.ATTACHED, card, host):
                self._add(Attached(self._card(card), self._card(host)))
            case (log.SAID, seats, template, values) if self._hears(seats):
                self._add(Said(layout.say(template, values), self._audience(seats)))
            case (log.CHANCE, *_) if self._is_referee:
                self._add(chance.outcome_of(layout, entry))
            case (log.SAMPLED, earlier, sampler, *_):
                # A sample holds no secrets of the past but its own seat's.
                past = LogReader(
                    layout, sampler if self._viewer in (sampler, REFEREE) else ONLOOKER
                )
                self._events += past.read(earlier)
                self._turn, self._last = past._turn, past._last

    def _add(self, event: Event) -> None:
        if any(self._mixing):
            self._held_back.append(event)
            return
        if self._passage or self._held_back:
            self._close_passage()
        self._tell(event)

    def _tell(self, event: Event) -> None:
        self._events.append(event)
        self._last = event

    def _hears(self, seats: int) -> bool:
        return self._is_referee or bool(seats >> self._viewer & 1)

    def _audience(self, seats: int) -> int:
        return seats if self._is_referee else 0

    def _card(self, card: int) -> SeenCard:
        layout = self._layout
        return plain_card(layout.faces[layout.face_of[card]], card if self._is_referee else 0)

    def _move_made(self, seat: int, move: Move) -> None:
        self._close_passage()
        if self._move:
            self._close_move()
        if self._viewer in (seat, REFEREE):
            self._add(MoveMade(seat, retold(move, None, question_of(move))))
            return
        unworded = MoveMade(seat, None)
        if move._option.secret:
            # One event for all its steps, or they would tell how many things were picked.
            if self._last != unworded:
                self._add(unworded)
            return
        seen = {card: self._can_name(card) for card, _ in picked_cards(move)}
        question = question_of(move, self._can_name)
        self._move = _OpenMove(len(self._events), seat, move, seen, set(seen), question)
        self._events.append(unworded)
        self._last = None

    def _can_name(self, card: int) -> bool:
        # Naming a card in an unordered zone would tell which of its twins was taken.
        layout, zone = self._layout, self._memory.at[card]
        is_placed = not zone or layout.zones[zone].pile or self._hears(layout.sees[zone])
        return self._memory.seen[card] and is_placed

    def _close_move(self) -> None:
        if made := self._move:
            told = retold(made.move, made.seen, made.question)
            self._events[made.place], self._move = MoveMade(made.seat, told), None

    def _trip(self, card: int, source: int, target: int) -> _Trip:
        is_seen = self._is_referee or self._memory.seen[card]
        if self._move and card in self._move.unmoved:
            # Only the card's first appearance counts: after that it may have been shuffled away.
            self._move.seen[card] |= is_seen
            self._move.unmoved.remove(card)
        return _Trip(card, source, target, is_seen)

    def _moved(self, card: int, source: int, target: int) -> None:
        trip = self._trip(card, source, target)
        is_news, self._is_tucked = source != target or self._is_tucked or self._is_referee, False
        if is_news:
            self._pass(trip, 0)

    def _tell_held_back(self) -> None:
        """Unless the viewer has seen every card by now, it is told of them zone by zone, and then
        of what they set off, whatever the order was."""
        held, mixing, self._held_back, self._mixing = self._held_back, self._mixing, [], []
        trips = [each for each in held if isinstance(each, _Trip)]
        if not all(trip.is_seen for trip in trips):
            made = Counter[int]()

            def order(trip: _Trip) -> tuple[int, int, int]:
                made[trip.card] += 1
                return made[trip.card], trip.source, trip.target

            others = [each for each in held if not isinstance(each, _Trip)]
            held = [*sorted(trips, key=order), *sorted(others, key=repr)]
        for each in held:
            if isinstance(each, _Trip):
                self._pass(each, 0)
            else:
                self._add(each)
        self._mixing = mixing

    def _pass(self, trip: _Trip, audience: int) -> None:
        if True in self._mixing:
            self._held_back.append(trip)
            return
        passage = self._passage
        if (
            not passage
            or passage.target != trip.target
            or passage.source != trip.source
            or passage.audience != audience
        ):
            if passage or self._held_back:
                self._close_passage()
            passage = self._passage = _Passage(trip.source, trip.target, audience, [])
        if trip.is_seen:
            passage.cards.append(self._card(trip.card))
        else:
            passage.unseen += 1

    def _close_passage(self) -> None:
        if self._held_back:
            self._tell_held_back()
        passage, zones, self._passage = self._passage, self._layout.zones, None
        if passage and passage.target:
            source, target = zones[passage.source], zones[passage.target]
            self._tell(CardsMoved(source, target, tuple(passage.cards), passage.unseen))
        elif passage:
            self._tell(CardsShown(zones[passage.source], tuple(passage.cards), passage.audience))

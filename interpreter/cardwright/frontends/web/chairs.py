"""Who sits where at a table. A seat belongs to a browser's secret key, and never to a name."""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256

from attrs import frozen

from cardwright.session.declined import Declined
from cardwright.session.levels import LEVELS
from cardwright.session.seats import HUMAN
from cardwright.text import fold

PERSON = "person"
_SHORTEST_KEY = 22
_TABLES_OWN_NAMES = re.compile(r"you|everyone|(seat|bot) \d+")


@frozen
class Chair:
    #: `person`, or a bot's level.
    player: str = PERSON
    name: str = ""
    #: See `holder_of`. It is empty while the chair waits for a person.
    holder: str = ""

    @property
    def is_free(self) -> bool:
        return self.player == PERSON and not self.holder


def holder_of(key: str) -> str:
    """What is stored of a browser's key."""
    if len(key) < _SHORTEST_KEY:
        raise Declined("This link is cut short. Ask for it again.")
    return sha256(key.encode(errors="replace")).hexdigest()


def empty_chair(player: str) -> Chair:
    if player != PERSON and player not in LEVELS:
        raise Declined(f"A seat is for a person, or for a bot that is {' or '.join(LEVELS)}.")
    return Chair(player)


class Chairs:
    def __init__(self, chairs: Iterable[Chair]) -> None:
        self._chairs = dict(enumerate(chairs, 1))

    def __iter__(self) -> Iterator[Chair]:
        return iter(self._chairs.values())

    def __getitem__(self, seat: int) -> Chair:
        self._insist_on(seat)
        return self._chairs[seat]

    @property
    def people(self) -> list[int]:
        """The seats that are meant for people, taken or not."""
        return [seat for seat, chair in self._chairs.items() if chair.player == PERSON]

    @property
    def names(self) -> dict[int, str]:
        return {
            seat: chair.name or f"{'Seat' if chair.is_free else 'Bot'} {seat}"
            for seat, chair in self._chairs.items()
        }

    @property
    def as_saved(self) -> list[str]:
        return [HUMAN if chair.player == PERSON else LEVELS[chair.player].bot for chair in self]

    def seat_of(self, holder: str) -> int:
        """0 for an onlooker."""
        return next((seat for seat, chair in self._chairs.items() if chair.holder == holder), 0)

    def sit(self, seat: int, holder: str, name: str) -> None:
        """Whoever sat elsewhere leaves that seat. Sitting down again changes only the name."""
        if not self[seat].is_free and self[seat].holder != holder:
            raise Declined("That seat is taken.")
        if _TABLES_OWN_NAMES.fullmatch(fold(name)):
            raise Declined(f'"{name}" would be taken for somebody else. Pick another name.')
        if any(fold(chair.name) == fold(name) and chair.holder != holder for chair in self):
            raise Declined(f"There is a {name} at this table already. Pick another name.")
        if earlier := self.seat_of(holder):
            self._chairs[earlier] = Chair()
        self._chairs[seat] = Chair(PERSON, name, holder)

    def clear(self, seat: int, player: str) -> None:
        """Gives the seat to a bot, or to the next person who takes it."""
        self._insist_on(seat)
        self._chairs[seat] = empty_chair(player)

    def _insist_on(self, seat: int) -> None:
        if seat not in self._chairs:
            raise Declined(f"The seats are 1 to {len(self._chairs)}.")

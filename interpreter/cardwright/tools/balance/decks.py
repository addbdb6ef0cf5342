"""Decks against decks."""

from collections import Counter

from attrs import Factory, define, frozen

from cardwright.tools.balance.games import GameRecord
from cardwright.tools.balance.intervals import Rate, wilson


@frozen
class Deck:
    """How often a seat with this deck won: in all, and against each other. A draw is no win."""

    name: str
    won: Rate
    against: dict[str, Rate]


@define
class DeckTally:
    games: Counter[tuple[str, str]] = Factory(Counter)
    wins: Counter[tuple[str, str]] = Factory(Counter)

    def add(self, record: GameRecord, is_draw: bool) -> None:
        """Two decks meet in a game. At a larger table, each has every second seat."""
        winning = () if is_draw else {record.decks[seat - 1] for seat in record.winners}
        one, other = record.decks[:2]
        for meeting in ((one, other), (other, one)):
            self.games[meeting] += 1
            self.wins[meeting] += meeting[0] in winning

    def decks(self) -> list[Deck]:
        """The strongest first."""
        names, found = sorted({name for name, _ in self.games}), []
        for name in names:
            met = [each for each in sorted(self.games) if each[0] == name]
            against = {each[1]: wilson(self.wins[each], self.games[each]) for each in met}
            rates = against.values()
            won = wilson(sum(rate.count for rate in rates), sum(rate.of for rate in rates))
            found.append(Deck(name, won, against))
        return sorted(found, key=lambda deck: -deck.won.value)

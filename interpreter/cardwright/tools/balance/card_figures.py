"""How each card is drawn and used, and how the seats that had it fared."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from operator import itemgetter

from attrs import Factory, define, frozen

from cardwright.engine.usage import Use
from cardwright.tools.balance.games import GameRecord
from cardwright.tools.balance.intervals import Estimate, Rate, Sums, mean, wilson
from cardwright.tools.balance.terms import Terms

#: The ways to have a card. Each card goes by the first of these that ever befell it.
BASES = ("drawn", "gained", "used")
_NAME = itemgetter(0)


@frozen
class CardUse:
    card: str
    type: str
    #: The move's words before the card, such as `play` or `capture ... with`.
    use: str
    times: int
    #: Of the seats that used it so in a game. This is a correlation.
    users_won: Rate
    #: How many of those wins were draws.
    users_drew: int


@frozen
class CardRow:
    """Each seat in each game counts once. A draw is no win."""

    card: str
    type: str
    basis: str
    had: Rate
    #: What it is there to be used for, and the seats that used it so.
    use: str
    played: Rate
    won_with: Rate
    won_without: Rate
    #: Only where the score can say more than the wins.
    score_with: Estimate | None
    score_without: Estimate | None


@define
class _Seats:
    """Seats whose games ended alike: how many, and how many of them had or used each card."""

    count: int = 0
    drawn: Counter[str] = Factory(Counter)
    gained: Counter[str] = Factory(Counter)
    used: Counter[str] = Factory(Counter)
    uses: Counter[Use] = Factory(Counter)


@define
class CardTally:
    terms: Terms
    times: Counter[Use] = Factory(Counter)
    lost: _Seats = Factory(_Seats)
    won: _Seats = Factory(_Seats)
    drew: _Seats = Factory(_Seats)
    #: Of finished games: the scores of all seats, and by basis and card of those that had it.
    scores: Sums = Factory(Sums)
    scores_with: defaultdict[tuple[str, str], Sums] = Factory(lambda: defaultdict(Sums))

    def add(self, record: GameRecord) -> None:
        winning = self.drew if self.terms.is_draw(record.winners) else self.won
        for place, uses in enumerate(record.uses):
            seats = winning if place + 1 in record.winners else self.lost
            drawn, gained, used = record.drawn[place], record.gained[place], {*map(_NAME, uses)}
            seats.count += 1
            self.times.update(uses)
            seats.uses.update({*uses})
            seats.drawn.update(drawn)
            seats.gained.update(gained)
            seats.used.update(used)
            if self.terms.may_go_by_score and record.scores:
                self.scores.add(score := record.scores[place])
                for basis, cards in zip(BASES, (drawn, gained, used), strict=True):
                    for card in cards:
                        self.scores_with[basis, card].add(score)

    def uses(self, types: Mapping[str, str]) -> list[CardUse]:
        users, places = self._all("uses"), {name: place for place, name in enumerate(types)}
        found = []
        for use, times in self.times.items():
            (card, way), drew = use, self.drew.uses[use]
            won = wilson(self.won.uses[use] + drew, users[use])
            found.append(CardUse(card, types[card], way, times, won, drew))
        return sorted(found, key=lambda each: (places[each.card], -each.times, each.use))

    def rows(self, types: Mapping[str, str], verbs: Sequence[str]) -> list[CardRow]:
        seats, users = self.lost.count + self.won.count + self.drew.count, self._all("uses")
        holders = {basis: self._all(basis) for basis in BASES}
        ways = _main_uses(users, types, verbs)
        rows = []
        for card, kind in types.items():
            basis = next((each for each in BASES if holders[each][card]), BASES[0])
            had, won = holders[basis][card], getattr(self.won, basis)[card]
            scores = self.scores_with.get((basis, card), Sums())
            rows.append(
                CardRow(
                    card,
                    kind,
                    basis,
                    wilson(had, seats),
                    ways.get(card, ""),
                    wilson(users[card, ways.get(card, "")], seats),
                    wilson(won, had),
                    wilson(self.won.count - won, seats - had),
                    mean(scores),
                    mean(self.scores - scores),
                )
            )
        return rows

    def _all(self, part: str) -> Counter[Use | str]:
        return sum((getattr(each, part) for each in (self.lost, self.won, self.drew)), Counter())


def _main_uses(
    users: Counter[Use | str], types: Mapping[str, str], verbs: Sequence[str]
) -> dict[str, str]:
    """For each card that was used, the use that its type is there for. Rulebooks list such actions
    ahead of those that throw cards away, however often bots do that."""
    uses, by_type = sorted(use for use in users if isinstance(use, tuple)), Counter[Use]()
    for card, way in uses:
        by_type[types[card], way] += users[card, way]

    def rank(use: Use) -> tuple[int, int]:
        verb = use[1].partition(" ...")[0]
        return verbs.index(verb) if verb in verbs else len(verbs), -by_type[types[use[0]], use[1]]

    return dict(sorted(uses, key=rank, reverse=True))

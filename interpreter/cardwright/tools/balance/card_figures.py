"""How each card is drawn and used, and how the seats that had it fared."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain

from attrs import Factory, define, frozen

from cardwright.engine.usage import UNSEEN, Use
from cardwright.tools.balance.games import GameRecord
from cardwright.tools.balance.intervals import Estimate, Rate, Sums, mean, wilson
from cardwright.tools.balance.terms import Terms

#: The ways to have a card. Each card goes by the first of these that ever befell it.
_BASES = ("drawn", "gained", "used")
#: But one that is gained this many times as often as it is drawn, such as a token, goes by that.
_SELDOM = 5
#: If a larger share of seats have a card, those count that used it more than their table did.
_NEARLY_ALL = 0.85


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
    """Each seat in each game counts once, but for a card of a deck list only those that brought
    it. A draw is no win."""

    card: str
    type: str
    basis: str
    had: Rate
    #: What it is there to be used for, and the seats that used it so.
    use: str
    played: Rate
    #: Nearly every seat had it, so "with it" is having played it more than the table's average.
    is_common: bool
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
    used: Counter[Use] = Factory(Counter)
    listed: Counter[str] = Factory(Counter)


@define
class CardTally:
    terms: Terms
    times: Counter[Use] = Factory(Counter)
    lost: _Seats = Factory(_Seats)
    won: _Seats = Factory(_Seats)
    drew: _Seats = Factory(_Seats)
    #: Of finished games: the scores of all seats, and by basis and card of those that had it.
    scores: Sums = Factory(Sums)
    scores_with: defaultdict[tuple[str, object], Sums] = Factory(lambda: defaultdict(Sums))
    #: Of the games that were followed closely: the wins and scores of the seats that made more of
    #: a use than their table's average, and under None those of all seats.
    keen_wins: defaultdict[Use | None, Sums] = Factory(lambda: defaultdict(Sums))
    keen_scores: defaultdict[Use | None, Sums] = Factory(lambda: defaultdict(Sums))

    def add(self, record: GameRecord) -> None:
        winning = self.drew if self.terms.is_draw(record.winners) else self.won
        for place, uses in enumerate(record.uses):
            seats = winning if place + 1 in record.winners else self.lost
            drawn, gained, used = record.drawn[place], record.gained[place], {*uses}
            seats.count += 1
            if listed := record.listed and record.listed[place]:
                # A card that was taken from a rival's deck says nothing of that deck's seats.
                foreign = frozenset[str]().union(*record.listed) - listed
                drawn, gained = drawn - foreign, gained - foreign
                seats.listed.update(listed)
            self.times.update(uses)
            seats.used.update(used)
            seats.drawn.update(drawn)
            seats.gained.update(gained)
            if self.terms.may_go_by_score and record.scores:
                self.scores.add(score := record.scores[place])
                held = drawn, gained, used, listed
                for basis, cards in zip((*_BASES, "listed"), held, strict=True):
                    for card in cards:
                        self.scores_with[basis, card].add(score)
        if record.is_followed and record.uses[1:]:
            self._add_keenest(record, () if winning is self.drew else record.winners)

    def _add_keenest(self, record: GameRecord, winners: Sequence[int]) -> None:
        at_table, seats = Counter(chain(*record.uses)), len(record.uses)
        for place, uses in enumerate(record.uses):
            keen = [use for use, times in Counter(uses).items() if times * seats > at_table[use]]
            for use in (None, *keen):
                self.keen_wins[use].add(place + 1 in winners)
                if self.terms.may_go_by_score and record.scores:
                    self.keen_scores[use].add(record.scores[place])

    def uses(self, types: Mapping[str, str]) -> list[CardUse]:
        """Those in which the move named the card."""
        users, places = self._all("used"), {name: place for place, name in enumerate(types)}
        found = []
        for use, times in self.times.items():
            (card, way), drew = use, self.drew.used[use]
            won = wilson(self.won.used[use] + drew, users[use])
            if not way.endswith(UNSEEN):
                found.append(CardUse(card, types[card], way, times, won, drew))
        return sorted(found, key=lambda each: (places[each.card], -each.times, each.use))

    def rows(self, types: Mapping[str, str], verbs: Sequence[str]) -> list[CardRow]:
        totals = {part: self._all(part) for part in (*_BASES, "listed")}
        ways = _main_uses(totals["used"], types, verbs)
        return [self._row((card, ways.get(card, "")), kind, totals) for card, kind in types.items()]

    def _row(self, use: Use, kind: str, totals: Mapping[str, Counter[Use | str]]) -> CardRow:
        card, way = use
        keys: dict[str, Use | str] = dict(zip(_BASES, (card, card, use), strict=True))
        basis = next((each for each in _BASES if totals[each][keys[each]]), _BASES[0])
        if totals["gained"][card] > _SELDOM * totals["drawn"][card]:
            basis = "gained"
        key = keys[basis]
        # These are of the seats that had it, and of all that could have.
        wins = Sums(totals[basis][key], getattr(self.won, basis)[key])
        scores = self.scores_with.get((basis, key), Sums())
        all_wins = Sums(self.lost.count + self.won.count + self.drew.count, self.won.count)
        all_scores = self.scores
        own = Sums(totals["listed"][card], self.won.listed[card])
        rest = own - wins
        # The rules may also hand the card to seats that did not bring it.
        if is_listed := bool(own.count) and 0 <= rest.total <= rest.count:
            all_wins, all_scores = own, self.scores_with.get(("listed", card), Sums())
        seats = all_wins.count
        had, played = wilson(wins.count, seats), wilson(min(totals["used"][use], seats), seats)
        if is_common := had.value > _NEARLY_ALL and use in self.keen_wins and not is_listed:
            wins, all_wins = self.keen_wins[use], self.keen_wins[None]
            scores, all_scores = self.keen_scores[use], self.keen_scores[None]
        won_with, won_without = (wilson(x.total, x.count) for x in (wins, all_wins - wins))
        fared = won_with, won_without, mean(scores), mean(all_scores - scores)
        return CardRow(card, kind, basis, had, way, played, is_common, *fared)

    def _all(self, part: str) -> Counter[Use | str]:
        return sum((getattr(each, part) for each in (self.lost, self.won, self.drew)), Counter())


def _main_uses(
    users: Counter[Use | str], types: Mapping[str, str], verbs: Sequence[str]
) -> dict[str, str]:
    """For each card that was used, the use that its type is there for: its first action in the
    rulebook. One that another type has only as a second use, such as discarding, comes last."""
    uses, by_type = sorted(use for use in users if isinstance(use, tuple)), Counter[Use]()
    for card, way in uses:
        by_type[types[card], way] += users[card, way]

    def order(kind: str, way: str) -> tuple[int, int]:
        verb = way.removesuffix(UNSEEN).partition(" ...")[0]
        return verbs.index(verb) if verb in verbs else len(verbs), -by_type[kind, way]

    first = dict(sorted(by_type, key=lambda each: order(*each), reverse=True))

    def rank(use: Use) -> tuple[bool, bool, tuple[int, int]]:
        kind, way = types[use[0]], use[1]
        is_second = any((x, way) in by_type and first[x] != way for x in first if x != kind)
        return order(kind, way)[0] == len(verbs), is_second, order(kind, way)

    return dict(sorted(uses, key=rank, reverse=True))

"""What pairs of games show: how much skill matters, and what a card causes."""

from collections.abc import Mapping

from attrs import Factory, define, frozen

from cardwright.tools.balance.intervals import (
    FEW,
    Estimate,
    Rate,
    Sums,
    change_of_rate,
    mean,
    verdict,
    wilson,
)
from cardwright.tools.balance.terms import Terms
from cardwright.tools.balance.trials import Trial


@frozen
class Effect:
    """Of a card, or of a bot in the place of random play."""

    name: str
    pairs: int
    won_with: Rate
    won_without: Rate
    #: The changes within pairs.
    wins: Estimate
    score_with: float
    score_without: float
    score: Estimate
    #: As for a difference between versions. It is of the wins, unless the game goes by the score.
    verdict: str


@define
class Trials:
    wins_with: int = 0
    wins: Sums = Factory(Sums)
    scores_with: int = 0
    scores: Sums = Factory(Sums)

    def add(self, trial: Trial) -> None:
        with_it, without_it = trial
        self.wins_with += with_it.won
        self.wins.add(with_it.won - without_it.won)
        self.scores_with += with_it.score
        self.scores.add(with_it.score - without_it.score)

    def effect(self, name: str, by_score: bool, among: int = 1) -> Effect | None:
        pairs, wins, score = self.wins.count, change_of_rate(self.wins), mean(self.scores)
        if not wins or not score:
            return None
        sums, estimate = (self.scores, mean) if by_score else (self.wins, change_of_rate)
        return Effect(
            name,
            pairs,
            wilson(self.wins_with, pairs),
            wilson(self.wins_with - self.wins.total, pairs),
            wins,
            self.scores_with / pairs,
            (self.scores_with - self.scores.total) / pairs,
            score,
            verdict(sums, estimate, among),
        )


def ranked(causes: Mapping[str, Trials], terms: Terms, by_score: bool) -> list[Effect]:
    """The cards that help a seat most come first."""
    effects = (each.effect(card, by_score, len(causes)) for card, each in causes.items())
    sign = 1 if terms.lowest_wins else -1

    def place(effect: Effect) -> tuple[float, float, str]:
        return 0 if by_score else -effect.wins.value, sign * effect.score.value, effect.name

    return sorted(filter(None, effects), key=place)


def beats_chance(skill: Effect, terms: Terms) -> bool | None:
    """By the wins or by the score. None if there are too few games to say."""
    gains = skill.score.high < 0 if terms.lowest_wins else skill.score.low > 0
    if skill.pairs >= FEW and (gains or (skill.wins.low > 0 and not terms.by_amount)):
        return True
    return False if skill.pairs >= 3 * FEW else None

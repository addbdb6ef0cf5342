"""How a version differs from the baseline, measure by measure."""

from attrs import evolve, frozen

from cardwright.tools.balance.intervals import Estimate, change_of_rate, mean, verdict
from cardwright.tools.balance.tally import Changes, Measure

RATES = ("seat", "first", "bot", "deck", "draws", "unfinished")
_MEASURES = {
    "seat": "wins of seat {}",
    "first": "wins of the first to play",
    "bot": "wins of {}",
    "deck": "wins of the deck {}",
    "draws": "draws",
    "unfinished": "games not finished",
    "turns": "turns a game",
    "margin": "gap from top to bottom score",
    "score": "score of seat {}",
    "count": "{} a game",
    "action": '"{}" a game',
}


@frozen
class Difference:
    measure: str
    kind: str
    before: float
    after: float
    change: Estimate
    verdict: str


def tests_in(changes: Changes) -> int:
    """Where no game is drawn, the draws are not one more thing that could stand out by luck."""
    draws = Measure("draws")
    is_idle = draws in changes.sums and not (changes.before[draws] or changes.sums[draws].squares)
    return len(changes.sums) - is_idle


def differences(changes: Changes, pairs: int, among: int) -> list[Difference]:
    found = []
    for measure in sorted(changes.sums, key=_place):
        sums = changes.sums[measure]
        if measure.kind == "action":
            # A pair in which neither game had the action changed by nought.
            sums = evolve(sums, count=pairs)
        estimate = change_of_rate if measure.kind in RATES else mean
        change, before = estimate(sums), changes.before[measure] / sums.count
        if change and (before or sums.squares or measure.kind == "seat"):
            words = _MEASURES[measure.kind].format(measure.name)
            judged = verdict(sums, estimate, among)
            found.append(
                Difference(words, measure.kind, before, before + change.value, change, judged)
            )
    return found


def _place(measure: Measure) -> tuple[int, str]:
    return [*_MEASURES].index(measure.kind), measure.name.zfill(2)

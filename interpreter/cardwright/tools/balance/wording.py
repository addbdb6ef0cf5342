"""Figures as a person reads them."""

from cardwright.text import counted
from cardwright.tools.balance.differences import RATES, Difference
from cardwright.tools.balance.figures import Summary
from cardwright.tools.balance.intervals import Estimate


def percent(rate: float) -> str:
    return f"{rate:.1%}"


def number(value: float, sign: str = "") -> str:
    return f"{value:{sign}z,.{2 if abs(value) < 10 else 1}f}"


def rate_range(rate: Estimate) -> str:
    return f"{percent(rate.low)} to {percent(rate.high)}"


def number_range(estimate: Estimate) -> str:
    return f"{number(estimate.low)} to {number(estimate.high)}"


def ordinal(place: int) -> str:
    return f"{place}{({1: 'st', 2: 'nd', 3: 'rd'}).get(place, 'th')}"


def before_and_after(difference: Difference) -> tuple[str, str]:
    show = percent if difference.kind in RATES else number
    return show(difference.before), show(difference.after)


def change_and_range(difference: Difference) -> tuple[str, str]:
    return signed(difference.change, difference.kind in RATES)


def signed(change: Estimate, is_rate: bool) -> tuple[str, str]:
    """A change and its interval. A rate's is in percentage points."""
    value, low, high = (
        f"{100 * each:+z.1f}" if is_rate else number(each, "+")
        for each in (change.value, change.low, change.high)
    )
    return value, f"{low} to {high}"


def setting(summary: Summary) -> str:
    """How the run was made, in one line."""
    games = counted(summary.baseline.games, "game")
    if summary.comparisons:
        games += f" of each of {len(summary.versions)} versions"
    bots = ", ".join(summary.seats)
    if len({*summary.seats}) == 1:
        bots = f"{counted(len(summary.seats), 'seat')} of {summary.seats[0]}"
    if summary.brought:
        bots += f"; {' against '.join(summary.brought)}"
    return f"{games}; {bots}{', rotated' if summary.rotate else ''}; seed {summary.seed}"


def title(summary: Summary) -> str:
    return " + ".join((summary.game, *summary.baseline.variants))

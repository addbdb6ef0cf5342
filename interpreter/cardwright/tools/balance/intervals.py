"""Estimates with their intervals. Sums are whole numbers, so no order of adding changes them."""

from collections.abc import Callable
from math import pi, sqrt, tan
from statistics import NormalDist

from attrs import define, frozen

#: With fewer games than this, an interval for a mean is not to be trusted.
FEW = 10


@frozen
class Estimate:
    """A figure, and the interval that holds its true value 19 times in 20."""

    value: float
    low: float
    high: float

    def excludes(self, value: float) -> bool:
        return not self.low <= value <= self.high


@frozen
class Rate(Estimate):
    count: int
    of: int


@define
class Sums:
    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def __sub__(self, part: "Sums") -> "Sums":
        return Sums(self.count - part.count, self.total - part.total, self.squares - part.squares)


def wilson(count: int, of: int, among: int = 1) -> Rate:
    """`among` widens an interval so that, of that many, all hold together 19 times in 20."""
    if not of:
        return Rate(0, 0, 1, count, of)
    z, rate = _normal(among), count / of
    middle = (count + z * z / 2) / (of + z * z)
    reach = z * sqrt(of * rate * (1 - rate) + z * z / 4) / (of + z * z)
    low, high = middle - reach if count else 0, middle + reach if count < of else 1
    return Rate(rate, low, high, count, of)


def mean(sums: Sums, among: int = 1) -> Estimate | None:
    """Student's interval. It takes two values."""
    n = sums.count
    if n < 2:
        return None
    variance = max(0, n * sums.squares - sums.total**2) / (n * (n - 1))
    reach = _student(n - 1, among) * sqrt(variance / n)
    return Estimate(sums.total / n, sums.total / n - reach, sums.total / n + reach)


def change_of_rate(changes: Sums, among: int = 1) -> Estimate | None:
    """From pairs that each changed by -1, 0 or 1: Agresti and Min's interval, which does not
    shrink to nothing when few pairs differ."""
    if not changes.count:
        return None
    n = changes.count + 2
    reach = _normal(among) * sqrt(changes.squares + 1 - changes.total**2 / n) / n
    value, middle = changes.total / changes.count, changes.total / n
    return Estimate(value, max(-1, min(value, middle - reach)), min(1, max(value, middle + reach)))


def verdict(changes: Sums, estimate: Callable[[Sums, int], Estimate | None], among: int) -> str:
    """`within noise`; `borderline` if it might be the one fluke among so many; or `clear`."""
    change, cautious = estimate(changes, 1), estimate(changes, among)
    if cautious and cautious.excludes(0) and changes.count >= FEW:
        return "clear"
    return "borderline" if change and change.excludes(0) else "within noise"


def _normal(among: int) -> float:
    return NormalDist().inv_cdf(1 - 0.025 / max(1, among))


def _student(freedom: int, among: int) -> float:
    """Exact for 1 and 2 degrees of freedom; then Fisher's series, which spares loading SciPy."""
    tail, z = 0.025 / max(1, among), _normal(among)
    if freedom == 1:
        return 1 / tan(pi * tail)
    if freedom == 2:
        return (1 - 2 * tail) / sqrt(2 * tail * (1 - tail))
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / float(freedom) ** power for power, term in enumerate(terms, 1))

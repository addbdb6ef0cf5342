"""The intervals, against printed tables and against what they promise."""

import random

import pytest

from cardwright.tools.balance.intervals import Sums, change_of_rate, mean, wilson


def sums(values):
    found = Sums()
    for value in values:
        found.add(value)
    return found


@pytest.mark.parametrize(
    ("count", "of", "low", "high"),
    [(50, 100, 0.4038, 0.5962), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1), (81, 263, 0.2553, 0.3662)],
)
def test_wilson_intervals(count, of, low, high):
    rate = wilson(count, of)
    assert (rate.low, rate.high) == pytest.approx((low, high), abs=1e-4)


@pytest.mark.parametrize(
    ("count", "student"), [(2, 12.706), (3, 4.303), (5, 2.776), (11, 2.228), (101, 1.984)]
)
def test_a_mean_has_students_interval(count, student):
    # One value of n among zeros has a mean of 1 and a standard error of 1.
    estimate = mean(sums([count] + [0] * (count - 1)))
    assert (estimate.value, estimate.high - 1) == pytest.approx((1, student), rel=0.004)


def test_large_scores_lose_no_precision():
    estimate = mean(sums([10**15, 10**15 + 2] * 2))
    assert estimate.high - estimate.low == pytest.approx(2 * 1.837, abs=0.25)


def test_a_change_of_rate_holds_the_truth_19_times_in_20():
    rng = random.Random(1)
    runs = [sums(rng.choices([1, -1, 0], [15, 5, 80], k=100)) for _ in range(1000)]
    misses = sum(change_of_rate(run).excludes(0.1) for run in runs)
    assert 25 <= misses <= 70


def test_a_few_pairs_that_agree_prove_little():
    assert change_of_rate(sums([0] * 10)).high > 0.1

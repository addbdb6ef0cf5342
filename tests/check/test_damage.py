"""A damaged rulebook loads or gets a located message. benchmarks/damage.py tries thousands."""

from collections import Counter

from harness.damage import outcome


def test_damaged_rulebooks_load_or_get_a_located_message():
    found = Counter(outcome(seed)[0] for seed in range(40))
    assert found["refused"] >= 15
    assert found["plays"] >= 1

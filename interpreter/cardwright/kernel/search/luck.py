"""A bot's random numbers."""

from cardwright.kernel.subset import inlined

_BITS = (1 << 63) - 1


@inlined
def next_luck(luck: int) -> int:
    return (luck * 6364136223846793005 + 1442695040888963407) & _BITS


@inlined
def below(luck: int, count: int) -> int:
    return (luck >> 32) * count >> 31


def scrambled(luck: int) -> int:
    """The start of another stream."""
    return next_luck(luck ^ next_luck(luck) >> 29)

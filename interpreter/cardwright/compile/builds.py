"""The ways to compile one game. All of them offer the same moves, in the same order."""

from enum import Enum, auto


class Build(Enum):
    FAST = auto()
    #: Every line reports to the position's `watch`, so no rule is written out in its caller.
    TRACED = auto()
    #: Every optimisation is off. The tests hold the other builds to this one.
    REFERENCE = auto()

    @property
    def optimises(self) -> bool:
        return self is not Build.REFERENCE

    @property
    def inlines(self) -> bool:
        return self is Build.FAST

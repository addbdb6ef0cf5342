"""Fitting the parts of a table into a few rows. Those that matter least give way."""

from collections.abc import Sequence
from enum import IntEnum

from attrs import define

from cardwright.present.styled_text import FAINT, StyledLine, clipped, flowed, styled


class Weight(IntEnum):
    #: Such as discards: better counted than listed at the cost of cards that are in use.
    SPARE = 1
    OF_NOTE = 2
    TALLIES = 3
    IN_USE = 4
    HAND = 100


@define(eq=False)
class Part:
    #: Ever shorter ways to draw it.
    forms: list[list[StyledLine]]
    weight: Weight
    #: What stands for it at the top if it is not drawn at all. Without this, it always is.
    counts: Sequence[StyledLine] = ()
    #: The form in use, which is past the last one if it is only counted.
    level: int = 0

    @property
    def is_drawn(self) -> bool:
        return self.level < len(self.forms)

    @property
    def rows(self) -> list[StyledLine]:
        return self.forms[self.level] if self.is_drawn else []


@define
class Sheet:
    #: The first is that of the tallies.
    parts: list[Part]
    #: For the top row: the zones that are never drawn, and a note of the empty ones.
    counts: list[StyledLine]
    empties: list[StyledLine]
    width: int

    def rows(self, most: int | None) -> list[StyledLine]:
        if most is None or len(self._rows()) <= most:
            return self._rows()
        while len(rows := self._rows()) > most:
            if not self._shrink(most):
                note = [styled('(there is more: type "look")', FAINT)] if most > 1 else []
                return [*note, *rows[-max(most - 1, 1) :]]
        # The last step may have freed more room than was needed.
        for part in sorted(self.parts, key=lambda part: -part.weight):
            fitting, part.level = part.level, 0
            while part.level < fitting and len(self._rows()) > most:
                part.level += 1
        return self._rows()

    def _rows(self) -> list[StyledLine]:
        return [*self._top(self.empties), *(row for part in self.parts for row in part.rows)]

    def _top(self, empties: list[StyledLine]) -> list[StyledLine]:
        undrawn = [count for part in self.parts if not part.is_drawn for count in part.counts]
        return flowed([*self.counts, *undrawn, *empties], self.width, " | ")

    def _shrink(self, most: int) -> bool:
        """One step. Says whether there was one left to take."""
        drawn = [part for part in self.parts if part.is_drawn]
        shorter = [part for part in drawn if part.forms[part.level + 1 :]]
        countable = sorted((part for part in drawn if part.counts), key=lambda part: part.weight)
        has_spare = bool(countable) and countable[0].weight is Weight.SPARE
        if has_spare:
            shorter = [part for part in shorter if part.weight < Weight.TALLIES]
        top, tallies = self._top(self.empties), self.parts[0]
        if len(top) > len(self._top([])):
            self.empties = []
        elif shorter:
            max(shorter, key=lambda part: len(part.rows) / part.weight).level += 1
        elif has_spare or (countable[1:] and len(top) < most):
            countable[0].level = len(countable[0].forms)
        elif len(rows := tallies.rows) > 1:
            tallies.forms.append([clipped([*rows[0], ("", " | "), *rows[1]], self.width)])
            tallies.level += 1
        else:
            return False
        return True

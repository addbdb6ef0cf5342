"""What is learnt of a workbook before calamine sees it."""

from attrs import frozen

from cardwright import limits
from cardwright.syntax.tables import FAILED
from cardwright.syntax.workbooks.archive import Unreadable, too_large


@frozen
class Tab:
    """A sheet, as the workbook lists it."""

    name: str
    is_hidden: bool


class Survey:
    """How far one sheet reaches, and the cells that calamine would give as blanks."""

    def __init__(self) -> None:
        #: The text to show in place of a value, by row and column. Both count from 0.
        self.faults: dict[tuple[int, int], str] = {}
        self._height = self._width = self._size = 0

    def fill(self, row: int, column: int, size: int, fault: str, down: int, across: int) -> None:
        """Takes a block of equal cells that are not blank, each with so many characters."""
        self._height = max(self._height, row + down)
        self._width = max(self._width, column + across)
        self._size += size * down * across
        if self._height * self._width > limits.SHEET_CELLS:
            message = f"this takes the sheet past the limit of {limits.SHEET_CELLS:,} cells"
            hint = "blank ones count too, so delete anything that lies far from the cards"
            raise Unreadable(message, hint, (row + down - 1, column + across - 1))
        if self._size > limits.WORKBOOK_BYTES:
            raise too_large()
        if fault:
            rows, columns = range(row, row + down), range(column, column + across)
            self.faults.update(((y, x), fault) for y in rows for x in columns)


def failure_text(shown: str) -> str:
    """Text for a cell that is marked as an error, which no table takes for a value."""
    return shown if FAILED.fullmatch(shown) else "#ERROR!"

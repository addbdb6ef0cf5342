"""One sheet of an .xlsx or .ods workbook, as the text of a CSV file.

Calamine reads the values. It allocates whatever a file asks for, and gives a blank for a failed
formula and for one with no value. So each sheet is first surveyed here, to hold it to the limits
and to find those cells, and calamine is then given a new workbook of only what was surveyed.
"""

from cardwright.diagnostics import Diagnostic
from cardwright.syntax.nodes import Reading

SUFFIXES = (".xlsx", ".ods")


def is_workbook(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def sheet_text(data: bytes, name: str, reading: Reading) -> tuple[str, list[Diagnostic]]:
    """As in `sheets`, which is slow to import and which most games do not need."""
    from cardwright.syntax.workbooks import sheets

    return sheets.sheet_text(data, name, reading)

"""One sheet of an .xlsx or .ods workbook, as the text of a CSV file.

Calamine reads the values. It allocates whatever a file asks for, and gives a blank for a failed
formula and for one with no value. So each sheet is first surveyed here, to hold it to the limits
and to find those cells, and calamine is then given a new workbook of only what was surveyed.
"""

from cardwright.syntax.workbooks.sheets import SUFFIXES, is_workbook, sheet_text

__all__ = ["SUFFIXES", "is_workbook", "sheet_text"]

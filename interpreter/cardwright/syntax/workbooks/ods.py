"""LibreOffice's workbooks: one XML file, in which any row, cell or space may repeat."""

from attrs import Factory, define

from cardwright.syntax.tables import FAILED, UNCALCULATED
from cardwright.syntax.workbooks.archive import (
    Archive,
    Attributes,
    Unreadable,
    XmlReader,
    damaged,
    locked,
    packed,
    whole_number,
)
from cardwright.syntax.workbooks.survey import Survey, Tab, failure_text

_MANIFEST = "META-INF/manifest.xml"
_CELLS = ("table:table-cell", "table:covered-table-cell")
_VALUES = {
    f"office:{kind}"
    for kind in ("value", "value-type", "string-value", "date-value", "time-value", "boolean-value")
}


def is_ods(archive: Archive) -> bool:
    return archive.has(_MANIFEST)


@define
class _Sheet:
    #: Its stretch of the XML. The end is where the tag that closes it starts.
    start: int
    end: int = 0
    survey: Survey = Factory(Survey)
    is_filled: bool = False
    #: A limit that it is past, which matters only if this is the sheet that is wanted.
    excess: Unreadable | None = None


class Ods:
    def __init__(self, archive: Archive) -> None:
        if b"encryption-data" in archive.read(_MANIFEST):
            raise locked()
        self._xml = archive.read("content.xml")
        self._content = _Content(self._xml)

    @property
    def tabs(self) -> list[Tab]:
        return [*self._content.sheets]

    def filled(self) -> set[Tab]:
        return {tab for tab, sheet in self._content.sheets.items() if sheet.is_filled}

    def alone(self, tab: Tab) -> tuple[bytes, Survey]:
        """A workbook of just this sheet."""
        sheet = self._content.sheets[tab]
        if sheet.excess:
            raise sheet.excess
        table = b'<table:table table:name="a">'
        if sheet.is_filled:
            table = self._xml[sheet.start : sheet.end]
        parts = {
            "mimetype": b"application/vnd.oasis.opendocument.spreadsheet",
            _MANIFEST: b"<manifest:manifest/>",
            "content.xml": b"<office:spreadsheet>%b</table:table></office:spreadsheet>" % table,
        }
        return packed(parts), sheet.survey


class _Content:
    """Surveys all the sheets in one pass."""

    def __init__(self, xml: bytes) -> None:
        self.sheets: dict[Tab, _Sheet] = {}
        self._style = ""
        self._hidden_styles: set[str] = set()
        self._sheet: _Sheet | None = None
        #: Where the next cell lies, and how often its row repeats. Outside a row that is 0.
        self._row = self._column = self._down = 0
        self._cell: Attributes | None = None
        self._texts: list[str] = []
        self._spaces = self._paragraphs = 0
        self._reader = XmlReader()
        self._reader.read(xml, self._start, self._end, self._text)

    def _start(self, tag: str, attributes: Attributes) -> None:
        if tag in _CELLS:
            if self._cell is not None or not self._down:
                raise damaged()
            self._cell, self._texts, self._spaces, self._paragraphs = attributes, [], 0, 0
        elif tag == "text:p":
            self._paragraphs += 1
        elif tag == "text:s":
            self._spaces += whole_number(attributes.get("text:c", "1"))
        elif tag == "table:table-row":
            if self._down or not self._sheet:
                raise damaged()
            self._column, self._down = 0, _repeats(attributes, "table:number-rows-repeated")
        elif tag == "table:table":
            if self._sheet:
                raise damaged()
            self._sheet, self._row = _Sheet(self._reader.offset), 0
            if name := attributes.get("table:name"):
                is_hidden = attributes.get("table:style-name") in self._hidden_styles
                self.sheets[Tab(name, is_hidden)] = self._sheet
        elif tag == "style:style":
            self._style = attributes.get("style:name", "")
        elif tag == "style:table-properties" and attributes.get("table:display") == "false":
            self._hidden_styles.add(self._style)

    def _text(self, text: str) -> None:
        if self._cell is not None:
            self._texts.append(text)

    def _end(self, tag: str) -> None:
        sheet = self._sheet
        if sheet and tag in _CELLS and (cell := self._cell) is not None:
            across = _repeats(cell, "table:number-columns-repeated")
            has_value = not _VALUES.isdisjoint(cell)
            if (has_value or "table:formula" in cell) and not sheet.excess:
                self._fill(sheet, cell, has_value, across)
            self._cell, self._column = None, self._column + across
        elif tag == "table:table-row":
            self._row, self._down = self._row + self._down, 0
        elif sheet and tag == "table:table":
            sheet.end, self._sheet = self._reader.offset, None

    def _fill(self, sheet: _Sheet, cell: Attributes, has_value: bool, across: int) -> None:
        shown, fault = "".join(self._texts), ""
        if cell.get("calcext:value-type") == "error":
            fault = failure_text(shown)
        elif "table:formula" in cell and FAILED.fullmatch(shown) and shown.strip("#"):
            fault = shown
        elif not has_value and (shown or not self._paragraphs):
            fault = UNCALCULATED
        size = len(shown) + self._spaces + self._paragraphs + sum(map(len, cell.values()))
        sheet.is_filled = True
        try:
            sheet.survey.fill(self._row, self._column, size, fault, self._down, across)
        except Unreadable as excess:
            sheet.excess = excess


def _repeats(attributes: Attributes, name: str) -> int:
    if name not in attributes:
        return 1
    if not (count := whole_number(attributes[name])):
        raise damaged()
    return count

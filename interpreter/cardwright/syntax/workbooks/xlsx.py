"""Excel's workbooks: a list of sheets, a part for each, and one of strings that they share."""

import posixpath
import re

from cardwright import limits
from cardwright.syntax.tables import UNCALCULATED
from cardwright.syntax.workbooks.archive import (
    Archive,
    Attributes,
    XmlReader,
    damaged,
    packed,
    whole_number,
)
from cardwright.syntax.workbooks.survey import Survey, Tab, failure_text

_CELL_NAME = re.compile(r"([A-Za-z]{1,3})([1-9][0-9]{0,8})")
_CONTENT = re.compile(rb"<(?:\w+:)?(?:v|is|f)[ >]")
#: Calamine refuses a whole sheet for one kind of error that it does not know.
_ERROR_TYPE = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=["'])e(?=["'])""")
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_LINK = '<Relationships><Relationship Id="a" Type="{}/{}" Target="{}"/></Relationships>'
_BOOK = (
    '<workbook xmlns:r="{}"><workbookPr date1904="{:d}"/>'
    '<sheets><sheet name="a" sheetId="1" r:id="a"/></sheets></workbook>'
)
_TRUE = ("1", "true")


def _local(name: str) -> str:
    return name.rpartition(":")[2]


class Xlsx:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        book = self._part(self._links(""), "officeDocument") or "xl/workbook.xml"
        self._related = self._links(book)
        self._sheets: dict[Tab, str] = {}
        self._counts_from_1904 = self._is_uncalculated = False
        XmlReader().read(archive.read(book), self._note_setting)

    @property
    def tabs(self) -> list[Tab]:
        return [*self._sheets]

    def filled(self) -> set[Tab]:
        parts = {*self._sheets.values()}
        filled = {part for part in parts if _CONTENT.search(self._archive.read(part))}
        return {tab for tab, part in self._sheets.items() if part in filled}

    def alone(self, tab: Tab) -> tuple[bytes, Survey]:
        """A workbook of just this sheet."""
        parts = {
            "_rels/.rels": _LINK.format(_OFFICE, "officeDocument", "xl/workbook.xml").encode(),
            "xl/workbook.xml": _BOOK.format(_OFFICE, self._counts_from_1904).encode(),
            "xl/_rels/workbook.xml.rels": _LINK.format(
                _OFFICE, "worksheet", "worksheets/sheet1.xml"
            ).encode(),
        }
        strings = _Strings()
        if part := self._part(self._related, "sharedStrings"):
            parts["xl/sharedStrings.xml"] = xml = self._archive.read(part)
            XmlReader().read(xml, strings.start, strings.end, strings.text)
        if part := self._part(self._related, "styles"):
            parts["xl/styles.xml"] = xml = self._archive.read(part)
            XmlReader().read(xml, lambda _, attributes: _check_counts(attributes))
        xml = self._archive.read(self._sheets[tab])
        cells = _Cells(strings.lengths, self._is_uncalculated)
        XmlReader().read(xml, cells.start, cells.end, cells.text)
        if cells.survey.faults:
            xml = _ERROR_TYPE.sub(rb"\1str", xml)
        return packed(parts | {"xl/worksheets/sheet1.xml": xml}), cells.survey

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the path of each part that this one refers to, by the link's name."""
        folder, name = posixpath.split(part)
        links = {}

        def note(tag: str, attributes: Attributes) -> None:
            if _local(tag) == "Relationship":
                path = posixpath.normpath(posixpath.join(folder, attributes.get("Target", "")))
                kind = attributes.get("Type", "").rpartition("/")[2]
                links[attributes.get("Id", "")] = kind, path.lstrip("/")

        if self._archive.has(listed := posixpath.join(folder, "_rels", f"{name}.rels")):
            XmlReader().read(self._archive.read(listed), note)
        return links

    def _part(self, links: dict[str, tuple[str, str]], wanted: str) -> str:
        paths = [path for kind, path in links.values() if kind == wanted]
        return next(filter(self._archive.has, (*paths, f"xl/{wanted}.xml")), "")

    def _note_setting(self, tag: str, attributes: Attributes) -> None:
        match _local(tag):
            case "sheet":
                link = next((value for key, value in attributes.items() if _local(key) == "id"), "")
                kind, path = self._related.get(link, ("", ""))
                if kind == "worksheet":
                    is_hidden = attributes.get("state", "visible") != "visible"
                    self._sheets[Tab(attributes.get("name", ""), is_hidden)] = path
            case "workbookPr":
                self._counts_from_1904 |= attributes.get("date1904") in _TRUE
            case "calcPr":
                self._is_uncalculated = attributes.get("fullCalcOnLoad") in _TRUE


def _check_counts(attributes: Attributes) -> None:
    """Calamine makes room for as many things as a part says that it has."""
    for name in ("count", "uniqueCount"):
        if whole_number(attributes.get(name, "0")) > limits.WORKBOOK_TAGS:
            raise damaged()


class _Strings:
    def __init__(self) -> None:
        self.lengths: list[int] = []
        self._is_open = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if attributes:
            _check_counts(attributes)
        if _local(tag) == "si":
            if self._is_open:
                raise damaged()
            self._is_open = True
            self.lengths.append(0)

    def end(self, tag: str) -> None:
        self._is_open &= _local(tag) != "si"

    def text(self, text: str) -> None:
        if self._is_open:
            self.lengths[-1] += len(text)


class _Cells:
    def __init__(self, lengths: list[int], is_uncalculated: bool) -> None:
        self.survey, self._lengths, self._is_uncalculated = Survey(), lengths, is_uncalculated
        self._row = self._column = 0
        self._place = 0, 0
        #: The type of the open cell, and the text of its value, formula and inline string.
        self._type: str | None = None
        self._parts: dict[str, list[str]] = {}
        self._open_part: list[str] | None = None

    def start(self, tag: str, attributes: Attributes) -> None:
        tag = _local(tag)
        if self._type is not None:
            if tag in ("c", "row") or tag in self._parts:
                raise damaged()
            if tag in ("v", "f", "is"):
                self._open_part = self._parts[tag] = []
        elif tag == "c":
            self._type, self._parts = attributes.get("t", ""), {}
            self._place = (
                _place(attributes["r"]) if "r" in attributes else (self._row, self._column)
            )
            self._column = self._place[1] + 1
        elif tag == "row" and "r" in attributes:
            self._row = max(whole_number(attributes["r"]) - 1, 0)

    def text(self, text: str) -> None:
        if self._open_part is not None:
            self._open_part.append(text)

    def end(self, tag: str) -> None:
        tag = _local(tag)
        if tag == "c":
            if self._parts:
                self._fill("".join(self._parts.get("v", ())).strip())
            self._type = self._open_part = None
        elif tag == "row":
            self._row, self._column = self._row + 1, 0
        elif tag in self._parts:
            self._open_part = None

    def _fill(self, value: str) -> None:
        size, fault = 0, ""
        if self._type == "s" and "v" in self._parts:
            if (index := whole_number(value or "0")) >= len(self._lengths):
                raise damaged()
            size = self._lengths[index]
        elif self._type == "e":
            fault = failure_text(value)
        elif "f" in self._parts and "is" not in self._parts:
            is_text = self._type == "str" and "v" in self._parts
            # A program that works out no formulas may store 0 for each, and ask Excel to do it.
            if (not value and not is_text) or (value == "0" and self._is_uncalculated):
                fault = UNCALCULATED
        self.survey.fill(*self._place, size, fault, 1, 1)


def _place(name: str) -> tuple[int, int]:
    if not (found := _CELL_NAME.fullmatch(name)):
        raise damaged()
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1

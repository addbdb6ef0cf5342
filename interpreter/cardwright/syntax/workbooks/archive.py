"""The zip file that a workbook is, and the XML in it, read within the limits."""

import zlib
from collections.abc import Callable
from io import BytesIO
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from cardwright import limits

Attributes = dict[str, str]

_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SMALLER = "copy the cards into a workbook of their own"


class Unreadable(Exception):
    """What is wrong with a workbook, for the caller that knows the file's name."""

    def __init__(self, message: str, hint: str, cell: tuple[int, int] | None = None) -> None:
        self.message, self.hint, self.cell = message, hint, cell


def damaged() -> Unreadable:
    hint = "open it in a spreadsheet program, and save it again as .xlsx or .ods"
    return Unreadable("this file is damaged, or is not a workbook", hint)


def locked() -> Unreadable:
    return Unreadable("this workbook is protected by a password", "save a copy that has none")


def too_large() -> Unreadable:
    message = f"unpacked, this workbook is larger than the limit of {limits.WORKBOOK_BYTES:,} bytes"
    return Unreadable(message, _SMALLER)


class Archive:
    def __init__(self, data: bytes) -> None:
        if data.startswith(_OLD_OFFICE):
            if "EncryptedPackage".encode("utf-16-le") in data:
                raise locked()
            raise Unreadable("this is a workbook of the old .xls kind", "save it again as .xlsx")
        try:
            self._zip = ZipFile(BytesIO(data))
        except _ZIP_FAULTS:
            raise damaged() from None
        entries = self._zip.infolist()
        if sum(entry.file_size for entry in entries) > limits.WORKBOOK_BYTES:
            raise too_large()
        self._entries = {entry.filename.replace("\\", "/").lower(): entry for entry in entries}
        self._parts: dict[str, bytes] = {}
        self._tags = 0

    def has(self, name: str) -> bool:
        return name.lower() in self._entries

    def read(self, name: str) -> bytes:
        """No more is unpacked than the header states, so a header that lies fails its checksum."""
        entry = self._entries.get(name.lower())
        if entry and entry.flag_bits & 1:
            raise locked()
        if not entry or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise damaged()
        if entry.filename not in self._parts:
            try:
                with self._zip.open(entry) as file:
                    self._parts[entry.filename] = file.read(entry.file_size + 1)
            except _ZIP_FAULTS:
                raise damaged() from None
            self._tags += self._parts[entry.filename].count(b"<")
        if self._tags > limits.WORKBOOK_TAGS:
            message = f"this workbook has more than the limit of {limits.WORKBOOK_TAGS:,} XML tags"
            raise Unreadable(message, _SMALLER)
        return self._parts[entry.filename]


def packed(parts: dict[str, bytes]) -> bytes:
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


class XmlReader:
    """Calls back for each tag and each run of text. Names keep their prefixes."""

    def __init__(self) -> None:
        self._parser = expat.ParserCreate("utf-8")

    @property
    def offset(self) -> int:
        """Where the tag that is being read starts."""
        return self._parser.CurrentByteIndex

    def read(
        self,
        xml: bytes,
        start: Callable[[str, Attributes], None],
        end: Callable[[str], None] | None = None,
        text: Callable[[str], None] | None = None,
    ) -> None:
        # No spreadsheet writes either of these, and a document type's entities can multiply.
        if b"<!DOCTYPE" in xml or b"\0" in xml:
            raise damaged()
        parser = self._parser
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = text
        try:
            parser.Parse(xml, True)
        except expat.ExpatError:
            raise damaged() from None


def whole_number(text: str) -> int:
    digits = text.strip()
    if not (digits.isascii() and digits.isdigit() and len(digits) < 20):
        raise damaged()
    return int(digits)

"""A workbook that cannot be read is refused with its cause, and past a limit before calamine."""

import struct

import pytest

from cardwright import limits
from cardwright.syntax.workbooks import sheets
from message_cases import TextFile, lay_out, written_up
from support import cli
from workbook_files import ods, ods_row, ods_text, ods_with, rewritten, xlsx, xlsx_text, xlsx_with

CARDS = {"Heroes": [["Name", "Power"], ["Squire", 2]], "Tricks": [["Name"], ["Feint"]]}
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
SHEET = "xl/worksheets/sheet1.xml"
SHARED = '<c t="s"><v>0</v></c>'


def padded():
    return rewritten(xlsx(CARDS), {SHEET: lambda xml: xml + " " * limits.WORKBOOK_BYTES})


def understated():
    data = bytearray(padded())
    entry = data.rindex(SHEET.encode()) - 46
    struct.pack_into("<I", data, entry + 24, 500)
    return bytes(data)


def locked_ods():
    mark = "<manifest:encryption-data/></manifest:manifest>"
    changes = {"META-INF/manifest.xml": lambda xml: xml.replace("</manifest:manifest>", mark)}
    return rewritten(ods(CARDS), changes)


BEFORE_CALAMINE = {
    "cut_short.xlsx": lambda: xlsx(CARDS)[:900],
    "renamed_text.ods": lambda: b"Name,Power\n",
    "old_kind.xlsx": lambda: OLE,
    "password.xlsx": lambda: OLE + "EncryptedPackage".encode("utf-16-le"),
    "password.ods": locked_ods,
    "large_when_unpacked.xlsx": padded,
    "size_understated.xlsx": understated,
    "many_tags.xlsx": lambda: xlsx_with("<row/>" * limits.WORKBOOK_TAGS),
    "far_cell.xlsx": lambda: xlsx_with('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    "repeated_cells.ods": lambda: ods_with(ods_row(ods_text("x", 16_000), 1_000_000)),
    "repeated_spaces.ods": lambda: ods_with(ods_row(ods_text('<text:s text:c="2000000000"/>'))),
    "repeated_text.ods": lambda: ods_with(ods_row(ods_text("x" * 10_000, 100), 10_000)),
    "repeated_string.xlsx": lambda: xlsx_with(
        f"<row>{SHARED * 1000}</row>", strings=f"<sst><si><t>{'x' * 1_000_000}</t></si></sst>"
    ),
    "strings_overstated.xlsx": lambda: xlsx_with("", strings='<sst uniqueCount="99999999999"/>'),
    "entities.xlsx": lambda: xlsx_with("", strings='<!DOCTYPE a [<!ENTITY b "c">]><sst/>'),
}
OTHERS = {
    "long_row.xlsx": lambda: xlsx_with(f"<row><c/>{xlsx_text('x' * limits.LINE)}</row>"),
    "much_text.ods": lambda: ods_with(ods_row(ods_text("x" * 10_000), 500)),
    "not_worked_out.xlsx": lambda: xlsx({"Heroes": [["Name", "Power"], ["Squire", "=1+1"]]}),
    "several_sheets.ods": lambda: ods(CARDS),
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def said(name, content, lines=""):
    sources = {"house.rules": f'variant house of tiny\ncards Hero in deck from "{name}"\n{lines}'}
    lay_out(sources | {name: content})
    return written_up(sources, "cardwright check house.rules", cli("check", "house.rules").output)


@pytest.mark.parametrize("name", BEFORE_CALAMINE)
def test_refuses(name, snapshot, monkeypatch):
    monkeypatch.delattr(sheets, "_values")
    assert said(name, BEFORE_CALAMINE[name]()) == snapshot(extension_class=TextFile)


@pytest.mark.parametrize("name", OTHERS)
def test_says(name, snapshot):
    assert said(name, OTHERS[name]()) == snapshot(extension_class=TextFile)


def test_a_missing_sheet_lists_the_sheets(snapshot):
    found = said("cards.xlsx", xlsx(CARDS), '    sheet "Villains"\n')
    assert found == snapshot(extension_class=TextFile)


def test_a_sheet_right_at_the_limit_is_read():
    def reaching(row):
        far = f'<row r="{row}"><c r="CV{row}" t="inlineStr"><is><t>a remark</t></is></c></row>'
        return said("cards.xlsx", xlsx_with(far, CARDS["Heroes"]))

    assert "no errors" in reaching(limits.SHEET_CELLS // 100)
    assert "row 20001, column CV: this takes" in reaching(limits.SHEET_CELLS // 100 + 1)

"""Workbooks for tests: as libraries write them, and with XML that is written by hand."""

import datetime
import zipfile
from io import BytesIO

import openpyxl
from odf import table, text
from odf.opendocument import OpenDocumentSpreadsheet
from odf.style import Style, TableProperties

_SHEET = "xl/worksheets/sheet1.xml"


def xlsx(sheets, hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


def ods(sheets, hidden=()):
    book = OpenDocumentSpreadsheet()
    book.automaticstyles.addElement(unseen := Style(name="unseen", family="table"))
    unseen.addElement(TableProperties(display="false"))
    for name, rows in sheets.items():
        style = {"stylename": unseen} if name in hidden else {}
        book.spreadsheet.addElement(sheet := table.Table(name=name, **style))
        for row in rows:
            sheet.addElement(cells := table.TableRow())
            for value in row:
                cells.addElement(_ods_cell(value))
    book.write(file := BytesIO())
    return file.getvalue()


def _ods_cell(value):
    match value:
        case None:
            return table.TableCell()
        case bool():
            return table.TableCell(valuetype="boolean", booleanvalue=str(value).lower())
        case int() | float():
            return table.TableCell(valuetype="float", value=repr(value))
        case datetime.date():
            return table.TableCell(valuetype="date", datevalue=value.isoformat())
    if value.startswith("="):
        return table.TableCell(formula=f"of:{value}")
    cell = table.TableCell(valuetype="string")
    for line in value.split("\n"):
        cell.addElement(text.P(text=line))
    return cell


def rewritten(workbook, changes):
    """The workbook with some of its parts, old or new, passed through functions."""
    with zipfile.ZipFile(BytesIO(workbook)) as old:
        parts = {name: old.read(name).decode() for name in old.namelist()}
    parts |= {name: change(parts.get(name)) for name, change in changes.items()}
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in parts.items():
            new.writestr(name, content)
    return file.getvalue()


def xlsx_with(rows, above=(("Name", "Power"),), strings=""):
    """A sheet that ends in this XML. Its shared strings, if any, are XML too."""
    changes = {_SHEET: lambda xml: xml.replace("</sheetData>", f"{rows}</sheetData>")}
    if strings:
        changes[_SHEET] = lambda _: f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
        changes["xl/sharedStrings.xml"] = lambda _: strings
    return rewritten(xlsx({"Cards": above}), changes)


def ods_with(rows, above=(("Name", "Power"),), **before):
    """The last sheet ends in this XML."""

    def extended(xml):
        return f"{rows}</table:table>".join(xml.rsplit("</table:table>", 1))

    return rewritten(ods(before | {"Cards": above}), {"content.xml": extended})


def xlsx_text(words):
    return f'<c t="inlineStr"><is><t>{words}</t></is></c>'


def ods_text(words, across=1):
    kind = f'office:value-type="string" table:number-columns-repeated="{across}"'
    return f"<table:table-cell {kind}><text:p>{words}</text:p></table:table-cell>"


def ods_row(cells, down=1):
    return f'<table:table-row table:number-rows-repeated="{down}">{cells}</table:table-row>'

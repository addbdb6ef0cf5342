"""Bytes to text, for files as people really save them."""

import codecs
import re
import unicodedata

from cardwright import limits
from cardwright.diagnostics import RulebookError, Source, Span, failure

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = (
    (b"PK\x03\x04", "a zipped document, such as .xlsx, .docx or .numbers"),
    (b"\xd0\xcf\x11\xe0", "an old Excel or Word document"),
    (b"{\\rtf", "rich text (RTF)"),
    (b"%PDF", "a PDF"),
    (b"\x1f\x8b", "compressed"),
)
_SPACES = str.maketrans("\u00a0\u2007\u2009\u202f\u3000\f", " " * 6, "\ufeff\u200b")
_LINE_END = re.compile("\r{1,3}\n|[\r\u2028\u2029]")
_UTF8_LETTER = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
_SAVE_AGAIN = "save it as plain text in UTF-8"


def decode(data: bytes, name: str) -> str:
    """The text, with plain line ends and spaces. Raises RulebookError if it is not text."""
    if len(data) > limits.FILE_BYTES:
        raise _refusal(name, f"this file is larger than the limit of {limits.FILE_BYTES:,} bytes")
    for start, kind in _NOT_TEXT:
        if data.startswith(start):
            raise _refusal(name, f"this file is {kind}, not plain text", _SAVE_AGAIN)
    text = _text(data, name)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise _refusal(name, "this file is not plain text", _SAVE_AGAIN, line)
    text = _LINE_END.sub("\n", text).translate(_SPACES).removesuffix("\x1a")
    for line, content in enumerate(text.split("\n"), 1):
        if len(content) > limits.LINE:
            message = f"this line is longer than the limit of {limits.LINE:,} characters"
            raise _refusal(name, message, "", line)
    return unicodedata.normalize("NFC", text)


def _text(data: bytes, name: str) -> str:
    encoding = _encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
    if encoding == "utf-8" and not _UTF8_LETTER.search(data):
        try:
            # Excel's "CSV (Macintosh)" is known by its line ends.
            return data.decode("mac_roman" if b"\r" in data and b"\n" not in data else "cp1252")
        except UnicodeDecodeError:
            pass
    raise _refusal(name, "this file is cut short or mixes text encodings", _SAVE_AGAIN, line)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:200]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _refusal(name: str, message: str, hint: str = "", line: int = 1) -> RulebookError:
    return failure(message, Span(Source(name, ""), line), hint)

"""Bytes to text, for files as people really save them."""

import re
import unicodedata

from cardwright import limits
from cardwright.diagnostics import Diagnostic, RulebookError, Source, Span, failure
from cardwright.syntax import encodings
from cardwright.syntax import nodes as n

_NOT_TEXT = (
    (b"PK\x03\x04", "a zipped document, such as .xlsx, .docx or .numbers"),
    (b"\xd0\xcf\x11\xe0", "an old Excel or Word document"),
    (b"{\\rtf", "rich text (RTF)"),
    (b"%PDF", "a PDF"),
    (b"\x1f\x8b", "compressed"),
)
_SPACES = str.maketrans("\u00a0\u2007\u2009\u202f\u3000\f", " " * 6, "\ufeff\u200b")
_LINE_END = re.compile("\r{1,3}\n|\r")
_UNICODE_LINE_END = re.compile("[\u2028\u2029]")
_WORD = re.compile(r'[^ \t,;"|]+')
_SAVE_AGAIN = "save it as plain text in UTF-8"
_STATE_IT = (
    'save it as "CSV UTF-8", or state its encoding on an indented line below the "cards" line: '
    'encoding "windows-1252" for Western Europe, "windows-1250" for Central Europe, '
    '"windows-1251" for Cyrillic, and so on'
)


def decode(data: bytes, name: str) -> str:
    """The text, with plain line ends and spaces. Raises RulebookError if it is not text."""
    return decode_with_doubts(data, name)[0]


def decode_with_doubts(
    data: bytes, name: str, table: n.Reading | None = None
) -> tuple[str, list[Diagnostic]]:
    """The text of a rule file or a table, and a warning if its letters may have been misread."""
    check_size(data, name)
    for start, kind in _NOT_TEXT:
        if data.startswith(start):
            raise _refusal(name, f"this file is {kind}, not plain text", _SAVE_AGAIN)
    stated = table.encoding if table else None
    hint = _STATE_IT if table else _SAVE_AGAIN
    guess = encodings.guess(data, stated)
    try:
        text = data.decode(guess.codec)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(guess.codec, "replace").count("\n") + 1
        message = "this file is cut short or mixes text encodings"
        if guess.label:
            message = f"this line cannot be read as {guess.label}"
        raise _refusal(name, message, hint, line) from None
    text = _LINE_END.sub("\n", text)
    # In a table these break the lines of one cell, unless the rows have nothing else between them.
    if not table or "\n" not in text.strip():
        text = _UNICODE_LINE_END.sub("\n", text)
    text = plain(text.removesuffix("\x1a"), name)
    doubt = guess.doubtful.search(text) if guess.doubtful else None
    if not doubt:
        return text, []
    span = _word_at(Source(name, text), doubt.start())
    word = span.line_text[span.column - 1 : span.end - 1][:40]
    message = f'this file was read as {guess.label}, which may be wrong: is "{word}" right?'
    if stated:
        hint = 'it looks like UTF-8; if so, leave out the "encoding" line'
    return text, [Diagnostic(message, span, hint, severity="warning")]


def check_size(data: bytes, name: str) -> None:
    if len(data) > limits.FILE_BYTES:
        raise _refusal(name, f"this file is larger than the limit of {limits.FILE_BYTES:,} bytes")


def plain(text: str, name: str) -> str:
    """The text with ordinary spaces and composed accents, if its lines are within the limit."""
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise _refusal(name, "this file is not plain text", _SAVE_AGAIN, line)
    text = text.translate(_SPACES)
    for line, content in enumerate(text.split("\n"), 1):
        if len(content) > limits.LINE:
            message = f"this line is longer than the limit of {limits.LINE:,} characters"
            raise _refusal(name, message, "", line)
    return unicodedata.normalize("NFC", text)


def _word_at(source: Source, offset: int) -> Span:
    line = source.text.count("\n", 0, offset) + 1
    column = offset - source.text.rfind("\n", 0, offset) - 1
    word = next(each for each in _WORD.finditer(source.lines[line - 1]) if each.end() > column)
    return Span(source, line, word.start() + 1, word.end() + 1)


def _refusal(name: str, message: str, hint: str = "", line: int = 1) -> RulebookError:
    return failure(message, Span(Source(name, ""), line), hint)

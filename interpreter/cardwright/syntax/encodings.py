"""Which encoding a file is in, and which of its letters that leaves in doubt.

A byte-order mark, a statement in the rulebook and valid UTF-8 are certain. Anything else is read
as Western European, because detectors guess wrong on files as small as these. That reading is
doubted at any letter that another common encoding would read differently.
"""

import codecs
import re

from attrs import frozen

from cardwright.diagnostics import failure
from cardwright.syntax import nodes as n

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
#: Python has codecs by these names, but no program saves a table in them.
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7", "undefined")

_UTF8_LETTER = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
_CLOSING = re.escape("…’‘”“–—»«›‹•®™°\u00a0".encode("cp1252"))
#: In Windows-1252 an accented letter before closing punctuation is, by accident, valid UTF-8.
#: The first bytes that UTF-8 uses for Latin letters and punctuation are not counted as that.
_ACCIDENT = re.compile(rb"[\xc6-\xdf][%b]|[\xe0\xe1\xe3-\xef][%b]{2}" % (_CLOSING, _CLOSING))
_ACCIDENT_AT_WORD_END = re.compile(rb"(?<=[A-Za-z])(?:%b)(?![A-Za-z])" % _ACCIDENT.pattern)
_SHARP_S_AT_WORD_END = re.compile(rb"(?<=[A-Za-z])\xdf[%b]" % _CLOSING)

#: The Western, Central European and Turkish encodings of Windows agree on these.
_SHARED_LETTERS = "ÁÂÄÇÉËÍÎÓÔÖÚÜßáâäçéëíîóôöúü"
_NOT_PLAINLY_WESTERN = re.compile(
    rf"[^\0-\x7f{_SHARED_LETTERS}€„“”‘’«»–—…•©®™°±§×÷]"
    # A word in another alphabet comes out as nothing but accented letters.
    rf"|(?<![A-Za-z{_SHARED_LETTERS}])[{_SHARED_LETTERS}]++(?![A-Za-z])|[{_SHARED_LETTERS}]{{3}}"
    # The letters of DOS and of old Macs come out as punctuation within a word.
    r"|(?<=[A-Za-z])[„‘]|[“”•™€](?=[a-z])(?<=[A-Za-z].)"
)
_NOT_ASCII = re.compile(r"[^\0-\x7f]")


@frozen
class Guess:
    codec: str
    #: Its name for messages, unless the file itself says that it is right.
    label: str = ""
    #: Finds the first place at which the text may have been misread.
    doubtful: re.Pattern[str] | None = None


def guess(data: bytes, stated: n.String | None) -> Guess:
    codec = _codec(stated) if stated else ""
    for mark, marked in _MARKS:
        if data.startswith(mark):
            return Guess(marked)
    if stated:
        # The sheet may have been saved anew since the rulebook was written.
        is_stale = not codec.startswith("utf") and _is_utf8(data) and not _is_western(data)
        return Guess(codec, stated.text, _NOT_ASCII if is_stale and not data.isascii() else None)
    start = data[:200]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 4:
        return Guess("utf-16-le" if odd > even else "utf-16-be")
    if _is_utf8(data):
        if not _is_western(data):
            return Guess("utf-8")
        if not _SHARP_S_AT_WORD_END.search(data):
            return Guess("utf-8", "UTF-8", _NOT_ASCII)
    elif _is_mostly_utf8(data):
        return Guess("utf-8")
    # Excel's "CSV (Macintosh)" is known by its line ends.
    if b"\r" in data and b"\n" not in data:
        return Guess("mac_roman", "Macintosh", _NOT_PLAINLY_WESTERN)
    return Guess("cp1252", "Windows-1252", _NOT_PLAINLY_WESTERN)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _is_mostly_utf8(data: bytes) -> bool:
    """Such a file is cut short or mixed. In any other, a few letters resemble UTF-8 by chance."""
    letters = _UTF8_LETTER.findall(_ACCIDENT.sub(b" ", data))
    return 2 * sum(map(len, letters)) > len(data.translate(None, bytes(range(0x80))))


def _is_western(data: bytes) -> bool:
    """Whether bytes that are valid UTF-8 could all be so by accident."""
    return not data.isascii() and _ACCIDENT_AT_WORD_END.sub(b"", data).isascii()


def _codec(stated: n.String) -> str:
    name = re.sub(r"^windows[-_ ]?(?=\d)", "cp", stated.text.strip().lower())
    try:
        codec = codecs.lookup(name).name
        if codec not in _NOT_FOR_FILES and "a".encode(codec):
            return codec
    except (LookupError, ValueError):
        pass
    hint = 'write one such as "utf-8", "windows-1252", "windows-1251", "shift-jis" or "gbk"'
    raise failure(f'there is no encoding called "{stated.text}"', stated.span, hint)

"""`fmt` for an editor. Only the lines that change are touched, so the cursor and marks stay."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from lsprotocol import types as lsp

from cardwright.diagnostics import RulebookError, Source
from cardwright.frontends.lsp.documents import Document
from cardwright.syntax.decoding import decode
from cardwright.syntax.formatter import formatted

#: Matching lines takes time with the square of their number. A longer file is replaced whole.
_MOST_MATCHED = 5_000


def edits(document: Document) -> list[lsp.TextEdit]:
    """There are none for a file that does not parse."""
    try:
        text = formatted(Source("", decode(document.typed.encode(errors="replace"), "")))
    except RulebookError:
        return []
    old, new = _with_ends(document.text), _with_ends(text)
    changes: Sequence[tuple[str, int, int, int, int]] = [("replace", 0, len(old), 0, len(new))]
    if len(old) <= _MOST_MATCHED or old == new:
        changes = SequenceMatcher(None, old, new).get_opcodes()
    return [
        lsp.TextEdit(
            document.range(start + 1, 1, 1, end + 1),
            "".join(new[new_start:new_end]).replace("\n", document.line_end),
        )
        for change, start, end, new_start, new_end in changes
        if change != "equal"
    ]


def _with_ends(text: str) -> list[str]:
    return re.findall(r".*\n|.+", text)

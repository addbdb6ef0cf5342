"""Users' text: making it safe to print, matching it as typed, and putting it in a sentence or a
command."""

import re
import shlex
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from heapq import nlargest
from itertools import pairwise

_CONTROLS = [*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029]
_DIRECTION_MARKS = [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_SURROGATES = range(0xD800, 0xE000)
_ESCAPES = {
    code: f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}"
    for code in (*_CONTROLS, *_DIRECTION_MARKS, *_SURROGATES)
}
_TYPED = _ESCAPES | str.maketrans("“”„‘’", '"""\'\'')

#: Stands for the word that is being typed. See `gap_fillers`.
GAP = "zzgapzz"
_FILLERS: ContextVar[dict[str, None] | None] = ContextVar("fillers", default=None)


def printable(text: str) -> str:
    """One line of text, with its control characters spelled out so that no terminal obeys them."""
    return text if text.isprintable() else text.translate(_ESCAPES)


def fold(text: str) -> str:
    """The form in which typed text is compared: letter case, spacing and quote style drop out."""
    spaced = " ".join(unicodedata.normalize("NFKC", text).split())
    return spaced.translate(_TYPED).casefold()


def listing(items: Iterable[str], last: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short after `most` items."""
    names = list(items)
    if len(names) > most:
        names[most:] = [f"{len(names) - most} more"]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {last} {names[-1]}"


def shell_command(*words: str) -> str:
    """A command for the user to copy, quoted for the shells of this system."""
    quoted = _quoted_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(map(quoted, words))


def _quoted_for_windows(word: str) -> str:
    """Double quotes are the only ones that cmd and PowerShell share. `subprocess.list2cmdline`
    will not do: it leaves bare the signs that only a shell acts on, such as & and brackets."""
    if re.fullmatch(r"[\w+=:./\\-]+", word):
        return word
    # Backslashes stand for themselves, except in front of a quote.
    return '"{}"'.format(re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""'))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def suggestion(word: str, known: Iterable[str], likeness: float = 0.7) -> str:
    """`did you mean "x"?` for the nearest known spelling, or nothing when none is near."""
    near = nearest(word, known, likeness)
    return near and f'did you mean "{near}"?'


@contextmanager
def gap_fillers() -> Iterator[dict[str, None]]:
    """Collects the spellings that are held against GAP, for "did you mean", within the block.

    Whoever reports an unknown name knows just which names would have fitted. So an editor that
    checks a text with GAP at the cursor learns what to offer, for every form of the language.
    """
    fillers: dict[str, None] = {}
    before = _FILLERS.set(fillers)
    try:
        yield fillers
    finally:
        _FILLERS.reset(before)


def nearest(word: str, known: Iterable[str], likeness: float = 0.7) -> str:
    from difflib import get_close_matches

    if (fillers := _FILLERS.get()) is not None and GAP in word:
        # In a phrase, the words before the gap have been typed already.
        typed = word.partition(GAP)[0]
        fillers.update({name.removeprefix(typed): None for name in known if name.startswith(typed)})
        return ""
    wanted = fold(word)[:100]
    by_fold: dict[str, str] = {}
    for name in (name for name in known if name != word and len(name) <= 100):
        # Of `villain` and `Villain`, the one that starts as the word does is meant.
        if name[:1] == word[:1] or fold(name) not in by_fold:
            by_fold[fold(name)] = name
    # Two letters swapped in a short word leave too little in common for difflib.
    swaps = (wanted[:i] + wanted[i : i + 2][::-1] + wanted[i + 2 :] for i in range(len(wanted)))
    near = [swap for swap in swaps if swap in by_fold]
    if not near:
        # Among thousands of names, only those that share the most pairs of letters are compared.
        pairs = set(pairwise(wanted))
        likely = nlargest(200, by_fold, key=lambda name: len(pairs.intersection(pairwise(name))))
        near = get_close_matches(wanted, likely, n=1, cutoff=likeness)
    return by_fold[near[0]] if near else ""

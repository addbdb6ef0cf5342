"""Reading half-typed text by the parser's own table: which words are keywords, and what fits next.

The parser stops at a block's first mistake and needs whole blocks. An editor has neither luxury,
so here each line is read alone. A line that does not follow from those above it is tried in each
place where a line can stand, and failing that is passed over. A word that could be a keyword or a
name is read as both, until the rest of the line decides.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from typing import Any

from attrs import frozen

from cardwright.syntax.keywords import stack_after
from cardwright.syntax.lines import SourceLine, Word, lines_of
from cardwright.syntax.parser import shared_parser

_Stack = tuple[int, ...]
#: Each way of reading the words so far, with those of this line that it takes for keywords.
_Readings = dict[_Stack, tuple[tuple[int, int], ...]]

#: The lines that others can stand under.
_RULE_OPENERS = ("setup", 'card "_"', "game _")
_SCENARIO_OPENERS = ('scenario "_"',)
_FILLERS = {"NUMBER": "1", "STRING": '"_"', "NAME": "_"}
_MOST_TRIALS = 500


@frozen
class Expected:
    """What may come next."""

    keywords: tuple[str, ...]
    takes_name: bool
    #: Any expression will do.
    takes_value: bool


class Grammar:
    def __init__(self, scenarios: bool) -> None:
        parser, self._scenarios = shared_parser(scenarios), scenarios
        self._start = "scenario_part" if scenarios else "declaration"
        running: Any = parser.parse_interactive("", self._start)
        self._table = running.parser_state.parse_conf.states
        self._top: _Readings = {(running.parser_state.position,): ()}
        spelt = [each for each in parser.terminals if each.pattern.type == "str"]
        self._terminals = {str(each.pattern.value): each.name for each in spelt}
        self._spellings = {name: word for word, name in self._terminals.items()}
        self.keywords = frozenset(word for word in self._terminals if word.isidentifier())
        self._places = [self._top]
        for opener in _SCENARIO_OPENERS if scenarios else _RULE_OPENERS:
            read = self._read(self._top, [next(lines_of(opener))])
            self._places.append(self._fed(read, "_NL", "_INDENT"))
        value = self._read(self._places[1], [next(lines_of("let _ = _"))])
        #: What can carry on any value.
        self._operators = {name for stack in value for name in self._next(stack)} - {"_NL"}
        #: What starts a declaration, and so is most likely a name anywhere else.
        self._openers = {name for top in self._top for name in self._next(top)} - self._operators

    def keyword_places(self, block: str) -> set[tuple[int, int]]:
        """The line and column of each keyword in one top-level block."""
        found: set[tuple[int, int]] = set()
        for lines, readings in self._statements(block):
            if whole := self._fed(readings, "_NL") or readings:
                found |= {*max(whole.values(), key=len)}
            else:
                found.update(self._by_spelling(lines))
        return found

    def expected(self, block: str) -> Expected:
        """After the start of a block, which stops where a word could begin."""
        fitting = {name for stack in self._at_end(block) for name in self._next(stack)}
        words = {self._spellings.get(name, "") for name in fitting} & self.keywords
        return Expected(tuple(sorted(words)), "NAME" in fitting, {*_FILLERS, "LSQB"} <= fitting)

    def endings(self, block: str) -> Iterator[str]:
        """Words that would finish the last line of a block, the fewest first."""
        waiting = [(0, 0, stack, "") for stack in sorted(self._at_end(block))]
        seen: set[_Stack] = set()
        for trial in range(_MOST_TRIALS):
            if not waiting:
                return
            *_, stack, words = heappop(waiting)
            steps = self._next(stack)
            shorter = {name: steps[name] for name in steps if name not in self._operators}
            for order, (name, after) in enumerate((shorter or steps).items()):
                word = _FILLERS.get(name) or self._spellings.get(name)
                if name == "_NL":
                    yield words
                elif word and after not in seen:
                    seen.add(after)
                    cost = 2 * words.count(" ") + len(after)
                    heappush(waiting, (cost, trial * 1_000 + order, after, f"{words} {word}"))

    def _at_end(self, block: str) -> _Readings:
        # The mark keeps a last line that is still blank, with its indentation.
        statements = [*self._statements(f"{block}\0", is_cut_short=True)]
        return statements[-1][1] if statements else {}

    def _statements(
        self, block: str, is_cut_short: bool = False
    ) -> Iterator[tuple[list[SourceLine], _Readings]]:
        """Each line, with those that carry it on, and the readings that reach its last word."""
        ready, depth = self._top, 0
        for lines in _joined(lines_of(block, self._scenarios)):
            deeper = lines[0].depth - depth
            here = self._fed(ready, *["_INDENT"] * deeper, *["_DEDENT"] * -deeper)
            tried = [self._read(here, lines)]
            is_last = is_cut_short and lines[-1].words[-1].text == "\0"
            if not (tried[0] if is_last else self._fed(tried[0], "_NL")):
                tried += [self._read(place, lines) for place in self._places]
            whole = [each for each in tried if not is_last and self._fed(each, "_NL")]
            readings = next(filter(None, [*whole, *tried]), {})
            yield lines, readings
            if whole:
                ready, depth = dict.fromkeys(self._fed(readings, "_NL"), ()), lines[0].depth

    def _read(self, readings: _Readings, lines: Sequence[SourceLine]) -> _Readings:
        for line in lines:
            if line.kind == "move":
                verb = self._terminals[line.words[0].text.split()[0]]
                return self._fed(readings, verb, "MOVE")
            for word in line.words:
                readings = self._read_word(readings, line, word)
        return readings

    def _read_word(self, readings: _Readings, line: SourceLine, word: Word) -> _Readings:
        text = word.text
        if text == "\0":
            return readings
        found = self._fed(readings, _kind_of(text, line))
        if text in self._terminals:
            place = ((line.number, word.column),) if text in self.keywords else ()
            for stack, places in self._fed(readings, self._terminals[text]).items():
                found[stack] = max(found.get(stack, ()), (*places, *place), key=len)
        return found

    def _fed(self, readings: _Readings, *terminals: str) -> _Readings:
        for terminal in terminals:
            fed: _Readings = {}
            for stack, places in readings.items():
                if after := stack_after(self._table, self._start, stack, terminal):
                    fed[after] = max(fed.get(after, ()), places, key=len)
            readings = fed
        return dict(readings)

    def _next(self, stack: _Stack) -> dict[str, _Stack]:
        """Fillers come first, so that an ending has as few keywords as it can."""
        names = sorted(name for name in self._table[stack[-1]] if name.isupper())
        steps = (
            (name, stack_after(self._table, self._start, stack, name))
            for name in ("_NL", *_FILLERS, *names)
        )
        return {name: after for name, after in steps if after}

    def _by_spelling(self, lines: Sequence[SourceLine]) -> Iterator[tuple[int, int]]:
        for line in lines:
            texts = ["", *(word.text for word in line.words), ""]
            for before, word, after in zip(texts, line.words, texts[2:], strict=False):
                is_misplaced = before and self._terminals.get(word.text) in self._openers
                if word.text in self.keywords and "." not in (before, after) and not is_misplaced:
                    yield line.number, word.column


@cache
def grammar(scenarios: bool) -> Grammar:
    return Grammar(scenarios)


def _joined(lines: Iterable[SourceLine]) -> list[list[SourceLine]]:
    statements: list[list[SourceLine]] = []
    for line in lines:
        if line.kind == "continued" and statements:
            statements[-1].append(line)
        elif line.words:
            statements.append([line])
    return statements


def _kind_of(word: str, line: SourceLine) -> str:
    if line.kind in ("description", "row"):
        return "DOC" if line.kind == "description" else "ROW"
    if word[0] in '"“”„':
        return "STRING"
    return "NUMBER" if word.isdecimal() else "NAME" if word.isidentifier() else ""

"""One game as a WebAssembly module: its functions, its tables, and where all lies in memory.

Memory holds, in this order: the fields of the runtime, the position's arrays, the game's constants,
the inbox into which Python writes a handover, and the arena.
"""

import ast
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from types import FunctionType
from typing import Any

from cardwright.engine.code import Code, Function
from cardwright.engine.layout import Layout
from cardwright.engine.moves import Move, Option, option_of
from cardwright.engine.picking import SelectionMoves
from cardwright.engine.values import Type
from cardwright.kernel.image import Image, flags_of
from cardwright.kernel.lowering import GameTranslator, parameters_of, source_of
from cardwright.kernel.refusals import TooLarge, Unsupported
from cardwright.kernel.runtime.position import ADDS, ANSWERS, ENDS, OPENS
from cardwright.kernel.subset import LIST, WORD
from cardwright.kernel.symbols import Declared, Symbols
from cardwright.kernel.tables import tables_of
from cardwright.kernel.translator import item_of, signature

#: More text than this would take longer to compile than most games take to play.
_MOST_TEXT = 8_000_000


class LinkedGame:
    def __init__(self, symbols: Symbols, layout: Layout, code: Code) -> None:
        self.symbols, self._code = symbols, code
        self.called: set[str] = set()
        #: What the fields of the runtime start as.
        self.fields: dict[str, int] = {}
        self.arrays: dict[str, int] = {}
        self._lay_out_position(layout)
        self.constants = Image(self.fields["position_end"], self._object)
        #: Each generated function's place in the table, and each option's word.
        self.numbers: dict[Any, int] = {}
        self.options: dict[Option, int] = {}
        self._words: dict[tuple[int, bool], int] = {}
        self._card_places: list[Sequence[int]] = [()] * (len(symbols.blocks) + 1)
        self._to_write: deque[Callable[[], str]] = deque()
        self._link_entries()
        self.text = self._written()
        tables = tables_of(layout, code) | {"card_places": self._card_places}
        self.fields |= {name: self.constants.value(table) for name, table in tables.items()}

    @property
    def table_size(self) -> int:
        return len(self._card_places)

    def _lay_out_position(self, layout: Layout) -> None:
        at, cards = self.symbols.end_of_fields, len(layout.names)
        sizes = {"zones": len(layout.zones), "at": cards, "slots": len(layout.slots)}
        for name, size in (*sizes.items(), ("known", cards), ("touched", cards)):
            if name == "known":
                self.fields["board_end"] = at
            self.arrays[name] = LIST + at
            at += WORD * (1 + size)
        self.fields |= self.arrays | {"position_end": at}

    def _link_entries(self) -> None:
        for name in ("setup", "play", "score", "progress", "positions"):
            if function := self._code.entries.get(name):
                self.fields[f"{name}_rule"] = self.number_of(function, False)
        if function := self._code.positions_in_trials:
            self.fields["positions_in_trials"] = self.number_of(function, True)

    def _written(self) -> str:
        functions, size = [], 0
        while self._to_write:
            functions.append(self._to_write.popleft()())
            if (size := size + len(functions[-1])) > _MOST_TEXT:
                raise TooLarge
        declared, first = self.symbols.functions, len(self.symbols.blocks) + 1
        imports = "".join(import_of(name, declared[name]) for name in sorted(self.called))
        table = " ".join(f"$f{number}" for number in range(first, self.table_size))
        return f"(module {SHARED}{imports}\n{''.join(functions)}(elem (i32.const {first}) {table}))"

    def _added(self, key: Any, write: Callable[[str], str], places: Sequence[int] = ()) -> int:
        if key not in self.numbers:
            self.numbers[key] = self.table_size
            self._to_write.append(partial(write, f"f{self.table_size}"))
            self._card_places.append(places)
        return self.numbers[key]

    def number_of(self, function: Function, is_wary: bool) -> int:
        def write(name: str) -> str:
            tree = source_of(function)
            translator = GameTranslator(self, function.__globals__, is_wary)
            return translator.function(name, parameters_of(tree), tree.body)

        block = self._code.blocks.get(function)
        key = (function, "wary") if is_wary else function
        return self._added(key, write, block.card_places if block else ())

    def applied(self, function: Function, is_wary: bool) -> int:
        """The same function, for a list whose items from the third on are its values."""
        number, count = self.number_of(function, is_wary), len(parameters_of(source_of(function)))
        values = "".join(item_of("(local.get 0)", 2 + place) for place in range(count))
        return self._added(
            (number, "applied"),
            lambda name: f"(func ${name} {signature(1)} (call $f{number} {values}))",
        )

    def closure(self, tree: ast.FunctionDef, scope: dict[str, Any]) -> int:
        return self._added(tree, partial(GameTranslator(self, scope, False).closure, tree=tree))

    def constant(self, value: Any, is_wary: bool) -> int:
        if value is None or isinstance(value, int | str) or value == ():
            return int(self.constants.value(value))
        # A table of functions is only ever used to call them.
        key = id(value), is_wary and isinstance(value, dict)
        if key not in self._words:
            self._words[key] = self._table(value, True) if key[1] else self.constants.value(value)
        return self._words[key]

    def _table(self, functions: dict[int, Function], is_wary: bool) -> int:
        keys = range(max(functions, default=-1) + 1)
        return self.constants.listed(
            [self.number_of(functions[key], is_wary) if key in functions else 0 for key in keys]
        )

    def _object(self, value: Any) -> int:
        image = self.constants
        match value:
            case FunctionType():
                return self.number_of(value, False)
            case Type():
                return flags_of(value)
            case frozenset():
                return image.listed([item in value for item in range(max(value, default=-1) + 1)])
            case dict():
                return self._table(value, False)
            case Option():
                return self._option(value, ANSWERS)
            case Move():
                return image.value([option_of(value), value._values, 0, 0])
            case SelectionMoves():
                steps = self._option(value.open, OPENS), self._option(value.add, ADDS)
                self._option(option_of(value.done), ENDS)
                return image.value([*steps, value.done, value.is_ordered])
            case tuple():
                return image.value([*value])
        raise Unsupported(type(value).__name__)

    def _option(self, option: Option, step: int) -> int:
        if option not in self.options:
            resume = option.resume if step == ANSWERS else 0
            picks = [pick.type for pick in option.picks]
            fields = [step, resume, picks, option.secret, *option.luck, len(self.options)]
            self.options[option] = self.constants.value(fields)
        return self.options[option]


def import_of(name: str, declared: Declared) -> str:
    return f'(import "host" "{name}" (func ${name} {signature(len(declared.parameters))}))'


SHARED = '(import "host" "memory" (memory 1))(import "host" "table" (table 1 funcref))'

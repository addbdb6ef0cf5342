"""Compiling the kernel with wasmtime, and running it.

The runtime and the search are one module, which a process compiles once. Each game is another.
Nothing is kept on disk, since that would be native code which has to be trusted.
"""

import ctypes
import struct
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, lru_cache
from importlib import import_module
from threading import Thread
from typing import Any

import wasmtime

from cardwright.kernel.image import Image
from cardwright.kernel.linking import SHARED, LinkedGame, import_of
from cardwright.kernel.subset import LIST, WORD
from cardwright.kernel.symbols import Symbols, declared_in
from cardwright.kernel.translator import Translator

#: The position comes last, so that its arrays can follow its fields.
_MODULES = (
    "search.task", "search.luck", "search.policy", "search.tree", "search.standing",
    "search.partner", "search.playout", "search.halving", "search.greedy",
    "runtime.arena", "runtime.lists", "runtime.splits", "runtime.clues",
    "runtime.listeners", "runtime.ledgers", "runtime.making",
    "runtime.chance", "runtime.cards",
    "runtime.bans", "runtime.trials", "runtime.labels", "runtime.selection", "runtime.groups",
    "runtime.repetition", "runtime.flow", "runtime.samples", "runtime.world", "runtime.requests",
    "runtime.position",
)  # fmt: skip
_PAGE = 65_536
_INBOX_BYTES = 8_000_000
#: Memory that is never touched costs nothing.
ARENA_BYTES = 128_000_000

Trap = wasmtime.Trap


@cache
def symbols() -> Symbols:
    return declared_in(import_module(f"cardwright.kernel.{name}") for name in _MODULES)


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    # Games are spread over the cores already, and threads would not survive a fork.
    config.parallel_compilation = False
    return wasmtime.Engine(config)


@cache
def _runtime() -> wasmtime.Module:
    imports, functions = [SHARED], []
    for name, declared in symbols().functions.items():
        if "imported" in declared.marks:
            imports.append(import_of(name, declared))
        elif "inlined" not in declared.marks:
            translator = Translator(symbols(), declared.scope, set())
            functions.append(translator.function(name, declared.parameters, declared.tree.body))
            functions.append(f'(export "{name}" (func ${name}))')
    table = " ".join(f"${name}" for name in symbols().blocks)
    text = f"(module {''.join(imports + functions)}(elem (i32.const 1) {table}))"
    return _compiled(text)


@lru_cache(maxsize=16)
def _compiled(text: str) -> wasmtime.Module:
    """On a thread, since Python cannot answer Ctrl-C while it is in wasmtime."""
    engine, module = _engine(), Future[wasmtime.Module]()

    def work() -> None:
        try:
            module.set_result(wasmtime.Module(engine, text))
        except Exception as error:
            module.set_exception(error)

    Thread(target=work, daemon=True).start()
    return module.result()


class Machine:
    """One game's kernel, with memory of its own. It serves one decision at a time."""

    def __init__(self, game: LinkedGame) -> None:
        self.game = game
        #: Stand in for the runtime's `imported` functions.
        self.supplied: dict[str, Callable[..., int]] = {}
        self.inbox = game.constants.end
        self._inbox_end = self.inbox + _INBOX_BYTES + 2 * game.fields["position_end"]
        pages = (self._inbox_end + ARENA_BYTES) // _PAGE
        self._store = store = wasmtime.Store(_engine())
        memory = wasmtime.Memory(store, wasmtime.MemoryType(wasmtime.Limits(pages, pages)))
        size = wasmtime.Limits(game.table_size, None)
        table = wasmtime.Table(store, wasmtime.TableType(wasmtime.ValType.funcref(), size), None)
        shared: list[Any] = [memory, table]
        self._exports = wasmtime.Instance(store, _runtime(), [*shared, *self._imports()]).exports(
            store
        )
        called = [self._exports[name] for name in sorted(game.called)]
        wasmtime.Instance(store, _compiled(game.text), [*shared, *called])
        at = ctypes.addressof(memory.data_ptr(store).contents)
        whole = (ctypes.c_char * (pages * _PAGE)).from_address(at)
        self.words = memoryview(whole).cast("B").cast("q")
        self._places = {name: at // WORD for name, at in symbols().addresses.items()}
        self.write(game.constants)
        for name, word in (game.fields | {"top": self._inbox_end}).items():
            self[name] = word
        self.call("prepare")

    def _imports(self) -> list[wasmtime.Func]:
        word, supplied = wasmtime.ValType.i64(), self.supplied
        return [
            wasmtime.Func(
                self._store,
                wasmtime.FuncType([word] * len(declared.parameters), [word]),
                lambda *values, name=name: supplied[name](*values),
            )
            for name, declared in symbols().functions.items()
            if "imported" in declared.marks
        ]

    def __getitem__(self, field: str) -> int:
        return self.words[self._places[field]]

    def __setitem__(self, field: str, word: int) -> None:
        self.words[self._places[field]] = word

    def write(self, image: Image) -> None:
        if image.end > self._inbox_end:
            raise MemoryError
        struct.pack_into(f"<{len(image.words)}q", self.words, image.start, *image.words)

    def items(self, word: int) -> memoryview:
        """Those of a list or a record, where they lie."""
        first = (word and word - LIST) // WORD + 1
        return self.words[first : first + self.words[first - 1]]

    def call(self, name: str, *values: int) -> int:
        """Raises Trap if the arena or the stack is full."""
        return self._exports[name](self._store, *values)  # type: ignore[operator,no-any-return]

"""What the runtime and the search declare: functions, fields, records and constants."""

import ast
import inspect
from collections.abc import Iterable
from types import ModuleType

from attrs import Factory, define, frozen

from cardwright.kernel.subset import WORD

#: Address 0 holds the length of the empty list, and a read just past it finds zeros.
_FIRST_FIELD = 256


@frozen
class Declared:
    """A function or a method."""

    tree: ast.FunctionDef
    #: The names of its module, among which are its constants.
    scope: dict[str, object]
    marks: frozenset[str]

    @property
    def parameters(self) -> list[str]:
        return [each.arg for each in self.tree.args.args if each.arg != "self"]


@define
class Symbols:
    #: A single class's `__init__` goes by the name of the class.
    functions: dict[str, Declared] = Factory(dict)
    #: The fields of single classes, by name.
    addresses: dict[str, int] = Factory(dict)
    #: The fields of records, and each record's count of them.
    places: dict[str, int] = Factory(dict)
    records: dict[str, int] = Factory(dict)
    #: The functions that are held as values, with their places in the table. Place 0 is nothing.
    blocks: dict[str, int] = Factory(dict)

    @property
    def end_of_fields(self) -> int:
        return _FIRST_FIELD + WORD * len(self.addresses)


def declared_in(modules: Iterable[ModuleType]) -> Symbols:
    """Fields are laid out in the order of their modules."""
    symbols = Symbols()
    for module in modules:
        for node in ast.parse(inspect.getsource(module)).body:
            if isinstance(node, ast.FunctionDef):
                _add_function(symbols, node.name, node, module)
            elif isinstance(node, ast.ClassDef) and _marks(node):
                _add_class(symbols, node, module)
    return symbols


def _marks(node: ast.FunctionDef | ast.ClassDef) -> frozenset[str]:
    return frozenset(map(ast.unparse, node.decorator_list))


def _add_function(symbols: Symbols, name: str, node: ast.FunctionDef, module: ModuleType) -> None:
    assert name not in symbols.functions, name
    symbols.functions[name] = Declared(node, vars(module), _marks(node))
    if "block" in _marks(node):
        symbols.blocks[name] = len(symbols.blocks) + 1


def _add_class(symbols: Symbols, node: ast.ClassDef, module: ModuleType) -> None:
    is_record = "record" in _marks(node)
    fields = [ast.unparse(line.target) for line in node.body if isinstance(line, ast.AnnAssign)]
    for place, name in enumerate(fields):
        assert name not in symbols.addresses and name not in symbols.places, name
        if is_record:
            symbols.places[name] = place
        else:
            symbols.addresses[name] = symbols.end_of_fields
    if is_record:
        symbols.records[node.name] = len(fields)
    for line in node.body:
        if isinstance(line, ast.FunctionDef):
            _add_function(
                symbols, node.name if line.name == "__init__" else line.name, line, module
            )

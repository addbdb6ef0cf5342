"""Finding the counts and sums by which a selection is judged. `engine.totals` does the rest.

A total is a sum over the picked items of a term that each item has by itself. A test that reads
the selection only through totals comes out the same for all combinations with the same totals.
"""

from collections.abc import Iterator, Sequence

from attrs import Factory, define

from cardwright import ir
from cardwright.compile.costs import size
from cardwright.compile.module import Module
from cardwright.compile.simplify import rebuilt, substituted
from cardwright.engine import values as t
from cardwright.ir import operations as ops

_ZERO, _ONE = ir.Const(0, t.NUMBER), ir.Const(1, t.NUMBER)
#: A `let` may use the one before it twice, so those past this size are not written out.
_LARGEST = 2000


@define
class Tests:
    """The lines after a selection, in terms of its totals."""

    #: Stands for one picked item, in the terms.
    item: ir.Local
    #: For each total: the local that stands for it, and its term. The first is the count.
    terms: dict[ir.Local, ir.Expr]
    #: For each total: the tests that read no other.
    alone: dict[ir.Local, list[ir.Expr]] = Factory(dict)
    #: The totals that the other tests read.
    joint: set[ir.Local] = Factory(set)
    #: Whether the lines read nothing of the selection but its totals.
    is_exact: bool = True


class _Reading:
    def __init__(self, selection: ir.Local, module: Module) -> None:
        self._selection, self._module = selection, module
        self._count = ir.Local(t.NUMBER)
        self.tests = Tests(ir.Local(selection.type.item), {self._count: _ONE})
        self._meanings: dict[ir.Expr, ir.Expr] = {}
        #: The later picks, and the lets that are not written out.
        self._later: set[ir.Local] = set()
        self._by_shape: dict[object, ir.Local] = {_shape(_ONE): self._count}

    def read(self, line: ir.LeadingLine) -> None:
        tests = self.tests
        if isinstance(line, ir.Pick):
            self._later.add(line.item)
            for part in (line.items, *line.amount):
                self._note_joint(self._by_totals(self._written_out(part)))
        elif isinstance(line, ir.Assign):
            value = self._written_out(line.value)
            if size(value) <= _LARGEST:
                self._meanings[line.local] = value
            else:
                self._later.add(line.local)
                tests.is_exact = False
        else:
            for test in map(self._by_totals, _conjuncts(self._written_out(line.test))):
                self._file(test)

    def _file(self, test: ir.Expr) -> None:
        used = {*ir.free_locals(test)}
        totals = used & self.tests.terms.keys()
        if len(totals) <= 1 and self._is_settled(test):
            self.tests.alone.setdefault(next(iter(totals), self._count), []).append(test)
        else:
            self._note_joint(test)

    def _note_joint(self, value: ir.Expr) -> None:
        used = {*ir.free_locals(value)}
        self.tests.joint |= used & self.tests.terms.keys()
        self.tests.is_exact &= self._selection not in used

    def _written_out(self, value: ir.Expr) -> ir.Expr:
        return self._module.simplify_fully(substituted(value, self._meanings))

    def _is_settled(self, value: ir.Expr) -> bool:
        return {self._selection, *self._later}.isdisjoint(ir.free_locals(value))

    def _by_totals(self, value: ir.Expr) -> ir.Expr:
        term = self._term(value)
        if term is None or not self._is_settled(term):
            return rebuilt(value, self._by_totals)
        total = self._by_shape.setdefault(_shape(term), ir.Local(t.NUMBER))
        self.tests.terms.setdefault(total, term)
        if value.type == t.NUMBER:
            return total
        wants_none = isinstance(value, ir.Op) and value.operation in (ops.EMPTY, ops.MISSES)
        return ir.op(ops.IS if wants_none else ops.MORE_THAN, t.TRUTH, total, _ZERO)

    def _term(self, value: ir.Expr) -> ir.Expr | None:
        """If the value is a total, or says whether a total is 0: what one item adds to it."""
        item = ir.Local(t.NUMBER)
        match value:
            case ir.Op(ops.COUNT | ops.SOME | ops.EMPTY, (items,)):
                return self._over(items, item, None, _ONE)
            case ir.Op(ops.SUM, (items,)):
                return self._over(items, item, None, item)
            case ir.Op(ops.MISSES, (items, unwanted)):
                return self._over(items, item, ir.op(ops.IN, t.TRUTH, item, unwanted), _ONE)
            case ir.Op(ops.IN, (sought, items)) if not sought.type.depth:
                return self._over(items, item, ir.op(ops.IS, t.TRUTH, item, sought), _ONE)
            case ir.Each(ir.Fold.COUNT | ir.Fold.ANY, item, items, test):
                return self._over(items, item, test, _ONE)
            case ir.Each(ir.Fold.SUM, item, items, test, each):
                return self._over(items, item, test, each)
        return None

    def _over(
        self, items: ir.Expr, item: ir.Local, test: ir.Expr | None, term: ir.Expr
    ) -> ir.Expr | None:
        term = ir.op(ops.IF, t.NUMBER, test, term, _ZERO) if test else term
        if items is self._selection:
            return substituted(term, {item: self.tests.item})
        if isinstance(items, ir.Each) and items.result is ir.Fold.LIST:
            term = substituted(term, {item: items.value})
            return self._over(items.items, items.item, items.test, term)
        return None


def tests_of(selection: ir.Local, lines: Sequence[ir.LeadingLine], module: Module) -> Tests:
    reading = _Reading(selection, module)
    for line in lines:
        reading.read(line)
    tests = reading.tests
    # A term that reads the item of a pass round it is no term of the selection's alone.
    known = {tests.item, *(local for line in lines for local in ir.free_locals(line))}
    if any(not known.issuperset(ir.free_locals(term)) for term in tests.terms.values()):
        return Tests(tests.item, {ir.Local(t.NUMBER): _ONE}, is_exact=False)
    return tests


def _conjuncts(test: ir.Expr) -> Iterator[ir.Expr]:
    if isinstance(test, ir.Op) and test.operation is ops.AND:
        for part in test.operands:
            yield from _conjuncts(part)
    else:
        yield test


def _shape(value: ir.Expr) -> object:
    """Equal for expressions that are written alike."""
    if isinstance(value, ir.Op):
        return value.operation, *map(_shape, value.operands)
    return repr(value.value) if isinstance(value, ir.Const) else value

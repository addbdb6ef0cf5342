"""Writes expressions. A pass over a list becomes a plain loop ahead of the line that uses it."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from cardwright import ir, limits
from cardwright.compile import templates
from cardwright.compile.costs import is_leaf
from cardwright.compile.module import Form, Module
from cardwright.compile.tables import as_lookup
from cardwright.compile.templates import Hole
from cardwright.diagnostics import Span
from cardwright.engine.code import Mark
from cardwright.engine.values import TRUTH
from cardwright.ir import operations as ops
from cardwright.ir.properties import Cost, Generic, Operation, Origin, Part

_SHORT = 256
#: No short list of such numbers can add up to more than the limit.
_SMALL = 10**9
#: For each kind of pass: how it starts, and what it does with each value `V`.
_PASSES = {
    ir.Fold.LIST: ("T = []", "T.append(V)"),
    ir.Fold.ANY: ("T = False", "T = True\nbreak"),
    ir.Fold.COUNT: ("T = 0", "T += 1"),
    ir.Fold.SUM: ("T = 0", "T += V"),
    ir.Fold.FIRST: ("T = BLANK", "T = V\nbreak"),
    ir.Fold.HIGHEST: (
        "T = BLANK\nBEST = None",
        "KEY = V\nif BEST is None or KEY > BEST:\n T = ITEM\n BEST = KEY",
    ),
    ir.Fold.LOWEST: (
        "T = BLANK\nBEST = None",
        "KEY = V\nif BEST is None or KEY < BEST:\n T = ITEM\n BEST = KEY",
    ),
}


def name_of(local: ir.Local) -> str:
    return f"v{local.number}"


class ExpressionWriter:
    """Writes the body of one function, statement by statement."""

    def __init__(self, module: Module, rule: str, span: Span, quiet: bool = False) -> None:
        self.module, self.rule, self.quiet = module, rule, quiet
        self.body: list[ast.stmt] = []
        self._short: set[ir.Expr] = set()
        self._zone_lists: dict[object, str] = {}
        #: In a rule that is written out in place: the parameters that stand for a plain value.
        self.aliases: dict[ir.Expr, ir.Expr] = {}
        #: The line that runs this rule, while it is written out in that line's place.
        self.caller: Mark | None = None
        self.at(span)

    def at(self, span: Span) -> None:
        self.line = self.module.line_of(span, self.rule, self.caller)

    def define(self, name: str, parameters: list[str]) -> None:
        """What has been written is the body of this function."""
        self.module.define(name, parameters, self.body, self.line)

    def write(self, pattern: str, **holes: Hole) -> None:
        self.body += templates.statements(pattern, self.line, holes)

    def tree(self, pattern: str, **holes: Hole) -> ast.expr:
        return templates.expression(pattern, self.line, holes)

    def name(self, identifier: str) -> ast.expr:
        return ast.Name(identifier, _LOAD, lineno=self.line, col_offset=0)

    def constant(self, value: Any) -> ast.expr:
        if value is None or value == () or type(value) in (int, bool, str):
            return ast.Constant(value, lineno=self.line, col_offset=0)
        return self.name(self.module.share(value))

    @contextmanager
    def aside(self) -> Iterator[list[ast.stmt]]:
        """Collects what is written meanwhile, and leaves it out of the body."""
        outer, line = self.body, self.line
        self.body = []
        yield self.body
        self.body, self.line = outer, line

    @contextmanager
    def inside(self, pattern: str, **holes: Hole) -> Iterator[None]:
        """What is written meanwhile fills the pattern's BODY."""
        with self.aside() as body:
            yield
        self.write(pattern, BODY=body, **holes)

    @contextmanager
    def sharing_zones(self, lines: object) -> Iterator[None]:
        """Meanwhile a zone that these lines read several times is looked up once."""
        outer, self._zone_lists = self._zone_lists, {}
        given = set(ir.free_locals(lines))
        reads = [n for n in ir.walk(lines) if isinstance(n, ir.Op) and _zone_key(n)]
        counts = Counter(map(_zone_key, reads))
        for read in reads:
            key = _zone_key(read)
            if (
                counts[key] > 2
                and self.module.build.optimises
                and key not in self._zone_lists
                and given >= {*ir.free_locals(read)}
            ):
                name = self.module.fresh("t")
                self.write("T = V", T=name, V=self.emit(read))
                self._zone_lists[key] = name
        yield
        self._zone_lists = outer

    def in_temporary(self, tree: ast.expr) -> ast.expr:
        """The tree as something that is cheap to mention twice."""
        if isinstance(tree, ast.Name | ast.Constant):
            return tree
        temporary = self.module.fresh("t")
        self.write("T = V", T=temporary, V=tree)
        return self.name(temporary)

    def holes(self, pattern: str, trees: list[ast.expr]) -> dict[str, Hole]:
        repeated = templates.repeated_holes(pattern)
        holes: dict[str, Hole] = {"ALL": trees, "T": self.module.fresh("t")}
        for letter, tree in zip("ABCD", trees, strict=False):
            holes[letter] = self.in_temporary(tree) if letter in repeated else tree
        return holes

    def value(self, value: ir.Expr) -> ast.expr:
        return self.emit(self.module.simplify(value))

    def emit_copy(self, value: ir.Expr) -> ast.expr:
        """For a value that outlasts the next move of a card, and so cannot be a zone's own list."""
        return self.emit(detached(self.module.simplify(value)))

    def assign(self, local: ir.Local, value: ir.Expr) -> None:
        """`value` is simplified already."""
        # Python compares and negates far faster on the way to a jump than to a value.
        is_test = isinstance(value, ir.Op) and value.type == TRUTH
        pattern = "X = True if V else False" if is_test else "X = V"
        self.write(pattern, X=name_of(local), V=self.emit(value))

    def settle(self, before: Iterable[tuple[ir.Local, ir.Expr]]) -> None:
        for local, value in before:
            self.assign(local, value)
            if self.is_short(value):
                self._short.add(local)

    def emit(self, value: ir.Expr) -> ast.expr:
        """`value` is simplified already."""
        match value:
            case ir.Const(constant):
                return self.constant(constant)
            case ir.Local() if value in self.aliases:
                return self.emit(self.aliases[value])
            case ir.Local():
                return self.name(name_of(value))
            case ir.Each():
                return self._each(value)
            case ir.Op(ops.CARDS_IN) if _zone_key(value) in self._zone_lists:
                return self.name(self._zone_lists[_zone_key(value)])
            case ir.Op(ops.AND | ops.OR | ops.IF):
                return self._lazy(value)
        trees = [self.emit(operand) for operand in value.operands]
        if isinstance(value, ir.Op):
            return self._operation(value, trees)
        pattern = "F(s, ALL)"
        if isinstance(value, ir.Allowed):
            pattern = "F(s, ALL) is None" if self.quiet else "allowed(s, F, ALL)"
        return self.tree(pattern, F=self.module.function(value.rule, Form.DIRECT), ALL=trees)

    def _operation(self, value: ir.Op, trees: list[ast.expr]) -> ast.expr:
        operation = value.operation
        wanted = zip(value.operands, operation.takes, strict=False)
        for place, (operand, kind) in enumerate(wanted if operation.cost is Cost.PASS else ()):
            if operand.type.depth and kind is not Generic.DATA and not self.is_short(operand):
                trees[place] = self.in_temporary(trees[place])
                charge = "s.fuel -= len(A)" if operand.type.depth == 1 else "spend_on(s, A, 1)"
                self.write(charge, A=trees[place])
        pattern = operation.python
        tree = templates.expression(pattern, self.line, self.holes(pattern, trees))
        return self.in_temporary(tree) if operation.writes else tree

    def _lazy(self, value: ir.Op) -> ast.expr:
        """Where a later operand needs statements, they run only if it is reached."""
        first, later = self.emit(value.operands[0]), []
        for operand in value.operands[1:]:
            with self.aside() as body:
                later.append((body, self.emit(operand)))
        if not any(body for body, _ in later):
            if value.operation is ops.IF:
                return self.tree(ops.IF.python, A=first, B=later[0][1], C=later[1][1])
            return self.tree(value.operation.python, A=first, B=[tree for _, tree in later])
        result = self.module.fresh("t")
        branches = [
            body + templates.statements("T = V", self.line, {"T": result, "V": tree})
            for body, tree in later
        ]
        if value.operation is ops.IF:
            self.write("if A: ONE\nelse: OTHER", A=first, ONE=branches[0], OTHER=branches[1])
        else:
            self.write("T = A", T=result, A=first)
            for branch in branches:
                self.write(
                    "if T: BODY" if value.operation is ops.AND else "if not T: BODY",
                    T=result,
                    BODY=branch,
                )
        return self.name(result)

    def _each(self, each: ir.Each) -> ast.expr:
        hoisted, fresh = self.module.simplify.hoisted, self.module.fresh
        before: list[tuple[ir.Local, ir.Expr]] = []
        test = each.test and hoisted(each.test, {each.item}, before)
        needs_value = each.result not in (ir.Fold.ANY, ir.Fold.COUNT)
        value = hoisted(each.value, {each.item}, before) if needs_value else each.item
        items = self.charged(each.items, [test, value])
        self.settle(before)
        start, step = _PASSES[each.result]
        names = {"T": fresh("t"), "BEST": fresh("t"), "KEY": fresh("t"), "ITEM": name_of(each.item)}
        self.write(start, BLANK=self.constant(each.type.blank), **names)
        with (
            self.inside("for ITEM in A: BODY", ITEM=names["ITEM"], A=items),
            self.inside("if A: BODY", A=self.emit(test or ir.YES)),
        ):
            self.write(step, V=self.emit(value), **names)
        printed = as_lookup(value) if self.is_short(each.items) else None
        if each.result is ir.Fold.SUM and not (printed and max(map(abs, printed[0])) < _SMALL):
            self.write(
                f"if not {-limits.NUMBER} <= T <= {limits.NUMBER}: too_large()", T=names["T"]
            )
        return self.name(names["T"])

    def charged(self, items: ir.Expr, work: object) -> ast.expr:
        """The list for a loop, with that loop's work charged to the budget of steps."""
        tree = self.emit(items)
        if self.is_short(items) and is_leaf(work):
            return tree
        if isinstance(items, ir.Const):
            self.spend(self.constant(len(items.value) * (1 + self.module.costs.weight(work))))
            return tree
        tree = self.in_temporary(tree)
        self.spend(
            self.tree("len(A) * B", A=tree, B=self.constant(1 + self.module.costs.weight(work)))
        )
        return tree

    def spend(self, steps: ast.expr) -> None:
        self.write(ops.SPEND.python, A=steps)

    def is_short(self, items: ir.Expr) -> bool:
        """A plain loop over it is covered by the steps that its rule is charged."""
        match items:
            case ir.Const(tuple() | frozenset() as constant):
                return len(constant) <= _SHORT
            case ir.Op(operation) if _gives_cards_on_the_table(operation):
                return self.module.costs.zones_are_short
            case ir.Op(ops.LOOKUP, (ir.Const(tuple() as rows), _)) if items.type.depth == 1:
                return max(map(len, rows)) <= _SHORT
            case ir.Each(ir.Fold.LIST, _, source):
                return items.type.depth == 1 and self.is_short(source)
            case ir.Op(operation, (source, *_)) if operation.origin is Origin.FIRST:
                return items.type.depth == source.type.depth == 1 and self.is_short(source)
            case ir.Op(ops.IF, (_, one, other)):
                return self.is_short(one) and self.is_short(other)
        return items in self._short


_LOAD = ast.Load()


def _zone_key(read: ir.Op) -> object:
    """The same for all reads of one fixed zone, or of one local's zone. Otherwise None."""
    match read:
        case ir.Op(ops.CARDS_IN, (ir.Const(zone),)):
            return (zone,)
        case ir.Op(ops.CARDS_IN, (ir.Op(ops.LOOKUP, (ir.Const(zones), ir.Local() as owner)),)):
            return id(zones), owner
    return None


def _gives_cards_on_the_table(operation: Operation) -> bool:
    if operation.origin is Origin.FIRST:
        return Part.ZONE in operation.reads
    return operation.origin is not Origin.UNKNOWN


def detached(value: ir.Expr) -> ir.Expr:
    """The value, copied if it may be or hold a zone's own list."""
    if isinstance(value, ir.Const | ir.Local) or not value.type.depth:
        return value
    if isinstance(value, ir.Op) and not value.operation.shares and not value.operands:
        return value
    if value.type.depth > 1:
        return ir.op(ops.FREEZE, value.type, value)
    shares = isinstance(value, ir.Call) or (isinstance(value, ir.Op) and value.operation.shares)
    return ir.op(ops.COPY, value.type, value) if shares else value

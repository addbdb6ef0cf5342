"""Turns one function of the `subset` into WebAssembly text.

Every function takes and gives 64-bit integers. `value` writes an expression as one, and `test` as
the 32-bit integer that a branch takes.
"""

import ast
from collections.abc import Sequence

from cardwright.kernel.refusals import Unsupported
from cardwright.kernel.subset import LIST, WORD
from cardwright.kernel.symbols import Symbols

_ARITHMETIC: dict[type, str] = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.BitAnd: "and", ast.BitOr: "or",
    ast.BitXor: "xor", ast.LShift: "shl", ast.RShift: "shr_s",
}  # fmt: skip
#: Python rounds down where WebAssembly rounds towards zero, so the runtime does these.
_DIVISIONS: dict[type, str] = {ast.FloorDiv: "quotient", ast.Mod: "remainder"}
_COMPARISONS: dict[type, str] = {
    ast.Eq: "eq", ast.Is: "eq", ast.NotEq: "ne", ast.IsNot: "ne", ast.Lt: "lt_s", ast.LtE: "le_s",
    ast.Gt: "gt_s", ast.GtE: "ge_s",
}  # fmt: skip
_BUILT_IN = {"min": "lesser", "max": "greater", "abs": "magnitude"}
_BULK = {"copy_bytes": "memory.copy", "fill_bytes": "memory.fill"}
ZERO = "(i64.const 0)"


def const(number: int) -> str:
    return f"(i64.const {number})"


def signature(count: int) -> str:
    return f"(param{' i64' * count}) (result i64)"


def item_of(items: str, place: int) -> str:
    return f"(i64.load offset={WORD + WORD * place} (i32.wrap_i64 {items}))"


def _as_value(test: str) -> str:
    return f"(i64.extend_i32_u {test})"


class Translator:
    def __init__(self, symbols: Symbols, scope: dict[str, object], called: set[str]) -> None:
        """`called` collects the declared functions that the text calls."""
        self.symbols, self.scope, self._called = symbols, scope, called
        self.locals: dict[str, str] = {}
        self._count = 0
        self._loops: list[int] = []
        #: The block that `return` leaves, in a function that is written out in place.
        self._exit = ""

    def function(
        self, name: str, parameters: Sequence[str], body: Sequence[ast.stmt], first: str = ""
    ) -> str:
        for parameter in parameters:
            self.local(parameter)
        text = self.statements(body)
        others = " i64" * (self._count - len(parameters))
        return f"(func ${name} {signature(len(parameters))} (local{others})\n{first}{text}{ZERO})\n"

    def fresh(self) -> str:
        self._count += 1
        return str(self._count - 1)

    def local(self, name: str) -> str:
        if name not in self.locals:
            self.locals[name] = self.fresh()
        return self.locals[name]

    def statements(self, body: Sequence[ast.stmt]) -> str:
        return "\n".join(map(self.statement, body))

    def statement(self, node: ast.stmt) -> str:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                held = [self.fresh() for _ in values]
                pairs = [*zip(held, targets, values, strict=True)]
                text = "".join(f"(local.set {x} {self.value(value)})" for x, _, value in pairs)
                return text + "".join(self.assign(to, f"(local.get {x})") for x, to, _ in pairs)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                return self.assign(target, self.value(value))
            case ast.If(test, body, otherwise):
                rest = f"(else {self.statements(otherwise)})" if otherwise else ""
                return f"(if {self.test(test)} (then {self.statements(body)}){rest})"
            case ast.Return(value):
                return self.leave(self.value(value) if value else ZERO)
            case ast.AugAssign(target, operator, value):
                return self.assign(target, self.value(ast.BinOp(target, operator, value)))
            case ast.Pass() | ast.Expr(ast.Constant()):
                return ""
            case ast.Expr(ast.Call(ast.Attribute(ast.Name() as items, "append"), [item])):
                return self.assign(items, self.run("appended", self.value(items), self.value(item)))
            case ast.Expr(value):
                return f"(drop {self.value(value)})"
            case ast.Assign(targets, value):
                once = self.fresh()
                each = (self.assign(target, f"(local.get {once})") for target in targets)
                return f"(local.set {once} {self.value(value)}){''.join(each)}"
            case ast.For(target, items, body, []):
                return self._for(target, items, body)
            case ast.While(test, body, []):
                return self._loop(self.test(test), "", body, "")
            case ast.Break():
                return f"(br $out{self._loops[-1]})"
            case ast.Continue():
                return f"(br $next{self._loops[-1]})"
        raise Unsupported(ast.unparse(node))

    def leave(self, value: str) -> str:
        return f"(br {self._exit} {value})" if self._exit else f"(return {value})"

    def assign(self, target: ast.expr, value: str) -> str:
        match target:
            case ast.Name(name):
                return f"(local.set {self.local(name)} {value})"
            case ast.Tuple(names):
                held = self.fresh()
                items = (
                    self.assign(name, item_of(f"(local.get {held})", place))
                    for place, name in enumerate(names)
                )
                return f"(local.set {held} {value}){''.join(items)}"
        return f"(i64.store {self._place(target)} {value})"

    def _place(self, node: ast.expr) -> str:
        """The offset and the address of a field or an item."""
        match node:
            case ast.Attribute(_, name) if name in self.symbols.addresses:
                return f"(i32.const {self.symbols.addresses[name]})"
            case ast.Attribute(owner, name) if name in self.symbols.places:
                offset = WORD + WORD * self.symbols.places[name]
                return f"offset={offset} (i32.wrap_i64 {self.value(owner)})"
            case ast.Subscript(items, index):
                step = f"(i64.shl {self.plain(index)} (i64.const 3))"
                return f"offset={WORD} (i32.wrap_i64 (i64.add {self.plain(items)} {step}))"
        raise Unsupported(ast.unparse(node))

    def _for(self, target: ast.expr, items: ast.expr, body: list[ast.stmt]) -> str:
        at, end = self.fresh(), self.fresh()
        match items:
            case ast.Call(ast.Name("range"), bounds):
                first = self.plain(bounds[0]) if bounds[1:] else ZERO
                last, item = self.plain(bounds[len(bounds) > 1]), f"(local.get {at})"
                step: int = ast.literal_eval(bounds[2]) if bounds[2:] else 1
            case _:
                first, step = self.plain(items), WORD
                size = f"(i64.shl (i64.load (i32.wrap_i64 (local.get {at}))) (i64.const 3))"
                last, item = f"(i64.add (local.get {at}) {size})", item_of(f"(local.get {at})", 0)
        goes_on = f"(i64.{'lt_s' if step > 0 else 'gt_s'} (local.get {at}) (local.get {end}))"
        onwards = f"(local.set {at} (i64.add (local.get {at}) {const(step)}))"
        loop = self._loop(goes_on, self.assign(target, item), body, onwards)
        return f"(local.set {at} {first})(local.set {end} {last}){loop}"

    def _loop(self, goes_on: str, before: str, body: list[ast.stmt], after: str) -> str:
        self._loops.append(label := len(self._loops))
        text = self.statements(body)
        self._loops.pop()
        return (
            f"(block $out{label} (loop $again{label} (br_if $out{label} (i32.eqz {goes_on}))"
            f"{before}(block $next{label}\n{text}){after}(br $again{label})))"
        )

    def value(self, node: ast.expr) -> str:
        match node:
            case ast.Name(name):
                return self.name(name)
            case ast.Constant(None | int() as number):
                return const(int(number or 0))
            case ast.Attribute() | ast.Subscript():
                return f"(i64.load {self._place(node)})"
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), operands, []):
                return self._call(name, operands)
            case ast.BinOp(ast.List([ast.Constant(0)]), ast.Mult(), count):
                return self.run("zeros", self.value(count))
            case ast.BinOp(left, operator, right) if type(operator) in _DIVISIONS:
                return self.run(_DIVISIONS[type(operator)], self.plain(left), self.plain(right))
            case ast.BinOp(left, operator, right) if type(operator) in _ARITHMETIC:
                return f"(i64.{_ARITHMETIC[type(operator)]} {self.plain(left)} {self.plain(right)})"
            case ast.UnaryOp(ast.USub(), operand):
                return f"(i64.sub {ZERO} {self.plain(operand)})"
            case ast.UnaryOp(ast.Invert(), operand):
                return f"(i64.xor {const(-1)} {self.plain(operand)})"
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return _as_value(self.test(node))
            case ast.IfExp(test, one, other):
                return self._either(self.test(test), self.value(one), self.value(other))
            case ast.BoolOp(operator, [first, *rest]):
                held = self.fresh()
                holds = f"(i64.ne (local.tee {held} {self.tested(first)}) {ZERO})"
                later = self.value(ast.BoolOp(operator, rest) if rest[1:] else rest[0])
                if isinstance(operator, ast.And):
                    return self._either(holds, later, ZERO)
                return self._either(holds, f"(local.get {held})", later)
            case ast.NamedExpr(ast.Name(name), value):
                return f"(local.tee {self.local(name)} {self.value(value)})"
            case ast.List(items) | ast.Tuple(items):
                return self.listed([*map(self.value, items)])
        raise Unsupported(ast.unparse(node))

    def plain(self, node: ast.expr) -> str:
        """A value that is looked into, and not just handed on."""
        return self.value(node)

    def tested(self, node: ast.expr) -> str:
        """A value that is taken as true or false."""
        return self.value(node)

    def name(self, name: str) -> str:
        if name in self.locals:
            return f"(local.get {self.locals[name]})"
        if name in self.symbols.blocks:
            return const(self.symbols.blocks[name])
        if isinstance(number := self.scope.get(name), int):
            return const(number)
        raise Unsupported(name)

    def _either(self, test: str, one: str, other: str) -> str:
        return f"(if (result i64) {test} (then {one}) (else {other}))"

    def listed(self, items: Sequence[str]) -> str:
        if not items:
            return ZERO
        new = self.fresh()
        stores = "".join(
            f"(i64.store offset={WORD + WORD * place} (i32.wrap_i64 (local.get {new})) {item})"
            for place, item in enumerate(items)
        )
        made = f"(local.set {new} {self.run('allocated', const(len(items)))})"
        return f"(block (result i64) {made}{stores}(local.get {new}))"

    def test(self, node: ast.expr) -> str:
        match node:
            case ast.Compare(left, [operator], [right]):
                return self.compared(left, operator, right)
            case ast.Compare(left, [first, second], [middle, right]):
                held = ast.Name(f"between {self._count}")
                low = self.compared(left, first, ast.NamedExpr(held, middle))
                high = self.compared(held, second, right)
                return f"(if (result i32) {low} (then {high}) (else (i32.const 0)))"
            case ast.UnaryOp(ast.Not(), operand):
                return f"(i32.eqz {self.test(operand)})"
            case ast.BoolOp(operator, parts):
                *earlier, text = map(self.test, parts)
                for part in reversed(earlier):
                    ways = f"(then (i32.const 1)) (else {text})"
                    if isinstance(operator, ast.And):
                        ways = f"(then {text}) (else (i32.const 0))"
                    text = f"(if (result i32) {part} {ways})"
                return text
        return f"(i64.ne {self.tested(node)} {ZERO})"

    def compared(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> str:
        if isinstance(operator, ast.In | ast.NotIn):
            found = self.run("holds", self.value(left), self.plain(right))
            return f"(i64.{'ne' if isinstance(operator, ast.In) else 'eq'} {found} {ZERO})"
        return f"(i64.{_COMPARISONS[type(operator)]} {self.plain(left)} {self.plain(right)})"

    def _call(self, name: str, operands: list[ast.expr]) -> str:
        match name, operands:
            case "len", [items]:
                return f"(i64.load (i32.wrap_i64 {self.plain(items)}))"
            case (("int" | "untyped"), [value]):
                return self.plain(value)
            case "bool", [value]:
                return _as_value(self.test(value))
            case "truncated", [number, divisor]:
                return f"(i64.div_s {self.value(number)} {self.value(divisor)})"
            case "address", [ast.Attribute(_, field)]:
                return const(self.symbols.addresses[field])
            case "start_of", [items]:
                return f"(i64.add {self.value(items)} {const(WORD - LIST)})"
            case "store", [at, value]:
                stored = f"(i64.store (i32.wrap_i64 {self.value(at)}) {self.value(value)})"
                return f"(block (result i64) {stored}{ZERO})"
            case _ if name in _BULK:
                given = "".join(f"(i32.wrap_i64 {self.value(each)})" for each in operands)
                return f"(block (result i64) ({_BULK[name]} {given}){ZERO})"
            case "call", [function, *values]:
                return self.indirect(self.value(function), [*map(self.value, values)])
            case _ if self.symbols.records.get(name) == len(operands):
                return self.listed([*map(self.value, operands)])
        return self.run(_BUILT_IN.get(name, name), *map(self.value, operands))

    def indirect(self, function: str, values: Sequence[str]) -> str:
        given = "".join(values)
        return f"(call_indirect {signature(len(values))} {given} (i32.wrap_i64 {function}))"

    def run(self, name: str, *values: str) -> str:
        """Calls a declared function."""
        declared = self.symbols.functions.get(name)
        if not declared or len(declared.parameters) != len(values):
            raise Unsupported(name)
        if "inlined" not in declared.marks:
            self._called.add(name)
            return f"(call ${name} {''.join(values)})"
        inner = Translator(self.symbols, declared.scope, self._called)
        inner._count = self._count
        given = zip(map(inner.local, declared.parameters), values, strict=True)
        text = "".join(f"(local.set {local} {value})" for local, value in given)
        text += inner.in_place(declared.tree.body)
        self._count = inner._count
        return f"(block (result i64) {text})"

    def in_place(self, body: Sequence[ast.stmt]) -> str:
        """The value that a function's body returns, with no call."""
        outer, self._exit = self._exit, "$done"
        text = self.statements(body)
        self._exit = outer
        return f"(block $done (result i64) {text}{ZERO})"

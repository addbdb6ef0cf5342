"""Translates the Python that `compile` generated for a game.

So the kernel shares all of the compiler's work, and is charged the very same steps. That Python is
nearly the `subset` as it stands. The rest is a few patterns, which are rewritten here, and calls of
the engine's functions, each of which goes to its namesake in the `runtime`. Anything else raises
Unsupported, and the game is then searched on the engine.

A function that a trial can reach has a second, wary form, which looks out for stand-ins.
"""

import ast
from collections import defaultdict
from collections.abc import Sequence
from types import FunctionType
from typing import Any, Protocol

from cardwright.compile import templates
from cardwright.engine import log
from cardwright.engine.code import SOURCES, Function
from cardwright.engine.picking import PlainPicks
from cardwright.kernel.refusals import Unsupported
from cardwright.kernel.runtime import position
from cardwright.kernel.runtime.lists import STEPS_A_WORD
from cardwright.kernel.subset import ABSENT
from cardwright.kernel.symbols import Symbols
from cardwright.kernel.translator import ZERO, Translator, const, item_of

#: Capitals are holes. The first pattern that fits is taken.
_EXPRESSIONS = {
    "A[-1]": "last_of(A)",
    "A[::-1]": "backwards(A)",
    "A[-B:]": "last_few(A, B)",
    "A[:B]": "first_few(A, B)",
    "s.layout.care_of_card[A]": "game.live_in[A]",
    "[*dict.fromkeys(A)]": "unique(A)",
    "[*A]": "untyped(A)",
    "(*A,)": "untyped(A)",
    "as_tuples(A)": "untyped(A)",
    "as_tuples(A) == as_tuples(B)": "same_lists(A, B)",
    "s.noted is not None": "s.is_noting",
    "B.index(A) + 1 if A in B else 0": "place_in(A, untyped(B))",
    "[secret[A] for secret in s.secrets]": "of_secrets(A)",
    "[(x,) for x in A]": "singly(A)",
    "(T := A * B)": "(T := product(A, B))",
    "m._values": "m.values",
    "s.as_released": "False",
    "s.hosts.get(A, 0)": "host_of(A)",
    "A.get(B)": "entry(A, B)",
    "s.layout.listening.isdisjoint(A)": "misses(A, game.live_in)",
    "B.isdisjoint(A)": "misses(A, B)",
    "min(A)": "least(A)",
    "max(A)": "greatest(A)",
    "sum(A)": "total(A)",
    "range(A)": "times(A)",
    "place(s, A, B)": "place(A, B, False, False)",
    "show_tops(s, A)": "show_tops()",
    "Move(A, B, C)": "Move(A, B, C, 0)",
    "too_large()": "fails()",
    "divided_by_zero()": "fails()",
    "without_end(A)": "fails()",
    "nobody()": "fails()",
    "out.append(A)": "offer(A)",
    "s.noted.append(A)": "note(A)",
}
_STATEMENTS = {
    "out = []": "if waits_to_ask(f): return",
    "out = A": "pass",
    "veiled = A": "pass",
    "s.legal = tuple(out)": "put_question()",
    f"s.log = (s.log, {log.TURN}, A)": "begin_turn()",
    f"s.log = (s.log, {log.MIXING}, A)": "begin_mixing()",
    f"s.log = (s.log, {log.RULED_OUT}, B, A)": "B\nA",
    f"s.log = (s.log, {log.RULED_IN}, B, A)": "B\nA",
    "s.secrets += ((A, B, C, D),)": "keep_secret(A, B, C)",
    "raise GameOver(A)": "return end_game(A)",
    "raise Refused(M, T, A)": f"A\nreturn raise_signal({position.REFUSED})",
    "raise OutOfSteps": f"return raise_signal({position.OUT_OF_STEPS})",
    "raise Unforeseeable": f"return raise_signal({position.UNFORESEEABLE})",
    "raise Abandoned": f"return raise_signal({position.ABANDONED})",
}
#: Generated code hands these about, and the kernel keeps each in one place.
_IMPLIED = ("s", "out")
#: These only concern people who watch.
_WATCHING = ("watch", "keeps_pauses")
#: Their last values are given as one list.
_TAKE_MORE = {"alike": 2, "distinct": 2, "distinct_lots": 2}
#: They take stand-ins as they come.
_HAND_ON = (
    "place_in",
    "attached",
    "reveal",
    "end_mixing",
    "note",
    "end_game",
    "keep_secret",
    "give_clue",
)
_Pattern = tuple[ast.AST, str]


class Linker(Protocol):
    """What a function needs of the module that it is in."""

    symbols: Symbols
    called: set[str]
    #: The arrays of the position, which never move.
    arrays: dict[str, int]

    def constant(self, value: Any, is_wary: bool) -> int: ...

    def number_of(self, function: Function, is_wary: bool) -> int: ...

    def applied(self, function: Function, is_wary: bool) -> int: ...

    def closure(self, tree: ast.FunctionDef, scope: dict[str, Any]) -> int: ...


def source_of(function: Function) -> ast.FunctionDef:
    tree = getattr(function, "__globals__", {}).get(SOURCES, {}).get(function.__name__)
    if tree is None:
        raise Unsupported(function.__name__)
    return tree  # type: ignore[no-any-return]


def parameters_of(tree: ast.FunctionDef) -> list[str]:
    return [each.arg for each in tree.args.args if each.arg not in _IMPLIED]


def _key(node: ast.AST) -> object:
    """Only patterns with the same key can fit a node."""
    if type(node) is ast.Call:
        return getattr(node.func, "id", None) or getattr(node.func, "attr", None)
    return type(node)


def _indexed(patterns: dict[str, str], are_statements: bool) -> dict[object, list[_Pattern]]:
    index = defaultdict(list)
    for pattern, replacement in patterns.items():
        tree: Any = ast.parse(pattern).body[0]
        tree = tree if are_statements else tree.value
        index[_key(tree)].append((tree, replacement))
    return dict(index)


_REWRITES = _indexed(_EXPRESSIONS, False) | _indexed(_STATEMENTS, True)


def _fits(pattern: Any, node: Any, holes: dict[str, Any]) -> bool:
    kind = type(pattern)
    if kind is ast.Name and len(pattern.id) == 1 and pattern.id.isupper():
        earlier = holes.setdefault(pattern.id, node)
        return node is not None and (earlier is node or ast.dump(earlier) == ast.dump(node))
    if kind is not type(node):
        return False
    if kind is list:
        return len(pattern) == len(node) and all(
            _fits(*pair, holes) for pair in zip(pattern, node, strict=True)
        )
    if not isinstance(pattern, ast.AST):
        return bool(pattern == node)
    for name in pattern._fields:
        if name != "ctx" and not _fits(getattr(pattern, name), getattr(node, name, None), holes):
            return False
    return True


def _rewritten(node: ast.AST) -> tuple[str, dict[str, Any]] | None:
    for pattern, replacement in _REWRITES.get(_key(node), ()):
        if _fits(pattern, node, holes := dict[str, Any]()):
            return replacement, holes
    return None


class GameTranslator(Translator):
    def __init__(self, linker: Linker, scope: dict[str, Any], is_wary: bool) -> None:
        super().__init__(linker.symbols, scope, linker.called)
        self._linker, self._is_wary = linker, is_wary
        self._inner: dict[str, ast.FunctionDef] = {}

    def closure(self, name: str, tree: ast.FunctionDef) -> str:
        """An inner function takes itself first, and finds there the values that it took along."""
        parameters = ["closure", *parameters_of(tree)]
        own = len(parameters) - len(tree.args.defaults)
        locals_ = [*map(self.local, parameters)]
        first = "".join(
            f"(local.set {local} {item_of('(local.get 0)', place)})"
            for place, local in enumerate(locals_[own:], 1)
        )
        return self.function(name, parameters[:own], tree.body, first)

    def statement(self, node: ast.stmt) -> str:
        if found := _rewritten(node):
            return self.statements(templates.statements(found[0], 1, _as_lines(*found)))
        match node:
            case ast.If():
                return self._if(node)
            case ast.FunctionDef(name):
                self._inner[name] = node
                return ""
            case ast.Nonlocal():
                return ""
            case ast.Assign([result], ast.Call(ast.Name(name), [])) if name in self._inner:
                # Python needed these deep loops in a function of their own.
                loops = self.assign(result, self.in_place(self._inner[name].body))
                return loops + self._unless_signalled()
            case ast.Assign([ast.Name(name) as best], ast.Constant(None)) if name[0] == "t":
                return self.assign(best, const(ABSENT))
            case ast.Expr(ast.Call(ast.Attribute()) as value) if _rewritten(value):
                return f"(drop {self.value(value)})"
            case ast.Expr(ast.Call(ast.Name(name))) if name not in self.symbols.functions:
                return super().statement(node) + self._unless_signalled()
        return super().statement(node)

    def _unless_signalled(self) -> str:
        return f"(if {self.test(_SIGNAL)} (then (return {ZERO})))"

    def _if(self, node: ast.If) -> str:
        match node:
            case ast.If(ast.Attribute(ast.Name("s"), name)) if name in _WATCHING:
                return ""
            case ast.If(ast.Name("out"), body):
                found = self.run("has_found_any", ZERO)
                return f"(if (i64.ne {found} {ZERO}) (then {self.statements(body)}))"
            case ast.If(
                ast.BoolOp(ast.Or(), [_, ast.Attribute(ast.Name("s"), "hosts"), *_]),
                [ast.Expr(ast.Call(ast.Name(name), operands))],
            ):
                # The compiler wrote out the plain case of a move, which only helps Python.
                return f"(drop {self._call('move' if name == 'place' else name, operands)})"
            case ast.If(
                ast.UnaryOp(ast.Not(), ast.Call(ast.Name("foresee"), [_, _, ahead, *values])),
                [ast.Expr(ast.Call(_, [move]))],
            ):
                trial = self._trial(ahead, values)
                return f"(drop {self.run('offer_unless_banned', self.value(move), trial)})"
        return super().statement(node)

    def _trial(self, ahead: ast.expr, values: list[ast.expr]) -> str:
        cards, given = 0, []
        for place, value in enumerate(values, 2):
            if isinstance(value, ast.Call) and _key(value) == "in_sight":
                cards, value = cards | 1 << place, value.args[1]
            given.append(self.value(value))
        if cards >> 62:
            raise Unsupported("a move with so many values")
        rule = self._linker.applied(self._shared(ahead), True)
        return self.listed([const(rule), const(cards), *given])

    def _shared(self, node: ast.expr) -> Any:
        """The object that generated code finds under this name, if it is a global."""
        return self.scope.get(node.id) if isinstance(node, ast.Name) else None

    def name(self, name: str) -> str:
        if name in self._inner:
            tree = self._inner[name]
            number = self._linker.closure(tree, self.scope)
            return self.listed([const(number), *map(self.value, tree.args.defaults)])
        if name in self.symbols.blocks:
            return super().name(name)
        if name in self.scope:
            return const(self._linker.constant(self.scope[name], self._is_wary))
        return f"(local.get {self.local(name)})"

    def value(self, node: ast.expr) -> str:
        if type(node) is ast.Name:
            return self.name(node.id)
        if type(node) is ast.Constant:
            return const(self._linker.constant(node.value, False))
        if found := _rewritten(node):
            return super().value(templates.expression(found[0], 1, found[1]))
        match node:
            case ast.Attribute(ast.Name("s"), name) if name in self._linker.arrays:
                return const(self._linker.arrays[name])
            case ast.Subscript(table, item) if isinstance(picks := self._shared(table), PlainPicks):
                option = const(self._linker.constant(picks.option, False))
                return self.listed([option, self.listed([self.value(item)]), ZERO, ZERO])
        return super().value(node)

    def _may_be_unknown(self, node: ast.expr) -> bool:
        if not self._is_wary:
            return False
        match node:
            case ast.Name(name):
                return name not in self.scope
            case ast.Subscript(ast.Attribute(ast.Name("s"), "zones")):
                return False
            case ast.Subscript(table):
                return self._shared(table) is None
            case ast.Call(ast.Name("len")):
                return False
        return isinstance(node, ast.Call | ast.IfExp | ast.BoolOp | ast.NamedExpr)

    def plain(self, node: ast.expr) -> str:
        value = self.value(node)
        return self.run("sure", value) if self._may_be_unknown(node) else value

    def tested(self, node: ast.expr) -> str:
        value = self.value(node)
        return self.run("sure_of_truth", value) if self._may_be_unknown(node) else value

    def test(self, node: ast.expr) -> str:
        if type(node) is ast.Compare and _rewritten(node):
            return f"(i64.ne {self.value(node)} {ZERO})"
        return super().test(node)

    def compared(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> str:
        match operator:
            case ast.Is() if isinstance(left, ast.Call):
                # A rule of bans in a trial: if it refuses, nothing that follows matters.
                return (
                    f"(block (result i32) (drop {self.value(left)})(i32.eqz {self.test(_SIGNAL)}))"
                )
            case ast.Is():
                return f"(i64.eq {self.value(left)} {const(ABSENT)})"
            case ast.In() if isinstance(self._shared(right), frozenset):
                items = self.listed([self.plain(left)])
                return f"(i64.eqz {self.run('misses', items, self.value(right))})"
            case ast.Eq() if self._may_be_unknown(left) or self._may_be_unknown(right):
                return f"(i64.ne {self.run('equal', self.value(left), self.value(right))} {ZERO})"
        return super().compared(left, operator, right)

    def _call(self, name: str, operands: list[ast.expr]) -> str:
        operands = [each for each in operands if getattr(each, "id", "") not in _IMPLIED]
        linker, is_wary = self._linker, self._is_wary
        function = self.scope.get(name)
        if isinstance(function, FunctionType) and SOURCES in function.__globals__:
            return self._rule(function, operands)
        if name in self.locals:
            return self.indirect(self.name(name), [*map(self.value, operands)])
        match name, operands:
            case "allowed", [rule, *values]:
                return self.run("was_allowed", self._rule(self._shared(rule), values))
            case (("probe" | "group_quietly"), [rule, *values]):
                number = const(linker.applied(self._shared(rule), is_wary))
                return self.run(name, self.listed([number, ZERO, *map(self.value, values)]))
            case (("announce" | "commit"), [rule, frame]):
                number = const(linker.applied(self._shared(rule), False))
                return self.run(name, number, self.value(frame))
            case "say", [seats, template, *values]:
                said = self.listed([*map(self.value, values)])
                wording = const(sum(STEPS_A_WORD + len(x) for x in self._shared(template) or ()))
                audience = f"(drop {self.plain(seats)})"
                return f"(block (result i64) {audience}{self.run(name, wording, said)})"
            case "Totals", [_, _, _, traits, ast.Constant(is_exact), _]:
                is_orderless = is_exact and _is_none(traits)
                return const(position.ORDERLESS if is_orderless else position.TOTALLED)
            case _ if name in _TAKE_MORE:
                own = _TAKE_MORE[name]
                operands = [*operands[:own], ast.List(operands[own:])]
        if name not in self.symbols.functions:
            return super()._call(name, operands)
        take = self.value if name in _HAND_ON else self.plain
        return self.run(name, *(const(ABSENT) if _is_none(x) else take(x) for x in operands))

    def _rule(self, function: Function, operands: Sequence[ast.expr]) -> str:
        if operands and isinstance(operands[0], ast.Starred):
            count = len(parameters_of(source_of(function)))
            values = [item_of(self.name("f"), 2 + place) for place in range(count)]
        else:
            values = [*map(self.value, operands)]
        return f"(call $f{self._linker.number_of(function, self._is_wary)} {''.join(values)})"


_SIGNAL = ast.Attribute(ast.Name("s"), "signal")


def _is_none(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def _as_lines(replacement: str, holes: dict[str, Any]) -> dict[str, Any]:
    """A hole that is a line by itself is worked out just for the steps that it takes."""
    lines = replacement.split("\n")
    return {name: ast.Expr(tree) if name in lines else tree for name, tree in holes.items()}

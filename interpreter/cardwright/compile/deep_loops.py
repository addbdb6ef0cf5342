"""Moving the inner part of a deep nest of loops to a function of its own.

Python allows only so many loops within one function, and how many depends on its version. A rule
needs more of them than it shows: a `where` is a loop, and so are those of a rule that is written
out in place.
"""

import ast
from collections.abc import Callable, Iterator

from cardwright.compile import templates

#: Every version of Python takes twice as many.
_DEEPEST = 10
_CALL = "T = F()\nif T is not None: return T[0]"


def with_shallow_loops(
    parameters: list[str], body: list[ast.stmt], fresh: Callable[[str], str]
) -> list[ast.stmt]:
    """The body of a function. The inner functions share its locals, which it must therefore set."""
    shared: set[str] = set()

    def block(statements: list[ast.stmt], depth: int) -> list[ast.stmt]:
        return [new for node in statements for new in statement(node, depth)]

    def statement(node: ast.stmt, depth: int) -> list[ast.stmt]:
        if isinstance(node, ast.FunctionDef):
            node.body = with_shallow_loops([each.arg for each in node.args.args], node.body, fresh)
        elif isinstance(node, ast.If):
            node.body, node.orelse = block(node.body, depth), block(node.orelse, depth)
        elif isinstance(node, ast.For | ast.While):
            if depth == _DEEPEST:
                return apart(node)
            node.body = block(node.body, depth + 1)
        return [node]

    def apart(loop: ast.For | ast.While) -> list[ast.stmt]:
        line, name = loop.lineno, fresh("loops")
        names = sorted({*_names_set(loop)})
        shared.update(names)
        inner = block([loop], 0)
        # A value comes out in a tuple, to tell a `return` from the end of the loop.
        for node in _own_nodes(loop):
            if isinstance(node, ast.Return):
                value = node.value or ast.Constant(None, lineno=line, col_offset=0)
                node.value = templates.expression("(A,)", line, {"A": value})
        if names:
            inner.insert(0, ast.Nonlocal(names, lineno=line, col_offset=0))
        call = templates.statements(_CALL, line, {"T": fresh("t"), "F": name})
        return [templates.function(name, [], inner, line), *call]

    new = block(body, 0)
    unset = sorted(shared - {*parameters})
    first = [templates.statements("X = None", body[0].lineno, {"X": name})[0] for name in unset]
    return [*first, *new]


def _own_nodes(root: ast.AST) -> Iterator[ast.AST]:
    """Those that are not inside an inner function."""
    pending = [root]
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, ast.FunctionDef):
            pending += ast.iter_child_nodes(node)


def _names_set(root: ast.AST) -> Iterator[str]:
    for node in _own_nodes(root):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id

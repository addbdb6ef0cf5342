"""Python syntax trees from fixed patterns with holes.

Only patterns written in this package are ever parsed. A rulebook's text reaches a tree as a
constant and in no other way, so it cannot become code.
"""

import ast
from functools import cache
from typing import Any

#: A hole is a name in capitals. It takes a tree, a list of trees to splice in, or an identifier.
Hole = ast.AST | list[Any] | str


@cache
def _parsed(pattern: str) -> list[ast.stmt]:
    return ast.parse(pattern).body


@cache
def repeated_holes(pattern: str) -> set[str]:
    names = [n.id for tree in _parsed(pattern) for n in ast.walk(tree) if isinstance(n, ast.Name)]
    return {name for name in names if names.count(name) > 1}


def statements(pattern: str, line: int, holes: dict[str, Hole]) -> list[ast.stmt]:
    return _filled_list(_parsed(pattern), line, holes)


def expression(pattern: str, line: int, holes: dict[str, Hole]) -> ast.expr:
    statement = _parsed(pattern)[0]
    assert isinstance(statement, ast.Expr)
    return _filled(statement.value, line, holes)  # type: ignore[no-any-return]


def _filled(node: Any, line: int, holes: dict[str, Hole]) -> Any:
    kind = type(node)
    if kind is ast.Name:
        hole = holes.get(node.id, node.id)
        return ast.Name(hole, node.ctx, lineno=line, col_offset=0) if type(hole) is str else hole
    if kind is ast.Expr and type(node.value) is ast.Name:
        return holes[node.value.id] or ast.Pass(lineno=line, col_offset=0)
    if not node._fields:
        return node
    new = ast.AST.__new__(kind)
    parts = new.__dict__
    for name in node._fields:
        value = getattr(node, name)
        if type(value) is list:
            value = _filled_list(value, line, holes)
        elif isinstance(value, ast.AST):
            value = _filled(value, line, holes)
        parts[name] = value
    parts["lineno"], parts["col_offset"] = line, 0
    return new


def _filled_list(nodes: list[Any], line: int, holes: dict[str, Hole]) -> list[Any]:
    filled = []
    for node in nodes:
        new = _filled(node, line, holes)
        if type(new) is list:
            filled += new
        else:
            filled.append(new)
    return filled


def function(
    name: str,
    parameters: list[str],
    body: list[ast.stmt],
    line: int,
    bound: list[str] | None = None,
) -> ast.stmt:
    """`bound` are outer names that it takes along with their present values."""
    new = statements("def function(): BODY", line, {"BODY": body})[0]
    assert isinstance(new, ast.FunctionDef)
    new.name = name
    new.args.args = [
        ast.arg(each, lineno=line, col_offset=0) for each in parameters + (bound or [])
    ]
    new.args.defaults = [expression("A", line, {"A": each}) for each in bound or []]
    return new

"""The warning for a number that is compared with `nothing`, which for a number is just 0."""

from collections.abc import Callable, Iterable, Sequence

from cardwright.diagnostics import Span
from cardwright.engine import values as t
from cardwright.syntax import nodes as n

_Warn = Callable[[str, Span, str], None]


def warn_of_zero(warn: _Warn, span: Span) -> None:
    hint = 'write 0; to tell 0 from no value at all, declare it as "number or nothing"'
    warn("a number is never missing, so this compares it with 0", span, hint)


def warn_if_listed(warn: _Warn, operands: Sequence[n.Expr], kinds: Iterable[t.Type]) -> None:
    """In a list such as `[nothing, 1]`, it has become a 0 before anything is compared with it."""
    if {kind.kind for kind in kinds} - {t.Kind.NOTHING} == {t.Kind.NUMBER}:
        lists = (x for x in operands if isinstance(x, n.Operation) and x.operator == "list")
        for item in (item for each in lists for item in each.operands):
            if is_nothing(item):
                warn_of_zero(warn, item.span)


def is_nothing(node: n.Expr) -> bool:
    return isinstance(node, n.Name) and node.text == "nothing"

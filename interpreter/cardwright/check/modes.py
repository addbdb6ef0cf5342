"""`choose one`. At the start of a card's action the mode joins the move; elsewhere it is asked."""

from attrs import evolve

from cardwright import ir
from cardwright.check import leading
from cardwright.check.scope import Checker, Scope
from cardwright.syntax import nodes as n
from cardwright.text import fold


def ways(checker: Checker, action: n.Routine) -> list[n.Routine]:
    """The action, or one for each of its modes, in which the mode's word is one more pick."""
    if id(action) not in checker.ways:
        checker.reached.add(id(action))
        checker.ways[id(action)] = [
            evolve(action, body=body) for body in _bodies(checker, action.body)
        ] or [action]
    return checker.ways[id(action)]


def _bodies(checker: Checker, body: n.Block) -> list[n.Block]:
    start, rest = leading.split(body)
    lets = next((at for at, line in enumerate(rest) if not isinstance(line, n.Let)), len(rest))
    if not rest[lets:] or not isinstance(modes := rest[lets], n.Modes):
        return []
    bodies = []
    for mode in _distinct(checker, modes):
        span = mode.word.span
        word = n.Operation("list", (mode.word,), span=span)
        pick = n.Choose(
            n.Name("the mode", span=span),
            word,
            None,
            None,
            n.String("to", span=span),
            None,
            span=span,
        )
        bodies.append((*start, *rest[:lets], pick, *mode.body, *rest[lets + 1 :]))
    return bodies


def _distinct(checker: Checker, node: n.Modes) -> list[n.Mode]:
    found: dict[str, n.Mode] = {}
    for mode in node.modes:
        if not fold(mode.word.text):
            checker.report.error("a mode needs a word to be chosen by", mode.word.span)
        elif found.setdefault(fold(mode.word.text), mode) is not mode:
            checker.report.error("two modes are typed alike", mode.word.span, "reword one")
    return [*found.values()]


def question(scope: Scope, node: n.Modes, seat: ir.Expr) -> ir.Ask:
    options = []
    for mode in _distinct(scope.checker, node):
        start, rest = leading.split(mode.body)
        costs, others = leading.costs_in(rest)
        body, verb = scope.block((*start, *costs, *others)), " ".join(mode.word.text.split())
        options.append(ir.Option(mode.span, verb, verb, body=body, ahead=body))
    return ir.Ask(node.span, seat, options, ir.Message(("Choose one.",)))

"""The limit on loops and picks within one another.

It counts those that are gone through in one piece. A loop that may pause for a question is not
one of them, and a selection starts the count of picks afresh. Rules that can never run are left
alone. Whatever passes can be compiled: see `compile.deep_loops`.
"""

from collections.abc import Iterator

from cardwright import ir, limits
from cardwright.diagnostics import Report, Span
from cardwright.ir import operations as ops
from cardwright.ir.settled import settled

#: A chain of effects that is longer than this is run in steps, like one that asks.
_LONGEST_CHAIN = 25


def refuse_deep_loops(program: ir.Program, report: Report) -> None:
    limit = _Limit(program)
    for span in limit.excesses():
        hint = f"there can be {limits.LOOPS}: move the inner part to an effect or a define"
        report.error("there are too many loops and choices within one another here", span, hint)


class _Limit:
    def __init__(self, program: ir.Program) -> None:
        self._abandons = program.abandons
        self._waiting = [*program.entries.values(), *program.domains.values(), *program.formulas]
        self._met = {*self._waiting}
        self._chains: dict[ir.Rule, int] = {}

    def excesses(self) -> Iterator[Span]:
        while self._waiting:
            yield from self._block(self._waiting.pop().body, ())

    def _block(self, block: ir.Block, around: tuple[ir.For | ir.Loop, ...]) -> Iterator[Span]:
        for node in block:
            match node:
                case ir.For() | ir.Loop():
                    self._meet(getattr(node, "items", None))
                    loops = (*around, node) if _is_written(node) else around
                    # Whatever makes an inner loop pause makes those around it pause too.
                    if len(loops) > limits.LOOPS and not self._pauses(loops[-limits.LOOPS - 1]):
                        yield node.span
                    else:
                        yield from self._block(node.body, loops)
                case ir.If(_, test, body, otherwise):
                    if (holds := _value_of(test)) is not None:
                        yield from self._block(body if holds else otherwise, around)
                    elif not _may_be_settled(test):
                        self._meet(test)
                        yield from self._block([*body, *otherwise], around)
                case ir.Triggers(_, body):
                    yield from self._block(body, around)
                case ir.Ask(_, _, options, _, otherwise):
                    for option in options:
                        self._meet(option.leading)
                        yield from _excess_picks(option)
                        yield from self._block(option.body, ())
                    yield from self._block(otherwise, ())
                case _:
                    self._meet(node)

    def _meet(self, root: object) -> None:
        for node in ir.walk(root, (ir.Message,)):
            for rule in ir.rules_run_by(node):
                if rule not in self._met:
                    self._met.add(rule)
                    self._waiting.append(rule)

    def _pauses(self, root: object) -> bool:
        return self._chain(root, 0) > _LONGEST_CHAIN

    def _chain(self, root: object, depth: int) -> int:
        """How long its chains of effects are. One that asks, or runs itself, is too long."""
        longest, too_long = 0, _LONGEST_CHAIN + 1
        for node in ir.walk(root):
            if isinstance(node, ir.Ask) or depth > _LONGEST_CHAIN:
                return too_long
            if not isinstance(node, ir.Invoke):
                continue
            is_action = node.manner is ir.Manner.ACTION and self._abandons
            if is_action or node.manner is ir.Manner.TOGETHER:
                return too_long
            for rule in node.rules.values():
                if rule not in self._chains:
                    self._chains[rule] = too_long
                    self._chains[rule] = 1 + self._chain(rule.body, depth + 1)
                longest = max(longest, self._chains[rule])
        return longest


def _is_written(loop: ir.For | ir.Loop) -> bool:
    """The checker adds loops of its own, such as one over the cards that a line moves."""
    return isinstance(loop, ir.Loop) or not loop.body or loop.body[0].span is not loop.span


def _value_of(node: ir.Expr) -> object:
    """None unless it is plain before play."""
    if isinstance(node, ir.Op):
        return settled(node.operation, [_value_of(each) for each in node.operands])
    return node.value if isinstance(node, ir.Const) else None


def _may_be_settled(test: ir.Expr) -> bool:
    """Whether an option or the number of players might rule out one side of the test for good."""
    if isinstance(test, ir.Op) and test.operation in (ops.AND, ops.OR, ops.NOT):
        harmless = test.operation is ops.AND
        return any(_may_be_settled(x) for x in test.operands if _value_of(x) is not harmless)
    return not any(
        isinstance(node, ir.Local) or (isinstance(node, ir.Op) and node.operation.reads)
        for node in ir.walk(test)
    )


def _excess_picks(option: ir.Option) -> Iterator[Span]:
    run = 0
    for line in option.leading:
        if isinstance(line, ir.Pick):
            run = 0 if line.amount else run + 1
            if run > limits.LOOPS:
                yield line.span
                return

"""What rules can do when they run: pause, fail, take time."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from cardwright import ir
from cardwright.compile.builds import Build
from cardwright.ir.properties import Cost

#: Calls deeper than this go through frames, so Python's own stack stays short.
_DEEPEST_CALLS = 30
_INLINED_SIZE = 120
INLINED_NESTING = 2
_LOOPS = (ir.Each, ir.For, ir.Loop)
_WEIGHTS = {
    ir.Each: 40,
    ir.For: 40,
    ir.Call: 60,
    ir.Invoke: 60,
    ir.Allowed: 60,
    ir.Pick: 40,
}


def size(root: object) -> int:
    return sum(1 for _ in ir.walk(root))


def is_leaf(root: object) -> bool:
    """It has no loop and runs no rule."""
    kinds = (ir.Each, ir.For, ir.Loop, ir.Call, ir.Invoke, ir.Allowed, ir.Pick)
    return not any(isinstance(node, kinds) for node in ir.walk(root))


def nesting(root: object) -> int:
    """How many loops lie within one another. A question's picks are loops, and ten of its other
    leading lines count as one."""
    deepest = 0
    for node in ir.walk(root, (*_LOOPS, ir.Option)):
        if isinstance(node, ir.Option):
            own = sum(1 if isinstance(line, ir.Pick) else 0.1 for line in node.leading)
            deepest = max(deepest, round(own) + nesting(node.leading), nesting(node.body))
        elif isinstance(node, ir.Each):
            deepest = max(deepest, nesting(node.items), 1 + nesting([node.test, node.value]))
        elif isinstance(node, ir.For | ir.Loop):
            deepest = max(deepest, nesting(getattr(node, "items", None)), 1 + nesting(node.body))
    return deepest


def surely_compiles(entries: Iterable[ir.Rule]) -> bool:
    """Python allows 20 loops within one another. Rules this shallow stay well within that, even
    with others written out in them."""
    bodies = [rule.body for rule in entries]
    run = {rule for node in ir.reach(bodies) for rule in ir.rules_run_by(node)}
    return nesting([bodies, [rule.body for rule in run]]) <= 8


class Costs:
    def __init__(self, abandons: bool, cards: int, build: Build) -> None:
        self._abandons, self._cards, self._build = abandons, cards, build
        self.zones_are_short = cards <= 2000
        #: The size and weight of each rule that is written out where it is run.
        self._inlined: dict[ir.Rule, tuple[int, int] | None] = {}
        #: How deep a rule's calls go. It is too deep for one that pauses or may call itself.
        self._depths: dict[ir.Rule, int] = {}
        self._movable: dict[ir.Rule, bool] = {}

    def weight(self, root: object, skip: tuple[type, ...] = ()) -> int:
        """The steps that one pass is charged, apart from what its loops and calls charge."""
        total = 0
        for node in ir.walk(root, skip):
            inlined = self._as_inlined(node)
            if inlined:
                total += inlined[1]
            elif isinstance(node, ir.Op | ir.Do):
                total += self._charge(node.operation.cost)
            else:
                total += _WEIGHTS.get(type(node), 1)
                if isinstance(node, ir.Each | ir.For):
                    total += self._pass_over_a_zone()
        return total

    def _charge(self, cost: Cost) -> int:
        match cost:
            case Cost.WORD:
                return 1
            case Cost.PASS:
                return 1 + self._pass_over_a_zone()
            case Cost.CHANGE | Cost.CHANGE_EACH:
                return 10 + self._cards // 10
            case Cost.SHUFFLE:
                return 210 + 10 * self._cards
            case Cost.DRAW:
                return 201 + self._cards
            case _:
                assert_never(cost)

    def _pass_over_a_zone(self) -> int:
        """In a small game this is paid for in advance. In a large one, a pass counts its items."""
        return self._cards // 10 if self.zones_are_short else 0

    def is_inlined(self, node: ir.Invoke) -> bool:
        return bool(self._as_inlined(node))

    def _as_inlined(self, node: ir.Node) -> tuple[int, int] | None:
        if not isinstance(node, ir.Invoke) or node.key or not self._build.inlines:
            return None
        if node.manner is ir.Manner.PROBE or self.pauses(node):
            return None
        rule = node.rules[0]
        if rule not in self._inlined:
            nodes = [*ir.walk(rule.body)]
            total = sum((self._as_inlined(each) or (1,))[0] for each in nodes)
            small = total <= _INLINED_SIZE and not any(isinstance(n, ir.Return) for n in nodes)
            # Loops in the rules that it runs would lie within its own.
            within = [x.body for x in nodes if isinstance(x, ir.For | ir.Loop)]
            flat = nesting(rule.body) <= INLINED_NESTING and not any(
                isinstance(x, _LOOPS)
                for call in ir.walk(within)
                if self._as_inlined(call)
                for x in ir.reach(call)
            )
            self._inlined[rule] = (total, self.weight(rule.body)) if small and flat else None
        return self._inlined[rule]

    def needs_frames(self, rule: ir.Rule) -> bool:
        if not self._build.optimises:
            return True
        if rule not in self._depths:
            self._measure(rule)
        return self._depths[rule] > _DEEPEST_CALLS

    def pauses(self, node: ir.Node) -> bool:
        """Whether this node itself must stand at the end of a block."""
        if isinstance(node, ir.Invoke) and node.manner is not ir.Manner.PROBE:
            return self._unwinds(node) or any(map(self.needs_frames, node.rules.values()))
        return isinstance(node, ir.Ask)

    def is_action(self, node: ir.Invoke) -> bool:
        return node.manner is ir.Manner.ACTION and self._abandons

    def _unwinds(self, node: ir.Node) -> bool:
        return isinstance(node, ir.Invoke) and (
            node.manner is ir.Manner.TOGETHER or self.is_action(node)
        )

    def _measure(self, root: ir.Rule) -> None:
        def enter(rule: ir.Rule) -> tuple[ir.Rule, list[ir.Rule], Iterator[ir.Rule], bool]:
            nodes = [*ir.walk(rule.body)]
            run = [r for node in nodes if isinstance(node, ir.Invoke) for r in node.rules.values()]
            # While it is being measured, whatever calls it again is in a circle with it.
            self._depths[rule] = _DEEPEST_CALLS + 1
            return (
                rule,
                run,
                iter(run),
                any(isinstance(n, ir.Ask) or self._unwinds(n) for n in nodes),
            )

        stack = [enter(root)]
        while stack:
            rule, run, waiting, pauses = stack[-1]
            if new := next((other for other in waiting if other not in self._depths), None):
                stack.append(enter(new))
                continue
            stack.pop()
            if not pauses:
                self._depths[rule] = 1 + max((self._depths[other] for other in run), default=0)

    def is_movable(self, value: ir.Node) -> bool:
        """It can be worked out earlier than written, or when it would not have been."""
        for node in ir.walk(value):
            if isinstance(node, ir.Call):
                if node.rule not in self._movable:
                    self._movable[node.rule] = not any(map(_is_pinned, ir.reach(node.rule.body)))
                if not self._movable[node.rule]:
                    return False
            elif _is_pinned(node):
                return False
        return True


def _is_pinned(node: ir.Node) -> bool:
    return isinstance(node, ir.Loop | ir.Allowed) or (
        isinstance(node, ir.Op) and node.operation.is_pinned
    )

"""What the checker knows of a whole game while it lowers the rules."""

from collections import ChainMap, Counter, deque
from collections.abc import Callable, Hashable, MutableMapping, Sequence
from copy import copy
from typing import Self

from cardwright import ir, limits
from cardwright.check import lookups, namespace
from cardwright.check.ability_table import AbilityTable
from cardwright.check.components import Components
from cardwright.check.hooks import EventTable
from cardwright.check.ranges import Ranges
from cardwright.check.size import Forecast, too_many_parts
from cardwright.check.symbols import SymbolTable
from cardwright.diagnostics import Report, Span
from cardwright.engine import values as t
from cardwright.engine.layout import Face
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n


class Context:
    def __init__(self, components: Components, report: Report) -> None:
        self.components, self.report = components, report
        self.layout, self.constants = components.layout, components.constants
        self.symbols = self.constants.symbols
        self.program = ir.Program(self.layout, components.book.header.span)
        self.globals = namespace.values(components)
        self.routines = namespace.routines(components.book, report)
        self.events, self.abilities = EventTable(), AbilityTable(components)
        #: The actions by when they are offered, and the cards' blocks by name.
        self.actions: dict[n.Name | None, list[n.Routine]] = {}
        self.cards_by_block: dict[str, list[tuple[int, n.Card, n.Routine]]] = {}
        #: The actions that cards offer from where they lie, by when they are offered.
        self.named_actions: dict[n.Name | None, list[tuple[int, n.Card, n.Routine]]] = {}
        #: By the identity of a card's action: one for each of its modes.
        self.ways: dict[int, list[n.Routine]] = {}
        #: By the identity of one that has costs: one with only those, and one without them.
        self.with_costs: dict[int, tuple[n.Routine, n.Routine]] = {}
        self.deck_rules: list[tuple[n.Command, ir.Rule]] = []
        #: The rules lowered so far, by what they were lowered from and for. See `routines`.
        self.rules: MutableMapping[Hashable, ir.Rule] = {}
        #: For each name of a card's block: that block of every card, by face.
        self.card_blocks: dict[str, dict[int, ir.Rule]] = {}
        #: By a routine's identity: for how many mixes of types it has been lowered.
        self.signatures: Counter[int] = Counter()
        #: The identities of the routines that have been lowered or offered.
        self.reached: set[int] = set()
        #: The defines that are being lowered, outermost first.
        self.defining: list[n.Routine] = []
        self.defaults_under_way: set[int] = set()
        self.ranges = Ranges()
        #: Only in a game that uses `repetitions`: the slots of the count and of the earlier turns.
        self.repetition_slots: tuple[ir.Const, ...] = ()
        #: None once the game is checked.
        self.forecast: Forecast | None = Forecast(components.book, self.routines, self.globals)
        self._tables: dict[str, ir.Const] = {}
        self._luck: dict[str, int] = {}
        self._waiting: deque[Callable[[], None]] = deque()
        self._size = 0
        self._index()

    def aside(self) -> Self:
        """A context for checking more expressions against a finished game, as a scenario does.
        It has a report of its own, and leaves this one as it is."""
        other = copy(self)
        other.report, other.symbols = Report(), SymbolTable()
        other.constants = self.constants.reporting_to(other.report, other.symbols)
        other.rules, other.signatures = ChainMap({}, self.rules), self.signatures.copy()
        other.reached, other.defining, other.defaults_under_way = set(), [], set()
        other.ranges = Ranges()
        return other

    def _index(self) -> None:
        for routine in self.routines.values():
            if routine.kind == "action":
                self.actions.setdefault(routine.phase, []).append(routine)
        for face, card in enumerate(self.components.book.all(n.Card), 1):
            for block in card.members:
                if isinstance(block, n.Routine) and block.zones:
                    self.named_actions.setdefault(block.phase, []).append((face, card, block))
                elif isinstance(block, n.Routine):
                    cards = self.cards_by_block.setdefault(block.name.text, [])
                    if cards and cards[-1][0] == face:
                        message = f"this card has two blocks called {block.name.text}"
                        self.report.error(message, block.span, "join them into one")
                    else:
                        cards.append((face, card, block))

    def later(self, work: Callable[[], None]) -> None:
        """Bodies wait their turn, so that a long chain of calls needs no deep recursion."""
        self._waiting.append(work)

    def settle(self) -> None:
        while self._waiting:
            self._waiting.popleft()()

    def grow(self, span: Span) -> None:
        self._size += 1
        if self._size > limits.PROGRAM_SIZE:
            raise too_many_parts(span)

    def cards_with_block(self, name: str) -> list[tuple[int, n.Card, n.Routine]]:
        return self.cards_by_block.get(name, [])

    def cards_of_played_types(self) -> list[tuple[n.Card, Face]]:
        """The cards of each type in which some card has an `action`."""
        faces = self.layout.faces
        played = {faces[face].kind for face, *_ in self.cards_with_block("action")}
        cards = zip(self.components.book.all(n.Card), faces[1:], strict=False)
        return [(card, face) for card, face in cards if face.kind in played]

    def description_of(self, rule: str) -> str:
        book = self.components.book
        found = book.definitions.get(("card", rule)) or book.definitions.get(("rule", rule))
        return getattr(found or self.routines.get(rule), "doc", "")

    def luck_of(self, rule: str) -> tuple[str, int]:
        """The name under which a rule's chance is recorded, and the slot that counts it."""
        if rule not in self._luck:
            self._luck[rule] = len(self.layout.slots)
            self.layout.slots.append(0)
        return rule, self._luck[rule]

    @property
    def rules_with_luck(self) -> list[str]:
        return [*self._luck]

    def table(self, name: str) -> ir.Const:
        """A table by card, face, zone or seat, with a blank row for `nothing`."""
        if name not in self._tables:
            self._tables[name] = ir.Const(tuple(lookups.rows(self.components, name)), t.NOTHING)
        return self._tables[name]

    def zones_behind(self, zone: ir.Expr) -> Sequence[int]:
        """The zones that an expression can stand for, where that is plain. Otherwise none."""
        match zone:
            case ir.Const(number, t.ZONE):
                return [number]
            case ir.Op(ops.LOOKUP, (ir.Const(table), _), t.ZONE):
                return table[1:]  # type: ignore[no-any-return]
            case ir.Op(ops.LOOKUP, (ir.Const(table), _), kind) if kind == t.ZONE.listed:
                return [each for row in table for each in row]
        return ()

    def is_unordered(self, zone: ir.Expr) -> bool:
        return any(each and not self.layout.zones[each].pile for each in self.zones_behind(zone))

    def is_closed(self, zone: ir.Expr) -> bool:
        layout = self.layout
        return any(
            layout.sees[each] != layout.everyone and not layout.zones[each].top_shown
            for each in self.zones_behind(zone)
        )

"""Changes to figures: each line's part in them, and the rules that work them out when read.

Of the lines that set a figure, the newest wins. Then all that add to it or take from it apply.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from cardwright import ir
from cardwright.check import expressions, live_values, live_zones
from cardwright.check.ability_table import Contribution, Reading, type_of
from cardwright.check.conversions import convert, fit, is_bad, lookup
from cardwright.check.ledgers import all_of, appended, number, same
from cardwright.check.scope import Checker, Scope
from cardwright.check.symbols import Namespace
from cardwright.diagnostics import Note, Span
from cardwright.engine import values as t
from cardwright.engine.abilities import SIGNS, Changeable, Line, Role
from cardwright.engine.layout import Per
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n
from cardwright.text import listing

#: Makes the lines for a change that applies, given its age and the card behind it.
_Applying = Callable[[Contribution, ir.Expr, ir.Expr], ir.Block]
_NOBODY = ir.Local(t.SEAT)


def lower_standing_changes(checker: Checker) -> None:
    """Those under cards, and those that start with `always`."""
    parts = checker.abilities.parts
    for node, name, text, face in live_zones.members(checker, n.Change, "always"):
        scope, setup = Scope(checker, name), ir.Block()
        tests: list[ir.Expr] = []
        if face:
            zones = live_zones.listen(checker, node, face)
            zone, me = ir.op(ops.ZONE_OF, t.ZONE, parts.holder), ir.Local(t.SEAT)
            setup.append(ir.Assign(node.span, me, lookup(checker.table("owners"), zone, t.SEAT)))
            tests.append(ir.op(ops.IN, t.TRUTH, zone, ir.Const(zones, t.ZONE.listed)))
            scope.names = {"this": parts.holder, "me": me}
            _warn_if_out_of_sight(scope, node, zones)
        line = checker.abilities.new_line(Line(Role.FIGURES, name, text, node.span))
        lower_live(scope, node, Contribution(line, node.span, face, None, setup, all_of(*tests)))


def _warn_if_out_of_sight(scope: Scope, node: n.Change, zones: frozenset[int]) -> None:
    layout = scope.checker.layout
    is_own = isinstance(node.subjects, n.Name) and node.subjects.text == "this"
    if not is_own and any(layout.sees[zone] != layout.everyone for zone in zones):
        hint = 'from a zone that is not open, change only "this"'
        scope.warn("everyone sees this change, and so learns of a hidden card", node.span, hint)


def lower_live(scope: Scope, node: n.Change, start: Contribution) -> None:
    """`start` says where the change comes from, and when that is live."""
    subjects = subjects_of(scope, node.subjects, node.alterations)
    if is_bad(subjects):
        return
    subject = scope.checker.abilities.parts.subjects[subjects.type.item]
    inner = expressions.for_item(scope, subject)
    setup, tests = [*start.setup], [start.test]
    while isinstance(subjects, ir.Each) and subjects.test and subjects.value is subjects.item:
        # Only the one subject need be put to the test.
        setup.append(ir.Assign(node.span, subjects.item, subject))
        tests.insert(1, subjects.test)
        subjects = subjects.items
    among = ir.op(ops.IN, t.TRUTH, subject, subjects)
    tests.insert(1, among if subjects.type.depth else same(subject, subjects))
    if node.test:
        tests.append(expressions.test(inner, node.test))
        _warn_if_telling(scope, tests[-1], node.test.span)
    for each in node.alterations:
        if reading := reading_of(scope, each.figure, subject.type):
            amount = amount_of(inner, each, reading)
            _warn_if_telling(scope, amount, each.span)
            part = start._replace(span=each.span, setup=setup, test=all_of(*tests))
            contribute(scope.checker, reading, part._replace(sign=each.sign, amount=amount))


def _warn_if_telling(scope: Scope, value: ir.Expr, span: Span) -> None:
    if scope.secrets.turns_on_hidden(_NOBODY, value):
        hint = "go by what lies in the open, or by how many cards there are"
        scope.warn("whoever sees this figure learns of hidden cards", span, hint)


def contribute(checker: Checker, reading: Reading, part: Contribution) -> None:
    checker.abilities.parts.contributions.setdefault(reading, []).append(part)


def subjects_of(scope: Scope, node: n.Expr, alterations: Sequence[n.Alteration] = ()) -> ir.Expr:
    """A card or a seat, or a list of either. Of targets it takes those that have the figure."""
    found = expressions.lower(scope, node, t.CARDS)
    figures = scope.checker.abilities.figures
    of_seats = any(Reading(each.figure.text, t.SEAT) in figures for each in alterations)
    of_cards = any(Reading(each.figure.text, t.CARD) in figures for each in alterations)
    is_seat = found.type.kind == t.Kind.SEAT and bool(alterations)
    is_either = found.type.item in (t.TARGET, t.NUMBER)
    wanted = t.SEAT if is_seat or (is_either and of_seats and not of_cards) else t.CARD
    return convert(scope, found, wanted, node.span) or fit(
        scope, found, wanted.listed, node.span, "what is changed"
    )


def reading_of(scope: Scope, figure: n.Name, of: t.Type) -> Reading | None:
    checker, name = scope.checker, figure.text
    reading, variables = Reading(name, of), checker.components.variables
    if reading not in checker.abilities.figures:
        per = Per.CARD if of == t.CARD else Per.PLAYER
        known = [x.name for x in variables.values() if x.per is per]
        known += checker.layout.fields if of == t.CARD else ()
        hint = ""
        if name in variables or name in checker.components.options:
            hint = f'declare it as "variable {name} per {per} = ..."'
        if name in variables:
            hint += ', or keep it as it is and write "add 1 to ..." or "set ..."'
        what = "no field or variable per card" if of == t.CARD else "no variable per player"
        scope.missing(what, figure, known, hint)
        return None
    kind, is_field = type_of(checker.components, reading), name in checker.layout.fields
    is_field &= of == t.CARD
    checker.symbols.refer(Namespace.FIELD if is_field else Namespace.VALUE, name, figure.span, kind)
    is_secret = not is_field and variables[name].slot + 1 in checker.layout.slot_sees
    if kind.kind == t.Kind.CARD or kind.depth > 1 or (is_secret and of == t.SEAT):
        hint = "a change can be made to open numbers, yes/no values, enum values and lists of those"
        scope.error(f"{name} cannot be changed in this way", figure.span, hint)
        return None
    return reading


def amount_of(scope: Scope, node: n.Alteration, reading: Reading) -> ir.Expr:
    kind, name = type_of(scope.checker.components, reading), reading.name
    if node.amount is None:
        if kind in (t.TRUTH, t.UNKNOWN):
            return ir.YES
        hint = (
            f'write "{name} + 1" or "{name} = 0"' if kind == t.NUMBER else f'write "{name} = ..."'
        )
        return scope.error(f"this does not say what happens to {name}", node.span, hint)
    if node.sign != "=" and kind not in (t.NUMBER, t.UNKNOWN) and not kind.depth:
        hint = f'write "{name}" or "{name} = no"' if kind == t.TRUTH else f'write "{name} = ..."'
        return scope.error(f"{name} is {kind}, so it can only be set", node.span, hint)
    return expressions.typed(scope, node.amount, kind, f"the change to {name}")


def fill_figures(checker: Checker) -> None:
    table = checker.abilities
    for reading, rule in table.figures.items():
        subject = table.parts.subjects[reading.of]
        rule.name, rule.parameters = reading.name, (subject,)
        rule.body = _working_out(checker, reading, subject)
        words = f"{reading.name} of a {reading.of.kind}"
        parts = table.parts.contributions.get(reading, [])
        entry = Changeable(
            reading.name, rule.result, reading.of == t.SEAT, words, f"why {words}",
            frozenset(part.face for part in parts if part.row_kind is None),
            frozenset(part.row_kind for part in parts if part.row_kind is not None),
        )  # fmt: skip
        checker.layout.abilities.changeables.append(entry)
        checker.program.entries[entry.value] = rule
        checker.program.entries[entry.changes] = _listing(checker, reading, subject)


def _working_out(checker: Checker, reading: Reading, subject: ir.Local) -> ir.Block:
    span, kind = checker.abilities.span, type_of(checker.components, reading)
    value, newest, more, less = map(ir.Local, (kind, t.NUMBER, kind, kind))

    def apply(part: Contribution, age: ir.Expr, source: ir.Expr) -> ir.Block:
        if part.sign == "=":
            change: ir.Block = [
                ir.Assign(part.span, value, part.amount, declares=False),
                ir.Assign(part.span, newest, age, declares=False),
            ]
            return [ir.If(part.span, ir.op(ops.AT_LEAST, t.TRUTH, age, newest), change)]
        total = more if part.sign == "+" else less
        return [ir.Assign(part.span, total, _plus(total, part.amount), declares=False)]

    result: ir.Expr = value
    if kind == t.NUMBER or kind.depth:
        result = ir.op(ops.WITHOUT if kind.depth else ops.SUBTRACT, kind, _plus(value, more), less)
    return [
        ir.Assign(span, value, live_values.unchanged(checker, subject, reading)),
        ir.If(span, _has(checker, subject, reading), [], [ir.Return(span, value)]),
        ir.Assign(span, newest, number(0)),
        *(ir.Assign(span, total, ir.blank(kind)) for total in (more, less)),
        *_each_change(checker, reading, apply),
        ir.Return(span, result),
    ]


def _plus(total: ir.Expr, amount: ir.Expr) -> ir.Expr:
    return appended(total, amount) if total.type.depth else ir.op(ops.ADD, t.NUMBER, total, amount)


def _has(checker: Checker, subject: ir.Local, reading: Reading) -> ir.Expr:
    """A card whose type lacks a field does not gain it."""
    if reading.of == t.SEAT or reading.name not in checker.layout.fields:
        return ir.op(ops.NOT, t.TRUTH, same(subject, ir.blank(subject.type)))
    having = ir.Const(tuple(reading.name in x.values for x in checker.layout.faces), t.NOTHING)
    return lookup(having, live_values.value(checker, subject, Reading("name", t.CARD)), t.TRUTH)


def _listing(checker: Checker, reading: Reading, subject: ir.Local) -> ir.Rule:
    span, found = checker.abilities.span, ir.Local(t.NUMBER.listed.listed)

    def apply(part: Contribution, age: ir.Expr, source: ir.Expr) -> ir.Block:
        told = number(part.line), number(SIGNS.index(part.sign)), part.amount, age, source
        row = ir.op(ops.LIST, found.type, ir.op(ops.LIST, found.type.item, *told))
        return [ir.Assign(part.span, found, appended(found, row), declares=False)]

    start = ir.Assign(span, found, ir.blank(found.type))
    body = [start, *_each_change(checker, reading, apply), ir.Return(span, found)]
    return ir.Rule("", span, (subject,), body, found.type)


def _each_change(checker: Checker, reading: Reading, apply: _Applying) -> Iterator[ir.Statement]:
    table, span = checker.abilities, checker.abilities.span
    holder, row, key = table.parts.holder, table.parts.row, ir.Local(t.NUMBER)
    parts = table.parts.contributions.get(reading, [])

    def lines(part: Contribution, age: ir.Expr, source: ir.Expr) -> ir.Block:
        whole = checker.layout.abilities.lines[part.line].span
        return [*part.setup, ir.If(whole, part.test, apply(part, age, source))]

    def by_key(keyed: list[tuple[int, Contribution]], age: ir.Expr, source: ir.Expr) -> ir.Block:
        return [
            ir.If(span, same(key, number(each)), [x for _, p in own for x in lines(p, age, source)])
            for each, own in groupby(keyed, lambda pair: pair[0])
        ]

    nothing = ir.blank(t.CARD)
    for part in parts:
        if not part.face and part.row_kind is None:
            yield from lines(part, number(0), nothing)
    if of_cards := [(part.face, part) for part in parts if part.face]:
        face = ir.Assign(span, key, live_values.acting_face(checker, holder))
        each = by_key(of_cards, table.age_of(holder), holder)
        yield ir.For(span, holder, ir.op(ops.LISTENERS, t.CARDS), [face, *each])
    if of_rows := [(part.row_kind, part) for part in parts if part.row_kind is not None]:
        kind = ir.Assign(span, key, table.lasting.kind(row))
        each = by_key(of_rows, table.lasting.age(row), nothing)
        yield ir.For(span, row, table.lasting.every_row, [kind, *each])


def refuse_circles(checker: Checker) -> None:
    """No figure may depend on itself, however many others lie between."""
    table = checker.abilities
    readings = {rule: reading for reading, rule in table.figures.items()}
    needs: dict[Reading, dict[Reading, Contribution]] = {each: {} for each in table.figures}
    for reading, parts in table.parts.contributions.items():
        for part in parts:
            for node in ir.reach([part.test, part.amount], visited={*readings}):
                if isinstance(node, ir.Call) and node.rule in readings:
                    needs[reading].setdefault(readings[node.rule], part)
    reported: set[Reading] = set()
    for start in needs:
        if start not in reported and (circle := _circle(start, needs)):
            reported.update(reading for reading, _ in circle)
            _report_circle(checker, circle)


def _circle(
    start: Reading, needs: dict[Reading, dict[Reading, Contribution]]
) -> list[tuple[Reading, Contribution]]:
    """The shortest way from a figure back to itself: each figure, and the line that leads on."""
    ways: dict[Reading, list[tuple[Reading, Contribution]]] = {start: []}
    queue = [start]
    for reading in queue:
        for other, part in needs[reading].items():
            way = [*ways[reading], (reading, part)]
            if other == start:
                return way
            if other not in ways:
                ways[other] = way
                queue.append(other)
    return []


def _report_circle(checker: Checker, circle: list[tuple[Reading, Contribution]]) -> None:
    lines, (first, part) = checker.layout.abilities.lines, circle[0]
    needed = [reading for reading, _ in (*circle[1:], circle[0])]
    steps = [
        f"{lines[each.line].rule} changes {reading.name} by way of {other.name}"
        for (reading, each), other in zip(circle, needed, strict=True)
    ]
    notes = [Note(step, each.span) for step, (_, each) in zip(steps, circle, strict=True)]
    message = f"{first.name} depends on itself without end: {listing(steps)}"
    hint = f"go by the printed value, as in printed(it.{needed[0].name})"
    checker.report.error(message, part.span, hint, *notes[1:])

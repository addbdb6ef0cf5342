"""The statements that leave a lasting row: `get`, `become`, `lose`, `until` and `when`."""

from attrs import evolve

from cardwright import ir
from cardwright.check import changes, events, expressions, ledgers, live_values, making, names
from cardwright.check.ability_table import Contribution, Reading
from cardwright.check.conversions import is_bad, lookup
from cardwright.check.ledgers import (
    NEXT_ENDS,
    NEXT_STARTS,
    TURN_ENDS,
    Captured,
    Cell,
    NewRow,
    all_of,
    number,
    same,
)
from cardwright.check.scope import Checker, Scope
from cardwright.check.symbols import Namespace
from cardwright.engine import abilities
from cardwright.engine import values as t
from cardwright.engine.abilities import Line, Role
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n

_ROLES = {"get": Role.FIGURES, "become": Role.COPY, "lose": Role.SILENCE}
_Timed = n.Lasting | n.Alter


def block(scope: Scope, node: n.Lasting) -> ir.Block:
    row, table = ledgers.lasting_row(scope.cause, scope.me), scope.checker.abilities
    captured, anchors = _capture(scope, node, Role.BLOCK, row)
    for change in (each for each in node.members if isinstance(each, n.Change)):
        given, setup = captured.restored(change.span, table.lasting, table.parts.row)
        inner = Scope(scope.checker, scope.rule, given, caller=scope.caller)
        inner.declared = scope.declared
        written = evolve(scope.checker.layout.abilities.lines[captured.kind], span=change.span)
        start = Contribution(table.new_line(written), change.span, 0, captured.kind, setup, ir.YES)
        changes.lower_live(inner, change, start)
    added: ir.Block = [table.lasting.add(node.span, captured.kind, row)]
    return [ir.If(node.span, all_of(*map(_is_something, anchors)), added)] if anchors else added


def _is_something(value: ir.Expr) -> ir.Expr:
    return ir.negated(same(value, ir.blank(value.type)))


def _capture(scope: Scope, node: _Timed, role: Role, row: NewRow) -> tuple[Captured, list[ir.Expr]]:
    """Adds to the row what the line must take along, and makes its kind known to its triggers.
    It also gives the cards whose leaving the line waits for."""
    checker, table = scope.checker, scope.checker.abilities
    when = node.when if isinstance(node, n.Lasting) else None
    follows = _follows_its_card(node)
    needs = [abilities.SUBJECT] if len(row.cards) > abilities.SUBJECT and not follows else []
    anchors, awaited = list[ir.Expr](), None
    for moment in (*filter(None, [when]), *node.ends):
        if moment.zone:
            _check_zone(scope, node, moment, moment.zone)
        elif moment.kind == "leaves" and moment.subject:
            calm = scope.inner(may_be_random=False)
            anchors.append(expressions.typed(calm, moment.subject, t.CARD, "what leaves"))
            cell = row.keep(anchors[-1] if anchors[-1].type == t.CARD else ir.blank(t.CARD))
            awaited = cell if moment is when else awaited
            needs += [] if moment is when else [cell.place]
        elif moment.kind in (NEXT_STARTS, NEXT_ENDS):
            names.resolve(scope, n.Name("me", span=moment.span))
    heard = tuple(moment for moment in node.ends if moment.kind == "event")
    kept = _kept(scope, n.names_in(node if isinstance(node, n.Lasting) else heard), row, node)
    ends = " or ".join(_in_words(moment, scope) for moment in node.ends)
    words = [f"when {_in_words(when, scope)}" if when else "", ends and f"until {ends}"]
    kind = table.new_line(Line(
        role, scope.rule, checker.description_of(scope.rule), node.span,
        ", ".join(filter(None, words)), (*needs,), ((*kept,), (*row.cells,)), follows,
    ))  # fmt: skip
    table.endings[kind] = tuple(moment.kind for moment in node.ends)
    captured = Captured(kind, scope.rule, scope.caller, kept, scope.declared, awaited)
    checker.later(lambda: table.captures.add(id(node), captured))
    return captured, anchors


def _follows_its_card(node: _Timed) -> bool:
    """With `until it leaves ZONE`, the card is the row's source, which a row never lets go of."""
    return isinstance(node, n.Alter) and any(moment.zone for moment in node.ends)


def _check_zone(scope: Scope, node: _Timed, moment: n.Moment, zone: n.Name) -> None:
    zones = scope.checker.components.zones
    scope.checker.symbols.refer(Namespace.VALUE, zone.text, zone.span, t.ZONE)
    own = (node.subjects, n.Name("it", span=zone.span)) if isinstance(node, n.Alter) else ()
    if not isinstance(node, n.Alter) or node.verb != "get" or moment.subject not in own:
        hint = f'leave out "{zone.text}", or write "CARD gets ... until it leaves {zone.text}"'
        scope.error("only a change to a card's figures can wait for a zone", moment.span, hint)
    elif zone.text not in zones:
        scope.missing("no zone", zone, zones)


def _kept(
    scope: Scope, mentioned: set[str], row: NewRow, node: _Timed
) -> dict[str, Cell | ir.Const]:
    kept: dict[str, Cell | ir.Const] = {"me": ledgers.SEAT} if "me" in scope.names else {}
    for name, value in scope.names.items():
        if name not in mentioned or name == "me":
            continue
        if value.type.depth > 1:
            hint = 'name the one list that it needs with "let"'
            value = scope.error(f"{name} is a list of lists, which cannot last", node.span, hint)
        is_settled = isinstance(value, ir.Const) and value.type.kind != t.Kind.CARD
        kept[name] = value if isinstance(value, ir.Const) and is_settled else row.keep(value)
    return kept


def _in_words(moment: n.Moment, scope: Scope) -> str:
    """For every player to read, so there is no `my` or `this`."""
    if moment.subject is None:
        return moment.kind.replace("my ", "its player's ")
    if moment.kind == "event":
        event = moment.subject.name if isinstance(moment.subject, n.Call) else moment.subject
        return f"the next {getattr(event, 'text', 'event').replace('_', ' ')}"
    name = getattr(moment.subject, "text", "card").replace("_", " ")
    if moment.zone:
        return f"it leaves the {moment.zone.text.replace('_', ' ')}"
    card = {"this": scope.rule, "it": "it"}.get(name, f"the {name}")
    return f"{card} leaves"


def alter(scope: Scope, node: n.Alter) -> ir.Block:
    """One row for each subject. What does not go by the subject is worked out once, first."""
    span, table, first = node.span, scope.checker.abilities, ir.Block()
    subjects = changes.subjects_of(scope.inner(may_be_random=True), node.subjects, node.alterations)
    subject = ir.Local(subjects.type.item)
    follows = _follows_its_card(node) and subject.type == t.CARD
    row = ledgers.lasting_row(subject if follows else scope.cause, scope.me)
    inner = expressions.for_item(scope, subject)

    def once(value: ir.Expr) -> ir.Expr:
        if subject in ir.free_locals(value) or isinstance(value, ir.Const):
            return value
        first.append(ir.Assign(span, held := ir.Local(value.type), value))
        return held

    model = once(making.face_of(inner, node.model)) if node.model else None
    if is_bad(subjects):
        return []
    face_cell, subject_cell = row.keep(model or number(0)), row.keep(subject)
    assert face_cell.place == abilities.FACE
    amounts = [
        (each, reading, once(changes.amount_of(inner, each, reading)))
        for each in node.alterations
        if (reading := changes.reading_of(scope, each.figure, subject.type))
    ]
    cells = [row.keep(amount) for _, _, amount in amounts]
    captured, anchors = _capture(inner, node, _ROLES[node.verb], row)
    subject_cell = ledgers.SOURCE if follows else subject_cell
    for (each, reading, _), cell in zip(amounts, cells, strict=True):
        _contribute(scope.checker, captured.kind, each, reading, subject_cell, cell)
    _warn_if_sifted_unseen(scope, subjects, node)

    tests = [_is_something(x) for x in (subject, *anchors, model) if x]
    in_sight = live_values.lies_open(scope.checker, subject) if subject.type == t.CARD else ir.YES
    tests += [] if node.verb == "get" else [in_sight]
    duration = scope.checker.layout.abilities.lines[captured.kind].duration
    told = _telling(node, subject, model, [(x, amount) for x, _, amount in amounts], duration)
    added: ir.Block = [table.lasting.add(span, captured.kind, row)]
    made = events.unless_forbidden(scope.checker, span, added, ir.If(span, in_sight, [told]))
    each_one: ir.Block = [ir.If(span, all_of(*tests), made)]
    if subjects.type.depth:
        return [*first, ir.For(span, subject, subjects, each_one)]
    return [*first, ir.Assign(span, subject, subjects), *each_one]


def _contribute(
    checker: Checker, kind: int, node: n.Alteration, reading: Reading, subject: Cell, amount: Cell
) -> None:
    table = checker.abilities
    row, asked = table.parts.row, table.parts.subjects[reading.of]
    test = same(table.lasting.value(row, subject), asked)
    part = Contribution(kind, node.span, 0, kind, [], test, node.sign)
    changes.contribute(checker, reading, part._replace(amount=table.lasting.value(row, amount)))


def _warn_if_sifted_unseen(scope: Scope, subjects: ir.Expr, node: n.Alter) -> None:
    if subjects.type.depth and scope.secrets.turns_on_hidden(ir.Local(t.SEAT), subjects):
        hint = 'put the line in an "until" block, where it is worked out for each card when needed'
        scope.warn("bots can tell how many hidden cards this changes", node.subjects.span, hint)


def _telling(
    node: n.Alter,
    subject: ir.Local,
    model: ir.Expr | None,
    amounts: list[tuple[n.Alteration, ir.Expr]],
    duration: str,
) -> ir.Statement:
    """The line for the log."""
    template: list[str | t.Type] = [subject.type]
    values: list[ir.Expr] = [subject]
    if model:
        template += [" becomes a copy of ", t.NAME]
        values.append(model)
    elif not amounts:
        template.append(" loses its abilities")
    for place, (each, amount) in enumerate(amounts):
        template.append(f"{',' if place else ' gets'} {each.figure.text.replace('_', ' ')}")
        if each.amount:
            template += [f" {each.sign} ", amount.type]
            values.append(amount)
    template.append(f" {duration}." if duration else ".")
    everyone = ir.Const(None, t.NOTHING)
    return ir.Do(node.span, ops.SAY, (everyone, ir.Const((*template,), t.NOTHING), *values))


def fill_endings(checker: Checker) -> None:
    """The rules that run as each turn starts and ends."""
    table, span = checker.abilities, checker.abilities.span
    ledger, age, row = table.lasting, ir.Local(t.NUMBER), ir.Local(t.NUMBER)
    count = len(checker.layout.abilities.lines)

    def ends(moment: str, me: ir.Expr) -> ir.Expr:
        marked = ir.Const(
            tuple(moment in table.endings.get(x, ()) for x in range(count)), t.NOTHING
        )
        tests = [lookup(marked, ledger.kind(row), t.TRUTH)]
        if moment != TURN_ENDS:
            tests.append(ledgers.is_next_turn(ledger, row, me))
        return all_of(*tests)

    for rule, moments in (
        (table.turn_starts, [NEXT_STARTS]),
        (table.turn_ends, [TURN_ENDS, NEXT_ENDS]),
    ):
        if used := [each for each in moments if any(each in x for x in table.endings.values())]:
            test = ir.combined(ops.OR, [ends(each, rule.parameters[0]) for each in used])
            drop = ir.If(span, test, [ledger.drop(span, age)])
            rule.body.append(ledger.for_each(span, age, row, [drop]))
    if table.features.counted:
        table.turn_starts.body.append(table.happened.keep(span, number(0)))

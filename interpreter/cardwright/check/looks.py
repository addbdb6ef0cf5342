"""The `table` block and `pause`, checked and turned into the layout's looks."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from cardwright import ir
from cardwright.check import expressions
from cardwright.check.functions import is_ordered
from cardwright.check.scope import Checker, Scope
from cardwright.check.score_secrecy import warn_if_never_shown
from cardwright.check.symbols import Namespace
from cardwright.diagnostics import RulebookError, Span
from cardwright.engine import values as t
from cardwright.engine.layout import Per
from cardwright.engine.looks import Figure, Keys, Lie, Shape, Wording
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n
from cardwright.text import listing, suggestion

_RULE = "the table"
_VALUES = t.NUMBER.listed
#: Makes a line take effect. It is not called for one that has a mistake.
_Apply = Callable[[], None]


def lower_looks(checker: Checker) -> None:
    """A line of a library, or of a file that a variant goes on to patch, may no longer fit the
    game. It is then left out, since a look must never keep a game from being played."""
    book = checker.components.book
    ranks = {file.source: rank for rank, file in enumerate(book.files)}
    last_patch = max((ranks[header.span.source] for header in book.variants), default=0)
    for line in book.looks:
        is_lenient = line.span.source.library or ranks[line.span.source] < last_patch
        own = checker.aside() if is_lenient else checker
        errors = own.report.errors
        try:
            scope = Scope(own, _RULE, answers=[])
            apply = _figure(scope, line) if isinstance(line, n.Figure) else _look(scope, line)
        except RulebookError:
            if not is_lenient:
                raise
        else:
            if own.report.errors == errors:
                apply()


def pause(scope: Scope, node: n.Command) -> ir.Block:
    """Its words are a formula too, so that they are worked out only when somebody looks."""
    wording, given = None, list[ir.Local]()
    if node.message and node.message.parts:
        said = expressions.message(scope, node.message)
        given = ir.free_locals(said)
        wording = Wording(said.template, _formula(scope, node.span, given, said.operands))
    described = (ir.Const(x, t.NOTHING) for x in (wording, [local.type for local in given]))
    return [ir.Do(node.span, ops.PAUSE, (*described, *given))]


def _formula(
    scope: Scope,
    span: Span,
    parameters: Sequence[ir.Local],
    values: Sequence[ir.Expr],
    test: ir.Expr = ir.YES,
) -> int:
    answer = ir.Return(span, ir.op(ops.LIST, _VALUES, *values))
    formulas = scope.checker.program.formulas
    formulas.append(ir.Rule(_RULE, span, (*parameters,), [ir.If(span, test, [answer])], _VALUES))
    return len(formulas) - 1


def _figure(scope: Scope, line: n.Figure) -> _Apply:
    seat, looks = ir.Local(t.SEAT), scope.checker.layout.looks
    if line.per:
        scope.names["player"] = seat
        if line.per.text != Per.PLAYER:
            scope.error(
                f'this cannot be "per {line.per.text}"', line.per.span, 'write "per player"'
            )
    if line.verb == "count":
        value = line.value if not isinstance(line.value, n.Message) else line.label
        said = ir.Message((t.NUMBER,), (expressions.typed(scope, value, t.NUMBER, "a count"),))
    elif isinstance(line.value, n.Message):
        said = expressions.message(scope, line.value)
    else:
        said = expressions.message(scope, n.Message((line.value,), span=line.value.span))
    test = expressions.test(scope, line.test) if line.test else ir.YES

    def apply() -> None:
        formula = _formula(scope, line.span, [seat], said.operands, test)
        figure = Figure(line.label.text, bool(line.per), Wording(said.template, formula))
        (looks.counts if line.verb == "count" else looks.figures)[figure.label] = figure
        if line.verb == "show" and not line.test and not scope.checker.report.errors:
            warn_if_never_shown(scope, figure, line.label.span)

    return apply


def _look(scope: Scope, line: n.Look) -> _Apply:
    changes = []
    for subject in line.subjects:
        if line.verb in ("hide", "show"):
            changes.append(_hiding(scope, subject, line.verb == "hide"))
        elif line.verb == "turn":
            changes.append(_turning(scope, subject))
        else:
            arrange = {"lay": _laying, "sort": _sorting, "mark": _marking}[line.verb]
            changes.append(arrange(scope, line, subject, _zones(scope, subject)))

    def apply() -> None:
        for change in changes:
            change()

    return apply


def _known(
    scope: Scope, name: n.Name | n.String, what: str, known: Iterable[str], hint: str = ""
) -> None:
    checker = scope.checker
    if name.text not in (known := [*known]):
        checker.constants.missing(what, name.text, name.span, known, hint)
    elif isinstance(name, n.Name):
        space = Namespace.FIELD if name.text in checker.layout.fields else Namespace.VALUE
        checker.symbols.refer(space, name.text, name.span)


def _zones(scope: Scope, name: n.Name | n.String) -> list[int]:
    zones = scope.checker.components.zones
    _known(scope, name, "no zone", zones)
    return zones[name.text][1] if name.text in zones else []


def _hiding(scope: Scope, subject: n.Name | n.String, hides: bool) -> _Apply:
    parts, name = scope.checker.components, subject.text
    layout, looks = parts.layout, parts.layout.looks
    if isinstance(subject, n.String):
        hint = "a zone, a variable or a field has no quotes"
        _known(scope, subject, "no figure", [*looks.figures, *looks.counts], hint)
        return partial(_drop, name, looks.figures, looks.counts)
    things = [*parts.zones, *parts.variables, *layout.fields]
    _known(scope, subject, "no zone, variable or field", things)
    zones = frozenset(parts.zones[name][1] if name in parts.zones else ())
    variables = frozenset(x.name for x in layout.variables if x.name.partition("[")[0] == name)
    change = frozenset.union if hides else frozenset.difference

    def apply() -> None:
        looks.hidden_zones = change(looks.hidden_zones, zones)
        looks.hidden_variables = change(looks.hidden_variables, variables)
        looks.hidden_fields = change(looks.hidden_fields, {name} & layout.fields.keys())

    return apply


def _drop(label: str, *tables: dict[str, Figure]) -> None:
    for table in tables:
        table.pop(label, None)


def _turning(scope: Scope, name: n.Name | n.String) -> _Apply:
    variables, looks = scope.checker.components.variables, scope.checker.layout.looks
    _known(scope, name, "no variable", variables)
    variable = variables.get(name.text)
    if variable and (variable.per is not Per.CARD or variable.type != t.TRUTH):
        hint = f"declare it as: variable {name.text} per card = no"
        scope.error("only a yes/no variable per card can turn a card", name.span, hint)

    def apply() -> None:
        looks.sideways |= {name.text}

    return apply


def _keys(scope: Scope, nodes: Sequence[n.Expr]) -> Keys:
    card = ir.Local(t.CARD)
    keys = [expressions.lower(expressions.for_item(scope, card), node) for node in nodes]
    for node, key in zip(nodes, keys, strict=True):
        if not is_ordered(key.type) and key.type not in (t.KIND, t.NAME, t.TEXT):
            hint = "go by a field, as in it.rank; put commas between several"
            scope.error(f"{key.type} is not higher or lower than another", node.span, hint)
    if scope.checker.report.errors:
        return Keys(0, t.UNKNOWN)
    return Keys(_formula(scope, nodes[0].span, [card], keys), keys[0].type)


def _laying(scope: Scope, line: n.Look, name: n.Name | n.String, zones: list[int]) -> _Apply:
    assert line.shape
    shapes, word = [shape.value for shape in Shape], line.shape.text
    if word not in shapes:
        hint = suggestion(word, shapes) or f"write {listing(shapes, 'or')}"
        scope.error(f'"{word}" is no way for a zone to lie', line.shape.span, hint)
    elif (word == Shape.ROWS) != bool(line.keys):
        message = '"rows" and "by" go together'
        scope.error(message, line.shape.span, f"write: lay {name.text} as rows by it.FIELD")
    if line.spread:
        _insist_on_order(scope, name, zones, True)
    beneath = _zones(scope, line.over) if line.over else [0] * len(zones)
    if line.over and zones and beneath and (len(beneath) != len(zones) or beneath == zones):
        message = f"{line.over.text} cannot lie beneath {name.text}"
        scope.error(message, line.over.span, "it takes another zone for each of these")
    rows, spread = _keys(scope, line.keys) if line.keys else None, line.spread

    def apply() -> None:
        for zone, over in zip(zones, beneath, strict=False):
            lie = Lie(Shape(word), spread.value if spread else 0, over, rows)
            scope.checker.layout.looks.lies[zone] = lie

    return apply


def _sorting(scope: Scope, line: n.Look, name: n.Name | n.String, zones: list[int]) -> _Apply:
    _insist_on_order(scope, name, zones, False)
    orders = dict.fromkeys(zones, _keys(scope, line.keys))
    return partial(scope.checker.layout.looks.orders.update, orders)


def _insist_on_order(scope: Scope, name: n.Name | n.String, zones: list[int], wanted: bool) -> None:
    if any(scope.checker.layout.zones[zone].pile != wanted for zone in zones):
        if wanted:
            scope.error("this zone has no order, so it has no top", name.span, 'leave out "of ..."')
        else:
            hint = 'take "pile" out of its declaration, or leave it unsorted'
            scope.error("a pile is shown in its own order", name.span, hint)


def _marking(scope: Scope, line: n.Look, name: n.Name | n.String, zones: list[int]) -> _Apply:
    layout = scope.checker.layout
    if any(layout.sees[zone] != layout.everyone for zone in zones):
        scope.error("only an open zone can show who played its cards", name.span)

    def apply() -> None:
        layout.looks.marked |= {*zones}

    return apply

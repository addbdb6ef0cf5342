"""Writes the code that lists an option's legal moves: a loop for each pick, and a test for each
`require`."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from attrs import evolve

from cardwright import ir
from cardwright.compile import templates
from cardwright.compile.answers import Answer, labels_of
from cardwright.compile.bounds import Bounds
from cardwright.compile.builds import Build
from cardwright.compile.costs import is_leaf, size
from cardwright.compile.expressions import detached, name_of
from cardwright.compile.planning import changed, declared_by, zone_behind
from cardwright.compile.simplify import substituted
from cardwright.compile.statements import StatementWriter
from cardwright.compile.totals import tests_of
from cardwright.compile.traits import Tried, tried_by
from cardwright.engine import values as t
from cardwright.engine.code import MarkKind
from cardwright.ir import operations as ops

_COPIED_SIZE = 60


def offer(answer: Answer, w: StatementWriter) -> None:
    asker, w.rule = w.rule, answer.option.rule or w.rule
    if answer.labelled:
        # What tells twins apart is looked for in the frames too.
        w.write("s.frame = f")
    _offer(answer, w, answer.plan)
    w.rule = asker


def _offer(answer: Answer, w: StatementWriter, lines: Sequence[ir.LeadingLine]) -> None:
    for place, line in enumerate(lines):
        w.at(line.span)
        w.trace(line.span, MarkKind.TEST)
        rest = lines[place + 1 :]
        if isinstance(line, ir.Assign):
            w.assign(line.local, detached(line.value))
        elif isinstance(line, ir.Require):
            with w.inside("if A: BODY", A=w.emit(line.test)):
                return _offer(answer, w, rest)
        else:
            return (_offer_selection if line.amount else _offer_pick)(answer, w, line, rest)
    if answer.trial:
        w.write("veiled = veiled or veil(s, s.seat)")
        w.write("if not A: out.append(M)", A=answer.foreseen(w), M=answer.move(w))
    else:
        w.write("out.append(M)", M=answer.move(w))
    return None


def _hoisted(
    answer: Answer, w: StatementWriter, pick: ir.Pick, rest: Sequence[ir.LeadingLine]
) -> list[ir.LeadingLine]:
    varying = {local for line in (pick, *rest) if (local := declared_by(line))}
    before: list[tuple[ir.Local, ir.Expr]] = []
    rest = [
        changed(line, lambda value: w.module.simplify.hoisted(value, varying, before))
        for line in rest
    ]
    w.settle((local, detached(value) if answer.steps else value) for local, value in before)
    return rest


def _offer_pick(
    answer: Answer, w: StatementWriter, pick: ir.Pick, rest: Sequence[ir.LeadingLine]
) -> None:
    items, simplify = pick.items, w.module.simplify
    optimises = w.module.build.optimises
    sifts = optimises and isinstance(items, ir.Each) and items.test and items.value is items.item
    # An option that plays one named card mostly finds no such card. One quick test for that saves
    # building the list, and all that follows.
    found = (
        simplify(ir.op(ops.SOME, t.TRUTH, items))
        if sifts and pick.item in answer.labelled
        else None
    )
    with w.inside("if A: BODY", A=w.emit(found if isinstance(found, ir.Op) else ir.YES)):
        if pick.item in answer.labelled:
            _offer_labelled(answer, w, pick, rest)
            return
        if isinstance(items, ir.Each) and items.test and sifts:
            # The filter joins the loop, and no list is built for it.
            test = simplify(substituted(items.test, {items.item: pick.item}))
            items, rest = items.items, [ir.Require(pick.span, test, ir.Message(())), *rest]
        rest = _hoisted(answer, w, pick, rest)
        tree = w.charged(items, rest)
        if not (optimises and _is_free_of_repeats(items)):
            tree = w.tree("each_once(A, B)", A=tree, B=w.constant(pick.item.type))
        if (
            answer.trial
            or w.module.build is not Build.FAST
            or not is_leaf(rest)
            or size(rest) > _COPIED_SIZE
        ):
            _loop(answer, w, pick, tree, rest)
        else:
            _lean_loops(answer, w, pick, w.in_temporary(tree), rest)


def _loop(
    answer: Answer,
    w: StatementWriter,
    pick: ir.Pick,
    items: ast.expr,
    rest: Sequence[ir.LeadingLine],
) -> None:
    with w.inside("for X in A: BODY", X=name_of(pick.item), A=items):
        _offer(answer, w, rest)


def _lean_loops(
    answer: Answer,
    w: StatementWriter,
    pick: ir.Pick,
    items: ast.expr,
    rest: Sequence[ir.LeadingLine],
) -> None:
    """Most tests are waived most of the time: "follow suit, unless you lead". So the loop is
    written several times, with ever fewer of its last tests, and a waiver is asked just once."""
    match rest:
        case [*earlier, ir.Require(test=ir.Op(ops.OR, (ir.Local() as waived, *test))) as last] if (
            waived not in map(declared_by, (pick, *earlier))
        ):
            with w.aside() as without:
                _lean_loops(answer, w, pick, items, earlier)
            with w.aside() as within:
                last = evolve(last, test=ir.combined(ops.OR, test))
                _loop(answer, w, pick, items, [*earlier, last])
            w.write("if A: ONE\nelse: OTHER", A=w.emit(waived), ONE=without, OTHER=within)
        case _:
            _loop(answer, w, pick, items, rest)


def _offer_labelled(
    answer: Answer, w: StatementWriter, pick: ir.Pick, rest: Sequence[ir.LeadingLine]
) -> None:
    cards = w.in_temporary(w.charged(pick.items, rest))
    with w.inside("if A: BODY", A=cards):
        rest = _hoisted(answer, w, pick, rest)
        offered = w.module.fresh("t")
        pattern, earlier = "T, L = F(s, s.seat, A, ALL)", answer.cards_before(w, pick)
        sift = "distinct_lots" if pick.is_of_lists else "distinct"
        w.write(pattern, T=offered, L=labels_of(pick), F=sift, A=cards, ALL=earlier)
        with w.inside("for X in T: BODY", X=name_of(pick.item), T=offered):
            _offer(answer, w, rest)


def _offer_selection(
    answer: Answer, w: StatementWriter, pick: ir.Pick, rest: Sequence[ir.LeadingLine]
) -> None:
    fresh, optimises = w.module.fresh, w.module.build.optimises
    rest = _hoisted(answer, w, pick, rest)
    if answer.trial:
        w.write("veiled = veiled or veil(s, s.seat)")
    with _inner_function(w, rest, "out", name_of(pick.item), labels_of(pick)) as finish:
        _offer(answer, w, rest)
    free = not answer.trial and all(isinstance(line, ir.Assign) for line in rest)
    hopeful: templates.Hole = w.constant(None)
    if not free:
        bounds = Bounds(pick.item, w.module.costs)
        given = map(name_of, (bounds.least, bounds.most, *bounds.room))
        with _inner_function(w, rest, *given) as hopeful:
            _hope(bounds, w, rest if optimises else [])
    totals = _totals(answer, w, pick, rest) if optimises and not free else w.constant(None)
    pool, groups, labels = fresh("t"), fresh("t"), labels_of(pick)
    if optimises and pick.item not in answer.labelled and _is_free_of_repeats(pick.items):
        w.write("P = (*A,)\nG = L = None", P=pool, G=groups, L=labels, A=w.emit(pick.items))
    else:
        w.write("P, G = pooled(A)", P=pool, G=groups, A=answer.groups(w, pick))
    fewest, most = answer.amount(w, pick, w.tree("len(P)", P=pool))
    earlier = answer.before(pick)
    with w.inside("if P and B > 0: BODY" if pick.lenient else "if True: BODY", P=pool, B=most):
        w.write(
            "select(s, out, Selection(STEPS, P, G, L, A, B, F, H, T), (VALUES,), (LABELS,))",
            STEPS=w.constant(answer.steps[pick.item]), P=pool, G=groups, L=labels, A=fewest,
            B=most, F=finish, H=hopeful, T=totals, **answer.made_of(w, earlier),
        )  # fmt: skip


def _totals(
    answer: Answer, w: StatementWriter, pick: ir.Pick, rest: Sequence[ir.LeadingLine]
) -> ast.expr:
    tests = tests_of(pick.item, rest, w.module)
    with _inner_function(w, [], name_of(tests.item)) as terms:
        w.write("return (ALL,)", ALL=[*map(w.emit, tests.terms.values())])
    with _inner_function(w, [], "number", "value") as allows:
        for number, total in enumerate(tests.terms):
            with w.inside("if number == A: BODY", A=w.constant(number)):
                w.write("X = value", X=name_of(total))
                w.write("return A", A=w.emit(ir.combined(ops.AND, tests.alone.get(total, []))))
    tried = Tried(None, True, True)
    if answer.trial:
        tried = tried_by(answer.trial, pick.item.type, w.module)
    joint = tuple(number for number, total in enumerate(tests.terms) if total in tests.joint)
    rest_of_it = [
        *map(w.constant, (joint, tried.traits, tests.is_exact and tried.is_exact, tried.is_at_once))
    ]
    return w.tree("Totals(A, B, ALL)", A=terms, B=allows, ALL=rest_of_it)


def _hope(bounds: Bounds, w: StatementWriter, lines: Sequence[ir.LeadingLine]) -> None:
    """Returns True unless the lines turn down every selection within the bounds."""
    for place, line in enumerate(lines):
        rest = lines[place + 1 :]
        if isinstance(line, ir.Require):
            with w.inside("if A: BODY", A=w.value(bounds.could_be(line.test))):
                return _hope(bounds, w, rest)
        elif isinstance(line, ir.Assign):
            if bounds.is_settled(line.value):
                w.assign(line.local, line.value)
            else:
                bounds.unsettle(line.local, line.value)
        elif line.amount or not bounds.is_settled(line.items):
            bounds.unsettle(line.item)
        else:
            with w.inside("for X in A: BODY", X=name_of(line.item), A=w.charged(line.items, rest)):
                return _hope(bounds, w, rest)
    return w.write("return True")


@contextmanager
def _inner_function(
    w: StatementWriter, lines: Sequence[ir.LeadingLine], *own: str
) -> Iterator[str]:
    """What is written meanwhile is the body of a function, which takes its outer locals along."""
    name, parameters = w.module.fresh("inner"), ["s", *own]
    with w.aside() as body, w.sharing_zones([]):
        w.spend(w.constant(20 + w.module.costs.weight(lines)))
        yield name
    w.body.append(
        templates.function(name, parameters, body, w.line, _outer_names(body, parameters))
    )


def _is_free_of_repeats(items: ir.Expr) -> bool:
    if isinstance(items, ir.Const):
        return len({*items.value}) == len(items.value) and all(items.value)
    return bool(zone_behind(items)) or (isinstance(items, ir.Op) and items.operation is ops.RANGE)


def _outer_names(body: list[ast.stmt], parameters: list[str]) -> list[str]:
    """The enclosing function's locals that the statements read."""
    names = [node for line in body for node in ast.walk(line) if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)} - {"veiled"}
    read = {
        node.id
        for node in names
        if node.id == "veiled" or (node.id[0] in "vt" and node.id[1:2].isdigit())
    }
    return sorted(read - own - {*parameters} - _inner_parameters(body))


def _inner_parameters(body: list[ast.stmt]) -> set[str]:
    inner = [node for line in body for node in ast.walk(line) if isinstance(node, ast.FunctionDef)]
    return {arg.arg for node in inner for arg in node.args.args[: -len(node.args.defaults) or None]}

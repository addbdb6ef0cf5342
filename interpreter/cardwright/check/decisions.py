"""Statements that ask a seat: `choose`, `may`, `act` and secret choices."""

from attrs import evolve

from cardwright import ir
from cardwright.check import actions, crossings, expressions, modes
from cardwright.check.picks import passing, pick, warn_if_hidden
from cardwright.check.scope import Scope
from cardwright.engine import values as t
from cardwright.engine.observation import SkippedTurn
from cardwright.engine.values import Kind
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n


def decision(scope: Scope, node: n.Choose | n.Secretly | n.May | n.Act | n.Modes) -> ir.Block:
    if isinstance(node, n.Secretly):
        return _secretly(scope, node)
    span, before = node.span, ir.Block()
    seat = scope.me
    if not isinstance(node, n.Modes) and node.seat:
        seat = expressions.typed(scope, node.seat, t.SEAT, "who decides")
    elif "me" not in scope.names:
        verb = {n.May: "may", n.Act: "acts"}.get(type(node), "chooses")
        hint = f'put it under "turn of", or name a seat, as in "active {verb}"'
        seat = scope.error("no seat is acting here, so nobody can be asked", span, hint)
        scope.names["me"] = seat
    if not isinstance(seat, ir.Local):
        held = ir.Local(t.SEAT)
        before, seat = [ir.Assign(span, held, seat)], held
    if isinstance(node, n.Act | n.Modes) or _plainly(node, seat):
        scope.secrets.asked(seat)
    match node:
        case n.Choose():
            return [*before, _choose(scope, node, seat)]
        case n.Modes():
            return [*before, modes.question(scope, node, seat)]
        case n.May():
            return [*before, _may(scope, node, seat)]
    pause, go_on = crossings.interlude(scope.checker, span)
    return [*before, *pause, *_act(scope, node, seat), *go_on]


def _act(scope: Scope, node: n.Act, seat: ir.Expr) -> ir.Block:
    span, prompt = node.span, ir.Message(("Your move.",))
    look = scope.checker.abilities.checkpoint(span)
    options = actions.options(scope, node.phase, seat, span)
    if node.prompt:
        prompt = expressions.message(scope, node.prompt, _plainly(node, seat))
    elif node.phase:
        prompt = ir.Message((node.phase.text.replace("_", " ").capitalize() + ": your move.",))
    if node.until_done:
        if any(option.verb == "done" for option in options):
            scope.error(
                '"until done" offers a move called "done" already', span, "rename the action"
            )
        done = ir.Option(span, "done", "done", body=[ir.Break(span)], text="Finish.")
        return [ir.Loop(span, [*look, ir.Ask(span, seat, [*options, done], prompt)])]
    told = ir.Const(None, t.NOTHING), ir.Const((t.SEAT, " has no legal move."), t.NOTHING), seat
    place = ir.Const(SkippedTurn(span.source.name, span.line), t.NOTHING)
    return [*look, ir.Ask(span, seat, options, prompt, [ir.Do(span, ops.SAY, (*told, place))])]


def _plainly(node: n.Choose | n.May | n.Act, seat: ir.Expr) -> ir.Expr | None:
    """The seat that is asked, if its own zones can be told from others' by how they are written."""
    return seat if node.seat is None or isinstance(node.seat, n.Name) else None


def _choose(scope: Scope, node: n.Choose, seat: ir.Expr) -> ir.Ask:
    span = node.span
    role = node.name.text.replace("_", " ")
    prompt = (
        expressions.message(scope, node.prompt, _plainly(node, seat))
        if node.prompt
        else ir.Message((f"Choose the {role}.",))
    )
    choice = pick(scope, evolve(node, if_able=False), "")
    if _plainly(node, seat):
        warn_if_hidden(scope, seat, choice.items, node.items.span)
    choice.lenient = not node.optional
    verb = " ".join(node.word.text.split()) if node.word else "target" if node.is_target else ""
    option = ir.Option(
        span, verb or "choose", verb or "choose", [choice], luck=scope.checker.luck_of(scope.rule)
    )
    nothing: ir.Block = [ir.Assign(span, choice.item, ir.blank(choice.item.type))]
    if node.optional:
        return ir.Ask(span, seat, [option, passing(span, nothing)], prompt)
    return ir.Ask(span, seat, [option], prompt, nothing)


def _may(scope: Scope, node: n.May, seat: ir.Expr) -> ir.Ask:
    offer = expressions.message(scope, node.offer, _plainly(node, seat))
    body, otherwise = scope.block(node.body), scope.block(node.otherwise)
    yes = ir.Option(node.span, "yes", "yes", body=body, ahead=body)
    no = ir.Option(node.span, "no", "no", body=otherwise)
    prompt = ir.Message(("Do you want to ", *offer.template, "?"), offer.operands)
    return ir.Ask(node.span, seat, [yes, no], prompt)


def _secretly(scope: Scope, node: n.Secretly) -> ir.Block:
    """The choices wait in the position until all are made, where a sample can draw them anew."""
    span, chooser, asking = node.span, ir.Local(t.SEAT), scope.inner()
    seats = expressions.typed(scope, node.seats, t.SEATS, "who chooses")
    asking.bind(node.name, chooser)
    ask = _choose(asking, node.choice, chooser)
    option = ask.options[0]
    secret = asking.names[node.choice.name.text]
    kept = (chooser, secret, ir.Const(secret.type, t.NOTHING))
    option.secret, option.body = True, [ir.Do(span, ops.KEEP_SECRET, kept)]
    ask.otherwise.append(ir.Do(span, ops.KEEP_NO_SECRET, kept))

    who, what, place = ir.Local(t.SEATS), ir.Local(secret.type.listed), ir.Local(t.NUMBER)
    seat, value, inner = ir.Local(t.SEAT), ir.Local(secret.type), scope.inner(on_break=())
    inner.bind(node.name, seat)
    inner.bind(node.choice.name, value)
    scope.secrets.hold(value, secret)
    each: ir.Block = [
        ir.Assign(span, seat, ir.op(ops.LOOKUP, t.SEAT, who, place)),
        ir.Assign(span, value, ir.op(ops.LOOKUP, secret.type, what, place)),
        *inner.block(node.body),
    ]
    asks = (x for x in n.walk(node.body) if isinstance(x, n.Choose | n.May | n.Act | n.Secretly))
    if secret.type.kind != Kind.CARD and (question := next(asks, None)):
        hint = "keep each choice in a secret variable here, and ask after the block"
        scope.warn("during this question, bots can see the secret choices", question.span, hint)
    return [
        ir.For(span, chooser, seats, [ask]),
        ir.Assign(span, who, ir.op(ops.SECRET_SEATS, t.SEATS)),
        ir.Assign(span, what, ir.op(ops.SECRETS, what.type)),
        ir.Do(span, ops.OPEN_SECRETS),
        ir.For(
            span, place, ir.op(ops.TIMES, t.NUMBER.listed, ir.op(ops.COUNT, t.NUMBER, who)), each
        ),
    ]

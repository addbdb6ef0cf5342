"""What a name stands for, alone or after a dot."""

from itertools import chain

from cardwright import ir
from cardwright.check import face_down, live_values, rows
from cardwright.check.ability_table import Reading
from cardwright.check.conversions import (
    as_seat,
    contents,
    convert,
    flattened,
    is_bad,
    lookup,
    mapped,
)
from cardwright.check.features import FIRST_OWNER
from cardwright.check.ledgers import read
from cardwright.check.scope import Scope
from cardwright.check.symbols import Namespace
from cardwright.engine import values as t
from cardwright.engine.layout import Per
from cardwright.engine.values import Kind
from cardwright.ir import operations as ops
from cardwright.syntax import nodes as n
from cardwright.syntax.foreign_syntax import VALUE_WORDS
from cardwright.text import listing, suggestion

_OUT_OF_PLACE = {
    "me": 'no seat is acting here: name one, or put this under "turn of"',
    "it": 'it stands for each item after "where" or "by"',
    "this": "only a card's blocks have it, and not the first line of a reaction from a hand",
    "cause": "only triggers, bans and effects have it",
    "actor": "only triggers and bans have it",
    "owner": 'only "seen by" has it; for a card, write card.owner',
    "empty": 'it goes after "is", as in "deck is empty"',
}
_WANTED = {t.ZONE: "no zone", t.CARDS: "no zone or list"}
_CARD_PARTS = ("name", "type", "zone", "owner", "host", "attached")


def is_known(scope: Scope, name: str) -> bool:
    parts = scope.checker.components
    tables = (scope.names, scope.checker.globals, parts.zones, parts.variables, _OUT_OF_PLACE)
    return any(name in table for table in tables)


def resolve(scope: Scope, name: n.Name, wanted: t.Type | None = None) -> ir.Expr:
    checker, parts, text = scope.checker, scope.checker.components, name.text
    if found := scope.names.get(text) or checker.globals.get(text):
        if text in scope.names and text in scope.declared:
            checker.symbols.refer_to(scope.declared[text], name.span, found.type)
        else:
            checker.symbols.refer(Namespace.VALUE, text, name.span, found.type)
        if found in scope.secrets.exposed:
            message = f"{text} comes from a hidden card, and bots can see it in the question above"
            scope.warn(message, name.span, "hold the card itself, or use a secret variable")
        return found
    if text in parts.book.broken and text not in _OUT_OF_PLACE:
        return ir.BAD
    if text in _OUT_OF_PLACE:
        hint = _OUT_OF_PLACE[text]
        if text == "me" and scope.answers is not None:
            hint = "a define has no seat of its own: give it one as an argument"
        return scope.error(f'"{text}" has no meaning here', name.span, hint)
    if text in parts.rows and text in parts.variables and parts.variables[text].per is Per.GAME:
        checker.symbols.refer(Namespace.VALUE, text, name.span)
        return rows.whole(scope, parts.variables[text], ir.blank(t.SEAT), name.span)
    whose = f"me.{text}" if "me" in scope.names else f"{text}[1]"
    if variable := checker.components.variables.get(text):
        owner, example = ("card", f"card.{text}") if variable.per == Per.CARD else ("seat", whose)
        return scope.error(f"each {owner} has its own {text}", name.span, f"say whose: {example}")
    if text in checker.components.zones:
        hint = f"say whose: {whose}, or seats.{text} for everybody's cards"
        return scope.error(f"each seat has its own {text}", name.span, hint)
    known = chain(scope.names, checker.globals, parts.zones, parts.variables, checker.routines)
    hint = ""
    if text in checker.routines:
        hint = f"to use it, write {text}(...)"
    elif text in checker.layout.fields:
        hint = f"say which card's: it.{text}"
    elif text in checker.constants.faces:
        hint = f'a card\'s name goes in quotes: "{text}"'
    elif text in ("player", "opponent", "card") and text not in scope.names:
        hint = f'say which, as in "choose {text} from ..."'
        hint = 'the seat that is acting is "me"' if text == "player" else hint
    elif text.lower() in VALUE_WORDS:
        hint = f'write "{VALUE_WORDS[text.lower()]}"'
    what = _WANTED.get(wanted, "nothing") if wanted and not hint else "nothing"
    return scope.missing(what, name, () if hint else known, hint)


def zones_named(scope: Scope, node: n.Expr) -> ir.Const | None:
    """All seats' zones of one name, where that name stands alone: `source in hand`."""
    if isinstance(node, n.Name) and node.text not in scope.names:
        written, zones = scope.checker.components.zones.get(node.text, (None, ()))
        if written and written.per:
            scope.checker.symbols.refer(Namespace.VALUE, node.text, node.span, t.ZONE.listed)
            return ir.Const(tuple(zones), t.ZONE.listed)
    return None


def member(scope: Scope, owner: ir.Expr, name: n.Name) -> ir.Expr:
    """Of a zone or a list, it is that member of each item."""
    kind, text = owner.type, name.text
    if kind == t.ZONE and text == "owner":
        return lookup(scope.checker.table("owners"), owner, t.SEAT)
    if kind == t.ZONE:
        return member(scope, contents(scope, owner, name.span), name)
    if kind.depth and not is_bad(owner):

        def of_item(item: ir.Local) -> ir.Expr:
            value = member(scope, item, name)
            is_zone = value.type == t.ZONE and text != "zone"
            return contents(scope, value, name.span) if is_zone else value

        values = mapped(owner, of_item)
        return flattened(values) if values.type.depth > 1 else values
    found = None
    if kind == t.TARGET:
        return _of_target(scope, owner, name)
    if kind.kind in (Kind.SEAT, Kind.NUMBER, Kind.NOTHING, Kind.UNKNOWN):
        found = _of_seat(scope, as_seat(scope, owner) if kind == t.NUMBER else owner, name)
    if kind.kind == Kind.NAME and (text in scope.checker.layout.fields or text == "type"):
        wanted = scope.checker.layout.fields.get(text, t.KIND)
        found = lookup(scope.checker.table(f"face {text}"), owner, wanted)
    elif not found and (card := convert(scope, owner, t.CARD, name.span)):
        found = _of_card(scope, card, text)
    if not found:
        return _no_member(scope, owner, name)
    is_field = text in scope.checker.layout.fields and kind.kind != Kind.SEAT
    space = Namespace.FIELD if is_field else Namespace.VALUE
    scope.checker.symbols.refer(space, text, name.span, found.type)
    return ir.BAD if is_bad(owner) else found


def _of_target(scope: Scope, target: ir.Expr, name: n.Name) -> ir.Expr:
    """What only seats have is blank for a card, and the other way round."""
    seat, card = (convert(scope, target, kind, name.span) or ir.BAD for kind in (t.SEAT, t.CARD))
    of_seat, of_card = _of_seat(scope, seat, name), _of_card(scope, card, name.text)
    if of_seat and of_card and of_seat.type == of_card.type:
        return ir.op(ops.IF, of_seat.type, seat, of_seat, member(scope, card, name))
    return member(scope, seat if of_seat else card, name)


def _of_seat(scope: Scope, seat: ir.Expr, written: n.Name) -> ir.Expr | None:
    parts, name = scope.checker.components, written.text
    if name in parts.zones and parts.zones[name][0].per:
        kind = t.ZONE.listed if parts.zones[name][0].number else t.ZONE
        return lookup(scope.checker.table(f"zones {name}"), seat, kind)
    variable = parts.variables.get(name)
    if variable and variable.per == Per.PLAYER and name in parts.rows:
        return rows.whole(scope, variable, seat, written.span)
    if variable and variable.per == Per.PLAYER:
        return live_values.value(scope.checker, seat, Reading(name, t.SEAT))
    return None


def _of_card(scope: Scope, card: ir.Expr, name: str) -> ir.Expr | None:
    checker = scope.checker
    variable = checker.components.variables.get(name)
    is_variable = variable and variable.per == Per.CARD
    if is_variable or name in ("name", "type", "owner") or name in checker.layout.fields:
        return live_values.value(checker, card, Reading(name, t.CARD))
    if name == FIRST_OWNER and (slot := checker.layout.abilities.first_owners) is not None:
        return read(slot, t.SEAT, card)
    if name == "zone":
        return face_down.as_named(checker, ir.op(ops.ZONE_OF, t.ZONE, card))
    place = {"host": ops.HOST, "attached": ops.ATTACHED}.get(name)
    return ir.op(place, place.gives, card) if place and isinstance(place.gives, t.Type) else None


def _no_member(scope: Scope, owner: ir.Expr, name: n.Name) -> ir.Expr:
    parts, text = scope.checker.components, name.text
    of_seats = [zone for zone, (written, _) in parts.zones.items() if written.per]
    of_seats += [v.name for v in parts.variables.values() if v.per == Per.PLAYER]
    of_cards = [
        *parts.layout.fields,
        *(v.name for v in parts.variables.values() if v.per == Per.CARD),
    ]
    known = {
        Kind.SEAT: of_seats,
        Kind.CARD: [*of_cards, *_CARD_PARTS],
        Kind.UNKNOWN: of_seats + of_cards,
    }
    mine = known.get(owner.type.kind, [])
    if text in parts.book.broken:
        return ir.BAD
    if text in parts.book.removed:
        return scope.missing("nothing", name, ())
    hint = suggestion(text, mine) or (f"it has {listing(mine)}" if mine else "")
    if text in ("count", "length", "size", "top", "first", "last"):
        hint = f"write {'count' if text in ('length', 'size') else text}(...) round it"
    elif text in scope.checker.globals:
        hint = f"there is one {text} for all: write it alone"
    elif (routine := scope.checker.routines.get(text)) and routine.kind != "action":
        hint = f"it is no field: write {text}(...)"
    elif owner.type == t.NAME and text in (*of_cards, *_CARD_PARTS):
        hint = 'it has only what is printed; to get the card itself, put ": card" where it is named'
    elif owner.type == t.CARD and text in of_seats:
        hint = f"for that of the seat that holds it, write .owner.{text}"
    elif owner.type == t.SEAT and text in of_cards:
        hint = f"that belongs to cards: name a zone first, as in me.hand.{text}"
    elif owner.type.kind in known and text not in (*of_seats, *of_cards, *_CARD_PARTS):
        what = "no zone or variable per player" if owner.type == t.SEAT else "no field"
        return scope.missing("nothing" if is_bad(owner) else what, name, (), hint)
    if is_bad(owner):
        return ir.BAD
    return scope.error(f'{owner.type} has no "{text}"', name.span, hint, *scope.origin(owner))

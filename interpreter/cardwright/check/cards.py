"""Card types and cards, into the layout's tables."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from cardwright import ir, limits
from cardwright.check.components import BUILT_IN_FIELDS, Components
from cardwright.check.stray_values import StrayValues
from cardwright.check.symbols import Namespace
from cardwright.diagnostics import Diagnostic, Note, Report, Span, failure
from cardwright.engine import values as t
from cardwright.engine.layout import Face
from cardwright.engine.values import Kind
from cardwright.syntax import nodes as n
from cardwright.syntax.tables import column_key
from cardwright.text import fold

#: For each field of a type, by the key of its column: its name and its default, if it has one.
_Fields = dict[str, tuple[str, ir.Const | None]]


def add_cards(components: Components, report: Report) -> None:
    layout, symbols = components.layout, components.constants.symbols
    types = _card_types(components, report)
    typed_as: dict[str, n.Name] = {}
    strays = StrayValues(components, report)
    _check_zone_of_decks(components, report)
    for face, card in enumerate(components.book.all(n.Card), 1):
        _check_name(card.name, typed_as, report)
        kind = _kind(card, types, components, report)
        values = _values(card, kind, types[kind], components, strays, report) if kind else {}
        if card.kind and kind:
            symbols.refer(Namespace.VALUE, kind, card.kind.span, t.KIND)
        else:
            components.book.broken.update(name.text for name, _ in card.values)
        note = values.pop("note", "")
        zones = _starts(card, values, components, report)
        spare = _spare_copies(card, components)
        zones += [*_brought(card, components), *[0] * spare]
        if len(layout.names) + len(zones) > limits.CARDS + 1 or face > limits.CARDS:
            raise failure(f"a game can have at most {limits.CARDS:,} cards", card.span)
        cards = range(len(layout.names), len(layout.names) + len(zones))
        layout.faces.append(
            Face(face, card.name.text, kind, values, card.doc, note, card.name.span, cards, spare)
        )
        layout.face_of += [face] * len(zones)
        layout.names += [card.name.text] * len(zones)
        layout.start += zones
    for seat in range(1, layout.seats + 1) if components.features.has_targets else ():
        layout.abilities.seat_of[len(layout.names)] = seat
        layout.face_of.append(0)
        layout.names.append(f"seat {seat}")
        layout.start.append(0)
    strays.warn_of_columns()
    for typed, name in typed_as.items():
        if "," in typed and all(part.strip() in typed_as for part in typed.split(",")):
            message = f'in a move, "{name.text}" would read as a list of other cards'
            report.error(message, name.span, "rename it, or leave out the comma")


def _card_types(components: Components, report: Report) -> dict[str, _Fields]:
    constants, layout = components.constants, components.layout
    types: dict[str, _Fields] = {}
    first: dict[str, n.Field] = {}
    for card_type in components.book.all(n.CardType):
        fields = types[card_type.name.text] = {}
        for field in card_type.fields:
            name, span = field.name.text, field.name.span
            if len(layout.fields) == limits.FIELDS and name not in layout.fields:
                raise failure(f"a game's cards can have at most {limits.FIELDS} fields", span)
            kind = constants.type(field.type) if field.type else None
            default = (
                constants.value(field.default, kind or layout.fields.get(name))
                if field.default
                else None
            )
            kind = kind or (default.type if default else layout.fields.get(name, t.NUMBER))
            if name in BUILT_IN_FIELDS:
                report.error(f'every card has "{name}" already', span, "pick another name")
                continue
            if column_key(name) in fields:
                report.error(f'this type has "{name}" twice', span, "keep one")
            elif kind.kind in (Kind.CARD, Kind.SEAT, Kind.ZONE, Kind.NOTHING):
                hint = 'for another card, use "name"; for what changes in play, a variable per card'
                report.error(f"a printed field cannot be {kind}", span, hint)
                kind = t.UNKNOWN
            elif t.UNKNOWN != layout.fields.get(name, kind) != kind != t.UNKNOWN:
                note = Note(f"here it is {layout.fields[name]}", first[name].span)
                message = f'"{name}" must be the same kind of value in every type'
                report.error(message, span, "give one of them another name", note)
                kind = t.UNKNOWN
            first.setdefault(name, field)
            layout.fields[name] = kind
            fields[column_key(name)] = name, default
    return types


def _check_name(name: n.Name, typed_as: dict[str, n.Name], report: Report) -> None:
    other = typed_as.setdefault(fold(name.text), name)
    if not name.text.strip():
        report.error("a card needs a name", name.span)
    elif other is not name:
        note = Note("the other card", other.span)
        report.error(
            f'"{name.text}" and "{other.text}" are typed alike', name.span, "rename one", note
        )


def _kind(card: n.Card, types: dict[str, _Fields], components: Components, report: Report) -> str:
    kinds = types.keys()
    if card.kind is None:
        hint = f'state one, as in "{next(iter(kinds), "Card")} in deck"'
        _error("this card has no type", card.name.span, hint, report)
        return ""
    if card.kind.text in types:
        return card.kind.text
    in_table = card.kind.span.place or card.kind.span.line_text.lstrip().startswith("|")
    if in_table and (same := [kind for kind in kinds if fold(kind) == fold(card.kind.text)]):
        return same[0]
    word = "_".join(re.findall(r"\w+", card.kind.text))
    hint = f'declare it with "type {word}"'
    if not word.isidentifier():
        hint = "a type's name starts with a letter"
    if card.kind.span.place:
        hint += '; if this column holds something else, use a "column" or "ignore" line'
    components.constants.missing("no card type", card.kind.text, card.kind.span, kinds, hint)
    return ""


def _values(
    card: n.Card,
    kind: str,
    fields: _Fields,
    components: Components,
    strays: StrayValues,
    report: Report,
) -> dict[str, Any]:
    constants, types = components.constants, components.layout.fields
    values: dict[str, Any] = {}
    blanks: dict[str, n.Cell] = {}
    misspelt = False
    for name, written in card.values:
        key = column_key(name.text)
        field, wanted = ("note", t.TEXT) if key == "note" else ("", t.UNKNOWN)
        if key in fields:
            field, wanted = fields[key][0], types[fields[key][0]]
            constants.symbols.refer(Namespace.FIELD, field, name.span, wanted)
        if isinstance(written, n.Cell) and not written.text:
            blanks[field] = written
        elif field in values and not isinstance(written, n.Cell):
            report.error(f"this card states its {field} twice", name.span, "keep one")
        elif field and isinstance(written, n.Cell):
            if not strays.is_unfit(name, written, wanted):
                values[field] = constants.cell(written, wanted, field)
        elif field and not isinstance(written, n.Cell):
            values[field] = constants.value(written, wanted).value
        elif (kind, name.text) not in components.book.dropped_fields:
            misspelt |= strays.add(name, written, kind, [each for each, _ in fields.values()])
    for field, default in fields.values():
        needed = not default and not types[field].depth and types[field] != t.UNKNOWN
        if needed and field not in values and not misspelt:
            _missing_field(card, kind, field, blanks.get(field), report)
        values.setdefault(field, default.value if default else types[field].blank)
    return values


def _missing_field(
    card: n.Card, kind: str, field: str, cell: n.Cell | None, report: Report
) -> None:
    hint = f'give it one, or give the type a default, as in "{field} = ..."'
    _error(f"this {kind} has no {field}", (cell or card.name).span, hint, report)


def _error(message: str, span: Span, hint: str, report: Report) -> None:
    """A mistake that may be made on every row of a table."""
    report.add_repeated(message, span, lambda: Diagnostic(message, span, hint))


def _brought(card: n.Card, components: Components) -> Iterator[int]:
    """The zone of each copy that the seats' deck lists hold."""
    decks = components.decks
    if decks and (zones := components.zones.get(decks.rules.zone.text)):
        for zone, deck in zip(zones[1], decks.brought.values(), strict=False):
            if entry := deck.cards.get(card.name.text):
                yield from [zone] * entry.copies


def _check_zone_of_decks(components: Components, report: Report) -> None:
    if components.decks:
        name, constants = components.decks.rules.zone, components.constants
        constants.symbols.refer(Namespace.VALUE, name.text, name.span, t.ZONE)
        hint = f'declare it as "zone {name.text} per player: hidden pile"'
        if name.text not in components.zones:
            constants.missing("no zone", name.text, name.span, components.zones, hint)
            return
        owners = [components.layout.zones[zone].owner for zone in components.zones[name.text][1]]
        if owners != [*range(1, components.layout.seats + 1)]:
            report.error("each seat needs one such zone for its deck", name.span, hint)


def _spare_copies(card: n.Card, components: Components) -> int:
    """Those that start in no zone. For a card that has no zone at all, `copies` says how many."""
    features, name = components.features, card.name.text
    spare = max(
        limits.MADE_BY_NAME * (name in features.made),
        limits.MADE_OF_ANY * features.makes_any,
        name in features.models,
        limits.SPARE_IN_POOL * bool(components.decks and not card.zone),
    )
    if (name in features.made or features.makes_any) and card.copies and not card.zone:
        return min(max(_copies(card, components), 0), limits.CARDS)
    return spare


def _copies(card: n.Card, components: Components) -> int:
    if isinstance(card.copies, n.Cell):
        return int(components.constants.cell(card.copies, t.NUMBER, "copies"))
    return int(components.constants.value(card.copies, t.NUMBER).value) if card.copies else 1


def _starts(
    card: n.Card, values: dict[str, Any], components: Components, report: Report
) -> list[int]:
    """The zone of each copy. In a zone per player, every seat gets that many."""
    constants, types = components.constants, components.layout.fields
    copies = _copies(card, components)
    if card.copies and not 0 <= copies <= limits.CARDS:
        _error(f"a card can have from 0 to {limits.CARDS:,} copies", card.copies.span, "", report)
        return []
    if card.only_if:
        fields = {name: ir.Const(values.get(name, of.blank), of) for name, of in types.items()}
        copies *= bool(constants.value(card.only_if, t.TRUTH, fields).value)
    if card.zone is None and _spare_copies(card, components):
        return []
    if card.zone is None:
        zone = next(iter(components.zones), "deck")
        zone = "deck" if "deck" in components.zones else zone
        message = "this card is in no zone, so it never comes into play"
        report.warn(message, card.name.span, f'add "in {zone}" after its type')
        return []
    if card.zone.text not in components.zones:
        hint = f'declare it, as in "zone {card.zone.text}: hidden pile"'
        constants.missing("no zone", card.zone.text, card.zone.span, components.zones, hint)
        return []
    constants.symbols.refer(Namespace.VALUE, card.zone.text, card.zone.span, t.ZONE)
    each = (zone for zone in components.zones[card.zone.text][1] for _ in range(copies))
    return [*islice(each, limits.CARDS + 1)]

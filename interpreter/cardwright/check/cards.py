"""Card types and cards, into the layout's tables."""

from typing import Any

from cardwright import limits
from cardwright.check import ir
from cardwright.check.components import BUILT_IN_FIELDS, Components
from cardwright.diagnostics import Note, Report, failure
from cardwright.engine import values as t
from cardwright.engine.layout import Face
from cardwright.syntax import nodes as n
from cardwright.syntax.tables import column_key
from cardwright.text import fold, listing, suggestion

#: For each field of a type, by the key of its column: its name and its default, if it has one.
_Fields = dict[str, tuple[str, ir.Const | None]]


def add_cards(components: Components, report: Report) -> None:
    layout = components.layout
    types = _card_types(components, report)
    typed_as: dict[str, n.Name] = {}
    for face, card in enumerate(components.book.all(n.Card), 1):
        _check_name(card.name, typed_as, report)
        kind = _kind(card, components, report)
        values = _values(card, kind, types[kind], components, report) if kind else {}
        note = values.pop("note", "")
        zones = _starts(card, values, components, report)
        if len(layout.names) + len(zones) > limits.CARDS + 1 or face > limits.CARDS:
            raise failure(f"a game can have at most {limits.CARDS:,} cards", card.span)
        cards = range(len(layout.names), len(layout.names) + len(zones))
        layout.faces.append(
            Face(card.name.text, kind, values, card.doc, note, card.name.span, cards)
        )
        layout.face_of += [face] * len(zones)
        layout.names += [card.name.text] * len(zones)
        layout.start += zones


def _card_types(components: Components, report: Report) -> dict[str, _Fields]:
    constants, layout = components.constants, components.layout
    types: dict[str, _Fields] = {}
    first: dict[str, n.Field] = {}
    for card_type in components.book.all(n.CardType):
        fields = types[card_type.name.text] = {}
        for field in card_type.fields:
            name, span = field.name.text, field.name.span
            kind = constants.type(field.type) if field.type else None
            default = (
                constants.value(field.default, kind or layout.fields.get(name))
                if field.default
                else None
            )
            kind = kind or (default.type if default else layout.fields.get(name, t.NUMBER))
            if name in BUILT_IN_FIELDS:
                report.error(f'every card has "{name}" already', span, "pick another name")
            elif kind.kind in ("card", "seat", "zone", "nothing"):
                hint = 'for another card, use "name"; for what changes in play, a variable per card'
                report.error(f"a printed field cannot be {kind}", span, hint)
                kind = t.UNKNOWN
            elif layout.fields.get(name, kind) != kind:
                note = Note(f"here it is {layout.fields[name]}", first[name].span)
                report.error(
                    f'"{name}" must be the same kind of value in every type', span, "", note
                )
                continue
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


def _kind(card: n.Card, components: Components, report: Report) -> str:
    kinds = components.layout.kinds[1:]
    if card.kind is None:
        hint = f'write its type after a colon, as in "{(kinds or ["Card"])[0]} in deck"'
        report.error("this card has no type", card.name.span, hint)
        return ""
    if card.kind.text in kinds:
        return card.kind.text
    in_table = not card.kind.span.source.name.endswith(".rules")
    if in_table and (same := [kind for kind in kinds if fold(kind) == fold(card.kind.text)]):
        return same[0]
    hint = f'declare it with "type {card.kind.text}"'
    components.constants.missing("no card type", card.kind.text, card.kind.span, kinds, hint)
    return ""


def _values(
    card: n.Card, kind: str, fields: _Fields, components: Components, report: Report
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
        if isinstance(written, n.Cell) and not written.text:
            blanks[field] = written
        elif field and isinstance(written, n.Cell):
            values[field] = constants.cell(written, wanted, field)
        elif field and not isinstance(written, n.Cell):
            values[field] = constants.value(written, wanted).value
        elif (kind, name.text) not in components.book.dropped_fields:
            misspelt |= _stray_field(name, written, kind, fields, report)
    for field, default in fields.values():
        if field not in values and not default and not misspelt and not types[field].depth:
            _missing_field(card, field, blanks.get(field), report)
        values.setdefault(field, default.value if default else types[field].blank)
    return values


def _stray_field(name: n.Name, written: n.Node, kind: str, fields: _Fields, report: Report) -> bool:
    """Reports a value for a field that the type lacks. True if that is an error."""
    near = suggestion(name.text, fields)
    message = f'{kind} has no field called "{name.text}"'
    if isinstance(written, n.Cell) and written.place and not near:
        report.warn(f"{message}, so this column is left out", name.span, 'title it "notes"')
        return False
    has = f"it has {listing(field for field, _ in fields.values())}" if fields else ""
    report.error(message, name.span, near or has)
    return True


def _missing_field(card: n.Card, field: str, cell: n.Cell | None, report: Report) -> None:
    message = f"{card.name.text} has no {field}"
    hint = f'give it one, or give the type a default, as in "{field} = ..."'
    place = f"{cell.place}: " if cell and cell.place else ""
    report.error(place + message, (cell or card.name).span, hint)


def _starts(
    card: n.Card, values: dict[str, Any], components: Components, report: Report
) -> list[int]:
    """The zone of each copy. In a zone per player, every seat gets that many."""
    constants, types = components.constants, components.layout.fields
    copies = 1
    if isinstance(card.copies, n.Cell):
        copies = constants.cell(card.copies, t.NUMBER, "copies")
    elif card.copies:
        copies = constants.value(card.copies, t.NUMBER).value
    if card.copies and not 0 <= copies <= limits.CARDS:
        report.error(f"a card can have from 0 to {limits.CARDS:,} copies", card.copies.span)
        return []
    if card.only_if:
        fields = {
            name: ir.Const(values.get(name, kind.blank), kind) for name, kind in types.items()
        }
        copies *= bool(constants.value(card.only_if, t.TRUTH, fields).value)
    if card.zone is None:
        zone = next(iter(components.zones), "deck")
        zone = "deck" if "deck" in components.zones else zone
        message = f"{card.name.text} is in no zone, so it never comes into play"
        report.warn(message, card.name.span, f'add "in {zone}" after its type')
        return []
    if card.zone.text not in components.zones:
        constants.missing("no zone", card.zone.text, card.zone.span, components.zones)
        return []
    return [zone for zone in components.zones[card.zone.text][1] for _ in range(copies)]

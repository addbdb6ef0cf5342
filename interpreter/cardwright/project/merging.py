"""What a patch makes of one definition, and which aspects of it the patch touches."""

from attrs import evolve

from cardwright.syntax import nodes as n
from cardwright.syntax.tables import column_key
from cardwright.text import fold


def restated(old: n.Definition, new: n.Definition) -> tuple[n.Definition, list[str]]:
    """`replace`. Kinds, defaults and a component's description stay, unless given anew."""
    match old, new:
        case n.Option(), n.Option():
            new = evolve(new, type=new.type or old.type, doc=new.doc or old.doc)
        case n.Zone() | n.Variable(), n.Zone() | n.Variable():
            new = evolve(new, doc=new.doc or old.doc)
        case n.Routine(), n.Routine():
            was = {parameter.name: parameter for parameter in old.parameters}
            new = evolve(
                new, parameters=tuple(_like(was.get(p.name, p), p) for p in new.parameters)
            )
    return new, ["*"]


def wrapping(inner: n.Routine, wrapper: n.Routine) -> n.Routine:
    """`wrap`. The wrapper is called as the rule inside it was."""
    parameters = (*map(_like, inner.parameters, wrapper.parameters),)
    parameters += wrapper.parameters[len(parameters) :]
    doc = "\n".join(filter(None, (inner.doc, wrapper.doc)))
    return evolve(wrapper, parameters=parameters, wrapped=inner, phase=inner.phase, doc=doc)


def _like(old: n.Field, new: n.Field) -> n.Field:
    return evolve(new, type=new.type or old.type, default=new.default or old.default)


def changed(old: n.Definition, new: n.Definition) -> tuple[n.Definition, list[str]]:
    """`change`, which leaves alone what it does not state."""
    match old, new:
        case n.Enum(), n.Enum():
            known = set(old.values)
            added = tuple(value for value in new.values if value not in known)
            printed = tuple(dict((*old.printed, *new.printed)).items())
            aspects = [*(value.text for value in added), *(name for name, _ in new.printed)]
            return evolve(old, values=old.values + added, printed=printed), aspects
        case n.CardType(), n.CardType():
            fields = {field.name.text: field for field in old.fields}
            for field in new.fields:
                was = fields.get(field.name.text, field)
                fields[field.name.text] = evolve(field, type=field.type or was.type)
            return evolve(old, fields=(*fields.values(),)), [f.name.text for f in new.fields]
        case n.Deck(), n.Deck():
            stated = [fold(line.card.text) for line in new.lines]
            kept = (line for line in old.lines if fold(line.card.text) not in stated)
            return evolve(old, lines=(*kept, *new.lines), doc=new.doc or old.doc), stated
        case n.Card(), n.Card():
            return _changed_card(old, new)
    return restated(old, new)


def relisted(old: n.Card, row: n.Card) -> n.Card:
    """A row of `replace cards`. A table cannot state behaviour, so the card keeps its own."""
    kept = {part: getattr(row, part) or getattr(old, part) for part in ("kind", "zone", "doc")}
    return evolve(row, members=old.members, **kept)


def _changed_card(old: n.Card, new: n.Card) -> tuple[n.Card, list[str]]:
    stated = {
        part: getattr(new, part)
        for part in ("kind", "zone", "copies", "doc", "only_if")
        if getattr(new, part) and getattr(new, part) != getattr(old, part)
    }
    values = {column_key(name.text): (name, value) for name, value in old.values}
    given = {
        column_key(name.text): (name, value)
        for name, value in new.values
        if not isinstance(value, n.Cell) or value.text
    }
    blocks = dict.fromkeys(map(_block_name, new.members))
    members = (*(m for m in old.members if _block_name(m) not in blocks), *new.members)
    # A loosely titled column's cell is left out if it does not fit, and the old value then stands.
    loose = (
        key for key, (name, _) in given.items() if isinstance(name, n.Column) and name.is_loose
    )
    merged = (*(values[key] for key in loose if key in values), *(values | given).values())
    card = evolve(old, values=merged, members=members, declarations=new.declarations, **stated)
    return card, [*stated, *(f"field {name}" for name in given), *blocks]


def _block_name(member: n.Routine | n.Trigger | n.Forbid | n.Change) -> str:
    """A changed card's block takes the place of the old one for the same event."""
    if isinstance(member, n.Routine):
        return f"block {member.name.text}"
    if isinstance(member, n.Change):
        return "changes"
    subject = member.event if isinstance(member, n.Trigger) else member.subject
    name = subject.name if isinstance(subject, n.Call) else subject
    timing = member.timing if isinstance(member, n.Trigger) else "forbid"
    return f"{timing} {name.text if isinstance(name, n.Name) else ''}"

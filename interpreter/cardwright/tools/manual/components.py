"""The parts of the manual that list things: the box, the table, the options and the cards."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import prod

from cardwright.engine.layout import Face, Layout, Per, Zone
from cardwright.engine.values import Kind
from cardwright.game import Game, components_of
from cardwright.syntax import nodes as n
from cardwright.text import counted, listing
from cardwright.tools.manual.document import (
    Entry,
    Gallery,
    Heading,
    Paragraph,
    Part,
    Remark,
    one_line,
    paragraphs,
    table,
    title_of,
)
from cardwright.tools.printing.box import copies_in_box


def box(game: Game) -> Iterator[Part]:
    copies, kinds = copies_in_box(game), _by_type(game)
    if not copies:
        return
    totals = {kind: sum(copies[face.name] for face in faces) for kind, faces in kinds.items()}
    each = [f"{total:,} × {title_of(kind)}" for kind, total in totals.items()]
    detail = f": {listing(each, most=len(each))}" if each[1:] else ""
    yield Paragraph(one_line(f"{counted(sum(copies.values()), 'card')}{detail}."))


def zones(game: Game) -> Iterator[Part]:
    components, rows = components_of(game), []
    layout, has_types = components.layout, len(_by_type(game)) > 1
    kinds: dict[int, Counter[str]] = {}
    for place, face in zip(layout.start[1:], layout.face_of[1:], strict=True):
        kinds.setdefault(place, Counter())[layout.faces[face].kind] += 1
    for written in sorted(components.book.all(n.Zone), key=lambda each: each.span.source.library):
        name = written.name.text
        _, numbers = components.zones[name]
        if not numbers:
            continue
        zone, start = layout.zones[numbers[0]], kinds.get(numbers[0], Counter())
        shape = _shape(written, [layout.zones[number] for number in numbers])
        sight = "all, the top card" if zone.top_shown else _sight(layout, numbers)
        if any(each.face_down_in == zone.number for each in layout.zones):
            sight += "; face down, the owner" if zone.owner else "; face down, nobody"
        held = str(start.total()) if start else ""
        held += f" ({', '.join(start)})" if start and has_types else ""
        rows.append([title_of(name) + (f" ({shape})" if shape else ""), sight, held, written.doc])
    yield from table(["Place", "Seen by", "Cards at first", "Purpose"], rows)


def _shape(written: n.Zone, zones: list[Zone]) -> str:
    is_pile = zones[0].pile
    if not (written.per or written.number):
        return "pile" if is_pile else ""
    number = len(zones) // len({zone.owner for zone in zones}) if written.number else 1
    how_many = counted(number, "pile") if is_pile else "one" if number == 1 else str(number)
    if not written.per:
        return how_many
    per = written.per.text.lower()
    return f"{how_many} each" if per == "player" else f"{how_many} for each {per}"


def _sight(layout: Layout, zones: list[int]) -> str:
    seats = range(1, layout.seats + 1)
    groups = [tuple(seat for seat in seats if layout.sees[z] >> seat & 1) for z in zones]
    owners = [layout.zones[zone].owner for zone in zones]
    if seats[1:] and groups == [(owner,) for owner in owners]:
        return "owner"
    others = [tuple(seat for seat in seats if seat != owner) for owner in owners]
    if all(owners) and groups == others:
        return "all but the owner"
    names = [
        {(): "nobody", (*seats,): "all"}.get(group)
        or f"{'seats' if group[1:] else 'seat'} {listing(map(str, group), most=len(group))}"
        for group in dict.fromkeys(groups)
    ]
    return names[0] if len(names) == 1 else f"by owner: {'; '.join(names)}"


def variables(game: Game, wanted: Iterable[n.Variable], as_written: bool) -> Iterator[Part]:
    components, rows = components_of(game), []
    layout = components.layout
    for written in wanted:
        variable = components.variables[written.name.text]
        variable = layout.row_starts.get(variable.slot, variable)
        traits = ["a row"] if written.number else []
        traits += [f"for each {written.per.text.lower()}"] if written.per else []
        if variable.slot + (variable.per == Per.PLAYER) in layout.slot_sees:
            traits.append("secret")
        name = written.name.text if as_written else title_of(written.name.text)
        name += f" ({', '.join(traits)})" if traits else ""
        rows.append([name, layout.show(variable.type, variable.initial), written.doc])
    yield from table(["Variable" if as_written else "Keep track of", "At first", "Meaning"], rows)


def options(game: Game) -> Iterator[Part]:
    rows = [
        [option.name.text, option_value(game, option.name.text), option.doc]
        for option in components_of(game).book.all(n.Option)
    ]
    yield from table(["Option", "Value", "Meaning"], rows)


def option_value(game: Game, name: str) -> str:
    components = components_of(game)
    option = components.options[name]
    return one_line(components.layout.show(option.type, option.value))


def decks(game: Game, with_lists: bool) -> Iterator[Part]:
    components = components_of(game)
    if not components.decks:
        return
    yield from paragraphs(f"Each player brings a deck. {components.decks.rules.doc}")
    docs = {deck.name.text: deck.doc for deck in components.book.all(n.Deck)}
    for name, deck in components.decks.declared.items() if with_lists else ():
        listed = ", ".join(f"{entry.copies} {card}" for card, entry in deck.cards.items())
        yield Entry(one_line(name), (*paragraphs(docs[name]), Remark(one_line(f"{listed}."))))


def cards(game: Game) -> Iterator[Part]:
    components, copies = components_of(game), copies_in_box(game)
    layout = components.layout
    types = {kind.name.text: kind for kind in components.book.all(n.CardType)}
    groups = _by_type(game)
    for kind, faces in groups.items():
        total = counted(sum(copies[face.name] for face in faces), "card")
        if [*groups] != ["Card"]:
            yield Heading(f"{title_of(kind)} ({total})")
        yield from paragraphs(types[kind].doc)
        yield Gallery(tuple(face.name for face in faces))
        fields = [field.name.text for field in types[kind].fields]
        fields = [name for name in fields if name not in layout.looks.hidden_fields]
        if whole := _as_full_pack(layout, faces, fields, copies):
            yield Paragraph(one_line(whole))
            continue
        rows = [
            [
                f.name,
                str(copies[f.name]),
                *(_cell(layout, f, name) for name in fields),
                f.text,
                f.note,
            ]
            for f in faces
        ]
        yield from table(["Name", "Copies", *map(title_of, fields), "Text", "Note"], rows)


def _by_type(game: Game) -> dict[str, list[Face]]:
    layout, copies = components_of(game).layout, copies_in_box(game)
    kinds: dict[str, list[Face]] = {kind: [] for kind in layout.kinds}
    for face in layout.faces[1:]:
        if face.name in copies:
            kinds[face.kind].append(face)
    return {kind: faces for kind, faces in kinds.items() if faces}


def _cell(layout: Layout, face: Face, field: str) -> str:
    """Blank for no, nothing and an empty list, so that what a card has stands out."""
    kind, value = layout.fields[field], face.values[field]
    return (
        layout.show(kind, value) if value or (kind.kind == Kind.NUMBER and not kind.depth) else ""
    )


def _as_full_pack(
    layout: Layout, faces: list[Face], fields: list[str], copies: dict[str, int]
) -> str:
    """Cards that are just every suit with every rank, or the like, need no table."""
    kinds = [layout.fields[name] for name in fields]
    if len(fields) < 2 or any(kind.kind != Kind.ENUM or kind.depth for kind in kinds):
        return ""
    values = [[*dict.fromkeys(_cell(layout, face, name) for face in faces)] for name in fields]
    mixes = {tuple(face.values[name] for name in fields) for face in faces}
    counts = {copies[face.name] for face in faces}
    is_full = len(faces) == len(mixes) == prod(map(len, values)) and min(map(len, values)) > 1
    if not is_full or len(counts) > 1 or any(face.text or face.note for face in faces):
        return ""
    each = (
        f"{title_of(name).lower()} ({', '.join(shown)})"
        for name, shown in zip(fields, values, strict=True)
    )
    names = ", ".join(face.name for face in faces)
    how_many = "is one" if counts == {1} else f"are {max(counts)}"
    return f"There {how_many} for each {listing(each)}. They are called {names}."

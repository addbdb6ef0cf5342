"""The zones and variables as rows. Where they do not fit, the zones that matter least give way."""

from collections.abc import Collection, Iterator
from itertools import groupby

from cardwright.engine.layout import Layout
from cardwright.engine.observation import (
    SeenCard,
    SeenZone,
    Table,
)
from cardwright.engine.values import NUMBER
from cardwright.engine.view import in_words
from cardwright.present.card_text import figures, named
from cardwright.present.styled_text import (
    FAINT,
    STRONG,
    StyledLine,
    clipped,
    flowed,
    hanging,
    styled,
    width_of,
)
from cardwright.present.wording import spoken
from cardwright.text import counted

_WIDEST_GUTTER = 16
#: The weight of a zone that is picked from. Your own hand weighs more, and all others less.
_IN_USE = 4


def table_rows(
    table: Table, width: int, most: int | None = None, in_use: Collection[str] = ()
) -> list[StyledLine]:
    """`in_use` has the labels of the zones that the moves on offer pick from."""
    places = sorted(table.zones, key=lambda place: _order(table, place))
    listed = [place for place in places if any(card.face for card in place.cards)]
    gutter = min(max((len(p.zone.label) for p in listed), default=0) + 2, _WIDEST_GUTTER)
    forms = {p.zone.label: _forms(table.layout, p, width, gutter) for p in listed}
    weights = {p.zone.label: _weight(table.layout, p, in_use) for p in listed}
    variables = flowed([*_variables(table)], width, " | ")
    empties = _empties(places)
    # Such as discards: better counted than listed at the cost of cards that are in use.
    heaps = [p.zone.label for p in listed if weights[p.zone.label] == 1 and not p.zone.pile]
    if most is not None:
        # Each zone takes a row at least, so there is no need to shrink the others one by one.
        kept = {*sorted(forms, key=weights.__getitem__, reverse=True)[: max(most, 1)]}
        forms = {label: each for label, each in forms.items() if label in kept}
    while True:
        rest = [_count(p) for p in places if p.zone.label not in forms and p.cards]
        counts = flowed(rest + empties, width, " | ")
        rows = [*counts, *variables, *(row for each in forms.values() for row in each[0])]
        if most is None or len(rows) <= most:
            return rows
        if empties and len(counts) > 1:
            empties = []
            continue
        shorter = [label for label, each in forms.items() if each[1:]]
        longest = max(shorter, key=lambda label: len(forms[label][0]) / weights[label], default="")
        spare = [label for label in heaps if label in forms]
        if spare and (not longest or weights[longest] >= _IN_USE):
            del forms[spare[0]]
        elif longest:
            del forms[longest][0]
        elif len(variables) > 1:
            variables = [clipped([*variables[0], *variables[1]], width)]
        elif len(forms) > 1 and len(counts) < most:
            del forms[min(forms, key=weights.__getitem__)]
        else:
            note = [styled('(there is more: type "look")', FAINT)] if most > 1 else []
            return [*note, *rows[-max(most - 1, 1) :]]


def zone_rows(layout: Layout, place: SeenZone, width: int) -> list[StyledLine]:
    """One zone in full."""
    if not any(card.face for card in place.cards):
        return [_count(place)]
    return _forms(layout, place, width, min(len(place.zone.label) + 2, _WIDEST_GUTTER))[0]


def _order(table: Table, place: SeenZone) -> tuple[bool, bool, int]:
    """As at a real table: the middle, then the other players, and nearest of all your own hand."""
    owner = place.zone.owner
    return place.is_hand, bool(owner) and owner == table.seat, owner


def _weight(layout: Layout, place: SeenZone, in_use: Collection[str]) -> float:
    zone = place.zone
    if place.is_hand:
        return 100
    # Cards that start face up are a market or a board, which players plan around.
    laid_out = not zone.pile and zone.number in layout.start
    return _IN_USE if laid_out or zone.label in in_use else 2 if zone.owner else 1


def _empties(places: list[SeenZone]) -> list[StyledLine]:
    """Zones of one name that are all empty are named once."""
    filled = {place.zone.name for place in places if place.cards}
    zones = (place.zone for place in places if not place.cards)
    names = dict.fromkeys(zone.label if zone.name in filled else zone.name for zone in zones)
    return [styled(f"empty: {', '.join(names)}", FAINT)] if names else []


def _count(place: SeenZone) -> StyledLine:
    amount = counted(len(place.cards), "card") if place.cards else "empty"
    return styled(f"{place.zone.label}: {amount}", "" if place.cards else FAINT)


def _forms(layout: Layout, place: SeenZone, width: int, gutter: int) -> list[list[StyledLine]]:
    """Ever shorter ways to draw a zone: with figures, by name alone, and as one row."""
    width -= gutter
    runs = [(card, len([*same])) for card, same in groupby(place.cards)]
    names = [named(layout, *run) for run in runs]
    facts = [figures(layout, card.face) for card, _ in runs]
    full = [
        name + styled(f" ({each})" if each else "") for name, each in zip(names, facts, strict=True)
    ]
    brief = [full[0], *names[1:]] if place.zone.pile else names
    if place.zone.pile and len(runs) > 1:
        full, brief = ([[*each[0], ("", " over "), *each[1]], *each[2:]] for each in (full, brief))
        runs[:2] = [(runs[0][0], runs[0][1] + runs[1][1])]
    bodies = [flowed(full, width), flowed(brief, width), [_one_row(brief, runs, width)]]
    if not place.zone.pile and all(facts) and len({*facts}) < len(facts):
        bodies[0] = min(_by_figures(names, facts, width), bodies[0], key=len)
    label = clipped(styled(place.zone.label, STRONG if place.is_hand else ""), width + gutter)
    forms: list[list[StyledLine]] = []
    for body in bodies:
        rows = hanging(label, gutter, body)
        if not forms or len(rows) < len(forms[-1]):
            forms.append(rows)
    return forms


def _by_figures(names: list[StyledLine], facts: list[str], width: int) -> list[StyledLine]:
    """A row for the cards that share their figures."""
    groups: dict[str, list[StyledLine]] = {}
    for name, shared in zip(names, facts, strict=True):
        groups.setdefault(shared, []).append(name)
    return [
        row
        for shared, (first, *more) in groups.items()
        for row in flowed([styled(f"{shared}: ") + first, *more], width)
    ]


def _one_row(pieces: list[StyledLine], runs: list[tuple[SeenCard, int]], width: int) -> StyledLine:
    row: StyledLine = []
    left = sum(copies for _, copies in runs)
    for piece, (_, copies) in zip(pieces, runs, strict=True):
        spare = width - (len(f" and {left - copies} more") if left > copies else 0)
        if row and width_of(row) + 2 + width_of(piece) > spare:
            break
        row += [("", ", "), *piece] if row else clipped(piece, spare)
        left -= copies
    return [*row, ("", (f" and {left} more" if left else ""))]


def _variables(table: Table) -> Iterator[StyledLine]:
    """Those that are set: a `no` or a `nothing` says too little to take room."""
    for variable, seen in groupby(table.variables, lambda each: each.variable):
        name, values = spoken(variable.name), {each.owner: each.value for each in seen}
        if variable.type != NUMBER:
            values = {owner: value for owner, value in values.items() if value}
        elif len(values) == len(table.layout.owners_of(variable)):
            yield styled(f"{name}: {', '.join(map(str, values.values()))}")
            continue
        for owner, value in values.items():
            label = f"{name}[{owner}]" if owner else name
            words = in_words(table.layout, variable.type, value)
            yield styled(label if value is True else f"{label}: {words}")

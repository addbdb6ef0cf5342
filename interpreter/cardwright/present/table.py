"""The zones and tallies as rows: what is drawn, what is only counted, and in which order."""

from collections.abc import Collection, Sequence

from attrs import evolve

from cardwright.engine.layout import Layout
from cardwright.engine.looks import Shape
from cardwright.engine.observation import LaidZone, Observation
from cardwright.present.arrangement import side_by_side, stacked
from cardwright.present.changes import in_force
from cardwright.present.fitting import Part, Sheet, Weight
from cardwright.present.palette import Palette
from cardwright.present.styled_text import FAINT, StyledLine, flowed, hanging, styled
from cardwright.present.tallies import Tally, tallies
from cardwright.present.tally_rows import grid, in_line, suits_grid
from cardwright.present.wording import Wording, spoken
from cardwright.present.zone_rows import ZoneDrawer, label_of
from cardwright.text import counted

_WIDEST_GUTTER = 16
#: Those of the counts and tallies, above the zones.
_USUAL_TOP_ROWS = 2
_IN_FORCE = "in force: "


def table_rows(
    seen: Observation,
    palette: Palette,
    width: int,
    most: int | None = None,
    in_use: Collection[str] = (),
) -> list[StyledLine]:
    """`in_use` has the labels of the zones that the moves on offer pick from."""
    wording = Wording(seen.table.layout, seen.table.seat)
    places = sorted(stacked(seen.display), key=lambda place: _order(place, wording))
    groups = [group for group in side_by_side(places) if _is_drawn(group, wording)]
    weights = [max(_weight(x, wording, in_use) for x in group) for group in groups]
    # Each takes a row at least, so there is no need to draw those that cannot be kept.
    kept = sorted(sorted(range(len(groups)), key=lambda at: -weights[at])[: most and max(most, 1)])
    gutter = min(max((len(label_of(groups[at])) for at in kept), default=0) + 2, _WIDEST_GUTTER)
    drawer = ZoneDrawer(wording, palette, width, gutter)
    forms = [drawer.forms(groups[at]) for at in kept]
    if most is not None and sum(len(each[0]) for each in forms) + _USUAL_TOP_ROWS > most:
        forms = [evolve(drawer, is_tight=True).forms(groups[at]) for at in kept]
    zones = [Part(x, weights[at], _counts(groups[at])) for x, at in zip(forms, kept, strict=True)]
    drawn = {place.zone for at in kept for place in groups[at]}
    sizes = _sizes_by_seat(places, [place for place in places if place.zone not in drawn])
    others = [x for x in places if x.zone not in drawn and spoken(x.zone.name) not in sizes]

    shown = tallies(seen.display, wording)
    has_hand = any(_is_held(place, wording) and place.zone in drawn for place in places)
    own = [x for x in shown if has_hand and x.is_figure and [*x.texts] == [wording.reader]]
    above = _tallies([*sizes.values(), *(x for x in shown if x not in own)], drawer)
    below = [styled(f"{tally.label}: {tally.texts[wording.reader]}") for tally in own]
    beneath = hanging([], gutter, flowed(below, width - gutter, " | ")) if below else []
    lasting = flowed([*map(styled, in_force(seen.table, wording))], width - len(_IN_FORCE), " | ")
    if lasting:
        rows = hanging(styled(_IN_FORCE.rstrip()), len(_IN_FORCE), lasting)
        count = styled(f"{_IN_FORCE}{counted(len(seen.table.lasting), 'effect')}")
        zones.insert(0, Part([rows], Weight.TALLIES, [count]))
    parts = [Part(above, Weight.TALLIES), *zones, Part([beneath], Weight.HAND)]
    return Sheet(parts, _counts(others), _empties(wording.layout, others, places), width).rows(most)


def zone_rows(place: LaidZone, wording: Wording, palette: Palette, width: int) -> list[StyledLine]:
    """One zone in full, however it lies."""
    if not _has_more_than_a_count(place, wording):
        return [_count(place)]
    place = evolve(place, spread=0, shape=None if place.shape is Shape.HEAP else place.shape)
    gutter = min(len(place.zone.label) + 2, _WIDEST_GUTTER)
    return ZoneDrawer(wording, palette, width, gutter).forms([place])[0]


def _order(place: LaidZone, wording: Wording) -> tuple[bool, bool, int, int]:
    """As at a real table: the middle, then the other players, and nearest of all your own hand."""
    zone = place.zone
    is_own = zone.owner == wording.reader != 0
    return _is_held(place, wording), is_own, zone.owner, zone.face_down_in or zone.number


def _is_drawn(group: Sequence[LaidZone], wording: Wording) -> bool:
    """Otherwise it is counted. Places that lie side by side stay in sight while they are empty."""
    if group[1:]:
        return True
    return group[0].shape is not Shape.COUNT and _has_more_than_a_count(group[0], wording)


def _has_more_than_a_count(place: LaidZone, wording: Wording) -> bool:
    if wording.has_places(place.zone) and (place.zone.face_down_in or _is_held(place, wording)):
        return bool(place.cards)
    return any(laid.card.face or laid.card.clues for laid in place.cards)


def _is_held(place: LaidZone, wording: Wording) -> bool:
    """It is the viewer's hand, even if it faces away."""
    faces_away = wording.has_places(place.zone) and wording.is_hand(place.zone)
    return place.is_hand or (faces_away and place.zone.owner == wording.reader)


def _weight(place: LaidZone, wording: Wording, in_use: Collection[str]) -> Weight:
    zone = place.zone
    if _is_held(place, wording):
        return Weight.HAND
    # Cards that start face up are a market or a board, which players plan around.
    is_board = not zone.pile and zone.number in wording.layout.start
    is_laid_out = place.shape in (Shape.ROW, Shape.ROWS, Shape.COLUMN) or wording.has_places(zone)
    if is_board or is_laid_out or zone.label in in_use:
        return Weight.IN_USE
    if zone.owner:
        return Weight.SPARE if place.shape is Shape.HEAP else Weight.OF_NOTE
    # The top of a pile in the middle is often what must be matched, or may be taken.
    return Weight.OF_NOTE if zone.pile else Weight.SPARE


def _sizes_by_seat(places: Sequence[LaidZone], undrawn: Sequence[LaidZone]) -> dict[str, Tally]:
    """The zones that each seat has one of, where several of them are only counted."""
    names = [place.zone.name for place in undrawn if place.zone.owner and place.cards]
    found = {}
    for name in dict.fromkeys(names):
        same = [
            place for place in places if place.zone.name == name and not place.zone.face_down_in
        ]
        sizes = {place.zone.owner: counted(len(place.cards), "card") for place in same}
        if names.count(name) > 1 and len(sizes) == len(same):
            found[spoken(name)] = Tally(spoken(name), dict(sorted(sizes.items())))
    return found


def _tallies(shown: Sequence[Tally], drawer: ZoneDrawer) -> list[list[StyledLine]]:
    """With a grid for those of the seats, and without."""
    wording, width = drawer.wording, drawer.width

    def in_lines(some: Sequence[Tally], is_brief: bool = False) -> list[StyledLine]:
        return flowed([in_line(tally, wording, is_brief) for tally in some], width, " | ")

    forms = [in_lines(shown), in_lines([*map(_without_units, shown)], is_brief=True)]
    by_seat = [tally for tally in shown if suits_grid(tally)]
    if sum(len(tally.texts) for tally in by_seat) > 2 and wording.layout.seats > 1:
        grids = (
            grid(each, wording, width, drawer.gutter)
            for each in (by_seat, [*map(_without_units, by_seat)])
        )
        if rows := next(filter(None, grids), None):
            forms[0] = [*in_lines([tally for tally in shown if tally not in by_seat]), *rows]
    return forms if len(forms[1]) < len(forms[0]) else forms[:1]


def _without_units(tally: Tally) -> Tally:
    amounts = {seat: text.partition(" ") for seat, text in tally.texts.items()}
    if all(unit in ("card", "cards") for _, _, unit in amounts.values()):
        return tally._replace(texts={seat: amount[0] for seat, amount in amounts.items()})
    return tally


def _empties(
    layout: Layout, undrawn: Sequence[LaidZone], places: Sequence[LaidZone]
) -> list[StyledLine]:
    """Zones of one name that are all empty are named once."""
    filled = {place.zone.name for place in places if place.cards}
    covered = {place.zone.face_down_in for place in places}
    empty = (place for place in undrawn if not place.cards and place.zone.number not in covered)
    zones = [place.zone for place in empty if not _is_passing(layout, place)]
    names = dict.fromkeys(zone.label if zone.name in filled else zone.name for zone in zones)
    return [styled(f"empty: {spoken(', '.join(names))}", FAINT)] if names else []


def _is_passing(layout: Layout, place: LaidZone) -> bool:
    """A place in the middle where cards are spread out now and then, such as a trick. It is
    nothing to see while it is empty."""
    is_spread = not place.zone.pile or place.shape is Shape.ROW
    return is_spread and not place.zone.owner and place.zone.number not in layout.start


def _counts(places: Sequence[LaidZone]) -> list[StyledLine]:
    return [_count(place) for place in places if place.cards]


def _count(place: LaidZone) -> StyledLine:
    amount = counted(len(place.cards), "card") if place.cards else "empty"
    return styled(f"{spoken(place.zone.label)}: {amount}", "" if place.cards else FAINT)

"""Zones drawn as rows of text, each in ever shorter forms, from which the table takes its pick."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, zip_longest

from attrs import evolve, frozen

from cardwright.engine.looks import Shape
from cardwright.engine.observation import LaidCard, LaidZone
from cardwright.present.arrangement import first_to_last, row_heading
from cardwright.present.card_text import Fact, facts, marks, unmistakable
from cardwright.present.palette import Palette
from cardwright.present.styled_text import (
    FAINT,
    STRONG,
    StyledLine,
    clipped,
    flowed,
    hanging,
    padded,
    styled,
    width_of,
)
from cardwright.present.wording import Wording, place_in_row, spoken

#: The rows that follow a zone's label.
_Body = list[StyledLine]
#: A card, and how many like it lie together.
_Run = tuple[LaidCard, int]
_NARROWEST_COLUMN = 8


def label_of(places: Sequence[LaidZone]) -> str:
    zone = places[0].zone
    if not places[1:]:
        return spoken(zone.label.partition(" (")[0] if zone.face_down_in else zone.label)
    return spoken(f"{zone.name}[{zone.owner}]" if zone.owner else zone.name)


@frozen
class ZoneDrawer:
    wording: Wording
    palette: Palette
    width: int
    #: The width of the labels.
    gutter: int
    #: Not everything fits in its fullest form.
    is_tight: bool = False

    def forms(self, places: Sequence[LaidZone]) -> list[list[StyledLine]]:
        """Of one zone, or of several that lie side by side."""
        first = places[0]
        if places[1:]:
            bodies = self._columns(places) if first.shape is Shape.COLUMN else self._heaps(places)
        elif self.wording.has_places(first.zone):
            bodies = self._by_place(first)
        else:
            bodies = self._rows(first) if first.shape is Shape.ROWS else self._list(first)
        label = clipped(styled(label_of(places), STRONG if first.is_hand else ""), self.width)
        forms: list[list[StyledLine]] = []
        for body in bodies:
            rows = hanging(label, self.gutter, body)
            if not forms or len(rows) < len(forms[-1]):
                forms.append(rows)
        return forms

    @property
    def _room(self) -> int:
        return self.width - self.gutter

    def _named(self, laid: LaidCard, copies: int = 1, figures: str = "") -> StyledLine:
        layout, card = self.wording.layout, laid.card
        if card.face is None:
            line = styled(f"{copies} unseen")
        else:
            style = self.palette.style(layout, card.face) + (" italic" if laid.is_sideways else "")
            line = styled(unmistakable(layout, card.name), style)
            if card.copy_of:
                line += styled(f" as {card.copy_of.name}")
            line += styled(f" x{copies}" if copies > 1 else "")
        if card.host:
            line += styled(f" on {unmistakable(layout, card.host.name)}")
        player = self.wording.seat(laid.played_by) if laid.played_by else ""
        if aside := "; ".join(filter(None, (figures, player))):
            line += styled(f" ({aside})")
        if changes := marks(self.wording, laid):
            line += styled(f" [{', '.join(changes)}]")
        return line

    def _facts(self, laid: LaidCard, but_for: str = "") -> str:
        """`but_for` is one that the screen has said already, such as `tier 3`."""
        found = facts(self.wording.layout, laid.card)
        return ", ".join(fact.text for fact in found if fact.text != but_for)

    def _with_legend(self, runs: Sequence[_Run]) -> _Body:
        """With the names of the usual numbers said once: `attack/health: Bear (2/3, guard)`."""

        def numbers(some: Sequence[Fact]) -> tuple[str, ...]:
            return tuple(fact.name for fact in some if fact.number)

        each = [facts(self.wording.layout, card.card) for card, _ in runs]
        usual = Counter(names for some in each if (names := numbers(some))[1:]).most_common(1)
        if not usual:
            return []
        legend, pieces = usual[0][0], []
        for run, some in zip(runs, each, strict=True):
            texts = [fact.text for fact in some]
            if numbers(some) == legend:
                others = (fact.text for fact in some if not fact.number)
                texts = ["/".join(fact.number for fact in some if fact.number), *others]
            pieces.append(self._named(*run, ", ".join(texts)))
        return self._headed("/".join(map(spoken, legend)), pieces)

    def _list(self, place: LaidZone) -> list[_Body]:
        """With figures, by name alone, and as one row."""
        runs, beneath = _spread(place)
        figures = [self._facts(card) for card, _ in runs]
        names = [self._named(*run) for run in runs]
        full = [self._named(*run, each) for run, each in zip(runs, figures, strict=True)]
        sizes = [copies for _, copies in runs]
        is_top_first = place.zone.pile and place.shape not in (Shape.ROW, Shape.COLUMN)
        brief = [full[0], *names[1:]] if is_top_first else names
        if beneath:
            more = styled(f"{beneath} more")
            at = len(runs) if is_top_first else 0
            full, brief = ([*each[:at], more, *each[at:]] for each in (full, brief))
            sizes.insert(at, beneath)
        if is_top_first and full[1:]:
            full, brief = ([[*x[0], ("", " over "), *x[1]], *x[2:]] for x in (full, brief))
            sizes[:2] = [sizes[0] + sizes[1]]
        if place.zone.pile and not is_top_first:
            shortest = _end_of_row(brief, sizes, self._room)
        else:
            shortest = _start_of_row(brief, sizes, self._room)
        bodies = [flowed(each, self._room, keeps_whole=True) for each in (full, brief)]
        bodies.append([shortest])
        if not place.zone.pile and all(figures) and 2 * len({*figures}) <= len(figures):
            bodies[0] = min(self._by_figures(names, figures), bodies[0], key=len)
        if not (is_top_first or beneath) and (packed := self._with_legend(runs)):
            # It says as much, but it is less plain, so it has to save some room.
            if len(packed) + (1 if self.is_tight else 2) <= len(bodies[0]):
                bodies[0] = packed
            else:
                bodies.insert(1, packed)
        return bodies

    def _by_place(self, place: LaidZone) -> list[_Body]:
        """Each after its number. Short of room, only an unseen card keeps all its clues."""
        start = styled("face down: ") if place.zone.face_down_in else []

        def piece(number: int, laid: LaidCard, is_brief: bool) -> StyledLine:
            lead, card = styled(f"#{number} ", FAINT), laid.card
            if not card.face:
                changes = marks(self.wording, laid)
                return lead + styled(f"? [{', '.join(changes)}]" if changes else "?")
            if not is_brief:
                return lead + self._named(laid, figures=self._facts(laid))
            told = tuple(clue for clue in card.clues if clue.holds)
            return lead + self._named(evolve(laid, card=evolve(card, clues=told)))

        bodies = []
        for is_brief in (False, True):
            first, *more = (piece(*each, is_brief) for each in enumerate(place.cards, 1))
            bodies.append(flowed([start + first, *more], self._room, " | "))
        return [
            *bodies,
            [_start_of_row([start + first, *more], [1] * len(place.cards), self._room)],
        ]

    def _by_figures(self, names: list[StyledLine], figures: list[str]) -> _Body:
        """A row for the cards that share their figures."""
        groups: dict[str, list[StyledLine]] = {}
        for name, shared in zip(names, figures, strict=True):
            groups.setdefault(shared, []).append(name)
        return [row for shared, group in groups.items() for row in self._headed(shared, group)]

    def _headed(self, heading: str, pieces: Sequence[StyledLine]) -> _Body:
        start = styled(f"{heading}: " if heading else "")
        return flowed([start + pieces[0], *pieces[1:]], self._room, keeps_whole=True)

    def _rows(self, place: LaidZone) -> list[_Body]:
        full, brief = _Body(), _Body()
        for row in place.rows:
            heading, runs = row_heading(self.wording.layout, place, row), _runs(row.cards)
            names = [self._named(*run) for run in runs]
            figures = [self._facts(card, heading) for card, _ in runs]
            brief += self._headed(heading, names)
            if len({*figures}) == 1:
                full += self._headed(", ".join(filter(None, (heading, figures[0]))), names)
            else:
                each = [self._named(*run, own) for run, own in zip(runs, figures, strict=True)]
                full += self._headed(heading, each)
        return [full, brief, *self._list(place)[1:]]

    def _heaps(self, places: Sequence[LaidZone]) -> list[_Body]:
        """The top card of each."""

        def top(place: LaidZone, has_figures: bool) -> StyledLine:
            heading = styled(f"{place_in_row(place.zone)}: ")
            if not place.cards:
                return heading + styled("empty", FAINT)
            card = place.cards[0]
            copies = 1 if card.card.face else len(place.cards)
            return heading + self._named(card, copies, self._facts(card) if has_figures else "")

        tops = ([top(place, has_figures) for place in places] for has_figures in (True, False))
        return [flowed(each, self._room, " | ") for each in tops]

    def _columns(self, places: Sequence[LaidZone]) -> list[_Body]:
        """Upright as on a table; failing that a row each; failing that just their ends."""
        headings = [place_in_row(place.zone) for place in places]
        bodies, lying = list[_Body](), list[_Body]()
        for has_figures in (True, False):
            columns = [self._column(place, has_figures) for place in places]
            headed = [*zip(headings, columns, strict=True)]
            upright = _upright([[styled(top, FAINT), *cells] for top, cells in headed], self._room)
            bodies += [upright] if upright else []
            lying.append([row for each in headed for row in self._headed(*each)])
        return [*bodies, *lying, self._heaps(places)[-1]]

    def _column(self, place: LaidZone, has_figures: bool) -> list[StyledLine]:
        return [
            self._named(card, copies, self._facts(card) if has_figures else "")
            if card.card.face
            else styled(f"{copies} down", FAINT)
            for card, copies in _runs(first_to_last(place))
        ] or [styled("empty", FAINT)]


def _runs(cards: Sequence[LaidCard]) -> list[_Run]:
    return [(card, len([*same])) for card, same in groupby(cards)]


def _spread(place: LaidZone) -> tuple[list[_Run], int]:
    """The cards that are spread out, in the order of reading, and how many lie beneath them."""
    cards = place.cards
    spread = place.spread or (1 if place.shape is Shape.HEAP and place.zone.pile else 0)
    # A heap of like cards is as short in full, and a face-down one may lie over a card that shows.
    if spread and len(_runs(cards)) > 1 and cards[0].card.face:
        cards = cards[:spread]
    shown = evolve(place, rows=(evolve(place.rows[0], cards=cards),))
    is_laid_out = place.shape in (Shape.ROW, Shape.COLUMN)
    return _runs(first_to_last(shown) if is_laid_out else cards), len(place.cards) - len(cards)


def _upright(columns: list[list[StyledLine]], width: int) -> _Body:
    """Empty if they do not fit."""
    widths = [max(_NARROWEST_COLUMN, *(width_of(x) + 2 for x in column)) for column in columns]
    if sum(widths) - 2 > width:
        return []
    rows = zip_longest(*columns, fillvalue=StyledLine())
    return [[x for cell in zip(row, widths, strict=True) for x in padded(*cell)] for row in rows]


def _start_of_row(pieces: list[StyledLine], sizes: list[int], width: int) -> StyledLine:
    shown, left = _fitting(pieces, sizes, width)
    return [*_with_commas(shown), ("", f" and {left} more" if left else "")]


def _end_of_row(pieces: list[StyledLine], sizes: list[int], width: int) -> StyledLine:
    shown, left = _fitting(pieces[::-1], sizes[::-1], width)
    return [("", f"{left} more, " if left else ""), *_with_commas(shown[::-1])]


def _fitting(
    pieces: list[StyledLine], sizes: list[int], width: int
) -> tuple[list[StyledLine], int]:
    """The first pieces that fit in one row, and how many cards that leaves out."""
    shown: list[StyledLine] = []
    left = sum(sizes)
    for piece, copies in zip(pieces, sizes, strict=True):
        spare = width - (len(f" and {left - copies} more") if left > copies else 0)
        if shown and width_of(_with_commas([*shown, piece])) > spare:
            break
        shown.append(clipped(piece, spare))
        left -= copies
    return shown, left


def _with_commas(pieces: Sequence[StyledLine]) -> StyledLine:
    return [each for piece in pieces for each in (("", ", "), *piece)][1:]

"""The parts of the tensor for what cards have besides their faces, taken from a seat's table."""

from cardwright.engine.abilities import Changeable, Role
from cardwright.engine.encoding import Encoding, Numbers
from cardwright.engine.layout import Layout
from cardwright.engine.observation import Altered, SeenCard, SeenZone, Table
from cardwright.research.survey import Survey

#: Of a zone whose unknown cards can differ, this many are given one by one.
_PLACES = 10


class Marks:
    def __init__(self, encoding: Encoding, layout: Layout, found: Survey) -> None:
        self._encoding, self._layout, start = encoding, layout, encoding.size
        zones, faces = len(layout.zones) - 1, len(layout.faces) - 1
        self._faces, add = faces, encoding.add
        self._attached = add("attached", zones * found.attaches, faces)
        self._hosts = add("hosts", zones * found.attaches, faces)
        self._widths = {x: encoding.width(x.type) for x in layout.card_variables}
        # Twins in one zone are added up. Wider values would take too much room by zone.
        self._variables = {
            x: add(f"variable {x.name}", *((zones, faces) if width == 1 else (faces, width)))
            for x, width in self._widths.items()
        }
        closed = (
            zone
            for zone, sees in zip(layout.zones[1:], layout.sees[1:], strict=True)
            if zone.face_down_in or (found.clues and sees != layout.everyone)
        )
        self._rows = {zone.number: row for row, zone in enumerate(closed)}
        self._clues = {clue: column for column, clue in enumerate(found.clues)}
        self._places = add("places", len(self._rows), _PLACES, faces + 1)
        self._told = add("clues", len(self._rows), _PLACES, len(self._clues))
        self._unseen_width = sum(self._widths.values()) if layout.face_down_zones else 0
        self._unseen = add("face-down variables", len(self._rows), _PLACES, self._unseen_width)
        abilities = layout.abilities
        self._copies = add("copies", zones * (abilities.shown is not None), faces)
        self._silenced = add("silenced", zones * (abilities.acting is not None), faces)
        self._taken = add("taken", zones * (abilities.first_owners is not None), faces)
        self._changed = {
            (x.name, x.is_of_seats): add(f"changed {x.name}", *self._shape(x))
            for x in abilities.changeables
        }
        blocks = ((x.rule, x.duration) for x in abilities.lines if x.role is Role.BLOCK)
        self._blocks = {block: row for row, block in enumerate(dict.fromkeys(blocks))}
        self._lasting = add("lasting", len(self._blocks), layout.seats + 1)
        self.is_needed = encoding.size > start

    def _shape(self, figure: Changeable) -> tuple[int, ...]:
        width = self._encoding.width(figure.type)
        if figure.is_of_seats:
            return self._layout.seats, width
        return (len(self._layout.zones) - 1, self._faces) if width == 1 else (self._faces, width)

    def write(self, table: Table, out: Numbers) -> None:
        for block in table.lasting:
            row = self._blocks[block.rule, block.duration]
            out[self._lasting + row * (self._layout.seats + 1) + block.seat] += 1
        for seen in table.variables:
            if altered := seen.altered:
                start = (seen.owner - 1) * self._encoding.width(altered.type)
                self._write_change(altered, self._changed[altered.name, True] + start, out)
        for each in table.zones:
            if each.zone.number in self._rows:
                self._write_places(each, out)
            for card in each.cards:
                if card.face:
                    self._write_card(card, each.zone.number - 1, card.face.number - 1, out)

    def _write_card(self, card: SeenCard, row: int, column: int, out: Numbers) -> None:
        cell = row * self._faces + column
        if card.host and card.host.face:
            out[self._attached + cell] += 1
            out[self._hosts + row * self._faces + card.host.face.number - 1] += 1
        if card.copy_of:
            out[self._copies + row * self._faces + card.copy_of.number - 1] += 1
        if card.is_silenced:
            out[self._silenced + cell] += 1
        if card.first_owner:
            out[self._taken + cell] += 1
        for altered in card.altered:
            width = self._encoding.width(altered.type)
            start = self._changed[altered.name, False] + (cell if width == 1 else column * width)
            self._write_change(altered, start, out)
        changed = dict(card.variables)
        for variable, width in self._widths.items():
            start = self._variables[variable] + (cell if width == 1 else column * width)
            value = changed.get(variable, variable.initial)
            self._encoding.write_value(variable.type, value, start, out)

    def _write_change(self, altered: Altered, start: int, out: Numbers) -> None:
        """What it is now, less what it would be."""
        width = self._encoding.width(altered.type)
        for value, sign in ((altered.value, 1), (altered.printed, -1)):
            self._encoding.write_value(altered.type, value, 0, numbers := [0.0] * width)
            for place, number in enumerate(numbers, start):
                out[place] += sign * number

    def _write_places(self, zone: SeenZone, out: Numbers) -> None:
        first = self._rows[zone.zone.number] * _PLACES
        for place, card in enumerate(zone.cards[:_PLACES], first):
            column = card.face.number - 1 if card.face else self._faces
            out[self._places + place * (self._faces + 1) + column] = 1
            for clue in card.clues:
                if (told := self._clues.get((clue.field, clue.value))) is not None:
                    out[self._told + place * len(self._clues) + told] = 1 if clue.holds else -1
            start, changed = self._unseen + place * self._unseen_width, dict(card.variables)
            for variable, width in self._widths.items() if card.is_face_down else ():
                value = changed.get(variable, variable.initial)
                self._encoding.write_value(variable.type, value, start, out)
                start += width

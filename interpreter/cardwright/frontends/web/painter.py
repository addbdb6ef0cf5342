"""Cards and sentences as one page shows them."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from cardwright.engine.layout import Face, Zone
from cardwright.engine.observation import Altered, LaidCard, SeenCard
from cardwright.engine.values import TRUTH
from cardwright.frontends.web.message import Json
from cardwright.frontends.web.room import Room
from cardwright.frontends.web.visitor import Visitor
from cardwright.game import components_of
from cardwright.present.card_text import marks
from cardwright.present.changes import Reason, changes_to
from cardwright.present.wording import Wording, as_state, capital, place_in_row, spoken

_SEAT_OR_ZONE = re.compile(r"\b[Ss]eat (\d+)\b|\w+(?:\[\w+\])+")
_CODE = re.compile(r"\b[0-9A-Z]{2,3}\b")


class Painter:
    """It lasts for one message. A face goes to a page once, with the first message that shows it,
    so a page never has the face of a card that it has not seen."""

    def __init__(self, room: Room, visitor: Visitor) -> None:
        self._gallery, self._sent = room.gallery, visitor.faces
        self.layout, self.names = components_of(room.session.game).layout, room.chairs.names
        self.wording = Wording(self.layout, room.chairs.seat_of(visitor.holder), self.names)
        self.new_faces: Json = {}
        self._is_practice, self.empty_at_first = room.order.practice, room.empty_at_first
        fields, hidden = self.layout.fields, self.layout.looks.hidden_fields
        self._flags = [name for name in fields if fields[name] == TRUTH and name not in hidden]

    def card(self, card: SeenCard) -> Json:
        """An unseen card has no face, and nothing to know it again by."""
        shown: Json = {}
        if face := card.copy_of or card.face:
            shown["face"] = self._face(face, card.altered)
        if card.is_face_down:
            shown["isFaceDown"] = True
        if notes := [*self._abilities(card), *marks(self.wording, LaidCard(card))]:
            shown["notes"] = notes
        if card.copy_of:
            shown["name"] = card.name
        if changes := [*changes_to(card, self.wording)]:
            shown["changes"] = [*map(self._change, changes)]
        if card.host:
            shown["on"] = card.host.name
        return shown

    def laid(self, laid: LaidCard) -> Json:
        shown = self.card(laid.card)
        if laid.is_sideways:
            shown["isSideways"] = True
        if laid.played_by:
            shown["by"] = laid.played_by
        return shown

    def sees(self, zone: Zone) -> bool:
        return bool(self.layout.sees[zone.number] >> self.wording.reader & 1)

    def zone_title(self, zone: Zone) -> str:
        """Without its owner, beside whom it is shown."""
        if zone.face_down_in:
            return f"{self.zone_title(self.layout.zones[zone.face_down_in])}, face down"
        return capital(f"{spoken(zone.name)} {place_in_row(zone)}".strip())

    def with_names(self, text: str) -> str:
        """The rules know only `seat 2` and `hand[2]`. People know Ann, and Ann's hand."""
        return _SEAT_OR_ZONE.sub(self._named, self.with_suits(text))

    def with_suits(self, text: str) -> str:
        """`QS` is how a card is typed, and `Q♠` how it is read."""
        signs = self._gallery.signs
        return _CODE.sub(lambda found: signs.get(found[0], found[0]), text) if signs else text

    def _face(self, face: Face, altered: Sequence[Altered]) -> str:
        """Gives the key of the face as it is now, with its live figures."""
        live = {each.name: each.value for each in altered if each.name in face.values}
        key = f"{face.number} {live}" if live else str(face.number)
        if key not in self._sent:
            self._sent.add(key)
            self.new_faces[key] = self._gallery.face(face, live)
        return key

    def _abilities(self, card: SeenCard) -> Iterator[str]:
        """What a small face would not show: that it is a copy, and its yes/no fields."""
        if card.copy_of:
            yield "copy"
        face = card.copy_of or card.face
        live = {each.name: each.value for each in card.altered}
        for name in self._flags:
            if face and live.get(name, face.values.get(name)):
                yield as_state(name)

    def _change(self, reason: Reason) -> str:
        if not (reason.span and self._is_practice):
            return reason.text
        return f"{reason.text} ({PurePath(reason.span.source.name).name}:{reason.span.line})"

    def _named(self, found: re.Match[str]) -> str:
        if found[1]:
            return self.names.get(int(found[1][:3]), found[0])
        zone = next((each for each in self.layout.zones if each.label == found[0]), None)
        return self.wording.zone(zone) if zone else found[0]

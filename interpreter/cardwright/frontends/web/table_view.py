"""How things lie, as a page draws it. It is made from one viewer's observation and nothing else."""

from collections.abc import Iterator

from cardwright.engine.looks import Shape
from cardwright.engine.observation import LaidZone, Observation
from cardwright.frontends.web.message import Json
from cardwright.frontends.web.painter import Painter
from cardwright.present.arrangement import row_heading
from cardwright.present.changes import in_force
from cardwright.present.tallies import tallies
from cardwright.present.wording import capital, place_in_row


def table_view(seen: Observation, painter: Painter) -> Json:
    table = seen.table
    return {
        "turn": table.turn,
        "zones": [_zone(each, painter) for each in seen.display.zones],
        "facts": [*_facts(seen, painter)],
        "scores": dict(seen.scores),
        "lowestWins": table.layout.goal.lowest_wins,
        "isShared": table.layout.goal.together,
        "winners": table.result and table.result.winners,
    }


def _zone(laid: LaidZone, painter: Painter) -> Json:
    zone, cards = laid.zone, []
    has_places = painter.wording.has_places(zone)
    # A card that the viewer only remembers there must not look as if all could see it.
    is_closed = not (zone.owner or zone.top_shown or painter.wording.is_open(zone))
    secrecy = {"isFaceDown": True} if is_closed else {}
    for row in laid.rows:
        heading = {"row": capital(row_heading(painter.layout, laid, row))} if row.label else {}
        cards += [painter.laid(x) | heading | (secrecy if x.card.face else {}) for x in row.cards]
    return {
        "id": zone.number,
        "name": zone.label if zone.face_down_in else zone.name,
        "title": painter.zone_title(zone),
        "place": "" if zone.face_down_in else place_in_row(zone),
        "owner": zone.owner,
        "isPile": zone.pile,
        "isHand": painter.wording.is_hand(zone),
        "gathers": not zone.owner and zone.number in painter.empty_at_first,
        "isNumbered": has_places,
        "isStock": painter.wording.is_usual_stock(zone, painter.wording.reader),
        "shape": laid.shape or (Shape.ROW if has_places else None),
        "spread": laid.spread,
        "over": laid.over.number if laid.over else 0,
        "cards": cards,
    }


def _facts(seen: Observation, painter: Painter) -> Iterator[Json]:
    for tally in tallies(seen.display, painter.wording):
        for owner, text in tally.texts.items():
            words = "" if tally.is_flag or text == "yes" else painter.with_names(text)
            yield {"owner": owner, "label": capital(tally.label), "text": words}
    for text in in_force(seen.table, painter.wording):
        yield {"owner": 0, "label": "In force:", "text": text}

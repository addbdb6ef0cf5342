"""How things lie, as a page draws it. It is made from one viewer's observation and nothing else."""

from collections.abc import Iterator

from cardwright.engine.observation import LaidZone, Observation
from cardwright.frontends.web.message import Json
from cardwright.frontends.web.painter import Painter
from cardwright.present.arrangement import row_heading
from cardwright.present.tallies import tallies
from cardwright.present.wording import capital, place_in_row


def table_view(seen: Observation, painter: Painter) -> Json:
    table = seen.table
    return {
        "turn": table.turn,
        "active": table.active,
        "zones": [_zone(each, painter) for each in seen.display.zones],
        "facts": [*_facts(seen, painter)],
        "scores": dict(seen.scores),
        "lowestWins": table.layout.goal.lowest_wins,
        "isShared": False,
        "winners": table.result and table.result.winners,
    }


def _zone(laid: LaidZone, painter: Painter) -> Json:
    zone, cards = laid.zone, []
    for row in laid.rows:
        heading = {"row": capital(row_heading(painter.layout, laid, row))} if row.label else {}
        cards += [painter.laid(card) | heading for card in row.cards]
    return {
        "id": zone.number,
        "name": zone.name,
        "title": painter.zone_title(zone),
        "place": place_in_row(zone),
        "owner": zone.owner,
        "isPile": zone.pile,
        "isHand": painter.wording.is_hand(zone),
        "shape": laid.shape,
        "spread": laid.spread,
        "over": laid.over.number if laid.over else 0,
        "cards": cards,
    }


def _facts(seen: Observation, painter: Painter) -> Iterator[Json]:
    for tally in tallies(seen.display, painter.wording):
        for owner, text in tally.texts.items():
            words = "" if tally.is_flag else painter.with_names(text)
            yield {"owner": owner, "label": capital(tally.label), "text": words}

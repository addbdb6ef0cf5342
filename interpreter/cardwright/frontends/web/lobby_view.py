"""What the host's page is sent, and the invitation to a table."""

from collections.abc import Iterable
from functools import lru_cache

import segno

from cardwright.diagnostics import RulebookError
from cardwright.frontends.web.addresses import Addresses
from cardwright.frontends.web.catalogue import Catalogue, Order, options_described
from cardwright.frontends.web.chairs import Chair, Chairs
from cardwright.frontends.web.gallery import Gallery, gallery_of
from cardwright.frontends.web.message import Json
from cardwright.frontends.web.store import Facts
from cardwright.game import components_of

_COVER_CARDS = 3


def tables_view(tables: Iterable[tuple[str, float, Facts, int]]) -> list[Json]:
    return [
        {
            "id": table,
            "opened": opened,
            "title": facts["title"],
            "names": [*Chairs(Chair(**chair) for chair in facts["chairs"]).names.values()],
            "state": _state(facts),
            "notes": notes,
        }
        for table, opened, facts, notes in tables
    ]


def _state(facts: Facts) -> str:
    if facts["standing"]["fault"]:
        return "A rule has failed"
    if facts["winners"] is not None:
        return "Finished"
    return f"Turn {facts['turn'] or 1}" if facts["standing"]["has_begun"] else "Waiting for players"


def set_up_view(catalogue: Catalogue, order: Order, players: int | None) -> Json:
    """What can be set, with the variants and options that have been picked so far."""
    try:
        game = catalogue.load(order, players)
    except RulebookError:
        # A variant may be for other numbers of players. Any other mistake is raised again.
        game = catalogue.load(order, None)
        allowed = components_of(game).player_range
        if allowed.fewest <= (players or 0) <= allowed.most:
            raise
    allowed = components_of(game).player_range
    return {
        "players": game.players,
        "fewest": allowed.fewest,
        "most": allowed.most,
        "variants": catalogue.variants_described(order.game),
        "deckLists": [*game.deck_lists],
        "decks": [*game.decks.values()],
        "options": options_described(game),
    }


def cover_view(catalogue: Catalogue, order: Order) -> Json:
    gallery, cards = _cover(catalogue, order.game)
    return {"cards": cards, "stylesheet": gallery.art["stylesheet"]}


@lru_cache(maxsize=64)
def _cover(catalogue: Catalogue, name: str) -> tuple[Gallery, list[str]]:
    """A few cards from all over the game. Keeping its gallery keeps their pictures on offer."""
    game = catalogue.load(Order(name), None)
    gallery = gallery_of(game)
    faces = [face for face in components_of(game).layout.faces[1:] if face.copies]
    # Games that share a deck start at different cards.
    start, stride = sum(map(ord, game.name)), len(faces) // _COVER_CARDS + 1
    picked = [
        faces[(start + n * stride) % len(faces)] for n in range(min(_COVER_CARDS, len(faces)))
    ]
    return gallery, [gallery.face(face, {})["small"] for face in picked]


def invitation_view(addresses: Addresses, table: str) -> Json:
    link = addresses.invitation(table)
    code = segno.make_qr(link).svg_inline(omitsize=True, border=3, light="#fff", svgclass="code")
    return {"link": link, "code": code, "reach": addresses.reach}

"""A question as a page asks it: the things that can be picked, and the moves that they make up."""

from cardwright.engine import pending
from cardwright.engine.observation import Item
from cardwright.engine.pending import Target
from cardwright.engine.state import State
from cardwright.frontends.web.message import Json
from cardwright.frontends.web.painter import Painter


def question_view(state: State, painter: Painter) -> Json:
    """For the seat that is deciding in that state. Moves name things by their places in a list."""
    question = pending.question_of(state)
    places: dict[tuple[str, int], int] = {}
    things: list[Json] = []

    def place_of(item: Item, target: Target) -> int:
        key = item.label, target.zone
        if key not in places:
            places[key] = len(things)
            things.append(_thing(item, target, painter))
        return places[key]

    moves = []
    for move, seen in zip(state.moves(), question.moves, strict=True):
        targets = pending.targets_of(state, move)
        phrases = [
            {
                "word": phrase.word,
                "isSelection": phrase.is_selection,
                "things": [place_of(item, next(targets)) for item in phrase.items],
            }
            for phrase in seen.phrases
        ]
        moves.append(
            {
                "text": seen.text,
                "verb": seen.verb,
                "phrases": phrases,
                "goesOn": bool(seen.ending),
                "description": " ".join(seen.description.split()),
            }
        )
    return {
        "prompt": painter.with_names(question.prompt),
        "isPicking": pending.is_picking(state),
        "things": things,
        "moves": moves,
    }


def _thing(item: Item, target: Target, painter: Painter) -> Json:
    thing: Json = {"label": item.label, "name": item.printed or painter.with_names(item.label)}
    if target.cards:
        cards = [*map(painter.laid, target.cards)]
        return thing | {"kind": "card", "zone": target.zone, "cards": cards, "place": target.place}
    if target.zone:
        return thing | {"kind": "zone", "zone": target.zone}
    return thing | ({"kind": "seat", "seat": target.seat} if target.seat else {"kind": "value"})

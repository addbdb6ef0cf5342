"""A position as JSON-ready data: what one seat may know, or all that the referee does."""

from typing import Any

from cardwright.engine import cards, flow
from cardwright.engine.narration import narrate
from cardwright.engine.position import Position
from cardwright.engine.values import Type


def view(s: Position, seat: int) -> dict[str, Any]:
    deciding = s.seat == seat
    result = s.result and {"winners": [*s.result.winners], "scores": _by_seat(s.result.scores)}
    return {
        "seat": seat,
        "turn": s.turn,
        "active": s.active,
        "deciding": s.seat or None,
        "prompt": prompt(s) if deciding else None,
        "moves": [str(move) for move in s.legal] if deciding else [],
        "zones": zones(s, seat),
        "variables": variables(s, seat),
        "card_variables": card_variables(s, seat),
        "scores": _by_seat(_scores(s, seat)),
        "log": [line._asdict() for line in narrate(s.layout, s.log, seat)],
        "result": result,
    }


def prompt(s: Position) -> str:
    ask = s.code.blocks[s.frame[0]].prompt
    assert ask
    text = s.layout.say(*flow.evaluate(s, ask, s.frame))
    if s.picking:
        fewest, most = s.picking.selection.fewest, s.picking.selection.most
        wanted = f" of {most}" if fewest == most else ""
        return f"{text} Pick one at a time: {len(s.picking.picked)}{wanted} so far."
    return text


def zones(s: Position, seat: int | None) -> dict[str, list[str | None]]:
    """Piles from the top down, and other zones in the order of the rulebook. An unknown card is
    None, and comes last where there is no order."""
    names = s.layout.names
    return {
        zone.label: [
            f"{names[card]} on {names[s.hosts[card]]}" if card in s.hosts
            else names[card] if card else None
            for card in _listed(s, number, seat)
        ]
        for number, zone in enumerate(s.layout.zones)
        if number
    }  # fmt: skip


def variables(s: Position, seat: int | None) -> dict[str, Any]:
    """Those that the seat sees, by `name` or `name[seat]`."""
    found = {}
    for variable in s.layout.variables:
        owners = {"game": [0], "player": range(1, s.layout.seats + 1)}.get(variable.per, [])
        for owner in owners:
            slot = variable.slot + owner
            if seat is None or s.layout.slot_sees.get(slot, -1) >> seat & 1:
                # A card that a secret variable holds is named to those who see the variable.
                viewer = None if slot in s.layout.slot_sees else seat
                label = f"{variable.name}[{owner}]" if owner else variable.name
                found[label] = _value(s, variable.type, s.slots[slot], viewer)
    return found


def card_variables(s: Position, seat: int | None) -> list[dict[str, Any]]:
    """The variables of known cards that have changed. `index` is the place in the zone's list."""
    found = []
    for number, zone in enumerate(s.layout.zones if s.layout.card_variables else ()):
        for index, card in enumerate(_listed(s, number, seat)):
            values = {
                v.name: _value(s, v.type, s.slots[v.slot + card], seat)
                for v in s.layout.card_variables
                if card and s.slots[v.slot + card] != v.initial
            }
            if values:
                name = s.layout.names[card]
                found.append({"zone": zone.label, "index": index, "card": name, "values": values})
    return found


def glimpse(s: Position, seat: int, kind: Type, value: Any) -> str:
    """A value in words, with the cards that the seat does not know left unnamed."""
    if kind.depth:
        return ", ".join(glimpse(s, seat, kind.item, item) for item in value)
    unknown = kind.kind == "card" and value and not s.known[value] >> seat & 1
    return "a card" if unknown else s.layout.show(kind, value)


def _listed(s: Position, zone: int, seat: int | None) -> list[int]:
    listed = [c if seat is None or s.known[c] >> seat & 1 else 0 for c in reversed(s.zones[zone])]
    if not s.layout.zones[zone].pile:
        listed.reverse()
        listed.sort(key=lambda card: s.layout.face_of[card] or len(s.layout.faces))
    return [each for card in listed for each in (card, *cards.attached(s, card))]


def _value(s: Position, kind: Type, value: Any, seat: int | None) -> Any:
    if kind.depth:
        return [_value(s, kind.item, item, seat) for item in value]
    if kind.kind == "card" and value and seat is not None:
        return glimpse(s, seat, kind, value)
    return s.layout.as_data(kind, value)


def _scores(s: Position, seat: int) -> dict[int, int]:
    if s.result:
        return s.result.scores
    shown = s.layout.goal.scores
    scores = (flow.scores(s) or {}) if shown != "hidden" else {}
    return {who: score for who, score in scores.items() if shown == "open" or who == seat}


def _by_seat(scores: dict[int, int]) -> dict[str, int]:
    return {str(seat): score for seat, score in scores.items()}

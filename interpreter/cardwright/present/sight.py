"""What one viewer may know of a state. The table is drawn from this alone, so it cannot leak."""

from typing import Any

from attrs import frozen

from cardwright.engine import flow, view
from cardwright.engine.layout import Face, Layout, Zone
from cardwright.engine.narration import Line, narrate
from cardwright.engine.position import Result
from cardwright.engine.state import State, position_of

#: A viewer is a seat, or one of these.
ONLOOKER, REFEREE = 0, None
Viewer = int | None


@frozen
class Card:
    #: None for a card that the viewer cannot see.
    face: Face | None
    host: str = ""
    variables: tuple[tuple[str, Any], ...] = ()


@frozen
class Place:
    zone: Zone
    #: A pile's from the top down.
    cards: tuple[Card, ...]
    #: The viewer's own, and not open: a hand.
    private: bool


@frozen(eq=False)
class Sight:
    layout: Layout
    viewer: Viewer
    turn: int
    active: int
    places: tuple[Place, ...]
    variables: dict[str, Any]
    scores: dict[int, int]
    log: list[Line]
    result: Result | None


def sight_of(state: State, viewer: Viewer) -> Sight:
    s = position_of(state)
    layout, listed = s.layout, view.zones(s, viewer)
    faces = {face.name: face for face in layout.faces[1:]}
    changed = {(c["zone"], c["index"]): c["values"] for c in view.card_variables(s, viewer)}
    places = []
    for zone, sees in zip(layout.zones[1:], layout.sees[1:], strict=True):
        cards = tuple(
            Card(*_face_and_host(faces, entry), tuple(changed.get((zone.label, n), {}).items()))
            for n, entry in enumerate(listed[zone.label])
        )
        own = bool(viewer and zone.owner == viewer and sees >> viewer & 1)
        places.append(Place(zone, cards, own and sees != layout.everyone))
    return Sight(
        layout, viewer, state.turn, state.active, tuple(places), view.variables(s, viewer),
        _scores(state, viewer), log_of(state, viewer), state.result,
    )  # fmt: skip


def log_of(state: State, viewer: Viewer) -> list[Line]:
    s = position_of(state)
    return narrate(s.layout, s.log, viewer)


def _face_and_host(faces: dict[str, Face], entry: str | None) -> tuple[Face | None, str]:
    if entry is None or entry in faces:
        return faces[entry] if entry else None, ""
    splits = ((entry[:at], entry[at + 4 :]) for at in range(len(entry)) if entry[at:][:4] == " on ")
    return next((faces[card], host) for card, host in splits if card in faces and host in faces)


def _scores(state: State, viewer: Viewer) -> dict[int, int]:
    if state.result:
        return state.result.scores
    s = position_of(state)
    shown = "open" if viewer is REFEREE else s.layout.goal.scores
    scores = (flow.scores(s) or {}) if shown != "hidden" else {}
    return {seat: score for seat, score in scores.items() if shown == "open" or seat == viewer}

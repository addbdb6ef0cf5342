"""Which cards are to be printed, and how many of each."""

from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve, frozen

from cardwright.diagnostics import RulebookError
from cardwright.game import Game, components_of
from cardwright.present.faces import Faces
from cardwright.present.faces.description import Back, CardFace
from cardwright.text import fold, listing, suggestion


class NotInGame(Exception):
    """A type or deck list was asked for that the game lacks. Its text is for the user."""


@frozen
class Item:
    face: CardFace
    copies: int


def copies_in_box(game: Game) -> dict[str, int]:
    """How many of each card it takes to play, by name."""
    faces = components_of(game).layout.faces[1:]
    return {face.name: face.copies for face in faces if face.copies}


def of_types(
    game: Game, copies: dict[str, int], types: Sequence[str], must_exist: bool
) -> dict[str, int]:
    """No types stand for all."""
    if not types:
        return copies
    kinds = {face.name: face.kind for face in components_of(game).layout.faces[1:]}
    known = [*dict.fromkeys(kinds[name] for name in copies)]
    for name in types:
        if must_exist and fold(name) not in map(fold, known):
            hint = suggestion(name, known) or f"it can be {listing(known, 'or')}"
            raise NotInGame(f'no card has the type "{name}": {hint}')
    wanted = {*map(fold, types)}
    return {name: count for name, count in copies.items() if fold(kinds[name]) in wanted}


def items_of(game: Game, faces: Faces, copies: Mapping[str, int]) -> list[Item]:
    """Type by type. Raises RulebookError if a picture or font of theirs cannot be used."""
    layout = components_of(game).layout
    wanted = [face for face in layout.faces[1:] if copies.get(face.name)]
    if faults := faces.faults(wanted):
        raise RulebookError(faults)
    wanted.sort(key=lambda face: layout.kinds.index(face.kind))
    return [Item(faces.of(face), copies[face.name]) for face in wanted]


def lacking(wanted: Iterable[Item], at_hand: Iterable[Item]) -> list[Item]:
    """What someone who has the second lot still needs: cards that look different, and more copies
    of those that look the same."""
    had = {item.face: item.copies for item in at_hand}
    needed = (evolve(item, copies=item.copies - had.get(item.face, 0)) for item in wanted)
    return [item for item in needed if item.copies > 0]


def every_copy(items: Iterable[Item]) -> list[CardFace]:
    return [item.face for item in items for _ in range(item.copies)]


def backs_of(items: Iterable[Item]) -> list[Back]:
    return [*dict.fromkeys(item.face.back for item in items)]


def by_size(items: Iterable[Item]) -> dict[str, list[Item]]:
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(item.face.size, []).append(item)
    return groups

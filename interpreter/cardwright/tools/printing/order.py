"""Which cards are to be printed, and how many of each."""

from collections import Counter
from collections.abc import Collection, Iterable

from attrs import frozen

from cardwright.diagnostics import RulebookError
from cardwright.game import Game, components_of
from cardwright.present.faces import Faces
from cardwright.present.faces.description import Back, CardFace
from cardwright.text import fold
from cardwright.tools.printing.box import cards_asked_for


@frozen
class Item:
    face: CardFace
    copies: int
    #: The zone or deck list that they are for.
    pile: str = ""


def items_of(game: Game, faces: Faces, types: Collection[str] = ()) -> list[Item]:
    """Pile by pile, and within that type by type. No types stand for all."""
    layout = components_of(game).layout
    wanted = {fold(name) for name in types or layout.kinds}
    by_type = sorted(layout.faces[1:], key=lambda face: layout.kinds.index(face.kind))
    cards = {face.name: (at, face) for at, face in enumerate(by_type) if fold(face.kind) in wanted}
    return [
        Item(faces.of(face), copies[face.name], pile)
        for pile, copies in cards_asked_for(game).items()
        for _, face in sorted(cards[name] for name in copies if name in cards)
    ]


def insist_on_sound_files(faces: Faces) -> None:
    """Raises RulebookError if a card that has been described has a faulty picture or font."""
    if faults := faces.faults_so_far():
        raise RulebookError(faults)


def merged(items: Iterable[Item]) -> list[Item]:
    """Each card once, whatever piles it is in."""
    return _from_counts(_counts(items))


def lacking(wanted: Iterable[Item], at_hand: Iterable[Item]) -> list[Item]:
    """What someone who has the second lot still needs: cards that look different, and more copies
    of those that look the same."""
    return _from_counts(_counts(wanted) - _counts(at_hand))


def _counts(items: Iterable[Item]) -> Counter[CardFace]:
    return Counter(every_copy(items))


def _from_counts(counts: Counter[CardFace]) -> list[Item]:
    return [Item(face, copies) for face, copies in counts.items()]


def every_copy(items: Iterable[Item]) -> list[CardFace]:
    return [item.face for item in items for _ in range(item.copies)]


def backs_of(items: Iterable[Item]) -> list[Back]:
    return [*dict.fromkeys(item.face.back for item in items)]


def by_size(items: Iterable[Item]) -> dict[str, list[Item]]:
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(item.face.size, []).append(item)
    return groups

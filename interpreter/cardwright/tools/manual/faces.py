"""The cards of a game in words, for the manual's tables and for printing."""

from attrs import frozen

from cardwright.game import Game, components_of
from cardwright.present.excerpts import Excerpts
from cardwright.syntax import nodes as n
from cardwright.tools.manual.document import Steps, one_line, title_of


@frozen
class Printed:
    name: str
    kind: str
    copies: int
    #: Each field's title and value. The value of an empty list is blank.
    fields: dict[str, str]
    text: str
    note: str
    #: Its blocks that the text may not cover: all if it has none, or those that a variant gave it.
    steps: tuple[Steps, ...]


def printed_cards(game: Game, excerpts: Excerpts) -> list[Printed]:
    """The cards that are in the game, type by type."""
    layout, book = components_of(game).layout, components_of(game).book
    fields = {kind.name.text: [f.name.text for f in kind.fields] for kind in book.all(n.CardType)}
    cards = [
        Printed(
            one_line(face.name),
            face.kind,
            len(face.cards),
            {
                title_of(name): (
                    one_line(layout.show(layout.fields[name], face.values[name]))
                    if face.values[name] != ()
                    else ""
                )
                for name in fields[face.kind]
            },
            one_line(face.text),
            one_line(face.note),
            tuple(map(Steps, excerpts.undescribed(card))),
        )
        for card, face in zip(book.all(n.Card), layout.faces[1:], strict=True)
        if face.cards
    ]
    order = {kind: place for place, kind in enumerate(fields)}
    return sorted(cards, key=lambda card: order[card.kind])

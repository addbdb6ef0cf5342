"""What a card's face and back show. Two cards look the same exactly when these are equal.

All text is plain, and every colour is `#rrggbb`.
"""

from attrs import field, frozen

from cardwright.diagnostics import Span
from cardwright.present.faces.fonts import Fonts, Role
from cardwright.present.faces.pictures import Picture


@frozen
class Icon:
    """One of the built-in symbols, or a small picture."""

    image: str | Picture
    #: Of a symbol. If it is empty, the symbol has the colour of the text round it.
    colour: str = ""
    #: The word that it stands in for, if no word is printed beside it.
    word: str = ""


@frozen
class Words:
    text: str
    role: Role = Role.TEXT


Paragraph = tuple[Words | Icon, ...]


@frozen
class Figure:
    """A field that is shown in a corner."""

    corner: str
    field: str
    label: str
    value: str
    icon: Icon | None = None
    #: Of its badge. If it is empty, the badge is pale.
    colour: str = ""
    #: 1 if its live value is above the printed one, or just differs, and -1 if it is below.
    change: int = 0


@frozen
class Back:
    size: str
    colour: str
    #: The name of the game, or of the type of card that has a back of its own.
    title: str
    fonts: Fonts
    symbol: str = ""
    picture: Picture | None = None


@frozen
class CardFace:
    name: str
    #: The name as it is printed, which may be empty.
    title: str
    size: str
    colour: str
    #: Cards that differ in colour differ in the pattern behind their emblems too.
    pattern: int
    fonts: Fonts
    back: Back
    #: The card's type, and then the value of each of its enums.
    traits: tuple[Paragraph, ...] = ()
    figures: tuple[Figure, ...] = ()
    #: The fields that are in no corner, the card's text and its flavour.
    body: tuple[Paragraph, ...] = ()
    picture: Picture | None = None
    #: With neither this nor a picture, an emblem is made from the name.
    emblem: Icon | None = None
    #: A face with a rank is drawn as a playing card.
    rank: str = ""
    suit: Icon | None = None
    #: Where the card is declared.
    span: Span | None = field(default=None, eq=False)

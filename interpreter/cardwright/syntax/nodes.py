"""The tree of a rule file. Two nodes are equal when they say the same, wherever they stand."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Literal

from attrs import field, fields, frozen

from cardwright.diagnostics import Span


@frozen(repr=False)
class Node:
    span: Span = field(eq=False, kw_only=True)


def walk(node: object) -> Iterator[Node]:
    """The node and all the nodes within it."""
    pending = [node]
    while pending:
        item = pending.pop()
        if isinstance(item, tuple):
            pending.extend(reversed(item))
        elif isinstance(item, Node):
            yield item
            pending.extend([getattr(item, part) for part in _parts(type(item))])  # type: ignore[arg-type]


def names_in(node: object) -> set[str]:
    return {each.text for each in walk(node) if isinstance(each, Name)}


@cache
def _parts(kind: type) -> list[str]:
    return [part.name for part in reversed(fields(kind)) if part.name != "span"]


# Expressions


@frozen(repr=False)
class Number(Node):
    value: int


@frozen(repr=False)
class String(Node):
    text: str


@frozen(repr=False)
class Name(Node):
    text: str


@frozen(repr=False)
class Member(Node):
    owner: Expr
    name: Name


@frozen(repr=False)
class Call(Node):
    name: Name
    arguments: tuple[Expr, ...]


@frozen(repr=False)
class Operation(Node):
    """An operator with its operands. `list`, `index`, `if` and `named` count as operators."""

    operator: str
    operands: tuple[Expr, ...]


@frozen(repr=False)
class Comprehension(Node):
    value: Expr
    name: Name
    items: Expr


Expr = Number | String | Name | Member | Call | Operation | Comprehension


@frozen(repr=False)
class Message(Node):
    """Text for players, with the expressions that stood in braces."""

    parts: tuple[str | Expr, ...]


@frozen(repr=False)
class TypeName(Node):
    name: str
    #: How many times `list of` stands before the name.
    depth: int = 0
    #: It ends in `or nothing`.
    is_optional: bool = False


# Statements


@frozen(repr=False)
class Let(Node):
    name: Name
    type: TypeName | None
    value: Expr


@frozen(repr=False)
class Command(Node):
    """A one-line statement, known by its keywords: `move to openly`, `stop repeating`."""

    words: str
    arguments: tuple[Expr, ...]
    message: Message | None = None


@frozen(repr=False)
class If(Node):
    test: Expr
    body: Block
    otherwise: Block


@frozen(repr=False)
class Compound(Node):
    """A statement over one block: `for`, each `repeat`, `turn`, `together` and `as a cost`."""

    words: str
    subject: Expr | None
    body: Block
    name: Name | None = None


@frozen(repr=False)
class Choose(Node):
    name: Name
    items: Expr
    #: The fewest and the most to pick. With no fewest it is one thing; with no most, any number.
    fewest: Expr | None
    most: Expr | None
    word: String | None
    prompt: Message | None
    seat: Expr | None = None
    optional: bool = False
    in_order: bool = False
    #: It is written with `target`, and so raises `targeted`.
    is_target: bool = False
    if_able: bool = False


@frozen(repr=False)
class Secretly(Node):
    name: Name
    seats: Expr
    choice: Choose
    body: Block


@frozen(repr=False)
class May(Node):
    seat: Expr | None
    offer: Message
    body: Block
    otherwise: Block


@frozen(repr=False)
class Act(Node):
    seat: Expr | None
    phase: Name | None
    until_done: bool = False
    prompt: Message | None = None


@frozen(repr=False)
class Moment(Node):
    """What ends an `until`, or sets off a `when`."""

    kind: Literal["the turn ends", "my next turn starts", "my next turn ends", "leaves", "event"]
    #: The card that leaves, or the event and its condition.
    subject: Expr | None = None
    test: Expr | None = None
    #: In `it leaves field`, which waits through the card's stays elsewhere.
    zone: Name | None = None


@frozen(repr=False)
class Alteration(Node):
    """`attack + 1`, `colour = Red`, or a yes/no figure's name alone."""

    figure: Name
    sign: Literal["=", "+", "-"]
    amount: Expr | None


@frozen(repr=False)
class Change(Node):
    """`SUBJECTS get ...` that is worked out afresh whenever a figure is read."""

    zones: tuple[Name, ...]
    subjects: Expr
    alterations: tuple[Alteration, ...]
    test: Expr | None


@frozen(repr=False)
class Alter(Node):
    """A statement that changes its subjects, until one of its moments or their stays end."""

    verb: Literal["get", "become", "lose"]
    subjects: Expr
    ends: tuple[Moment, ...]
    alterations: tuple[Alteration, ...] = ()
    #: What they become a copy of.
    model: Expr | None = None


@frozen(repr=False)
class Lasting(Node):
    """An `until` block, with its members, or a `when` block, with its body."""

    when: Moment | None
    ends: tuple[Moment, ...]
    members: tuple[Trigger | Forbid | Change, ...] = ()
    body: Block = ()


@frozen(repr=False)
class Create(Node):
    amount: Expr | None
    model: Expr
    zone: Expr
    name: Name | None


@frozen(repr=False)
class Mode(Node):
    word: String
    body: Block


@frozen(repr=False)
class Modes(Node):
    """`choose one`."""

    modes: tuple[Mode, ...]


Statement = (
    Let | Command | If | Compound | Choose | Secretly | May | Act | Alter | Lasting | Create | Modes
)
Block = tuple[Statement, ...]


# Declarations


@frozen(repr=False)
class Header(Node):
    kind: str
    name: Name
    base: Name | None
    doc: str
    settings: tuple[Players | Goal, ...] = ()


@frozen(repr=False)
class Use(Node):
    modules: tuple[Name | String, ...]


@frozen(repr=False)
class Players(Node):
    fewest: int
    most: int
    usual: int


@frozen(repr=False)
class Goal(Node):
    phrases: tuple[Name, ...]


@frozen(repr=False)
class Field(Node):
    """A field of a card type, or a parameter."""

    name: Name
    type: TypeName | None
    default: Expr | None


@frozen(repr=False)
class Option(Node):
    name: Name
    type: TypeName | None
    value: Expr
    doc: str


@frozen(repr=False)
class Enum(Node):
    name: Name
    values: tuple[Name, ...]
    doc: str
    #: The values that are printed otherwise than they are named.
    printed: tuple[tuple[str, String], ...] = ()


@frozen(repr=False)
class CardType(Node):
    name: Name
    fields: tuple[Field, ...]
    doc: str


@frozen(repr=False)
class Zone(Node):
    name: Name
    per: Name | None
    number: Expr | None
    traits: Name | None
    seen_by: Expr | None
    doc: str
    #: The words `may be face down`.
    face_down: Name | None = None


#: After a zone's name, this makes the name of its face-down cards.
FACE_DOWN = " (face down)"


@frozen(repr=False)
class Variable(Node):
    name: Name
    per: Name | None
    type: TypeName | None
    value: Expr | None
    traits: Name | None
    seen_by: Expr | None
    drawn_from: Expr | None
    doc: str
    number: Expr | None = None


@frozen(repr=False)
class Routine(Node):
    """A named block of statements. `setup` is an effect of that name."""

    kind: Literal["define", "effect", "action", "play"]
    name: Name
    parameters: tuple[Field, ...]
    doc: str
    body: Block
    phase: Name | None = None
    #: What `original(...)` runs, once a `wrap` has been applied.
    wrapped: Routine | None = None
    #: For a card's named action: where the card must lie.
    zones: tuple[Name, ...] = ()


@frozen(repr=False)
class Trigger(Node):
    zones: tuple[Name, ...]
    timing: Literal[
        "before", "after", "instead of", "react before", "react after", "would", "whenever"
    ]
    #: For `whenever` it is the test, or a Comprehension of it.
    event: Expr
    test: Expr | None
    doc: str
    body: Block


@frozen(repr=False)
class Forbid(Node):
    zones: tuple[Name, ...]
    subject: Expr
    test: Expr | None
    reason: Message


@frozen(repr=False)
class Rule(Node):
    """Triggers and bans under a name, by which a variant can patch them."""

    name: Name
    doc: str
    members: tuple[Trigger | Forbid | Change, ...]


@frozen(repr=False)
class Cell(Node):
    """One cell of a card table, still as text: its column's type says how to read it."""

    text: str


@frozen(repr=False)
class Column(Name):
    """The field that a column of a spreadsheet is for, placed at the column's title."""

    #: The title in quotes, as a rulebook would write it.
    quoted: str
    #: What all the columns of its table are for. None of those is what this one misspells.
    beside: frozenset[str]
    #: The title only resembles the field, so a cell that does not fit is left out, and no error.
    is_loose: bool = False
    #: The rulebook says `ignore other columns`, so a type may lack the field unremarked.
    is_spare: bool = False


@frozen(repr=False)
class Card(Node):
    name: Name
    kind: Name | None = None
    zone: Name | None = None
    copies: Expr | Cell | None = None
    values: tuple[tuple[Name, Expr | Cell], ...] = ()
    doc: str = ""
    members: tuple[Routine | Trigger | Forbid | Change, ...] = ()
    #: The `where` of its table: a card that fails it has no copies.
    only_if: Expr | None = None
    #: The zones and variables that are declared in its block. They are the game's, like any other.
    declarations: tuple[Zone | Variable, ...] = ()


@frozen(repr=False)
class Reading(Node):
    """How to read a table's file: the indented lines below its `from`."""

    sheet: String | None = None
    encoding: String | None = None
    #: Titles, each with what its column holds.
    columns: tuple[tuple[String, Name], ...] = ()
    ignored: tuple[String, ...] = ()
    ignores_others: bool = False


@frozen(repr=False)
class Table(Node):
    #: What the first line says of every row.
    shared: Card
    rows: tuple[tuple[Cell, ...], ...]
    file: String | None
    reading: Reading


@frozen(repr=False)
class Decks(Node):
    """Each seat brings a deck list, into this zone. The rules are `require` lines."""

    #: Always `decks`, by which it is patched.
    name: Name
    zone: Name
    doc: str
    rules: tuple[Command, ...]


@frozen(repr=False)
class DeckLine(Node):
    copies: int
    card: String


@frozen(repr=False)
class Deck(Node):
    name: Name
    doc: str
    lines: tuple[DeckLine, ...]
    #: The file that holds its lines, until that is read.
    file: String | None = None


Definition = (
    Players
    | Goal
    | Option
    | Enum
    | CardType
    | Zone
    | Variable
    | Card
    | Routine
    | Rule
    | Decks
    | Deck
)


@frozen(repr=False)
class Patch(Node):
    verb: str
    definition: Definition | Table


@frozen(repr=False)
class Remove(Node):
    kind: Name
    name: Name
    part: Name | None
    phase: Name | None = None


@frozen(repr=False)
class FaceLine(Node):
    """`top left: cost`, or with something in quotes before the colon: `icon "mana": "drop.png"`."""

    #: Its words, with one space between them. So too a value of several words.
    key: Name
    about: String | None
    values: tuple[Name | String | Number, ...]


@frozen(repr=False)
class Face(Node):
    """How cards look: all of them, those of a type (a Name), or one card (a String)."""

    subject: Name | String | None
    lines: tuple[FaceLine, ...]
    #: `change`, `replace`, `remove` or `wrap`, if it is a patch.
    verb: str = ""


@frozen(repr=False)
class Figure(Node):
    """`show "Deadwood" per player = ...`, or the same with `count`."""

    verb: str
    label: String
    per: Name | None
    value: Expr | Message
    test: Expr | None


@frozen(repr=False)
class Look(Node):
    """Any other line of a `table` block, known by its first word."""

    verb: str
    subjects: tuple[Name | String, ...]
    #: What the cards are sorted, or put into rows, by.
    keys: tuple[Expr, ...] = ()
    shape: Name | None = None
    spread: Number | None = None
    over: Name | None = None


@frozen(repr=False)
class TableLook(Node):
    """The `table` block: what the table shows."""

    lines: tuple[Figure | Look, ...]
    verb: str = ""


@frozen(repr=False)
class Broken(Node):
    """A block that did not parse. Uses of the names in its first line are not reported again."""

    names: tuple[str, ...]
    #: The numbers of the lines that the tree lacks.
    lines: tuple[int, ...] = ()


Declaration = (
    Header
    | Use
    | Definition
    | Table
    | Trigger
    | Forbid
    | Change
    | Patch
    | Remove
    | Face
    | TableLook
    | Broken
)

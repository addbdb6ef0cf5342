"""Moves: what one picks, and how it reads to the mover and to others."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, NoReturn

from attrs import Factory, define, field

from cardwright.engine.code import Frame
from cardwright.engine.layout import Layout
from cardwright.engine.observation import Item, Phrase, SeenMove
from cardwright.engine.values import CARD, Template, Type

#: Stands for a value that is left out of a question.
_BLANK = "..."
_MOST_TOLD = 500
_HASHABLE = frozenset((int, bool, str, tuple))


class Label(NamedTuple):
    text: str
    #: False for a card that the chooser cannot see.
    named: bool = True
    #: For an unseen card in an unordered zone: the cards among which chance settles the pick.
    pool: tuple[int, ...] = ()


#: Labels for those cards of one pick whose name is not enough.
Labels = dict[int, Label]


class Pick(NamedTuple):
    """One `choose` of a move. A selection has a list type."""

    name: str
    #: What is typed before it.
    word: str
    type: Type
    #: Where the move runs the picked card's own action: the faces that have one.
    playable: frozenset[int] | None = None
    #: Of a selection: the same items in another order are another move.
    is_ordered: bool = False
    #: A selection of one thing, or of none where there is none to pick.
    is_if_able: bool = False


class Prompt(NamedTuple):
    """The question, for an answer that means nothing without it."""

    template: Template
    #: Which of its values other seats may be told. It gives None if the question itself is secret.
    in_public: Callable[[], Sequence[bool] | None]


@define(eq=False)
class Option:
    """One kind of answer to a decision: an action, a reaction, `yes`."""

    layout: Layout
    action: str
    #: The words that its moves start with.
    verb: str
    picks: tuple[Pick, ...]
    #: Takes the position, the frame that asked and the move, and gives the frame to run next.
    resume: Callable[..., Frame | None]
    text: str = ""
    secret: bool = False
    #: The rule's name and slot under which a blind pick is recorded as chance.
    luck: tuple[str, int] = ("", 0)
    #: Typed after the picks. It is `...` when the rest is asked card by card.
    ending: str = ""
    prompt: Prompt | None = None
    #: Its text is a card's own, and this is the pick of that card, if the move has one.
    is_a_cards: bool = False
    played: Pick | None = None
    #: Its moves that have been described for a log, by all that the description depends on.
    told: dict[Hashable, SeenMove] = field(init=False, default=Factory(dict))


class Move:
    """A legal answer to a decision. `str(move)` is the text that a person types."""

    __slots__ = ("_labels", "_option", "_values")

    def __init__(
        self, option: Option, values: tuple[Any, ...], labels: tuple[Labels | None, ...] = ()
    ) -> None:
        self._option = option
        self._values = values
        self._labels = labels

    @property
    def action(self) -> str:
        return self._option.action

    @property
    def cards(self) -> tuple[str, ...]:
        """The names of the cards it picks, as far as the mover knows them."""
        names = self._option.layout.names
        return tuple(names[card] for card, label in picked_cards(self) if label.named)

    def __str__(self) -> str:
        return text_of(self)

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __copy__(self) -> Move:
        return self

    def __deepcopy__(self, memo: object) -> Move:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Move cannot be pickled: send str(move), which play() takes too")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


class Reply(Move):
    """A move that keeps the values which its question mentioned, as they were when it was put."""

    __slots__ = ("mentions",)

    def __init__(self, move: Move, mentions: Sequence[Any]) -> None:
        self._option, self._values, self._labels = move._option, move._values, move._labels
        self.mentions = mentions


def question_of(move: Move, in_sight: Callable[[int], bool] | None = None) -> str:
    """What a bare answer is to, or else "". With `in_sight` the text is for another seat: it has
    only what is public, and names only the cards that pass."""
    prompt, layout = move._option.prompt, move._option.layout
    public = prompt.in_public() if prompt and in_sight else ()
    if prompt is None or public is None:
        return ""
    if not isinstance(move, Reply):
        return wording_of(move)
    if in_sight is None:
        return layout.say(prompt.template, move.mentions)

    def told(kind: Type, value: Any) -> str:
        if kind.kind != CARD.kind or not value:
            return layout.show(kind, value)
        if kind.depth:
            return ", ".join(sorted(told(kind.item, item) for item in value))
        return layout.names[value] if in_sight(value) else "a card"

    mentions, words = zip(move.mentions, public, strict=True), []
    for part in prompt.template:
        if isinstance(part, str):
            words.append(part)
        else:
            value, is_public = next(mentions)
            words.append(told(part, value) if is_public else _BLANK)
    return "".join(words)


def wording_of(move: Move) -> str:
    """The question with its values left blank, so that it is the same each time it is put."""
    template = move._option.prompt.template if move._option.prompt else ()
    return "".join(part if isinstance(part, str) else _BLANK for part in template)


def option_of(move: Move) -> Option:
    return move._option


def picks_in(move: Move) -> Iterator[tuple[Pick, Sequence[Any], Labels]]:
    for place, pick in enumerate(move._option.picks):
        value = move._values[place]
        labels = move._labels[place] if move._labels else None
        yield pick, value if pick.type.depth else (value,), labels or {}


def label_of(layout: Layout, kind: Type, item: Any, labels: Labels | None) -> Label:
    return (labels and labels.get(item)) or Label(layout.show(kind, item))


def printed_as(layout: Layout, kind: Type, label: str) -> str:
    """How an enum value is printed, if not as it is named. Otherwise ""."""
    if not layout.printed or label not in layout.enums.get(kind.name, ()):
        return ""
    return layout.printed.get((kind.name, layout.enums[kind.name].index(label) + 1), "")


def picked_cards(move: Move) -> Iterator[tuple[int, Label]]:
    for pick, items, labels in picks_in(move):
        if pick.type.item == CARD:
            yield from ((c, label_of(move._option.layout, CARD, c, labels)) for c in items)


def _labelled(
    move: Move, seen: Callable[[int], bool] | None
) -> Iterator[tuple[Pick, list[tuple[str, int]]]]:
    """Each pick with its items, as their text and the card that this text names, if any.

    With `seen`, the text is for another seat, and a card that fails it is not named.
    """
    layout = move._option.layout
    for pick, items, labels in picks_in(move):
        kind, texts = pick.type.item, []
        for item in items:
            label = label_of(layout, kind, item, labels)
            if kind != CARD or not label.named:
                texts.append((label.text, 0))
            elif seen is None:
                texts.append((label.text, item))
            else:
                # The mover's label would tell that they had a twin to choose.
                texts.append((layout.names[item], item) if seen(item) else ("a card", 0))
        if seen and not (pick.is_ordered and all(card or kind != CARD for _, card in texts)):
            texts.sort(key=lambda each: (each[0] == "a card", each[0]))
        yield pick, texts


def _sentence(option: Option, picks: Iterable[tuple[Pick, list[tuple[str, int]]]]) -> str:
    words = [option.verb]
    for pick, items in picks:
        words.append(f"{pick.word} {', '.join([text for text, _ in items]) or 'nothing'}".lstrip())
    return " ".join([*words, option.ending] if option.ending else words)


def text_of(move: Move, seen: Callable[[int], bool] | None = None) -> str:
    return _sentence(move._option, _labelled(move, seen))


def described(
    move: Move,
    seen: Callable[[int], bool] | None = None,
    at: Sequence[int] = (),
    question: str = "",
) -> SeenMove:
    """The move as its parts. `at` has each card's zone, while the move is on offer."""
    option, layout = move._option, move._option.layout
    picks = [*_labelled(move, seen)]

    def item(kind: Type, text: str, card: int) -> Item:
        if not card:
            return Item(text, printed=printed_as(layout, kind, text))
        return Item(
            text, layout.faces[layout.face_of[card]], layout.zones[at[card]] if at else None
        )

    phrases = tuple(
        [
            Phrase(
                pick.word,
                tuple([item(pick.type, *x) for x in items]),
                pick.type.depth > 0,
                pick.is_ordered,
            )
            for pick, items in picks
        ]
    )
    plays_a_card = option.action == "react" or any(pick.playable for pick in option.picks)
    description = "" if seen and _describes_an_unnamed_card(option, phrases) else option.text
    return SeenMove(
        _sentence(option, picks), option.action, option.verb, phrases, option.ending, description,
        plays_a_card, question,
    )  # fmt: skip


def retold(move: Move, seen: dict[int, bool] | None, question: str) -> SeenMove:
    """`described`, for a move that has been made. A game's log holds the same few many times."""
    told, can_name = move._option.told, None if seen is None else seen.__getitem__
    labelled = any(move._labels) and any(
        item in labels for _, items, labels in picks_in(move) for item in items
    )
    if labelled or not _HASHABLE.issuperset(map(type, move._values)):
        return described(move, can_name, question=question)
    key = move._values, None if seen is None else tuple(seen.values()), question
    if (found := told.get(key)) is None:
        found = described(move, can_name, question=question)
        if len(told) < _MOST_TOLD:
            told[key] = found
    return found


def _describes_an_unnamed_card(option: Option, phrases: Sequence[Phrase]) -> bool:
    """Where a move is made by a card's own rules, its description is that card's."""
    picks = zip(option.picks, phrases, strict=True)
    played = (item for pick, phrase in picks if pick is option.played for item in phrase.items)
    return option.is_a_cards and not any(item.face for item in played)


def category(move: Move) -> Hashable:
    """The same for moves that are alike to a bot: their kind of answer, and the first card that
    they name (by its face), or else the first other value, or the size of a selection."""
    option = move._option
    if not option.picks:
        return option, None
    kind, value = option.picks[0].type, move._values[0]
    if kind.depth:
        return option, len(value)
    if kind != CARD:
        return option, value
    # A card that is picked unseen has a label, and its face must not sway the choice.
    label = move._labels and move._labels[0] and move._labels[0].get(value)
    return option, None if label and not label.named else option.layout.face_of[value]


def picks_the_same(one: Move, other: Move) -> bool:
    """A quick test, for moves of two games whose cards and zones have the same numbers."""
    return (one._option.verb, one._values, one._labels) == (
        other._option.verb, other._values, other._labels,
    )  # fmt: skip


def in_the_order_of(model: Move, move: Move) -> Move:
    """The move with each selection in the order of the model, which is from another game."""
    theirs, ours, values = model._option, move._option, [*move._values]
    for place, pick in enumerate(theirs.picks):
        if pick.type.depth and not pick.is_ordered and pick.type == ours.picks[place].type:
            order = [theirs.layout.show(pick.type.item, item) for item in model._values[place]]
            shown = {item: ours.layout.show(pick.type.item, item) for item in values[place]}
            if sorted(order) == sorted(shown.values()) and order != [*shown.values()]:
                ranks = {item: order.index(name) for item, name in shown.items()}
                values[place] = tuple(sorted(ranks, key=ranks.__getitem__))
    return move if (*values,) == move._values else Move(ours, (*values,), move._labels)

"""What goes in a game's box: its cards by name, in the piles in which a player wants them."""

from collections import Counter
from collections.abc import Collection, Iterator

from cardwright.game import Game, components_of, sources_of
from cardwright.project.deck_lists import seat_in
from cardwright.syntax import nodes as n

#: By the pile's name: how many it has of each card.
Piles = dict[str, Counter[str]]

#: How many to print of a card that `create` names, and of one that others only turn into.
_MADE, _MODELS = 6, 2


def whole_box(game: Game) -> Piles:
    """The cards of each zone, each deck list, one of each card that no list has, and tokens."""
    components = components_of(game)
    layout, decks = components.layout, components.decks
    piles: Piles = {}
    brought = [*decks.brought.values()] if decks else []
    for face in layout.faces[1:]:
        listed = sum(deck.cards[face.name].copies for deck in brought if face.name in deck.cards)
        for card in face.cards[: face.copies - listed]:
            piles.setdefault(layout.zones[layout.start[card]].label, Counter())[face.name] += 1
    if decks:
        for deck in dict.fromkeys((*decks.declared.values(), *brought)):
            _add(piles, deck.name, {name: entry.copies for name, entry in deck.cards.items()})
    in_piles = {*copies_in(piles)}
    tokens = _tokens(game, in_piles, {face.name for face in layout.faces[1:] if face.spare})
    if decks:
        pool = (face.name for face in layout.faces[1:] if face.spare)
        _add(piles, "In no deck", {x: 1 for x in pool if x not in in_piles and x not in tokens})
    _add(piles, "Made in play", tokens)
    return piles


def cards_asked_for(game: Game) -> Piles:
    """The deck lists that seats were given, with their tokens. With none given, the whole box."""
    decks = components_of(game).decks
    seats = [int(seat) for key in sources_of(game)[1] if (seat := seat_in(key))]
    if not (decks and seats):
        return whole_box(game)
    piles: Piles = {}
    for deck in (decks.brought[seat] for seat in seats):
        _add(piles, deck.name, {name: entry.copies for name, entry in deck.cards.items()})
    _add(piles, "Made in play", _tokens(game, {*copies_in(piles)}, ()))
    return piles


def copies_in(piles: Piles) -> Counter[str]:
    copies: Counter[str] = Counter()
    for pile in piles.values():
        copies.update(pile)
    return copies


def copies_in_box(game: Game) -> Counter[str]:
    return copies_in(whole_box(game))


def _add(piles: Piles, name: str, copies: dict[str, int]) -> None:
    """Two seats may bring the same list, and each needs a pile."""
    label, number = name, 1
    while label in piles:
        number += 1
        label = f"{name} {number}"
    if copies:
        piles[label] = Counter(copies)


def _tokens(game: Game, printed: Collection[str], others: Collection[str]) -> dict[str, int]:
    """The cards that those, the others or the game's own rules can bring about. The engine keeps
    far more of each in reserve than a table needs, unless the card states its `copies`."""
    components = components_of(game)
    book, faces = components.book, {face.name: face for face in components.layout.faces[1:]}
    cards = {card.name.text: card for card in book.all(n.Card)}
    looked_at = {*printed, *others}
    pending: list[n.Node] = [
        *book.all(n.Routine),
        *book.all(n.Rule),
        *map(cards.__getitem__, looked_at),
    ]
    tokens: dict[str, int] = {}
    while pending:
        for name, is_made in _brought_about(pending.pop()):
            if name not in cards or (name in printed and not is_made):
                continue
            card = cards[name]
            usual = _MADE if is_made else _MODELS
            wanted = faces[name].spare if card.copies and not card.zone else usual
            tokens[name] = max(wanted, tokens.get(name, 0))
            if name not in looked_at:
                looked_at.add(name)
                pending.append(card)
    return {name: tokens[name] for name in cards if tokens.get(name)}


def _brought_about(rule: n.Node) -> Iterator[tuple[str, bool]]:
    """The cards that it names, each with whether it makes one or turns another card into one."""
    for node in n.walk(rule):
        if isinstance(node, n.Create | n.Alter) and isinstance(node.model, n.String):
            yield node.model.text, isinstance(node, n.Create)
